//! The JSON that a link compresses, and the limits on it.

use serde::{Deserialize, Serialize};

use super::compression::{compress, decompress};
use super::error::ShareError;
use super::replay::Replay;
use crate::battle::Seat;
use crate::lab::{Experiment, ExperimentKind, Study};
use crate::level::{Source, printable};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Payload {
    /// The text of a level, a pack, a squad or a voyage's script.
    Document(String),
    Replay(Replay),
    Question(Box<Experiment>),
}

impl Payload {
    pub fn encode(&self) -> Result<String, ShareError> {
        self.check()?;
        compress(&serde_json::to_vec(self).expect("it is plain data"))
    }

    pub fn decode(data: &str) -> Result<Self, ShareError> {
        let payload: Self = serde_json::from_slice(&decompress(data)?)
            .map_err(|_| ShareError::damaged("its contents cannot be read"))?;
        payload.check()?;
        Ok(payload)
    }

    fn check(&self) -> Result<(), ShareError> {
        match self {
            Self::Document(text) => check_document(text),
            Self::Replay(replay) => check_document(&replay.level),
            Self::Question(experiment) => {
                for variant in experiment.variants() {
                    check_document(&variant.text())?;
                }
                match is_within_the_labs_limits(experiment) {
                    true => Ok(()),
                    false => Err(ShareError::damaged("the lab cannot be asked its question")),
                }
            }
        }
    }
}

fn check_document(text: &str) -> Result<(), ShareError> {
    match text.len() > Source::MAX_BYTES {
        true => Err(ShareError::over(Source::MAX_BYTES, "for a level")),
        false => Ok(()),
    }
}

/// Checks what the lab's flags and its form would have checked.
fn is_within_the_labs_limits(experiment: &Experiment) -> bool {
    let is_question_valid = match &experiment.question {
        ExperimentKind::Simulate | ExperimentKind::Compare { .. } => true,
        ExperimentKind::Sweep { fields } => !fields.is_empty(),
        ExperimentKind::Explain { expert_games } => *expert_games <= Study::MAX_GAMES,
        ExperimentKind::Tune(aim) => {
            !aim.fields.is_empty()
                && (0.0..f64::INFINITY).contains(&aim.target)
                && aim.expert_games <= Study::MAX_GAMES
        }
    };
    let mut seats = experiment.batch.players.seats.values();
    let mut variants = experiment.variants().into_iter();
    is_question_valid
        && (1..=Study::MAX_GAMES).contains(&experiment.batch.games)
        && seats.all(|&seat| seat != Seat::Person)
        && variants.all(|variant| printable(&variant.name) == variant.name)
}
