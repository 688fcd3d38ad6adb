//! Scores what house rules would do, by reading the rules themselves. There is code for each kind of effect, and none for
//! any particular rule.
//!
//! A variable, such as a tag, a counter or a parameter, may do nothing by itself. A change to one is scored by how much nearer it brings the
//! rules that read it to applying, and by what those rules would then do.

pub mod access;
mod assumptions;
mod effects;
pub mod errands;
pub mod firepower;
mod numbers;
pub mod occurrence;
pub mod places;
pub mod rule_scorer;
pub mod survey;
pub mod tolls;
mod variables;
pub mod weights;
