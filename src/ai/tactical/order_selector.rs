//! Works out which kind of order the decider should give next.

use super::best_choice::BestChoice;
use super::estimates::estimator::Estimator;
use super::estimates::hazards::{hazard_risk, nearby_hazards};
use super::goals::objective::ObjectiveFinder;
use super::goals::risk_tolerance::RiskTolerance;
use super::goals::sites::SiteFinder;
use super::scorers::abilities::AbilityScorer;
use super::scorers::choices;
use super::scorers::deeds::DeedScorer;
use super::scorers::flee::FleeScorer;
use super::scorers::jets::JetScorer;
use super::scorers::move_search::MoveSearch;
use super::scorers::objects::ObjectScorer;
use super::scorers::reactions::ReactionScorer;
use super::scorers::recoil::RecoilScorer;
use super::scorers::smoke::SmokeScorer;
use super::situation::Situation;
use super::weights::*;
use crate::ai::obstacles;
use crate::ai::routes::Routes;
use crate::battle::{CombatantState, Order, View};
use crate::level::Behaviour;
use crate::level::house_rules::Cost;

/// Returns the only possible order, in the case where finding it needs no scoring.
pub fn forced_order(view: &View, me: &CombatantState) -> Option<Order> {
    let is_alone = || {
        view.opponents_of(me.side())
            .all(|enemy| enemy.at().distance(me.at()) > 1)
    };
    let could_act_for_free = || !view.level().house_rules.abilities.is_empty();
    (me.has_moved()
        && me.can_do_deed().is_err()
        && view.question().is_none()
        && is_alone()
        && !could_act_for_free())
    .then_some(Order::End)
}

