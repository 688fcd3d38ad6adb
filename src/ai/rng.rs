//! The computer's own random numbers, which break ties so that no compass direction is favoured.
//! They are separate from the battle's dice and are seeded only from what the decider knows, so
//! hidden events cannot affect them.

use rand::RngExt;
use rand_pcg::Pcg32;
use twox_hash::XxHash64;

use crate::battle::{CombatantState, View};
use crate::level::CombatantId;

pub type AiRng = Pcg32;

pub fn for_decision(seed: u64, view: &View, me: &CombatantState) -> AiRng {
    let moment = [
        view.round(),
        me.id().0.into(),
        me.initiative.score,
        me.posture.pace as i32,
        me.boots.uses,
        me.defending.reaction as i32,
    ];
    from_key(seed, moment)
}

/// Returns a generator that is the same for the move and the deed of one action.
pub fn for_action(seed: u64, view: &View, me: &CombatantState) -> AiRng {
    from_key(seed, [view.round(), me.id().0.into(), me.initiative.score])
}

/// Returns a generator that is the same for one combatant throughout a battle.
pub fn for_battle(seed: u64, me: &CombatantState) -> AiRng {
    from_key(seed, [me.id().0.into()])
}

/// Ranks enemies that are otherwise equal. Using their order in the level would make everyone
/// attack the first side.
pub fn enemy_order(seed: u64, me: &CombatantState) -> impl Fn(CombatantId) -> u16 + Copy + use<> {
    let mask: u16 = for_battle(seed, me).random();
    move |enemy| enemy.0 ^ mask
}

fn from_key<const N: usize>(seed: u64, key: [i32; N]) -> AiRng {
    const STREAM: u64 = 0;
    let bytes = key.map(i32::to_le_bytes);
    AiRng::new(XxHash64::oneshot(seed, bytes.as_flattened()), STREAM)
}
