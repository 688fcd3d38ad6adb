//! Scores the Overbear order.

use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::house_rules::rule_scorer::RuleScorer;
use crate::ai::tactical::math::chance_of;
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::tables::level_tables::Ground;
use crate::ai::tactical::weights::{KNOCKDOWN, MAX_KNOCKDOWN_SCORE, NEAR_VOID_SQUARES};
use crate::battle::Shock;
use crate::battle::queries::sight;
use crate::battle::{Attack, CombatantState, Engagement, Mode, Order, Stop};
use crate::grid::Square;
use crate::level::WeaponId;

/// Scores running at a foe to knock it down or push it.
pub struct ChargeScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    chains: ChainEstimator<'a>,
}

impl<'a> ChargeScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            chains: ChainEstimator::new(estimator.situation),
        }
    }

    pub fn score_charges(&self, choices: &mut BestChoice) {
        let me = self.situation.me;
        for foe in self
            .situation
            .foes
            .iter()
            .filter(|foe| foe.distance == 1 && foe.line.is_clear())
        {
            let needs_scoring = |most| choices.could_use(most);
            if let Some(score) = self.charge_score(foe, me.at(), me.posture.walked, needs_scoring) {
                choices.consider(score, Order::overbear(foe.combatant.id()));
            }
        }
    }

    /// Scores an Overbear after a run of this many squares. `is_of_use` is given an upper limit of
    /// the score, so that a hopeless Overbear can be skipped.
    #[inline]
    pub fn charge_score(
        &self,
        foe: &Foe,
        from: Square,
        squares: i32,
        is_of_use: impl FnOnce(f32) -> bool,
    ) -> Option<f32> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let at = foe.combatant.at();
        let could_be_lost = || {
            let shove = from.direction(at) * NEAR_VOID_SQUARES;
            situation.tables.squares[view.map().index(at)].ground == Ground::NearVoid
                && view.board().slide(at, shove).stop == Some(Stop::Void)
        };
        let needs_scoring = squares
            >= crate::rules::close_combat::run_up(view.rules(), situation.speed)
            && !me.initiative.is_opening_move
            && (is_of_use(MAX_KNOCKDOWN_SCORE)
                || situation.tables.must_score_all
                || view.rules().collisions
                || could_be_lost());
        needs_scoring.then(|| self.overbear_score(foe, &me.placed(from)))
    }

    /// `charger` is the decider, placed on the square that it would charge from.
    #[inline(never)]
    fn overbear_score(&self, foe: &Foe, charger: &CombatantState) -> f32 {
        let view = self.situation.view;
        let target = foe.combatant;
        let attack = Attack::new(charger.id(), target.id(), WeaponId::UNARMED, Mode::Overbear);
        let engagement = Engagement::new(&attack, charger, target);
        let volley = engagement.volley(view).ok();
        let needed = volley.and_then(|volley| volley.needed(view.rules()));
        let Some(needed) =
            needed.filter(|_| foe.weight > 0.0 && sight::knows(view, charger, target))
        else {
            return f32::NEG_INFINITY;
        };
        let mean_margin = needed / 2;
        let resists = chance_of(engagement.resist_needed(view, mean_margin));
        let mut score = 0.0;
        if target.can_be_knocked_down() {
            score += KNOCKDOWN
                + self.estimator.stun_score(
                    &attack,
                    Shock::Knockdown,
                    target,
                    view.rules().knockdown_stun,
                );
        }
        if let Some(push) = engagement.overbear_push(view) {
            score += self.chains.push_score(push, MeanDice::default());
        }
        let chance = chance_of(needed);
        let by_rules = RuleScorer::new(self.estimator).attack(&attack, target, || ExpectedDamage {
            chance,
            hits: chance,
            damage: 0.0,
        });
        chance * (1.0 - resists) * score + by_rules
    }
}
