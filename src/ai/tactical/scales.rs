//! What it is worth to end a move on each square of a shortlist.

use rand::RngExt;

use super::ballot::Ballot;
use super::exchange::{Duel, Standpoint, greater};
use super::objective::Objective;
use super::objects::Traps;
use super::planner::Planner;
use super::shortlist::{MOST_DUELS, Shortlist};
use super::tables::Ground;
use super::weights::*;
use crate::ai::walks::{Destination, Walks};
use crate::battle::{Order, Pace, Reachable};
use crate::grid::Square;

/// What all moves at one pace have in common.
#[derive(Clone, Copy)]
pub struct Gait {
    pub pace: Pace,
    /// The modifiers to the walker's attack, and to attacks on it.
    pub attack: i32,
    pub defence: i32,
    /// The least that the deed after it is worth.
    pub deed: f32,
    /// What house rules make it cost in time.
    pub toll: f32,
}

impl Gait {
    pub fn still(attack: i32, deed: f32) -> Self {
        Self {
            pace: Pace::Still,
            attack,
            defence: 0,
            deed,
            toll: 0.0,
        }
    }
}

/// All that the squares of one decision are weighed against.
pub struct Scales<'p, 'a> {
    pub planner: &'p Planner<'a>,
    pub objective: Objective,
    pub duels: &'p [Option<Duel<'a>>; MOST_DUELS],
    /// The hit points taken to be at risk on each kind of ground, from what no duel shows.
    pub hazards: [f32; 3],
    pub traps: &'p Traps,
    /// The worth of attacking the nearest foe without moving.
    pub shot_here: f32,
}

pub struct SquareWorth {
    /// Of the best attack from there.
    pub attack: f32,
    pub total: f32,
}

impl Scales<'_, '_> {
    /// `portable` is the worth of a deed that any move but a sprint leaves time for.
    /// Once the best so far has an attack worth `enough`, no faster pace is weighed.
    /// Returns the walk that the ballot is left with, if any.
    pub fn weigh_all(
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
                toll: tier
                    .last()
                    .filter(|_| planner.view.level().is_scripted)
                    .map_or(0.0, |walk| {
                        planner.toll(Reachable {
                            to: walk.to(),
                            pace,
                            squares: walk.squares(),
                        })
                    }),
            };
            let mut shortlist = Shortlist::new();
            if pace != Pace::Sprint || ballot.could_use(self.most_for_a_sprint()) {
                planner.shortlist(&self.objective, tier, self.duels, tie_break, &mut shortlist);
                if !self.traps.is_empty() {
                    self.add_safe_squares(tier, tie_break, &mut shortlist);
                }
            }
            self.add_closings(tier, pace == Pace::Sprint, tie_break, &mut shortlist);
            for &walk in &shortlist {
                let Some(worth) = self.weigh(walk.to(), walk.squares(), gait, ballot) else {
                    continue;
                };
                let order = Order::Move { to: walk.to() };
                if ballot.consider_roughly(worth.total, SQUARE_JITTER, order) {
                    best = Some(walk);
                    best_deed = worth.attack;
                }
            }
        }
        best
    }

    /// The best square of a class may be in a trap, so those that are not get a shortlist of their own.
    #[inline(never)]
    fn add_safe_squares(&self, tier: &[Destination], tie_break: u16, shortlist: &mut Shortlist) {
        let planner = self.planner;
        let mut safe = tier.to_vec();
        safe.retain(|walk| planner.peril_of(self.traps, walk.to()) == 0.0);
        if safe.len() < tier.len() {
            planner.shortlist(&self.objective, &safe, self.duels, tie_break, shortlist);
        }
    }

    /// An Overbear aside.
    fn most_for_a_sprint(&self) -> f32 {
        let budget = self.planner.view.budget_at_speed(self.planner.speed);
        let prize = self.objective.site.map_or(0.0, |site| site.prize);
        let cost_here = self.objective.field[self.planner.view.map().index(self.planner.me.at())];
        prize + self.objective.pull * budget.min(cost_here.into()) as f32
    }

    /// Adds a square beside each foe within reach, after the longest run, which may allow an Overbear.
    /// Where the foe is on the brink, which side matters.
    fn add_closings(
        &self,
        tier: &[Destination],
        only_brinks: bool,
        tie_break: u16,
        shortlist: &mut Shortlist,
    ) {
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
            let beside = tier.iter().filter(is_beside).copied();
            if is_on_brink {
                shortlist.extend(beside);
            } else {
                let rank =
                    |walk: &Destination| (walk.squares(), walk.index() ^ usize::from(tie_break));
                shortlist.extend(beside.max_by_key(rank));
            }
        }
    }

    /// The worth of ending a move of this many squares on a square.
    /// `None` if the ballot could not use it even with nothing at risk there.
    #[inline(never)]
    pub fn weigh(
        &self,
        at: Square,
        squares: i32,
        gait: Gait,
        ballot: &Ballot,
    ) -> Option<SquareWorth> {
        let planner = self.planner;
        let map = planner.view.map();
        let spot = planner.tables.spots[map.index(at)];
        let standpoint = |duel: &Option<Duel>| {
            let duel = duel.as_ref()?;
            let line = duel.outlook.towards(at);
            let distance = at.distance(duel.foe.fighter.at());
            line.is_clear().then_some(Standpoint {
                spot,
                distance,
                line,
            })
        };
        let places = [standpoint(&self.duels[0]), standpoint(&self.duels[1])];
        let bent;
        let duels = if self.duels.iter().flatten().any(|duel| duel.varies) {
            bent = std::array::from_fn(|foe| {
                Some(planner.duel_from(self.duels[foe].as_ref()?, places[foe]?, at, squares, gait))
            });
            &bent
        } else {
            self.duels
        };
        let in_sight = || (0..MOST_DUELS).filter_map(|foe| duels[foe].as_ref().zip(places[foe]));

        let mut attack = 0.0;
        for (duel, place) in in_sight() {
            if gait.pace != Pace::Sprint {
                attack = greater(attack, duel.offence(place, gait.attack));
            }
            if place.distance == 1 && squares > 0 {
                let charge = planner.charge_worth(&duel.foe, at, squares, |most| most > attack);
                attack = greater(attack, charge.unwrap_or(0.0));
            }
        }
        let mut deed = greater(attack, gait.deed);
        if gait.pace != Pace::Sprint && self.objective.is_race() {
            deed = greater(deed, planner.travel_worth(&self.objective, at, gait.pace));
        }
        let gain = deed + self.objective.worth(map, at) - gait.toll;
        if !ballot.could_use(gain + SQUARE_JITTER) {
            return None;
        }

        let mut worst = 0.0;
        let mut all = 0.0;
        for (duel, place) in in_sight() {
            if let Some(threat) = &duel.threat {
                let danger = threat.danger(planner, place, gait.defence);
                worst = greater(worst, danger);
                all += danger;
            }
        }
        // Not every foe that could shoot will pick this target, so the worst counts double.
        let risk =
            worst + all + self.hazards[spot.ground as usize] + planner.peril_of(self.traps, at);
        Some(SquareWorth {
            attack,
            total: gain - self.objective.caution * risk,
        })
    }
}
