//! The steps of attacks and defences.
//!
//! An attack is `Declare`d, answered by its defender, and `Deliver`ed. Its hits then go on as `LandHits`, and its
//! recoil as a `Push`.

use crate::battle::model::{Attack, Cause, DamageSource, Defence, DefenceQuestion, Order};
use crate::grid::Square;
use crate::level::{CombatantId, Reaction, WeaponId};

/// Pays the costs of an attack, such as its ammunition, however the defender answers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Declare {
    pub attack: Attack,
    pub towards: Square,
}

/// Rolls an attack and applies its results. That ends the action, unless the attack is made out of turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Deliver {
    pub attack: Attack,
    /// Where the weapon points: the target's square after any dive, or the square aimed at.
    pub towards: Square,
}

/// A combatant attacks in someone else's action, at no cost in ticks. Nothing happens unless the order is a `Fire`,
/// `Suppress`, `Throw` or `Strike` that the combatant could give at the start of its own action.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackOutOfTurn {
    pub who: CombatantId,
    pub order: Order,
}

/// A house rule makes an attack, which has been found legal.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackByRule(pub Attack);

/// A shot or burst that has missed is rolled again.
#[derive(Clone, Debug, PartialEq)]
pub struct FireAgain(pub Attack);

#[derive(Clone, Debug, PartialEq)]
pub struct TakeAim {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reload {
    pub who: CombatantId,
    pub weapon: WeaponId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suppress {
    pub attack: Attack,
    pub at: Square,
}

/// Suppressing fire reaches one of its victims.
#[derive(Clone, Debug, PartialEq)]
pub struct CaughtBySuppression {
    pub who: CombatantId,
    pub attack: Attack,
    pub at: Square,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    pub attack: Attack,
    pub at: Square,
}

/// A grenade or a canister goes off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    pub origin: Cause,
    pub grenade: WeaponId,
    pub at: Square,
    /// This says whether a grenade or a canister went off.
    pub cause: DamageSource,
}

/// One roll of a strike.
#[derive(Clone, Debug, PartialEq)]
pub struct StrikeRoll {
    pub attack: Attack,
    pub target: CombatantId,
    /// For a split strike, this is the second attack, which follows this one.
    pub next: Option<Attack>,
}

/// An Overbear is rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct Charge {
    pub attack: Attack,
    pub target: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TotalDefence {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetReaction {
    pub who: CombatantId,
    pub reaction: Reaction,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: DefenceQuestion,
    pub defence: Defence,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dive {
    pub who: CombatantId,
    pub to: Square,
}
