//! Generates the RON text of random levels that are valid by construction.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::level::{Node, Profile, sheet};
use crate::rules::field::{CatalogueSection, Described, Field, Kind};
use crate::rules::{Decimal, Rules};

pub struct Chance(Pcg32);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 7))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Returns a random number between the limits, including both.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least) as usize + 1) as i32
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Returns one of the limits, a small number, or any number in between.
    fn within(&mut self, least: i32, most: i32) -> i32 {
        let choices = [
            least,
            most,
            self.between(0, 12).clamp(least, most),
            self.between(least, most),
        ];
        self.pick(&choices)
    }
}

const BANDS: [i32; 7] = [3, 5, 10, 15, 25, 50, 100];
const SKILLS: [&str; 6] = ["pistol", "rifle", "smg", "shotgun", "blade", "heavy"];
const SWITCHES: [&str; 18] = [
    "like: \"deck\"",
    "sure_action: true",
    "opening_move: true",
    "single_stun: true",
    "defensive_actions: false",
    "deed_after_ram: true",
    "ram_dice: 3",
    "sealed_panes: true",
    "squad_turns: true",
    "opening_cost: 12",
    "range_model: Linear",
    "hipshot_range: 4.5",
    "impossible_shots: true",
    "leftover_die: false",
    "crippling: Steep",
    "rounding: Down",
    "hardened_powersuits: false",
    "knockback: Flat",
];

const MOMENTUM: [&str; 3] = ["impact_push: true", "collisions: true", "jets: true"];

