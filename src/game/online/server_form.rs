//! The fields for a server's address and its host's key, which are remembered once they have worked.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::bookmark;
use crate::battle::words::{capitalised, with_full_stop};
use crate::game::egui::{TextEdit, Ui};
use crate::game::folders::{Folders, store};
use crate::game::os;
use crate::game::widgets::note;
use crate::online::{Refused, ServerAddress};
use crate::sealed::FileFormat;

const FORMAT: FileFormat = FileFormat {
    key: "driftfire_server",
    version: 1,
};

#[derive(Serialize, Deserialize)]
pub struct ServerForm {
    address: String,
    key: String,
    /// The field for the key is shown once a server has asked for one.
    needs_key: bool,
}

fn path(folders: &Folders) -> PathBuf {
    folders.config.join("server.json")
}

impl ServerForm {
    /// Offers the server that was used last, or else the one that serves this page, or else one on this machine.
    pub fn new(folders: &Folders) -> Self {
        bookmark::read(&FORMAT, &path(folders)).unwrap_or_else(|_| Self {
            address: os::site().unwrap_or(ServerAddress::USUAL.into()),
            key: String::new(),
            needs_key: false,
        })
    }

    #[cfg(test)]
    pub fn for_address(address: &str) -> Self {
        Self {
            address: address.into(),
            key: String::new(),
            needs_key: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let label = note(ui, "Server").on_hover_text("This is where `driftfire serve` is running.");
        let field = TextEdit::singleline(&mut self.address).char_limit(500);
        // One server's key must never be sent to another.
        if ui
            .add(field.desired_width(f32::INFINITY))
            .labelled_by(label.id)
            .changed()
        {
            (self.key, self.needs_key) = (String::new(), false);
        }
        if self.needs_key {
            let label = note(ui, "Host's key");
            let field = TextEdit::singleline(&mut self.key)
                .password(true)
                .char_limit(500);
            ui.add(field.desired_width(f32::INFINITY))
                .labelled_by(label.id);
        }
    }

    /// The error is worded for the player.
    pub fn address(&self) -> Result<ServerAddress, String> {
        self.address
            .parse()
            .map_err(|cause| with_full_stop(capitalised(cause)))
    }

    pub fn key(&self) -> Option<String> {
        self.needs_key.then(|| self.key.clone())
    }

    pub fn take_refusal(&mut self, why: &Refused) {
        self.needs_key |= why.status == Refused::NEEDS_KEY;
    }

    pub fn remember(&self, folders: &Folders) -> Result<(), String> {
        store(&path(folders), &FORMAT.close(self))
    }
}
