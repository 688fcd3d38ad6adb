//! Opens a file on the screen that suits it.

use std::path::Path;

use super::receive::Received;
use super::start::{BattleStart, PickerStart};
use super::voyage::active_voyage::ActiveVoyage;
use crate::battle::Save;
use crate::game::online::{MatchFile, PlaytestFile};
use crate::game::shared::Shared;
use crate::share::{Contents, is_link};
use crate::voyage::Voyage;

/// Opens a level for setting up, a save or a voyage for playing on, or a link or a share file.
pub fn open_file(path: &Path, shared: &mut Shared) {
    let Some(source) = shared.report(Contents::source_at(path)) else {
        return;
    };
    if is_link(&source.text)
        || MatchFile::parse(&source).is_some()
        || PlaytestFile::parse(&source).is_some()
    {
        let received = Received::text(&source.label, &source.text);
        shared.commands.write_message(received);
        shared.egui.request_repaint();
    } else if Voyage::is_in(&source) {
        ActiveVoyage::resume(&source, path, shared);
    } else if source.is_save() {
        if let Some(save) = shared.report(Save::read(&source)) {
            shared.open(BattleStart::Resume(save, path.into()));
        }
    } else if shared.report(source.load(&[])).is_some() {
        shared.open(PickerStart {
            opened: Some(source),
        });
    }
}
