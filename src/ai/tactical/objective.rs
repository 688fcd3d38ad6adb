//! Where a combatant wants to be, from its side's goals and its enemies'.

use super::Mind;
use crate::ai::routes::{Field, Routes};
use crate::battle::{Board, Fighter};
use crate::grid::{Area, Map, Square};
use crate::level::Goal;

/// From this worth for each square gained, ground is worth ammunition.
const URGENT: f32 = 1.5;
const GLARE: f32 = 5.0;

pub struct Objective {
    field: Field,
    /// The worth of each unit of walking cost saved.
    pull: f32,
    /// Somewhere that it is worth this much more to stand.
    prize: Option<(Area, f32)>,
    /// The worth of each hit point that the decider risks.
    pub caution: f32,
    /// The hit points taken to be at risk on the brink of the void.
    pub vertigo: f32,
    /// The hit points taken to be at risk in the light, from enemies that may be out of view.
    pub glare: f32,
    /// Whether to fire just to travel.
    pub urgent: bool,
}

impl Objective {
    /// The most that a walk of this cost can gain.
    pub fn worth_of_walk(&self, cost: i32) -> f32 {
        self.pull * cost as f32
    }

    #[inline]
    pub fn worth(&self, map: &Map, square: Square) -> f32 {
        let prize = self.prize.filter(|prize| prize.0.contains(square)).map_or(0.0, |prize| prize.1);
        // Capped, so that where no walk leads there the other terms are not lost to rounding.
        prize - self.pull * f32::from(self.field[map.index(square)].min(8000))
    }
}

impl Mind<'_> {
    pub fn objective(&mut self, routes: &mut Routes) -> Objective {
        const CAUTION: f32 = 0.5;
        let (view, me, level) = (self.view, self.me, self.view.level());
        // A draw wins nothing, so boldness grows as the rounds run out.
        let patience = (1.0 - (view.round - 1) as f32 / level.header.round_limit.min(12) as f32).max(0.0);
        let per_cost = 1.0 / level.rules.step_cost as f32;
        let mut caution = CAUTION * patience;
        let close = self.potential(1).max(self.potential(2));
        // Someone who is far deadlier close up gains little by waiting at a distance.
        let eagerness = (0.1 * (close - 3.0 * self.potential(6))).clamp(0.0, 1.0);
        let mut pull = 0.35 + 0.02 * close + eagerness;
        caution /= 1.0 + 2.0 * eagerness;
        let (mut ground, mut quarry) = (None::<(Area, f32, f32)>, None);
        for ((side, goal), &held) in level.goals().zip(&view.held) {
            let wanted = match (goal, side == me.side()) {
                (Goal::Reach(area), true) => Some((area, 2.5, 1000.0)),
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
            let reachable = |wanted: &(Area, f32, f32)| {
                routes.way_to_area(wanted.0)[level.map.index(me.at())] != u16::MAX
            };
            ground = wanted
                .filter(|wanted| ground.is_none_or(|best| wanted.1 > best.1))
                .filter(reachable)
                .or(ground);
        }
        if level.combatant(me.id()).profile.speed == 0 {
            // A fixture, such as a turret or a practice target, does not duck.
            caution = 0.0;
        }
        let (field, pull, prize) = match (ground, quarry) {
            (Some((area, pull, prize)), _) => (routes.way_to_area(area), pull, Some((area, prize))),
            (None, Some(at)) => (routes.way_to_square(at), pull, None),
            (None, None) => (routes.hunt(view, me, &self.whim), pull, None),
        };
        let vertigo = self.fear_of_the_brink();
        let glare = if level.header.fog && level.map.has_darkness() { GLARE } else { 0.0 };
        Objective { field, pull: pull * per_cost, urgent: pull >= URGENT, prize, caution, vertigo, glare }
    }
}
