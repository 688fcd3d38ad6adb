//! The computer's own chance, which breaks ties so that no compass direction is favoured.
//! It has nothing to do with the battle's dice, and is drawn only from what the decider knows,
//! so hidden events cannot sway it.

use rand::RngExt;
use rand_pcg::Pcg32;
use twox_hash::XxHash64;

use crate::battle::{Fighter, View};
use crate::level::CombatantId;

pub type Chance = Pcg32;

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

/// The same for the move and the deed of one action.
pub fn for_action(seed: u64, view: &View, me: &Fighter) -> Chance {
    for_occasion(seed, [view.round(), me.id().0.into(), me.initiative.score])
}

/// The same for one combatant throughout a battle.
pub fn for_battle(seed: u64, me: &Fighter) -> Chance {
    for_occasion(seed, [me.id().0.into()])
}

/// Ranks enemies that are otherwise equal. Their order in the level would have everyone pick on the first side.
pub fn enemy_order(seed: u64, me: &Fighter) -> impl Fn(CombatantId) -> u16 + Copy + use<> {
    let mask: u16 = for_battle(seed, me).random();
    move |enemy| enemy.0 ^ mask
}

fn for_occasion<const N: usize>(seed: u64, occasion: [i32; N]) -> Chance {
    const STREAM: u64 = 0;
    let bytes = occasion.map(i32::to_le_bytes);
    Chance::new(XxHash64::oneshot(seed, bytes.as_flattened()), STREAM)
}
