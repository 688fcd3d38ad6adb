//! Decides whether a d100 attack roll hits, and by how many degrees.

use crate::rules::{Dice, Rules};

pub fn needed(rules: &Rules, total: i32) -> i32 {
    total.max(rules.least_needed)
}

pub fn is_hit(rules: &Rules, needed: i32, roll: i32) -> bool {
    roll <= needed && roll < rules.always_misses
}

/// Returns the chance that [`is_hit`] holds.
pub fn chance(rules: &Rules, needed: i32) -> f64 {
    if rules.fixed_dice {
        return f64::from(is_hit(rules, needed, Dice::middle_face(100)));
    }
    f64::from(needed.min(rules.always_misses - 1).clamp(0, 100)) / 100.0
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
        let rules = Rules::default();
        assert!(is_hit(&rules, needed(&rules, -40), 5));
        assert!(!is_hit(&rules, needed(&rules, -40), 6));
        assert!(!is_hit(&rules, 140, 100));
        assert_eq!(chance(&rules, 140), 0.99);
    }
}
