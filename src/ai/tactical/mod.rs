//! The `tactical` player scores each choice in hit points. The score is the damage that it expects
//! to deal, less a share of the damage that it expects to take, plus the ground gained towards its
//! objective.
//!
//! It has no copy of the rules. It fills its tables by asking the rules, and asks them directly
//! about whatever the tables do not cover. It scores only a shortlist of the squares that it could
//! walk to.
//!
//! The code is in layers, and each uses only those listed before it:
//!
//! 1. `tables` caches what stays true from one decision to the next.
//! 2. `situation` holds the read-only facts of one decision.
//! 3. `estimates` predicts the results of attacks, pushes and hazards.
//! 4. `house_rules` scores what the level's own rules would do.
//! 5. `goals` works out where the decider wants to be.
//! 6. `scorers` has a scorer for each kind of order.
//! 7. `order_selector` chooses which scorers to run, and `player` is the entry point.

mod attention;
mod best_choice;
mod clock;
mod estimates;
mod goals;
mod head_count;
mod house_rules;
mod math;
mod order_selector;
mod plan;
mod player;
mod rule_scores;
mod scorers;
mod situation;
mod stages;
mod tables;
mod target_values;
mod weights;

pub use self::attention::Attention;
pub use self::best_choice::Choice;
pub use self::plan::{Aim, Plan, Plans, Stage};
pub use self::player::Tactical;
pub use self::target_values::sprints_to;
