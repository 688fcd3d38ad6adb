//! Opens a file on the screen that suits it.

use std::path::Path;

use super::start::{BattleStart, PickerStart};
use super::voyage::active_voyage::ActiveVoyage;
use crate::battle::Save;
use crate::game::shared::Shared;
use crate::level::Source;
use crate::voyage::Voyage;

/// Opens a level for setting up, or a save or a voyage for playing on.
pub fn open_file(path: &Path, shared: &mut Shared) {
    let Some(source) = shared.report(Source::open(path)) else {
        return;
    };
    if Voyage::is_in(&source) {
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
