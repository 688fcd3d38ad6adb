//! The Map tab: the tools, and the board that they work on.

use bevy::prelude::*;

use super::brush::{Brush, Tool};
use super::document::Document;
use super::edits;
use super::inspector::Inspector;
use super::shapes::Shape;
use super::{Tab, Workbench};
use crate::battle::Fighter;
use crate::battle::words::{capitalised, count};
use crate::game::art::{Cell, Pattern};
use crate::game::board::{BoardSpace, BoardView, Depth, Hover, Markers, Stroke, markings, tiling};
use crate::game::commands::Input;
use crate::game::egui::{
    Align2, Button, Color32, DragValue, Panel, Rect, RichText, ScrollArea, Ui, Vec2, vec2,
};
use crate::game::frame::{Egui, Phase, RootUi};
use crate::game::shared::Shared;
use crate::game::theme::{self, BAD};
use crate::game::widgets::{choose, note, section};
use crate::grid::{Area, Map, Terrain};
use crate::level::sheet::{self, OBJECT_KINDS, Subject};
use crate::level::{Level, Node, SideId};
use crate::rules::Decimal;
use crate::rules::field::CatalogueSection;

#[derive(Default)]
pub struct Editor {
    pub brush: Brush,
    /// A size that has been typed or dragged but not yet applied.
    size: Option<[i32; 2]>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        paint
            .run_if(in_state(Tab::Map))
            .after(Hover)
            .in_set(Phase::Point),
    )
    .add_systems(
        Update,
        (mark, mark_sight)
            .run_if(in_state(Tab::Map))
            .in_set(Phase::Act),
    );
}

fn paint(
    mut workbench: ResMut<Workbench>,
    board: Res<BoardView>,
    mut input: ResMut<Input>,
    egui: Res<Egui>,
) {
    let Workbench {
        editor,
        document,
        inspector,
        ..
    } = &mut *workbench;
    if document.is_pack() {
        return;
    }
    let revision = document.revision;
    if let Some(subject) = editor.brush.apply(board.hovered, &mut input, document) {
        inspector.inspect(subject);
    }
    if document.revision != revision {
        egui.request_repaint();
    }
}

pub fn show(
    mut ui: ResMut<RootUi>,
    mut workbench: ResMut<Workbench>,
    mut shared: Shared,
    mut board: BoardSpace,
) {
    let Workbench {
        editor,
        document,
        inspector,
        ..
    } = &mut *workbench;
    Panel::left("tools")
        .frame(theme::panel())
        .resizable(false)
        .exact_size(204.0)
        .show(&mut ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if document.is_pack() {
                    return super::pack_tools::show(ui, &mut shared, document);
                }
                editor.tools(ui, &shared, document);
                editor.sides(ui, document, inspector);
                editor.size(ui, document);
            });
        });
    board.show_level(&mut ui, document.level(), true);
    if let Some(square) = board.view.hovered {
        let corner = board.view.space.left_bottom() + vec2(6.0, -4.0);
        ui.painter().text(
            corner,
            Align2::LEFT_BOTTOM,
            square,
            theme::font(14.0),
            theme::TEXT,
        );
    }
}

/// What is being edited, what is wrong, and what the brush is about to do.
fn mark(workbench: Res<Workbench>, board: Res<BoardView>, mut markers: Markers) {
    let Workbench {
        editor,
        document,
        inspector,
        ..
    } = &*workbench;
    markers.lay(Depth::Above, |pen| {
        if let Some(node) = inspector
            .subject
            .node(&document.node)
            .filter(|_| inspector.open)
        {
            let start = node.get("at").and_then(sheet::square);
            if let Some(at) = start {
                pen.label_above(
                    at,
                    edits::name_of(&document.node, &inspector.subject),
                    theme::TEXT,
                );
            }
            let area = edits::area_of(node.get("event").unwrap_or(node));
            if let Some(area) = start.map(|at| Area::around(at, 0)).or(area) {
                pen.frame(area, Stroke::thin(theme::TEXT));
            }
        }
        for problem in &document.problems {
            let Some(square) = problem.square else {
                continue;
            };
            pen.fill(Area::around(square, 0), Pattern::Stripes, BAD, 0.5);
            pen.frame(Area::around(square, 0), Stroke::bold(BAD));
            pen.label_below(
                square,
                if board.hovered == Some(square) {
                    &problem.cause
                } else {
                    "!"
                },
                BAD,
            );
        }
        let level = document.level();
        for who in level.combatant_ids() {
            let combatant = level.combatant(who);
            if let Some(reserve) = combatant
                .profile
                .reserve
                .as_ref()
                .filter(|_| level.map.contains(combatant.start))
            {
                let mut fighter = Fighter::fresh(level, who);
                fighter.health.out = false;
                pen.ghost(level, &fighter, combatant.start);
                pen.minor_label_below(combatant.start, reserve, theme::side_colour(combatant.side));
            }
        }
        markings::deployment_areas(pen, level, None);
        if !document.is_pack() {
            editor.brush.mark(pen, &level.map, board.hovered);
        }
    });
}

