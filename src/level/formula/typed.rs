//! Checks that a compiled expression has the type that its place in a formula needs.

use super::error::FormulaError;
use super::evaluate::{Condition, NumberExpr, TextExpr};
use super::fraction::Fraction;
use super::names::{CombatantNumber, NumberName};
use super::syntax::{Comparison, Expr};

pub enum TypedExpr {
    Number(NumberExpr),
    Truth(Condition),
    Text(TextExpr),
}

impl TypedExpr {
    fn type_error<T>(&self, term: &Expr, wanted: &str) -> Result<T, FormulaError> {
        let found = match self {
            Self::Number(_) => "a number",
            Self::Truth(_) => "true or false",
            Self::Text(_) => "text",
        };
        Err(FormulaError::new(
            &term.span,
            format!("this is {found}, where {wanted} is needed"),
        ))
    }

    pub fn number(self, term: &Expr) -> Result<NumberExpr, FormulaError> {
        match self {
            Self::Number(number) => Ok(number),
            other => other.type_error(term, "a number"),
        }
    }

    pub fn truth(self, term: &Expr) -> Result<Condition, FormulaError> {
        match self {
            Self::Truth(test) => Ok(test),
            // `moved` can be used both as a number and as a condition.
            Self::Number(moved @ NumberExpr::Read(NumberName::Of(_, CombatantNumber::Moved))) => {
                Ok(Condition::Compare(
                    Comparison::More,
                    [moved, NumberExpr::Constant(Fraction::ZERO)].into(),
                ))
            }
            other => other.type_error(term, "a test that is true or false"),
        }
    }

    pub fn text(self, term: &Expr) -> Result<TextExpr, FormulaError> {
        match self {
            Self::Text(text) => Ok(text),
            other => other.type_error(term, "text in single quotes"),
        }
    }
}
