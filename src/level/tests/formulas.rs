//! Generates random formulas.

use super::Chance;
use crate::level::formula::{Part, Scope, SymbolTable};
use crate::rules::Number;

pub struct Formulas<'a> {
    pub chance: &'a mut Chance,
    pub scope: Scope,
}

impl Formulas<'_> {
    /// Picks a name that the scope allows from among the choices.
    fn name(&mut self, choices: &[&str]) -> String {
        let known: Vec<_> = SymbolTable::default().names_in(&self.scope).collect();
        let fits = |choice: &&&str| {
            let name = choice
                .split_inclusive('(')
                .next()
                .unwrap()
                .split(' ')
                .next()
                .unwrap();
            !name.starts_with(char::is_alphabetic)
                || known.iter().any(|known| known == name)
                    && (!choice.contains("actor)") || self.scope.has(Part::Actor))
        };
        let fitting: Vec<_> = choices.iter().filter(fits).collect();
        self.chance.pick(&fitting).to_string()
    }

    pub fn number(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.chance.one_in(3)) else {
            return self.name(&[
                "0",
                "1",
                "2",
                "3",
                "7",
                "0.5",
                "40",
                "999999999999",
                "0.000001",
                "(p)",
                "round",
                "value",
                "distance",
                "degrees",
                "hits",
                "roll",
                "damage",
                "actor.hp",
                "target.hp",
                "actor.x",
                "target.y",
                "actor.moved",
                "actor.mass",
                "target.drift",
                "actor.gravity",
                "actor.aim",
                "weapon.pen",
                "object.hp",
                "actor.skill('rifle')",
                "target.enemies_within(2)",
                "actor.friends_within(3)",
                "actor.count('n')",
                "target.loaded",
                "actor.loaded",
                "target.ticks",
                "actor.ticks",
                "target.integrity",
                "square.x",
            ]);
        };
        let [a, b] = [(); 2].map(|()| self.number(depth));
        match self.chance.below(4) {
            0 => format!("{}({a}, {b})", self.chance.pick(&["min", "max"])),
            1 => format!("{}({a})", self.chance.pick(&["abs", "floor", "-"])),
            2 => format!("if({}, {a}, {b})", self.test(depth)),
            _ => format!("({a} {} {b})", self.chance.pick(&["+", "-", "*", "/", "%"])),
        }
    }

    pub fn test(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1).filter(|_| !self.chance.one_in(3)) else {
            return self.name(&[
                "true",
                "true",
                "friends",
                "critical",
                "actor.prone",
                "target.drifting",
                "actor.braced",
                "target.in_cover",
                "actor.has('hot')",
                "target.has('cold')",
                "weapon.has('hot')",
                "mode == 'burst'",
                "object.name != 'x'",
                "target.flanked",
                "square.free",
                "by_rule",
                "actor.in_area(0, 0, 4, 4)",
                "actor.terrain == 'floor'",
                "action == 'shot'",
                "target.can_attack(actor)",
                "target.has('hot', actor)",
                "target.out",
            ]);
        };
        match self.chance.below(3) {
            0 => format!("not {}", self.test(depth)),
            1 => format!(
                "({} {} {})",
                self.test(depth),
                self.chance.pick(&["and", "or"]),
                self.test(depth)
            ),
            _ => format!(
                "({} {} {})",
                self.number(depth),
                self.chance.pick(&["<", ">=", "==", "!="]),
                self.number(depth)
            ),
        }
    }
}

pub fn change(chance: &mut Chance, number: Number) -> String {
    let how = chance.pick(&["add", "add", "set"]);
    let mut formulas = Formulas {
        chance,
        scope: Scope::of_number(number),
    };
    format!(
        "Change(number: {number:?}, when: {:?}, {how}: {:?})",
        formulas.test(2),
        formulas.number(2)
    )
}
