//! Reads house rules, and compiles their formulas and effects.

mod effects;
mod rule_reader;
mod rules;

pub use rules::read_house_rules;
