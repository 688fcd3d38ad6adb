//! Defines a single house rule, and the compiled form of each kind.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::effects::Effect;
use crate::grid::Area;
use crate::level::document::Node;
use crate::level::formula::{Condition, FormulaInputs, Guard, NumberExpr, Role};
use crate::rules::Dice;
use crate::rules::field::choice;

/// Indexes the level's list of house rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RuleId(pub u16);

impl RuleId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HouseRule {
    pub id: String,
    /// Players see the rule under this name.
    pub name: String,
    pub about: String,
    pub enabled: bool,
    /// A quiet rule, and the records that it keeps, are left out of the log.
    pub is_quiet: bool,
    /// A secret rule is unknown to a side until that side has seen it fire.
    pub is_secret: bool,
    /// Whether the rule has `each: Fallen` or `target: Fallen`.
    pub singles_out_fallen: bool,
    /// The effects of an `On` rule or an ability.
    pub effects: Arc<[Effect]>,
    /// Keeps the rule as its designer wrote it, for saves and for display.
    pub written: Node,
}

/// A `Change` rule adjusts one of the rules' numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub rule: RuleId,
    pub when: Condition,
    pub guard: Option<Guard>,
    pub amount: NumberExpr,
    /// If this is true, the amount is added to the number. Otherwise it replaces the number.
    pub adds: bool,
    pub reads: FormulaInputs,
}

/// An `On` rule has effects when an event happens.
#[derive(Clone, Debug, PartialEq)]
pub struct OnRule {
    pub rule: RuleId,
    /// Only a rule for the `Enter` event has an area.
    pub area: Option<Area>,
    pub each: Option<Each>,
    /// If this is set, the side of the combatant in this role chooses whether the rule fires.
    pub ask: Option<Role>,
    pub when: Condition,
    pub guard: Option<Guard>,
    pub once: bool,
    pub chance: Option<NumberExpr>,
    pub then: Arc<[Effect]>,
    pub reads: FormulaInputs,
}

choice!(
    /// Whom a rule is tried for: everyone standing as its actor or target, or each of the fallen as its target.
    Each { Actor, Target, Fallen }
);

impl Each {
    pub fn role(self) -> Role {
        match self {
            Self::Actor => Role::Actor,
            Self::Target | Self::Fallen => Role::Target,
        }
    }
}

choice!(
    /// The part of an action that an ability uses up.
    Cost { Deed, Move, Free }
);

choice!(
    /// What an ability is used on.
    TargetKind { None, Enemy, Friend, Fallen, Object, Square }
);

/// An `Ability` is a new order.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    pub rule: RuleId,
    pub cost: Cost,
    pub target: TargetKind,
    pub range: i32,
    pub when: Condition,
    pub uses: Option<i32>,
    /// The rounds from one use to the next.
    pub cooldown: i32,
    pub chance: Option<NumberExpr>,
}

choice!(
    /// A built-in order that a rule can forbid.
    OrderName {
        Move, Sprint, Shot, Burst, Suppress, Throw, Strike, Overbear, Jet, Reload, Aim, Use, Dodge, Dive
    }
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forbiddable {
    Order(OrderName),
    Ability(RuleId),
}

/// A `Forbid` rule refuses some orders.
#[derive(Clone, Debug, PartialEq)]
pub struct Forbid {
    pub rule: RuleId,
    pub orders: Vec<Forbiddable>,
    pub when: Condition,
}

choice!(
    /// A roll whose dice a rule can replace.
    Roll { Attack, Damage, Initiative, Dodge }
);

/// A `Dice` rule replaces the dice of a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceRule {
    pub rule: RuleId,
    pub when: Condition,
    /// If this is `None`, the usual dice are kept, and explode.
    pub dice: Option<Dice>,
    pub reads: FormulaInputs,
}
