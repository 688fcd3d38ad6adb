//! The squads that the window offers, and how one is shown.

use std::path::PathBuf;

use super::art::Art;
use super::egui::{Color32, Response, RichText, Sense, Ui, Vec2};
use super::folders::{Folders, file_name, ron_files};
use super::theme::BAD;
use super::widgets::{choose, paint_face};
use crate::battle::words;
use crate::level::Squad;
use crate::level::squad::{ARMOURY, Gear, Member, PRICES};
use crate::rules::Rules;

/// The player's own squads, followed by the ready-made ones.
pub struct SquadLibrary {
    own: Vec<(PathBuf, Squad)>,
    /// The name of each file that cannot be used, and why.
    faults: Vec<(String, String)>,
}

impl SquadLibrary {
    pub fn read(folders: &Folders) -> Self {
        let mut library = Self {
            own: Vec::new(),
            faults: Vec::new(),
        };
        for path in ron_files(&folders.squads()) {
            match Squad::open(&path) {
                Ok(squad) => library.own.push((path, squad)),
                Err(error) => library.faults.push((file_name(&path), error.to_string())),
            }
        }
        library
    }

    pub fn path_of(&self, squad: &Squad) -> Option<PathBuf> {
        let own = self.own.iter().find(|(_, own)| own == squad);
        own.map(|(path, _)| path.clone())
    }

    pub fn chooser(&self, ui: &mut Ui, id: &str, width: f32, chosen: &mut Squad) {
        let own = self
            .own
            .iter()
            .map(|(_, squad)| (squad, format!("{} · {}", squad.name, squad.points())));
        let ready_made = Squad::ready_made()
            .iter()
            .map(|squad| (squad, squad.name.clone()));
        let mut choices: Vec<_> = own.chain(ready_made).collect();
        let mut choice = &*chosen;
        if choices.iter().all(|(squad, _)| *squad != choice) {
            choices.insert(0, (choice, choice.name.clone()));
        }
        if choose(ui, id, width, &mut choice, choices) {
            *chosen = choice.clone();
        }
    }

    pub fn show_faults(&self, ui: &mut Ui) {
        show_faults(ui, &self.faults);
    }
}

/// Lists files that cannot be used. Each entry is a file's name and what is wrong with it.
pub fn show_faults(ui: &mut Ui, faults: &[(String, String)]) {
    for (name, fault) in faults {
        let fault = RichText::new(fault).monospace();
        ui.colored_label(BAD, format!("{name} cannot be used."))
            .on_hover_text(fault);
    }
}

pub fn face(ui: &mut Ui, art: &Art, member: &Member, colour: Color32, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(width), Sense::hover());
    paint_face(ui.painter(), art, member.face(), colour, rect);
    response
}

/// Draws a squad's faces in a row. Pointing at a face shows that member's details.
pub fn faces(ui: &mut Ui, art: &Art, squad: &Squad, colour: Color32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for member in &squad.members {
            face(ui, art, member, colour, 34.0).on_hover_text(particulars(member));
        }
    });
}

pub fn particulars(member: &Member) -> String {
    format!(
        "{}, {}\n{} hit points, skill {}\n{}\n{} points",
        member.name,
        member.role,
        member.profile().hp,
        member.skill,
        member.kit_in_words(),
        PRICES.of_member(member)
    )
}

pub fn gear_figures(gear: &Gear) -> String {
    let weapon = |weapon| words::weapon_figures(weapon, &Rules::default());
    let figures = match gear {
        Gear::Weapon(id) => ARMOURY.weapon(id).map(weapon),
        Gear::Grenade(id) => ARMOURY.grenade(id).map(weapon),
        Gear::Armour(id) => ARMOURY.suit(id).map(words::armour_figures),
    };
    figures.unwrap_or_default()
}
