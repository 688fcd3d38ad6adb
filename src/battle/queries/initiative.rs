//! What actions and shocks cost in ticks.

use super::context::RuleContext;
use super::{dice_rules, numbers};
use crate::battle::model::{Action, Shock};
use crate::battle::state::{CombatantState, View};
use crate::level::house_rules::Roll;
use crate::rules::{Dice, Number};

/// Returns the ticks of an action, when it is not known what the action will be spent on.
pub fn action_cost(view: &View, combatant: &CombatantState) -> i32 {
    cost_of(view, combatant, None)
}

#[inline]
pub fn cost_of(view: &View, combatant: &CombatantState, action: Option<Action>) -> i32 {
    let mut context = RuleContext::of(combatant);
    context.details.action = action;
    numbers::adjusted(
        view,
        Number::ActionCost,
        context,
        view.spec(combatant).profile.action_cost,
    )
}

/// Returns how many actions an initiative score allows. The last action needs only one tick.
pub fn actions_in(score: i32, action_cost: i32) -> i32 {
    (score.max(0) + action_cost - 1) / action_cost
}

/// Whether a combatant has enough initiative for a defensive action.
pub fn can_react(view: &View, combatant: &CombatantState) -> bool {
    let rules = view.rules();
    let has_ticks = || {
        combatant.initiative.score >= rules.reaction_initiative
            || can_react_on_credit(view, combatant)
    };
    rules.defensive_actions && has_ticks() && !has_only_its_sure_action(view, combatant)
}

/// Under squad turns, a combatant with no ticks left may spend those that an average roll would bring it next round.
fn can_react_on_credit(view: &View, combatant: &CombatantState) -> bool {
    let rules = view.rules();
    if !rules.squad_turns || combatant.initiative.score > 0 {
        return false;
    }
    mean_initiative(view, combatant) - combatant.initiative.debt >= rules.reaction_initiative
}

/// Whether paying for a defence would cost a combatant its sure action.
pub fn has_only_its_sure_action(view: &View, combatant: &CombatantState) -> bool {
    combatant.initiative.has_sure_action
        && combatant.initiative.score <= action_cost(view, combatant)
}

#[inline]
pub fn dice(view: &View, combatant: &CombatantState) -> Dice {
    dice_rules::dice(
        view,
        Roll::Initiative,
        RuleContext::of(combatant),
        view.rules().initiative_dice,
    )
}

/// Returns a combatant's average initiative score for a round.
pub fn mean_initiative(view: &View, combatant: &CombatantState) -> i32 {
    let mean =
        dice(view, combatant).rounded_mean() + view.spec(combatant).profile.initiative_bonus();
    numbers::adjusted(view, Number::Initiative, RuleContext::of(combatant), mean)
}

/// The ticks that a stun takes when its dice, less any relief, come to `rolled`.
#[inline]
pub fn ticks_lost(view: &View, context: RuleContext, cause: Shock, rolled: i32) -> i32 {
    numbers::adjusted(
        view,
        Number::Stun,
        context.caused_by(cause.label()),
        rolled.max(0),
    )
}
