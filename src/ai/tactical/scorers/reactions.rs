//! Decides whether a defensive reaction is worth the action that it costs.

use super::support_actions::SupportScorer;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::estimates::matchup::Matchup;
use crate::ai::tactical::math::chance_of;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::*;
use crate::battle::queries::{defence, pushes, sight};
use crate::battle::{Attack, DefenceQuestion, Engagement, Order, Stop};

/// Scores the ways of reacting to an attack on the decider.
pub struct ReactionScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> ReactionScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    pub fn best_reaction(&self, question: &DefenceQuestion, choices: &mut BestChoice) -> Order {
        let Situation { view, me, .. } = *self.situation;
        let Some(attacker) = view.combatant(question.attack.who) else {
            return Order::Decline;
        };
        let engagement = Engagement::new(&question.attack, attacker, me);
        match question.resist_needed {
            Some(needed) => self.resist_or_not(engagement, needed),
            None if !self.situation.attention.to_defence => Order::Decline,
            None if !sight::knows(view, me, attacker) => Order::Spot,
            None => self.best_defence(engagement, choices),
        }
    }

    fn resist_or_not(&self, engagement: Engagement, needed: i32) -> Order {
        let view = self.situation.view;
        let motion = engagement
            .overbear_push(view)
            .and_then(|push| pushes::motion(view, &push));
        let expected_loss = match motion.and_then(|motion| motion.slide.stop) {
            Some(Stop::Void) => DECISIVE,
            _ => OVERBORNE_COST,
        };
        if expected_loss * chance_of(needed)
            > reaction_cost(self.deed_given_up(engagement), REACTION_SHARE)
        {
            Order::Resist
        } else {
            Order::Decline
        }
    }

    fn deed_given_up(&self, Engagement { attacker, .. }: Engagement) -> f32 {
        let situation = self.situation;
        let distance = attacker.at().distance(situation.me.at());
        let attack =
            self.estimator.potential(attacker, distance) * situation.values.weight(attacker);
        // If the gun is empty, the deed that is put off is a reload.
        attack.max(
            SupportScorer::new(situation)
                .best_reload()
                .map_or(0.0, |reload| reload.score),
        )
    }

    fn best_defence(&self, engagement: Engagement, choices: &mut BestChoice) -> Order {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let Some(mut matchup) = self.incoming_matchup(engagement.attack) else {
            return Order::Decline;
        };
        let from = engagement.attacker.at();
        let outlook = view.map().outlook(from);
        let line_here = outlook.towards(me.at());
        if !line_here.is_clear() {
            return Order::Decline;
        }
        let distance_here = from.distance(me.at());
        let weight = situation.values.weight(me);
        let unanswered = self.estimator.estimate(&mut matchup, engagement, line_here);
        let expected_loss = unanswered.hp_loss * weight;
        if expected_loss <= MIN_REACTION_COST {
            return Order::Decline;
        }
        // The stun from a wound may take the action away in any case.
        let would_wound = matchup.would_wound(distance_here, unanswered.total);
        let given_up = self.deed_given_up(engagement);
        let [escape_price, price] = if would_wound {
            [REACTION_SHARE, PARTIAL_DEFENCE_SHARE]
        } else {
            [1.0; 2]
        }
        .map(|share| reaction_cost(given_up, share));
        if expected_loss <= escape_price {
            return Order::Decline;
        }
        let saved_by_adding = |added| {
            expected_loss - weight * matchup.hp_loss(distance_here, unanswered.total + added)
        };
        let dodge = self.mean_dodge_degrees() * view.rules().dodge_per_degree;
        choices.consider(saved_by_adding(dodge) - price, Order::Dodge);

        let exposed = situation
            .tables
            .exposure(me.posture.prone)
            .at(distance_here, line_here.target_has_cover());
        for to in defence::dive_squares(view, me) {
            if !choices.could_use(expected_loss - escape_price - DIVE_PRONE_COST + DEED_JITTER) {
                break;
            }
            let line = outlook.towards(to);
            let distance = from.distance(to);
            let mut gain = expected_loss - escape_price;
            if line.is_clear() && matchup.option.reaches(distance) {
                if !choices.could_use(expected_loss - price - DIVE_PRONE_COST + DEED_JITTER) {
                    continue;
                }
                let by_distance = &matchup.option.by_distance;
                let added = situation
                    .tables
                    .exposure(true)
                    .at(distance, line.target_has_cover())
                    - exposed
                    + by_distance[distance as usize]
                    - by_distance[distance_here as usize];
                gain = expected_loss
                    - weight * matchup.hp_loss(distance, unanswered.total + added)
                    - price;
            }
            choices.consider_with_jitter(gain - DIVE_PRONE_COST, DEED_JITTER, Order::Dive { to });
        }
        match choices.best.order {
            Order::End => Order::Decline,
            order => order,
        }
    }

    /// Returns the mean degrees of success of a dodge, rounded, with a failed dodge counting as
    /// none.
    fn mean_dodge_degrees(&self) -> i32 {
        let Situation { view, me, .. } = *self.situation;
        let width = view.rules().degree_width;
        let needed = defence::dodge_needed(view, me).clamp(0, 100);
        let over_all_rolls = needed * (needed + width) / (2 * width);
        (over_all_rolls + 50) / 100
    }

    fn incoming_matchup(
        &self,
        &Attack {
            who, weapon, mode, ..
        }: &Attack,
    ) -> Option<Matchup<'_>> {
        let situation = self.situation;
        let mut attack_options = situation.tables.info(who).attack_options.iter();
        let option =
            attack_options.find(|known| known.attack.weapon == weapon && known.mode() == mode)?;
        // The ammunition has already been spent, so the attack is assumed to fire as many rounds as
        // it would at the start of the battle.
        Some(self.estimator.matchup(
            option,
            situation.tables.initial_view.magazines(who),
            situation.me,
        ))
    }
}

/// Returns the cost of a defensive action. `share` says how much of the attack that is given up for
/// it counts.
fn reaction_cost(given_up: f32, share: f32) -> f32 {
    MIN_REACTION_COST.max(share * given_up)
}
