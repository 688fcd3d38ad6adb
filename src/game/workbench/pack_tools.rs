//! The Map tab's panel for a pack, and making a pack from a level.

use std::path::PathBuf;

use super::document::Document;
use super::trial_level::TrialLevel;
use crate::game::egui::Ui;
use crate::game::folders::{file_name, ron_files, store, unused_path};
use crate::game::shared::Shared;
use crate::game::widgets::{choose, note, section};
use crate::level::{Pack, Source, display_name, sheet};

/// Draws the pack's panel. It takes the place of the map tools, since a pack has no map.
pub fn show(ui: &mut Ui, shared: &mut Shared, document: &mut Document) {
    section(ui, "Tried on");
    let current = (None, document.trial_level.node.text_of("name").to_owned());
    let built_in = Source::built_in().map(|source| {
        let name = display_name(&source.label);
        (Some(PathBuf::from(source.label)), name)
    });
    let own = ron_files(&shared.folders.levels()).into_iter().map(|path| {
        let name = file_name(&path);
        (Some(path), name)
    });
    let mut chosen = None;
    let levels = [current].into_iter().chain(own).chain(built_in);
    choose(ui, "trial level", 176.0, &mut chosen, levels);
    if let Some(level) = chosen.and_then(|path| shared.report(TrialLevel::open(&path))) {
        document.try_on(level);
        ui.ctx().request_repaint();
    }
    note(
        ui,
        "A pack has no map of its own. The playtest, the firing range and the lab lay it over this level, \
         which is not changed.",
    );
}

/// Writes a level's rules, house rules and catalogue entries to a new file in the packs folder.
pub fn export(shared: &mut Shared, document: &Document) {
    let mut level = document.node.clone();
    sheet::tidy(&mut level);
    let name = format!("{} rules", document.level().header.name);
    let pack = Pack::document_from_level(&level, &name);
    if pack.items.iter().all(|part| part.key == "name") {
        return shared.tell(
            "This level has the default rules and catalogue, so a pack of them would be empty.",
        );
    }
    let path = unused_path(&shared.folders.packs(), &name.to_lowercase(), "ron");
    if shared.report(store(&path, &pack.to_ron())).is_some() {
        shared.tell(format!(
            "The pack is saved as {}. You can now lay it over any level when you set up a battle.",
            path.display()
        ));
    }
}
