//! What an order would do, before it is given: numbers, exact odds, and all that it sets in motion.
//! No defensive action is assumed, except in `defences` and `outlook`.

mod chain;
mod consequences;
mod defences;
mod draft;
mod drift;
mod exact;
mod forecast;
mod odds;
mod outlook;
mod threat;
mod throws;
mod trials;
mod volley_odds;

pub use self::chain::{Chain, DiceModel, Injury, InjuryOutcome, Link, after};
pub use self::consequences::Consequences;
pub use self::defences::{BestDefence, best_defence, odds_against};
pub use self::drift::{DriftPath, drift_paths};
pub use self::forecast::{Forecast, forecast};
pub use self::odds::{consequences, knockdown_if_resisted, odds, odds_for_each};
pub use self::outlook::{Outlook, outlook};
pub use self::threat::{Threat, threats_to};
