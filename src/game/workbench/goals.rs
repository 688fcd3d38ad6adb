//! The form for a side's goals and deployment area.

use super::document::Document;
use super::{edits, fields};
use crate::game::egui::{Button, DragValue, Ui};
use crate::game::widgets::{choose, note, section};
use crate::level::sheet::Subject;
use crate::level::{Goal, Level, Node, Object, ObjectId, Shape, SideId};

const COMBINED: [(&str, &str); 2] = [("All", "All of"), ("InOrder", "In order")];

pub fn form(ui: &mut Ui, document: &mut Document, side: usize, node: &Node) {
    deployment(ui, document, side, node);
    section(ui, "Goals");
    let level = document.level().clone();
    let mut goals = node.list("goals").to_vec();
    list(ui, &level, &mut goals);
    let rivals = level.rivals(SideId(side as u8));
    let enemy = level
        .combatant_ids()
        .find(|&id| rivals.contains(level.combatant(id).side));
    let object = |fits: fn(&Object) -> bool| {
        level
            .objects
            .iter()
            .position(fits)
            .map(|place| ObjectId(place as u16))
    };
    ui.horizontal_wrapped(|ui| {
        for (label, goal) in [
            ("Add Kill", enemy.map(Goal::Kill)),
            ("Add Survive", Some(Goal::Survive { rounds: 5 })),
            ("Add Use", object(Object::is_usable).map(Goal::Use)),
            (
                "Add Destroy",
                object(|object| object.hp().is_some()).map(Goal::Destroy),
            ),
        ] {
            let button = ui
                .add_enabled(goal.is_some(), Button::new(label))
                .on_disabled_hover_text("The level has nothing for it.");
            goals.extend(
                goal.filter(|_| button.clicked())
                    .map(|goal| goal.to_node(&level)),
            );
        }
        let hint = "Any one goal wins. This makes one goal of them all.";
        if ui
            .add_enabled(goals.len() > 1, Button::new("Combine"))
            .on_hover_text(hint)
            .clicked()
        {
            let parts = Node::group(Shape::List, std::mem::take(&mut goals));
            goals.push(Node {
                text: "All".into(),
                ..Node::group(Shape::Tuple, [parts])
            });
        }
    });
    note(ui, "Drag out Hold, Reach and Escape goals on the Map tab.");
    if goals != node.list("goals") {
        document.edit(Some("goals"), |level| {
            if let Some(side) = Subject::Side(side).node_mut(level) {
                side.entry("goals", Shape::List).items = goals.clone();
            }
        });
    }
}

fn deployment(ui: &mut Ui, document: &mut Document, side: usize, node: &Node) {
    let Some(area) = node.get("deployment").and_then(edits::area_of) else {
        return;
    };
    ui.horizontal(|ui| {
        if fields::removal(ui) {
            document.edit(None, |level| {
                if let Some(side) = Subject::Side(side).node_mut(level) {
                    side.remove("deployment");
                }
            });
        }
        ui.label(format!("Deploys from {} to {}", area.from, area.to));
    });
}

#[derive(Clone, Copy)]
enum Edit {
    Remove,
    Raise,
    /// Makes this goal the last part of the goal above it.
    Join,
    /// Makes each of this goal's parts a goal of its own.
    Split,
}

fn parts_of(goal: &mut Node) -> Option<&mut Vec<Node>> {
    let is_combined = COMBINED.iter().any(|(kind, _)| *kind == goal.text);
    goal.items
        .first_mut()
        .filter(|list| is_combined && list.shape == Shape::List)
        .map(|list| &mut list.items)
}

fn list(ui: &mut Ui, level: &Level, goals: &mut Vec<Node>) {
    let mut edit = None;
    for place in 0..goals.len() {
        let can_join = place > 0 && parts_of(&mut goals[place - 1]).is_some();
        let goal = &mut goals[place];
        ui.push_id(place, |ui| {
            ui.horizontal_wrapped(|ui| {
                edit = fields::removal(ui)
                    .then_some((place, Edit::Remove))
                    .or(edit);
                particulars(ui, level, goal);
                let buttons = [
                    (place > 0, "Up", "Move it up the list.", Edit::Raise),
                    (
                        can_join,
                        "Join",
                        "Make it a part of the goal above.",
                        Edit::Join,
                    ),
                    (
                        parts_of(goal).is_some(),
                        "Split",
                        "Make a goal of each part.",
                        Edit::Split,
                    ),
                ];
                for (_, label, hint, wanted) in buttons.into_iter().filter(|button| button.0) {
                    edit = ui
                        .small_button(label)
                        .on_hover_text(hint)
                        .clicked()
                        .then_some((place, wanted))
                        .or(edit);
                }
            });
            if let Some(parts) = parts_of(goal) {
                ui.indent("parts", |ui| list(ui, level, parts));
                edit = parts.is_empty().then_some((place, Edit::Remove)).or(edit);
            }
        });
    }
    let Some((place, edit)) = edit else { return };
    let mut goal = goals.remove(place);
    match edit {
        Edit::Remove => {}
        Edit::Raise => goals.insert(place - 1, goal),
        Edit::Join => parts_of(&mut goals[place - 1])
            .into_iter()
            .for_each(|parts| parts.push(goal.clone())),
        Edit::Split => drop(goals.splice(
            place..place,
            parts_of(&mut goal).map(std::mem::take).unwrap_or_default(),
        )),
    }
}

fn particulars(ui: &mut Ui, level: &Level, goal: &mut Node) {
    if parts_of(goal).is_some() {
        choose(
            ui,
            "how",
            90.0,
            &mut goal.text,
            COMBINED.map(|(kind, label)| (kind.into(), label.into())),
        );
        return;
    }
    ui.label(edits::area_of(goal).map_or(goal.text.clone(), |area| {
        format!("{} {} to {}", goal.text, area.from, area.to)
    }));
    let objects = |fits: fn(&Object) -> bool| {
        level
            .objects
            .iter()
            .filter(|object| fits(object))
            .map(|object| &object.name)
            .collect()
    };
    let names: Vec<_> = match goal.text.as_str() {
        "Use" => objects(Object::is_usable),
        "Destroy" => objects(|object| object.hp().is_some()),
        _ => level
            .combatants
            .iter()
            .map(|combatant| &combatant.name)
            .collect(),
    };
    if let Some(name) = goal
        .items
        .first_mut()
        .filter(|name| name.shape == Shape::Text)
    {
        choose(
            ui,
            "name",
            120.0,
            &mut name.text,
            names.into_iter().map(|name| (name.clone(), name.clone())),
        );
    }
    for (key, suffix) in [("rounds", " rounds"), ("count", " to leave")] {
        if let Some(number) = goal.get_mut(key)
            && let Ok(mut count) = number.text.parse::<i32>()
            && ui
                .add(
                    DragValue::new(&mut count)
                        .range(1..=1000)
                        .speed(0.1)
                        .suffix(suffix),
                )
                .changed()
        {
            number.text = count.to_string();
        }
    }
}