/// Runs the scorers in order of priority until one of them gives an order.
pub struct OrderSelector<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> OrderSelector<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    pub fn select(&self, routes: &mut Routes, choices: &mut BestChoice) -> Order {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        if let Some(question) = view.defence_question() {
            return ReactionScorer::new(self.estimator).best_reaction(question, choices);
        }
        if let Some(choice) = view.choice() {
            return choices::answer(self.estimator, choice);
        }
        if situation.info.behaviour == Behaviour::Flee {
            return FleeScorer::new(self.estimator).best_order(routes, choices);
        }
        if view.level().is_scripted
            && let Some(order) = self.free_order(choices)
        {
            return order;
        }
        if !me.has_moved()
            && let Some(order) = self.urgent_smoke(routes, choices)
        {
            return order;
        }
        if situation.info.has_object_goals
            && let Some(order) = self.immediate_object_goal(routes, choices)
        {
            return order;
        }
        if situation.tables.has_physics
            && let Some(order) = self
                .door_to_open(routes)
                .filter(|&order| situation.tactic_filter.allows(order))
                .or_else(|| self.immediate_ram_or_deed(routes, choices))
        {
            return order;
        }
        let ignores_moves = !situation.attention.to_better_places
            && self.has_a_fair_shot()
            && !SiteFinder::new(self.estimator).is_needed_elsewhere(routes);
        if situation.can_move() && !ignores_moves {
            MoveSearch::new(self.estimator).score_moves(routes, choices);
            if !matches!(choices.best.order, Order::End) {
                return choices.best.order;
            }
            choices.restart(0.0);
        }
        if me.is_drifting()
            && !me.has_moved()
            && let Some(order) = RecoilScorer::new(self.estimator).stop_drifting(routes)
        {
            return order;
        }
        let could_stand = me.posture.prone && !me.has_moved();
        if could_stand && !self.should_stay_prone(routes) {
            return Order::StandUp;
        }
        DeedScorer::new(self.estimator).score_deeds(routes, choices);
        if could_stand {
            let enough = STAY_PRONE_SHARE * self.estimator.potential_against_nearest().close;
            if choices.best.score < enough.max(FAIR_SHOT) {
                return Order::StandUp;
            }
        }
        choices.best.order
    }

    /// Returns an order that does some good and uses up neither the move nor the deed. It leaves `choices` reset.
    fn free_order(&self, choices: &mut BestChoice) -> Option<Order> {
        let Situation { view, me, .. } = *self.situation;
        AbilityScorer::new(self.estimator).score(Cost::Free, 0.0, choices);
        // An ability that takes the move is otherwise scored together with the walks.
        if !self.situation.can_move() {
            AbilityScorer::new(self.estimator).score(Cost::Move, -MIN_MOVE_GAIN, choices);
        }
        let may_set_answers = view.level().header.fog && !me.has_moved();
        choices
            .take()
            .or_else(|| may_set_answers.then(|| choices::standing_answer_to_set(self.estimator))?)
    }

    /// Returns a throw of smoke, if moving without it would risk much of the decider's life. It leaves `choices` reset.
    #[inline]
    fn urgent_smoke(&self, routes: &mut Routes, choices: &mut BestChoice) -> Option<Order> {
        let situation = self.situation;
        situation.info.smoke_grenades.first()?;
        choices.restart(URGENT_SMOKE_SHARE * (situation.me.health.hp as f32 + LIFE_VALUE));
        SmokeScorer::new(self.estimator).score_throws(routes, choices);
        choices.take()
    }

    /// Returns the best deed, if a goal to use or destroy an object can be advanced well enough
    /// without moving. It leaves `choices` reset.
    fn immediate_object_goal(
        &self,
        routes: &mut Routes,
        choices: &mut BestChoice,
    ) -> Option<Order> {
        self.situation.me.can_do_deed().ok()?;
        choices.restart(FAIR_SABOTAGE_SHARE * OBJECT_GOAL_SHARE * self.situation.values.win);
        ObjectScorer::new(self.estimator).score_object_goals(choices);
        if choices.best.order != Order::End {
            DeedScorer::new(self.estimator).score_deeds(routes, choices);
        }
        choices.take()
    }

    /// Returns the order to open an adjacent door, if that door is on the way to the decider's
    /// objective.
    fn door_to_open(&self, routes: &mut Routes) -> Option<Order> {
        let Situation { view, me, .. } = *self.situation;
        obstacles::closed_doors_beside(view, me).next()?;
        let objective = ObjectiveFinder::new(self.estimator).objective(
            SiteFinder::new(self.estimator).best_site(routes),
            RiskTolerance::INDIFFERENT,
            routes,
        );
        let is_trap = |order: &Order| matches!(*order, Order::Use { object } if AbilityScorer::new(self.estimator).use_score(object) <= -DECISIVE / 2.0);
        obstacles::door_to_open(view, me, &objective.field).filter(|order| !is_trap(order))
    }

    /// Looks for a ram, or a deed that sets off a chain reaction, that is too good to walk away
    /// from. Squares are scored without chain reactions, so this has to come before any move. It
    /// leaves `choices` reset.
    fn immediate_ram_or_deed(
        &self,
        routes: &mut Routes,
        choices: &mut BestChoice,
    ) -> Option<Order> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        if me.has_moved()
            || situation.foes.is_empty()
            || SiteFinder::new(self.estimator).is_needed_elsewhere(routes)
        {
            return None;
        }
        DeedScorer::new(self.estimator).score_deeds(routes, choices);
        let deed = choices.best;
        choices.restart(if view.rules().deed_after_ram {
            FAIR_RAM
        } else {
            deed.score.max(FAIR_RAM)
        });
        JetScorer::new(situation).score_rams(choices);
        let ram = choices.take();
        // A drift must be dealt with before the deed, because the deed ends the action.
        let is_great = deed.score >= GREAT_DEED
            && deed.score
                >= GREAT_DEED + hazard_risk(situation, &nearby_hazards(situation), me.at())
            && !me.is_drifting()
            && !matches!(deed.order, Order::Reload { .. });
        ram.or(is_great.then_some(deed.order))
    }

    fn should_stay_prone(&self, routes: &mut Routes) -> bool {
        self.situation.foes.iter().any(|foe| foe.line.is_clear())
            && self
                .situation
                .foes
                .iter()
                .all(|foe| foe.distance > STAND_UP_SQUARES)
            && !SiteFinder::new(self.estimator).is_needed_elsewhere(routes)
    }

    fn has_a_fair_shot(&self) -> bool {
        let mut in_sight = self.situation.foes.iter().filter(|foe| foe.line.is_clear());
        in_sight.any(|foe| self.estimator.potential(foe.combatant, foe.distance) >= FAIR_SHOT)
    }
}
