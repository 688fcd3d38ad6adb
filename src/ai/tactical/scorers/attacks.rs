//! Scores shots, bursts, suppression and strikes, using the rules' own numbers for each.

use super::recoil::RecoilScorer;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::chains::ChainEstimator;
use crate::ai::tactical::estimates::estimator::{AttackEstimate, Estimator};
use crate::ai::tactical::estimates::matchup::Matchup;
use crate::ai::tactical::goals::objective::Objective;
use crate::ai::tactical::house_rules::rule_scorer::RuleScorer;
use crate::ai::tactical::math::chance_of;
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::weights::*;
use crate::battle::Shock;
use crate::battle::queries::{attacks, defence, sight, skills};
use crate::battle::{Attack, CombatantState, Engagement, Mode, Order};
use crate::rules::close_combat::Style;

/// An attack on one target, together with the figures that its score came from.
#[derive(Clone, Copy)]
pub struct ScoredAttack<'a> {
    pub order: Order,
    matchup: Matchup<'a>,
    distance: i32,
    total: i32,
    weight: f32,
}

impl ScoredAttack<'_> {
    /// Returns how much less the attack would score if `added` were added to its modifiers.
    pub fn loss_from(&self, added: i32) -> f32 {
        let hp_loss = |total| self.matchup.hp_loss(self.distance, total);
        self.weight * (hp_loss(self.total) - hp_loss(self.total + added))
    }
}

/// Scores the attacks that the decider can make on a foe from where it stands.
pub struct AttackScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    chains: ChainEstimator<'a>,
    recoil: RecoilScorer<'a>,
}

