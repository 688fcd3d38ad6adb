//! Taking aim, and all that spoils it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::{Attempt, Deliver};
use super::movement::{Place, SpendMove, Walk};
use super::wounds::Wounded;
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, On, Registry, Step};
use crate::battle::event::DeedDone;
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{Deed, Fighter, Order, Plan, Refusal, View};
use crate::level::CombatantId;
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("aim", |fighter| &mut fighter.aim)
        .add_invariant(|view| {
            view.fighters()
                .all(|fighter| (0..=view.rules().aim_limit).contains(&fighter.aim.actions))
        })
        .add_check(check)
        .add_proposals(|_, _, _, orders| orders.push(Order::Aim))
        .add_modifiers(modifiers)
        .add_system(Stage::Resolve, take_aim);
    spoilt_by(registry, |walk: &Walk| Some(walk.who));
    spoilt_by(registry, |place: &Place| Some(place.who));
    spoilt_by(registry, |spent: &SpendMove| Some(spent.who));
    spoilt_by(registry, |wounded: &Wounded| Some(wounded.who));
    spoilt_by(registry, |Deliver { attack, .. }: &Deliver| {
        attack.mode.is_gunfire().then_some(attack.who)
    });
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    /// How many have been spent on it.
    pub actions: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TakeAim {
    who: CombatantId,
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    matches!(order, Order::Aim).then(|| {
        me.can_do_deed()?;
        let mut arms = view
            .combatant(me)
            .carried
            .iter()
            .map(|carried| view.level().arm(carried.arm));
        ensure(arms.any(|arm| arm.gun().is_some()), Refusal::NotAGun)?;
        ensure(me.aim.actions < view.rules().aim_limit, Refusal::FullyAimed)?;
        Ok(Plan::TakeAim(TakeAim { who: me.id() }))
    })
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let bonus = view.rules().aim_bonus * attempt.attacker.aim.actions;
    modifiers.add_if(attempt.attack.mode.is_gunfire(), Reason::Aim, bonus);
}

fn take_aim(
    On {
        step: &TakeAim { who },
        mut log,
        agenda,
        ..
    }: On<TakeAim>,
    mut aims: ByCombatant<Aim>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Aim,
    });
    aims[who].actions += 1;
    agenda.add(ActionEnd { who });
}

/// `whose` says whose aim a step spoils, if anyone's.
fn spoilt_by<S: Step>(
    registry: &mut Registry,
    whose: impl Fn(&S) -> Option<CombatantId> + Copy + Send + Sync + 'static,
) {
    let lose_aim = move |On { step, .. }: On<S>, mut aims: ByCombatant<Aim>| {
        if let Some(who) = whose(step) {
            aims[who] = Aim::default();
        }
    };
    let has_aim =
        move |step: &S, view: &View| whose(step).is_some_and(|who| view[who].aim.actions > 0);
    registry.add_system_if(Stage::React, lose_aim, has_aim);
}
