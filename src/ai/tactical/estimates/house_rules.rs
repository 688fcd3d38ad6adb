//! Applies house rules to matchups, using cached adjustments wherever it can.

use std::cell::Cell;

use super::matchup::Matchup;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::house_rule_adjustment::{ATTACK_NUMBERS, HouseRuleAdjustment};
use crate::battle::queries::{facts, numbers};
use crate::battle::{CombatantState, RuleContext, Surroundings};
use crate::level::CombatantId;
use crate::level::formula::{FormulaInputs, Role};

/// Finds the adjustments that house rules make to the attacks of one decision.
pub struct HouseRuleEstimator<'a> {
    situation: &'a Situation<'a>,
    /// This caches the last result of [`Self::reads_between`] for an attack on the decider, and for
    /// an attack by the decider.
    last_pairs: [Cell<(Option<[CombatantId; 2]>, FormulaInputs)>; 2],
}

impl<'a> HouseRuleEstimator<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self {
            situation,
            last_pairs: Default::default(),
        }
    }

    /// Returns which parts of the situation are read by the house rules that could apply between
    /// these two combatants. Usually no rule can apply.
    #[inline(always)]
    pub fn reads_between(
        &self,
        attacker: &CombatantState,
        target: &CombatantState,
    ) -> FormulaInputs {
        let pair = Some([attacker.id(), target.id()]);
        let memo = &self.last_pairs[usize::from(attacker.id() == self.situation.me.id())];
        if memo.get().0 != pair {
            memo.set((pair, self.find_reads(attacker, target)));
        }
        memo.get().1
    }

    #[inline(never)]
    fn find_reads(&self, attacker: &CombatantState, target: &CombatantState) -> FormulaInputs {
        let view = self.situation.view;
        if self.situation.tables.rules().restrictions_read_position {
            return FormulaInputs {
                place: true,
                situation: true,
                ..FormulaInputs::default()
            };
        }
        let person = |role| {
            Some(if role == Role::Actor {
                attacker
            } else {
                target
            })
        };
        if self
            .situation
            .tables
            .guards
            .iter()
            .all(|&guard| facts::rules_out(view, guard, person))
        {
            return FormulaInputs::default();
        }
        numbers::could_read(
            view,
            &ATTACK_NUMBERS,
            &RuleContext::between(attacker, target),
        )
    }

    /// Applies a cached adjustment to a matchup, which is quick but possible only if the situation
    /// has no effect on it. Returns whether it did so.
    #[inline(always)]
    pub fn try_cached_adjustment(
        &self,
        matchup: &mut Matchup,
        attacker: &CombatantState,
        target: &CombatantState,
        distance: i32,
        total: i32,
    ) -> bool {
        let view = self.situation.view;
        let is_cacheable = self.situation.tables.can_cache_adjustments
            && !self.reads_between(attacker, target).situation;
        if is_cacheable {
            let option = matchup.option;
            matchup.adjustment = matchup.cached_adjustment(
                view,
                || RuleContext::in_attack(&option.attack, attacker, target),
                distance,
                total,
            );
        }
        is_cacheable
    }

    /// Adjusts a matchup for an attack from this distance in the open.
    #[inline(always)]
    pub fn adjust_in_the_open(
        &self,
        matchup: &mut Matchup<'a>,
        attacker: &CombatantState,
        target: &CombatantState,
        distance: i32,
    ) {
        // Only a copy is passed on, so that a battle without house rules can keep the matchup in
        // registers.
        if self.situation.tables.has_attack_rules {
            matchup.adjustment = self.adjustment_in_the_open(*matchup, attacker, target, distance);
        }
    }

    #[inline(never)]
    fn adjustment_in_the_open(
        &self,
        mut matchup: Matchup<'a>,
        attacker: &CombatantState,
        target: &CombatantState,
        distance: i32,
    ) -> HouseRuleAdjustment {
        let view = self.situation.view;
        match matchup.total(distance, 0) {
            Some(total)
                if !self.try_cached_adjustment(&mut matchup, attacker, target, distance, total) =>
            {
                let open = Surroundings::open(view, distance);
                matchup
                    .adjusted_at(
                        view,
                        self.situation.tables.rules(),
                        attacker,
                        target,
                        open,
                        0,
                    )
                    .adjustment
            }
            _ => matchup.adjustment,
        }
    }
}
