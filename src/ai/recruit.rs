//! The `recruit` player: `tactical`, with the lapses of someone new to the game.
//!
//! It overlooks things, and then does its best with the rest, so nothing that it does is senseless.

use rand::RngExt;

use super::chance;
use super::tactical::Attention;
use crate::battle::{Fighter, View};

// The share of its actions in which it has each lapse.
const FORGETS_COVER: f64 = 0.6;
const SEES_ONLY_THE_NEAREST: f64 = 0.6;
const FORGETS_ITS_GEAR: f64 = 0.5;
const STANDS_AND_SHOOTS: f64 = 0.45;
const TAKES_THE_HIT: f64 = 0.65;

pub fn attention(view: &View, me: &Fighter, seed: u64) -> Attention {
    let mut chance = chance::for_action(seed, view, me);
    Attention {
        to_danger: !chance.random_bool(FORGETS_COVER),
        to_other_foes: !chance.random_bool(SEES_ONLY_THE_NEAREST),
        to_gear: !chance.random_bool(FORGETS_ITS_GEAR),
        to_better_places: !chance.random_bool(STANDS_AND_SHOOTS),
        to_defence: !chance.random_bool(TAKES_THE_HIT),
    }
}
