//! The file that holds the player's seat in one match. Without it, or a link to the seat, the seat is lost.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::bookmark;
use super::widgets::result;
use crate::files;
use crate::game::folders::{Folders, store};
use crate::level::Source;
use crate::online::{LinkKind, SeatStatus, ServerAddress, ServerLink, Token};
use crate::sealed::FileFormat;

const FORMAT: FileFormat = FileFormat {
    key: "driftfire_match",
    version: 1,
};
const EXTENSION: &str = "match";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchFile {
    pub server: ServerAddress,
    /// The token of the link that was opened.
    invitation: Token,
    /// What the invitation is swapped for. It is stored before the server is asked, so a lost answer cannot lose the seat.
    pub token: Token,
    pub is_claimed: bool,
    /// The links that this player has to send, by the names of their sides.
    pub invitations: BTreeMap<String, String>,
    pub title: String,
    pub side: String,
    /// How the match ended, once it has.
    pub result: Option<String>,
}

impl MatchFile {
    /// Returns the stored seat that a link leads to, or else a new one.
    pub fn for_link(link: &ServerLink, folders: &Folders) -> Self {
        let is_same = |file: &Self| {
            file.server == link.server && [file.invitation, file.token].contains(&link.token)
        };
        let stored = Self::all(folders).into_iter().flatten().find(is_same);
        stored.unwrap_or_else(|| Self {
            server: link.server.clone(),
            invitation: link.token,
            token: Token::random(),
            is_claimed: false,
            invitations: BTreeMap::new(),
            title: "An invitation".into(),
            side: String::new(),
            result: None,
        })
    }

    /// Reads every stored seat, with the latest first.
    pub fn all(folders: &Folders) -> Vec<Result<Self, String>> {
        let paths = bookmark::newest_first(&folders.matches(), EXTENSION);
        paths
            .iter()
            .map(|path| bookmark::read(&FORMAT, path))
            .collect()
    }

    /// Returns the file of the match that was played last, unless that match is over.
    pub fn to_continue(folders: &Folders) -> Option<PathBuf> {
        let latest = bookmark::newest_first(&folders.matches(), EXTENSION)
            .into_iter()
            .next()?;
        let file: Self = bookmark::read(&FORMAT, &latest).ok()?;
        (file.is_claimed && file.result.is_none()).then_some(latest)
    }

    /// Returns `None` if the text is of another kind of file.
    pub fn parse(source: &Source) -> Option<Result<Self, String>> {
        FORMAT
            .is_on(&source.text)
            .then(|| bookmark::parse(&FORMAT, source))
    }

    /// Returns the file with what a server now says of its match.
    pub fn described_by(&self, status: &SeatStatus) -> Self {
        Self {
            title: status.title.clone(),
            side: status.side.clone(),
            result: result(status),
            ..self.clone()
        }
    }

    fn path(&self, folders: &Folders) -> PathBuf {
        bookmark::path(&folders.matches(), self.invitation, EXTENSION)
    }

    pub fn store(&self, folders: &Folders) -> Result<(), String> {
        store(&self.path(folders), &FORMAT.close(self))
    }

    pub fn remove(&self, folders: &Folders) -> std::io::Result<()> {
        files::remove(&self.path(folders))
    }

    /// Returns the link that leads to the seat now.
    pub fn link(&self) -> ServerLink {
        let token = if self.is_claimed {
            self.token
        } else {
            self.invitation
        };
        self.server.link(LinkKind::Seat, token)
    }
}
