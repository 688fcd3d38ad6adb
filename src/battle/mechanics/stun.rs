//! The ticks lost to wounds and other shocks.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use super::ticks;
use super::ticks::Loss;
use crate::battle::events::Stunned;
use crate::battle::model::{Delay, Shock};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::{initiative, squad_turns};
use crate::battle::state::{BattleDice, ById, Initiative, View};
use crate::battle::steps::{LoseTicks, Stun};
use crate::rules::{Faces, stun};

/// `owed` is the part of `ticks` that comes off the next round.
fn loss_to_shock(cause: Shock, ticks: i32, owed: i32) -> Loss {
    Loss {
        cause: Delay::Shock(cause),
        now: ticks - owed,
        owed,
    }
}

pub fn takes_effect(stun: &Stun, view: &View) -> bool {
    let victim = &view[stun.who];
    stun.dice > 0 && !victim.health.out && !victim.initiative.is_stunned
}

pub fn roll_stun(
    OnStep(
        &Stun {
            who,
            cause,
            dice: count,
            origin,
        },
        view,
        mut log,
        _,
    ): OnStep<Stun>,
    mut initiatives: ById<Initiative>,
    mut dice: ResMut<BattleDice>,
) {
    let combatant = view.level().combatant(who);
    let (rolled, dice) = dice.roll(stun::dice(view.rules(), count, combatant.is_mook()));
    let pain_editor = if cause == Shock::Wound {
        combatant.profile.pain_editor
    } else {
        0
    };
    let relief = view.rules().pain_editor_relief * pain_editor;
    let lost = log.logging_rule_changes(|| {
        initiative::ticks_lost(
            view,
            RuleContext::of_harm(view, origin, who.into()),
            cause,
            rolled - relief,
        )
    });
    let loss = loss_to_shock(
        cause,
        lost,
        squad_turns::stun_put_off(view, &view[who], lost),
    );
    let lost = ticks::lose(&mut initiatives[who], view, &view[who], loss);
    initiatives[who].is_stunned = view.rules().single_stun;
    log.tell(Stunned {
        who,
        cause,
        dice,
        relief,
        lost,
    });
}

pub fn allow_new_stuns(OnStep(_, view, ..): OnStep, mut initiatives: ById<Initiative>) {
    for stunned in view.combatants().filter(|it| it.initiative.is_stunned) {
        initiatives[stunned.id()].is_stunned = false;
    }
}

pub fn lose_ticks(
    OnStep(&LoseTicks { who, ticks, origin }, view, mut log, _): OnStep<LoseTicks>,
    mut initiatives: ById<Initiative>,
) {
    let cause = Shock::HouseRule;
    let lost = log.logging_rule_changes(|| {
        initiative::ticks_lost(
            view,
            RuleContext::of_harm(view, origin, who.into()),
            cause,
            ticks,
        )
    });
    let is_between_rounds = view.active().is_none()
        && view
            .standing()
            .all(|combatant| combatant.initiative.score <= 0);
    let unpaid = if is_between_rounds {
        lost
    } else {
        squad_turns::stun_put_off(view, &view[who], lost)
    };
    let lost = ticks::lose(
        &mut initiatives[who],
        view,
        &view[who],
        loss_to_shock(cause, lost, unpaid),
    );
    log.tell(Stunned {
        who,
        cause,
        dice: Faces::new(),
        relief: 0,
        lost,
    });
}
