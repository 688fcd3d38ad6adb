//! Questions about positions that a preview and the real resolution must answer alike.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Attack, Fighter, Mode};
use crate::grid::{Offset, Square, Terrain};
use crate::level::{CombatantId, GravityField, Level};
use crate::rules::range::{self, Bracket, Flight};
use crate::rules::{Grenade, fragments};

/// What stays the same for a whole battle.
#[derive(Debug, PartialEq)]
pub struct Arena {
    pub level: std::sync::Arc<Level>,
    pub gravity: GravityField,
}

impl Arena {
    pub fn is_weightless(&self, square: Square) -> bool {
        self.level.rules.is_microgravity(self.gravity.at(square))
    }

    /// Whether darkness keeps someone on `square` from being noticed from `observer`.
    pub fn conceals(&self, square: Square, observer: Square) -> bool {
        self.level.map.at(square) == Terrain::Dark && observer.distance(square) > self.level.rules.dark_sight
    }

    /// Where a grenade aimed at `at` comes down after a miss, with the scatter die showing `face`.
    pub fn scattered(&self, at: Square, face: i32, needed: i32, roll: i32) -> Square {
        let (map, step) = (&self.level.map, Offset::COMPASS[face as usize - 1]);
        let onward = |&here: &Square| Some(here + step).filter(|&next| map.in_sight(here, next));
        let squares = fragments::scatter(&self.level.rules, needed, roll);
        std::iter::successors(Some(at), onward).take(squares as usize + 1).last().unwrap_or(at)
    }

    /// How many fragments hit `victim`, or `None` if the blast does not reach it.
    pub fn fragments(&self, grenade: &Grenade, blast: Square, victim: &Fighter) -> Option<i32> {
        let distance = blast.distance(victim.at());
        let line = (distance <= grenade.radius).then(|| self.level.map.sightline(blast, victim.at()))?;
        let size = self.level.combatant(victim.id()).profile.size;
        let sheltered = victim.stance.prone || line.target_has_cover();
        line.is_clear().then(|| grenade.fragments_on(&self.level.rules, size, distance, sheltered))
    }

    /// The push that a blast gives someone whom it reaches.
    pub fn blast_push(&self, grenade: &Grenade, blast: Square, victim: Square) -> Offset {
        let squares = if self.is_weightless(victim) { grenade.push_at(blast.distance(victim)) } else { 0 };
        blast.direction(victim) * squares
    }

    /// The push that an Overbear from `from` gives someone knocked down on `victim`.
    pub fn overbear_push(&self, from: Square, victim: Square) -> Offset {
        from.direction(victim) * if self.is_weightless(victim) { self.level.rules.overbear_push } else { 0 }
    }

    /// Follows a push or a drift along its line.
    pub fn slide(&self, from: Square, vector: Offset, occupied: impl Fn(Square) -> bool) -> Slide {
        let (map, mut here) = (&self.level.map, from);
        for next in from.line(vector) {
            if map.at(next).is_solid() || map.cuts_corner(here, next - here) || occupied(next) {
                return Slide { to: here, stop: Some(Stop::Obstacle) };
            }
            here = next;
            if map.at(here) == Terrain::Void {
                return Slide { to: here, stop: Some(Stop::Void) };
            }
            if !self.is_weightless(here) {
                return Slide { to: here, stop: Some(Stop::Gravity) };
            }
        }
        Slide { to: here, stop: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub to: Square,
    /// What ended the drift, if anything did.
    pub stop: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Obstacle,
    Gravity,
    Void,
}

pub type Party = SmallVec<[Fighter; 4]>;

/// Combatants on a map: the world itself, or one side's view of it.
pub trait Board {
    fn arena(&self) -> &Arena;

    /// Everyone known who is not out, in no particular order.
    fn standing(&self) -> impl Iterator<Item = Fighter>;

    fn level(&self) -> &Level {
        &self.arena().level
    }

    fn occupant(&self, square: Square) -> Option<Fighter> {
        self.standing().find(|fighter| fighter.at() == square)
    }

    fn slide(&self, from: Square, vector: Offset) -> Slide {
        self.arena().slide(from, vector, |square| self.occupant(square).is_some())
    }

    /// Those who pass the test, in listed order.
    fn party(&self, test: impl Fn(&Fighter) -> bool) -> Party {
        let mut party: Party = self.standing().filter(test).collect();
        party.sort_by_key(Fighter::id);
        party
    }

    /// Everyone but the shooter who is within `radius` of a square and in its sight.
    fn in_line_of_fire(&self, shooter: &Fighter, centre: Square, radius: i32) -> Party {
        let map = &self.level().map;
        self.party(|f| {
            f.id() != shooter.id() && f.at().distance(centre) <= radius && map.in_sight(shooter.at(), f.at())
        })
    }

    /// Those whom a shotgun's stray flechettes could reach.
    fn bystanders(&self, attack: &Attack, shooter: &Fighter, target: &Fighter) -> Party {
        let (rules, arm) = (&self.level().rules, self.level().arm(attack.arm));
        let (Some(gun), Some(_), Mode::Shot | Mode::Burst) = (arm.gun(), arm.shell(), attack.mode) else {
            return Party::new();
        };
        if range::at(rules, gun.range, Flight::Single, shooter.at().distance(target.at())).bracket
            <= Bracket::Short
        {
            return Party::new();
        }
        let radius = if attack.mode == Mode::Burst { rules.burst_bystanders } else { rules.shell_bystanders };
        let mut party = self.in_line_of_fire(shooter, target.at(), radius);
        party.retain(|fighter| fighter.id() != target.id());
        party
    }

    /// The pushes of a blast, in the order that they are made: the farthest first.
    fn blast_pushes(&self, grenade: &Grenade, blast: Square) -> SmallVec<[(CombatantId, Offset); 4]> {
        let mut party = self.party(|fighter| self.arena().fragments(grenade, blast, fighter).is_some());
        party.sort_by_key(|fighter| -blast.distance(fighter.at()));
        let pushes = party.iter().map(|f| (f.id(), self.arena().blast_push(grenade, blast, f.at())));
        pushes.filter(|&(_, push)| push != Offset::ZERO).collect()
    }
}
