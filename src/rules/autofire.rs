//! Works out how many rounds of a burst hit.

use super::Rules;
use super::attack::{Quality, degrees};

pub const LEFTOVER: Quality = Quality {
    degrees: Some(1),
    critical: false,
};

/// Returns the hits of a successful `roll`. Recoil adds to the roll for each further round, until
/// it exceeds the needed number.
pub fn burst_hits(
    rules: &Rules,
    needed: i32,
    roll: i32,
    luck: i32,
    rounds: i32,
    recoil: i32,
) -> impl Iterator<Item = Quality> {
    (0..rounds).map_while(move |round| {
        let total = roll + round * recoil;
        (total <= needed).then(|| Quality {
            degrees: Some(degrees(rules, needed, total)),
            critical: round == 0 && roll <= luck,
        })
    })
}

/// Returns the number of faces on the leftover die, which adds one hit fewer than it shows.
pub fn leftover_faces(rules: &Rules, rounds: i32, hits_so_far: usize) -> i32 {
    if rules.leftover_die {
        rounds - hits_so_far as i32 + 1
    } else {
        1
    }
}

/// Returns how many rounds a burst fires from this magazine, or `None` if too few are loaded for a
/// burst.
pub fn burst_rounds(rules: &Rules, burst: i32, loaded: i32) -> Option<i32> {
    Some(burst.min(loaded)).filter(|&rounds| rounds >= rules.least_burst)
}
