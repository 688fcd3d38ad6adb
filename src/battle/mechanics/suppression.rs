//! A burst at a square, which attacks everyone near it and tests their nerve.

use bevy_ecs::prelude::*;

use super::attacks::{check_square, roll_attack};
use super::on_step::OnStep;
use crate::battle::events::{NerveRolled, Suppressed};
use crate::battle::model::{Attack, Cause, DamageSource, Refusal, Shock, ensure};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{attacks, defence, legality};
use crate::battle::state::{BattleDice, CombatantState, View};
use crate::battle::steps::{CaughtBySuppression, Deliver, LandHits, Plan, Stun, Suppress};
use crate::grid::Square;
use crate::rules::range;
use crate::rules::range::Flight;

pub fn check(
    view: &View,
    me: &CombatantState,
    attack: Attack,
    at: Square,
) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    let (attack, gun) = legality::check_gun(view, me, attack)?;
    ensure(at != me.at(), Refusal::OutOfRange)?;
    check_square(
        view,
        me,
        at,
        range::farthest(view.rules(), gun.range, Flight::Burst),
    )?;
    Ok(Plan::Suppress(Suppress { attack, at }))
}

pub fn sweep(
    OnStep(
        &Deliver {
            attack,
            towards: at,
        },
        view,
        mut log,
        agenda,
    ): OnStep<Deliver>,
) {
    log.tell(Suppressed {
        who: attack.who,
        weapon: attack.weapon,
        at,
        rounds: attack.rounds,
    });
    for victim in attacks::caught_by_suppression(view, &view[attack.who], at) {
        agenda.add(CaughtBySuppression {
            who: victim.id(),
            attack,
            at,
        });
    }
}

pub fn attack_victim(
    OnStep(&CaughtBySuppression { who, attack, at }, view, mut log, agenda): OnStep<
        CaughtBySuppression,
    >,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement {
        attack: &attack,
        attacker: &view[attack.who],
        target: &view[who],
        towards: at,
    };
    if let Some((volley, rolled)) = roll_attack(view, engagement, &mut dice, &mut log, agenda) {
        agenda.add(LandHits {
            who: who.into(),
            origin: Cause::from(&attack),
            cause: DamageSource::Suppression,
            harm: volley.harm,
            hits: rolled.hits,
            roll: Some(rolled.roll),
        });
    }
}

pub fn test_nerve(
    OnStep(&CaughtBySuppression { who, attack, .. }, view, mut log, agenda): OnStep<
        CaughtBySuppression,
    >,
    mut dice: ResMut<BattleDice>,
) {
    let needed = log.logging_rule_changes(|| defence::nerve_needed(view, &view[who]));
    let roll = dice.d100();
    log.tell(NerveRolled { who, needed, roll });
    if roll > needed {
        agenda.add(Stun {
            who,
            cause: Shock::Suppression,
            dice: view.rules().suppression_stun,
            origin: Cause::from(&attack),
        });
    }
}
