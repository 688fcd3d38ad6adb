//! Defines a single house rule, and its two compiled forms.

use serde::{Deserialize, Serialize};

use super::effects::Effect;
use crate::grid::Area;
use crate::level::document::Node;
use crate::level::formula::{Condition, FormulaInputs, Guard, NumberExpr, Role};

/// Indexes the level's list of house rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// If this is set, the rule is tried once for each standing combatant, which takes this role.
    pub each: Option<Role>,
    pub when: Condition,
    pub guard: Option<Guard>,
    pub once: bool,
    pub chance: Option<NumberExpr>,
    pub then: Vec<Effect>,
    pub reads: FormulaInputs,
}
