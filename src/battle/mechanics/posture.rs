//! Standing up, lying down and being knocked down.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Deed, DeedDone, KnockedDown};
use crate::battle::model::Action;
use crate::battle::model::{Pace, Refusal, Shock, ensure};
use crate::battle::state::{ById, CombatantState, Posture};
use crate::battle::steps::{
    ActionEnd, ActionStart, DropProne, KnockDown, LieDown, Plan, SpendMove, StandUp, Stun,
};

pub fn check_stand_up(me: &CombatantState) -> Result<Plan, Refusal> {
    ensure(me.posture.prone, Refusal::NotProne)?;
    me.can_move()?;
    Ok(Plan::StandUp(StandUp { who: me.id() }))
}

pub fn check_drop_prone(me: &CombatantState) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    ensure(!me.posture.prone, Refusal::AlreadyProne)?;
    Ok(Plan::DropProne(DropProne { who: me.id() }))
}

pub fn forget_last_move(
    InRef(&ActionStart { who }): InRef<ActionStart>,
    mut postures: ById<Posture>,
) {
    postures[who] = postures[who].at_action_start();
}

pub fn stand_up(
    OnStep(&StandUp { who }, _, mut log, agenda): OnStep<StandUp>,
    mut postures: ById<Posture>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::StandUp,
    });
    postures[who].prone = false;
    agenda.add(SpendMove {
        who,
        pace: Pace::Recover,
    });
}

pub fn spend_move(InRef(&SpendMove { who, pace }): InRef<SpendMove>, mut postures: ById<Posture>) {
    postures[who].pace = pace;
}

pub fn drop_prone(OnStep(&DropProne { who }, _, mut log, agenda): OnStep<DropProne>) {
    log.tell(DeedDone {
        who,
        deed: Deed::DropProne,
    });
    agenda.add(LieDown { who });
    agenda.add(ActionEnd {
        who,
        action: Action::DropProne,
    });
}

pub fn lie_down(InRef(&LieDown { who }): InRef<LieDown>, mut postures: ById<Posture>) {
    postures[who].prone = true;
}

pub fn knock_down(
    OnStep(&KnockDown { who, origin }, view, mut log, agenda): OnStep<KnockDown>,
    mut postures: ById<Posture>,
) {
    postures[who].prone = true;
    log.tell(KnockedDown { who });
    agenda.add(Stun {
        who,
        cause: Shock::Knockdown,
        dice: view.rules().knockdown_stun,
        origin,
    });
}
