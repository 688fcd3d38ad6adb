//! Whom and where an effect of a house rule refers to.

use super::context::RuleContext;
use crate::battle::state::{CombatantState, View};
use crate::grid::{Offset, Square};
use crate::level::house_rules::{Heading, Spot, Who};

pub fn person<'a>(
    view: &'a View,
    context: &RuleContext<'a>,
    who: Who,
) -> Option<&'a CombatantState> {
    match who {
        Who::Role(role) => context.person(role),
        Who::Named(who) => view.combatant(who),
    }
}

pub fn square(view: &View, context: &RuleContext, spot: Spot) -> Option<Square> {
    let details = &context.details;
    match spot {
        Spot::Square(square) => Some(square),
        Spot::Under(who) => person(view, context, who)
            .filter(|it| it.health.away.is_none())
            .map(CombatantState::at),
        Spot::Chosen => details
            .square
            .or_else(|| Some(view.object_states()[details.object?.index()].at)),
        Spot::Behind => details.behind,
    }
}

/// Returns the direction in which a `Push` effect sends a body that is on `at`.
pub fn direction(
    view: &View,
    context: &RuleContext,
    heading: Heading,
    at: Square,
) -> Option<Offset> {
    Some(match heading {
        Heading::Fixed(direction) => direction,
        Heading::Towards(spot) => at.direction(square(view, context, spot)?),
        // A combatant that has left the board still pushes from the square that it left by.
        Heading::AwayFrom(Spot::Under(other)) => person(view, context, other)?.at().direction(at),
        Heading::AwayFrom(spot) => square(view, context, spot)?.direction(at),
    })
}