/// Returns a value that the field allows, or `None` if that depends on the rest of the level.
pub fn value(chance: &mut Chance, field: &Field) -> Option<String> {
    Some(match field.kind {
        _ if field.name == "sawn_off_range" => chance.pick(&BANDS).to_string(),
        _ if field.name == "skill" => format!("{:?}", chance.pick(&SKILLS)),
        Kind::Whole(least, most) => chance.within(least, most).to_string(),
        Kind::Decimal(least, most) => Decimal::thousandths(chance.within(least, most)).to_string(),
        Kind::Flag => chance.one_in(2).to_string(),
        Kind::Choice(words) => chance.pick(words).into(),
        Kind::Dice => {
            format!(
                "{:?}",
                chance.pick(&[
                    "0",
                    "7",
                    "1000",
                    "1d1",
                    "2d6",
                    "3d4-2",
                    "1d2-1000",
                    "20d100+1000"
                ])
            )
        }
        Kind::Text(_) => chance
            .pick(&[r#""a""#, r#""\"é\" \\ 名""#, "\"e\u{301} // it's /* so\""])
            .into(),
        Kind::Band => chance.pick(&BANDS).to_string(),
        Kind::Bands => "[1, 3, 5, 10, 15, 25, 50, 100, 1000]".into(),
        Kind::Record(fields) => format!("({})", values(chance, fields, 2).join(", ")),
        Kind::Tags => chance
            .pick(&["[]", r#"["hot"]"#, r#"["hot", "é 名"]"#])
            .into(),
        Kind::Id(_) | Kind::Ids(_) | Kind::Skills => return None,
    })
}

/// Writes every required field, and each other field with a chance of one in `odds`.
fn values<'a>(
    chance: &mut Chance,
    fields: impl IntoIterator<Item = &'a Field>,
    odds: usize,
) -> Vec<String> {
    let ballistic = chance.one_in(2);
    let given = |field: &Field| {
        let wanted = match field.name {
            "bullet_grams" | "muzzle_velocity" => ballistic,
            "kata_skill" | "reserve" => false,
            _ => field.required || chance.one_in(odds),
        };
        wanted.then(|| Some(format!("{}: {}", field.name, value(chance, field)?)))?
    };
    fields.into_iter().filter_map(given).collect()
}

fn entry(chance: &mut Chance, shelf: CatalogueSection, kind: &str) -> String {
    let fields = sheet::entry_fields(shelf, kind)
        .into_iter()
        .map(|(field, _)| field);
    format!("{kind}({})", values(chance, fields, 2).join(", "))
}

pub fn map(chance: &mut Chance, width: usize, height: usize) -> Vec<Vec<u8>> {
    let palette = chance.pick(&[
        "........#+:~",
        "....#",
        "..::#",
        "......~",
        "....+",
        ".",
        "..##+:~",
    ]);
    (0..height)
        .map(|_| {
            (0..width)
                .map(|_| chance.pick(palette.as_bytes()))
                .collect()
        })
        .collect()
}

/// Uses catalogue equipment and rule switches, with numbers that a designer might choose.
pub fn tame(seed: u64) -> String {
    Draft {
        chance: Chance::new(seed),
        wild: false,
        size: (0, 0),
    }
    .level()
}

/// Draws rules, equipment and stats from the whole range that their limits allow.
pub fn wild(seed: u64) -> String {
    Draft {
        chance: Chance::new(seed),
        wild: true,
        size: (0, 0),
    }
    .level()
}

pub fn level(seed: u64) -> String {
    if seed.is_multiple_of(2) {
        tame(seed)
    } else {
        wild(seed)
    }
}

struct Draft {
    chance: Chance,
    wild: bool,
    size: (usize, usize),
}

impl Draft {
    fn level(mut self) -> String {
        self.size = (3 + self.chance.below(9), 3 + self.chance.below(7));
        let mut rows = map(&mut self.chance, self.size.0, self.size.1);
        let sides = self.chance.pick(&[2, 2, 3, 4]);
        let count = sides + self.chance.below(5);
        let mut places = Vec::new();
        while places.len() < count {
            let (x, y) = self.square();
            if !places.contains(&(x, y)) {
                rows[y][x] = if b"#~".contains(&rows[y][x]) {
                    b'.'
                } else {
                    rows[y][x]
                };
                places.push((x, y));
            }
        }
        let has_physics = self.chance.one_in(2);
        let objects = if has_physics {
            self.objects(&mut rows, &places)
        } else {
            Vec::new()
        };
        let rows: Vec<_> = rows
            .into_iter()
            .map(|row| String::from_utf8(row).unwrap())
            .collect();
        let side = |side: usize| {
            let members: Vec<_> = (side..count)
                .step_by(sides)
                .map(|n| self.combatant(n, places[n]))
                .collect();
            let goals: Vec<_> = (0..self.chance.pick(&[0, 0, 0, 1, 2]))
                .map(|_| self.goal(count))
                .collect();
            format!(
                "(name: \"S{side}\", goals: [{}], combatants: [\n{}])",
                goals.join(", "),
                members.join(",\n")
            )
        };
        let sides: Vec<_> = (0..sides).map(side).collect();
        let zones = self.chance.below(3);
        let zone = |n| format!("(name: \"Z{n}\", {}, g: {})", self.area(), self.gravity());
        let zones: Vec<_> = (0..zones).map(zone).collect();
        format!(
            "Level(version: 1, name: \"Random\", gravity: {}, fog: {}, round_limit: {},\nmap: {rows:?},\n\
             gravity_zones: [{}],\nobjects: [{}],\n{},\nsides: [{}])",
            self.gravity(),
            self.chance.one_in(2),
            self.chance.between(1, 4),
            zones.join(", "),
            objects.join(", "),
            self.rules_and_catalogue(has_physics),
            sides.join(",\n")
        )
    }

    /// Generates some objects, each on a floor square of its own.
    fn objects(&mut self, rows: &mut [Vec<u8>], places: &[(usize, usize)]) -> Vec<String> {
        let mut taken = places.to_vec();
        let mut objects = Vec::new();
        for _ in 0..self.chance.below(10) {
            let (x, y) = self.square();
            if taken.contains(&(x, y)) {
                continue;
            }
            taken.push((x, y));
            rows[y][x] = b'.';
            let kind = self.chance.pick(&sheet::OBJECT_KINDS);
            let described = sheet::object_fields(kind)
                .into_iter()
                .map(|(field, _)| field);
            let mut fields = values(
                &mut self.chance,
                described.filter(|field| self.wild || field.kind == Kind::Flag),
                2,
            );
            fields.push(format!("at: {:?}", (x, y)));
            if kind == "Canister" {
                fields.push(format!(
                    "grenade: {:?}",
                    self.id(CatalogueSection::Grenades, &["g0"])
                ));
            }
            objects.push(format!("{kind}({})", fields.join(", ")));
        }
        objects
    }

    fn rules_and_catalogue(&mut self, has_physics: bool) -> String {
        let chance = &mut self.chance;
        if !self.wild {
            let mut switches: Vec<_> = SWITCHES.into_iter().filter(|_| chance.one_in(4)).collect();
            switches.extend(
                MOMENTUM
                    .into_iter()
                    .filter(|_| has_physics && !chance.one_in(4)),
            );
            return format!("rules: ({})", switches.join(", "));
        }
        let odds = chance.pick(&[2, 10, 50]);
        format!(
            "rules: ({}),\nweapons: {{\"w0\": {}, \"w1\": {}, \"w2\": {}, \"w3\": Modified(base: \"w1\", mounted: true)}},\n\
             armour: {{\"a0\": {}}}, grenades: {{\"g0\": {}}}",
            values(chance, Rules::FIELDS, odds).join(", "),
            entry(chance, CatalogueSection::Weapons, "Gun"),
            entry(chance, CatalogueSection::Weapons, "Shotgun"),
            entry(chance, CatalogueSection::Weapons, "Melee"),
            entry(chance, CatalogueSection::Armour, ""),
            entry(chance, CatalogueSection::Grenades, ""),
        )
    }

    fn id(&mut self, shelf: CatalogueSection, own: &[&str]) -> String {
        if self.wild && !own.is_empty() && self.chance.one_in(2) {
            return self.chance.pick(own).into();
        }
        self.chance
            .pick(&Vec::from_iter(sheet::ids(&Node::default(), shelf)))
    }

    fn combatant(&mut self, number: usize, at: (usize, usize)) -> String {
        let mut fields = vec![format!("name: \"C{number}\", at: {at:?}")];
        fields.push(format!(
            "template: {:?}",
            self.id(CatalogueSection::Templates, &[])
        ));
        if self.chance.one_in(2) {
            let mut weapons = [(); 2]
                .map(|()| self.id(CatalogueSection::Weapons, &["w0", "w1", "w2", "w3"]))
                .to_vec();
            weapons.dedup();
            let grenades = [(); 2].map(|()| self.id(CatalogueSection::Grenades, &["g0"]));
            let armour = self.id(CatalogueSection::Armour, &["a0"]);
            fields.push(format!(
                "weapons: {weapons:?}, grenades: {grenades:?}, armour: {armour:?}"
            ));
        }
        if !self.wild {
            let reaction = self.chance.pick(&["Ask", "Ask", "Never", "Dodge", "Dive"]);
            fields.push(format!(
                "reaction: {reaction}, boots: {}",
                self.chance.below(2)
            ));
            return format!("({})", fields.join(", "));
        }
        fields.extend(values(&mut self.chance, Profile::FIELDS, 6));
        if self.chance.one_in(2) {
            let skills = SKILLS.into_iter().chain(sheet::NAMED_SKILLS);
            let levels: Vec<_> = skills
                .map(|skill| format!("{skill:?}: {}", self.chance.within(0, 100)))
                .collect();
            fields.push(format!("katas: [], skills: {{{}}}", levels.join(", ")));
        }
        format!("({})", fields.join(", "))
    }

    fn goal(&mut self, combatants: usize) -> String {
        match self.chance.below(4) {
            0 => format!("Kill(\"C{}\")", self.chance.below(combatants)),
            1 => format!("Reach(from: {0:?}, to: {0:?})", self.square()),
            2 => format!(
                "Hold({}, rounds: {})",
                self.area(),
                self.chance.between(1, 3)
            ),
            _ => format!("Survive(rounds: {})", self.chance.between(1, 5)),
        }
    }

    fn square(&mut self) -> (usize, usize) {
        (
            self.chance.below(self.size.0),
            self.chance.below(self.size.1),
        )
    }

    fn area(&mut self) -> String {
        format!("from: {:?}, to: {:?}", self.square(), self.square())
    }

    fn gravity(&mut self) -> &'static str {
        self.chance.pick(&["0", "0", "0.1", "0.4", "1", "10"])
    }
}
