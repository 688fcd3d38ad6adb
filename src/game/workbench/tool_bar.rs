//! The buttons that choose what the mouse does on the editor's board.

use strum::IntoEnumIterator;

use super::brush::{Brush, Tool};
use super::document::Document;
use super::shapes::Shape;
use crate::battle::words::capitalised;
use crate::game::art::Cell;
use crate::game::board::tiling;
use crate::game::egui::{Button, Color32, DragValue, Rect, Ui, Vec2, vec2};
use crate::game::shared::Shared;
use crate::game::widgets::{choose, note, section};
use crate::grid::Terrain;
use crate::level::sheet::{self, OBJECT_KINDS};
use crate::rules::Decimal;
use crate::rules::field::CatalogueSection;

/// Returns the label and hint of a tool's button under Tools. Terrain and objects have sections of their own.
fn label_and_hint(tool: Tool) -> Option<(&'static str, &'static str)> {
    Some(match tool {
        Tool::Select => (
            "Select",
            "Click a combatant, object, zone or Enter area to edit it. Drag any of them but a zone to move it.",
        ),
        Tool::Place => ("Combatant", "Click to place one of the side chosen below."),
        Tool::Zone => ("Gravity", "Drag out a gravity zone."),
        Tool::Erase => ("Erase", "Click a combatant, object or zone to remove it."),
        Tool::Hold => (
            "Hold goal",
            "Drag out an area for the side chosen below to hold.",
        ),
        Tool::Reach => (
            "Reach goal",
            "Drag out an area for the side chosen below to reach.",
        ),
        Tool::Escape => (
            "Escape",
            "Drag out an area by which the side chosen below leaves the board.",
        ),
        Tool::Reserve => (
            "Reserve",
            "Click a combatant to hold it in reserve, or to bring it back. A house rule is added to have it arrive.",
        ),
        Tool::Sight => (
            "Sight",
            "Point at a square: green is in sight from it, and amber is in sight but in cover.",
        ),
        Tool::Deploy => (
            "Deploy area",
            "Drag out where the side chosen below may stand its combatants before the battle.",
        ),
        Tool::Copy => (
            "Copy",
            "Drag out a region to copy its terrain, gravity zones, objects and combatants.",
        ),
        Tool::Paste => (
            "Paste",
            "Click where the north-west corner of the copied region is to go. It replaces what was there.",
        ),
        Tool::Trigger => (
            "Enter area",
            "Drag out the area of the Enter rule that is being edited, or else of a new one.",
        ),
        Tool::Paint(_) | Tool::Object(_) => return None,
    })
}

pub fn show(ui: &mut Ui, brush: &mut Brush, shared: &Shared, document: &Document) {
    let Brush {
        tool: chosen,
        shape,
        mirror,
        ..
    } = &mut *brush;
    let mut tool = |ui: &mut Ui, tool: Tool, label: &str, hint: &str| {
        let response = ui
            .add(
                Button::new(label)
                    .right_text("")
                    .selected(*chosen == tool)
                    .min_size(vec2(88.0, 26.0)),
            )
            .on_hover_text(hint);
        *chosen = if response.clicked() { tool } else { *chosen };
        response.rect
    };
    let sample = |button: Rect| {
        Rect::from_center_size(button.right_center() - vec2(13.0, 0.0), Vec2::splat(20.0))
    };
    section(ui, "Terrain");
    for pair in Terrain::ALL.chunks(2) {
        ui.horizontal(|ui| {
            for &terrain in pair {
                let label = capitalised(terrain.name().split(' ').next().unwrap_or_default());
                let rect = tool(ui, Tool::Paint(terrain), &label, "Click or drag to paint.");
                shared
                    .art
                    .paint_tile(ui.painter(), tiling::sample(terrain), sample(rect));
            }
        });
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for wanted in Shape::iter() {
            ui.selectable_value(shape, wanted, wanted.to_string());
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        note(ui, "Mirror");
        ui.toggle_value(&mut mirror.east_west, "E–W")
            .on_hover_text("Repeat each stroke between east and west.");
        ui.toggle_value(&mut mirror.north_south, "N–S")
            .on_hover_text("Repeat each stroke between north and south.");
    });
    section(ui, "Objects");
    let cells = [
        Cell::DOOR,
        Cell::CONSOLE,
        Cell::LIGHT_CARGO,
        Cell::CANISTER,
        Cell::PANE,
    ];
    for (kinds, cells) in OBJECT_KINDS.chunks(2).zip(cells.chunks(2)) {
        ui.horizontal(|ui| {
            for (&kind, &cell) in kinds.iter().zip(cells) {
                let rect = tool(
                    ui,
                    Tool::Object(kind),
                    kind,
                    "Click to place one. A wall makes way for it.",
                );
                shared
                    .art
                    .paint(ui.painter(), cell, sample(rect), Color32::WHITE);
            }
        });
    }
    section(ui, "Tools");
    let tools: Vec<_> = Tool::iter()
        .filter_map(|which| Some((which, label_and_hint(which)?)))
        .collect();
    for pair in tools.chunks(2) {
        ui.horizontal(|ui| {
            for &(which, (label, hint)) in pair {
                tool(ui, which, label, hint);
            }
        });
    }
    options(ui, brush, document);
}

fn options(ui: &mut Ui, brush: &mut Brush, document: &Document) {
    ui.allocate_ui(vec2(ui.available_width(), 24.0), |ui| {
        ui.set_min_height(24.0);
        ui.horizontal(|ui| match brush.tool {
            Tool::Place => {
                let templates = sheet::titled(&document.node, CatalogueSection::Templates);
                choose(
                    ui,
                    "template",
                    176.0,
                    &mut brush.template,
                    [(String::new(), "No template".into())]
                        .into_iter()
                        .chain(templates),
                );
            }
            Tool::Reserve => {
                let round = ui.add(
                    DragValue::new(&mut brush.arrival)
                        .range(1..=1000)
                        .speed(0.1)
                        .prefix("round "),
                );
                let name = super::fields::typed(ui, round.id, &brush.reserve, 60)
                    .filter(|name| !name.trim().is_empty());
                brush.reserve = name.unwrap_or(std::mem::take(&mut brush.reserve));
            }
            Tool::Paste if brush.copied.is_none() => drop(note(ui, "Copy a region first.")),
            Tool::Zone => {
                let mut g = brush.g.to_f64();
                ui.label("New zone");
                ui.add(
                    DragValue::new(&mut g)
                        .range(0.0..=10.0)
                        .speed(0.01)
                        .max_decimals(2)
                        .suffix(" g"),
                );
                brush.g = Decimal::nearest(g);
            }
            _ => {}
        });
    });
}
