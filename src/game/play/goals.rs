//! The goals of a battle and how far each has got, beside the board and on it.

use bevy::prelude::*;

use super::{Session, is_on_board};
use crate::battle::{View, words};
use crate::game::board::{Depth, Markers, Stroke};
use crate::game::egui::{Label, RichText, Ui};
use crate::game::frame::Phase;
use crate::game::theme::{self, DIM, GOOD, TEXT};
use crate::game::widgets::{emblem, note, section};
use crate::grid::Area;
use crate::level::{Goal, GoalId, ListedGoal, SideId};

/// More would crowd out the rest.
const MOST: usize = 6;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, mark_objects.run_if(is_on_board).in_set(Phase::Act));
}

pub fn show(ui: &mut Ui, view: &View) {
    let level = view.level();
    section(ui, "Goals");
    let own: Vec<_> = level
        .goal_ids()
        .filter(|&id| level.goal(id).part_of.is_none())
        .collect();
    // Sides with the same goal and the same progress share a place.
    let mut entries: Vec<(Vec<SideId>, Vec<RichText>)> = Vec::new();
    for &id in own.iter().take(MOST) {
        let side = level.goal(id).side;
        let mut lines = Vec::new();
        describe(view, id, "", &mut lines);
        match entries.iter_mut().find(|entry| entry.1 == lines) {
            Some((sides, _)) => sides.push(side),
            None => entries.push((vec![side], lines)),
        }
    }
    for (sides, lines) in entries {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| sides.into_iter().for_each(|side| emblem(ui, side)));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for line in lines {
                    ui.add(Label::new(line).wrap());
                }
            });
        });
    }
    let last = if level.has_teams() { "team" } else { "side" };
    note(
        ui,
        match own.len() {
            0 => format!("The last {last} standing wins."),
            1..=MOST => format!("Or be the last {last} standing."),
            all => format!("And {} more, or be the last {last} standing.", all - MOST),
        },
    );
    let captains = level
        .side_ids()
        .filter(|&side| level.captain(side) == side && level.team(side).iter().count() > 1);
    for captain in captains {
        note(ui, format!("{} are a team.", words::team(level, captain)));
    }
}

/// A line for a goal, or one for each of its parts.
fn describe(view: &View, id: GoalId, lead: &str, lines: &mut Vec<RichText>) {
    let level = view.level();
    let ListedGoal { side, goal, .. } = *level.goal(id);
    if let Some(parts) = goal.parts() {
        let joint = if matches!(goal, Goal::InOrder(_)) {
            "Then: "
        } else {
            "And: "
        };
        for (place, part) in parts.ids().enumerate() {
            describe(view, part, if place == 0 { lead } else { joint }, lines);
        }
        return;
    }
    let held = view.held()[id.index()];
    let is_secret = level.header.fog
        && view
            .side
            .is_some_and(|viewer| !level.are_friends(viewer, side));
    let progress = match goal {
        _ if view.is_met(id) => " (done)".into(),
        Goal::Hold { rounds: needed, .. } | Goal::Escape { count: needed, .. } if !is_secret => {
            format!(" ({held}/{needed})")
        }
        Goal::Survive { rounds } if !is_secret || level.goal(id).part_of.is_none() => {
            format!(" ({held}/{rounds})")
        }
        _ => String::new(),
    };
    let colour = match view.open_goals().any(|open| open.id == id) {
        _ if view.is_met(id) => GOOD,
        true => TEXT,
        false => DIM,
    };
    lines.push(
        RichText::new(format!(
            "{lead}{}{progress}",
            words::goal_terms(level, goal)
        ))
        .size(12.5)
        .color(colour),
    );
}

fn mark_objects(session: Res<Session>, mut markers: Markers) {
    let view = &session.view;
    markers.lay(Depth::Above, |pen| {
        let mut marked = Vec::new();
        for open in view.open_goals() {
            let (Goal::Use(object) | Goal::Destroy(object)) = open.goal else {
                continue;
            };
            // Sides that share a goal share its label.
            if marked.contains(&open.goal) {
                continue;
            }
            marked.push(open.goal);
            let Some(state) = view.object(object) else {
                continue;
            };
            let colour = theme::side_colour(open.side);
            pen.frame(Area::around(state.at, 0), Stroke::thin(colour));
            pen.minor_label_below(state.at, words::goal(view.level(), open.goal), colour);
        }
    });
}
