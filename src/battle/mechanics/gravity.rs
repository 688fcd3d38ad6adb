//! What low gravity does to combatants: recoil, pushes, and the drift that they leave.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Deed, DeedDone, Pushed};
use crate::battle::model::{DamageSource, Pace, Push, PushCause, Refusal, Stop, ensure};
use crate::battle::queries::{momentum, pushes, triggers};
use crate::battle::state::{Boots, ById, CombatantState, Drift, PushedBy, View};
use crate::battle::steps::{
    Declare, Deliver, DigIn, Plan, PutOut, SetAway, SpendMove, Stopped, Teleport, TellOfTravel,
    Travel, UseBoots,
};
use crate::grid::{Offset, Path, Terrain};
use crate::level::Body;

pub fn check_dig_in(me: &CombatantState) -> Result<Plan, Refusal> {
    ensure(me.is_drifting(), Refusal::NotDrifting)?;
    me.can_move()?;
    Ok(Plan::DigIn(DigIn { who: me.id() }))
}

pub fn check_boots(me: &CombatantState) -> Result<Plan, Refusal> {
    ensure(me.is_drifting(), Refusal::NotDrifting)?;
    ensure(me.boots.uses > 0, Refusal::NoBoots)?;
    Ok(Plan::UseBoots(UseBoots { who: me.id() }))
}

pub fn dig_in(OnStep(&DigIn { who }, _, mut log, agenda): OnStep<DigIn>, mut drifts: ById<Drift>) {
    log.tell(DeedDone {
        who,
        deed: Deed::DigIn,
    });
    drifts[who] = Drift::default();
    agenda.add(SpendMove {
        who,
        pace: Pace::Recover,
    });
}

pub fn use_boots(
    OnStep(&UseBoots { who }, _, mut log, _): OnStep<UseBoots>,
    mut drifts: ById<Drift>,
    mut boots: ById<Boots>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Boots,
    });
    drifts[who] = Drift::default();
    boots[who].uses -= 1;
}

pub fn brace_with_boots(InRef(declare): InRef<Declare>, mut boots: ById<Boots>) {
    boots[declare.attack.who].uses -= 1;
}

pub fn may_kick(Deliver { attack, .. }: &Deliver, view: &View) -> bool {
    attack.mode.is_autofire() && view.board().is_weightless(view[attack.who].at())
}

pub fn recoil(OnStep(&Deliver { attack, towards }, view, mut log, agenda): OnStep<Deliver>) {
    if let Some(push) = log.logging_rule_changes(|| momentum::recoil_push(view, &attack, towards)) {
        agenda.add(push);
    }
}

pub fn drift_on(OnStep(_, view, _, agenda): OnStep) {
    for push in momentum::drift_pushes(view) {
        agenda.add(push);
    }
}

pub fn push(
    OnStep(&push, view, mut log, agenda): OnStep<Push>,
    mut drifts: ById<Drift>,
    mut pushed_by: ById<PushedBy>,
) {
    let Body::Combatant(who) = push.who else {
        return;
    };
    let Some(motion) = log.logging_rule_changes(|| pushes::motion(view, &push)) else {
        return;
    };
    let slide = motion.slide;
    let credit = (!push.is_own).then_some(push.credit);
    drifts[who].per_round = motion.drift;
    pushed_by[who] = credit.map_or(PushedBy::Itself, PushedBy::Other);
    // Only the last square is on the path, because a combatant neither sees nor is seen while it is being pushed.
    let path = if slide.to == motion.from {
        Path::default()
    } else {
        Path::from([slide.to])
    };
    agenda.add(Travel {
        who,
        path,
        is_walk: false,
    });
    agenda.add(TellOfTravel::Push(Pushed::new(&push, &motion)));
    triggers::announce_passage(agenda, view, who, || motion.route());
    match slide.stop {
        Some(Stop::Void) => agenda.add(PutOut {
            who,
            cause: DamageSource::Void,
            credit,
        }),
        Some(Stop::Obstacle) => agenda.add(Stopped { push, motion }),
        Some(Stop::Gravity) | None => {}
    }
}

pub fn come_to_rest(InRef(fall): InRef<PutOut>, mut drifts: ById<Drift>) {
    drifts[fall.who] = Drift::default();
}

pub fn leave_at_rest(InRef(step): InRef<SetAway>, mut drifts: ById<Drift>) {
    drifts[step.who] = Drift::default();
}

/// A combatant whose square has become void is put out, and one that is no longer weightless stops drifting.
pub fn react_to_board_change(OnStep(_, view, mut log, agenda): OnStep, mut drifts: ById<Drift>) {
    for combatant in view.standing() {
        let who = combatant.id();
        let at = combatant.at();
        if view.map().at(at) == Terrain::Void {
            agenda.add(PutOut {
                who,
                cause: DamageSource::Void,
                credit: None,
            });
        } else if combatant.is_drifting() && !view.board().is_weightless(at) {
            drifts[who] = Drift::default();
            let stop = Some(Stop::Gravity);
            log.tell(Pushed {
                who: who.into(),
                cause: PushCause::Drift,
                from: at,
                to: at,
                stop,
                drift: Offset::ZERO,
            });
        }
    }
}

pub fn stop_drift(InRef(step): InRef<Teleport>, mut drifts: ById<Drift>) {
    drifts[step.who] = Drift::default();
}
