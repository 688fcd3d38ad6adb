//! Generates random levels with house rules, teams, reserves and staged goals.

use super::formulas::{Formulas, change};
use super::{Chance, load, mechanics, random};
use crate::level::formula::{Part, Scope};
use crate::level::house_rules::{Event, scope_of};
use crate::level::{Level, Node, Override};
use crate::rules::Number;

const TAGS: [&str; 2] = ["hot", "cold"];

/// Returns a level from [`random::level`] with scripted parts added.
pub fn level(seed: u64) -> String {
    let text = random::level(seed / 2);
    let mut script = Script {
        level: &load(&text, &[]),
        chance: Chance::new(!seed),
        has_reserve: false,
    };
    let mut document = Node::parse(&text).unwrap();
    for change in script.changes() {
        change
            .parse::<Override>()
            .unwrap()
            .apply(&mut document)
            .unwrap();
    }
    document.to_ron()
}

struct Script<'a> {
    level: &'a Level,
    chance: Chance,
    has_reserve: bool,
}

impl Script<'_> {
    fn changes(&mut self) -> Vec<String> {
        let level = self.level;
        let mut changes = vec![r#"parameters={"p": 2}"#.to_owned()];
        let neutral = (level.sides.len() > 2 && self.chance.one_in(3)).then_some(2);
        if neutral.is_some() {
            changes.extend(["sides.S2.neutral=true", "sides.S2.goals=[]"].map(String::from));
        } else if level.sides.len() > 2 && self.chance.one_in(2) {
            changes.extend([r#"sides.S0.team="T""#, r#"sides.S2.team="T""#].map(String::from));
        }
        for combatant in &level.combatants {
            let mut set =
                |field: String| changes.push(format!("combatants.{}.{field}", combatant.name));
            set(format!(
                "behaviour={}",
                self.chance
                    .pick(&["Fight", "Fight", "Fight", "Guard", "Flee", "Goal"])
            ));
            set(format!("tags={:?}", &TAGS[..self.chance.below(3)]));
            if self.chance.one_in(5) {
                set(r#"reserve="r""#.into());
                self.has_reserve = true;
            }
        }
        for side in 0..2 {
            if self.chance.one_in(2) {
                changes.push(format!("sides.S{side}.goals=[{}]", self.goal(2)));
            }
        }
        for place in 0..self.chance.between(0, 8) {
            let number = self.chance.pick(Number::ALL);
            let rule = if self.chance.one_in(3) {
                change(&mut self.chance, number)
            } else if self.chance.one_in(2) {
                self.trigger()
            } else {
                mechanics::rule(&mut self.chance)
            };
            changes.push(format!("house_rules.r{place}={rule}"));
        }
        changes
    }

    fn square(&mut self) -> String {
        self.chance
            .pick(&Vec::from_iter(self.level.map.squares()))
            .to_string()
    }

    fn area(&mut self) -> String {
        format!("from: {}, to: {}", self.square(), self.square())
    }

    fn someone(&mut self) -> String {
        format!("\"C{}\"", self.chance.below(self.level.combatants.len()))
    }

    fn object(&mut self, fits: fn(&crate::level::Object) -> bool) -> Option<String> {
        let fitting: Vec<_> = self
            .level
            .objects
            .iter()
            .filter(|object| fits(object))
            .collect();
        (!fitting.is_empty()).then(|| format!("{:?}", self.chance.pick(&fitting).name))
    }

    fn goal(&mut self, depth: usize) -> String {
        let goal = match self.chance.below(8) {
            0 => Some(format!("Kill({})", self.someone())),
            1 => Some(format!("Reach({})", self.area())),
            2 => Some(format!("Hold({}, rounds: 1)", self.area())),
            3 => self
                .object(|object| object.is_usable())
                .map(|name| format!("Use({name})")),
            4 => self
                .object(|object| object.hp().is_some())
                .map(|name| format!("Destroy({name})")),
            5 | 6 if depth > 0 => {
                let kind = self.chance.pick(&["All", "InOrder"]);
                Some(format!(
                    "{kind}([{}, {}])",
                    self.goal(depth - 1),
                    self.goal(depth - 1)
                ))
            }
            _ => None,
        };
        goal.unwrap_or_else(|| {
            format!(
                "Escape(from: {0}, to: {0}, count: {1})",
                self.square(),
                self.chance.between(1, 2)
            )
        })
    }

    fn trigger(&mut self) -> String {
        let event = match self.chance.pick(Event::ALL) {
            Event::Enter => format!("Enter({})", self.area()),
            event => event.word().into(),
        };
        let extras = self.chance.pick(&[
            "",
            "",
            "",
            "once: true,",
            "chance: 50,",
            "each: Actor,",
            "each: Target,",
        ]);
        let head = format!("On(event: {event}, {extras}");
        let scope = scope_of(&Node::parse(&format!("{head})")).unwrap()).unwrap();
        let effects: Vec<_> = (0..self.chance.between(1, 3))
            .filter_map(|_| self.effect(&scope))
            .collect();
        let when = Formulas {
            chance: &mut self.chance,
            scope,
        }
        .test(1);
        format!("{head} when: {when:?}, then: [{}])", effects.join(", "))
    }

    fn effect(&mut self, scope: &Scope) -> Option<String> {
        let who = match self.chance.below(3) {
            0 if scope.has(Part::Target) => "Target".into(),
            0 | 1 if scope.has(Part::Actor) => "Actor".into(),
            _ => format!("Named({})", self.someone()),
        };
        let amount = Formulas {
            chance: &mut self.chance,
            scope: scope.clone(),
        }
        .number(1);
        let tag = self.chance.pick(&TAGS);
        Some(match self.chance.below(20) {
            0 => format!("Hurt(who: {who}, damage: {amount:?})"),
            1 => format!("Hurt(who: {who}, damage: \"2d6\")"),
            2 => format!("Heal(who: {who}, hp: {amount:?})"),
            3 => format!("Stun(who: {who}, ticks: {amount:?})"),
            4 => format!("KnockDown(who: {who})"),
            5 | 6 => format!(
                "Push(who: {who}, squares: {amount:?}, direction: {})",
                self.chance.pick(&["(1, 0)", "(-1, 1)", "(0, -1)"])
            ),
            7 => format!("Tag(who: {who}, tag: {tag:?}, rounds: {amount:?})"),
            8 => format!("Untag(who: {who}, tag: {tag:?})"),
            9 => format!("{}(who: {who})", self.chance.pick(&["Resupply", "Unload"])),
            10 => format!("Blast(grenade: \"frag\", at: {who})"),
            11 => format!(
                "Blast(grenade: {:?}, at: {})",
                self.chance.pick(&["frag", "smoke", "flashbang"]),
                self.square()
            ),
            12 => format!("Set(parameter: \"p\", to: {amount:?})"),
            13 | 14 => self.has_reserve.then(|| "Arrive(\"r\")".to_owned())?,
            15 => format!(
                "Gravity(zone: {:?}, g: {amount:?})",
                self.level.zones.first()?.name
            ),
            16 => format!(
                "Terrain({}, terrain: {:?})",
                self.area(),
                self.chance.pick(&[".", "#", "+", ":", "~"])
            ),
            17 => format!(
                "{}({})",
                self.chance.pick(&["Open", "Close"]),
                self.object(|object| object.door().is_some())?
            ),
            18 => "Say(\"é \\\"so\\\"\")".into(),
            _ => self.chance.one_in(3).then(|| "Win(\"S1\")".to_owned())?,
        })
    }
}
