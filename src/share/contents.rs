//! Opens a link, a share file or any other file, and says what it holds.

use std::path::Path;

use super::address::{Fragment, is_link};
use super::error::ShareError;
use super::payload::Payload;
use crate::battle::Save;
use crate::files;
use crate::lab::Experiment;
use crate::level::{FileError, Source, find};

/// Messages call a link this, because its own text is too long.
const LINK_LABEL: &str = "the link";

pub enum Contents {
    /// An ordinary file, or the text of one that came in a link.
    File(Source),
    BuiltIn {
        source: Source,
        seed: Option<u64>,
    },
    /// A replay that has been played, as the text of a save.
    Replay(Source),
    Question(Box<Experiment>),
}

/// Returns an argument as a link, unless it is not one or a file has that name.
fn link_in(argument: &Path) -> Option<Source> {
    let text = argument.to_str().filter(|text| is_link(text))?;
    (!files::exists(argument)).then(|| Source::new(LINK_LABEL, text))
}

impl Contents {
    /// Returns whether an argument is a link, or the path of a share file. It never reads from a pipe.
    pub fn is_shared(argument: &Path) -> bool {
        let is_share_file = || Source::read(argument).is_ok_and(|source| is_link(&source.text));
        link_in(argument).is_some() || (files::is_file(argument) && is_share_file())
    }

    /// Returns the text of a link, of a file or of a built-in level, without decoding it.
    pub fn source_at(argument: &Path) -> Result<Source, FileError> {
        link_in(argument).map_or_else(|| Source::open(argument), Ok)
    }

    pub fn open(argument: &Path) -> Result<Self, ShareError> {
        Self::read(Self::source_at(argument)?)
    }

    pub fn read(source: Source) -> Result<Self, ShareError> {
        if !is_link(&source.text) {
            return Ok(Self::File(source));
        }
        let data = match Fragment::parse(&source.text)? {
            Fragment::BuiltIn { name, seed } => return Self::built_in(&name, seed),
            Fragment::Compressed(data) => data,
        };
        Ok(match Payload::decode(&data)? {
            Payload::Document(text) => {
                let document = Source::new(&source.label, &text);
                // This keeps a save from passing as a document.
                document.parse()?;
                Self::File(document)
            }
            Payload::Replay(replay) => {
                let Save { battle, table } = replay.play()?;
                Self::Replay(Source::new(&source.label, &Save::text(&battle, &table)))
            }
            Payload::Question(experiment) => Self::Question(experiment),
        })
    }

    /// Finds a built-in level. A link can never name one of the player's files.
    fn built_in(name: &str, seed: Option<u64>) -> Result<Self, ShareError> {
        let puzzles = Source::trick_shots().chain(Source::lessons());
        let mut levels: Vec<_> = Source::built_in().chain(puzzles).collect();
        let names = levels.iter().map(|level| level.label.as_str());
        let place = find("built-in level", name, names).map_err(ShareError::UnknownLevel)?;
        Ok(Self::BuiltIn {
            source: levels.swap_remove(place),
            seed,
        })
    }

    /// Returns the contents as a file. A lab question gives the level that it asks about.
    pub fn into_source(self) -> Source {
        match self {
            Self::File(source) | Self::BuiltIn { source, .. } | Self::Replay(source) => source,
            Self::Question(experiment) => Source::new(LINK_LABEL, &experiment.subject.text()),
        }
    }
}
