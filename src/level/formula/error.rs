//! Locates a mistake within the text of a formula.

use std::ops::Range;

/// Describes an error in a formula, or a likely mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct FormulaError {
    /// The message refers to these bytes of the formula.
    pub span: Range<usize>,
    pub cause: String,
}

impl FormulaError {
    pub(super) fn new(span: &Range<usize>, cause: impl Into<String>) -> Self {
        Self {
            span: span.clone(),
            cause: cause.into(),
        }
    }
}
