//! Previews an order that may set off `On` rules, by playing it in a real battle.

use super::consequences::Consequences;
use super::trials::sample;
use crate::battle::model::Mode;
use crate::battle::queries::parameters;
use crate::battle::state::View;
use crate::battle::steps::{Plan, Step};
use crate::level::house_rules::{Effect, Event, OnRule, Roll};
use crate::rules::Number;

/// Returns what an order does with the rules included, or `None` if no known rule makes a difference. `step` is the part
/// of the plan to play.
pub fn consequences(view: &View, plan: &Plan, step: impl FnOnce() -> Step) -> Option<Consequences> {
    if let Plan::UseAbility(_) = plan {
        return Some(sample(view, step()));
    }
    let known = view
        .level()
        .house_rules
        .all_triggers()
        .filter(|(_, on_rule)| {
            parameters::is_known(view, on_rule.rule) && !parameters::is_spent(view, on_rule.rule)
        });
    let suspects: Vec<_> = known
        .filter(|&(event, on_rule)| could_matter(view, plan, event, on_rule))
        .map(|(_, on_rule)| on_rule.rule)
        .collect();
    let trials = (!suspects.is_empty()).then(|| sample(view, step()))?;
    trials
        .rules
        .keys()
        .any(|rule| suspects.contains(rule))
        .then_some(trials)
}

fn could_matter(view: &View, plan: &Plan, event: Event, on_rule: &OnRule) -> bool {
    use Event::*;
    let changes_outcome = || on_rule.then.iter().any(changes_harm_or_motion);
    let keeps_records = || {
        on_rule
            .then
            .iter()
            .any(|it| it.is_bookkeeping() && !matches!(it, Effect::Say(_)))
    };
    match (plan, event) {
        (Plan::Walk(_), BeforeStep | Step | Enter) => true,
        (Plan::Walk(_), _) => false,
        (Plan::UseDoor(_) | Plan::UseConsole(_), event) => event == Use,
        (_, Attack) => changes_outcome() || keeps_records() && has_rules_for_rolls(view),
        (_, Hit | Miss) => changes_outcome() || keeps_records() && has_more_to_work_out(view, plan),
        (_, Out | WouldFall | Collision | Destroyed | Enter) => changes_outcome(),
        (
            _,
            BattleStart | RoundStart | RoundEnd | ActionStart | ActionEnd | Use | BeforeStep | Step
            | Ability,
        ) => false,
    }
}

fn changes_harm_or_motion(effect: &Effect) -> bool {
    use Effect::*;
    !effect.is_bookkeeping()
        && !matches!(
            effect,
            Stun { .. } | Resupply { .. } | Unload { .. } | Give { .. } | Take { .. } | Win(_)
        )
}

/// Whether a tag or a counter could change how an attack is rolled.
fn has_rules_for_rolls(view: &View) -> bool {
    use Number::*;
    let rules = &view.level().house_rules;
    rules.changes_any(&[Needed, Hits, Damage, Fragments, Push, Critical, Recoil])
        || [Roll::Attack, Roll::Damage]
            .iter()
            .any(|&roll| !rules.dice_rules(roll).is_empty())
}

/// Whether the order goes on, after a hit or a miss, to something that a tag or a counter could change.
fn has_more_to_work_out(view: &View, plan: &Plan) -> bool {
    let rolls_again = matches!(plan, Plan::Suppress(_))
        || matches!(plan, Plan::Attack(attack) if attack.mode == Mode::Split);
    rolls_again && has_rules_for_rolls(view)
        || view.level().house_rules.changes_any(&[Number::Push])
}
