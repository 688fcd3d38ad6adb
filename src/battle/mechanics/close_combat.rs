//! Strikes: plain, split and guarded.

use bevy_ecs::prelude::*;

use super::attacks::{check_target, land, roll_attack};
use super::on_step::OnStep;
use crate::battle::model::{Attack, Cause, DamageSource, Mode, Refusal, ensure};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{skills, weapons};
use crate::battle::state::{BattleDice, ById, CombatantState, Guard, View};
use crate::battle::steps::{ActionStart, Declare, Deliver, LandHits, Plan, StrikeRoll};
use crate::rules::close_combat::Style;

pub fn check(
    view: &View,
    me: &CombatantState,
    attack: Attack,
    splits_and_guards: bool,
) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    weapons::stock(view, me, attack.weapon)?;
    ensure(
        view.level().weapon(attack.weapon).melee().is_some(),
        Refusal::NotMelee,
    )?;
    ensure(!splits_and_guards, Refusal::SplitAndGuard)?;
    ensure(
        attack.held_back == 0 || skills::style(view, me, attack.weapon) != Style::Weapon,
        Refusal::NoKata,
    )?;
    // Each half of a split strike needs at least one rank of skill.
    let ranks_needed = attack.held_back + i32::from(attack.mode == Mode::Split);
    ensure(
        ranks_needed <= skills::with_weapon(view, me, attack.weapon),
        Refusal::TooFewRanks,
    )?;
    check_target(view, me, attack)
}

pub fn lower_guard(InRef(start): InRef<ActionStart>, mut guards: ById<Guard>) {
    guards[start.who] = Guard::default();
}

pub fn raise_guard(InRef(&Declare { attack, .. }): InRef<Declare>, mut guards: ById<Guard>) {
    guards[attack.who].ranks = attack.held_back;
}

pub fn strike(OnStep(&Deliver { attack, .. }, view, _, agenda): OnStep<Deliver>) {
    if let Some(target) = attack.target.combatant() {
        agenda.add(StrikeRoll {
            attack,
            target,
            next: skills::second_half(view, &attack, &view[attack.who]),
        });
    }
}

pub fn land_blow(
    OnStep(
        &StrikeRoll {
            attack,
            target,
            next,
        },
        view,
        mut log,
        agenda,
    ): OnStep<StrikeRoll>,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement::new(&attack, &view[attack.who], &view[target]);
    let Some((volley, rolled)) = roll_attack(view, engagement, &mut dice, &mut log, agenda) else {
        return;
    };
    let hits = LandHits {
        who: target.into(),
        origin: Cause::from(&attack),
        cause: DamageSource::Strike,
        harm: volley.harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    };
    land(hits, &attack, view, agenda);
    if let Some(attack) = next {
        agenda.add(StrikeRoll {
            attack,
            target,
            next: None,
        });
    }
}
