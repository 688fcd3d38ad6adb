//! Measures modifiers by asking the rules about a sample unarmed strike.

use crate::battle::Target;
use crate::battle::queries::modifiers;
use crate::battle::{Attack, CombatantState, Engagement, Mode, Surroundings, View};
use crate::level::{CombatantId, WeaponId};

/// This distance stands for any target that is not adjacent.
pub const NOT_ADJACENT: i32 = 2;

/// Measures how much a position and a posture add to an unarmed strike, compared with standing
/// equally far away in the open. The attacker strikes a copy of itself.
pub fn position_modifier(initial_view: &View, prone: bool, surroundings: Surroundings) -> i32 {
    let attacker = &initial_view[CombatantId(0)];
    let attack = Attack::new(
        attacker.id(),
        Target::Nothing,
        WeaponId::UNARMED,
        Mode::Strike,
    );
    let total = |target: &CombatantState, surroundings| {
        let attempt = Engagement::new(&attack, attacker, target).attempt(surroundings);
        modifiers::of(initial_view, &attempt).total()
    };
    let mut target = *attacker;
    target.posture.prone = prone;
    let open = Surroundings::open(initial_view, surroundings.distance);
    total(&target, surroundings) - total(attacker, open)
}

/// Returns the sum of the modifiers of an unarmed strike from a short distance in the open.
pub fn unarmed_total(
    initial_view: &View,
    attacker: &CombatantState,
    target: &CombatantState,
) -> i32 {
    let attack = Attack::new(attacker.id(), target.id(), WeaponId::UNARMED, Mode::Strike);
    let open = Surroundings::open(initial_view, NOT_ADJACENT);
    modifiers::of(
        initial_view,
        &Engagement::new(&attack, attacker, target).attempt(open),
    )
    .total()
}

/// Returns the combatant that conditions are measured against. Any combatant would do.
pub fn reference_combatant(initial_view: &View) -> &CombatantState {
    &initial_view[CombatantId(0)]
}
