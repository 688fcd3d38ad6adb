//! What the mouse does on the editor's board.

use super::document::Document;
use super::edits;
use crate::game::art::Sprite;
use crate::game::board::Canvas;
use crate::game::commands::{Command, Input};
use crate::game::egui::Stroke;
use crate::game::theme::{ACCENT, Faded, GOOD, SPACE, TEXT};
use crate::grid::{Area, Map, Square, Terrain};
use crate::level::sheet::Subject;
use crate::level::{Goal, Node};
use crate::rules::Decimal;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Paint(Terrain),
    Place,
    Zone,
    Hold,
    Reach,
    Erase,
    Sight,
}

pub struct Brush {
    pub tool: Tool,
    /// For new combatants and goals.
    pub side: usize,
    pub template: String,
    /// For new zones.
    pub g: Decimal,
    drag: Option<Drag>,
    last: Square,
}

#[derive(Clone)]
struct Drag {
    start: Square,
    /// The combatant that was picked up, if any.
    carried: Option<Subject>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            side: 0,
            template: "marine".into(),
            g: Decimal(0),
            drag: None,
            last: Square::default(),
        }
    }
}

impl Brush {
    pub fn is_down(&self) -> bool {
        self.drag.is_some()
    }
    /// Returns something that was picked or made, for the inspector to show.
    pub fn apply(
        &mut self,
        canvas: &Canvas,
        input: &mut Input,
        document: &mut Document,
    ) -> Option<Subject> {
        let level = document.level().clone();
        let pressed = canvas.hovered.filter(|_| input.take(Command::Select));
        let previous = pressed.unwrap_or(self.last);
        let here = canvas.hovered.unwrap_or(self.last);
        self.last = here;
        let mut picked = None;
        if let Some(square) = pressed {
            picked = self.press(document, square);
            self.drag = Some(Drag {
                start: square,
                carried: picked
                    .clone()
                    .filter(|subject| matches!(subject, Subject::Combatant(..))),
            });
        }
        if let Some(square) = canvas.hovered {
            canvas.brackets(square, TEXT);
        }
        if let Some(square) = canvas.hovered.filter(|_| self.tool == Tool::Sight) {
            sight(canvas, &level.map, square);
        }
        let Drag { start, carried } = self.drag.clone()?;
        let area = Area::between(start, here);
        let released = pressed.is_none() && !input.is_held(Command::Select);
        match (self.tool, carried) {
            (Tool::Paint(terrain), _) if !released || here != previous => {
                // A quick drag skips squares between frames.
                let squares: Vec<_> = previous
                    .line(here - previous)
                    .chain([here])
                    .filter(|&s| level.map.at(s) != terrain)
                    .collect();
                if !squares.is_empty() {
                    document.build(Some("paint"), |node| {
                        edits::paint(node, &level.map, &squares, terrain)
                    });
                }
            }
            (Tool::Select, Some(subject)) if here != previous => {
                document.build(Some("carry"), |node| {
                    if let Some(combatant) = subject.node_mut(node) {
                        combatant.put(Node::square(here).keyed("at"));
                    }
                })
            }
            (Tool::Zone | Tool::Hold | Tool::Reach, _) if !released => {
                canvas.frame(area, Stroke::new(2.5, ACCENT))
            }
            (Tool::Zone, _) => {
                document.build(None, |node| edits::add_zone(node, area, self.g));
                picked = Some(Subject::Zone(
                    document.node.list("gravity_zones").len().saturating_sub(1),
                ));
            }
            (Tool::Hold | Tool::Reach, _) => {
                let goal = if self.tool == Tool::Hold {
                    Goal::Hold { area, rounds: 3 }
                } else {
                    Goal::Reach(area)
                };
                document.build(None, |node| {
                    edits::add_goal(node, self.side, goal.to_node(&level))
                });
                picked = Some(Subject::Side(self.side));
            }
            _ => {}
        }
        self.drag.take_if(|_| released);
        picked
    }

    fn press(&self, document: &mut Document, square: Square) -> Option<Subject> {
        let zones = document.node.list("gravity_zones");
        let zone = zones
            .iter()
            .rposition(|zone| edits::area_of(zone).is_some_and(|area| area.contains(square)))
            .map(Subject::Zone);
        let combatant = edits::combatant_at(&document.node, square);
        match self.tool {
            Tool::Select => combatant.or(zone),
            Tool::Place if combatant.is_some() => combatant,
            Tool::Place => {
                document.build(None, |node| {
                    edits::add_combatant(node, self.side, &self.template, square)
                });
                edits::combatant_at(&document.node, square)
            }
            Tool::Erase => {
                let subject = combatant.or(zone)?;
                document.build(None, |node| {
                    edits::remove(node, &subject);
                });
                None
            }
            _ => None,
        }
    }
}

/// What can be seen from a square, and where a target would have cover from it.
fn sight(canvas: &Canvas, map: &Map, from: Square) {
    let lines: Vec<_> = canvas
        .showing(map)
        .squares()
        .filter(|&to| map.at(to) != Terrain::Wall)
        .map(|to| (to, map.sightline(from, to)))
        .collect();
    canvas.fill(lines.iter().map(
        |&(to, line)| match (line.is_clear(), line.target_has_cover()) {
            (false, _) => (to, SPACE.faded(0.72)),
            (true, true) => (to, ACCENT.faded(0.3)),
            (true, false) => (to, GOOD.faded(0.14)),
        },
    ));
    for (to, _) in lines
        .iter()
        .filter(|(_, line)| line.is_clear() && line.target_has_cover())
    {
        canvas.sprite(Sprite::SHIELD, canvas.centre(*to), 0.45, 0.0, ACCENT);
    }
}
