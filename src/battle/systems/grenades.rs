//! The throw, its scatter, and the blast.

use super::scene::Scene;
use super::{Phase, Push};
use crate::battle::event::Shock;
use crate::battle::{Board, Event, Fall, PushCause};
use crate::rules::attack::{self, Hits, Quality};

pub fn throw(mut scene: Scene) {
    let Phase::Throw { who, grenade: weapon, at, defensive } = scene.agenda.phase else { return };
    scene.agenda.phase = Phase::ActionOver;
    let (arena, rules) = (scene.arena(), scene.rules());
    let Some(grenade) = scene.level().arm(weapon).grenade() else { return };
    let modifiers = arena.throw_modifiers(&scene.get(who), weapon, at, defensive);
    let (needed, roll) = (attack::needed(rules, modifiers.total()), scene.dice.0.d100());
    let lands = if attack::is_hit(rules, needed, roll) {
        at
    } else {
        arena.scattered(at, scene.dice.0.die(8), needed, roll)
    };
    scene.emit(Event::Throw { who, weapon, at, modifiers, needed, roll, lands });
    scene.emit(Event::Blast { weapon, at: lands });
    for victim in scene.party(|fighter| arena.fragments(grenade, lands, fighter).is_some()) {
        let fragments =
            Hits::from_elem(Quality::PLAIN, arena.fragments(grenade, lands, &victim).unwrap_or(0) as usize);
        scene.harm(victim.id(), (who, weapon), Fall::Fragments, &grenade.harm(), &fragments);
        if !scene.get(victim.id()).vitals.out {
            scene.stun(victim.id(), Shock::Blast, grenade.stun);
            if grenade.knockdown {
                scene.knock_down(victim.id());
            }
        }
    }
    let pushes = scene.blast_pushes(grenade, lands).into_iter();
    let by = Some((who, weapon));
    scene.agenda.pushes.extend(pushes.map(|(who, vector)| Push { who, vector, cause: PushCause::Blast, by }));
}
