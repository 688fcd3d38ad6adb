//! The formulas of house rules are parsed and checked once, and then evaluated against a battle.

mod bindings;
mod calls;
mod compile;
#[cfg(any(test, feature = "game"))]
pub mod dice_expression;
mod error;
mod evaluate;
mod fraction;
mod guard;
mod hints;
mod in_words;
mod names;
mod reads;
mod scope;
mod symbols;
mod syntax;
#[cfg(test)]
mod tests;
mod typed;

pub use compile::{Compiler, GivenNames};
pub use error::FormulaError;
pub use evaluate::{Condition, FormulaContext, NumberExpr};
pub use fraction::Fraction;
pub use guard::{Guard, State};
pub use in_words::{Nouns, amount_in_words, condition_in_words};
pub use names::{
    BoolName, CombatantNumber, CounterId, FormulaInputs, NumberName, ParameterId, Role, TagId,
    TextName,
};
pub use reads::{Name, Variable};
pub use scope::{Part, Scope};
pub use symbols::SymbolTable;
#[cfg(feature = "game")]
pub use syntax::names_in;
