//! One version of a level, as the subject of a background job.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::Level;

/// Each edit makes a new level, so versions are compared by identity.
#[derive(Clone, Serialize, Deserialize)]
pub struct LevelVersion(#[serde(with = "crate::level::as_text")] pub Arc<Level>);

impl PartialEq for LevelVersion {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
