//! What house rules and exits make places and objects worth, in one decision.

use crate::battle::Mode;
use crate::grid::{Area, Square};
use crate::level::{ObjectId, WeaponId};

#[derive(Default)]
pub struct RuleScores {
    pub areas: Vec<AreaScore>,
    /// Destroying each of these objects scores this much.
    pub objects: Vec<(ObjectId, f32)>,
    pub errand: Option<Errand>,
    /// Rules make these kinds of attack do more harm than good, whoever their target is.
    pub harmful_attacks: Vec<(WeaponId, Mode)>,
}

#[derive(Clone, Copy)]
pub struct AreaScore {
    pub area: Area,
    pub timing: Timing,
    /// This is the score when the decider sets the area off, and the hit points that it would lose.
    pub score: f32,
    pub own_loss: f32,
    /// Whether a rule stops the decider from stepping in at all.
    pub is_barred: bool,
    /// This is the score when an enemy enters the area.
    pub enemy_score: f32,
}

/// What sets an area off.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Entering,
    EachStep,
    Staying,
}

/// A place that is worth going to for what a rule does there, such as a switch, a locker or a wounded friend.
#[derive(Clone, Copy)]
pub struct Errand {
    pub area: Area,
    pub score: f32,
    /// The walk there is this long, with any danger on the way counted as extra squares.
    pub squares: f32,
}

impl RuleScores {
    pub fn of_object(&self, object: ObjectId) -> f32 {
        let found = self.objects.iter().find(|(other, _)| *other == object);
        found.map_or(0.0, |&(_, score)| score)
    }

    /// Lists the areas that a step enters.
    pub fn entered(&self, from: Square, to: Square) -> impl Iterator<Item = &AreaScore> {
        self.areas.iter().filter(move |it| {
            it.timing == Timing::Entering && it.area.contains(to) && !it.area.contains(from)
        })
    }

    /// Lists the areas that a flight in a straight line enters.
    pub fn flown_into(&self, from: Square, to: Square) -> impl Iterator<Item = &AreaScore> {
        self.areas.iter().filter(move |it| {
            it.timing == Timing::Entering
                && !it.area.contains(from)
                && from.line(to - from).any(|at| it.area.contains(at))
        })
    }

    /// Returns the harm to the decider from the areas that it would fly into. It is never positive.
    #[inline]
    pub fn of_own_flight(&self, from: Square, to: Square) -> f32 {
        self.flown_into(from, to).map(|it| it.score.min(0.0)).sum()
    }
}
