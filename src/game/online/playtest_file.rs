//! The file that holds a designer's link to the results of one playtest.

use serde::{Deserialize, Serialize};

use super::bookmark;
use crate::game::folders::{Folders, store};
use crate::level::Source;
use crate::online::{LinkKind, ServerAddress, ServerLink, Token};
use crate::sealed::FileFormat;

const FORMAT: FileFormat = FileFormat {
    key: "driftfire_playtest",
    version: 1,
};
const EXTENSION: &str = "playtest";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaytestFile {
    pub server: ServerAddress,
    pub token: Token,
    /// The name of the level.
    pub title: String,
}

impl PlaytestFile {
    pub fn new(link: ServerLink, title: &str) -> Self {
        Self {
            server: link.server,
            token: link.token,
            title: title.into(),
        }
    }

    /// Reads every stored playtest, with the latest first.
    pub fn all(folders: &Folders) -> Vec<Result<Self, String>> {
        let paths = bookmark::newest_first(&folders.playtests(), EXTENSION);
        paths
            .iter()
            .map(|path| bookmark::read(&FORMAT, path))
            .collect()
    }

    /// Returns `None` if the text is of another kind of file.
    pub fn parse(source: &Source) -> Option<Result<Self, String>> {
        FORMAT
            .is_on(&source.text)
            .then(|| bookmark::parse(&FORMAT, source))
    }

    pub fn store(&self, folders: &Folders) -> Result<(), String> {
        let path = bookmark::path(&folders.playtests(), self.token, EXTENSION);
        store(&path, &FORMAT.close(self))
    }

    pub fn link(&self) -> ServerLink {
        self.server.link(LinkKind::Results, self.token)
    }
}
