//! The ways that a body moves: by walking, and by being pushed.

use serde::{Deserialize, Serialize};

use super::cause::Credit;
use crate::grid::{Offset, Path, Square};
use crate::level::Body;
use crate::level::formula::Scope;
use crate::rules::Rules;

/// The move made in an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Still,
    Step,
    Crouch,
    Sprint,
    /// The combatant stood up or dug in.
    Recover,
    Jet,
}

impl Pace {
    /// Returns the slowest pace that covers this many squares.
    pub fn covering(rules: &Rules, speed: i32, squares: i32) -> Self {
        match squares {
            _ if squares <= rules.step_squares => Self::Step,
            _ if squares <= speed / rules.crouch_divisor => Self::Crouch,
            _ => Self::Sprint,
        }
    }

    pub fn attack_modifier(self, rules: &Rules) -> i32 {
        match self {
            Self::Crouch => rules.crouch_attack,
            Self::Recover => rules.recover_attack,
            Self::Still | Self::Step | Self::Sprint | Self::Jet => 0,
        }
    }

    pub fn defence_modifier(self, rules: &Rules) -> i32 {
        match self {
            Self::Crouch => rules.crouch_defence,
            Self::Sprint => rules.sprint_defence,
            Self::Jet => rules.jet_defence,
            Self::Still | Self::Step | Self::Recover => 0,
        }
    }
}

/// A square that can be walked to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reachable {
    pub to: Square,
    pub pace: Pace,
    /// The length of the walk, in squares.
    pub squares: i32,
}

/// A limit on drift that no real pushes could add up to, and that is small enough to multiply without overflow.
pub const MAX_DRIFT_SPEED: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub who: Body,
    pub force: Force,
    pub cause: PushCause,
    /// Who started the motion.
    pub credit: Credit,
    /// Whether the mover caused the push itself. That is true of its own recoil, its own jet, and a drift that it was
    /// the last to add to.
    pub is_own: bool,
}

impl Push {
    /// Makes a push along a vector. Returns `None` if the vector is zero.
    pub fn along(
        who: impl Into<Body>,
        vector: Offset,
        cause: PushCause,
        credit: impl Into<Credit>,
    ) -> Option<Self> {
        (vector != Offset::ZERO).then(|| Self {
            who: who.into(),
            force: Force::Along(vector),
            cause,
            credit: credit.into(),
            is_own: cause.is_own_doing(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Force {
    Along(Offset),
    /// The body is shoved even under gravity, and is left with no drift.
    Grounded(Offset),
    /// The body moves by whatever drift it has when the push is resolved.
    Drift,
    /// The body is pulled by the air that escapes through a broken pane.
    Suction {
        hole: Square,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PushCause {
    Recoil,
    Blast,
    Overbear,
    Impact,
    Collision,
    Jet,
    Breach,
    HouseRule,
    Drift,
}

impl PushCause {
    /// Returns the name that JSON and formulas use.
    pub fn label(self) -> &'static str {
        Scope::PUSHES.get(self as usize).unwrap_or(&"drift")
    }

    /// Whether a body gives itself this kind of push. For a drift, that depends instead on the push that last added to
    /// it.
    pub fn is_own_doing(self) -> bool {
        matches!(self, Self::Recoil | Self::Jet)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub to: Square,
    /// What ended the drift, if anything did.
    pub stop: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Obstacle,
    Gravity,
    Void,
}

/// The result of a push.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub from: Square,
    /// The body travels along the line of this vector, as far as `slide.to`.
    pub heading: Offset,
    pub slide: Slide,
    /// The drift that the body has afterwards.
    pub drift: Offset,
    pub blocked: Option<Blocked>,
}

impl Motion {
    /// Returns the squares that the body enters, in order.
    pub fn route(&self) -> Path {
        self.from
            .line(self.heading)
            .take((self.slide.to - self.from).steps() as usize)
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocked {
    /// The step that the body could not take.
    pub step: Offset,
    /// The number of steps that were still to go, including the blocked one.
    pub steps_left: i32,
    /// The body that was in the way, or `None` if it was terrain.
    pub by: Option<Body>,
}
