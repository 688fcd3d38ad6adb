//! Limits how much the house rules may do in one order before they are assumed to be in a loop.

use super::event::Event;
use super::rule::OnRule;
use crate::rules::Number;

const MIN_EFFECTS: u64 = 1000;
/// This cap makes a loop end promptly even on the largest level.
const MAX_EFFECTS: u64 = 100_000;
const MIN_TRIES: u64 = 1_000_000;
const MAX_TRIES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderLimit {
    pub effects: u32,
    /// Limits how often rules may be tried against an event or a combatant.
    pub tries: u32,
}

impl Default for OrderLimit {
    fn default() -> Self {
        Self {
            effects: MIN_EFFECTS as u32,
            tries: MIN_TRIES as u32,
        }
    }
}

impl OrderLimit {
    /// Allows twice what the rules would do if every event happened once to every combatant and
    /// object that it can happen to.
    pub fn for_level<'a>(
        triggers: impl Iterator<Item = (Event, &'a OnRule)>,
        combatants: usize,
        objects: usize,
    ) -> Self {
        let (mut effects, mut tries) = (0, 0);
        for (event, trigger) in triggers {
            use Event::*;
            let times = match event {
                BattleStart | RoundStart | RoundEnd | ActionStart | ActionEnd | Use | Ability => 1,
                BeforeStep | Step => Number::MOST_SPEED as usize,
                Miss | Out | Enter | Attack | WouldFall => combatants,
                Destroyed => objects,
                Hit | Collision => combatants + objects,
            };
            let firings = (2 * times * trigger.each.map_or(1, |_| combatants)) as u64;
            tries += firings;
            effects += firings * trigger.then.len() as u64;
        }
        Self {
            effects: effects.clamp(MIN_EFFECTS, MAX_EFFECTS) as u32,
            tries: tries.clamp(MIN_TRIES, MAX_TRIES) as u32,
        }
    }
}
