//! The formulas of house rules: parsed and checked once, and then worked out against a battle.

mod compile;
mod evaluate;
mod fraction;
mod guard;
mod names;
mod scope;
mod syntax;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use compile::Compiler;
pub use evaluate::{Facts, Quantity, Test};
pub use fraction::Fraction;
pub use guard::{Guard, State};
pub use names::{
    NumberName, ParameterId, PersonNumber, Reads, Role, TagId, TextName, Trait, TruthName,
    Vocabulary,
};
pub use scope::{Part, Scope};
#[cfg(feature = "game")]
pub use syntax::names_in;

/// What is wrong with a formula, or looks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Bytes of the formula.
    pub span: Range<usize>,
    pub cause: String,
}

impl Fault {
    fn new(span: &Range<usize>, cause: impl Into<String>) -> Self {
        Self {
            span: span.clone(),
            cause: cause.into(),
        }
    }
}
