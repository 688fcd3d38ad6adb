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
    /// Stood up or dug in.
    Recover,
    Jet,
}

impl Pace {
    /// The slowest gait that covers this many squares.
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
    /// The length of the walk.
    pub squares: i32,
}

/// More than any pushes could add up to, and small enough to multiply.
pub const FASTEST: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub who: Body,
    pub force: Force,
    pub cause: PushCause,
    /// Who started the motion.
    pub credit: Credit,
    /// Whether it is the mover's own doing: its recoil, its jet, or a drift that it was the last to add to.
    pub is_own: bool,
}

impl Push {
    /// `None` if it has no length.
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
    /// Whatever drift the body has by then.
    Drift,
    /// Of the air that leaves by a broken pane.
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
    /// As in JSON and in formulas.
    pub fn label(self) -> &'static str {
        Scope::PUSHES.get(self as usize).unwrap_or(&"drift")
    }

    /// A drift is as the push that last added to it.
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

/// What a push comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub from: Square,
    /// It goes along the line of this, as far as the slide.
    pub heading: Offset,
    pub slide: Slide,
    /// What the body is left with.
    pub drift: Offset,
    pub blocked: Option<Blocked>,
}

impl Motion {
    /// The squares that it enters.
    pub fn route(&self) -> Path {
        self.from
            .line(self.heading)
            .take((self.slide.to - self.from).steps() as usize)
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blocked {
    /// The one that could not be taken.
    pub step: Offset,
    /// With that one.
    pub steps_left: i32,
    /// `None` for terrain.
    pub by: Option<Body>,
}
