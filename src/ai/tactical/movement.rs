//! Whether to move before the deed, and where.

use super::exchange::MOST_FOES;
use super::weights::{CROWDED_SQUARES, LYING_DOWN, SQUARE_JITTER};
use super::{Objective, Planner};
use crate::ai::routes::{Destination, Routes};
use crate::battle::{Order, Pace, Plan};
use crate::grid::{Square, Terrain};

/// What all walks of one length have in common.
#[derive(Default)]
struct Gait {
    /// The modifiers to the walker's attack, and to attacks on it.
    attack: i32,
    defence: i32,
    /// The least that the deed after it is worth.
    deed: f32,
    /// The most that an attack on each foe could be worth, and the most of all.
    ceilings: [f32; MOST_FOES],
    ceiling: f32,
    /// Whether it could end in an Overbear.
    charges: bool,
}

impl Planner<'_> {
    pub fn act(&mut self, objective: &Objective, routes: &mut Routes) -> Order {
        let view = self.view;
        let me = self.me;
        let deed = self.best_deed(objective);
        if me.has_moved() {
            return deed.order;
        }
        if me.is_drifting() {
            return self.stop_drifting(objective).unwrap_or(deed.order);
        }
        if me.posture.prone {
            let is_crowded = self
                .foes
                .iter()
                .any(|foe| foe.fighter.at().distance(me.at()) <= CROWDED_SQUARES);
            return if is_crowded || deed.worth < LYING_DOWN {
                Order::StandUp
            } else {
                deed.order
            };
        }
        if view.speed(me) == 0 {
            return deed.order;
        }
        let still = Gait {
            deed: deed.worth,
            ..Gait::default()
        };
        let staying = self
            .weigh(objective, me.at(), &still, f32::NEG_INFINITY)
            .unwrap_or(0.0)
            + SQUARE_JITTER;
        // A reload can be done as well after a step as here.
        let portable = if matches!(deed.order, Order::Reload { .. }) {
            deed.worth
        } else {
            0.0
        };
        let walks = routes.walks(me.at(), view.walking_budget(me));
        let mut best = self.best_walk(objective, &walks, staying, portable);
        if best.is_some_and(|walk| self.is_obstructed(walk)) {
            let mut exact: Vec<_> = view
                .moves()
                .iter()
                .map(|end| Destination {
                    to: end.to,
                    squares: end.squares,
                })
                .collect();
            exact.sort_by_key(|walk| walk.squares);
            best = self.best_walk(objective, &exact, staying, portable);
        }
        best.map_or(deed.order, |walk| Order::Move { to: walk.to })
    }

    /// The stored walks ignore enemies in the way, so one made near them has to be confirmed.
    fn is_obstructed(&self, Destination { to, squares }: Destination) -> bool {
        let view = self.view;
        let costs = view.rules().walk_costs();
        let could_block = |at: Square| {
            costs.least(at - self.me.at()) + costs.least(to - at) <= costs.budget(squares)
        };
        view.enemies_of(self.me.side())
            .any(|enemy| could_block(enemy.at()))
            && !matches!(view.check(Order::Move { to }), Ok(Plan::Walk(walk)) if walk.end.squares == squares)
    }

    fn best_walk(
        &mut self,
        objective: &Objective,
        walks: &[Destination],
        mut to_beat: f32,
        portable: f32,
    ) -> Option<Destination> {
        let mut best = None;
        for tier in walks.chunk_by(|a, b| a.squares == b.squares) {
            let gait = self.gait(tier[0].squares, portable);
            for &walk in tier {
                let worth = self.weigh(objective, walk.to, &gait, to_beat - 2.0 * SQUARE_JITTER);
                let Some(worth) = worth.filter(|worth| worth + SQUARE_JITTER > to_beat) else {
                    continue;
                };
                let worth = worth + self.jitter(SQUARE_JITTER);
                if worth > to_beat && self.view.occupant(walk.to).is_none() {
                    best = Some(walk);
                    to_beat = worth;
                }
            }
        }
        best
    }

    fn gait(&mut self, squares: i32, portable: f32) -> Gait {
        let view = self.view;
        let rules = view.rules();
        let pace = Pace::covering(rules, view.speed(self.me), squares);
        let mut gait = Gait {
            attack: pace.attack_modifier(rules),
            defence: pace.defence_modifier(rules),
            ..Gait::default()
        };
        if pace != Pace::Sprint {
            for foe in 0..self.foes.len() {
                gait.ceilings[foe] = self.ceiling(foe, squares, gait.attack);
            }
            gait.deed = portable;
        }
        gait.ceiling = gait.ceilings.into_iter().fold(gait.deed, f32::max);
        // One square more for rounding, and one since it need only end beside the foe.
        let could_close = self
            .foes
            .iter()
            .any(|foe| foe.fighter.at().distance(self.me.at()) <= squares + 2);
        gait.charges = could_close && squares >= view.run_up(self.me);
        gait
    }

    /// The worth of ending the move on a square. Most squares are given up early, as `None`,
    /// once it is plain that they cannot come up to `floor`.
    #[inline(always)]
    fn weigh(&mut self, objective: &Objective, at: Square, gait: &Gait, floor: f32) -> Option<f32> {
        let map = self.view.map();
        let ground = objective.worth(map, at);
        let mut deed = gait.deed;
        if gait.charges {
            for foe in
                (0..self.foes.len()).filter(|&foe| self.foes[foe].fighter.at().distance(at) == 1)
            {
                deed = deed.max(self.overbear_worth(foe, &self.me.placed(at)));
            }
        }
        let hope = ground + gait.ceiling.max(deed) - floor;
        if hope < 0.0 {
            return None;
        }
        let mut worst = 0.0_f32;
        let mut all = 0.0;
        let mut positions = [None; MOST_FOES];
        for (foe, slot) in positions.iter_mut().enumerate().take(self.foes.len()) {
            *slot = self.foes[foe].position(at, false, gait.attack);
            let Some(position) = *slot else { continue };
            let danger = self.danger(foe, position, gait.defence);
            // Not every foe that could shoot will pick this target, so the worst counts double.
            worst = worst.max(danger);
            all += danger;
            if objective.caution * (worst + all) > hope {
                return None;
            }
        }
        let brink = if self.tables.on_brink[map.index(at)] {
            objective.vertigo
        } else {
            0.0
        };
        let glare = if map.at(at) == Terrain::Dark {
            0.0
        } else {
            objective.glare
        };
        let risk = objective.caution * (worst + all + brink + glare);
        for (foe, position) in positions.into_iter().enumerate() {
            if let Some(position) =
                position.filter(|_| gait.ceilings[foe] > deed.max(floor + risk - ground))
            {
                deed = deed.max(self.offence(foe, position));
            }
        }
        Some(deed + ground - risk)
    }
}
