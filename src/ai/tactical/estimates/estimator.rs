//! Estimates what an attack will do, using the rules' own numbers.

use std::cell::Cell;
use std::sync::Arc;

use super::house_rules::HouseRuleEstimator;
use super::matchup::Matchup;
use crate::ai::tactical::math::{fast_max, fast_min};
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::attack_option::AttackOption;
use crate::ai::tactical::tables::combatant_info::AttackPotential;
use crate::ai::tactical::tables::house_rule_adjustment::HouseRuleAdjustment;
use crate::ai::tactical::tables::modifiers::NOT_ADJACENT;
use crate::ai::tactical::weights::{ACTION_VALUE, LONG_RANGE_SQUARES};
use crate::battle::RuleContext;
use crate::battle::Shock;
use crate::battle::queries::{initiative, modifiers, weapons};
use crate::battle::{Attack, CombatantState, Engagement, Guarding, Magazine, Mode, Surroundings};
use crate::grid::{Sightline, Terrain};
use crate::rules::stun;

#[derive(Clone, Copy)]
pub struct AttackEstimate {
    /// This is the sum of the attack's modifiers, excluding those from house rules.
    pub total: i32,
    /// The target can be expected to lose this many hit points.
    pub hp_loss: f32,
}

/// Predicts the damage and stun of attacks. One is shared by all the scorers of a decision.
pub struct Estimator<'a> {
    pub situation: &'a Situation<'a>,
    pub house_rules: HouseRuleEstimator<'a>,
    /// This counts the house rules that have been followed, so that a tangle of them cannot stall a decision.
    pub rules_scored: Cell<u32>,
}

