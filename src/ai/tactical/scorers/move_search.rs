//! Decides whether to move before the deed, and where to.

use super::abilities::AbilityScorer;
use super::grenades::GrenadeScorer;
use super::move_scorer::MoveScorer;
use super::paths::PathScorer;
use super::shortlist::MAX_DUELS;
use super::support_actions::SupportScorer;
use crate::ai::routes::Routes;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::duel::{Duel, DuelEstimator};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::estimates::hazards::{hazard_risk, nearby_hazards, risk_by_ground};
use crate::ai::tactical::estimates::position::PaceEffects;
use crate::ai::tactical::goals::objective::ObjectiveFinder;
use crate::ai::tactical::goals::risk_tolerance::RiskTolerance;
use crate::ai::tactical::goals::sites::SiteFinder;
use crate::ai::tactical::house_rules::places::PlaceScorer;
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::weights::*;
use crate::ai::walks::{Destination, Walks};
use crate::battle::Waypoints;
use crate::battle::checks;
use crate::battle::queries::movement;
use crate::battle::{Order, Plan};
use crate::grid::Square;
use crate::level::house_rules::Cost;

/// Decides which moves need scoring, and compares them with staying put.
pub struct MoveSearch<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> MoveSearch<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    /// Leaves `choices` with the best move, or with no order if staying is best.
    pub fn score_moves(&self, routes: &mut Routes, choices: &mut BestChoice) {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let rules = view.rules();
        let run = (situation.speed / rules.crouch_divisor).max(rules.step_squares);
        let site = SiteFinder::new(self.estimator).best_site(routes);
        let ground_risks = risk_by_ground(situation);
        let still_attack = me.aim.actions * rules.aim_bonus;
        let mut duels = [None, None];
        // After an opening move, everyone will move again before anyone fires.
        let threats = if me.initiative.is_opening_move {
            &[]
        } else {
            &situation.foes[..]
        };
        if let Some(&nearest) = threats.first() {
            DuelEstimator::new(self.estimator).duel(nearest, run, &mut duels[0]);
        }
        let potentials = self.estimator.potential_against_nearest();

        // Scoring walks is most of a decision's work, so those that are seldom the best are
        // skipped.
        let shot = duels[0]
            .as_ref()
            .map_or(0.0, |duel| self.shot_from_here(duel, still_attack));
        let has_ground_to_gain = site.is_some_and(|site| site.could_outscore(shot));
        let hazards = nearby_hazards(situation);
        let has_path_rules = PathScorer::is_needed(self.estimator);
        let is_near_hazard = hazard_risk(situation, &hazards, me.at()) > 0.0
            || has_path_rules && PlaceScorer::new(self.estimator).staying(me).score < 0.0;
        let is_running_free = rules.crouch_attack >= 0 && rules.crouch_defence < 0;
        let may_prune = !has_ground_to_gain && !is_near_hazard && !choices.keeps_all();
        let may_stay = may_prune && !is_running_free && shot >= FAIR_SHOT;
        if may_stay && shot >= self.share_needed_to_stay(ground_risks) * potentials.close {
            return AbilityScorer::new(self.estimator).score(Cost::Move, -MIN_MOVE_GAIN, choices);
        }
        if may_prune && GrenadeScorer::new(self.estimator).could_push_foe_into_void(choices) {
            return;
        }
        let enough = (may_prune && !is_running_free)
            .then(|| FAIR_SHOT.max(STEPPING_SHARE * potentials.close));

        if let Some(&second) = threats.get(1) {
            DuelEstimator::new(self.estimator).duel(second, run, &mut duels[1]);
        }
        let scorer = MoveScorer {
            situation,
            estimator: self.estimator,
            objective: ObjectiveFinder::new(self.estimator).objective(
                site,
                RiskTolerance::new(situation, potentials),
                routes,
            ),
            duels: &duels,
            ground_risks,
            hazards: &hazards,
            shot_here: shot,
        };
        // A reload works as well after a step as it does here.
        let fallback_deed = SupportScorer::new(situation)
            .best_reload()
            .map_or(0.0, |reload| reload.score);

        let still = PaceEffects::still(still_attack, fallback_deed);
        let min_gain = if has_ground_to_gain {
            0.0
        } else if may_stay {
            MIN_MOVE_GAIN
        } else {
            MIN_MOVE_GAIN_PER_SPEED * situation.speed as f32
        };
        let min_gain = min_gain * situation.clock().patience();
        choices.restart(f32::NEG_INFINITY);
        let here = scorer.score_square(me.at(), 0, still, choices);
        let staying = here.map_or(0.0, |here| here.total) + min_gain + SQUARE_JITTER;

        choices.restart(staying);
        if situation.can_walk() && has_path_rules {
            self.score_paths(&scorer, enough, fallback_deed, routes, choices);
        } else if situation.can_walk() {
            let direct = |to| Some((Order::walk(to), 0.0));
            self.score_squares(&scorer, direct, enough, fallback_deed, routes, choices);
        }
        AbilityScorer::new(self.estimator).score(
            Cost::Move,
            staying - MIN_MOVE_GAIN - min_gain,
            choices,
        );
        if rules.jets {
            scorer.score_jets(fallback_deed, choices);
        }
    }

    /// Scores the squares within walking distance. On entry, `choices` must hold only the score for
    /// staying.
    fn score_squares(
        &self,
        scorer: &MoveScorer,
        walk_to: impl Fn(Square) -> Option<(Order, f32)> + Copy,
        enough: Option<f32>,
        fallback_deed: f32,
        routes: &mut Routes,
        choices: &mut BestChoice,
    ) {
        let Situation { view, me, .. } = *self.situation;
        let staying = choices.best.score;
        // The cached walks ignore objects altogether.
        if view.level().objects.is_empty() {
            let stored = routes.walks(view, me.at(), self.situation.speed);
            let best = scorer.score_walks(stored, walk_to, enough, fallback_deed, choices);
            if !best.is_some_and(|walk| self.is_obstructed(walk)) {
                return;
            }
        }
        let open = Walks::new(view.map(), movement::moves(view).into_iter());
        choices.restart(staying);
        scorer.score_walks(&open, walk_to, enough, fallback_deed, choices);
    }

    /// Does the same as [`Self::score_squares`] where a walk could set off a rule. If a promising walk would do harm, the
    /// safe walks get a shortlist of their own.
    #[inline(never)]
    fn score_paths(
        &self,
        scorer: &MoveScorer,
        enough: Option<f32>,
        fallback_deed: f32,
        routes: &mut Routes,
        choices: &mut BestChoice,
    ) {
        let paths = PathScorer::new(self.estimator, &scorer.objective);
        choices.restart(choices.best.score - paths.cost_of_staying(self.situation.me));
        let direct = |to| paths.walk(to, Waypoints::NONE);
        self.score_squares(scorer, direct, enough, fallback_deed, routes, choices);
        if paths.has_met_harm.get() {
            scorer.score_walks(
                &paths.safe_walks(),
                |to| paths.safe_walk(to),
                None,
                fallback_deed,
                choices,
            );
        }
    }

    fn shot_from_here(&self, duel: &Duel<'a>, added: i32) -> f32 {
        if !duel.foe.line.is_clear() {
            return 0.0;
        }
        let here = DuelEstimator::new(self.estimator).current_position(&duel.foe);
        if duel.varies {
            let still = PaceEffects::still(added, 0.0);
            return DuelEstimator::new(self.estimator)
                .duel_from(duel, here, self.situation.me.at(), 0, still)
                .offence(here, added);
        }
        duel.offence(here, added)
    }

    /// Returns how good an attack must be for the decider to stay where it is, as a share of its
    /// best attack at close range.
    fn share_needed_to_stay(&self, ground_risks: [f32; 3]) -> f32 {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let square_info = situation.tables.squares[view.map().index(me.at())];
        let is_safe_from =
            |foe: &Foe| !foe.line.is_clear() || foe.line.reversed().target_has_cover();
        if ground_risks[square_info.ground as usize] > 0.0
            || situation.values.must_survive(me)
            || situation.clock().is_on_our_side
        {
            f32::INFINITY
        } else if me.aim.actions > 0 || situation.foes.iter().take(MAX_DUELS).all(is_safe_from) {
            STAY_SHARE
        } else {
            STAY_IN_THE_OPEN_SHARE
        }
    }

    /// The cached walks ignore enemies and neutrals in the way, so a walk that passes near one has
    /// to be checked against the rules.
    fn is_obstructed(&self, walk: Destination) -> bool {
        let Situation { view, me, .. } = *self.situation;
        let to = walk.to();
        let costs = view.rules().walk_costs();
        let could_block = |at: Square| {
            costs.least(at - me.at()) + costs.least(to - at) <= costs.budget(walk.squares())
        };
        let is_as_stored =
            |plan| matches!(plan, Plan::Walk(real) if real.end.squares == walk.squares());
        let mut strangers = view.standing().filter(|other| !view.are_friends(me, other));
        strangers.any(|stranger| could_block(stranger.at()))
            && !checks::check(view, Order::walk(to)).is_ok_and(is_as_stored)
    }
}
