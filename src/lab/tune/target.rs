//! Says when a result is close enough to what was asked for.

use crate::lab::statistics::{Confidence, Estimate, Sample};

/// A share this close to the target is accepted. Any other mean must be within this fraction of the target.
const TOLERANCE: f64 = 0.02;
/// The tolerance for a mean is never less than this.
const LEAST_TOLERANCE: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Target {
    pub value: f64,
    pub is_share: bool,
}

impl Target {
    pub fn tolerance(self) -> f64 {
        if self.is_share {
            TOLERANCE
        } else {
            (TOLERANCE * self.value).max(LEAST_TOLERANCE)
        }
    }

    pub fn estimate(self, sample: Sample) -> Estimate {
        sample.estimate(self.is_share, Confidence::SINGLE)
    }

    pub fn miss(self, sample: Sample) -> f64 {
        (sample.mean() - self.value).abs()
    }

    /// With few battles, any result whose interval includes the target counts.
    pub fn is_met_by(self, sample: Sample) -> bool {
        self.miss(sample) <= self.tolerance() || self.estimate(sample).allows(self.value, 0.0)
    }
}
