//! Holds the results of tuning fields towards a target win rate.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::explanation::ExpertVerdict;
use crate::lab::statistics::Estimate;
use crate::lab::summary::Rate;
use crate::level::Override;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub paths: Vec<String>,
    /// This is empty if a `measure` was tuned.
    pub side: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    pub target: f64,
    /// Says whether fresh seeds confirmed the best values.
    pub found: bool,
    /// Says whether the battles showed that no value reaches the target. If this and `found` are
    /// both false, there were too few battles to tell.
    #[serde(default)]
    pub ruled_out: bool,
    /// Holds the answer if one was found and a single field was varied.
    pub value: Option<Value>,
    /// Holds the answer for each varied field, if an answer was found.
    pub values: Option<Vec<Value>>,
    /// Holds the best values in the form that `--set` takes, whether or not they were confirmed.
    pub closest: Vec<Override>,
    /// The best values had this result on the fresh seeds.
    #[serde(flatten)]
    pub result: TuningResult,
    pub games: u64,
    /// The fresh seeds start at this one.
    pub fresh_seed: u64,
    /// Lists every combination of values that was tried, with its results on the search's own seeds.
    pub tried: Vec<Tried>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stronger: Option<TuningCheck>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub values: Vec<Value>,
    pub games: u64,
    #[serde(flatten)]
    pub result: TuningResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum TuningResult {
    Wins(Rate),
    Measured { mean: f64, interval: [f64; 2] },
}

impl TuningResult {
    pub fn estimate(self) -> Estimate {
        match self {
            Self::Wins(rate) => rate.estimate(),
            Self::Measured { mean, interval } => Estimate {
                value: mean,
                interval,
            },
        }
    }
}

/// Says what the answer gives when `expert` plays every side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TuningCheck {
    pub verdict: ExpertVerdict,
    pub games: u64,
    pub mean: Estimate,
    /// These combatants have a behaviour, which kept `expert` from playing them.
    pub not_played: Vec<String>,
}
