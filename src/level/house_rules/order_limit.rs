//! How much the house rules may do in one order, before they are taken to be in a loop.

use super::{Event, HouseRules};

const LEAST_EFFECTS: u64 = 1000;
/// So that even a loop on the largest level ends promptly.
const MOST_EFFECTS: u64 = 100_000;
const LEAST_TRIES: u64 = 1_000_000;
const MOST_TRIES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderLimit {
    pub effects: u32,
    /// Of a rule against one event or one combatant.
    pub tries: u32,
}

impl Default for OrderLimit {
    fn default() -> Self {
        Self {
            effects: LEAST_EFFECTS as u32,
            tries: LEAST_TRIES as u32,
        }
    }
}

impl OrderLimit {
    /// Twice what the rules would do if every event came once for every combatant and object that it can happen to.
    pub fn for_level(rules: &HouseRules, combatants: usize, objects: usize) -> Self {
        let (mut effects, mut tries) = (0, 0);
        for &event in Event::ALL {
            use Event::*;
            let times = match event {
                BattleStart | RoundStart | RoundEnd | ActionStart | ActionEnd | Use => 1,
                Miss | Out | Enter => combatants,
                Destroyed => objects,
                Hit | Collision => combatants + objects,
            };
            for trigger in rules.triggers(event) {
                let firings = (2 * times * trigger.each.map_or(1, |_| combatants)) as u64;
                tries += firings;
                effects += firings * trigger.then.len() as u64;
            }
        }
        Self {
            effects: effects.clamp(LEAST_EFFECTS, MOST_EFFECTS) as u32,
            tries: tries.clamp(LEAST_TRIES, MOST_TRIES) as u32,
        }
    }
}
