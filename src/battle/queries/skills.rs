//! A combatant's skills, as they count now.

use crate::battle::model::{Attack, Mode};
use crate::battle::state::{CombatantState, View};
use crate::level::WeaponId;
use crate::rules::close_combat::Style;

/// Returns the ranks of a skill that count. In a powersuit, no skill counts for more than the `powersuit` skill.
pub fn effective(view: &View, combatant: &CombatantState, ranks: i32) -> i32 {
    let is_suited = combatant
        .protection(view.level())
        .is_powersuit(view.rules());
    if is_suited {
        ranks.min(view.spec(combatant).skills.powersuit)
    } else {
        ranks
    }
}

pub fn with_weapon(view: &View, combatant: &CombatantState, weapon: WeaponId) -> i32 {
    let spec = view.spec(combatant);
    let by_name = || spec.profile.skill(view.level().weapon(weapon).skill());
    effective(
        view,
        combatant,
        spec.carries(weapon)
            .map_or_else(by_name, |carried| carried.skill),
    )
}

pub fn style(view: &View, combatant: &CombatantState, weapon: WeaponId) -> Style {
    match view.spec(combatant).carries(weapon) {
        _ if weapon == WeaponId::UNARMED => Style::Unarmed,
        Some(carried) if carried.kata => Style::Kata,
        _ => Style::Weapon,
    }
}

/// The second attack of a split strike, made with the ranks that the first held back.
pub fn second_half(view: &View, first: &Attack, attacker: &CombatantState) -> Option<Attack> {
    (first.mode == Mode::Split).then(|| Attack {
        held_back: with_weapon(view, attacker, first.weapon) - first.held_back,
        ..*first
    })
}
