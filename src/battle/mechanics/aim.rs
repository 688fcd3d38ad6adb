//! Taking aim, and losing it.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Deed, DeedDone};
use crate::battle::model::Action;
use crate::battle::model::{Refusal, ensure};
use crate::battle::queries::weapons;
use crate::battle::state::{Aim, ById, CombatantState, View};
use crate::battle::steps::Travel;
use crate::battle::steps::{ActionEnd, Deliver, Place, Plan, SpendMove, TakeAim, Walk, Wounded};
use crate::level::CombatantId;

pub fn check(view: &View, me: &CombatantState) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    weapons::first_gun(view, me.id()).ok_or(Refusal::NotAGun)?;
    ensure(me.aim.actions < view.rules().aim_limit, Refusal::FullyAimed)?;
    Ok(Plan::TakeAim(TakeAim { who: me.id() }))
}

pub fn take_aim(
    OnStep(&TakeAim { who }, _, mut log, agenda): OnStep<TakeAim>,
    mut aims: ById<Aim>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Aim,
    });
    aims[who].actions += 1;
    agenda.add(ActionEnd {
        who,
        action: Action::Aim,
    });
}

/// A step that may spoil a combatant's aim.
pub trait SpoilsAim: Send + Sync + 'static {
    fn whose(&self) -> Option<CombatantId>;
}

macro_rules! spoils_aim_of_who {
    ($($step:ty),+) => {$(
        impl SpoilsAim for $step {
            fn whose(&self) -> Option<CombatantId> {
                Some(self.who)
            }
        }
    )+};
}
spoils_aim_of_who!(Walk, Place, SpendMove, Wounded);

impl SpoilsAim for Travel {
    fn whose(&self) -> Option<CombatantId> {
        (!self.path.is_empty()).then_some(self.who)
    }
}

impl SpoilsAim for Deliver {
    fn whose(&self) -> Option<CombatantId> {
        self.attack.mode.is_gunfire().then_some(self.attack.who)
    }
}

pub fn has_aim_to_lose(step: &impl SpoilsAim, view: &View) -> bool {
    step.whose().is_some_and(|who| view[who].aim.actions > 0)
}

pub fn lose<S: SpoilsAim>(InRef(step): InRef<S>, mut aims: ById<Aim>) {
    if let Some(who) = step.whose() {
        aims[who] = Aim::default();
    }
}
