//! The components that every combatant has, and that anyone who sees it knows.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::View;
use super::engine::Registry;
use super::mechanics::aim::Aim;
use super::mechanics::close_combat::Guard;
use super::mechanics::darkness::MuzzleFlash;
use super::mechanics::defence::Defending;
use super::mechanics::gravity::{Boots, Drift};
use super::mechanics::initiative::Initiative;
use super::mechanics::movement::{Position, Posture};
use super::mechanics::pose::Pose;
use super::mechanics::wounds::Health;
use crate::grid::Square;
use crate::level::{CombatantId, Level, SideId};

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub id: CombatantId,
    pub side: SideId,
}

/// A copy of a combatant, which can be changed to ask "what if". Each field belongs to the mechanic
/// that registers it. A mechanic adds one only for speed: a view can hold any other component too.
#[derive(Bundle, Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub identity: Identity,
    pub position: Position,
    pub posture: Posture,
    pub health: Health,
    pub initiative: Initiative,
    pub drift: Drift,
    pub boots: Boots,
    pub aim: Aim,
    pub defending: Defending,
    pub guard: Guard,
    pub muzzle_flash: MuzzleFlash,
    pub pose: Pose,
}

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("identity", |fighter| &mut fighter.identity)
        .add_invariant(is_sound);
}

fn is_sound(view: &View) -> bool {
    let level = view.level();
    let identities = level.combatant_ids().map(|id| Identity {
        id,
        side: level.combatant(id).side,
    });
    view.fighters()
        .map(|fighter| fighter.identity)
        .eq(identities)
}

impl Fighter {
    /// As the level starts it.
    pub fn fresh(level: &Level, id: CombatantId) -> Self {
        let combatant = level.combatant(id);
        Self {
            identity: Identity {
                id,
                side: combatant.side,
            },
            position: Position(combatant.start),
            posture: Posture::default(),
            health: Health::full(combatant),
            initiative: Initiative::default(),
            drift: Drift::default(),
            boots: Boots {
                uses: combatant.profile.boots,
            },
            aim: Aim::default(),
            defending: Defending::fresh(combatant),
            guard: Guard::default(),
            muzzle_flash: MuzzleFlash::default(),
            pose: Pose::fresh(level, combatant),
        }
    }

    pub fn id(&self) -> CombatantId {
        self.identity.id
    }

    pub fn side(&self) -> SideId {
        self.identity.side
    }

    pub fn at(&self) -> Square {
        self.position.0
    }

    /// The same combatant on another square.
    pub fn placed(&self, at: Square) -> Self {
        Self {
            position: Position(at),
            ..*self
        }
    }
}
