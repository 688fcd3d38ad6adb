//! The steps of seeing and being seen.

use crate::level::{CombatantId, SideId};

/// Someone's place or state has changed, so what it and its enemies know of one another may have too.
#[derive(Clone, Debug, PartialEq)]
pub struct LookAround {
    pub who: CombatantId,
}

/// The looking is over for now, and each side can be told whom it has found and lost.
#[derive(Clone, Debug, PartialEq)]
pub struct AnnounceSightings;

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub who: CombatantId,
}

/// Rolls to spot each unknown enemy in sight, or `only` that one.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    pub who: CombatantId,
    pub only: Option<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallOut {
    pub who: CombatantId,
}

/// Someone's whole team comes to know the enemies that it knows.
#[derive(Clone, Debug, PartialEq)]
pub struct ShareSightings {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hide {
    pub who: CombatantId,
}

/// An enemy has slipped out of a side's sight, and may go where the side has looked.
#[derive(Clone, Debug, PartialEq)]
pub struct LoseTrack {
    pub side: SideId,
}
