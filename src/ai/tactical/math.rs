//! Provides small numeric helpers for scoring.

/// Returns the chance that a d100 shows `needed` or less.
pub fn chance_of(needed: i32) -> f32 {
    needed.clamp(0, 100) as f32 / 100.0
}

/// Returns the smaller number in one instruction, whereas `f32::min` must also check for NaN.
#[inline(always)]
pub fn fast_min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Returns the larger number in one instruction, whereas `f32::max` must also check for NaN.
#[inline(always)]
pub fn fast_max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
