//! The `recruit` player is `tactical` with the mistakes of a beginner.
//!
//! It overlooks some things and does its best with the rest, so nothing that it does is senseless.

use rand::RngExt;

use super::rng;
use super::tactical::Attention;
use crate::battle::{CombatantState, View};

// Each constant is the share of actions in which the player makes that mistake.
const FORGETS_COVER: f64 = 0.6;
const SEES_ONLY_THE_NEAREST: f64 = 0.6;
const FORGETS_ITS_GEAR: f64 = 0.5;
const STANDS_AND_SHOOTS: f64 = 0.45;
const FORGETS_TO_DEFEND: f64 = 0.65;

pub fn attention(view: &View, me: &CombatantState, seed: u64) -> Attention {
    let mut rng = rng::for_action(seed, view, me);
    Attention {
        to_danger: !rng.random_bool(FORGETS_COVER),
        to_other_foes: !rng.random_bool(SEES_ONLY_THE_NEAREST),
        to_gear: !rng.random_bool(FORGETS_ITS_GEAR),
        to_better_places: !rng.random_bool(STANDS_AND_SHOOTS),
        to_defence: !rng.random_bool(FORGETS_TO_DEFEND),
    }
}
