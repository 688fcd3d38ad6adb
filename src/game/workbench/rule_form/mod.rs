//! The form for one house rule.

mod effects;
mod form;
mod kinds;

pub use self::form::{RuleForm, problems_of};
