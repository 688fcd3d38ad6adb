//! Whether to move before the deed, and where.

use super::exchange::MOST_FOES;
use super::{Mind, Objective};
use crate::ai::Routes;
use crate::battle::{Board, Order, Pace, Plan};
use crate::grid::{Square, Terrain};
use crate::rules::close_combat;

/// Less than any real difference between squares.
const JITTER: f32 = 0.05;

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

impl Mind<'_> {
    pub fn act(&mut self, objective: &Objective, routes: &mut Routes) -> Order {
        let (view, me) = (self.view, self.me);
        let deed = self.best_deed(objective);
        if me.stance.pace != Pace::Still {
            return deed.order;
        }
        if me.is_drifting() {
            return self.stop_drifting(objective).unwrap_or(deed.order);
        }
        let crowded = self.foes.iter().any(|foe| foe.fighter.at().distance(me.at()) <= 2);
        if me.stance.prone {
            return if crowded || deed.worth < 4.0 { Order::StandUp } else { deed.order };
        }
        if view.level().combatant(me.id()).profile.speed == 0 {
            return deed.order;
        }
        let still = Gait { deed: deed.worth, ..Gait::default() };
        let staying = self.weigh(objective, me.at(), &still, f32::NEG_INFINITY).unwrap_or(0.0) + JITTER;
        // A reload can be done as well after a step as here.
        let portable = if matches!(deed.order, Order::Reload { .. }) { deed.worth } else { 0.0 };
        let walks = routes.walks(me.at(), view.walking_budget(me));
        let mut best = self.best_walk(objective, &walks, staying, portable);
        // The stored walks ignore enemies in the way, so one made near them has to be confirmed.
        if let Some((to, squares)) = best
            && view.enemies_of(me.side()).any(|enemy| self.may_block(enemy.at(), to, squares))
            && !matches!(view.check(Order::Move { to }), Ok(Plan::Walk { squares: real, .. }) if real == squares)
        {
            let mut exact: Vec<_> = view.moves().into_iter().map(|(to, _, squares)| (to, squares)).collect();
            exact.sort_by_key(|walk| walk.1);
            best = self.best_walk(objective, &exact, staying, portable);
        }
        best.map_or(deed.order, |(to, _)| Order::Move { to })
    }

    /// Whether a walk of this length could pass through `obstacle`.
    fn may_block(&self, obstacle: Square, to: Square, squares: i32) -> bool {
        let costs = self.view.level().rules.walk_costs();
        costs.least(obstacle - self.me.at()) + costs.least(to - obstacle) <= costs.budget(squares)
    }

    fn best_walk(
        &mut self,
        objective: &Objective,
        walks: &[(Square, i32)],
        mut to_beat: f32,
        portable: f32,
    ) -> Option<(Square, i32)> {
        let mut best = None;
        for tier in walks.chunk_by(|a, b| a.1 == b.1) {
            let gait = self.gait(tier[0].1, portable);
            for &(to, squares) in tier {
                let Some(worth) = self
                    .weigh(objective, to, &gait, to_beat - 2.0 * JITTER)
                    .filter(|worth| worth + JITTER > to_beat)
                else {
                    continue;
                };
                let worth = worth + JITTER * self.whim.fraction();
                if worth > to_beat && self.view.occupant(to).is_none() {
                    (best, to_beat) = (Some((to, squares)), worth);
                }
            }
        }
        best
    }

    fn gait(&mut self, squares: i32, portable: f32) -> Gait {
        let (rules, speed) =
            (&self.view.level().rules, self.view.level().combatant(self.me.id()).profile.speed);
        let pace = Pace::covering(rules, speed, squares);
        let (attack, defence) = (pace.attack_modifier(rules), pace.defence_modifier(rules));
        let mut gait = Gait { attack, defence, ..Gait::default() };
        if pace != Pace::Sprint {
            (0..self.foes.len()).for_each(|foe| gait.ceilings[foe] = self.ceiling(foe, squares, attack));
            gait.deed = portable;
        }
        gait.ceiling = gait.ceilings.into_iter().fold(gait.deed, f32::max);
        gait.charges = squares >= close_combat::run_up(rules, speed)
            && self.foes.iter().any(|foe| foe.fighter.at().distance(self.me.at()) <= squares + 2);
        gait
    }

    /// The worth of ending the move on a square. Most squares are given up early, as `None`,
    /// once it is plain that they cannot come up to `floor`.
    #[inline(always)]
    fn weigh(&mut self, objective: &Objective, at: Square, gait: &Gait, floor: f32) -> Option<f32> {
        let map = &self.view.level().map;
        let (ground, mut deed) = (objective.worth(map, at), gait.deed);
        for foe in 0..if gait.charges { self.foes.len() } else { 0 } {
            if self.foes[foe].fighter.at().distance(at) == 1 {
                deed = deed.max(self.overbear_worth(foe, at));
            }
        }
        let hope = ground + gait.ceiling.max(deed) - floor;
        if hope < 0.0 {
            return None;
        }
        let (mut worst, mut all, mut stands) = (0.0_f32, 0.0, [None; MOST_FOES]);
        for (foe, slot) in stands.iter_mut().enumerate().take(self.foes.len()) {
            *slot = self.foes[foe].stand(at, false, gait.attack);
            let Some(stand) = *slot else { continue };
            let danger = self.danger(foe, stand, gait.defence);
            // Not every foe that could shoot will pick this target, so the worst counts double.
            (worst, all) = (worst.max(danger), all + danger);
            if objective.caution * (worst + all) > hope {
                return None;
            }
        }
        let brink = if self.arsenal.on_brink[map.index(at)] { objective.vertigo } else { 0.0 };
        let glare = if map.at(at) == Terrain::Dark { 0.0 } else { objective.glare };
        let risk = objective.caution * (worst + all + brink + glare);
        for (foe, stand) in stands.into_iter().enumerate() {
            if let Some(stand) = stand.filter(|_| gait.ceilings[foe] > deed.max(floor + risk - ground)) {
                deed = deed.max(self.offence(foe, stand));
            }
        }
        Some(deed + ground - risk)
    }
}
