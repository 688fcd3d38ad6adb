//! The areas of the house rules whose event is `Enter`, as they are drawn and dragged on the map.

use super::edits;
use crate::game::art::Pattern;
use crate::game::board::{Pen, Stroke};
use crate::game::theme::RULE;
use crate::grid::{Area, Map, Offset, Square};
use crate::level::sheet::Subject;
use crate::level::{Node, Shape, display_name};

/// Lists the areas, each with its rule's index in the list of rules.
fn areas(level: &Node) -> impl DoubleEndedIterator<Item = (usize, Area)> {
    let rules = level.list("house_rules").iter().enumerate();
    rules.filter_map(|(place, rule)| Some((place, edits::area_of(rule.get("event")?)?)))
}

pub fn mark(pen: &mut Pen, level: &Node, map: &Map) {
    for (place, area) in areas(level) {
        let area = area.within(map.area());
        pen.fill(area, Pattern::Pinstripes, RULE, 0.35);
        pen.frame(area, Stroke::thin(RULE).dashed());
        let name = display_name(&level.list("house_rules")[place].key);
        pen.minor_label_below(area.to, name, RULE);
    }
}

/// An area that has been picked up.
#[derive(Clone, Copy)]
pub struct DraggedArea {
    pub rule: usize,
    area: Area,
    taken_at: Square,
}

impl DraggedArea {
    pub fn at(level: &Node, square: Square) -> Option<Self> {
        let (rule, area) = areas(level).rfind(|(_, area)| area.contains(square))?;
        Some(Self {
            rule,
            area,
            taken_at: square,
        })
    }

    /// Returns the area after it has been dragged to a square. It stops at the edge of the map.
    pub fn dragged_to(self, square: Square, map: &Map) -> Area {
        let Offset(x, y) = square - self.taken_at;
        let Area { from, to } = self.area;
        let shift = Offset(
            x.min(map.width() - 1 - to.x).max(-from.x),
            y.min(map.height() - 1 - to.y).max(-from.y),
        );
        Area {
            from: from + shift,
            to: to + shift,
        }
    }
}

pub fn set_area(level: &mut Node, rule: usize, area: Area) {
    if let Some(event) = Subject::HouseRule(rule)
        .node_mut(level)
        .and_then(|rule| rule.get_mut("event"))
    {
        Node::corners(area)
            .into_iter()
            .for_each(|corner| event.put(corner));
    }
}

/// Gives the area to the rule that is being edited if its event is `Enter`, and otherwise to a new rule. Returns that
/// rule's index.
pub fn draw(level: &mut Node, inspected: &Subject, area: Area) -> usize {
    let redrawn = areas(level).find(|&(rule, _)| *inspected == Subject::HouseRule(rule));
    if let Some((rule, _)) = redrawn {
        set_area(level, rule, area);
        return rule;
    }
    let rules = &mut level.entry("house_rules", Shape::Map).items;
    let taken: Vec<_> = rules.iter().map(|rule| rule.key.clone()).collect();
    let fields = [
        Node::record("Enter", Node::corners(area)).keyed("event"),
        Node::group(Shape::List, []).keyed("then"),
    ];
    rules.push(Node::record("On", fields).keyed(&edits::unused(&[], "area_", &taken)));
    rules.len() - 1
}
