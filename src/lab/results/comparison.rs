//! Holds the results of comparing two levels.

use serde::{Deserialize, Serialize};

use crate::lab::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub games: u64,
    /// There is one entry for each side that both levels have.
    pub sides: Vec<WinRateChange>,
    /// Describes each difference between the two levels in words. The list is empty if they are the same.
    pub differences: Vec<String>,
    /// This is the change in the figure that was asked for, if one was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<MeasureChange>,
    /// These figures changed by more than chance explains. The one that moved most, for its own spread, is first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved: Option<Vec<MeasureChange>>,
    pub base: Summary,
    pub changed: Summary,
}

/// Says how one side's win rate differs between the two levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WinRateChange {
    /// The side is named as it is in the base level.
    pub name: String,
    pub difference: f64,
    pub interval: [f64; 2],
    pub significant: bool,
}

/// Says how the mean of a figure differs between the two levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasureChange {
    pub name: String,
    pub label: String,
    pub is_share: bool,
    pub base: f64,
    pub changed: f64,
    pub difference: f64,
    pub interval: [f64; 2],
    pub significant: bool,
}
