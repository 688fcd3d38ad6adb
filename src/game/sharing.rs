//! What a Share button does: it copies a link and shows it, or writes a share file if no site is known.

use bevy::prelude::*;

use super::commands::Command;
use super::egui::{Label, RichText, ScrollArea};
use super::fog_warning::FogWarning;
use super::folders::store_once;
use super::frame::Phase;
use super::os;
use super::shared::Shared;
use super::widgets::{dialog, leading, main_button, note, side_button};
use crate::battle::words::{capitalised, count};
use crate::battle::{Battle, PlayerSetup};
use crate::level::{Level, Node, Source, sheet};
use crate::share::{Link, ShareError, Site};

/// The dialog that shows a link. It lies over any other dialog, which stays open.
#[derive(Resource)]
pub struct LinkDialog {
    noun: String,
    pub address: String,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show.run_if(resource_exists::<LinkDialog>)
            .after(Phase::Notices)
            .before(Phase::Dialogs),
    );
}

/// Gives the player a link, or says why it could not be made.
pub fn share(shared: &mut Shared, link: Result<Link, ShareError>) {
    let Some(link) = shared.report(link.map_err(capitalised)) else {
        return;
    };
    let site = shared.settings.share_site.clone().or_else(os::site);
    match site.map(|site| site.parse::<Site>()) {
        Some(Ok(site)) => {
            let address = link.address(&site);
            shared.egui.copy_text(address.clone());
            shared.egui.request_repaint();
            shared.commands.insert_resource(LinkDialog {
                noun: link.noun,
                address,
            });
        }
        Some(Err(cause)) => shared.tell(format!(
            "The site for links cannot be used: {cause}. Change it in Settings."
        )),
        None => write_file(shared, &link),
    }
}

/// Shares a level, a pack or a squad.
pub fn share_document(shared: &mut Shared, document: &Node) {
    let source = Source::new(&document.name(), &document.to_ron());
    share(shared, Link::to_document(&source));
}

/// Writes a level whose own file is not at hand as a document.
pub fn document_of(level: &Level) -> Node {
    let mut document = level.spelt_out();
    sheet::tidy(&mut document);
    document
}

/// Shares a battle so far, after a warning if that would give away what the fog hides.
pub fn share_replay(shared: &mut Shared, battle: &Battle, players: &PlayerSetup) {
    let link = Link::to_replay(battle, players);
    if battle.has_secrets() {
        let text = "This battle is not over. Its replay shows where every side is, and all that it has done.";
        FogWarning::new(text)
            .answer("Share everything", |shared| share(shared, link))
            .open(shared);
    } else {
        share(shared, link);
    }
}

fn write_file(shared: &mut Shared, link: &Link) {
    let folder = shared.folders.shared();
    let (stem, text) = (link.file_stem(), link.file_text());
    if let Some(path) = shared.report(store_once(&folder, &stem, Link::FILE_EXTENSION, &text)) {
        os::hand_over(&path);
        shared.tell(format!(
            "The {} is in {}\n\nSend that file to anyone who has Driftfire. To make links instead, give a site in Settings.",
            link.noun,
            path.display()
        ));
    }
}

fn show(link: Res<LinkDialog>, mut shared: Shared) {
    if shared.input.is_covered {
        return;
    }
    let title = format!("Share this {}", link.noun);
    let is_done = dialog(&shared.egui, &title, 560.0, |ui| {
        ui.label("The link has been copied. It holds everything, so nothing is uploaded.");
        ScrollArea::vertical().max_height(120.0).show(ui, |ui| {
            ui.add(Label::new(RichText::new(&link.address).monospace()).wrap());
        });
        note(ui, count(link.address.chars().count() as i64, "character"));
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let is_done = leading(main_button(ui, "Done")).clicked();
            if side_button(ui, "Copy").clicked() {
                ui.ctx().copy_text(link.address.clone());
            }
            is_done
        });
        buttons.inner
    });
    if is_done || shared.input.take(Command::Cancel) {
        shared.commands.remove_resource::<LinkDialog>();
        shared.egui.request_repaint();
    }
    shared.input.cover();
}
