//! A combatant's skills, as they count now.

use crate::battle::model::{Attack, Mode};
use crate::battle::state::{Fighter, View};
use crate::level::ArmId;
use crate::rules::close_combat::Style;

/// In a powersuit, no skill is higher than the skill with the suit.
pub fn effective(view: &View, fighter: &Fighter, ranks: i32) -> i32 {
    let is_suited = fighter.protection(view.level()).is_powersuit(view.rules());
    if is_suited {
        ranks.min(view.combatant(fighter).skills.powersuit)
    } else {
        ranks
    }
}

pub fn with_weapon(view: &View, fighter: &Fighter, arm: ArmId) -> i32 {
    effective(
        view,
        fighter,
        view.combatant(fighter)
            .carries(arm)
            .map_or(0, |carried| carried.skill),
    )
}

pub fn style(view: &View, fighter: &Fighter, arm: ArmId) -> Style {
    match view.combatant(fighter).carries(arm) {
        _ if arm == ArmId::UNARMED => Style::Unarmed,
        Some(carried) if carried.kata => Style::Kata,
        _ => Style::Weapon,
    }
}

/// The second attack of a split strike, made with the ranks that the first held back.
pub fn second_half(view: &View, first: &Attack, attacker: &Fighter) -> Option<Attack> {
    (first.mode == Mode::Split).then(|| Attack {
        held_back: with_weapon(view, attacker, first.arm) - first.held_back,
        ..*first
    })
}
