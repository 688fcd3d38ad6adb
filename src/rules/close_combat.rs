//! Works out the numbers for strikes and Overbear.

use super::Rules;

/// Says what a blow is struck with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Unarmed,
    Weapon,
    Kata,
}

pub fn damage_bonus(
    rules: &Rules,
    style: Style,
    split: bool,
    strength: i32,
    martial_arts: i32,
) -> i32 {
    let from_strength = strength / rules.strength_damage_divisor;
    let from_skill = martial_arts / rules.martial_damage_divisor;
    match style {
        Style::Unarmed if martial_arts > 0 => from_skill,
        Style::Unarmed | Style::Weapon => from_strength,
        Style::Kata if split => from_skill,
        Style::Kata => from_skill.max(from_strength),
    }
}

/// Returns how many squares an attacker must move before an Overbear.
pub fn run_up(rules: &Rules, speed: i32) -> i32 {
    (speed + rules.overbear_run_divisor - 1) / rules.overbear_run_divisor
}

/// Returns the highest roll with which the defender stays standing. `margin` is the Overbear's
/// needed number minus its roll.
pub fn resist_needed(rules: &Rules, agility: i32, margin: i32, size_advantage: i32) -> i32 {
    rules.resist_per_agility * agility - margin + rules.resist_per_size * size_advantage
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_replaces_strength_even_when_it_is_worse() {
        let bonus = |style, split, martial_arts| {
            damage_bonus(&Rules::default(), style, split, 9, martial_arts)
        };
        assert_eq!(
            [
                bonus(Style::Unarmed, false, 0),
                bonus(Style::Unarmed, false, 4)
            ],
            [3, 1]
        );
        assert_eq!(
            [
                bonus(Style::Weapon, false, 12),
                bonus(Style::Kata, false, 12)
            ],
            [3, 4]
        );
        assert_eq!(
            [bonus(Style::Kata, false, 4), bonus(Style::Kata, true, 4)],
            [3, 1]
        );
    }

    #[test]
    fn size_helps_the_defender_resist() {
        assert_eq!(resist_needed(&Rules::default(), 8, 82 - 57, 4 - 6), 35);
        assert_eq!(resist_needed(&Rules::default(), 0, 0, 6 - 2), 40);
    }
}
