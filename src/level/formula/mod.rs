//! The formulas of house rules are parsed and checked once, and then evaluated against a battle.

mod compile;
mod error;
mod evaluate;
mod fraction;
mod guard;
mod hints;
mod names;
mod scope;
mod syntax;
#[cfg(test)]
mod tests;
mod typed;

pub use compile::Compiler;
pub use error::FormulaError;
pub use evaluate::{Condition, FormulaContext, NumberExpr};
pub use fraction::Fraction;
pub use guard::{Guard, State};
pub use names::{
    BoolName, CombatantNumber, FormulaInputs, NumberName, ParameterId, Role, SymbolTable, TagId,
    TextName,
};
pub use scope::{Part, Scope};
#[cfg(feature = "game")]
pub use syntax::names_in;
