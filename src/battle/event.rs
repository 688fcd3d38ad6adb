//! The one way out of a battle. An event carries numbers; words are made where they are shown.
//!
//! These are stored in saves and printed by `run --json`, so a field is never renamed or removed.
//! `who`, `target` and `by` are always combatants, `weapon` an arm and `side` a side: JSON output
//! puts names in their place.

use serde::{Deserialize, Serialize};

use super::{Mode, Outcome, Pace, Stop};
use crate::grid::{Offset, Square};
use crate::level::{ArmId, CombatantId, Reaction, SideId};
use crate::rules::stun::Severity;
use crate::rules::{Faces, Modifiers};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Round {
        round: i32,
    },
    /// `side` wins this round's ties.
    Initiative {
        rolls: Vec<InitiativeRoll>,
        side: SideId,
    },
    Activation {
        who: CombatantId,
        tick: i32,
    },
    /// `halted` means that an unseen enemy was in the way.
    Move {
        who: CombatantId,
        from: Square,
        path: Vec<Square>,
        pace: Pace,
        halted: bool,
    },
    Deed {
        who: CombatantId,
        deed: Deed,
    },
    Reload {
        who: CombatantId,
        weapon: ArmId,
    },
    StandingOrder {
        who: CombatantId,
        reaction: Reaction,
    },
    Dodge {
        who: CombatantId,
        needed: i32,
        roll: i32,
        degrees: i32,
    },
    Dive {
        who: CombatantId,
        from: Square,
        to: Square,
    },
    Spot {
        who: CombatantId,
        target: CombatantId,
        needed: i32,
        roll: i32,
    },
    Attack(AttackRoll),
    /// The target's dive took it out of sight or reach.
    Evaded {
        who: CombatantId,
        target: CombatantId,
        weapon: ArmId,
        rounds: i32,
    },
    /// Under fog, an attack of which only one end was seen.
    Unseen {
        who: Option<CombatantId>,
        target: Option<CombatantId>,
    },
    Suppression {
        who: CombatantId,
        weapon: ArmId,
        at: Square,
        rounds: i32,
    },
    Nerve {
        who: CombatantId,
        needed: i32,
        roll: i32,
    },
    /// A bystander's roll for stray flechettes.
    Stray {
        who: CombatantId,
        dice: Faces,
        total: i32,
        flechettes: i32,
    },
    Throw {
        who: CombatantId,
        weapon: ArmId,
        at: Square,
        modifiers: Modifiers,
        needed: i32,
        roll: i32,
        lands: Square,
    },
    Blast {
        weapon: ArmId,
        at: Square,
    },
    /// `who` is the one harmed. `severity` is absent when nothing got through.
    Damage {
        who: CombatantId,
        by: Option<CombatantId>,
        weapon: Option<ArmId>,
        hits: Vec<Hit>,
        damage: i32,
        /// The part of `damage` that there were hit points left to take.
        lost: i32,
        hp: i32,
        severity: Option<Severity>,
    },
    ArmourWrecked {
        who: CombatantId,
    },
    Stun {
        who: CombatantId,
        cause: Shock,
        dice: Faces,
        relief: i32,
        lost: i32,
    },
    Resist {
        who: CombatantId,
        needed: i32,
        roll: i32,
    },
    Knockdown {
        who: CombatantId,
    },
    Push {
        who: CombatantId,
        cause: PushCause,
        from: Square,
        to: Square,
        stop: Option<Stop>,
        drift: Offset,
    },
    Out {
        who: CombatantId,
        cause: Fall,
        by: Option<CombatantId>,
        weapon: Option<ArmId>,
        at: Square,
    },
    Sighted {
        who: CombatantId,
        at: Square,
    },
    LostSight {
        who: CombatantId,
        at: Square,
    },
    Hold {
        side: SideId,
        rounds: i32,
        needed: i32,
    },
    Over {
        outcome: Outcome,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InitiativeRoll {
    pub who: CombatantId,
    pub dice: Faces,
    pub bonus: i32,
    pub debt: i32,
    pub score: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRoll {
    pub who: CombatantId,
    pub target: CombatantId,
    pub weapon: ArmId,
    pub mode: Mode,
    pub from: Square,
    pub at: Square,
    pub rounds: i32,
    pub modifiers: Modifiers,
    /// Absent for a shotgun shell, whose `roll` is a total on the flechette dice.
    pub needed: Option<i32>,
    pub roll: i32,
    /// Added to the roll for each further round; absent unless the attack is a burst of bullets.
    pub recoil: Option<i32>,
    /// The leftover die, or the flechette dice.
    pub dice: Faces,
    /// How many of `hits` came from the leftover die.
    pub leftover: i32,
    pub hits: i32,
    pub critical: bool,
    /// Whether a use of rocket boots braced the shot.
    #[serde(default)]
    pub boots: bool,
    /// The ranks of skill held back from a strike.
    #[serde(default)]
    pub guard: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub dice: Faces,
    /// The dice with their flat part.
    pub rolled: i32,
    pub degrees: Option<i32>,
    pub bonus: i32,
    pub critical: bool,
    pub damage: i32,
}

/// A move or deed that needs no numbers to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    StandUp,
    DigIn,
    Boots,
    Aim,
    TotalDefence,
    DropProne,
    Spot,
    CallOut,
    Hide,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shock {
    Wound,
    Knockdown,
    Blast,
    Suppression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PushCause {
    Recoil,
    Blast,
    Overbear,
    Drift,
}

/// What put a combatant out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fall {
    Shot,
    Burst,
    Suppression,
    Flechettes,
    Fragments,
    Strike,
    Void,
}

impl Fall {
    pub const ALL: [Self; 7] = [
        Self::Shot,
        Self::Burst,
        Self::Suppression,
        Self::Flechettes,
        Self::Fragments,
        Self::Strike,
        Self::Void,
    ];

    pub fn label(self) -> &'static str {
        ["shot", "burst", "suppression", "flechettes", "fragments", "strike", "void"][self as usize]
    }
}

impl Event {
    /// The combatant that the event is chiefly about.
    pub fn subject(&self) -> Option<CombatantId> {
        use Event::*;
        match *self {
            Activation { who, .. }
            | Move { who, .. }
            | Deed { who, .. }
            | Reload { who, .. }
            | StandingOrder { who, .. }
            | Dodge { who, .. }
            | Dive { who, .. }
            | Spot { who, .. }
            | Attack(AttackRoll { who, .. })
            | Evaded { who, .. }
            | Suppression { who, .. }
            | Nerve { who, .. }
            | Stray { who, .. }
            | Throw { who, .. }
            | Damage { who, .. }
            | ArmourWrecked { who }
            | Stun { who, .. }
            | Resist { who, .. }
            | Knockdown { who }
            | Push { who, .. }
            | Out { who, .. }
            | Sighted { who, .. }
            | LostSight { who, .. } => Some(who),
            Unseen { who, target } => who.or(target),
            Round { .. } | Initiative { .. } | Blast { .. } | Hold { .. } | Over { .. } => None,
        }
    }
}
