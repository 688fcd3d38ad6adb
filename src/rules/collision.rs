//! Works out the damage of a collision, and how far it pushes the body that was struck.

use super::armour::DamageSpec;
use super::recoil::LONGEST_PUSH;
use super::{Decimal, Rules};

/// Returns how many damage dice a body takes when it collides with `steps_left` still to go.
pub fn dice_count(rules: &Rules, steps_left: i32, lands_feet_first: bool) -> i32 {
    let spared = if lands_feet_first {
        rules.safe_landing
    } else {
        0
    };
    (steps_left - spared).clamp(0, rules.most_collision_dice)
}

/// Returns the damage of a collision. Its dice are rolled together as one hit.
pub fn harm(rules: &Rules, dice_count: i32) -> DamageSpec {
    DamageSpec {
        damage: rules.collision_damage.times(dice_count),
        bonus: 0,
        pen: 0,
        ad: 0,
    }
}

/// Returns how many squares the struck body is pushed.
pub fn push_on(rules: &Rules, steps_left: i32, mover: Decimal, struck: Decimal) -> i32 {
    let momentum = i128::from(steps_left) * i128::from(mover.0);
    let mass = i128::from(struck.0);
    let nearest = ((2 * momentum + mass) / (2 * mass)).min(LONGEST_PUSH.into()) as i32;
    nearest.min(rules.most_speed_gain * steps_left)
}
