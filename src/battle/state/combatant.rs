//! The components of a combatant.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::model::{Credit, Delay, Pace, Reachable, Refusal, ensure};
use crate::battle::steps::Away;
use crate::grid::{Offset, Square};
use crate::level::{CombatantId, CombatantSpec, Level, Reaction, SideId, WeaponId};
use crate::rules::armour::Protection;

/// The components that anyone who sees a combatant knows. A copy can be changed to ask "what if".
#[derive(Bundle, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CombatantState {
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

impl CombatantState {
    /// Returns the state in which the level starts a combatant.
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

    /// Returns the combatant as it would be at the end of a walk.
    pub fn after_walk(&self, end: Reachable) -> Self {
        let posture = Posture {
            pace: end.pace,
            walked: end.squares,
            ..self.posture
        };
        Self {
            posture,
            aim: Default::default(),
            ..self.placed(end.to)
        }
    }

    pub fn has_moved(&self) -> bool {
        self.posture.pace != Pace::Still
    }

    pub fn is_drifting(&self) -> bool {
        self.drift.per_round != Offset::ZERO
    }

    #[inline]
    pub fn has_fallen(&self) -> bool {
        self.health.out && self.health.away.is_none()
    }

    #[inline]
    pub fn is_in_reserve(&self) -> bool {
        self.health.away == Some(Away::InReserve)
    }

    pub fn protection(&self, level: &Level) -> Protection {
        Protection::new(
            level.combatant(self.id()).armour.as_ref(),
            self.health.integrity,
        )
    }

    pub fn can_move(&self) -> Result<(), Refusal> {
        ensure(!self.has_moved(), Refusal::AlreadyMoved)
    }

    pub fn can_walk(&self) -> Result<(), Refusal> {
        self.can_move()?;
        ensure(!self.is_drifting(), Refusal::Drifting)?;
        ensure(!self.posture.prone, Refusal::Prone)
    }

    /// Checks that the combatant may still do a deed in this action.
    pub fn can_do_deed(&self) -> Result<(), Refusal> {
        ensure(!self.initiative.is_opening_move, Refusal::OpeningMove)?;
        ensure(self.posture.pace != Pace::Sprint, Refusal::Sprinted)
    }

    pub fn can_be_knocked_down(&self) -> bool {
        !self.posture.prone && !self.health.out
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub id: CombatantId,
    pub side: SideId,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position(pub Square);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Posture {
    pub prone: bool,
    /// The move that the combatant made in its latest action. This and `walked` are kept until its next action begins.
    pub pace: Pace,
    /// The length of that move, in squares, if it was a walk.
    pub walked: i32,
}

impl Posture {
    pub fn at_action_start(self) -> Self {
        Self {
            prone: self.prone,
            ..Self::default()
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    /// The integrity that the combatant's armour has left.
    pub integrity: i32,
    /// This is true of a combatant that has fallen, and also of one that is in reserve or has escaped.
    pub out: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub away: Option<Away>,
}

impl Health {
    pub fn full(combatant: &CombatantSpec) -> Self {
        let integrity = combatant
            .armour
            .as_ref()
            .map_or(0, |armour| armour.integrity);
        Self {
            hp: combatant.profile.hp,
            integrity,
            out: combatant.is_reserve(),
            away: combatant.is_reserve().then_some(Away::InReserve),
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Initiative {
    pub score: i32,
    /// The ticks that come off next round's roll, because the combatant could not pay them in this round.
    pub debt: i32,
    /// Under `sure_action`, whether the combatant has yet to act in this round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_sure_action: bool,
    /// Under `single_stun`, whether the current action has already stunned the combatant.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stunned: bool,
    /// Under `opening_move`, whether this is round 1, in which the combatant may do no deed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_opening_move: bool,
    /// Lost actions are recorded only under `sure_action`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost: Option<LostActions>,
}

/// The actions that a combatant has lost in this round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostActions {
    /// The count is 0 if the only loss so far is owed from the next round.
    pub count: u8,
    /// The cause of the latest loss.
    pub cause: Delay,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    /// The combatant moves by this vector at the start of each round.
    pub per_round: Offset,
}

/// Rocket boots.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boots {
    pub uses: i32,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    /// How many actions the combatant has spent aiming.
    pub actions: i32,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defending {
    /// This lasts until the combatant's next action begins.
    pub guarding: Guarding,
    /// The combatant's standing order.
    pub reaction: Reaction,
}

impl Defending {
    pub fn fresh(combatant: &CombatantSpec) -> Self {
        Self {
            guarding: Guarding::No,
            reaction: combatant.profile.reaction,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guarding {
    No,
    Defensively,
    Totally,
}

/// Ranks of skill held back from a strike, until the next action begins.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub ranks: i32,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MuzzleFlash {
    /// The round in which the combatant last fired.
    pub round: Option<i32>,
}

/// Which way a combatant faces, and what it holds. This is only for drawing, and no rule reads it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub in_hand: WeaponId,
    pub facing: Offset,
}

impl Pose {
    pub fn fresh(level: &Level, combatant: &CombatantSpec) -> Self {
        let middle = Square::new(level.map.width() / 2, level.map.height() / 2);
        Self {
            in_hand: combatant.carried[0].weapon,
            facing: combatant.start.direction(middle),
        }
    }
}

/// Who last added to a combatant's drift.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PushedBy {
    #[default]
    Itself,
    Other(Credit),
    /// Only a side's view or a preview has this.
    Unknown,
}

impl PushedBy {
    /// A side learns only which of its team's combatants caused their own drift, because a credit could name someone
    /// unseen.
    pub fn known_part(self, who: CombatantId, observer: &Observer) -> Self {
        if self == Self::Itself && observer.is_friend(who) {
            Self::Itself
        } else {
            Self::Unknown
        }
    }
}
