//! The areas that goals, of either side, make worth going to.

use super::clock::Clock;
use super::planner::Planner;
use super::stakes::sprints_to;

use super::weights::*;
use crate::ai::routes::{Routes, Stride};
use crate::battle::Fighter;
use crate::grid::Area;
use crate::level::{Goal, SideId};

#[derive(Clone, Copy)]
pub struct Site {
    pub area: Area,
    /// The worth of each square gained towards it.
    pub pull: f32,
    /// How much more it is worth to stand in it.
    pub prize: f32,
    /// How many squares off it is.
    squares: f32,
    /// Whether it is the side's own to hold, and so must be cleared.
    pub is_to_hold: bool,
}

impl Site {
    /// Whether ground towards it is worth ammunition, and worth going round enemies for.
    pub fn is_urgent(self) -> bool {
        self.pull >= URGENT_PULL && self.squares > 0.0
    }

    /// Whether getting there could matter more than a deed of this worth.
    pub fn is_worth_more_than(self, worth: f32) -> bool {
        self.is_urgent() || (self.squares > 0.0 && self.prize > worth)
    }
}

impl Planner<'_> {
    /// The site that offers most in this action, of those that can be walked to.
    pub fn best_site(&self, routes: &mut Routes) -> Option<Site> {
        let view = self.view;
        let me = self.me;
        let sprint = view.speed(me).max(1) as f32;
        let offer = |site: &Site| {
            let prize = if site.squares <= sprint + 1.0 {
                site.prize
            } else {
                0.0
            };
            site.pull * sprint + prize
        };
        let mut best: Option<Site> = None;
        for ((side, goal), &held) in view.level().goals().zip(view.held()) {
            let Some(area) = goal.area() else { continue };
            // An enemy in view matters more than a goal that it has yet to start on.
            let is_begun = matches!(goal, Goal::Hold { rounds, .. } if held > 0 || rounds == 1);
            if side != me.side() && !is_begun && !self.foes.is_empty() {
                continue;
            }
            let Some(cost) = routes.cost(me.at(), area, Stride::of(view, me)) else {
                continue;
            };
            let place = Site {
                area,
                pull: 0.0,
                prize: 0.0,
                squares: cost as f32 / view.rules().step_cost as f32,
                is_to_hold: false,
            };
            let site = match (goal, side == me.side()) {
                (Goal::Reach(_), true) => self.race(place, routes),
                (Goal::Hold { rounds, .. }, true) => self.hold(place, rounds, held),
                (Goal::Hold { rounds, .. }, false) => self.contest(place, side, rounds, held),
                _ => self.ambush(place),
            };
            if let Some(site) = site
                && best.is_none_or(|best| offer(&site) > offer(&best))
            {
                best = Some(site);
            }
        }
        best
    }

    /// Each square is its share of the win for whoever leads the side, and less for those behind.
    fn race(&self, place: Site, routes: &mut Routes) -> Option<Site> {
        let view = self.view;
        let clock = self.clock();
        let mut sprints_in_time = |runner: &Fighter| {
            let sprints = sprints_to(view, runner, place.area, routes)?;
            let could_jet = view.board().is_weightless(runner.at());
            let is_in_time = sprints <= LUCKY_CLOCK_FACTOR * clock.actions_left(view, runner);
            (is_in_time || could_jet).then_some(sprints.max(1.0))
        };
        let mine = sprints_in_time(self.me)?;
        let friends = view
            .standing()
            .filter(|other| other.side() == self.me.side());
        let leader = friends
            .filter(|friend| !self.stakes.is_untouchable(friend))
            .filter_map(sprints_in_time)
            .min_by(f32::total_cmp);
        let lead = match leader {
            // A mark leaves the running to others, unless it can end the battle now.
            Some(_) if self.stakes.is_untouchable(self.me) => 0.0,
            Some(leader) => (leader / mine).powi(2),
            None => 1.0,
        };
        Some(Site {
            pull: RACE_SHARE * lead * self.stakes.win / place.squares.max(LEAST_RACE_SQUARES),
            prize: DECISIVE,
            ..place
        })
    }

    fn hold(&self, place: Site, rounds: i32, held: i32) -> Option<Site> {
        let clock = self.clock();
        if rounds - held > clock.rounds_left() + 1 {
            return None;
        }
        let must_win_by_holding = !self.can_win_by_force(clock);
        let is_at_stake = held > 0 || rounds == 1 || must_win_by_holding;
        let is_needed = is_at_stake && !self.is_anyone_else_in(place.area, self.me.side());
        let mut site = Site {
            pull: HOLD_PULL,
            prize: HOLD_PRIZE * (1 + held) as f32,
            is_to_hold: true,
            ..place
        };
        if is_needed && held + 1 >= rounds {
            site.prize += LAST_ROUND_SHARE * self.stakes.win;
        } else if is_needed && held > 0 {
            site.prize += KEEP_HOLD_SHARE * self.stakes.win * held as f32 / rounds as f32;
        }
        if is_needed && must_win_by_holding {
            let pull = self.stakes.win / place.squares.max(LEAST_RACE_SQUARES);
            site.pull = site.pull.max(pull);
            site.prize += pull;
        }
        if self.stakes.is_untouchable(self.me) && self.stakes.friends > 1 {
            site.pull = 0.0;
        }
        Some(site)
    }

    /// Going in to break another side's hold, as that nears its end.
    fn contest(&self, place: Site, holders: SideId, rounds: i32, held: i32) -> Option<Site> {
        let is_begun = held > 0 || (rounds == 1 && self.is_anyone_else_in(place.area, holders));
        if !is_begun {
            return self.ambush(place);
        }
        let is_needed = !self.is_anyone_else_in(place.area, self.me.side());
        let is_last_chance = is_needed && held + 1 >= rounds;
        Some(Site {
            pull: CONTEST_PULL + CONTEST_URGENCY * held as f32 / rounds as f32,
            prize: if is_last_chance {
                DECISIVE
            } else {
                CONTEST_PRIZE
            },
            ..place
        })
    }

    /// With nobody in view, the enemy's goal is the place to wait for it, for a while.
    fn ambush(&self, place: Site) -> Option<Site> {
        let is_worth_waiting = self.foes.is_empty()
            && !self.stakes.is_untouchable(self.me)
            && self.clock().patience() > 0.0;
        is_worth_waiting.then_some(Site {
            pull: AMBUSH_PULL,
            ..place
        })
    }

    fn is_anyone_else_in(&self, area: Area, side: SideId) -> bool {
        self.view.standing().any(|other| {
            other.side() == side && other.id() != self.me.id() && area.contains(other.at())
        })
    }

    /// Whether a side of the decider's like could put every enemy out in the time left.
    fn can_win_by_force(&self, clock: Clock) -> bool {
        let Some(foe) = self.foes.first() else {
            return true;
        };
        // Most battles leave far more time than is needed, which takes no weighing to see.
        let least_actions = (self.stakes.friends as i32 * clock.rounds_left()) as f32;
        if least_actions * FAIR_SHOT >= self.stakes.enemy_hp && self.can_harm(foe.fighter) {
            return true;
        }
        let actions = self.stakes.friends as f32 * clock.actions_left(self.view, self.me);
        FIGHTING_SHARE * actions * self.prospects(foe.fighter).close >= self.stakes.enemy_hp
    }
}
