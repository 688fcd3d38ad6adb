//! Finds the best deed from where the decider stands.

use super::abilities::AbilityScorer;
use super::attacks::AttackScorer;
use super::charges::ChargeScorer;
use super::grenades::GrenadeScorer;
use super::guarding::GuardScorer;
use super::objects::ObjectScorer;
use super::recoil::RecoilScorer;
use super::smoke::SmokeScorer;
use super::support_actions::SupportScorer;
use crate::ai::routes::Routes;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::goals::objective::ObjectiveFinder;
use crate::ai::tactical::goals::risk_tolerance::RiskTolerance;
use crate::ai::tactical::goals::sites::SiteFinder;
use crate::ai::tactical::situation::Situation;
use crate::level::house_rules::Cost;

/// Runs the scorer for each kind of deed.
pub struct DeedScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> DeedScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    pub fn score_deeds(&self, routes: &mut Routes, choices: &mut BestChoice) {
        let Self {
            situation,
            estimator,
        } = *self;
        let Situation { view, me, .. } = *situation;
        if me.can_do_deed().is_err() {
            return ChargeScorer::new(estimator).score_charges(choices);
        }
        // Only recoil can make a deed gain or lose ground.
        let has_a_target = situation.foes.iter().any(|foe| foe.line.is_clear());
        let can_recoil = (has_a_target || situation.info.has_area_to_reach)
            && view.board().is_weightless(me.at())
            && situation
                .usable_attacks()
                .any(|known| known.mode().is_autofire());
        let site = can_recoil
            .then(|| SiteFinder::new(estimator).best_site(routes))
            .flatten();
        let objective = site
            .filter(|site| site.is_urgent() || site.area.contains(me.at()))
            .map(|site| {
                ObjectiveFinder::new(estimator).objective(
                    Some(site),
                    RiskTolerance::INDIFFERENT,
                    routes,
                )
            });
        let mut chosen = None;
        for foe in situation.foes.iter().filter(|foe| foe.line.is_clear()) {
            AttackScorer::new(estimator).score_attacks(
                objective.as_ref(),
                foe,
                choices,
                &mut chosen,
            );
        }
        ChargeScorer::new(estimator).score_charges(choices);
        GrenadeScorer::new(estimator).score_throws(choices);
        SupportScorer::new(situation).score_support_actions(choices);
        let objects = ObjectScorer::new(estimator);
        if situation.tables.has_physics && situation.attention.to_gear {
            objects.score_object_attacks(choices);
        }
        SmokeScorer::new(estimator).score_throws(routes, choices);
        AbilityScorer::new(estimator).score(Cost::Deed, 0.0, choices);
        objects.score_objects_with_rules(choices);
        if situation.info.has_object_goals {
            objects.score_object_goals(choices);
        }
        if !view.object_states().is_empty() && choices.could_use(objects.clearing_score()) {
            objects.score_demolition(routes, choices);
        }
        if let Some(objective) = objective.filter(|objective| objective.is_urgent()) {
            RecoilScorer::new(estimator).score_travel(&objective, choices);
        }
        GuardScorer::new(estimator).score_guarding(chosen, choices);
    }
}
