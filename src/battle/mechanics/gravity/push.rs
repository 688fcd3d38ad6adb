//! Where a push takes a body, and what stops it.

use serde::{Deserialize, Serialize};

use crate::battle::event::Report;
use crate::battle::mechanics::wounds::Credit;
use crate::battle::numbers::{Case, Number};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Slide, Stop, View};
use crate::grid::{Offset, Path, Square};
use crate::level::formula::Scope;
use crate::level::{Body, CombatantId};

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

/// A push has been cut short by an obstacle.
pub struct Stopped {
    pub push: Push,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pushed {
    pub who: Body,
    pub cause: PushCause,
    pub from: Square,
    pub to: Square,
    pub stop: Option<Stop>,
    pub drift: Offset,
}

impl Pushed {
    pub fn new(push: &Push, motion: &Motion) -> Self {
        Self {
            who: push.who,
            cause: push.cause,
            from: motion.from,
            to: motion.slide.to,
            stop: motion.slide.stop,
            drift: motion.drift,
        }
    }
}

impl Report for Pushed {
    fn subject(&self) -> Option<CombatantId> {
        self.who.combatant()
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(match self.who {
            Body::Combatant(who) => viewer.sees(who),
            Body::Object(_) => viewer.has_in_sight(self.from) && viewer.has_in_sight(self.to),
        })
    }
}

impl View {
    pub fn drift_of(&self, body: Body) -> Offset {
        let drift = match body {
            Body::Combatant(who) => self.fighter(who).map(|fighter| fighter.drift.per_round),
            Body::Object(object) => self.object(object).map(|state| state.drift),
        };
        drift.unwrap_or_default()
    }

    /// How far a push of this many squares goes, once every mechanic has had its say.
    #[inline]
    pub(in crate::battle) fn push_length(&self, case: Case, cause: PushCause, squares: i32) -> i32 {
        self.number(Number::Push, case.caused_by(cause.label()), squares)
    }

    /// `None` if the push finds nothing to move.
    pub fn motion(&self, push: &Push) -> Option<Motion> {
        let from = self.place_of(push.who)?;
        let drifting = self.drift_of(push.who);
        let (vector, drift) = match push.force {
            Force::Along(vector) if self.board().is_weightless(from) => (vector, drifting + vector),
            Force::Drift if drifting != Offset::ZERO => (drifting, drifting),
            Force::Suction { hole } => return self.suction(push, from, hole),
            Force::Along(_) | Force::Drift => return None,
        };
        let slide = self.board().slide(from, vector);
        let blocked = || {
            let travelled = (slide.to - from).steps();
            let next = from.line(vector).nth(travelled as usize)?;
            let step = next - slide.to;
            Some(Blocked {
                step,
                steps_left: vector.steps() - travelled,
                by: self
                    .body_at(next)
                    .filter(|_| !self.map().cuts_corner(slide.to, step)),
            })
        };
        Some(Motion {
            from,
            heading: vector,
            slide,
            drift: if slide.stop.is_some() {
                Offset::ZERO
            } else {
                drift
            },
            blocked: (slide.stop == Some(Stop::Obstacle)).then(blocked).flatten(),
        })
    }
}
