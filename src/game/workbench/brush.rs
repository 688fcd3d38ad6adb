//! What the mouse does on the editor's board.

use strum::EnumIter;

use super::document::Document;
use super::edits;
use super::region::Region;
use super::shapes::{self, Mirror, Shape};
use super::triggers::{self, DraggedArea};
use crate::game::art::{Cell, Pattern};
use crate::game::board::{Pen, Stroke, centre};
use crate::game::commands::{Command, Input};
use crate::game::theme::{ACCENT, GOOD, TEXT};
use crate::grid::{Area, Map, Square, Terrain};
use crate::level::sheet::Subject;
use crate::level::{Goal, Node};
use crate::rules::Decimal;

/// The tool bar lists the tools in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumIter)]
pub enum Tool {
    #[default]
    Select,
    Place,
    Zone,
    Erase,
    Hold,
    Reach,
    Escape,
    Reserve,
    Sight,
    Deploy,
    Copy,
    Paste,
    /// Draws the area of a house rule whose event is `Enter`.
    Trigger,
    #[strum(disabled)]
    Paint(Terrain),
    /// Places an object of this kind, which is one of `OBJECT_KINDS`.
    #[strum(disabled)]
    Object(&'static str),
}

pub struct Brush {
    pub tool: Tool,
    /// The side that new combatants and goals belong to.
    pub side: usize,
    pub template: String,
    /// The gravity of new zones.
    pub g: Decimal,
    /// The shape in which terrain is painted.
    pub shape: Shape,
    pub mirror: Mirror,
    /// The reserve that combatants are put in, and the round in which a new one arrives.
    pub reserve: String,
    pub arrival: i32,
    pub copied: Option<Region>,
    drag: Option<Drag>,
    last: Square,
}

#[derive(Clone)]
struct Drag {
    start: Square,
    /// The combatant or object that was picked up, if any.
    carried: Option<Subject>,
    /// The area of a house rule that was picked up instead, if any.
    dragged_area: Option<DraggedArea>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            side: 0,
            template: "marine".into(),
            g: Decimal(0),
            shape: Shape::default(),
            mirror: Mirror::default(),
            reserve: "relief".into(),
            arrival: 3,
            copied: None,
            drag: None,
            last: Square::default(),
        }
    }
}

impl Brush {
    pub fn is_down(&self) -> bool {
        self.drag.is_some()
    }
    /// Applies the tool. Returns anything that was picked or made, for the inspector to show.
    pub fn apply(
        &mut self,
        hovered: Option<Square>,
        input: &mut Input,
        document: &mut Document,
        inspected: &Subject,
    ) -> Option<Subject> {
        let level = document.level().clone();
        let pressed = hovered.filter(|_| input.take(Command::Select));
        let previous = pressed.unwrap_or(self.last);
        let here = hovered.unwrap_or(self.last);
        self.last = here;
        let mut picked = None;
        if let Some(square) = pressed {
            picked = self.press(document, square);
            self.drag = Some(Drag {
                start: square,
                carried: picked.clone().filter(|subject| {
                    matches!(subject, Subject::Combatant(..) | Subject::Object(_))
                }),
                dragged_area: DraggedArea::at(&document.node, square)
                    .filter(|dragged_area| picked == Some(Subject::HouseRule(dragged_area.rule))),
            });
        }
        let Drag {
            start,
            carried,
            dragged_area,
        } = self.drag.clone()?;
        let area = Area::between(start, here);
        let released = pressed.is_none() && !input.is_held(Command::Select);
        match (self.tool, carried) {
            (Tool::Paint(terrain), _) => {
                let squares = match self.shape {
                    // A quick drag skips squares between frames.
                    Shape::Brush if !released || here != previous => {
                        previous.line(here - previous).chain([here]).collect()
                    }
                    Shape::Rectangle if released => area.squares().collect(),
                    Shape::Fill if pressed.is_some() => shapes::flood(&level.map, here),
                    _ => Vec::new(),
                };
                let images = squares
                    .into_iter()
                    .flat_map(|square| self.mirror.images(&level.map, square));
                let squares: Vec<_> = images
                    .filter(|&square| level.map.at(square) != terrain)
                    .collect();
                if !squares.is_empty() {
                    document.edit(Some("paint"), |node| {
                        edits::paint(node, &level.map, &squares, terrain)
                    });
                }
            }
            (Tool::Select, Some(subject)) if here != previous => {
                document.edit(Some("carry"), |node| {
                    if let Some(body) = subject.node_mut(node) {
                        body.put(Node::square(here).keyed("at"));
                    }
                })
            }
            (Tool::Select, None)
                if let Some(dragged_area) = dragged_area.filter(|_| here != previous) =>
            {
                let area = dragged_area.dragged_to(here, &level.map);
                document.edit(Some("carry"), |node| {
                    triggers::set_area(node, dragged_area.rule, area)
                });
            }
            _ if !released => {}
            (Tool::Trigger, _) => {
                document.edit(None, |node| {
                    picked = Some(Subject::HouseRule(triggers::draw(node, inspected, area)))
                });
            }
            (Tool::Copy, _) => {
                self.copied = Some(Region::copy(&document.node, &level.map, &level.zones, area));
                self.tool = Tool::Paste;
            }
            (Tool::Zone, _) => {
                document.edit(None, |node| edits::add_zone(node, area, self.g));
                picked = Some(Subject::Zone(
                    document.node.list("gravity_zones").len().saturating_sub(1),
                ));
            }
            (Tool::Hold | Tool::Reach | Tool::Escape, _) => {
                let goal = match self.tool {
                    Tool::Hold => Goal::Hold { area, rounds: 3 },
                    Tool::Escape => Goal::Escape { area, count: 1 },
                    _ => Goal::Reach(area),
                };
                document.edit(None, |node| {
                    edits::add_goal(node, self.side, goal.to_node(&level))
                });
                picked = Some(Subject::Side(self.side));
            }
            (Tool::Deploy, _) => {
                let side = Subject::Side(self.side);
                document.edit(None, |node| {
                    if let Some(side) = side.node_mut(node) {
                        side.put(Node::area(area).keyed("deployment"));
                    }
                });
                picked = Some(side);
            }
            _ => {}
        }
        self.drag.take_if(|_| released);
        picked
    }

