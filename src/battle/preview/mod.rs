//! What an order would do, before it is given: numbers, exact odds, and all that it sets in motion.
//! No defensive action is assumed, except in `defences` and `outlook`.

mod chain;
mod consequences;
#[cfg(any(test, feature = "game"))]
mod defences;
mod draft;
#[cfg(any(test, feature = "game"))]
mod drift;
mod exact;
mod forecast;
mod odds;
mod on_rules;
#[cfg(feature = "game")]
mod outlook;
#[cfg(any(test, feature = "game"))]
mod threat;
mod throws;
mod trials;
mod volley_odds;

#[cfg(feature = "game")]
pub use self::chain::after;
pub use self::chain::{Chain, DiceModel, Injury, InjuryOutcome, Link};
#[cfg(feature = "game")]
pub use self::consequences::Consequences;
#[cfg(feature = "game")]
pub use self::defences::BestDefence;
#[cfg(any(test, feature = "game"))]
pub use self::defences::{best_defence, odds_against};
#[cfg(feature = "game")]
pub use self::drift::DriftPath;
#[cfg(any(test, feature = "game"))]
pub use self::drift::drift_paths;
#[cfg(feature = "game")]
pub use self::forecast::Forecast;
pub use self::forecast::forecast;
#[cfg(any(test, feature = "game"))]
pub use self::odds::consequences;
pub use self::odds::odds;
#[cfg(feature = "game")]
pub use self::odds::{knockdown_if_resisted, odds_for_each};
#[cfg(feature = "game")]
pub use self::outlook::{Outlook, outlook};
#[cfg(any(test, feature = "game"))]
pub use self::threat::{Threat, threats_to};
