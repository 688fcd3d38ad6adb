//! Makes a link, or the share file that stands in for one where there is no site.

use super::address::{FILE_HEADING, SHARE_KEY, Site, check_length};
use super::document::Document;
use super::error::{ShareError, VERSION};
use super::payload::Payload;
use super::replay::Replay;
use crate::battle::{Battle, PlayerSetup};
use crate::lab::Experiment;
use crate::level::Source;

pub struct Link {
    /// What the link holds, such as "level" or "replay".
    pub noun: String,
    /// The name of the level or squad, which a share file is named after.
    pub name: String,
    fragment: String,
}

impl Link {
    pub const FILE_EXTENSION: &str = "driftfire";

    fn new(noun: &str, name: &str, payload: &Payload) -> Result<Self, ShareError> {
        let link = Self {
            noun: noun.into(),
            name: name.into(),
            fragment: format!("#{SHARE_KEY}{VERSION}.{}", payload.encode()?),
        };
        check_length(&link.file_text())?;
        Ok(link)
    }

    /// Makes a link to a level, a pack, a squad or a voyage's script, which must have no problems.
    pub fn to_document(source: &Source) -> Result<Self, ShareError> {
        let Document { format, name } = Document::read(source)?;
        let payload = Payload::Document(source.text.clone());
        Self::new(&format.noun(), &name, &payload)
    }

    pub fn to_replay(battle: &Battle, players: &PlayerSetup) -> Result<Self, ShareError> {
        let payload = Payload::Replay(Replay::of(battle, players)?);
        Self::new("replay", &battle.level().header.name, &payload)
    }

    pub fn to_question(experiment: &Experiment) -> Result<Self, ShareError> {
        let payload = Payload::Question(Box::new(experiment.clone()));
        let name = &experiment.subject.level.header.name;
        Self::new("question", name, &payload)
    }

    pub fn address(&self, site: &Site) -> String {
        site.with_fragment(&self.fragment)
    }

    pub fn file_stem(&self) -> String {
        format!("{} {}", self.name, self.noun)
    }

    pub fn file_text(&self) -> String {
        format!(
            "{FILE_HEADING} Drop it on the game's window, or open it with `driftfire play`.\n{}\n",
            self.fragment
        )
    }
}
