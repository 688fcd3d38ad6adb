//! Shots and bursts, and the flechettes that stray from a shotgun's target.

use bevy_ecs::prelude::*;

use super::attacks::{check_target, land, roll_attack};
use super::on_step::OnStep;
use crate::battle::events::StraysRolled;
use crate::battle::model::{Attack, Cause, DamageSource, Mode, Refusal};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{attacks, legality};
use crate::battle::state::{BattleDice, CombatantState, View};
use crate::battle::steps::{Deliver, FireAgain, LandHits, Plan};
use crate::rules::attack::{HitModel, Hits, Quality};
use crate::rules::{DiceRoller, flechettes};

pub fn check(view: &View, me: &CombatantState, attack: Attack) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    let (attack, _) = legality::check_gun(view, me, attack)?;
    check_target(view, me, attack)
}

/// A step that rolls a shot or a burst.
pub trait RollsGunfire: Send + Sync + 'static {
    fn attack(&self) -> Attack;
}

impl RollsGunfire for Deliver {
    fn attack(&self) -> Attack {
        self.attack
    }
}

impl RollsGunfire for FireAgain {
    fn attack(&self) -> Attack {
        self.0
    }
}

pub fn fire<S: RollsGunfire>(
    OnStep(step, view, mut log, agenda): OnStep<S>,
    mut dice: ResMut<BattleDice>,
) {
    let attack = step.attack();
    let Some(engagement) = Engagement::in_view(view, &attack) else {
        return;
    };
    let Some((volley, rolled)) = roll_attack(view, engagement, &mut dice, &mut log, agenda) else {
        return;
    };
    let (origin, harm) = (Cause::from(&attack), volley.harm);
    let cause = DamageSource::of(attack.mode, &volley);
    let strays = match volley.delivery {
        HitModel::Shell { flechettes, .. } | HitModel::Cloud { flechettes, .. }
            if !rolled.hits.is_empty() =>
        {
            let remaining = flechettes - rolled.hits.len() as i32;
            roll_strays(view, engagement, remaining, &mut dice)
        }
        _ => Vec::new(),
    };
    let hits = LandHits {
        who: engagement.target.id().into(),
        origin,
        cause,
        harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    };
    land(hits, &attack, view, agenda);
    for stray in strays {
        let hits = Hits::from_elem(Quality::PLAIN, stray.flechettes as usize);
        agenda.add(LandHits {
            who: stray.who.into(),
            origin,
            cause,
            harm,
            hits,
            roll: None,
        });
        log.tell(stray);
    }
}

/// Rolls for each bystander in the level's order, and shares out the `remaining` flechettes, nearest to the target
/// first.
fn roll_strays(
    view: &View,
    engagement: Engagement,
    remaining: i32,
    dice: &mut DiceRoller,
) -> Vec<StraysRolled> {
    if remaining <= 0 {
        return Vec::new();
    }
    let rules = view.rules();
    let Engagement {
        attack,
        attacker,
        target,
        ..
    } = engagement;
    let shells = if attack.mode == Mode::Burst {
        attack.rounds
    } else {
        0
    };
    let roll = |bystander: &CombatantState| {
        let has_cover = view
            .map()
            .sightline(attacker.at(), bystander.at())
            .target_has_cover();
        let cover = if has_cover { rules.cover } else { 0 };
        let points = flechettes::points(
            rules,
            cover + bystander.posture.pace.defence_modifier(rules),
        );
        let (rolled, dice) = dice.roll(rules.flechette_dice);
        StraysRolled {
            who: bystander.id(),
            dice,
            total: rolled + points + shells,
            flechettes: 0,
        }
    };
    let mut rolls: Vec<_> = attacks::bystanders(view, engagement)
        .iter()
        .map(roll)
        .collect();
    rolls.sort_by_key(|roll| view[roll.who].at().distance(target.at()));
    let drawn: Vec<_> = rolls
        .iter()
        .map(|roll| flechettes::drawn_by_bystander(rules, roll.total))
        .collect();
    for (roll, share) in rolls.iter_mut().zip(flechettes::deal(remaining, &drawn)) {
        roll.flechettes = share;
    }
    rolls.sort_by_key(|roll| roll.who);
    rolls
}
