//! When an ability can be used, and on what.

use super::context::RuleContext;
use super::facts::{self, FormulaScope};
use super::{placement, sight, triggers};
use crate::battle::model::{Refusal, ensure};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::UseAbility;
use crate::grid::Area;
use crate::level::Body;
use crate::level::house_rules::{Ability, Cost, Forbiddable, TargetKind};

/// Checks all that does not depend on the target.
pub fn check_ready(view: &View, me: &CombatantState, ability: &Ability) -> Result<(), Refusal> {
    ensure(could_hold(view, me, ability), Refusal::ConditionUnmet)?;
    let used = view.state.ability_uses.of(me.id(), ability.rule);
    match ability.cost {
        Cost::Deed => me.can_do_deed()?,
        Cost::Move => me.can_move()?,
        Cost::Free => {
            ensure(!me.initiative.is_opening_move, Refusal::OpeningMove)?;
            ensure(
                !used.is_some_and(|used| used.is_in_this_action),
                Refusal::UsedThisAction,
            )?;
        }
    }
    ensure(uses_left(view, me, ability) != Some(0), Refusal::NoUses)?;
    let ready_in = used.map_or(0, |used| used.last_round + ability.cooldown);
    ensure(view.round() >= ready_in, Refusal::CoolingDown(ready_in))?;
    let forbidding = facts::rule_forbidding(
        view,
        Forbiddable::Ability(ability.rule),
        &RuleContext::of(me),
    );
    forbidding.map_or(Ok(()), |rule| Err(Refusal::Forbidden(rule)))
}

/// Whether the ability's condition could hold for this user, given the right target.
fn could_hold(view: &View, me: &CombatantState, ability: &Ability) -> bool {
    ability
        .when
        .holds(&FormulaScope::new(view, &RuleContext::of(me)))
        != Some(false)
}

/// Returns `None` if there is no limit.
pub fn uses_left(view: &View, me: &CombatantState, ability: &Ability) -> Option<i32> {
    let used = view.state.ability_uses.of(me.id(), ability.rule);
    Some((ability.uses? - used.map_or(0, |used| used.times)).max(0))
}

/// Returns the percentage chance that a use works, or `None` if it is certain.
pub fn chance(view: &View, used: &UseAbility) -> Option<i32> {
    let formula = view
        .level()
        .house_rules
        .ability(used.rule)?
        .chance
        .as_ref()?;
    triggers::chance(view, formula, &used.trigger())
}

/// Checks the target, and then the ability's condition.
pub fn check_target(
    view: &View,
    me: &CombatantState,
    ability: &Ability,
    used: &UseAbility,
) -> Result<(), Refusal> {
    let wrong_kind = Refusal::WrongTarget(ability.target);
    let at = match (ability.target, used.target, used.at) {
        (TargetKind::None, None, None) => me.at(),
        (TargetKind::Square, None, Some(at)) => {
            ensure(
                view.map().contains(at) && view.map().in_sight(me.at(), at),
                Refusal::OutOfSight,
            )?;
            at
        }
        (TargetKind::Object, Some(Body::Object(object)), None) => {
            let at = view.object(object).ok_or(Refusal::ObjectGone)?.at;
            ensure(
                view.map().is_object_in_sight(me.at(), at),
                Refusal::OutOfSight,
            )?;
            at
        }
        (
            TargetKind::Enemy | TargetKind::Friend | TargetKind::Fallen,
            Some(Body::Combatant(who)),
            None,
        ) => {
            let other = view.combatant(who).ok_or(Refusal::OutOfSight)?;
            let is_present = match ability.target {
                TargetKind::Fallen => placement::is_lying_on_deck(view, other),
                _ => !other.health.out && who != me.id(),
            };
            let is_enemy = !view.are_friends(me, other);
            ensure(
                is_present && is_enemy == (ability.target == TargetKind::Enemy),
                wrong_kind,
            )?;
            ensure(
                view.map().in_sight(me.at(), other.at()),
                Refusal::OutOfSight,
            )?;
            ensure(sight::sees(view, me, other), Refusal::Unknown)?;
            other.at()
        }
        _ => return Err(wrong_kind),
    };
    ensure(me.at().distance(at) <= ability.range, Refusal::OutOfRange)?;
    let context = RuleContext {
        actor: Some(me),
        ..RuleContext::of_trigger(view, &used.trigger())
    };
    ensure(
        ability.when.holds(&FormulaScope::new(view, &context)) == Some(true),
        Refusal::ConditionUnmet,
    )
}

/// Returns every use of an ability that has a fit target, whether or not the ability is ready.
pub fn possible_uses(view: &View, me: &CombatantState, ability: &Ability) -> Vec<UseAbility> {
    let plain = UseAbility {
        who: me.id(),
        rule: ability.rule,
        target: None,
        at: None,
    };
    let upon = |body: Body| UseAbility {
        target: Some(body),
        ..plain
    };
    let mut uses: Vec<_> = match ability.target {
        TargetKind::None => vec![plain],
        TargetKind::Enemy | TargetKind::Friend | TargetKind::Fallen => view
            .combatants()
            .map(|other| upon(other.id().into()))
            .collect(),
        TargetKind::Object => view
            .objects()
            .map(|(object, _)| upon(object.into()))
            .collect(),
        TargetKind::Square => {
            let near = Area::around(me.at(), ability.range).within(view.map().area());
            near.squares()
                .map(|at| UseAbility {
                    at: Some(at),
                    ..plain
                })
                .collect()
        }
    };
    uses.retain(|used| check_target(view, me, ability, used).is_ok());
    uses
}
