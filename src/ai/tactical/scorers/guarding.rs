//! Scores hiding, total defence and defensive attacks.

use super::attacks::ScoredAttack;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::duel::DuelEstimator;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::goals::risk_tolerance::base_caution;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::*;
use crate::battle::queries::{modifiers, sight};
use crate::battle::{Guarding, Order};
use crate::grid::Terrain;

/// The cost of the enemy fire that the decider is exposed to, for each way of guarding.
#[derive(Default)]
struct IncomingFire {
    unguarded: f32,
    defensive: f32,
    total_defence: f32,
}

/// Scores the deeds that protect the decider until its next action.
pub struct GuardScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> GuardScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    /// Scores hiding, total defence, and making the `chosen` attack defensively.
    pub fn score_guarding(&self, chosen: Option<ScoredAttack>, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        let chosen = chosen.filter(|chosen| chosen.order == choices.best.order);
        let accuracy_lost = chosen.map(|chosen| chosen.loss_from(view.rules().defensive_attack));
        let can_hide = view.map().at(me.at()) == Terrain::Dark
            && self.situation.foes.iter().any(|foe| {
                sight::conceals(view, me.at(), foe.combatant.at())
                    && sight::knows(view, foe.combatant, me)
            });
        let is_idle = choices.could_use(MAX_GUARD_SCORE);
        if !(can_hide || is_idle || accuracy_lost.is_some_and(|lost| lost < MAX_GUARD_SCORE)) {
            return;
        }
        let fire = self.incoming_fire();
        let protection = fire.unguarded - fire.defensive;
        if let Some(lost) = accuracy_lost.filter(|&lost| lost < protection) {
            let order = defensively(choices.best.order);
            choices.consider(choices.best.score + protection - lost, order);
        }

        let saved = fire.unguarded - fire.total_defence;
        if saved > 0.0 {
            choices.consider(TOTAL_DEFENCE_SHARE * saved, Order::TotalDefence);
        }
        if can_hide && fire.unguarded > 0.0 {
            choices.consider(HIDE + HIDE_SHARE * fire.unguarded, Order::Hide);
        }
    }

    fn incoming_fire(&self) -> IncomingFire {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let caution = base_caution(situation, situation.clock());
        let duels = DuelEstimator::new(self.estimator);
        let mut fire = IncomingFire::default();
        for foe in situation.foes.iter().filter(|foe| foe.line.is_clear()) {
            let Some(threat) = duels.threat(foe.combatant) else {
                continue;
            };
            let position = duels.current_position(foe);
            let risk = |guarding| {
                caution
                    * threat.danger(
                        situation,
                        position,
                        modifiers::guarding_modifier(view, me, guarding),
                    )
            };
            fire.unguarded += risk(Guarding::No);
            fire.defensive += risk(Guarding::Defensively);
            fire.total_defence += risk(Guarding::Totally);
        }
        fire
    }
}

fn defensively(mut order: Order) -> Order {
    if let Order::Fire { defensive, .. } | Order::Strike { defensive, .. } = &mut order {
        *defensive = true;
    }
    order
}
