//! Shots and bursts, and the flechettes that stray from a shotgun's target.

use bevy_ecs::prelude::*;

use super::attacks::{check_target, roll_attack};
use super::log::Log;
use crate::battle::events::StraysRolled;
use crate::battle::model::{Attack, Cause, DamageSource, Mode, Refusal, ensure};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{attacks, weapons};
use crate::battle::state::{BattleDice, CombatantState, View};
use crate::battle::steps::{Agenda, Deliver, LandHits, Plan};
use crate::rules::attack::{HitModel, Hits, Quality};
use crate::rules::{DiceRoller, Gun, autofire, flechettes};

pub fn check(view: &View, me: &CombatantState, attack: Attack) -> Result<Plan, Refusal> {
    let (attack, _) = check_gun(view, me, attack)?;
    check_target(view, me, attack)
}

/// Checks that the gun can make the attack, and fills in how many rounds the attack fires.
pub fn check_gun<'a>(
    view: &'a View,
    me: &CombatantState,
    attack: Attack,
) -> Result<(Attack, &'a Gun), Refusal> {
    me.can_do_deed()?;
    let loaded = weapons::stock(view, me, attack.weapon)?.loaded;
    let gun = view
        .level()
        .weapon(attack.weapon)
        .gun()
        .ok_or(Refusal::NotAGun)?;
    ensure(
        gun.burst > 1 || !attack.mode.is_autofire(),
        Refusal::NoBurst,
    )?;
    ensure(loaded > 0, Refusal::Empty)?;
    ensure(me.boots.uses > 0 || !attack.boots, Refusal::NoBoots)?;
    if !attack.mode.is_autofire() {
        return Ok((attack, gun));
    }
    let rounds =
        autofire::burst_rounds(view.rules(), gun.burst, loaded).ok_or(Refusal::TooFewRounds)?;
    Ok((Attack { rounds, ..attack }, gun))
}

pub fn fire(
    InRef(&Deliver { attack, .. }): InRef<Deliver>,
    view: Res<View>,
    mut dice: ResMut<BattleDice>,
    mut log: Log,
    mut agenda: ResMut<Agenda>,
) {
    let Some(engagement) = Engagement::in_view(&view, &attack) else {
        return;
    };
    let Some((volley, rolled)) = roll_attack(&view, engagement, &mut dice, &mut log, &mut agenda)
    else {
        return;
    };
    let (origin, harm) = (Cause::from(&attack), volley.harm);
    let cause = DamageSource::of(attack.mode, &volley);
    let strays = match volley.delivery {
        HitModel::Shell { flechettes, .. } | HitModel::Cloud { flechettes, .. }
            if !rolled.hits.is_empty() =>
        {
            let remaining = flechettes - rolled.hits.len() as i32;
            roll_strays(&view, engagement, remaining, &mut dice)
        }
        _ => Vec::new(),
    };
    agenda.add(LandHits {
        who: engagement.target.id().into(),
        origin,
        cause,
        harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    });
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
