//! How often and how lately each combatant has used each ability.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::level::{CombatantId, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AbilityUse {
    pub who: CombatantId,
    pub rule: RuleId,
    pub times: i32,
    pub last_round: i32,
    /// Whether the last use was in the combatant's current or latest action.
    pub is_in_this_action: bool,
}

/// There is an entry for each ability that a combatant has used.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AbilityUses(pub Vec<AbilityUse>);

impl AbilityUses {
    pub fn of(&self, who: CombatantId, rule: RuleId) -> Option<&AbilityUse> {
        self.0.iter().find(|it| (it.who, it.rule) == (who, rule))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// An enemy may have used an ability while it was out of sight, so a side knows only of its own team's uses.
    pub fn known_part(&self, observer: &Observer) -> Self {
        Self(
            self.0
                .iter()
                .filter(|it| observer.is_friend(it.who))
                .copied()
                .collect(),
        )
    }
}
