//! Finds where the decider wants to be, and scores progress towards it.

use super::risk_tolerance::RiskTolerance;
use super::sites::GoalSite;
use super::way::{Way, WayFinder};
use crate::ai::routes::{CostField, Routes};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::{DECISIVE, PRIORITY_TARGET_SHARE};
use crate::ai::tolls::Tolls;
use crate::ai::{pursuit, unsearched};
use crate::battle::CombatantState;
use crate::grid::{Area, Map, Square};
use crate::level::ObjectId;

/// Where the decider wants to be, and how it trades progress against risk.
pub struct Objective {
    pub field: CostField,
    /// This is the cost in `field` of the decider's own square.
    cost_here: f32,
    /// Each unit of walking cost that a move saves scores this much.
    pub progress_weight: f32,
    pub site: Option<GoalSite>,
    /// Each hit point that the decider risks costs this much.
    pub caution: f32,
    /// The costs in `field` include these.
    pub tolls: Tolls,
    /// This object blocks the only way.
    pub barrier: Option<ObjectId>,
}

impl Objective {
    /// Returns how much better a square is than the decider's own, ignoring any bonus for the
    /// decider's own square.
    #[inline]
    pub fn score(&self, map: &Map, square: Square) -> f32 {
        self.arrival_bonus(square) + self.gain(map, square)
    }

    #[inline]
    pub fn gain(&self, map: &Map, square: Square) -> f32 {
        self.progress_weight * (self.cost_here - f32::from(self.field[map.index(square)]))
    }

    #[inline]
    pub fn arrival_bonus(&self, square: Square) -> f32 {
        match self.site {
            Some(site) if site.area.contains(square) => site.arrival_bonus,
            _ => 0.0,
        }
    }

    /// Returns whether reaching the objective wins the battle or prevents a loss.
    pub fn is_race(&self) -> bool {
        self.site
            .is_some_and(|site| site.is_urgent() && site.arrival_bonus >= DECISIVE)
    }

    pub fn is_urgent(&self) -> bool {
        self.site.is_some_and(GoalSite::is_urgent)
    }
}

/// Turns a goal site, or else an enemy to pursue, into an [`Objective`].
pub struct ObjectiveFinder<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> ObjectiveFinder<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    pub fn objective(
        &self,
        site: Option<GoalSite>,
        tolerance: RiskTolerance,
        routes: &mut Routes,
    ) -> Objective {
        let Situation { view, me, .. } = *self.situation;
        let leading_site =
            site.filter(|site| site.progress_weight > 0.0 || site.arrival_bonus >= DECISIVE);
        let goal = match leading_site {
            Some(site) => self.intruder_area(site, routes).unwrap_or(site.area),
            None => Area::around(self.pursuit_square(routes), 0),
        };
        let is_urgent = site.is_some_and(GoalSite::is_urgent);
        let Way {
            field,
            tolls,
            barrier,
        } = WayFinder::new(self.estimator).way_to(goal, is_urgent, routes);
        let progress_weight =
            leading_site.map_or(tolerance.progress_weight, |site| site.progress_weight);
        Objective {
            cost_here: field[view.map().index(me.at())].into(),
            field,
            progress_weight: progress_weight / view.rules().step_cost as f32,
            site,
            caution: tolerance.caution,
            tolls,
            barrier,
        }
    }

    /// Returns an objective in which each unit of walking cost towards an area scores 1, and nothing else matters.
    pub fn plain_objective(&self, goal: Area, routes: &mut Routes) -> Objective {
        let Situation { view, me, .. } = *self.situation;
        let Way {
            field,
            tolls,
            barrier,
        } = WayFinder::new(self.estimator).way_to(goal, false, routes);
        Objective {
            cost_here: field[view.map().index(me.at())].into(),
            field,
            progress_weight: 1.0,
            site: None,
            caution: 1.0,
            tolls,
            barrier,
        }
    }

    /// Picks the square to head for. An enemy that a goal makes valuable comes first, then any
    /// other enemy, and then a square to search.
    fn pursuit_square(&self, routes: &mut Routes) -> Square {
        let situation = self.situation;
        let me = situation.me;
        // Opening moves ignore where enemies have moved to. Otherwise everyone would close in on
        // whoever happened to move first.
        let view = match (
            me.initiative.is_opening_move,
            situation.view.level().header.fog,
        ) {
            (false, _) => situation.view,
            (true, false) => &situation.tables.initial_view,
            (true, true) => {
                let all = situation.view.map().area();
                return unsearched::next(situation.view, me, all, routes, situation.seed)
                    .unwrap_or(me.at());
            }
        };
        let is_target = |enemy: &CombatantState| {
            !situation.values.must_survive(enemy) && self.estimator.can_harm(enemy)
        };
        let is_priority = |enemy: &CombatantState| {
            situation.values.goal_value(enemy) >= PRIORITY_TARGET_SHARE * situation.values.win
        };
        let has_priority_target = situation.foes.iter().any(|foe| is_priority(foe.combatant));
        has_priority_target
            .then(|| {
                pursuit::attack_destination(view, me, routes, situation.seed, |enemy| {
                    is_priority(enemy) && is_target(enemy)
                })
            })
            .flatten()
            .or_else(|| pursuit::attack_destination(view, me, routes, situation.seed, is_target))
            .or_else(|| unsearched::next(view, me, view.map().area(), routes, situation.seed))
            // Even if the decider can harm nobody, it can draw fire while its friends wear the
            // armour down.
            .or_else(|| pursuit::attack_destination(view, me, routes, situation.seed, |_| true))
            .unwrap_or(me.at())
    }

    /// If the decider stands in an area that it must hold, finds where an enemy is, or may be,
    /// contesting that area.
    fn intruder_area(&self, site: GoalSite, routes: &mut Routes) -> Option<Area> {
        let Situation { view, me, .. } = *self.situation;
        if !site.is_to_hold || !site.area.contains(me.at()) {
            return None;
        }
        let square = pursuit::attack_destination(view, me, routes, self.situation.seed, |enemy| {
            site.area.contains(enemy.at())
        })
        .or_else(|| unsearched::next(view, me, site.area, routes, self.situation.seed))?;
        Some(Area::around(square, 0))
    }
}
