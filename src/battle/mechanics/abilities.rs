//! Abilities, which are the orders that house rules add. `rule_firing` carries out their effects.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::model::Refusal;
use crate::battle::queries::abilities;
use crate::battle::state::{AbilityUse, AbilityUses, CombatantState, View};
use crate::battle::steps::{ActionStart, Plan, UseAbility};
use crate::level::house_rules::Cost;

pub fn check(view: &View, me: &CombatantState, used: UseAbility) -> Result<Plan, Refusal> {
    let ability = view.level().house_rules.ability(used.rule);
    let ability = ability.ok_or(Refusal::NotAnAbility)?;
    abilities::check_ready(view, me, ability)?;
    abilities::check_target(view, me, ability, &used)?;
    Ok(Plan::UseAbility(used))
}

pub fn costs(cost: Cost) -> impl Fn(&UseAbility, &View) -> bool + Clone {
    move |used, view| {
        view.level()
            .house_rules
            .ability(used.rule)
            .is_some_and(|ability| ability.cost == cost)
    }
}

pub fn record_use(
    OnStep(&UseAbility { who, rule, .. }, view, ..): OnStep<UseAbility>,
    mut uses: ResMut<AbilityUses>,
) {
    let times = uses.of(who, rule).map_or(0, |used| used.times);
    uses.0.retain(|used| (used.who, used.rule) != (who, rule));
    uses.0.push(AbilityUse {
        who,
        rule,
        times: times.saturating_add(1),
        last_round: view.round(),
        is_in_this_action: true,
    });
}

pub fn has_used_any(start: &ActionStart, view: &View) -> bool {
    let mut uses = view.state.ability_uses.0.iter();
    uses.any(|used| used.who == start.who && used.is_in_this_action)
}

/// A free ability can be used again in each new action.
pub fn begin_action(InRef(start): InRef<ActionStart>, mut uses: ResMut<AbilityUses>) {
    for used in uses.0.iter_mut().filter(|used| used.who == start.who) {
        used.is_in_this_action = false;
    }
}
