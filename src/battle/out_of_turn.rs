//! Attacks that are made during another combatant's action. This module is outside `mechanics` because it calls
//! `checks`, which depends on the other mechanics.

use crate::battle::checks;
use crate::battle::mechanics::on_step::OnStep;
use crate::battle::model::Order;
use crate::battle::queries::forbidden;
use crate::battle::state::CombatantState;
use crate::battle::steps::{AttackObject, AttackOutOfTurn, Plan, SetOffBroken, Suppress, Throw};

pub fn attack(OnStep(&AttackOutOfTurn { who, order }, view, _, agenda): OnStep<AttackOutOfTurn>) {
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
    let plan = checks::check_in_action(view, &rested, order).ok();
    let Some(mut plan) = plan.filter(|plan| forbidden::check(view, &rested, plan).is_ok()) else {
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
    // Broken objects normally go off at the end of the action, but this attack does not end one.
    agenda.add(SetOffBroken);
}
