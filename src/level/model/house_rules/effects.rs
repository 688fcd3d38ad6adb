//! Defines the effects that an `On` rule can have.

use serde::{Deserialize, Serialize};

use crate::grid::{Area, Offset, Square, Terrain};
use crate::level::formula::{NumberExpr, ParameterId, Role, TagId};
use crate::level::model::combatant::CombatantId;
use crate::level::model::object::ObjectId;
use crate::level::model::side_id::SideId;
use crate::level::model::weapon::WeaponId;
use crate::rules::Dice;

/// Indexes the list of messages that a level's `Say` effects can show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MessageId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Role(Role),
    Named(CombatantId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Square(Square),
    Under(Who),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Damage {
    Rolled(Dice),
    Fixed(NumberExpr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Hurt {
        who: Who,
        damage: Damage,
    },
    Heal {
        who: Who,
        hp: NumberExpr,
    },
    Stun {
        who: Who,
        ticks: NumberExpr,
    },
    KnockDown {
        who: Who,
    },
    Push {
        who: Who,
        squares: NumberExpr,
        direction: Option<Offset>,
    },
    Tag {
        who: Who,
        tag: TagId,
        rounds: Option<NumberExpr>,
    },
    Untag {
        who: Who,
        tag: TagId,
    },
    Resupply {
        who: Who,
    },
    Unload {
        who: Who,
    },
    Blast {
        grenade: WeaponId,
        at: Spot,
    },
    Set {
        parameter: ParameterId,
        to: NumberExpr,
    },
    Arrive(Vec<CombatantId>),
    /// `zone` is an index into the level's list of gravity zones.
    Gravity {
        zone: usize,
        g: NumberExpr,
    },
    Terrain {
        area: Area,
        terrain: Terrain,
    },
    Door {
        door: ObjectId,
        open: bool,
    },
    Say(MessageId),
    Win(SideId),
}

impl Effect {
    /// Returns the combatant that the effect applies to, if it affects one combatant and nothing
    /// else.
    pub fn who(&self) -> Option<Who> {
        match *self {
            Self::Hurt { who, .. }
            | Self::Heal { who, .. }
            | Self::Stun { who, .. }
            | Self::KnockDown { who }
            | Self::Push { who, .. }
            | Self::Tag { who, .. }
            | Self::Untag { who, .. }
            | Self::Resupply { who }
            | Self::Unload { who } => Some(who),
            _ => None,
        }
    }
}

/// Gives an example of each effect, with every field that it can have. Messages and the workbench
/// show these.
pub const EFFECTS: [&str; 18] = [
    r#"Hurt(who: Target, damage: "1d6")"#,
    "Heal(who: Actor, hp: 5)",
    "Stun(who: Target, ticks: 10)",
    "KnockDown(who: Target)",
    "Push(who: Target, squares: 2, direction: (1, 0))",
    r#"Tag(who: Target, tag: "marked", rounds: 2)"#,
    r#"Untag(who: Actor, tag: "marked")"#,
    "Resupply(who: Actor)",
    "Unload(who: Actor)",
    r#"Blast(grenade: "frag", at: Target)"#,
    r#"Set(parameter: "count", to: "count + 1")"#,
    r#"Arrive("relief")"#,
    r#"Gravity(zone: "Deck", g: 0)"#,
    r#"Terrain(from: (1, 1), to: (2, 2), terrain: "~")"#,
    r#"Open("Door 1")"#,
    r#"Close("Door 1")"#,
    r#"Say("The lights flicker.")"#,
    r#"Win("Red")"#,
];
