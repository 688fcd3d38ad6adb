//! Where a combatant wants to be, from its side's goals and its enemies'.

use super::Mind;
use crate::ai::routes::{Field, Routes};
use crate::battle::{Board, Fighter};
use crate::grid::{Area, Map, Square};
use crate::level::Goal;

pub struct Objective {
    field: Field,
    /// The worth of each unit of walking cost saved.
    pull: f32,
    /// Somewhere that it is worth this much more to stand.
    prize: Option<(Area, f32)>,
    /// The worth of each hit point that the decider risks.
    pub caution: f32,
}

impl Objective {
    #[inline]
    pub fn worth(&self, map: &Map, square: Square) -> f32 {
        let prize = self.prize.filter(|prize| prize.0.contains(square)).map_or(0.0, |prize| prize.1);
        // Capped, so that where no walk leads there the other terms are not lost to rounding.
        prize - self.pull * f32::from(self.field[map.index(square)].min(8000))
    }
}

impl Mind<'_> {
    pub fn objective(&mut self, routes: &mut Routes) -> Objective {
        const CAUTION: f32 = 0.55;
        let (view, me, level) = (self.view, self.me, self.view.level());
        // A draw wins nothing, so boldness grows as the rounds run out.
        let patience = (1.0 - (view.round - 1) as f32 / level.header.round_limit.min(12) as f32).max(0.0);
        let per_cost = 1.0 / level.rules.step_cost as f32;
        let mut caution = CAUTION * patience;
        let mut pull = 0.35 + 0.02 * self.potential(1).max(self.potential(2));
        let (mut ground, mut quarry) = (None::<(Area, f32, f32)>, None);
        for ((side, goal), &held) in level.goals().zip(&view.held) {
            let wanted = match (goal, side == me.side()) {
                (Goal::Reach(area), true) => Some((area, 2.0, 1000.0)),
                (Goal::Hold { area, .. }, true) => Some((area, 0.6, 3.0 + 3.0 * held as f32)),
                (Goal::Hold { area, rounds }, false) if held > 0 => {
                    Some((area, 3.0 * held as f32 / rounds as f32 + 0.7, 12.0))
                }
                (Goal::Reach(area) | Goal::Hold { area, .. }, false) if self.foes.is_empty() => {
                    Some((area, 0.4, 0.0))
                }
                (Goal::Kill(mark), true) => {
                    quarry = quarry.or(view.fighter(mark).map(Fighter::at));
                    None
                }
                (Goal::Kill(mark), false) if mark == me.id() => {
                    (caution, pull) = (2.0 * CAUTION, pull / 4.0);
                    None
                }
                (Goal::Survive { .. }, true) => {
                    (caution, pull) = (1.5 * CAUTION, 0.0);
                    None
                }
                (Goal::Survive { .. }, false) => {
                    (caution, pull) = (caution / 2.0, 2.0 * pull);
                    None
                }
                _ => None,
            };
            let reachable =
                |wanted: &(Area, f32, f32)| routes.to_area(wanted.0)[level.map.index(me.at())] != u16::MAX;
            ground = wanted
                .filter(|wanted| ground.is_none_or(|best| wanted.1 > best.1))
                .filter(reachable)
                .or(ground);
        }
        match (ground, quarry) {
            (Some((area, pull, prize)), _) => Objective {
                field: routes.to_area(area),
                pull: pull * per_cost,
                prize: Some((area, prize)),
                caution,
            },
            (None, Some(at)) => {
                Objective { field: routes.to_square(at), pull: pull * per_cost, prize: None, caution }
            }
            (None, None) => Objective {
                field: routes.hunt(view, me, &self.whim),
                pull: pull * per_cost,
                prize: None,
                caution,
            },
        }
    }
}
