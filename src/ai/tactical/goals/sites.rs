//! Finds the areas that the goals of any side make worth going to.

use smallvec::SmallVec;

use crate::ai::routes::Routes;
use crate::ai::tactical::clock::Clock;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::house_rules::rule_scorer::is_forbidden_to_use;
use crate::ai::tactical::house_rules::survey::is_bad_exit;
use crate::ai::tactical::house_rules::{tolls, weights};
use crate::ai::tactical::rule_scores::Errand;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::target_values::sprints_to;
use crate::ai::tactical::weights::*;
use crate::ai::tolls::BARRIER;
use crate::battle::queries::goals;
use crate::battle::{CombatantState, OpenGoal};
use crate::grid::{Area, Square};
use crate::level::{Behaviour, Goal, ObjectId, SideId};

/// An area that a goal makes worth going to.
#[derive(Clone, Copy)]
pub struct GoalSite {
    pub area: Area,
    /// Each square gained towards the area scores this much.
    pub progress_weight: f32,
    /// Standing in the area scores this much extra.
    pub arrival_bonus: f32,
    /// The area is this many squares away from the decider.
    squares: f32,
    /// Whether the decider's side must hold the area, and so must clear it of enemies.
    pub is_to_hold: bool,
}

impl GoalSite {
    /// Returns whether progress towards the area justifies spending ammunition and going round
    /// enemies.
    pub fn is_urgent(self) -> bool {
        self.progress_weight >= URGENT_PROGRESS_WEIGHT && self.squares > 0.0
    }

    /// Returns whether reaching the area could matter more than a deed with this score.
    pub fn could_outscore(self, score: f32) -> bool {
        self.is_urgent() || (self.squares > 0.0 && self.arrival_bonus > score)
    }
}

