//! The buttons of the abilities that house rules add, and the order that pointing with one means.

use super::action::{Action, Effect};
use super::controls::Tool;
use crate::battle::queries::abilities;
use crate::battle::steps::UseAbility;
use crate::battle::{CombatantState, Order, Refusal, View, checks, words};
use crate::game::art::Cell;
use crate::game::commands::Command;
use crate::grid::Square;
use crate::level::house_rules::{Ability, Cost, TargetKind};
use crate::level::{Body, RuleId};

/// The abilities with these keys are on the bar. Any others are under More, and share `NextAbility`.
const KEYS: [Command; 3] = [
    Command::FirstAbility,
    Command::SecondAbility,
    Command::ThirdAbility,
];

/// Lists the abilities that a combatant is offered. If the bar cannot hold them all, those whose condition it does not
/// meet are left out.
fn offered<'a>(view: &'a View, me: &CombatantState) -> impl Iterator<Item = &'a Ability> {
    let all = &view.level().house_rules.abilities;
    all.iter().filter(move |ability| {
        all.len() <= KEYS.len()
            || abilities::check_ready(view, me, ability) != Err(Refusal::ConditionUnmet)
    })
}

/// `first_place` is the first slot on the bar after the built-in actions.
pub fn actions(view: &View, me: &CombatantState, first_place: usize) -> Vec<Action> {
    let action = |(index, ability): (usize, &Ability)| {
        let rule = view.level().house_rules.rule(ability.rule);
        let has_nothing_to_preview = ability.target == TargetKind::None
            && ability.chance.is_none()
            && rule.effects.iter().all(|effect| effect.is_bookkeeping());
        Action {
            command: KEYS.get(index).copied().unwrap_or(Command::NextAbility),
            icon: icon(ability.target),
            label: rule.name.clone(),
            help: help(view, me, ability),
            effect: if has_nothing_to_preview {
                Effect::Give(order_on(ability.rule, None, None))
            } else {
                Effect::Pick(Tool::Ability(ability.rule))
            },
            refusal: refusal(view, me, ability),
            place: (index < KEYS.len()).then_some(first_place + index),
        }
    };
    offered(view, me).enumerate().map(action).collect()
}

/// Returns the first ability after the current one that can be used, going round to the start.
pub fn next_tool(view: &View, me: &CombatantState, current: Tool) -> Option<Tool> {
    let ready = offered(view, me).filter(|ability| refusal(view, me, ability).is_none());
    let tools: Vec<_> = ready.map(|ability| Tool::Ability(ability.rule)).collect();
    let next = tools
        .iter()
        .position(|&tool| tool == current)
        .map_or(0, |place| place + 1);
    tools.get(next).or(tools.first()).copied()
}

fn icon(target: TargetKind) -> Cell {
    match target {
        TargetKind::None => Cell::FLAG,
        TargetKind::Enemy => Cell::CROSSHAIR,
        TargetKind::Friend | TargetKind::Fallen => Cell::SHIELD,
        TargetKind::Object => Cell::USE,
        TargetKind::Square => Cell::BRACKETS,
    }
}

fn help(view: &View, me: &CombatantState, ability: &Ability) -> String {
    let rule = view.level().house_rules.rule(ability.rule);
    let cost = match ability.cost {
        Cost::Deed => "It takes the place of an attack.".into(),
        Cost::Move => format!(
            "It takes your move, and an attack after it is at {:+}%.",
            view.rules().recover_attack
        ),
        Cost::Free => "It is free, once an action.".into(),
    };
    let left = abilities::uses_left(view, me, ability)
        .map(|left| format!(" You have {} left.", words::count(left, "use")));
    format!(
        "{}\n{}\n{cost}{}",
        rule.name,
        rule.description(),
        left.unwrap_or_default()
    )
}

fn refusal(view: &View, me: &CombatantState, ability: &Ability) -> Option<Refusal> {
    let has_target = || !legal_uses(view, me, ability).is_empty();
    (abilities::check_ready(view, me, ability).err())
        .or_else(|| (!has_target()).then_some(Refusal::NoTarget))
}

fn legal_uses(view: &View, me: &CombatantState, ability: &Ability) -> Vec<UseAbility> {
    let mut uses = abilities::possible_uses(view, me, ability);
    uses.retain(|used| checks::check(view, used.order()).is_ok());
    uses
}

/// Lists the squares that an ability can be used on, nearest first.
pub fn squares(view: &View, me: &CombatantState, rule: RuleId) -> Vec<Square> {
    let square = |used: UseAbility| match used.target {
        Some(Body::Combatant(who)) => view[who].at(),
        Some(Body::Object(object)) => view.object_states()[object.index()].at,
        None => used.at.unwrap_or(me.at()),
    };
    let uses = view
        .level()
        .house_rules
        .ability(rule)
        .into_iter()
        .flat_map(|ability| legal_uses(view, me, ability));
    let mut squares: Vec<_> = uses.map(square).collect();
    squares.sort_by_key(|&at| (at.distance(me.at()), at));
    squares.dedup();
    squares
}

fn order_on(id: RuleId, target: Option<Body>, at: Option<Square>) -> Order {
    Order::Ability { id, target, at }
}

/// Returns the order that using an ability on a square would give, whether or not it is legal.
pub fn order_at(view: &View, me: &CombatantState, rule: RuleId, at: Square) -> Option<Order> {
    let upon = |body: Body| order_on(rule, Some(body), None);
    match view.level().house_rules.ability(rule)?.target {
        TargetKind::None => (at == me.at()).then(|| order_on(rule, None, None)),
        TargetKind::Square => Some(order_on(rule, None, Some(at))),
        TargetKind::Object => view.object_at(at).map(Body::from).map(upon),
        TargetKind::Enemy | TargetKind::Friend => {
            view.occupant(at).map(|other| upon(other.id().into()))
        }
        // Several bodies can lie on one square.
        TargetKind::Fallen => {
            let bodies = view
                .combatants()
                .filter(|other| other.has_fallen() && other.at() == at);
            let orders = bodies.map(|body| upon(body.id().into()));
            orders.min_by_key(|&order| checks::check(view, order).is_err())
        }
    }
}

/// Says what to point at with an ability.
pub fn prompt(view: &View, rule: RuleId) -> String {
    let rules = &view.level().house_rules;
    let what = match rules.ability(rule).map(|ability| ability.target) {
        None | Some(TargetKind::None) => "your own figure",
        Some(TargetKind::Enemy) => "a marked enemy",
        Some(TargetKind::Friend) => "a marked friend",
        Some(TargetKind::Fallen) => "a fallen friend",
        Some(TargetKind::Object) => "a marked object",
        Some(TargetKind::Square) => "a marked square",
    };
    format!("Click {what} to use {}.", rules.rule(rule).name)
}
