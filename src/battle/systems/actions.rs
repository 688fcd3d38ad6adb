//! Takes an order: makes moves and simple deeds, and declares attacks for later systems.

use super::Phase;
use super::scene::Scene;
use crate::battle::{Attack, Board, Deed, Event, Guarding, Mode, Pace, Plan};
use crate::grid::{Offset, Square};
use crate::level::{ArmId, CombatantId};

pub fn take_order(mut scene: Scene) {
    let (plan, who) = match (std::mem::take(&mut scene.agenda.phase), scene.turn.active) {
        (Phase::Order(plan), Some(who)) => (plan, who),
        (other, _) => return scene.agenda.phase = other,
    };
    scene.agenda.phase = match plan {
        Plan::Walk { path, .. } => {
            walk(&mut scene, who, path);
            Phase::Waiting
        }
        Plan::Deed(deed) => perform(&mut scene, who, deed),
        Plan::Reload(weapon) => {
            let capacity = scene.level().arm(weapon).gun().map_or(0, |gun| gun.magazine);
            let mut magazine = scene.magazine(who, weapon);
            (magazine.loaded, magazine.spares) = (capacity, magazine.spares - 1);
            scene.edit(who).stance.in_hand = weapon;
            scene.emit(Event::Reload { who, weapon });
            Phase::ActionOver
        }
        Plan::Attack(attack) => {
            let towards = scene.get(attack.target).at();
            declare(&mut scene, &attack, towards);
            if attack.mode == Mode::Overbear { Phase::Overbear(attack) } else { Phase::Declared(attack) }
        }
        Plan::Suppress(attack, at) => {
            declare(&mut scene, &attack, at);
            Phase::Suppress(attack, at)
        }
        Plan::Throw { grenade, at, defensive } => {
            square_up(&mut scene, who, None, at, defensive);
            scene.magazine(who, grenade).loaded -= 1;
            Phase::Throw { who, grenade, at, defensive }
        }
        Plan::Answer(question, defence) => {
            scene.turn.question = None;
            match question.resist_needed {
                Some(_) => Phase::Borne(question, Some(defence)),
                None => Phase::Answered(question, defence),
            }
        }
        Plan::SetReaction(who, reaction) => {
            scene.edit(who).stance.reaction = reaction;
            scene.emit(Event::StandingOrder { who, reaction });
            Phase::Waiting
        }
    };
}

/// Walks as far along the path as unseen enemies allow.
fn walk(scene: &mut Scene, who: CombatantId, mut path: Vec<Square>) {
    let (level, me, planned) = (scene.level(), scene.get(who), path.len());
    if level.header.fog {
        let enemy =
            path.iter().position(|&square| scene.occupant(square).is_some_and(|f| f.side() != me.side()));
        path.truncate(enemy.unwrap_or(planned));
        while path.pop_if(|&mut last| scene.occupant(last).is_some()).is_some() {}
    }
    let costs = level.rules.walk_costs();
    let (mut here, mut cost, mut facing) = (me.at(), 0, me.stance.facing);
    let mut watchers = smallvec::SmallVec::<[u8; 16]>::from_slice(&[scene.watchers(who)]);
    for &next in &path {
        (here, facing) = (next, next - here);
        cost += costs.of(facing, level.map.at(next));
        scene.place(who, next);
        watchers.push(scene.watchers(who));
    }
    let squares = costs.squares(cost);
    let pace = Pace::covering(&level.rules, level.combatant(who).profile.speed, squares);
    let stance = &mut *scene.edit(who).stance;
    (stance.pace, stance.walked, stance.facing, stance.aim) = (pace, squares, facing, 0);
    scene.emit_move(Event::Move { who, from: me.at(), halted: path.len() < planned, path, pace }, &watchers);
}

fn perform(scene: &mut Scene, who: CombatantId, deed: Deed) -> Phase {
    scene.emit(Event::Deed { who, deed });
    let mut body = scene.edit(who);
    match deed {
        Deed::StandUp => (body.stance.prone, body.stance.pace, body.stance.aim) = (false, Pace::Recover, 0),
        Deed::DigIn => {
            (body.motion.drift, body.stance.pace, body.stance.aim) = (Offset::ZERO, Pace::Recover, 0)
        }
        Deed::Boots => (body.motion.drift, body.stance.boots) = (Offset::ZERO, body.stance.boots - 1),
        Deed::Aim => body.stance.aim += 1,
        Deed::TotalDefence => body.stance.guarding = Guarding::Totally,
        Deed::DropProne => body.stance.prone = true,
        Deed::Spot => scene.spot(who, None),
        Deed::CallOut => scene.call_out(who),
        Deed::Hide => scene.hide(who),
        Deed::Nothing => {}
    }
    scene.announce_sightings();
    if matches!(deed, Deed::StandUp | Deed::DigIn | Deed::Boots) { Phase::Waiting } else { Phase::ActionOver }
}

/// Pays for an attack, whatever the defender makes of it.
fn declare(scene: &mut Scene, attack: &Attack, towards: Square) {
    square_up(
        scene,
        attack.who,
        Some(attack.arm).filter(|_| attack.mode != Mode::Overbear),
        towards,
        attack.defensive,
    );
    let round = scene.turn.round;
    let stance = &mut *scene.edit(attack.who).stance;
    if attack.mode == Mode::Strike {
        stance.guard = attack.held_back;
    }
    if attack.mode.is_gunfire() {
        stance.fired_in_round = Some(round);
        stance.boots -= i32::from(attack.boots);
        scene.magazine(attack.who, attack.arm).loaded -= attack.rounds;
    }
}

fn square_up(scene: &mut Scene, who: CombatantId, arm: Option<ArmId>, towards: Square, defensive: bool) {
    let mut body = scene.edit(who);
    body.stance.facing = towards - body.motion.at;
    body.stance.in_hand = arm.unwrap_or(body.stance.in_hand);
    if defensive {
        body.stance.guarding = Guarding::Defensively;
    }
}
