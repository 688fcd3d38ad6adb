//! Works out which names the formulas of a written rule can use.

use super::event::Event;
use super::rule::{Each, Roll, TargetKind};
use crate::level::document::{Node, Shape};
use crate::level::formula::{Part, Scope};
use crate::rules::Number;

/// Returns the scope of a rule's formulas, or `None` if the rule does not yet say what it is about.
pub fn scope_of(rule: &Node) -> Option<Scope> {
    use Part::{Actor, Aim, Attack, Object, Square, Target, Weapon};
    Some(match rule.text.as_str() {
        "Change" => Scope::of_number(Number::named(rule.text_of("number"))?),
        "Dice" => {
            let roll = Roll::named(rule.text_of("of"))?;
            let parts: &[Part] = match roll {
                Roll::Attack | Roll::Damage => &[Actor, Target, Object, Weapon, Attack, Aim],
                Roll::Initiative | Roll::Dodge => &[Actor],
            };
            Scope::new(format!("the roll `{}`", roll.word()), parts)
        }
        "Ability" => {
            let target = TargetKind::named(rule.text_of("target")).unwrap_or(TargetKind::None);
            let scope = Scope::new(
                format!("an ability with `target: {}`", target.word()),
                &[Actor],
            );
            match target {
                TargetKind::None => scope,
                TargetKind::Enemy | TargetKind::Friend | TargetKind::Fallen => scope.with(Target),
                TargetKind::Object => scope.with(Object),
                TargetKind::Square => scope.with(Square),
            }
        }
        "Forbid" => {
            let parts = forbidden_orders(rule)
                .iter()
                .flat_map(|order| parts_of_order(&order.text));
            parts.fold(Scope::new("this order", &[Actor]), |scope, &part| {
                scope.with(part)
            })
        }
        _ => {
            let scope = Scope::of_event(event_of(rule)?);
            let each = Each::named(rule.text_of("each"));
            each.into_iter()
                .fold(scope, |scope, each| scope.with(each.role().part()))
        }
    })
}

/// Returns the orders of a `Forbid` rule, which may have one or a list.
pub fn forbidden_orders(rule: &Node) -> &[Node] {
    match rule.get("order") {
        Some(list) if list.shape == Shape::List => &list.items,
        one => one.map_or(&[], std::slice::from_ref),
    }
}

fn parts_of_order(order: &str) -> &'static [Part] {
    use Part::*;
    match order {
        "Shot" | "Burst" | "Strike" | "Overbear" => &[Target, Object, Weapon, Attack, Aim],
        "Suppress" | "Throw" => &[Square, Weapon],
        "Move" | "Sprint" | "Dive" => &[Square],
        "Jet" | "Reload" => &[Weapon],
        "Use" => &[Object],
        "Ability" => &[Target, Object, Square],
        _ => &[],
    }
}

pub fn event_of(rule: &Node) -> Option<Event> {
    Event::named(rule.text_of("event"))
}
