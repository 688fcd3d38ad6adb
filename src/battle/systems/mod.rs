//! The systems that resolve an order, and the one place that orders them.

mod actions;
mod autofire;
mod awareness;
mod close_combat;
mod damage;
mod defending;
mod fog;
mod goals;
mod grenades;
mod initiative;
mod knockback;
mod scene;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

pub use self::scene::{BattleDice, Body, Roster};
use super::{Attack, Defence, Plan, PushCause, Question};
use crate::grid::{Offset, Square};
use crate::level::{ArmId, CombatantId};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Resolve;

/// What is to be resolved next. Each system does its part and names the phase that follows,
/// which must belong to a later system, so that one run of the schedule reaches the next decision.
#[derive(Default)]
pub enum Phase {
    /// For an order.
    #[default]
    Waiting,
    Opening,
    Order(Plan),
    Declared(Attack),
    Answered(Question, Defence),
    Fire(Attack),
    Suppress(Attack, Square),
    Throw {
        who: CombatantId,
        grenade: ArmId,
        at: Square,
        defensive: bool,
    },
    Strike(Attack),
    Overbear(Attack),
    /// An Overbear has hit; the answer is there once the defender has given one.
    Borne(Question, Option<Defence>),
    ActionOver,
    NextAction,
}

struct Push {
    who: CombatantId,
    vector: Offset,
    cause: PushCause,
    by: Option<(CombatantId, ArmId)>,
}

#[derive(Resource, Default)]
pub struct Agenda {
    pub phase: Phase,
    /// Made in this order, once the attack that caused them is done.
    pushes: Vec<Push>,
}

macro_rules! during {
    ($phases:pat) => {
        |agenda: Res<Agenda>| matches!(agenda.phase, $phases)
    };
}

pub fn schedule() -> Schedule {
    let attacks = (
        defending::defend.run_if(during!(Phase::Declared(_) | Phase::Answered(..))),
        autofire::fire.run_if(during!(Phase::Fire(_))),
        autofire::suppress.run_if(during!(Phase::Suppress(..))),
        grenades::throw.run_if(during!(Phase::Throw { .. })),
        close_combat::strike.run_if(during!(Phase::Strike(_))),
        close_combat::overbear.run_if(during!(Phase::Overbear(_))),
        close_combat::resist.run_if(during!(Phase::Borne(..))),
        knockback::knock_back.run_if(|agenda: Res<Agenda>| !agenda.pushes.is_empty()),
    );
    let aftermath = (
        goals::end_action.run_if(during!(Phase::ActionOver)),
        initiative::next_action.run_if(during!(Phase::NextAction | Phase::Opening)),
    );
    let mut schedule = Schedule::new(Resolve);
    schedule.set_executor(SingleThreadedExecutor::new()).set_apply_final_deferred(false).add_systems(
        (
            actions::take_order,
            attacks
                .chain()
                .run_if(|agenda: Res<Agenda>| !matches!(agenda.phase, Phase::Waiting | Phase::ActionOver)),
            aftermath.chain(),
        )
            .chain(),
    );
    schedule
}
