//! Whether to move before the deed, and where.

use rand::RngExt;

use super::ballot::Ballot;
use super::exchange::{Duel, Standpoint, greater};
use super::objective::Objective;
use super::planner::{Foe, Planner};
use super::shortlist::{MOST_DUELS, Shortlist};
use super::tables::Ground;
use super::weights::*;
use crate::ai::routes::Routes;
use crate::ai::walks::{Destination, Walks};
use crate::battle::{Order, Pace, Plan};
use crate::grid::Square;

/// What all moves at one pace have in common.
#[derive(Clone, Copy)]
struct Gait {
    pace: Pace,
    /// The modifiers to the walker's attack, and to attacks on it.
    attack: i32,
    defence: i32,
    /// The least that the deed after it is worth.
    deed: f32,
}

/// All that the squares of one decision are weighed against.
struct Scales<'p, 'a> {
    planner: &'p Planner<'a>,
    objective: Objective,
    duels: [Option<Duel<'a>>; MOST_DUELS],
    /// The hit points taken to be at risk on each kind of ground, from what no duel shows.
    hazards: [f32; 3],
    /// The worth of attacking the nearest foe without moving.
    shot_here: f32,
}

struct SquareWorth {
    /// Of the best attack from there.
    attack: f32,
    total: f32,
}

impl Planner<'_> {
    /// Leaves the ballot with the best walk, or with nothing if it is best to stay.
    pub fn weigh_walks(&self, routes: &mut Routes, ballot: &mut Ballot) {
        let view = self.view;
        let rules = view.rules();
        let run = (view.speed(self.me) / rules.crouch_divisor).max(rules.step_squares);
        let site = self.best_site(routes);
        let hazards = self.hazards();
        let still_attack = self.me.aim.actions * rules.aim_bonus;
        let nearest = self.foes.first().map(|&foe| self.duel(foe, run));
        let prospects = self.prospects_against_nearest();

        // Most of a decision's work is in the walks, so those that are seldom the best are not weighed.
        let shot = nearest
            .as_ref()
            .map_or(0.0, |duel| self.shot_from_here(duel, still_attack));
        let has_ground_to_gain = site.is_some_and(|site| site.is_worth_more_than(shot));
        let may_settle = shot >= FAIR_SHOT && !has_ground_to_gain && !ballot.keeps_all();
        if may_settle && shot >= self.share_to_settle_for(hazards) * prospects.close {
            return;
        }
        if !has_ground_to_gain && !ballot.keeps_all() && self.could_blow_someone_away(ballot) {
            return;
        }
        let enough = (!has_ground_to_gain && !ballot.keeps_all())
            .then(|| FAIR_SHOT.max(STEPPING_SHARE * prospects.close));

        let scales = Scales {
            planner: self,
            objective: self.objective(site, self.temper(prospects), routes),
            duels: [nearest, self.foes.get(1).map(|&foe| self.duel(foe, run))],
            hazards,
            shot_here: shot,
        };
        // A reload can be done as well after a step as here.
        let portable = self.reload().map_or(0.0, |reload| reload.worth);

        let still = Gait {
            pace: Pace::Still,
            attack: still_attack,
            defence: 0,
            deed: portable,
        };
        let least_gain = if has_ground_to_gain {
            0.0
        } else if may_settle {
            LEAST_GAIN
        } else {
            LEAST_GAIN_PER_SPEED * view.speed(self.me) as f32
        };
        let least_gain = least_gain * self.clock().patience();
        let staying = scales.weigh(self.me.at(), 0, still).total + least_gain + SQUARE_JITTER;

        ballot.restart(staying);
        let walks = routes.walks(view, self.me);
        let best = scales.weigh_all(walks, enough, portable, ballot);
        if best.is_some_and(|walk| self.is_obstructed(walk)) {
            let open = Walks::new(view.map(), view.moves().into_iter());
            ballot.restart(staying);
            scales.weigh_all(&open, enough, portable, ballot);
        }
    }

    fn shot_from_here(&self, duel: &Duel, added: i32) -> f32 {
        if duel.foe.line.is_clear() {
            duel.offence(self.standpoint_here(&duel.foe), added)
        } else {
            0.0
        }
    }

    /// Of the best that it could do from close by.
    fn share_to_settle_for(&self, hazards: [f32; 3]) -> f32 {
        let spot = self.tables.spots[self.view.map().index(self.me.at())];
        let is_safe_from =
            |foe: &Foe| !foe.line.is_clear() || foe.line.reversed().target_has_cover();
        if hazards[spot.ground as usize] > 0.0
            || self.stakes.is_untouchable(self.me)
            || self.clock().is_on_our_side
        {
            f32::INFINITY
        } else if self.me.aim.actions > 0 || self.foes.iter().take(MOST_DUELS).all(is_safe_from) {
            SETTLED_SHARE
        } else {
            SETTLED_IN_THE_OPEN_SHARE
        }
    }

    /// The stored walks ignore enemies in the way, so one made near them has to be confirmed.
    fn is_obstructed(&self, walk: Destination) -> bool {
        let to = walk.to();
        let view = self.view;
        let costs = view.rules().walk_costs();
        let could_block = |at: Square| {
            costs.least(at - self.me.at()) + costs.least(to - at) <= costs.budget(walk.squares())
        };
        let is_as_stored =
            |plan| matches!(plan, Plan::Walk(real) if real.end.squares == walk.squares());
        let mut enemies = self.enemies.iter();
        enemies.any(|enemy| could_block(enemy.at()))
            && !view.check(Order::Move { to }).is_ok_and(is_as_stored)
    }

