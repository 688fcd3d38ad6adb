//! Predicts the results of attacks, pushes and hazards in one situation.

pub mod chains;
pub mod duel;
pub mod estimator;
pub mod hazards;
mod house_rules;
pub mod matchup;
pub mod position;
