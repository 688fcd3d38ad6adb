//! Who knows of whom, in the dark and under fog.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::model::CombatantSet;
use crate::grid::Square;
use crate::level::{CombatantId, Level, SideId, SideSet};

/// What a combatant's enemies know of it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Awareness {
    /// The enemies that would know this combatant even on a dark square.
    pub known_to: CombatantSet,
    /// The enemies that have this combatant in sight and know it.
    pub watched_by: CombatantSet,
}

impl Awareness {
    /// A side learns only what its own team and the enemies that it sees know of one another.
    pub fn known_part(&self, who: CombatantId, observer: &Observer) -> Self {
        let known = match (observer.is_friend(who), observer.sees(who)) {
            (true, _) => observer.seen,
            (false, true) => observer.friends,
            (false, false) => CombatantSet::default(),
        };
        Self {
            known_to: self.known_to & known,
            watched_by: self.watched_by & known,
        }
    }
}

/// What one side can tell of one enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Contact {
    #[default]
    Never,
    Seen(Square),
    LastSeen(Square),
    /// The side saw the enemy fall or escape, and never forgets that.
    Fallen,
}

/// What each side can tell of a combatant.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contacts {
    pub by_side: [Contact; Level::MAX_SIDES],
    /// The sides whose latest news of this combatant is that it is in sight.
    pub announced: SideSet,
    /// The sides that have had this combatant in sight since sightings were last announced.
    #[serde(default)]
    pub glimpsed: SideSet,
}

impl Contacts {
    pub fn known_part(&self, &Observer { side, .. }: &Observer) -> Self {
        let mut part = Self {
            announced: self.announced.only(side),
            ..Self::default()
        };
        part.by_side[side.index()] = self.by_side[side.index()];
        part
    }

    pub fn is_seen_by(&self, side: SideId) -> bool {
        matches!(
            self.by_side[side.index()],
            Contact::Seen(_) | Contact::Fallen
        )
    }
}

/// Under fog, the squares that each side has looked around from, the newest first. No rule reads them. They are the
/// computer's memory of where it has searched, and are part of the state so that they are saved, undone and forked with
/// it.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchedSquares(pub [Option<Arc<[Square]>>; Level::MAX_SIDES]);

impl SearchedSquares {
    /// A side that has more than this many forgets the oldest.
    pub const MOST: usize = 128;

    pub fn known_part(&self, &Observer { side, .. }: &Observer) -> Self {
        let mut part = Self::default();
        part.0[side.index()] = self.0[side.index()].clone();
        part
    }
}
