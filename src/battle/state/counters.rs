//! The counters that house rules keep for each combatant.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::events::Counted;
use crate::level::CombatantId;
use crate::level::formula::CounterId;

/// Every counter that is not 0, sorted by combatant and then by counter.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counters(pub Vec<Counted>);

impl Counters {
    fn place_of(&self, who: CombatantId, counter: CounterId) -> Result<usize, usize> {
        self.0
            .binary_search_by_key(&(who, counter), |it| (it.who, it.counter))
    }

    pub fn get(&self, who: CombatantId, counter: CounterId) -> i32 {
        self.place_of(who, counter)
            .map_or(0, |place| self.0[place].count)
    }

    pub fn set(&mut self, counted: Counted) {
        match self.place_of(counted.who, counted.counter) {
            Ok(place) => self.0[place] = counted,
            Err(place) => self.0.insert(place, counted),
        }
        self.0.retain(|it| it.count != 0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn known_part(&self, observer: &Observer) -> Self {
        Self(
            self.0
                .iter()
                .filter(|it| observer.sees(it.who))
                .copied()
                .collect(),
        )
    }
}
