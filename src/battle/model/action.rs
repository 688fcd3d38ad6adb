//! What an action is spent on.

use serde::{Deserialize, Serialize};

use super::attack::Mode;
use crate::level::{Level, RuleId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Attack(Mode),
    Ability(RuleId),
    Reload,
    Aim,
    Use,
    Jet,
    TotalDefence,
    DropProne,
    Spot,
    CallOut,
    Hide,
    /// An answer to an attack, which costs ticks as an action does.
    Defence,
    Nothing,
}

impl Action {
    /// Returns the text that formulas read as `action`.
    pub fn label(self, level: &Level) -> &str {
        match self {
            Self::Attack(mode) => mode.label(),
            Self::Ability(rule) => &level.house_rules.rule(rule).id,
            Self::Reload => "reload",
            Self::Aim => "aim",
            Self::Use => "use",
            Self::Jet => "jet",
            Self::TotalDefence => "total_defence",
            Self::DropProne => "drop_prone",
            Self::Spot => "spot",
            Self::CallOut => "call_out",
            Self::Hide => "hide",
            Self::Defence => "defence",
            Self::Nothing => "nothing",
        }
    }
}