impl<'a> AttackScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            chains: ChainEstimator::new(estimator.situation),
            recoil: RecoilScorer::new(estimator),
        }
    }

    /// Scores every attack on one foe, and keeps the best attack so far in `chosen`. `objective` is
    /// needed only where recoil could gain or lose ground that matters.
    pub fn score_attacks(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        choices: &mut BestChoice,
        chosen: &mut Option<ScoredAttack<'a>>,
    ) {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let target = foe.combatant;
        if foe.weight == 0.0 {
            return;
        }
        let is_known = sight::knows(view, me, target);
        if !is_known {
            let chance = chance_of(defence::spot_needed(view, me, Some(target)));
            let gain = chance * foe.weight * self.estimator.potential(target, foe.distance);
            choices.consider(SPOT + SPOT_SHARE * gain, Order::Spot);
        }
        for option in situation
            .usable_attacks()
            .filter(|known| known.reaches(foe.distance))
        {
            let is_suppression = option.mode() == Mode::Suppression;
            let needs_scoring = if is_suppression {
                // Against a lone enemy, suppression achieves little more than its stun.
                choices.could_use(MAX_LONE_SUPPRESSION_SCORE)
                    || situation.tables.must_score_all
                    || !self.is_lone(target)
            } else {
                is_known
            };
            if !needs_scoring {
                continue;
            }
            let matchup = self.estimator.matchup(option, situation.magazines, target);
            let attack = Attack {
                target: target.id().into(),
                rounds: option.rounds(situation.magazines),
                ..option.attack
            };
            if is_suppression {
                self.score_suppression(objective, foe, matchup, &attack, choices);
                continue;
            }
            let to_beat = choices.best.score;
            let scored = self.score_attack(objective, foe, matchup, &attack, choices);
            if choices.best.score > to_beat {
                *chosen = Some(scored);
            }
        }
    }

    fn score_attack(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        mut matchup: Matchup<'a>,
        attack: &Attack,
        choices: &mut BestChoice,
    ) -> ScoredAttack<'a> {
        let Situation { view, me, .. } = *self.situation;
        let rules = view.rules();
        let target = foe.combatant;
        let engagement = Engagement::new(attack, me, target);
        let estimate = self.estimator.estimate(&mut matchup, engagement, foe.line);
        let mut scored = ScoredAttack {
            order: Order::fire(target.id(), attack.weapon, attack.mode == Mode::Burst),
            matchup,
            distance: foe.distance,
            total: estimate.total,
            weight: foe.weight,
        };
        let by_rules = RuleScorer::new(self.estimator).attack(attack, target, || {
            matchup.expected(foe.distance, estimate.total)
        });
        if attack.mode.is_strike() {
            scored.order =
                self.strike_order(attack, target, estimate.total + matchup.adjustment.needed);
            choices.consider(foe.weight * estimate.hp_loss + by_rules, scored.order);
            return scored;
        }
        let side_effects = by_rules - matchup.option.round_cost * attack.rounds as f32;
        let shove = |total| match rules.impact_push {
            true => self
                .chains
                .foe_knockback_score(attack, &matchup, foe.distance, total),
            false => 0.0,
        };
        let score = foe.weight * estimate.hp_loss + shove(estimate.total) + side_effects;
        // Aiming gives up this shot to improve the next one, which helps only if the target is
        // still there by then.
        if score < MAX_AIM_SCORE
            && choices.could_use(MAX_AIM_SCORE)
            && me.aim.actions < rules.aim_limit
        {
            choices.consider(-AIM_SHARE * scored.loss_from(rules.aim_bonus), Order::Aim);
        }
        if self.situation.tables.must_score_all && me.aim.actions < rules.aim_limit {
            let mut aimed = *me;
            aimed.aim.actions += 1;
            let later = self.estimator.estimate(
                &mut { matchup },
                Engagement::new(attack, &aimed, target),
                foe.line,
            );
            choices.consider(
                AIM_SHARE * foe.weight * (later.hp_loss - estimate.hp_loss),
                Order::Aim,
            );
        }
        let could_brace = me.boots.uses > 0 && view.board().gravity(me.at()) < rules.low_gravity;
        let could_ram = rules.collisions && attack.mode == Mode::Burst;
        if !(could_brace
            || could_ram
            || objective.is_some_and(Objective::is_urgent)
            || choices.could_use(score))
        {
            return scored;
        }
        let bystanders = attacks::bystanders(view, engagement);
        let risk: f32 = bystanders.iter().map(|other| self.stray_risk(other)).sum();
        let ground = self.recoil.recoil_score(objective, attack, me, target.at());
        choices.consider(score - risk + ground, scored.order);
        if could_brace {
            let attack = Attack {
                boots: true,
                ..*attack
            };
            let braced = self.estimator.estimate(
                &mut { matchup },
                Engagement::new(&attack, me, target),
                foe.line,
            );
            let score = foe.weight * braced.hp_loss + shove(braced.total) - risk + side_effects
                - BOOTS_COST;
            choices.consider(score, with_boots(scored.order));
        }
        scored
    }

    #[inline(never)]
    fn score_suppression(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        mut matchup: Matchup,
        attack: &Attack,
        choices: &mut BestChoice,
    ) {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let at = foe.combatant.at();
        let engagement = Engagement::new(attack, me, foe.combatant);
        let AttackEstimate { total, hp_loss } =
            self.estimator.estimate(&mut matchup, engagement, foe.line);
        let mut score = -matchup.option.round_cost * attack.rounds as f32;
        for victim in &attacks::caught_by_suppression(view, me, at) {
            let flinches = 1.0 - chance_of(defence::nerve_needed(view, victim));
            let stun = self.estimator.stun_score(
                attack,
                Shock::Suppression,
                victim,
                view.rules().suppression_stun,
            );
            let harm = hp_loss * situation.values.weight(victim) + flinches * stun;
            score += RuleScorer::new(self.estimator)
                .attack(attack, victim, || matchup.expected(foe.distance, total));
            score += match victim {
                _ if situation.values.is_vital(victim) => -DECISIVE,
                _ if situation.values.wants_unharmed(victim) => -FRIEND_FACTOR * harm,
                _ => harm,
            };
        }
        if objective.is_some_and(Objective::is_urgent) || choices.could_use(score) {
            let ground = self.recoil.recoil_score(objective, attack, me, at);
            choices.consider(score + ground, Order::suppress(attack.weapon, at));
        }
    }

    /// Returns whether suppressing an enemy's square would catch no other enemy.
    fn is_lone(&self, target: &CombatantState) -> bool {
        let view = self.situation.view;
        let radius = view.rules().suppression_radius;
        let is_near = |other: &&&CombatantState| other.at().distance(target.at()) <= radius;
        self.situation.enemies.iter().filter(is_near).count() == 1
    }

    /// Returns the cost of the risk that stray flechettes hit a bystander.
    fn stray_risk(&self, bystander: &CombatantState) -> f32 {
        match bystander {
            _ if self.situation.values.is_vital(bystander) => DECISIVE,
            _ if self.situation.values.wants_unharmed(bystander) => FRIEND_AT_RISK,
            _ => 0.0,
        }
    }

    /// Builds the order for a strike. Skill ranks that would add nothing to the chance of hitting
    /// are held back as guard.
    fn strike_order(&self, attack: &Attack, target: &CombatantState, total: i32) -> Order {
        let Situation { view, me, .. } = *self.situation;
        let skill = skills::with_weapon(view, me, attack.weapon);
        let can_guard =
            attack.mode == Mode::Strike && skills::style(view, me, attack.weapon) != Style::Weapon;
        let to_spare = if can_guard { total - SURE_STRIKE } else { 0 };
        Order::Strike {
            target: target.id().into(),
            weapon: attack.weapon,
            split: attack.held_back.min(skill - 1).max(0) as u8,
            guard: (to_spare / view.rules().per_skill.max(1)).clamp(0, skill) as u8,
            defensive: false,
        }
    }
}

fn with_boots(mut order: Order) -> Order {
    if let Order::Fire { boots, .. } = &mut order {
        *boots = true;
    }
    order
}
