//! What a background job must be.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A calculation with all that it needs. A browser's worker has no files, and shares no memory with the page.
///
/// Every kind of job must be in `game/job_list.rs`. In a browser, a job and its output travel as JSON, so their
/// numbers must be finite, and the keys of their maps must be text or numbers.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self) -> Self::Output;
}