impl<'a> Estimator<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self {
            situation,
            house_rules: HouseRuleEstimator::new(situation),
            rules_scored: Cell::new(0),
        }
    }

    #[inline(always)]
    pub fn matchup(
        &self,
        option: &'a AttackOption,
        magazines: &[Magazine],
        target: &CombatantState,
    ) -> Matchup<'a> {
        self.matchup_at_scale(option, option.scale(magazines), target)
    }

    #[inline(always)]
    pub fn matchup_at_scale(
        &self,
        option: &'a AttackOption,
        scale: f32,
        target: &CombatantState,
    ) -> Matchup<'a> {
        let tables = self.situation.tables.damage_tables(option, target);
        let wear = |range: usize| tables[range].per_hit.wear_value(target.health);
        Matchup {
            option,
            tables,
            wear: [
                wear(0),
                if Arc::ptr_eq(&tables[0], &tables[1]) {
                    wear(0)
                } else {
                    wear(1)
                },
            ],
            scale,
            most: fast_max(scale, 1.0) * target.health.hp as f32,
            modifiers: 0,
            adjustment: HouseRuleAdjustment::NONE,
            armour: self.situation.tables.armour_of(target) as u16,
            varies: false,
        }
    }

    /// Estimates one attack from where the two combatants stand, and applies the house rules for
    /// that attack to `matchup`. `line` runs from the attacker to the target, which must be in
    /// sight and in range.
    #[inline]
    pub fn estimate(
        &self,
        matchup: &mut Matchup,
        engagement: Engagement,
        line: Sightline,
    ) -> AttackEstimate {
        let view = self.situation.view;
        let estimate = self.estimate_without_adjusting(matchup, engagement, line);
        if !self.situation.tables.has_attack_rules {
            return estimate;
        }
        let Engagement {
            attack,
            attacker,
            target,
            ..
        } = engagement;
        let distance = attacker.at().distance(target.at());
        if !self.house_rules.try_cached_adjustment(
            matchup,
            attacker,
            target,
            distance,
            estimate.total,
        ) {
            let around = Surroundings {
                cover: line.target_has_cover(),
                braced: attack.boots || (!attacker.is_drifting() && line.has_backstop()),
                ..Surroundings::open(view, distance)
            };
            *matchup = matchup.adjusted(
                view,
                self.situation.tables.rules(),
                &engagement.attempt(around),
                estimate.total,
            );
        }
        AttackEstimate {
            hp_loss: matchup.hp_loss(distance, estimate.total),
            ..estimate
        }
    }

    #[inline]
    fn estimate_without_adjusting(
        &self,
        matchup: &Matchup,
        engagement: Engagement,
        line: Sightline,
    ) -> AttackEstimate {
        let situation = self.situation;
        let view = situation.view;
        if !self.is_in_the_tables(matchup, engagement) {
            return self.estimate_from_rules(matchup, engagement);
        }
        let Engagement {
            attack,
            attacker,
            target,
            ..
        } = engagement;
        let rules = view.rules();
        let distance = attacker.at().distance(target.at());
        let gravity = situation.tables.squares[view.map().index(attacker.at())].gravity;
        let is_braced = weapons::is_braced(view, attacker, target.at(), attack.boots);
        let is_in_the_dark = view.map().at(target.at()) == Terrain::Dark;
        let total = matchup.option.by_distance[distance as usize]
            + matchup.option.penalties[usize::from(gravity)][usize::from(is_braced)]
            + situation.tables.condition(attacker).attacking
            + situation.tables.condition(target).attacked
            + situation
                .tables
                .exposure(target.posture.prone)
                .at(distance, line.target_has_cover())
            + i32::from(is_in_the_dark) * situation.tables.darkness
            + attacker.posture.pace.attack_modifier(rules)
            + target.posture.pace.defence_modifier(rules)
            + i32::from(attack.mode.is_gunfire()) * attacker.aim.actions * rules.aim_bonus;
        // This makes every battle in the tests detect a mechanic whose modifier the tables lack.
        debug_assert_eq!(total, self.estimate_from_rules(matchup, engagement).total);
        AttackEstimate {
            total,
            hp_loss: matchup.hp_loss(distance, total),
        }
    }

    /// Returns whether the tables cover this attack. They hold the rules' results for ordinary
    /// attacks, and are several times quicker than asking the rules.
    #[inline]
    fn is_in_the_tables(&self, matchup: &Matchup, engagement: Engagement) -> bool {
        let Engagement {
            attack,
            attacker,
            target,
            ..
        } = engagement;
        matchup.option.has_fixed_modifiers
            & !(attacker.posture.prone && self.could_be_cramped(engagement))
            & !attack.defensive
            & (attack.held_back == matchup.option.attack.held_back)
            & (target.defending.guarding == Guarding::No)
            & (target.guard.ranks == 0)
    }

    fn could_be_cramped(
        &self,
        Engagement {
            attack, attacker, ..
        }: Engagement,
    ) -> bool {
        let view = self.situation.view;
        let is_beside = |other: &CombatantState| other.at().distance(attacker.at()) == 1;
        !attack.mode.is_gunfire() || view.standing().any(is_beside)
    }

    #[inline(never)]
    fn estimate_from_rules(&self, matchup: &Matchup, engagement: Engagement) -> AttackEstimate {
        let view = self.situation.view;
        let Ok(around) = engagement.surroundings(view) else {
            return AttackEstimate {
                total: 0,
                hp_loss: 0.0,
            };
        };
        let total = modifiers::of(view, &engagement.attempt(around)).total();
        let hp_loss = matchup.hp_loss(around.distance, total);
        AttackEstimate { total, hp_loss }
    }

    /// Scores an attack's stun dice. Only ticks that the victim has, or can owe, can be taken from
    /// it.
    pub fn stun_score(
        &self,
        attack: &Attack,
        cause: Shock,
        victim: &CombatantState,
        dice: i32,
    ) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let can_owe = view.rules().squad_turns;
        if dice == 0 || (victim.initiative.score <= 0 && !can_owe) {
            return 0.0;
        }
        let mean = stun::dice(view.rules(), dice, view.spec(victim).is_mook()).rounded_mean();
        let ticks = initiative::ticks_lost(
            view,
            RuleContext::in_attack(attack, me, victim),
            cause,
            mean,
        ) as f32;
        let cost = initiative::action_cost(view, victim) as f32;
        // The victim's last action needs only one tick, so on average it has half an action more
        // than its initiative pays for.
        let mut left = victim.initiative.score.max(0) as f32 + cost / 2.0;
        if victim.initiative.has_sure_action {
            left = (left - cost).max(0.0);
        }
        if can_owe {
            left += view.rules().initiative_dice.rounded_mean() as f32;
        }
        ticks.min(left) / cost * ACTION_VALUE
    }

    /// Estimates the hit points that the decider's best attack would take from this distance in the
    /// open.
    pub fn potential(&self, target: &CombatantState, distance: i32) -> f32 {
        self.best_in_the_open(target, distance, |matchup| {
            self.house_rules
                .adjust_in_the_open(matchup, self.situation.me, target, distance)
        })
    }

    #[inline(always)]
    fn best_in_the_open(
        &self,
        target: &CombatantState,
        distance: i32,
        adjustment: impl Fn(&mut Matchup<'a>),
    ) -> f32 {
        let mut best = 0.0;
        for option in self.situation.usable_attacks() {
            if option.mode() != Mode::Suppression && option.reaches(distance) {
                // A burst that is short of ammunition is treated as a full one.
                let mut matchup = self.matchup_at_scale(option, option.blows(), target);
                adjustment(&mut matchup);
                best = fast_max(best, matchup.estimate(distance, 0));
            }
        }
        best
    }

    pub fn potential_against(&self, target: &CombatantState) -> AttackPotential {
        let situation = self.situation;
        let loaded = situation
            .info
            .attack_options
            .iter()
            .fold(0, |bits, option| {
                bits << 1 | u64::from(situation.can_use(option))
            });
        let mut known = situation.info.potentials[situation.tables.armour_of(target)].borrow_mut();
        let potentials = match known.iter().find(|(known_for, _)| *known_for == loaded) {
            Some(&(_, potentials)) => potentials,
            None => {
                if known.is_full() {
                    known.clear();
                }
                let potentials = self.compute_potential(target);
                known.push((loaded, potentials));
                potentials
            }
        };
        let hp = target.health.hp as f32;
        AttackPotential {
            close: fast_min(potentials.close, hp),
            far: fast_min(potentials.far, hp),
        }
    }

    /// Scores the decider's best attacks on the nearest foe. Both scores are zero if no foe is in
    /// view.
    pub fn potential_against_nearest(&self) -> AttackPotential {
        self.situation
            .foes
            .first()
            .map_or(AttackPotential::default(), |foe| {
                let AttackPotential { close, far } = self.potential_against(foe.combatant);
                AttackPotential {
                    close: close * foe.weight,
                    far: far * foe.weight,
                }
            })
    }

    /// Computes the potential against the toughest combatant that might wear this armour, so that
    /// the result can be cached for all who wear it.
    #[cold]
    fn compute_potential(&self, wearer: &CombatantState) -> AttackPotential {
        let situation = self.situation;
        let target = &situation.tables.toughest_like(wearer);
        // The battle's starting state is used, so that the result does not depend on when it is
        // computed.
        let initial_view = &situation.tables.initial_view;
        let potential = |distance| {
            self.best_in_the_open(target, distance, |matchup| {
                let open = Surroundings::open(initial_view, distance);
                *matchup = matchup.adjusted_at(
                    initial_view,
                    situation.tables.rules(),
                    &initial_view[situation.me.id()],
                    target,
                    open,
                    0,
                );
            })
        };
        AttackPotential {
            close: fast_max(potential(1), potential(NOT_ADJACENT)),
            far: potential(LONG_RANGE_SQUARES),
        }
    }

    /// Returns whether any attack that the decider has, or could reload for, would get through the
    /// target's armour or wear it down.
    pub fn can_harm(&self, target: &CombatantState) -> bool {
        let situation = self.situation;
        situation.info.attack_options.iter().any(|option| {
            let tables = situation.tables.damage_tables(option, target);
            option.could_be_loaded(situation.magazines)
                && tables.iter().any(|table| !table.per_hit.is_harmless())
        }) || (situation.tables.has_attack_rules && self.potential(target, 1) > 0.0)
    }
}
