//! What the panel says of the ground, or the object, under the cursor.

use crate::battle::{ObjectState, View, words};
use crate::game::art::{Art, looks};
use crate::game::board::figures::health_colour;
use crate::game::egui::{Label, RichText, Sense, Ui, Vec2};
use crate::game::widgets::{meter, note, section};
use crate::grid::{Square, Terrain};
use crate::level::{ObjectId, ObjectKind};

pub fn terrain(ui: &mut Ui, view: &View, at: Square) {
    let terrain = view.map().deck().at(at);
    let rules = view.rules();
    section(ui, terrain.name());
    let meaning = match terrain {
        Terrain::Floor | Terrain::Block | Terrain::Pane => String::new(),
        Terrain::Wall => "It blocks sight. With your back to it, a burst cannot kick you. ".into(),
        Terrain::Crate => format!(
            "Attacks on someone just behind it are at {:+}%. With your back to it, a burst cannot kick you. ",
            rules.cover
        ),
        Terrain::Dark => format!(
            "It hides you from enemies over {} away, until they spot you. ",
            words::count(rules.dark_sight, "square")
        ),
        Terrain::Void => "Anyone pushed here is out. ".into(),
    };
    let zone = view.zones().filter(|zone| zone.area.contains(at)).last();
    let zone = zone.map_or(" here".into(), |zone| format!(" in {}", zone.name));
    if view.map().is_hazy(at) {
        note(
            ui,
            "Smoke: nobody sees into, out of or through it, except to the next square.",
        );
    }
    note(
        ui,
        format!(
            "{meaning}The gravity{zone} is {}\u{a0}g.",
            view.board().gravity(at)
        ),
    );
}

/// Draws an object's picture, name and hit points.
pub fn object(ui: &mut Ui, art: &Art, view: &View, id: ObjectId) {
    let object = view.level().object(id);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::hover());
        let (cell, tint) = looks::object(view.level(), object);
        art.paint(ui.painter(), cell, rect, tint);
        ui.add(Label::new(RichText::new(&object.name).size(17.0)).wrap());
    });
    if let Some(full) = object.hp() {
        let hp = view.hp_of(id.into());
        meter(
            ui,
            "Hit points",
            hp,
            full,
            health_colour(hp as f32 / full as f32),
        );
    }
}

pub fn explain_object(ui: &mut Ui, view: &View, id: ObjectId) {
    let level = view.level();
    let is_open = view
        .object(id)
        .is_some_and(|state: &ObjectState| state.open);
    note(
        ui,
        match &level.object(id).kind {
            ObjectKind::Door(door) if door.locked && is_open => "Locked open.".into(),
            ObjectKind::Door(door) if door.locked => {
                "Locked. It is a wall until it is broken down.".into()
            }
            ObjectKind::Door(_) => {
                "It is a wall while it is closed. From beside it you can open or close it for free, once in an action."
                    .into()
            }
            ObjectKind::Console(_) => "It gives cover. Using it from beside it takes the place of an attack.".into(),
            ObjectKind::Cargo(cargo) => format!(
                "It gives cover. It is loose and weighs {} kg, so a hit can send it into someone.",
                cargo.mass
            ),
            ObjectKind::Canister(canister, weapon) => {
                format!(
                    "It is loose and weighs {} kg. When it breaks, it goes off like a grenade: {}.",
                    canister.mass,
                    level.weapon(*weapon).name
                )
            }
            ObjectKind::Pane(_) => format!(
                "When broken it leaves void, and the air pulls on everything within {}.",
                words::count(level.rules.breach_radius, "square")
            ),
        },
    );
}