    pub fn mark(&self, pen: &mut Pen, map: &Map, hovered: Option<Square>) {
        let is_painting = matches!(self.tool, Tool::Paint(_));
        let mirror = if is_painting {
            self.mirror
        } else {
            Mirror::default()
        };
        let images = |square| mirror.images(map, square);
        for square in hovered
            .into_iter()
            .flat_map(images)
            .collect::<std::collections::BTreeSet<_>>()
        {
            pen.icon(Cell::BRACKETS, centre(square), 1.1, TEXT);
        }
        if let Some((region, corner)) = self
            .copied
            .as_ref()
            .zip(hovered)
            .filter(|_| self.tool == Tool::Paste)
        {
            pen.frame(
                region.area_at(corner).within(map.area()),
                Stroke::bold(ACCENT).dashed(),
            );
        }
        let drags_an_area = matches!(
            self.tool,
            Tool::Zone
                | Tool::Hold
                | Tool::Reach
                | Tool::Escape
                | Tool::Deploy
                | Tool::Trigger
                | Tool::Copy
        ) || (is_painting && self.shape == Shape::Rectangle);
        if let Some(drag) = self.drag.as_ref().filter(|_| drags_an_area) {
            for (from, to) in images(drag.start).into_iter().zip(images(self.last)) {
                pen.frame(Area::between(from, to), Stroke::bold(ACCENT));
            }
        }
    }

    fn press(&self, document: &mut Document, square: Square) -> Option<Subject> {
        let zones = document.node.list("gravity_zones");
        let zone = zones
            .iter()
            .rposition(|zone| edits::area_of(zone).is_some_and(|area| area.contains(square)))
            .map(Subject::Zone);
        let body = edits::body_at(&document.node, square);
        match self.tool {
            Tool::Select => {
                let trigger = DraggedArea::at(&document.node, square)
                    .map(|dragged_area| Subject::HouseRule(dragged_area.rule));
                body.or(trigger).or(zone)
            }
            Tool::Paste => {
                let region = self.copied.as_ref()?;
                let level = document.level().clone();
                document.edit(None, |node| region.paste(node, &level.map, square));
                None
            }
            Tool::Place | Tool::Object(_) if body.is_some() => body,
            Tool::Object(kind) => {
                let level = document.level().clone();
                document.edit(None, |node| {
                    edits::add_object(node, &level.map, kind, square)
                });
                edits::body_at(&document.node, square)
            }
            Tool::Place => {
                document.edit(None, |node| {
                    edits::add_combatant(node, self.side, &self.template, square)
                });
                edits::body_at(&document.node, square)
            }
            Tool::Reserve => {
                let combatant = body.filter(|body| matches!(body, Subject::Combatant(..)))?;
                document.edit(None, |node| {
                    edits::toggle_reserve(node, &combatant, &self.reserve, self.arrival)
                });
                Some(combatant)
            }
            Tool::Erase => {
                let subject = body.or(zone)?;
                document.edit(None, |node| {
                    edits::remove(node, &subject);
                });
                None
            }
            _ => None,
        }
    }
}

/// Marks what can be seen from a square, and where a target would have cover from it.
pub fn sight(pen: &mut Pen, map: &Map, area: Area, from: Square) {
    if !map.contains(from) {
        return;
    }
    let mut lines = vec![None; map.square_count()];
    for to in area.squares().filter(|&to| map.at(to) != Terrain::Wall) {
        lines[map.index(to)] = Some(map.sightline(from, to));
    }
    let is_hidden = |to| lines[map.index(to)].is_some_and(|line| !line.is_clear());
    let is_in_sight = |to, in_cover| {
        lines[map.index(to)]
            .is_some_and(|line| line.is_clear() && line.target_has_cover() == in_cover)
    };
    pen.region(area, is_hidden, Pattern::Fog, TEXT, 1.0);
    pen.region(
        area,
        |to| is_in_sight(to, false),
        Pattern::Solid,
        GOOD,
        0.05,
    );
    pen.region(
        area,
        |to| is_in_sight(to, true),
        Pattern::Solid,
        ACCENT,
        0.15,
    );
    for to in area.squares().filter(|&to| is_in_sight(to, true)) {
        pen.icon(Cell::SHIELD, centre(to), 0.45, ACCENT);
    }
}
