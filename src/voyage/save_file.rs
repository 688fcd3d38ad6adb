//! Reads and writes a voyage's save file, which includes its script and any battle in progress.

use super::file_format::FILE_FORMAT;
use super::{Chart, Stage, Voyage};
use crate::level::Source;
use crate::level::squad::ARMOURY;
use crate::sealed::FileError;

impl Voyage {
    pub fn text(&self) -> String {
        FILE_FORMAT.close(self)
    }

    /// Reads a saved voyage. The error is a message that is ready to show to the user.
    pub fn read(source: &Source) -> Result<Self, String> {
        let label = &source.label;
        let damaged = |cause: &str| format!("{label} is a damaged voyage: {cause}");
        let (_, line) = FILE_FORMAT.open(&source.text).map_err(|broken| match broken {
            FileError::Damaged(cause) => damaged(cause),
            FileError::Newer(version) => format!(
                "{label} is a version {version} voyage, which needs a newer Driftfire; this one reads up to version {}",
                FILE_FORMAT.version
            ),
        })?;
        let voyage: Self =
            serde_json::from_str(line).map_err(|error| damaged(&error.to_string()))?;
        match voyage.is_consistent() {
            true => Ok(voyage),
            false => Err(damaged("its parts do not fit together")),
        }
    }

    /// Returns whether everything that the voyage refers to exists.
    fn is_consistent(&self) -> bool {
        let stops = || self.chart.legs.iter().flatten();
        let hands = self.crew.iter().chain(&self.dead).map(|hand| &hand.member);
        let mut members = hands
            .chain(&self.market.recruit)
            .chain(stops().flat_map(|stop| &stop.rivals.members));
        let has_party = self.party().next().is_some();
        let is_stage_valid = match &self.stage {
            Stage::Port => has_party,
            Stage::Aboard { lane, .. } => has_party && *lane < Chart::LANES,
            Stage::Event(_) => has_party && self.event().is_some(),
            Stage::Won | Stage::Lost => true,
        };
        is_stage_valid
            && members
                .all(|member| ARMOURY.role(&member.role).is_some() && !member.weapons.is_empty())
            && stops().all(|stop| {
                self.script.rewards.contains_key(&stop.reward) && !stop.rivals.members.is_empty()
            })
            && self.chart.legs.len() == self.script.legs.len()
            && self.course.iter().all(|visit| visit.lane < Chart::LANES)
    }
}
