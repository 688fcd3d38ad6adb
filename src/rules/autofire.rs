//! How many rounds of a burst hit.

use super::Rules;
use super::attack::{Quality, degrees};

pub const LEFTOVER: Quality = Quality {
    degrees: Some(1),
    critical: false,
};

/// The hits of a successful `roll`, as recoil walks it up to the needed number.
pub fn walked_hits(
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

/// The faces of the leftover die, which adds one hit fewer than it shows.
pub fn leftover_faces(rules: &Rules, rounds: i32, walked: usize) -> i32 {
    if rules.leftover_die {
        rounds - walked as i32 + 1
    } else {
        1
    }
}

/// The rounds that a burst fires with this much in the magazine, if that is enough for one.
pub fn burst_rounds(rules: &Rules, burst: i32, loaded: i32) -> Option<i32> {
    Some(burst.min(loaded)).filter(|&rounds| rounds >= rules.least_burst)
}
