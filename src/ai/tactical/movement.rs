//! Whether to move before the deed, and where.

use super::{Mind, Objective};
use crate::ai::Routes;
use crate::battle::{Board, Order, Pace, Plan};
use crate::grid::{Square, Terrain};
use crate::rules::close_combat;

/// Less than any real difference between squares.
const JITTER: f32 = 0.05;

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
        let staying = self.weigh(objective, me.at(), Pace::Still, 0, deed.worth) + JITTER;
        // A reload can be done as well after a step as here.
        let portable = if matches!(deed.order, Order::Reload { .. }) { deed.worth } else { 0.0 };
        let walks = routes.walks(me.at(), view.walking_budget(me));
        let mut best = self.best_walk(objective, &walks, staying, portable);
        // The stored walks ignore enemies in the way, so one made near them has to be confirmed.
        if let Some((to, squares)) = best
            && view.enemies_of(me.side()).any(|enemy| self.may_block(enemy.at(), to, squares))
            && !matches!(view.check(Order::Move { to }), Ok(Plan::Walk { squares: real, .. }) if real == squares)
        {
            let exact: Vec<_> = view.moves().into_iter().map(|(to, _, squares)| (to, squares)).collect();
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
        let level = self.view.level();
        let speed = level.combatant(self.me.id()).profile.speed;
        let nearest =
            self.foes.iter().map(|foe| foe.fighter.at().distance(self.me.at())).min().unwrap_or(i32::MAX);
        let (mut best, mut gait) = (None, (-1, Pace::Still));
        for &(to, squares) in walks {
            if squares != gait.0 {
                gait = (squares, Pace::covering(&level.rules, speed, squares));
            }
            // After a sprint only an Overbear can add to what the square itself is worth.
            if gait.1 == Pace::Sprint
                && nearest > squares + 1
                && objective.worth(&level.map, to) + JITTER <= to_beat
            {
                continue;
            }
            let worth = self.weigh(
                objective,
                to,
                gait.1,
                squares,
                if gait.1 == Pace::Sprint { 0.0 } else { portable },
            );
            if worth + JITTER > to_beat {
                let worth = worth + JITTER * self.whim.fraction();
                if worth > to_beat && self.view.occupant(to).is_none() {
                    (best, to_beat) = (Some((to, squares)), worth);
                }
            }
        }
        best
    }

    /// The worth of ending the move on a square. `deed` is the least that can be done there.
    #[inline]
    fn weigh(&mut self, objective: &Objective, at: Square, pace: Pace, squares: i32, mut deed: f32) -> f32 {
        let level = self.view.level();
        let (mut worst, mut all) = (0.0_f32, 0.0);
        for foe in 0..self.foes.len() {
            let Some(stand) = self.stand(at, foe, pace) else { continue };
            if matches!(pace, Pace::Step | Pace::Crouch) {
                deed = deed.max(self.offence(foe, stand));
            }
            if stand.distance == 1
                && squares >= close_combat::run_up(&level.rules, level.combatant(self.me.id()).profile.speed)
            {
                deed = deed.max(self.overbear_worth(foe, at));
            }
            let danger = self.danger(foe, stand, pace.defence_modifier(&level.rules));
            (worst, all) = (worst.max(danger), all + danger);
        }
        // Not every foe that could shoot will pick this target.
        let brink = if self.arsenal.on_brink[level.map.index(at)] { objective.vertigo } else { 0.0 };
        let glare = if level.map.at(at) == Terrain::Dark { 0.0 } else { objective.glare };
        deed + objective.worth(&level.map, at) - objective.caution * (worst + all + brink + glare)
    }
}
