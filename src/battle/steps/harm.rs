//! The steps of wounds, stuns and falls.

use serde::{Deserialize, Serialize};

use crate::battle::model::{Cause, Credit, DamageSource, Shock};
use crate::level::{Body, CombatantId};
use crate::rules::armour::DamageSpec;
use crate::rules::attack::Hits;

/// One attack's hits land on one victim, as one wound.
#[derive(Clone, Debug, PartialEq)]
pub struct LandHits {
    pub who: Body,
    pub origin: Cause,
    pub cause: DamageSource,
    pub harm: DamageSpec,
    pub hits: Hits,
    /// The attack roll, if one was made against this victim.
    pub roll: Option<i32>,
}

/// Someone has lost hit points.
#[derive(Clone, Debug, PartialEq)]
pub struct Wounded {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stun {
    pub who: CombatantId,
    pub cause: Shock,
    pub dice: i32,
    pub origin: Cause,
}

/// A house rule takes ticks from a combatant. Between rounds, they come off its next initiative roll.
#[derive(Clone, Debug, PartialEq)]
pub struct LoseTicks {
    pub who: CombatantId,
    pub ticks: i32,
    pub origin: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KnockDown {
    pub who: CombatantId,
    pub origin: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PutOut {
    pub who: CombatantId,
    pub cause: DamageSource,
    pub credit: Option<Credit>,
}

/// A combatant regains up to `hp` hit points, but never has more than it began with.
#[derive(Clone, Debug, PartialEq)]
pub struct Heal {
    pub who: CombatantId,
    pub hp: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetHp {
    pub who: CombatantId,
    pub hp: i32,
}

/// A combatant leaves the board or, if `away` is `None`, comes on to it.
#[derive(Clone, Debug, PartialEq)]
pub struct SetAway {
    pub who: CombatantId,
    pub away: Option<Away>,
}

/// Why someone who has not fallen is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Away {
    InReserve,
    Escaped,
}

/// One of the fallen is stood up again, if there is a free square for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Revive {
    pub who: CombatantId,
    pub hp: i32,
}

/// One of the fallen is no longer out. It is already on a free square.
#[derive(Clone, Debug, PartialEq)]
pub struct ComeBack {
    pub who: CombatantId,
    pub hp: i32,
}
