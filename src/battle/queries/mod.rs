//! The rules of play, as functions that read a view and change nothing.
//!
//! Systems, checks, previews and the computer all call the same function for a rule, so they cannot disagree.
//! The arithmetic that needs no battle is in `crate::rules`.

pub mod abilities;
pub mod attacks;
pub mod blasts;
pub mod choices;
pub mod context;
pub mod defence;
pub mod dice_rules;
pub mod effect_subjects;
pub mod facts;
pub mod forbidden;
pub mod goals;
#[cfg(any(test, feature = "game"))]
pub mod hazards;
pub mod initiative;
pub mod jets;
pub mod legality;
pub mod modifiers;
pub mod momentum;
pub mod movement;
pub mod numbers;
pub mod parameters;
pub mod placement;
pub mod pushes;
pub mod rule_notes;
pub mod sight;
pub mod sight_cache;
pub mod skills;
pub mod squad_turns;
pub mod track;
pub mod triggers;
pub mod viewer;
pub mod volleys;
pub mod weapons;
pub mod witness;
