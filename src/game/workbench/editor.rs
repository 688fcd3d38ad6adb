//! The Map tab: the tools, and the board that they work on.

use bevy::prelude::*;

use super::brush::Tool;
use super::document::Document;
use super::inspector::Inspector;
use super::state::{Editor, Tab, Workbench};
use super::{edits, playtest, tool_bar, triggers};
use crate::battle::CombatantState;
use crate::battle::words::count;
use crate::game::art::Pattern;
use crate::game::board::{BoardSpace, BoardView, Depth, Hover, Markers, Stroke, markings};
use crate::game::commands::Input;
use crate::game::egui::{Align2, Button, DragValue, Panel, RichText, ScrollArea, Ui, vec2};
use crate::game::frame::{Egui, Phase, RootUi};
use crate::game::shared::Shared;
use crate::game::theme::{self, BAD};
use crate::game::widgets::{note, section};
use crate::grid::{Area, Map};
use crate::level::sheet::{self, Subject};
use crate::level::{Level, Node, SideId};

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
    if let Some(subject) =
        editor
            .brush
            .apply(board.hovered, &mut input, document, &inspector.subject)
    {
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
                tool_bar::show(ui, &mut editor.brush, &shared, document);
                editor.sides(ui, document, inspector);
                editor.size(ui, document);
            });
        });
    if let Some(level) = document
        .good
        .as_ref()
        .filter(|level| level.rules.fixed_dice)
        && let Some(request) = editor.solver.show(&mut ui, level)
    {
        shared
            .commands
            .queue(|world: &mut World| playtest::open_request(world, request));
    }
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

/// Marks what is being edited, what is wrong, and what the brush is about to do.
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
            let spec = level.combatant(who);
            if let Some(reserve) = spec
                .profile
                .reserve
                .as_ref()
                .filter(|_| level.map.contains(spec.start))
            {
                let mut combatant = CombatantState::fresh(level, who);
                combatant.health.out = false;
                pen.ghost(level, &combatant, spec.start);
                pen.minor_label_below(spec.start, reserve, theme::side_colour(spec.side));
            }
        }
        markings::deployment_areas(pen, level, None);
        triggers::mark(pen, &document.node, &level.map);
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

/// Returns a side's allegiance in one word, if it has one.
fn allegiance(side: &Node) -> &str {
    match side.get("team").filter(|team| team.text != "None") {
        Some(team) => &team.text,
        None if side.text_of("neutral") == "true" => "neutral",
        None => "",
    }
}

impl Editor {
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
