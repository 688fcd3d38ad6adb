//! The areas that goals, of either side, make worth going to.

use super::clock::Clock;
use super::planner::Planner;
use super::stakes::sprints_to;

use super::weights::*;
use crate::ai::routes::Routes;
use crate::battle::{Fighter, OpenGoal};
use crate::grid::Area;
use crate::level::{Behaviour, CombatantId, Goal, SideId};
use smallvec::SmallVec;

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
        let sprint = self.speed.max(1) as f32;
        let offer = |site: &Site| {
            let prize = if site.squares <= sprint + 1.0 {
                site.prize
            } else {
                0.0
            };
            site.pull * sprint + prize
        };
        let mut best: Option<Site> = None;
        if self.kit.behaviour == Behaviour::Guard {
            return self.post(routes);
        }
        for open in view
            .open_goals()
            .filter(|open| !self.is_too_soon_to_leave(open))
        {
            let OpenGoal {
                side, goal, held, ..
            } = open;
            let is_ours = view.level().are_friends(side, me.side());
            // An enemy in view matters more than a goal that it has yet to start on.
            let is_begun = matches!(goal, Goal::Hold { rounds, .. } if held > 0 || rounds == 1);
            if !is_ours && !is_begun && !self.foes.is_empty() {
                continue;
            }
            let area = match goal {
                Goal::Use(object) | Goal::Destroy(object) => self.place_beside(object, routes),
                _ => goal.area(),
            };
            let Some(place) = area.and_then(|area| self.place(area, routes)) else {
                continue;
            };
            let site = match (goal, is_ours) {
                (Goal::Hold { rounds, .. }, true) => self.hold(place, rounds, held),
                (Goal::Hold { rounds, .. }, false) => self.contest(place, side, rounds, held),
                (Goal::Destroy(_), true) => Some(Site {
                    pull: SABOTAGE_PULL,
                    ..place
                }),
                (Goal::Escape { count, .. }, _) if side == me.side() => {
                    self.race(place, (count - held) as usize, routes)
                }
                (Goal::Reach(_) | Goal::Use(_), _) if side == me.side() => {
                    self.race(place, 1, routes)
                }
                // Only the side itself can meet it, and the enemy will come for those who try.
                _ => self.ambush(place),
            };
            let is_devoted = is_ours && self.kit.behaviour == Behaviour::Goal;
            let site = match site {
                _ if is_devoted => Some(Site {
                    pull: DEVOTED_PULL,
                    ..site.unwrap_or(place)
                }),
                site => site,
            };
            if let Some(site) = site
                && best.is_none_or(|best| offer(&site) > offer(&best))
            {
                best = Some(site);
            }
        }
        best
    }

    /// Whether it is the side's `Escape`, and would leave nobody to do another part of the same goal.
    #[inline]
    fn is_too_soon_to_leave(&self, exit: &OpenGoal) -> bool {
        let view = self.view;
        let Goal::Escape { count, .. } = exit.goal else {
            return false;
        };
        let is_part = |open: &OpenGoal| view.level().goal(open.id).part_of.is_some();
        let is_still_to_do = |other: OpenGoal| {
            other.side == exit.side
                && is_part(&other)
                && other.goal.parts().is_none()
                && !matches!(other.goal, Goal::Escape { .. })
        };
        exit.side == self.me.side()
            && is_part(exit)
            && self.stakes.friends as i32 <= count - exit.held
            && view.open_goals().any(is_still_to_do)
    }

    /// An area with nothing to offer yet. `None` if it cannot be walked to.
    fn place(&self, area: Area, routes: &mut Routes) -> Option<Site> {
        let cost = routes.cost(self.me.at(), area, self.stride())?;
        Some(Site {
            area,
            pull: 0.0,
            prize: 0.0,
            squares: cost as f32 / self.view.rules().step_cost as f32,
            is_to_hold: false,
        })
    }

    /// Of someone whose behaviour is to guard its place.
    fn post(&self, routes: &mut Routes) -> Option<Site> {
        let area = Area::around(self.view.combatant(self.me).start, POST_SQUARES)
            .within(self.view.map().area());
        Some(Site {
            pull: POST_PULL,
            ..self.place(area, routes)?
        })
    }

    /// Each square is its share of the win for the `runners` who lead the side, and less for those behind.
    fn race(&self, place: Site, runners: usize, routes: &mut Routes) -> Option<Site> {
        let view = self.view;
        let clock = self.clock();
        let mut sprints_in_time = |runner: &Fighter| {
            let sprints = sprints_to(view, runner, place.area, routes)?;
            let could_jet = view.board().is_weightless(runner.at());
            let is_in_time = sprints <= LUCKY_CLOCK_FACTOR * clock.actions_left(view, runner);
            (is_in_time || could_jet).then_some(sprints.max(1.0))
        };
        let mine = sprints_in_time(self.me)?;
        let friends = view.standing().filter(|other| {
            other.side() == self.me.side()
                && matches!(
                    view.combatant(other).profile.behaviour,
                    Behaviour::Fight | Behaviour::Goal
                )
        });
        let mut others: SmallVec<[f32; 8]> = friends
            .filter(|friend| !self.stakes.is_untouchable(friend))
            .filter_map(sprints_in_time)
            .collect();
        others.sort_unstable_by(f32::total_cmp);
        // The last of those who are needed.
        let leader = others.get(runners.saturating_sub(1)).copied();
        // Whoever leaves for nothing is lost to the fight.
        let could_go = |who: &CombatantId| {
            view.fighter(*who)
                .is_some_and(|it| !it.health.out || it.is_in_reserve())
        };
        if runners > 1
            && view
                .level()
                .members(self.me.side())
                .filter(could_go)
                .count()
                < runners
        {
            return None;
        }
        let lead = match leader {
            // A mark leaves the running to others, unless it can end the battle now.
            Some(_) if self.stakes.is_untouchable(self.me) => 0.0,
            Some(leader) => (leader / mine).min(1.0).powi(2),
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
        self.view
            .friends_of(side)
            .any(|other| other.id() != self.me.id() && area.contains(other.at()))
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
