//! The form for a side's goals.

use super::document::Document;
use super::edits;
use crate::game::egui::{DragValue, Ui};
use crate::game::widgets::{choose, note, section};
use crate::level::sheet::{self, Subject};
use crate::level::{Goal, Node, Shape};

pub fn form(ui: &mut Ui, document: &mut Document, side: usize, node: &Node) {
    section(ui, "Goals");
    let names: Vec<_> = sheet::combatants(&document.node)
        .into_iter()
        .map(|(name, _)| (name.clone(), name))
        .collect();
    let mut goals = node.list("goals").to_vec();
    let mut place = 0;
    goals.retain_mut(|goal| {
        place += 1;
        let row = |ui: &mut Ui| {
            let removed = ui.small_button("×").on_hover_text("Remove").clicked();
            ui.label(edits::area_of(goal).map_or(goal.text.clone(), |area| {
                format!("{} {} to {}", goal.text, area.from, area.to)
            }));
            if let Some(victim) = goal
                .items
                .first_mut()
                .filter(|victim| victim.shape == Shape::Text)
            {
                choose(
                    ui,
                    &format!("victim {place}"),
                    140.0,
                    &mut victim.text,
                    names.clone(),
                );
            }
            if let Some((rounds, mut count)) = goal
                .get_mut("rounds")
                .and_then(|rounds| rounds.text.parse::<i32>().ok().map(|count| (rounds, count)))
                && ui
                    .add(
                        DragValue::new(&mut count)
                            .range(1..=1000)
                            .speed(0.1)
                            .suffix(" rounds"),
                    )
                    .changed()
            {
                rounds.text = count.to_string();
            }
            !removed
        };
        ui.horizontal(row).inner
    });
    let level = document.level().clone();
    let enemy = level
        .combatant_ids()
        .find(|&id| level.combatant(id).side.index() != side);
    ui.horizontal(|ui| {
        for (label, goal) in [
            ("Add Kill", enemy.map(Goal::Kill)),
            ("Add Survive", Some(Goal::Survive { rounds: 5 })),
        ] {
            goals.extend(
                goal.filter(|_| ui.button(label).clicked())
                    .map(|goal| goal.to_node(&level)),
            );
        }
    });
    note(ui, "Drag out Hold and Reach goals on the Map tab.");
    if goals != node.list("goals") {
        document.build(Some("goals"), |level| {
            if let Some(side) = Subject::Side(side).node_mut(level) {
                side.entry("goals", Shape::List).items = goals.clone();
            }
        });
    }
}
