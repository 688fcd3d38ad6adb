//! Strikes and Overbear.

use super::scene::Scene;
use super::{Phase, Push};
use crate::battle::volley::Engagement;
use crate::battle::{Defence, Event, Fall, PushCause, Question};
use crate::grid::Offset;
use crate::level::Reaction;

pub fn strike(mut scene: Scene) {
    let Phase::Strike(first) = scene.agenda.phase else { return };
    let attacker = scene.get(first.who);
    for attack in [Some(first), first.second_half(scene.arena(), &attacker)].into_iter().flatten() {
        let target = scene.get(attack.target);
        let rolled =
            (!target.vitals.out).then(|| scene.roll_attack(Engagement::new(&attack, &attacker, &target)));
        let Some((volley, rolled)) = rolled.flatten() else { break };
        scene.harm(attack.target, (attack.who, attack.arm), Fall::Strike, &volley.harm, &rolled.hits);
    }
    scene.dive_late(&first);
    scene.agenda.phase = Phase::ActionOver;
}

pub fn overbear(mut scene: Scene) {
    let Phase::Overbear(attack) = scene.agenda.phase else { return };
    let (attacker, target) = (scene.get(attack.who), scene.get(attack.target));
    scene.agenda.phase = match scene.roll_attack(Engagement::new(&attack, &attacker, &target)) {
        Some((volley, rolled)) if !rolled.hits.is_empty() => {
            let margin = volley.needed(scene.rules()).unwrap_or(0) - rolled.roll;
            Phase::Borne(
                Question { attack, resist_needed: Some(attack.resist_needed(scene.arena(), margin)) },
                None,
            )
        }
        _ => Phase::ActionOver,
    };
}

pub fn resist(mut scene: Scene) {
    let Phase::Borne(question, answer) = std::mem::take(&mut scene.agenda.phase) else { return };
    let (attack, needed) = (question.attack, question.resist_needed.unwrap_or(0));
    let (who, defender) = (attack.target, scene.get(attack.target));
    let resists = match (answer, defender.stance.reaction) {
        (Some(answer), _) => answer == Defence::Resist,
        (None, Reaction::Ask) if scene.level().header.fog => needed > 0,
        (None, Reaction::Ask) => return scene.turn.question = Some(question),
        (None, reaction) => reaction != Reaction::Never,
    };
    scene.agenda.phase = Phase::ActionOver;
    if resists {
        let cost = scene.level().combatant(who).profile.action_cost;
        let initiative = &mut *scene.edit(who).initiative;
        if initiative.score > 0 {
            initiative.score -= cost;
        } else {
            initiative.debt += cost;
        }
        let roll = scene.dice.0.d100();
        scene.emit(Event::Resist { who, needed, roll });
        if roll <= needed {
            return;
        }
    }
    scene.knock_down(who);
    let vector = scene.arena().overbear_push(scene.get(attack.who).at(), defender.at());
    if vector != Offset::ZERO {
        scene.agenda.pushes.push(Push {
            who,
            vector,
            cause: PushCause::Overbear,
            by: Some((attack.who, attack.arm)),
        });
    }
}
