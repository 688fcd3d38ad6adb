//! Attacks that are made in someone else's action. This mechanic lies above the others, because it uses their checks.

use bevy_ecs::prelude::*;

use crate::battle::checks;
use crate::battle::model::Order;
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{
    Agenda, AttackObject, AttackOutOfTurn, Plan, SetOffBroken, Suppress, Throw,
};

pub fn attack(
    InRef(&AttackOutOfTurn { who, order }): InRef<AttackOutOfTurn>,
    view: Res<View>,
    mut agenda: ResMut<Agenda>,
) {
    let is_attack = matches!(
        order,
        Order::Fire { .. } | Order::Suppress { .. } | Order::Throw { .. } | Order::Strike { .. }
    );
    if !is_attack || view[who].health.out || view.outcome().is_some() {
        return;
    }
    let rested = CombatantState {
        posture: view[who].posture.at_action_start(),
        ..view[who]
    };
    let Ok(mut plan) = checks::check_in_action(&view, &rested, order) else {
        return;
    };
    if let Plan::Attack(attack)
    | Plan::AttackObject(AttackObject { attack, .. })
    | Plan::Suppress(Suppress { attack, .. })
    | Plan::Throw(Throw { attack, .. }) = &mut plan
    {
        attack.is_out_of_turn = true;
    }
    agenda.add(plan);
    // No action ends here to set off what the attack breaks.
    agenda.add(SetOffBroken);
}
