//! The dice that `Dice` rules put in place of the usual ones.

use super::context::RuleContext;
use super::facts::FormulaScope;
use crate::battle::state::View;
use crate::level::house_rules::{DiceRule, Roll};
use crate::rules::Dice;
use crate::rules::attack::AttackDice;

/// Returns the last rule for a roll whose condition holds.
#[inline(always)]
pub fn rule_for<'a>(view: &'a View, roll: Roll, context: RuleContext) -> Option<&'a DiceRule> {
    let mut rules = view.level().house_rules.dice_rules(roll).iter();
    rules.rfind(|rule| holds(view, rule, &context))
}

#[inline(never)]
fn holds(view: &View, rule: &DiceRule, context: &RuleContext) -> bool {
    rule.when.holds(&FormulaScope::new(view, context)) == Some(true)
}

#[inline(always)]
pub fn dice(view: &View, roll: Roll, context: RuleContext, usual: Dice) -> Dice {
    rule_for(view, roll, context).map_or(usual, |rule| rule.dice.unwrap_or(usual.exploding()))
}

#[inline(always)]
pub fn attack_dice(view: &View, context: RuleContext) -> AttackDice {
    let rule = rule_for(view, Roll::Attack, context);
    AttackDice(rule.map(|rule| rule.dice.unwrap_or(Dice::D100.exploding())))
}
