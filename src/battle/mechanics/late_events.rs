//! Events that are logged by a step of their own.

use super::on_step::OnStep;
use crate::battle::steps::Tell;

/// Logs an event that had to wait until earlier steps showed who witnesses it.
pub fn tell(OnStep(Tell(event), _, mut log, _): OnStep<Tell>) {
    log.tell(event.clone());
}