fn mark_sight(workbench: Res<Workbench>, board: Res<BoardView>, mut markers: Markers) {
    if let Some(from) = board
        .hovered
        .filter(|_| workbench.editor.brush.tool == Tool::Sight)
    {
        let map = workbench.document.draft.map();
        markers.lay(Depth::Ground, |pen| {
            super::brush::sight(pen, map, board.showing(map), from)
        });
    }
}

/// In a word, if it has one.
fn allegiance(side: &Node) -> &str {
    match side.get("team").filter(|team| team.text != "None") {
        Some(team) => &team.text,
        None if side.text_of("neutral") == "true" => "neutral",
        None => "",
    }
}

impl Editor {
    fn tools(&mut self, ui: &mut Ui, shared: &Shared, document: &Document) {
        let Brush {
            tool: chosen,
            shape,
            mirror,
            ..
        } = &mut self.brush;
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
            for (wanted, label) in [
                (Shape::Brush, "Brush"),
                (Shape::Rectangle, "Rectangle"),
                (Shape::Fill, "Fill"),
            ] {
                ui.selectable_value(shape, wanted, label);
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
        let tools = [
            (
                Tool::Select,
                "Select",
                "Click a combatant, object or zone to edit it. Drag a combatant or object to move it.",
            ),
            (
                Tool::Place,
                "Combatant",
                "Click to place one of the side chosen below.",
            ),
            (Tool::Zone, "Gravity", "Drag out a gravity zone."),
            (
                Tool::Erase,
                "Erase",
                "Click a combatant, object or zone to remove it.",
            ),
            (
                Tool::Hold,
                "Hold goal",
                "Drag out an area for the side chosen below to hold.",
            ),
            (
                Tool::Reach,
                "Reach goal",
                "Drag out an area for the side chosen below to reach.",
            ),
            (
                Tool::Escape,
                "Escape",
                "Drag out an area by which the side chosen below leaves the board.",
            ),
            (
                Tool::Reserve,
                "Reserve",
                "Click a combatant to hold it in reserve, or to bring it back. A house rule is added to have it arrive.",
            ),
            (
                Tool::Sight,
                "Sight",
                "Point at a square: green is in sight from it, and amber is in sight but in cover.",
            ),
            (
                Tool::Deploy,
                "Deploy area",
                "Drag out where the side chosen below may stand its combatants before the battle.",
            ),
        ];
        for pair in tools.chunks(2) {
            ui.horizontal(|ui| {
                for &(which, label, hint) in pair {
                    tool(ui, which, label, hint);
                }
            });
        }
        self.tool_options(ui, document);
    }

    fn tool_options(&mut self, ui: &mut Ui, document: &Document) {
        let brush = &mut self.brush;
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

    fn sides(&mut self, ui: &mut Ui, document: &mut Document, inspector: &mut Inspector) {
        section(ui, "Sides");
        let sides = document.node.list("sides");
        self.brush.side = self.brush.side.min(sides.len().saturating_sub(1));
        for (place, side) in sides.iter().enumerate().take(Level::MAX_SIDES) {
            let name =
                RichText::new(side.text_of("name")).color(theme::side_colour(SideId(place as u8)));
            let level = document.level();
            let points = level.points(SideId(place as u8));
            let rough = if points.is_rough { "~" } else { "" };
            let figures = format!("{} {rough}{} pts", allegiance(side), points.total);
            let button = Button::new(name)
                .right_text(RichText::new(figures.trim_start()).size(12.5))
                .truncate()
                .selected(self.brush.side == place);
            let size = count(side.list("combatants").len() as i64, "combatant");
            let hint = format!("{size}, {points} at the prices of squads");
            if ui
                .add(button.min_size(vec2(183.0, 22.0)))
                .on_hover_text(hint)
                .clicked()
            {
                self.brush.side = place;
                inspector.inspect(Subject::Side(place));
            }
        }
        if ui
            .add_enabled(sides.len() < Level::MAX_SIDES, Button::new("Add a side"))
            .on_disabled_hover_text("The limit is 8.")
            .clicked()
        {
            self.brush.side = sides.len();
            self.brush.tool = Tool::Place;
            document.edit(None, edits::add_side);
        }
    }

    fn size(&mut self, ui: &mut Ui, document: &mut Document) {
        section(ui, "Map size");
        let level = document.level().clone();
        let actual = [level.map.width(), level.map.height()];
        let mut wanted = self.size.unwrap_or(actual);
        ui.horizontal(|ui| {
            for (length, name) in wanted.iter_mut().zip(["Width", "Height"]) {
                let label = note(ui, name);
                ui.add(DragValue::new(length).range(1..=Map::MAX_SIDE).speed(0.2))
                    .labelled_by(label.id);
            }
        });
        self.size = Some(wanted).filter(|&wanted| wanted != actual);
        if ui
            .add_enabled(self.size.is_some(), Button::new("Resize"))
            .on_disabled_hover_text("Change the width or height first.")
            .clicked()
        {
            document.edit(None, |node| {
                edits::resize(node, &level.map, wanted[0], wanted[1])
            });
            self.size = None;
        }
    }
}
