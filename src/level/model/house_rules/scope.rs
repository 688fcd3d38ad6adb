//! Works out which names the formulas of a written rule can use.

use super::event::Event;
use crate::level::document::Node;
use crate::level::formula::{Role, Scope};
use crate::rules::Number;

/// Returns the scope of a rule's formulas, or `None` if the rule does not yet name a valid number
/// or event.
pub fn scope_of(rule: &Node) -> Option<Scope> {
    if rule.text == "Change" {
        let number = Number::ALL
            .iter()
            .find(|number| number.word() == rule.text_of("number"))?;
        return Some(Scope::of_number(*number));
    }
    let scope = Scope::of_event(event_of(rule)?);
    Some(
        match Role::ALL
            .iter()
            .find(|role| role.word() == rule.text_of("each"))
        {
            Some(role) => scope.with(role.part()),
            None => scope,
        },
    )
}

pub fn event_of(rule: &Node) -> Option<Event> {
    Event::ALL
        .iter()
        .copied()
        .find(|event| event.word() == rule.text_of("event"))
}
