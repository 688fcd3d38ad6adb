//! A published level, and the battles that come back from it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::token::Token;
use crate::battle::{Battle, NamedOrder, PlayerSetup, Save, Seat};
use crate::grid::Square;
use crate::level::{Level, SideSet, Source};
use crate::rules::Seed;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Publication {
    /// The text of the level.
    pub level: String,
    /// The designer's token of a playtest, which the level becomes the next version of. Without it, a new playtest begins.
    pub results: Option<Token>,
    pub key: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Published {
    /// Versions are counted from 1.
    pub version: usize,
    pub testers_link: String,
    pub results_link: String,
}

/// What a tester is told before playing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlaytestOffer {
    pub title: String,
    pub briefing: String,
    /// Each side's name, and whether a person may play it.
    pub sides: Vec<(String, bool)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlaytestResults {
    pub testers_link: String,
    /// The text of each version. Only the first page has these.
    pub versions: Vec<String>,
    pub battles: Vec<TestedBattle>,
    /// If there is another page, it is of the battles after this number.
    pub next: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestedBattle {
    pub number: i64,
    /// The number of the first battle in a run of rematches, which the same people played.
    pub series: i64,
    pub version: usize,
    /// Who had each side when the battle began.
    pub players: Vec<Seat>,
    pub round: i32,
    pub notes: Vec<Note>,
    /// A battle that is not over has no ending, and so does not give its dice or its secrets away.
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// How many orders had been given.
    pub order: usize,
    pub side: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub winners: SideSet,
    pub by_resignation: bool,
    /// Whether the computer took over a side that a person began with.
    pub had_stand_in: bool,
    /// Where each combatant started, after any deployment.
    pub starts: Vec<Square>,
    pub seed: Seed,
    pub orders: Vec<NamedOrder>,
}

impl PlaytestResults {
    /// Adds the page that follows this one.
    pub fn append(&mut self, mut page: Self) {
        self.testers_link = page.testers_link;
        self.versions.append(&mut page.versions);
        self.battles.append(&mut page.battles);
        self.next = page.next;
    }

    pub fn level(&self, version: usize) -> Result<Arc<Level>, String> {
        let text = self.versions.get(version.wrapping_sub(1));
        let source = Source::new("the published level", text.ok_or("it has no such version")?);
        let (level, _) = (source.load_document(&[], &[])).map_err(|it| it.to_string())?;
        Ok(level.into())
    }
}

impl TestedBattle {
    /// Plays the battle again on its own version of the level. Returns `None` if it is not over, or does not fit that level.
    pub fn replay(&self, level: &Level) -> Option<Save> {
        let ending = self.ending.as_ref()?;
        let mut level = level.clone();
        for (combatant, &start) in level.combatants.iter_mut().zip(&ending.starts) {
            combatant.start = Some(start).filter(|&start| level.map.contains(start))?;
        }
        let mut battle = Battle::seeded(level.into(), ending.seed);
        for named in &ending.orders {
            let order = named.clone().resolve(battle.level()).ok()?;
            battle.order(order).ok()?;
        }
        let table = PlayerSetup {
            seats: self.players.clone(),
            ..PlayerSetup::default()
        };
        Some(Save { battle, table })
    }
}
