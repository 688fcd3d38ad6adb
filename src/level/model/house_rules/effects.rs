//! Defines the effects that an `On` rule can have.

use serde::{Deserialize, Serialize};

use crate::grid::{Area, Offset, Square, Terrain};
use crate::level::formula::{CounterId, NumberExpr, ParameterId, Role, TagId, Variable};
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
    /// The square or object that an ability is used on.
    Chosen,
    /// The square that a walker has just left.
    Behind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Fixed(Offset),
    Towards(Spot),
    AwayFrom(Spot),
}

/// What an attack that a rule makes is made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeaponChoice {
    /// The first gun or, if that cannot be fired, a strike.
    Usual,
    Melee,
    This(WeaponId),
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
        /// This is `None` for a push on the rule's object.
        who: Option<Who>,
        squares: NumberExpr,
        heading: Heading,
        /// A grounded push works under gravity, and leaves no drift.
        is_grounded: bool,
    },
    Tag {
        who: Who,
        tag: TagId,
        rounds: Option<NumberExpr>,
        by: Option<Who>,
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
    Attack {
        by: Who,
        at: Who,
        weapon: WeaponChoice,
        burst: bool,
        add: NumberExpr,
    },
    Halt,
    Reroll,
    Count {
        who: Who,
        counter: CounterId,
        amount: NumberExpr,
        /// If this is false, the amount replaces the counter's value.
        adds: bool,
    },
    Revive {
        who: Who,
        hp: NumberExpr,
    },
    Place {
        who: Who,
        at: Spot,
    },
    Give {
        who: Who,
        weapon: WeaponId,
    },
    Take {
        who: Who,
        /// This is `None` for the first gun.
        weapon: Option<WeaponId>,
        /// Whoever gets the weapon, with its ammunition.
        by: Option<Who>,
    },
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
            | Self::Tag { who, .. }
            | Self::Untag { who, .. }
            | Self::Resupply { who }
            | Self::Unload { who }
            | Self::Attack { by: who, .. }
            | Self::Count { who, .. }
            | Self::Revive { who, .. }
            | Self::Place { who, .. }
            | Self::Give { who, .. }
            | Self::Take { who, .. } => Some(who),
            Self::Push { who, .. } => who,
            Self::Halt | Self::Reroll => Some(Who::Role(Role::Actor)),
            Self::Blast { .. }
            | Self::Set { .. }
            | Self::Arrive(_)
            | Self::Gravity { .. }
            | Self::Terrain { .. }
            | Self::Door { .. }
            | Self::Say(_)
            | Self::Win(_) => None,
        }
    }

    /// Returns the variable that the effect changes.
    pub fn variable(&self) -> Option<Variable> {
        match *self {
            Self::Tag { tag, .. } | Self::Untag { tag, .. } => Some(Variable::Tag(tag)),
            Self::Count { counter, .. } => Some(Variable::Counter(counter)),
            Self::Set { parameter, .. } => Some(Variable::Parameter(parameter)),
            Self::Give { weapon, .. }
            | Self::Take {
                weapon: Some(weapon),
                ..
            } => Some(Variable::Carried(weapon)),
            Self::Gravity { .. } => Some(Variable::Gravity),
            _ => None,
        }
    }

    /// Returns the formula that says how much the effect does.
    pub fn amount(&self) -> Option<&NumberExpr> {
        match self {
            Self::Hurt {
                damage: Damage::Fixed(amount),
                ..
            }
            | Self::Heal { hp: amount, .. }
            | Self::Stun { ticks: amount, .. }
            | Self::Push {
                squares: amount, ..
            }
            | Self::Set { to: amount, .. }
            | Self::Gravity { g: amount, .. }
            | Self::Attack { add: amount, .. }
            | Self::Count { amount, .. }
            | Self::Revive { hp: amount, .. } => Some(amount),
            _ => None,
        }
    }

    /// Whether the effect only keeps a record, for other rules or for the log.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(
            self,
            Self::Tag { .. }
                | Self::Untag { .. }
                | Self::Count { .. }
                | Self::Set { .. }
                | Self::Say(_)
        )
    }
}

/// Gives an example of each effect. Messages and the workbench show these.
pub const EFFECTS: [&str; 26] = [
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
    "Attack(by: Target, at: Actor, add: -20)",
    "Halt",
    "Reroll",
    r#"Count(who: Actor, counter: "heat", add: 1)"#,
    "Revive(who: Target, hp: 5)",
    "Place(who: Actor, at: (1, 1))",
    r#"Give(who: Actor, weapon: "frag")"#,
    "Take(who: Target)",
];

/// Returns the fields that an effect may have, besides those of its example.
pub fn further_fields(effect: &str) -> &'static [&'static str] {
    match effect {
        "Push" => &["towards", "away_from", "grounded"],
        "Tag" => &["by"],
        "Attack" => &["weapon", "burst"],
        "Count" => &["set"],
        "Take" => &["weapon", "by"],
        _ => &[],
    }
}
