//! A small level to play orders on.
//!
//! Ada of Red stands at (10, 6) on open floor, and Bo of Blue six squares east of her. That is medium
//! range for the gun, the shotgun and a throw, so each needs 50 until a test changes something.
//! Ada rolls 20 for initiative and everyone else 5, and nobody takes defensive actions.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::program::{Folder, Log, Reply};

pub const FIRE: &str = r#"Fire(target: "Bo", weapon: "gun")"#;
pub const BURST: &str = r#"Fire(target: "Bo", weapon: "gun", burst: true)"#;
pub const FIRE_BACK: &str = r#"Fire(target: "Ada", weapon: "gun")"#;
pub const SUPPRESS: &str = r#"Suppress(weapon: "gun", at: (16, 6))"#;
pub const THROW: &str = r#"Throw(grenade: "grenade", at: (16, 6))"#;
pub const PUNCH: &str = r#"Strike(target: "Bo", weapon: "unarmed")"#;
pub const END: &str = "End";

const SIDES: [&str; 3] = ["Red", "Blue", "Green"];
const GUN: &str = r#"skill: "rifle", accuracy: 50, range: 15, magazine: 20, damage: "5""#;
const SHOTGUN: &str = r#"skill: "shotgun", accuracy: 50, range: 10, magazine: 8, burst: 3, damage: "5",
    pen: 3, ad: 1, point_blank: (damage: "15", pen: 8, ad: 5)"#;

pub type Square = (i64, i64);

/// RON fields, in which a later value replaces an earlier one.
#[derive(Clone, Default)]
struct Fields(BTreeMap<String, String>);

impl Fields {
    fn of(text: &str) -> Self {
        let mut fields = Self::default();
        fields.add(text);
        fields
    }

    fn add(&mut self, text: &str) {
        let mut depth = 0;
        let outer_comma = |c| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            c == ',' && depth == 0
        };
        for (key, value) in text
            .split(outer_comma)
            .filter_map(|field| field.split_once(':'))
        {
            self.0.insert(key.trim().into(), value.trim().into());
        }
    }

    fn text(&self) -> String {
        self.0
            .iter()
            .map(|(key, value)| format!("{key}: {value}, "))
            .collect()
    }
}

#[derive(Clone)]
struct Member {
    name: &'static str,
    side: &'static str,
    roll: i64,
}

#[derive(Clone)]
pub struct Scene {
    map: Vec<Vec<char>>,
    members: Vec<Member>,
    /// The fields of every combatant, side and catalogue entry, and of `level` and `rules`.
    parts: BTreeMap<&'static str, Fields>,
}

