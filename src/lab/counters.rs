//! Merges the arrays of counters that tallies and heat maps keep.

/// Adds each counter in `from` to the matching counter in `into`, and resets the one in `from`.
pub fn add_and_reset<T: Default + std::ops::AddAssign>(into: &mut [T], from: &mut [T]) {
    for (ours, theirs) in into.iter_mut().zip(from) {
        *ours += std::mem::take(theirs);
    }
}
