//! The computer's own chance, which breaks ties so that no compass direction is favoured.
//! It has nothing to do with the battle's dice.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use twox_hash::XxHash64;

use crate::battle::{Fighter, View};

pub type Chance = Pcg32;

/// Drawn only from what the decider knows, so hidden events cannot sway it.
pub fn for_decision(seed: u64, view: &View, me: &Fighter) -> Chance {
    let moment = [
        view.round(),
        me.id().0.into(),
        me.initiative.score,
        me.posture.pace as i32,
        me.boots.uses,
        me.defending.reaction as i32,
    ];
    for_occasion(seed, moment)
}

/// The same for every decision of one side in one round.
pub fn for_round(seed: u64, view: &View, me: &Fighter) -> Chance {
    for_occasion(seed, [view.round(), me.side().0.into()])
}

fn for_occasion<const N: usize>(seed: u64, occasion: [i32; N]) -> Chance {
    Chance::seed_from_u64(XxHash64::oneshot(
        seed,
        occasion.map(i32::to_le_bytes).as_flattened(),
    ))
}
