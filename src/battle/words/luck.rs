//! The source of a battle's dice, in words.

use crate::battle::world::Battle;

/// Says where a battle's dice come from, as in "seed 7".
pub fn luck(battle: &Battle) -> String {
    let seed = battle.history().full_seed();
    match seed.key {
        Some(_) => "dice from a server".into(),
        None => format!("seed {}", seed.number),
    }
}