impl Scene {
    pub fn duel() -> Self {
        let parts = [
            ("level", r#"version: 1, name: "Scene""#),
            ("rules", ""),
            ("gun", GUN),
            ("shotgun", SHOTGUN),
            ("sword", r#"skill: "blade", accuracy: 50, damage: "4""#),
            ("custom", r#"base: "gun""#),
            (
                "grenade",
                r#"radius: 3, fragments: 8, falloff: 2, damage: "1""#,
            ),
            ("plate", "pv: 0, integrity: 100"),
            ("Red", r#"name: "Red""#),
            ("Blue", r#"name: "Blue""#),
            ("Green", r#"name: "Green""#),
        ];
        let parts = parts
            .map(|(part, fields)| (part, Fields::of(fields)))
            .into();
        let empty = Self {
            map: vec![vec!['.'; 100]; 13],
            members: Vec::new(),
            parts,
        };
        empty
            .join("Red", "Ada", (10, 6))
            .join("Blue", "Bo", (16, 6))
            .rolling("Ada", 20)
    }

    fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut scene = self.clone();
        change(&mut scene);
        scene
    }

    /// Sets fields of a combatant, a side, a catalogue entry, `level` or `rules`.
    pub fn with(&self, part: &str, fields: &str) -> Self {
        self.changed(|scene| scene.parts.get_mut(part).unwrap().add(fields))
    }

    pub fn join(&self, side: &'static str, name: &'static str, at: Square) -> Self {
        let kit = r#"weapons: ["gun", "shotgun", "sword", "custom"], grenades: ["grenade"]"#;
        self.changed(|scene| {
            let fields = format!("name: {name:?}, at: {at:?}, reaction: Never, {kit}");
            scene.parts.insert(name, Fields::of(&fields));
            scene.members.push(Member {
                name,
                side,
                roll: 5,
            });
        })
    }

    pub fn place(&self, name: &str, at: Square) -> Self {
        self.with(name, &format!("at: {at:?}"))
    }

    /// Puts Bo this many squares east of Ada.
    pub fn apart(&self, squares: i64) -> Self {
        self.place("Bo", (10 + squares, 6))
    }

    pub fn furnished(&self, objects: &str) -> Self {
        self.with("level", &format!("objects: [{objects}]"))
    }

    /// House rules, whose ids are `rule_1`, `rule_2` and so on.
    pub fn ruled(&self, rules: &[&str]) -> Self {
        let entries: String = (1..)
            .zip(rules)
            .map(|(place, rule)| format!("\"rule_{place}\": {rule},\n"))
            .collect();
        self.with("level", &format!("house_rules: {{\n{entries}}}"))
    }

    /// Up to four combatants act once a round each, in the order that they joined, and stun rolls no dice.
    pub fn in_turn(&self) -> Self {
        let edges = self.members.iter().zip([90, 65, 40, 15]);
        edges.fold(self.with("rules", "stun_die: 1"), |scene, (one, cool)| {
            scene.with(one.name, &format!("action_cost: 1000, cool: {cool}"))
        })
    }

    /// No gravity, and a gun whose five rounds all hit or all miss. They do no damage, and throw 80 kg 3 squares.
    pub fn weightless(rules: &str) -> Self {
        let gun = r#"accuracy: 150, burst: 5, recoil: 0, damage: "0", bullet_grams: 40, muzzle_velocity: 300"#;
        (Self::duel().with("level", "gravity: 0"))
            .with("rules", rules)
            .with("gun", gun)
            .with("Ada", "mass: 80")
            .with("Bo", "mass: 60")
    }

    pub fn armoured(&self, name: &str, fields: &str) -> Self {
        self.with(name, r#"armour: "plate""#).with("plate", fields)
    }

    pub fn terrain(&self, symbol: char, squares: &[Square]) -> Self {
        self.changed(|scene| {
            for &(x, y) in squares.iter() {
                scene.map[y as usize][x as usize] = symbol;
            }
        })
    }

    /// Sets the total of a combatant's initiative dice in the first round.
    pub fn rolling(&self, name: &str, roll: i64) -> Self {
        self.changed(|scene| {
            scene
                .members
                .iter_mut()
                .find(|one| one.name == name)
                .unwrap()
                .roll = roll
        })
    }

    /// The order becomes Bo (20), Ada (15), Bo (10), Ada (5).
    pub fn bo_first(&self) -> Self {
        self.rolling("Bo", 20).rolling("Ada", 15)
    }

    fn listed(&self, side: &'static str) -> impl Iterator<Item = &Member> {
        self.members
            .iter()
            .filter(move |member| member.side == side)
    }

    pub fn text(&self) -> String {
        let part = |name: &str| self.parts[name].text();
        let side = |side| {
            let members: String = self
                .listed(side)
                .map(|one| format!("({}),\n", part(one.name)))
                .collect();
            (!members.is_empty()).then(|| format!("({}combatants: [\n{members}]),\n", part(side)))
        };
        let rows: String = self
            .map
            .iter()
            .map(|row| format!("{:?},\n", String::from_iter(row)))
            .collect();
        let weapons = [
            ("gun", "Gun"),
            ("shotgun", "Shotgun"),
            ("sword", "Melee"),
            ("custom", "Modified"),
        ];
        let weapons = weapons
            .map(|(id, kind)| format!("{id:?}: {kind}({}),\n", part(id)))
            .concat();
        format!(
            "Level({}\nrules: ({}),\nmap: [\n{rows}],\nweapons: {{\n{weapons}}},\n\
             armour: {{\"plate\": ({})}},\ngrenades: {{\"grenade\": ({})}},\nsides: [\n{}])\n",
            part("level"),
            part("rules"),
            part("plate"),
            part("grenade"),
            SIDES.into_iter().filter_map(side).collect::<String>(),
        )
    }

    pub fn folder(&self) -> Folder {
        Folder::with_level(self.text())
    }

    pub fn check(&self) -> Reply {
        self.folder().call("check level.ron")
    }

    /// The odds of Ada's attack on Bo.
    #[track_caller]
    pub fn odds(&self, arguments: &str) -> Value {
        self.folder()
            .call(&format!(
                "odds level.ron --attacker Ada --target Bo --json {arguments}"
            ))
            .json()
    }

    /// `dice` begin with the first round's initiative.
    pub fn run_from_the_first_die(&self, orders: &[&str], dice: &[i64]) -> Reply {
        let folder = self.folder();
        folder.write_orders(orders);
        let faces: Vec<_> = dice.iter().map(i64::to_string).collect();
        folder.call(&format!(
            "run level.ron --orders orders.ron --json --dice {}",
            faces.join(",")
        ))
    }

    /// `dice` follow the first round's initiative, in which Red wins ties.
    pub fn run(&self, orders: &[&str], dice: &[i64]) -> Reply {
        let members = SIDES.into_iter().flat_map(|side| self.listed(side));
        let opening = members
            .flat_map(|one| [one.roll / 2, one.roll - one.roll / 2])
            .chain([1]);
        self.run_from_the_first_die(
            orders,
            &opening.chain(dice.iter().copied()).collect::<Vec<_>>(),
        )
    }

    #[track_caller]
    pub fn play(&self, orders: &[&str], dice: &[i64]) -> Log {
        self.run(orders, dice).log()
    }

    /// The needed number of the last attack among the orders.
    #[track_caller]
    pub fn needed(&self, orders: &[&str]) -> i64 {
        self.play(orders, &[100]).last("attack")["needed"]
            .as_i64()
            .unwrap()
    }

    /// Asserts that the last order, and no earlier one, is refused.
    #[track_caller]
    pub fn refuses(&self, orders: &[&str], dice: &[i64], reason: &str) {
        self.run(orders, dice)
            .fails_with(&[&format!("order {}", orders.len()), reason]);
    }
}
