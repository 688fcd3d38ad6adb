//! A level's own rules. A `Change` is an adjuster of a number, and an `On` rule asks other mechanics for its
//! effects with their own steps.

mod changes;
mod effects;
mod facts;
mod firing;
mod ledger;
mod occasions;
mod ship;

pub use self::changes::{Changed, RuleModifier};
pub use self::effects::Said;
pub use self::firing::{Cascade, ChanceFailed, RanAway, RuleFired};
pub use self::ledger::ParameterSet;
pub use self::occasions::{Occasion, Passage};
pub use self::ship::{GravityChanged, TerrainChanged};
use crate::battle::BattleEvent;
use crate::battle::engine::Registry;
use crate::level::RuleId;

impl BattleEvent {
    /// The house rules that it shows to have acted.
    #[inline]
    pub fn rules(&self) -> impl Iterator<Item = RuleId> {
        let (one, parts): (_, &[RuleModifier]) = match self {
            Self::HouseRule(RuleFired { rule, .. }) | Self::Change(Changed { rule, .. }) => {
                (Some(*rule), &[])
            }
            Self::Attack(roll) => (None, &roll.house_rules),
            Self::Throw(thrown) => (None, &thrown.house_rules),
            _ => (None, &[]),
        };
        one.into_iter().chain(parts.iter().map(|part| part.rule))
    }
}

pub fn plugin(registry: &mut Registry) {
    registry.only_if_scripted(|registry| {
        changes::plugin(registry);
        effects::plugin(registry);
        firing::plugin(registry);
        ledger::plugin(registry);
        occasions::plugin(registry);
        ship::plugin(registry);
    });
}
