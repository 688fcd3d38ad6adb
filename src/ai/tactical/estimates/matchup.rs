//! Estimates the damage of one attack option against one target, at any distance.

use std::sync::Arc;

use super::position::Position;
use crate::ai::tactical::math::{fast_max, fast_min};
use crate::ai::tactical::tables::attack_option::{AttackOption, ByRange, range_index};
use crate::ai::tactical::tables::damage::{DamageTable, ExpectedDamage};
use crate::ai::tactical::tables::house_rule_adjustment::{HIT_NUMBERS, HouseRuleAdjustment};
use crate::ai::tactical::tables::rule_index::RuleIndex;
use crate::ai::tactical::weights::FAIR_SHOT;
use crate::battle::Attempt;
use crate::battle::queries::{dice_rules, facts, modifiers, numbers, volleys};
use crate::battle::{Attack, CombatantState, RuleContext, Surroundings, View};
use crate::level::house_rules::{Forbiddable, Roll};
use crate::rules::{Modifiers, Number, attack};

/// One attack option paired with one target.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub option: &'a AttackOption,
    pub tables: &'a ByRange<Arc<DamageTable>>,
    /// Each hit scores this much extra for the armour that it wears down.
    pub wear: ByRange<f32>,
    pub scale: f32,
    /// The target can lose at most this many hit points when the attack hits.
    pub most: f32,
    /// The conditions of the two combatants add this to the tabled total, wherever they stand.
    pub modifiers: i32,
    pub adjustment: HouseRuleAdjustment,
    /// This is the index of the target's armour in the level's tables.
    pub armour: u16,
    /// Whether the house rule adjustment could be different on another square.
    pub varies: bool,
}

impl<'a> Matchup<'a> {
    /// Returns the hit points that the target can be expected to lose, given the sum of the
    /// modifiers.
    #[inline(always)]
    pub fn hp_loss(&self, distance: i32, total: i32) -> f32 {
        let range = range_index(distance);
        self.hp_loss_from(
            self.tables[range].at(total + self.adjustment.needed),
            self.wear[range],
        )
    }

    /// Returns the expected hits and damage, without capping them at the target's hit points.
    pub fn expected(&self, distance: i32, total: i32) -> ExpectedDamage {
        self.adjustment
            .applied_to(self.tabled(distance, total + self.adjustment.needed))
            .scaled(self.scale)
    }

    /// Returns the expected hits and damage of a full burst, ignoring house rules.
    pub fn tabled(&self, distance: i32, total: i32) -> ExpectedDamage {
        self.tables[range_index(distance)].at(total)
    }

    /// Returns the sum of the modifiers, given what the position and the move add. Returns `None`
    /// if the target is out of range.
    #[inline(always)]
    pub fn total(&self, distance: i32, added: i32) -> Option<i32> {
        Some(self.option.by_distance.get(distance as usize)? + self.modifiers + added)
    }

    #[inline(always)]
    pub fn hp_loss_from(&self, expected: ExpectedDamage, wear: f32) -> f32 {
        let each = wear + self.adjustment.damage;
        let uncapped =
            (expected.damage + expected.hits * each) * (self.scale * self.adjustment.hits);
        fast_min(fast_max(uncapped, 0.0), expected.chance * self.most)
    }

    /// Returns the penalty that low gravity gives the attack from this position.
    #[inline(always)]
    pub fn penalty(&self, position: Position) -> i32 {
        let is_braced = position.line.reversed().has_backstop();
        self.option.penalties[usize::from(position.square_info.gravity)][usize::from(is_braced)]
    }

    /// Returns whether the attack is likely to wound, rather than only wear armour down.
    pub fn would_wound(&self, distance: i32, total: i32) -> bool {
        self.expected(distance, total).damage >= FAIR_SHOT
    }

    /// Works like [`Matchup::hp_loss`], but takes only what the position and the move add to the
    /// modifiers.
    #[inline(always)]
    pub fn estimate(&self, distance: i32, added: i32) -> f32 {
        match self.total(distance, added) {
            Some(total) => self.hp_loss(distance, total),
            None => 0.0,
        }
    }

    /// Applies the house rules for an attempt whose other modifiers add up to `total`.
    #[inline(never)]
    pub fn adjusted(
        mut self,
        view: &View,
        index: &RuleIndex,
        attempt: &Attempt,
        total: i32,
    ) -> Self {
        let distance = attempt.surroundings.distance;
        let context = attempt.context();
        let mut needed = modifiers::house_modifier(view, attempt, total);
        if let Some(rule) = dice_rules::rule_for(view, Roll::Attack, context) {
            // The tables are for a d100, so they are read at the total that gives the same chance.
            let chance = index.chance_to_hit(
                view.rules(),
                rule,
                attack::needed(view.rules(), total + needed),
            );
            needed = (100.0 * chance).round() as i32 - total;
        }
        let total = total + needed;
        let house_rules = &view.level().house_rules;
        self.adjustment = if house_rules.changes_any(&[Number::Stun])
            || numbers::could_read(view, &HIT_NUMBERS, &context).situation
        {
            self.hit_adjustment(view, context, distance, total)
        } else {
            self.cached_adjustment(view, || context, distance, total)
        };
        self.adjustment.needed = needed;
        if index.restricts_attacks {
            if !house_rules.dice_rules(Roll::Damage).is_empty()
                && let Some(now) = volleys::of(view, attempt, Modifiers::default())
            {
                let tabled = self.option.volley(distance).harm.damage;
                self.adjustment.damage += (now.harm.damage.mean() - tabled.mean()) as f32;
            }
            let order = Forbiddable::Order(facts::order_of(attempt.attack.mode));
            if facts::rule_forbidding(view, order, &context).is_some() {
                self.adjustment.hits = 0.0;
            }
        }
        self
    }

    fn hit_adjustment(
        &self,
        view: &View,
        context: RuleContext,
        distance: i32,
        total: i32,
    ) -> HouseRuleAdjustment {
        let volley = &self.option.volleys[range_index(distance)];
        HouseRuleAdjustment::for_hits(view, context, volley, total, self.tabled(distance, total))
    }

    #[inline(always)]
    pub fn cached_adjustment<'c>(
        &self,
        view: &View,
        context: impl FnOnce() -> RuleContext<'c>,
        distance: i32,
        total: i32,
    ) -> HouseRuleAdjustment {
        self.option
            .cached_adjustment(self.armour, distance, total, |total| {
                self.hit_adjustment(view, context(), distance, total)
            })
    }

    /// Works like [`Matchup::adjusted`], but takes only what the position and the move add to the
    /// modifiers.
    pub fn adjusted_at(
        self,
        view: &View,
        index: &RuleIndex,
        attacker: &CombatantState,
        target: &CombatantState,
        surroundings: Surroundings,
        added: i32,
    ) -> Self {
        let Some(total) = self.total(surroundings.distance, added) else {
            return self;
        };
        let attack = Attack {
            target: target.id().into(),
            ..self.option.attack
        };
        self.adjusted(
            view,
            index,
            &Attempt {
                attack: &attack,
                attacker,
                target: Some(target),
                surroundings,
            },
            total,
        )
    }
}
