//! Reads whom and where an effect acts on.

use super::rule_reader::{RuleReader, optional};
use crate::grid::{Offset, Square};
use crate::level::document::{Node, Shape, square};
use crate::level::formula::{Part, Role};
use crate::level::model::house_rules::{Event, Heading, Spot, Who};

impl RuleReader<'_> {
    pub fn who(&mut self, node: &Node) -> Option<Who> {
        match (Role::named(&node.text), node.shape, &node.items[..]) {
            (Some(role), Shape::Word, _) if self.scope.has(role.part()) => Some(Who::Role(role)),
            (Some(_), Shape::Word, _) => {
                let remedy = if self.scope.has(Part::Trigger) {
                    format!("add `each: {}` to the rule", node.text)
                } else {
                    "give it `target: Enemy` or `target: Friend`".into()
                };
                let title = &self.scope.title;
                self.reject(
                    node,
                    format!("{title} has no `{}`; name someone, or {remedy}", node.text),
                )
            }
            (None, Shape::Tuple, [name]) if node.text == "Named" => {
                let level = self.level;
                let found = self
                    .reader
                    .look_up(name, "Named", |name| level.find_combatant(name));
                found.map(Who::Named)
            }
            _ => self.reject(node, "this must be Actor, Target or Named(\"name\")"),
        }
    }

    pub fn required_who(&mut self, effect: &Node, field: &str) -> Option<Who> {
        let node = self.reader.required(effect, field)?;
        self.who(node)
    }

    pub fn spot(&mut self, node: &Node) -> Option<Spot> {
        let is_ability = !self.scope.has(Part::Trigger);
        let has_chosen_place = self.scope.has(Part::Square) || self.scope.has(Part::Object);
        match node.text.as_str() {
            "" => self
                .reader
                .square(node, Some(&self.level.map))
                .map(Spot::Square),
            "Target" if is_ability && has_chosen_place => Some(Spot::Chosen),
            "Behind" if self.event == Some(Event::Step) => Some(Spot::Behind),
            "Behind" => self.reject(
                node,
                "only a rule for the event `Step` has a square `Behind`",
            ),
            _ => self.who(node).map(Spot::Under),
        }
    }

    pub fn required_spot(&mut self, effect: &Node, field: &str) -> Option<Spot> {
        let node = self.reader.required(effect, field)?;
        self.spot(node)
    }

    /// Reads which way a push on `who` goes.
    pub fn heading(&mut self, effect: &Node, who: Option<Who>) -> Option<Heading> {
        let actor = Who::Role(Role::Actor);
        match ["direction", "towards", "away_from"].map(|field| optional(effect, field)) {
            [Some(direction), None, None] => {
                let offset = square(direction).map(|Square { x, y }| Offset(x, y));
                let cause = "`direction` is one of the eight ways, such as (1, 0) or (-1, 1)";
                let way = offset.filter(|offset| Offset::COMPASS.contains(offset));
                way.map(Heading::Fixed)
                    .or_else(|| self.reject(direction, cause))
            }
            [None, Some(spot), None] => self.spot(spot).map(Heading::Towards),
            [None, None, Some(spot)] => self.spot(spot).map(Heading::AwayFrom),
            [None, None, None] if self.scope.has(Part::Actor) && who != Some(actor) => {
                Some(Heading::AwayFrom(Spot::Under(actor)))
            }
            [None, None, None] => self.reject(
                effect,
                "this push has no actor to go away from; give a `direction`, such as (1, 0)",
            ),
            _ => self.reject(
                effect,
                "a push has only one of `direction`, `towards` and `away_from`",
            ),
        }
    }
}
