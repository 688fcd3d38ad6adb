//! Holds the results of a sweep over one or two fields.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::lab::statistics::Estimate;
use crate::lab::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// This is set only when a single field is varied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    pub paths: Vec<String>,
    /// The cells are ordered with the last field changing fastest. Cells that a stopped run did not reach are left out.
    pub results: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// This is set only when a single field is varied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    pub values: Vec<Value>,
    /// This is the mean of the figure that was asked for, if one was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<Estimate>,
    #[serde(flatten)]
    pub summary: Summary,
}
