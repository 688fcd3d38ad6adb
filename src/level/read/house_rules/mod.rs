//! Reads house rules, and compiles their formulas and effects.

mod effects;
mod kinds;
mod rule_reader;
mod rules;
mod subjects;

pub use rules::read_house_rules;
