//! The steps of seeing and being seen.

use crate::level::{CombatantId, SideId};

/// A combatant's position or state has changed, so what it and its enemies know of one another must be updated.
#[derive(Clone, Debug, PartialEq)]
pub struct LookAround {
    pub who: CombatantId,
}

/// Tells each side which enemies it has sighted and lost sight of. This step follows one or more `LookAround` steps.
#[derive(Clone, Debug, PartialEq)]
pub struct AnnounceSightings;

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub who: CombatantId,
}

/// Rolls to spot each unknown enemy in sight or, if `only` is given, just that enemy.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    pub who: CombatantId,
    pub only: Option<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallOut {
    pub who: CombatantId,
}

/// A combatant's whole team learns of the enemies that the combatant knows.
#[derive(Clone, Debug, PartialEq)]
pub struct ShareSightings {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hide {
    pub who: CombatantId,
}

/// A side has lost sight of an enemy, which may now move into squares that the side has already searched.
#[derive(Clone, Debug, PartialEq)]
pub struct LoseTrack {
    pub side: SideId,
}
