//! Finds where the decider wants to be, and scores progress towards it.

use smallvec::SmallVec;

use super::risk_tolerance::RiskTolerance;
use super::sites::GoalSite;
use crate::ai::routes::{CostField, NO_WAY, Routes};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::{DECISIVE, PRIORITY_TARGET_SHARE};
use crate::ai::{obstacles, pursuit, unsearched};
use crate::battle::CombatantState;
use crate::battle::queries::movement;
use crate::grid::{Area, Map, Square};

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
        let field = self.field_past_enemies(goal, is_urgent, routes);
        let progress_weight =
            leading_site.map_or(tolerance.progress_weight, |site| site.progress_weight);
        Objective {
            cost_here: field[view.map().index(me.at())].into(),
            field,
            progress_weight: progress_weight / view.rules().step_cost as f32,
            site,
            caution: tolerance.caution,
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

    /// Finds the way to a goal, going round any immobile enemies that block it. If the goal is
    /// urgent, the way goes round every enemy.
    fn field_past_enemies(&self, goal: Area, is_urgent: bool, routes: &mut Routes) -> CostField {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let max_step = situation.max_step();
        let mut direct = routes.field_to(goal, max_step).clone();
        if situation.tables.has_physics {
            direct = obstacles::detour(view, me, goal, &direct, routes).unwrap_or(direct);
        }
        if !is_urgent && !situation.tables.may_have_immobile {
            return direct;
        }
        let is_blocker = |enemy: &&&CombatantState| is_urgent || movement::speed(view, enemy) == 0;
        let mut blockers = situation.enemies.iter().filter(is_blocker).peekable();
        if blockers.peek().is_none() {
            return direct;
        }
        let blockers: SmallVec<[Square; 8]> = blockers.map(|enemy| enemy.at()).collect();
        if leads_past(view.map().deck(), &direct, me.at(), &blockers) {
            return direct;
        }
        let detour = routes.field_avoiding(goal, max_step, |square| {
            blockers.contains(&square) || obstacles::is_blocked(view, square)
        });
        if detour[view.map().index(me.at())] == NO_WAY {
            direct
        } else {
            detour
        }
    }
}

/// Returns whether following a field to ever lower costs arrives beside its goal without stepping
/// on a blocker.
fn leads_past(map: &Map, field: &CostField, from: Square, blockers: &[Square]) -> bool {
    let cost = |square: &Square| field[map.index(*square)];
    let mut here = from;
    while cost(&here) > 0 {
        let beside = map.steps(here).map(|step| here + step);
        let open = beside.filter(|next| cost(next) == 0 || !blockers.contains(next));
        match open.min_by_key(cost) {
            Some(next) if cost(&next) < cost(&here) => here = next,
            _ => return false,
        }
    }
    true
}