/// Chooses which goal area the decider should head for.
pub struct SiteFinder<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> SiteFinder<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    /// Picks the site that offers the most in this action, among those that the decider can walk
    /// to.
    pub fn best_site(&self, routes: &mut Routes) -> Option<GoalSite> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let sprint = situation.speed.max(1) as f32;
        let appeal = |site: &GoalSite| {
            let arrival_bonus = if site.squares <= sprint + 1.0 {
                site.arrival_bonus
            } else {
                0.0
            };
            site.progress_weight * sprint + arrival_bonus
        };
        let is_better = |a: &GoalSite, b: &GoalSite| {
            let [a, b] = [a, b].map(|site| (!self.is_barred(site.area), appeal(site)));
            a > b
        };
        let mut best: Option<GoalSite> = None;
        if situation.info.behaviour == Behaviour::Guard {
            return self.guard_site(routes);
        }
        for open in goals::open(view) {
            let OpenGoal {
                side, goal, held, ..
            } = open;
            let is_ours = view.level().are_friends(side, me.side());
            // An enemy in view matters more than an enemy goal on which no progress has been made.
            let is_begun = matches!(goal, Goal::Hold { rounds, .. } if held > 0 || rounds == 1);
            if !is_ours && !is_begun && !situation.foes.is_empty() || is_bad_exit(situation, &open)
            {
                continue;
            }
            let area = match goal {
                Goal::Use(object) if is_ours => self
                    .square_beside(object, routes)
                    .filter(|beside| !is_forbidden_to_use(view, object, &me.placed(beside.from))),
                Goal::Use(object) | Goal::Destroy(object) => self.square_beside(object, routes),
                _ => goal.area(),
            };
            let Some(unscored) = area.and_then(|area| self.unscored_site(area, routes)) else {
                continue;
            };
            let site = match (goal, is_ours) {
                (Goal::Hold { rounds, .. }, true) => self.hold_site(unscored, rounds, held),
                (Goal::Hold { rounds, .. }, false) => {
                    self.contest_site(unscored, side, rounds, held)
                }
                (Goal::Destroy(_), true) => Some(GoalSite {
                    progress_weight: SABOTAGE_PROGRESS_WEIGHT,
                    ..unscored
                }),
                (Goal::Escape { count, .. }, _) if side == me.side() => {
                    self.race_site(unscored, (count - held) as usize, routes)
                }
                (Goal::Reach(_) | Goal::Use(_), _) if side == me.side() => {
                    self.race_site(unscored, 1, routes)
                }
                // Only the goal's own side can meet it, and its enemies will come for those who
                // try.
                _ => self.ambush_site(unscored),
            };
            let seeks_goal = is_ours && situation.info.behaviour == Behaviour::Goal;
            let site = match site {
                _ if seeks_goal => Some(GoalSite {
                    progress_weight: GOAL_SEEKER_PROGRESS_WEIGHT,
                    ..site.unwrap_or(unscored)
                }),
                site => site,
            };
            if let Some(site) = site
                && best.is_none_or(|best| is_better(&site, &best))
            {
                best = Some(site);
            }
        }
        let Some(errand) = situation.rule_scores.errand else {
            return best;
        };
        let is_planned = situation.aim().is_some() && errand.score >= situation.values.win;
        let errand = self.errand_site(errand);
        best.filter(|site| !is_planned && is_better(site, &errand))
            .or(Some(errand))
    }

    fn errand_site(&self, errand: Errand) -> GoalSite {
        let progress_weight = errand.score / errand.squares.max(MIN_RACE_SQUARES);
        let is_vital = errand.score >= weights::URGENT_ERRAND_SHARE * self.situation.values.win;
        GoalSite {
            area: errand.area,
            progress_weight: progress_weight.max(f32::from(is_vital) * URGENT_PROGRESS_WEIGHT),
            arrival_bonus: ERRAND_ARRIVAL_SHARE * errand.score,
            squares: errand.squares,
            is_to_hold: false,
        }
    }

    /// Whether a locked door, missing ground or a fatal rule lies on every way to an area.
    fn is_barred(&self, area: Area) -> bool {
        let situation = self.situation;
        if !situation.view.level().is_scripted {
            return false;
        }
        let tolls = tolls::for_areas(
            situation,
            &situation.rule_scores.areas,
            weights::HURRIED_SQUARES,
        );
        let field = situation
            .tables
            .field_with_tolls(area, situation.max_step(), &tolls);
        field[situation.view.map().index(situation.me.at())] >= BARRIER
    }

    pub fn is_needed_elsewhere(&self, routes: &mut Routes) -> bool {
        self.best_site(routes).is_some_and(|site| site.is_urgent())
    }

    /// Creates a site with no score yet. Returns `None` if the decider cannot walk to the area.
    fn unscored_site(&self, area: Area, routes: &mut Routes) -> Option<GoalSite> {
        let Situation { view, me, .. } = *self.situation;
        let cost = routes.cost(me.at(), area, self.situation.max_step())?;
        Some(GoalSite {
            area,
            progress_weight: 0.0,
            arrival_bonus: 0.0,
            squares: cost as f32 / view.rules().step_cost as f32,
            is_to_hold: false,
        })
    }

    /// Finds the nearest free square from which an object can be used.
    fn square_beside(&self, object: ObjectId, routes: &mut Routes) -> Option<Area> {
        let Situation { view, me, .. } = *self.situation;
        let at = view.object(object)?.at;
        let is_free = |&square: &Square| {
            view.map().at(square).is_walkable()
                && view.map().has_clear_line_to_object(square, at)
                && view
                    .occupant(square)
                    .is_none_or(|other| other.id() == me.id() || !view.are_friends(other, me))
        };
        let max_step = self.situation.max_step();
        let places = at
            .neighbours()
            .filter(is_free)
            .map(|square| Area::around(square, 0));
        let walks =
            places.filter_map(|place| Some((routes.cost(me.at(), place, max_step)?, place)));
        walks.min_by_key(|&(cost, _)| cost).map(|(_, place)| place)
    }

    /// Returns the site for a combatant whose behaviour is to guard its starting square.
    fn guard_site(&self, routes: &mut Routes) -> Option<GoalSite> {
        let Situation { view, me, .. } = *self.situation;
        let area = Area::around(view.spec(me).start, GUARD_POST_SQUARES).within(view.map().area());
        Some(GoalSite {
            progress_weight: GUARD_POST_PROGRESS_WEIGHT,
            ..self.unscored_site(area, routes)?
        })
    }

    /// Scores an area that `runners` members of the side must reach. For those in the lead, each
    /// square scores its share of the win, and for those behind it scores less.
    fn race_site(
        &self,
        unscored: GoalSite,
        runners: usize,
        routes: &mut Routes,
    ) -> Option<GoalSite> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let clock = situation.clock();
        let mut sprints_in_time = |runner: &CombatantState| {
            let sprints = sprints_to(view, runner, unscored.area, routes)?;
            let could_jet = view.board().is_weightless(runner.at());
            let is_in_time = sprints <= RACE_TIME_FACTOR * clock.actions_left(view, runner);
            (is_in_time || could_jet).then_some(sprints.max(1.0))
        };
        let mine = sprints_in_time(me)?;
        let friends = view.standing().filter(|other| {
            other.side() == me.side()
                && matches!(
                    view.spec(other).profile.behaviour,
                    Behaviour::Fight | Behaviour::Goal
                )
        });
        let mut others: SmallVec<[f32; 8]> = friends
            .filter(|friend| !situation.values.must_survive(friend))
            .filter_map(sprints_in_time)
            .collect();
        others.sort_unstable_by(f32::total_cmp);
        // This is the slowest of the runners who are needed.
        let leader = others.get(runners.saturating_sub(1)).copied();
        let lead = match leader {
            // The target of a `Kill` goal leaves the running to others, unless it can end the
            // battle now.
            Some(_) if situation.values.must_survive(me) => 0.0,
            Some(leader) => (leader / mine).min(1.0).powi(2),
            None => 1.0,
        };
        Some(GoalSite {
            progress_weight: RACE_SHARE * lead * situation.values.win
                / unscored.squares.max(MIN_RACE_SQUARES),
            arrival_bonus: DECISIVE,
            ..unscored
        })
    }

    fn hold_site(&self, unscored: GoalSite, rounds: i32, held: i32) -> Option<GoalSite> {
        let situation = self.situation;
        let me = situation.me;
        let clock = situation.clock();
        if rounds - held > clock.rounds_left() + 1 {
            return None;
        }
        let must_win_by_holding = !self.can_win_by_force(clock);
        let is_at_stake = held > 0 || rounds == 1 || must_win_by_holding;
        let is_needed = is_at_stake && !self.is_anyone_else_in(unscored.area, me.side());
        let mut site = GoalSite {
            progress_weight: HOLD_PROGRESS_WEIGHT,
            arrival_bonus: HOLD_BONUS * (1 + held) as f32,
            is_to_hold: true,
            ..unscored
        };
        if is_needed && held + 1 >= rounds {
            site.arrival_bonus += LAST_ROUND_SHARE * situation.values.win;
        } else if is_needed && held > 0 {
            site.arrival_bonus +=
                KEEP_HOLD_SHARE * situation.values.win * held as f32 / rounds as f32;
        }
        if is_needed && must_win_by_holding {
            let progress_weight = situation.values.win / unscored.squares.max(MIN_RACE_SQUARES);
            site.progress_weight = site.progress_weight.max(progress_weight);
            site.arrival_bonus += progress_weight;
        }
        if situation.values.must_survive(me) && situation.values.friends > 1 {
            site.progress_weight = 0.0;
        }
        Some(site)
    }

    /// Scores entering an area to break another side's hold, which matters more as the hold nears
    /// its end.
    fn contest_site(
        &self,
        unscored: GoalSite,
        holders: SideId,
        rounds: i32,
        held: i32,
    ) -> Option<GoalSite> {
        let is_begun = held > 0 || (rounds == 1 && self.is_anyone_else_in(unscored.area, holders));
        if !is_begun {
            return self.ambush_site(unscored);
        }
        let is_needed = !self.is_anyone_else_in(unscored.area, self.situation.me.side());
        let is_last_chance = is_needed && held + 1 >= rounds;
        Some(GoalSite {
            progress_weight: CONTEST_PROGRESS_WEIGHT
                + CONTEST_URGENCY * held as f32 / rounds as f32,
            arrival_bonus: if is_last_chance {
                DECISIVE
            } else {
                CONTEST_BONUS
            },
            ..unscored
        })
    }

    /// With no enemy in view, the decider waits for a while at the enemy's goal.
    fn ambush_site(&self, unscored: GoalSite) -> Option<GoalSite> {
        let situation = self.situation;
        let is_worth_waiting = situation.foes.is_empty()
            && !situation.values.must_survive(situation.me)
            && situation.clock().patience() > 0.0;
        is_worth_waiting.then_some(GoalSite {
            progress_weight: AMBUSH_PROGRESS_WEIGHT,
            ..unscored
        })
    }

    fn is_anyone_else_in(&self, area: Area, side: SideId) -> bool {
        let Situation { view, me, .. } = *self.situation;
        view.friends_of(side)
            .any(|other| other.id() != me.id() && area.contains(other.at()))
    }

    /// Returns whether a side made up of combatants like the decider could put every enemy out in
    /// the time left.
    fn can_win_by_force(&self, clock: Clock) -> bool {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let Some(foe) = situation.foes.first() else {
            return true;
        };
        // Most battles leave far more time than is needed, which this cheap test detects.
        let least_actions = (situation.values.friends as i32 * clock.rounds_left()) as f32;
        if least_actions * FAIR_SHOT >= situation.values.enemy_hp
            && self.estimator.can_harm(foe.combatant)
        {
            return true;
        }
        let actions = situation.values.friends as f32 * clock.actions_left(view, me);
        FIGHTING_SHARE * actions * self.estimator.potential_against(foe.combatant).close
            >= situation.values.enemy_hp
    }
}
