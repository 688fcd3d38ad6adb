//! Rounds, the initiative roll, and who acts next.

use std::cmp::Reverse;

use super::Phase;
use super::scene::Scene;
use crate::battle::event::InitiativeRoll;
use crate::battle::turn::precedence;
use crate::battle::{Event, Guarding, Pace};
use crate::level::{CombatantId, SideId};

pub fn next_action(mut scene: Scene) {
    if matches!(std::mem::take(&mut scene.agenda.phase), Phase::Opening) {
        scene.level().combatant_ids().for_each(|id| scene.look_around(id));
        begin_round(&mut scene);
    }
    while scene.turn.outcome.is_none() {
        if let Some((who, tick)) = highest(&scene) {
            scene.turn.active = Some(who);
            let stance = &mut *scene.edit(who).stance;
            (stance.pace, stance.walked, stance.guarding, stance.guard) = (Pace::Still, 0, Guarding::No, 0);
            return scene.emit(Event::Activation { who, tick });
        }
        scene.end_round();
        if scene.turn.outcome.is_none() {
            begin_round(&mut scene);
        }
    }
}

fn highest(scene: &Scene) -> Option<(CombatantId, i32)> {
    let (tie_winner, sides) = (scene.turn.tie_winner, scene.level().sides.len());
    let ready = scene.bodies.iter().filter(|body| !body.vitals.out && body.initiative.score > 0);
    let ranked = ready.map(|body| {
        (Reverse(body.initiative.score), precedence(tie_winner, sides, body.identity.side, body.identity.id))
    });
    ranked.min().map(|(Reverse(tick), (_, who))| (who, tick))
}

fn begin_round(scene: &mut Scene) {
    scene.turn.round += 1;
    scene.emit(Event::Round { round: scene.turn.round });
    scene.announce_sightings();
    scene.drift();
    scene.judge(|_, _, _| false);
    if scene.turn.outcome.is_none() {
        roll(scene);
    }
}

fn roll(scene: &mut Scene) {
    let level = scene.level();
    let mut rolls: Vec<InitiativeRoll> = Vec::with_capacity(level.combatants.len());
    for who in level.combatant_ids() {
        let (fighter, combatant) = (scene.get(who), level.combatant(who));
        if fighter.vitals.out {
            continue;
        }
        let same_group = |roll: &&InitiativeRoll| {
            let other = level.combatant(roll.who);
            other.side == combatant.side && other.profile.group == combatant.profile.group
        };
        let (total, dice, bonus) = match combatant.is_mook().then(|| rolls.iter().find(same_group)).flatten()
        {
            Some(leader) => (leader.score + leader.debt - leader.bonus, leader.dice.clone(), leader.bonus),
            None => {
                let (total, dice) = scene.dice.0.roll(level.rules.initiative_dice);
                (total, dice, combatant.initiative_bonus())
            }
        };
        let debt = fighter.initiative.debt;
        let score = total + bonus - debt;
        let initiative = &mut *scene.edit(who).initiative;
        (initiative.score, initiative.debt) = (score, 0);
        rolls.push(InitiativeRoll { who, dice, bonus, debt, score });
    }
    let side = SideId(scene.dice.0.die(level.sides.len() as i32) as u8 - 1);
    scene.turn.tie_winner = side;
    scene.emit(Event::Initiative { rolls, side });
}
