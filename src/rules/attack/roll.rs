//! Decides whether an attack roll hits, and by how many degrees.

use crate::rules::{Dice, DiceRoller, Rules};

pub fn needed(rules: &Rules, total: i32) -> i32 {
    total.max(rules.least_needed)
}

/// The dice of an attack roll. They are a d100, unless a house rule has given others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AttackDice(pub Option<Dice>);

impl AttackDice {
    pub fn roll(self, roller: &mut DiceRoller) -> i32 {
        match self.0 {
            None => roller.d100(),
            Some(dice) => roller.roll(dice).0,
        }
    }

    /// Other dice never hit on their highest total. `always_misses` binds them too if that total is 100.
    pub fn is_hit(self, rules: &Rules, needed: i32, roll: i32) -> bool {
        let always_misses = match self.0.map(Dice::highest) {
            None => rules.always_misses,
            Some(100) => rules.always_misses.min(100),
            Some(highest) => highest,
        };
        roll <= needed && roll < always_misses
    }

    /// Returns each roll with its chance, lowest first.
    pub fn rolls(self, rules: &Rules) -> impl Iterator<Item = (i32, f64)> + use<> {
        let totals = rules.totals_of(self.0.unwrap_or(Dice::D100));
        totals.filter(|&(_, chance)| chance > 0.0)
    }

    /// Returns the chance that [`AttackDice::is_hit`] holds.
    pub fn chance(self, rules: &Rules, needed: i32) -> f64 {
        if self.0.is_none() && !rules.fixed_dice {
            return f64::from(needed.min(rules.always_misses - 1).clamp(0, 100)) / 100.0;
        }
        let hits = self
            .rolls(rules)
            .filter(|&(roll, _)| self.is_hit(rules, needed, roll));
        hits.fold(0.0, |sum, (_, chance)| sum + chance)
    }
}

pub fn degrees(rules: &Rules, needed: i32, roll: i32) -> i32 {
    1 + (needed - roll) / rules.degree_width
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needed_thirty_and_a_roll_of_ten_is_three_degrees() {
        assert_eq!(degrees(&Rules::default(), 30, 10), 3);
    }

    #[test]
    fn five_always_hits_and_a_hundred_always_misses() {
        let (rules, usual) = (Rules::default(), AttackDice::default());
        assert!(usual.is_hit(&rules, needed(&rules, -40), 5));
        assert!(!usual.is_hit(&rules, needed(&rules, -40), 6));
        assert!(!usual.is_hit(&rules, 140, 100));
        assert_eq!(usual.chance(&rules, 140), 0.99);
    }
}