    /// By kind of ground.
    fn hazards(&self) -> [f32; 3] {
        let view = self.view;
        // Under fog, enemies that are out of view may see someone in the light.
        let glare = if view.level().header.fog && view.map().has_darkness() {
            GLARE
        } else {
            0.0
        };
        let mut hazards = [glare; 3];
        hazards[Ground::Dark as usize] = 0.0;
        hazards[Ground::Brink as usize] += self.fear_of_the_brink();
        hazards
    }
}

impl Scales<'_, '_> {
    /// `portable` is the worth of a deed that any move but a sprint leaves time for.
    /// Once the best so far has an attack worth `enough`, no faster pace is weighed.
    /// Returns the walk that the ballot is left with, if any.
    fn weigh_all(
        &self,
        walks: &Walks,
        enough: Option<f32>,
        portable: f32,
        ballot: &mut Ballot,
    ) -> Option<Destination> {
        let planner = self.planner;
        let rules = planner.view.rules();
        let tie_break = ballot.chance.random();
        let mut best = None;
        let mut best_deed = self.shot_here;
        for (pace, tier) in walks.by_pace() {
            if enough.is_some_and(|enough| pace != Pace::Step && best_deed >= enough) {
                break;
            }
            let gait = Gait {
                pace,
                attack: pace.attack_modifier(rules),
                defence: pace.defence_modifier(rules),
                deed: if pace == Pace::Sprint { 0.0 } else { portable },
            };
            let mut shortlist = Shortlist::new();
            if pace != Pace::Sprint || ballot.could_use(self.most_for_a_sprint()) {
                planner.shortlist(
                    &self.objective,
                    tier,
                    &self.duels,
                    tie_break,
                    &mut shortlist,
                );
            }
            self.add_closings(tier, pace == Pace::Sprint, &mut shortlist);
            for &walk in &shortlist {
                let worth = self.weigh(walk.to(), walk.squares(), gait);
                let order = Order::Move { to: walk.to() };
                if ballot.consider_roughly(worth.total, SQUARE_JITTER, order) {
                    best = Some(walk);
                    best_deed = worth.attack;
                }
            }
        }
        best
    }

    /// An Overbear aside.
    fn most_for_a_sprint(&self) -> f32 {
        let budget = self.planner.view.walking_budget(self.planner.me);
        let prize = self.objective.site.map_or(0.0, |site| site.prize);
        let cost_here = self.objective.field[self.planner.view.map().index(self.planner.me.at())];
        prize + self.objective.pull * budget.min(cost_here.into()) as f32
    }

    /// Adds a square beside each foe within reach, after the longest run, which may allow an Overbear.
    /// Where the foe is on the brink, which side matters.
    fn add_closings(&self, tier: &[Destination], only_brinks: bool, shortlist: &mut Shortlist) {
        let planner = self.planner;
        let view = planner.view;

        let longest = tier.last().map_or(0, |walk| walk.squares());
        // One square more for rounding, and one since it need only end beside the foe.
        for foe in self
            .duels
            .iter()
            .flatten()
            .map(|duel| duel.foe)
            .filter(|foe| foe.distance <= longest + 2)
        {
            let at = foe.fighter.at();
            let is_on_brink = planner.tables.spots[view.map().index(at)].ground == Ground::Brink;
            if only_brinks && !is_on_brink {
                continue;
            }
            let is_beside = |walk: &&Destination| {
                walk.to().distance(at) == 1 && view.occupant(walk.to()).is_none()
            };
            let beside = tier.iter().rev().filter(is_beside).copied();
            shortlist.extend(beside.take(if is_on_brink { usize::MAX } else { 1 }));
        }
    }

    /// The worth of ending a move of this many squares on a square.
    #[inline(never)]
    fn weigh(&self, at: Square, squares: i32, gait: Gait) -> SquareWorth {
        let planner = self.planner;
        let map = planner.view.map();
        let spot = planner.tables.spots[map.index(at)];
        let mut deed = 0.0;
        let mut worst = 0.0;
        let mut all = 0.0;
        for duel in self.duels.iter().flatten() {
            let line = duel.outlook.towards(at);
            if !line.is_clear() {
                continue;
            }
            let place = Standpoint {
                spot,
                distance: at.distance(duel.foe.fighter.at()),
                line,
            };
            if let Some(threat) = &duel.threat {
                let danger = threat.danger(planner, place, gait.defence);
                worst = greater(worst, danger);
                all += danger;
            }
            if gait.pace != Pace::Sprint {
                deed = greater(deed, duel.offence(place, gait.attack));
            }
            if place.distance == 1 && squares > 0 {
                let charge = planner.charge_worth(&duel.foe, at, squares, |most| most > deed);
                deed = greater(deed, charge.unwrap_or(0.0));
            }
        }
        let attack = deed;
        deed = greater(deed, gait.deed);
        if gait.pace != Pace::Sprint && self.objective.is_race() {
            deed = greater(deed, planner.travel_worth(&self.objective, at, gait.pace));
        }
        // Not every foe that could shoot will pick this target, so the worst counts double.
        let risk = worst + all + self.hazards[spot.ground as usize];
        SquareWorth {
            attack,
            total: deed + self.objective.worth(map, at) - self.objective.caution * risk,
        }
    }
}
