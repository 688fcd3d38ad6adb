//! Where everyone adrift will be at the start of the next round.

use std::collections::BTreeMap;

use super::Ghost;
use crate::battle::{Fighter, Slide, Stop, View};
use crate::grid::{Offset, Square};
use crate::level::CombatantId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriftPath {
    pub who: CombatantId,
    pub from: Square,
    pub slide: Slide,
    pub hits: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// The square that the drifter could not enter.
    pub at: Square,
    pub who: Option<CombatantId>,
}

impl View {
    /// In the order that they will travel, if nothing but the `pushes` happens first.
    pub fn drift_paths(&self, pushes: &[Ghost]) -> Vec<DriftPath> {
        let pushed = |fighter: &Fighter| {
            let Some(ghost) = pushes.iter().rfind(|ghost| ghost.who == fighter.id()) else {
                return Some(*fighter);
            };
            let mut moved = fighter.placed(ghost.slide.to);
            moved.drift.per_round = ghost.drift;
            (ghost.slide.stop != Some(Stop::Void)).then_some(moved)
        };
        let fighters: Vec<_> = self.standing().filter_map(pushed).collect();
        let mut places: BTreeMap<_, _> = fighters
            .iter()
            .map(|fighter| (fighter.at(), fighter.id()))
            .collect();
        let follow = |drifter: &Fighter| {
            let who = drifter.id();
            let from = drifter.at();
            let vector = drifter.drift.per_round;
            places.remove(&from);
            let slide = self
                .board()
                .slide_among(from, vector, |square| places.contains_key(&square));
            if slide.stop != Some(Stop::Void) {
                places.insert(slide.to, who);
            }
            let hits = blocked_square(from, vector, slide).map(|at| Obstacle {
                at,
                who: places.get(&at).copied(),
            });
            DriftPath {
                who,
                from,
                slide,
                hits,
            }
        };
        fighters
            .iter()
            .filter(|fighter| fighter.is_drifting())
            .map(follow)
            .collect()
    }
}

fn blocked_square(from: Square, vector: Offset, slide: Slide) -> Option<Square> {
    let way = [from].into_iter().chain(from.line(vector));
    let next = way.skip_while(|&square| square != slide.to).nth(1);
    next.filter(|_| slide.stop == Some(Stop::Obstacle))
}
