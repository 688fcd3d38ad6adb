//! Lets the lab forbid one side a tactic, in order to measure what the tactic is worth.

use serde::{Deserialize, Serialize};

use crate::battle::{DeedKind, Order, Refusal, View, checks};
use crate::level::house_rules::{Forbid, Forbiddable, OrderName};
use crate::level::{Body, Level, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Abstention {
    pub side: SideId,
    pub from: Tactic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tactic {
    Deed(DeedKind),
    /// This covers walking and jetting.
    Moving,
    /// This covers jetting, and attacking cargo or canisters.
    JetsAndLooseObjects,
}

impl Tactic {
    pub fn label(self) -> &'static str {
        match self {
            Self::Deed(kind) => kind.label(),
            Self::Moving => "moving",
            Self::JetsAndLooseObjects => "jets and loose objects",
        }
    }

    fn covers(self, level: &Level, order: Order) -> bool {
        match (self, order) {
            (Self::Deed(kind), _) => DeedKind::of_order(order) == Some(kind),
            (Self::Moving, Order::Move { .. }) | (_, Order::Jet { .. }) => true,
            (
                Self::JetsAndLooseObjects,
                Order::Fire { target, .. } | Order::Strike { target, .. },
            ) => matches!(target, Body::Object(_)) && level.mass_of(target).is_some(),
            _ => false,
        }
    }
}

/// Rejects the orders that use the tactic denied to the decider, if there is one, and those that a house rule forbids.
#[derive(Clone, Copy)]
pub struct TacticFilter<'a> {
    pub tactic: Option<Tactic>,
    pub view: &'a View,
}

impl TacticFilter<'_> {
    #[inline]
    pub fn allows(self, order: Order) -> bool {
        self.tactic
            .is_none_or(|tactic| !tactic.covers(self.view.level(), order))
            && !is_forbidden(self.view, order)
    }
}

#[inline]
pub fn is_forbidden(view: &View, order: Order) -> bool {
    let forbids = &view.level().house_rules.forbids;
    // Checking a walk means finding its path, so that is done only if some rule is about walking.
    let could_apply = |forbid: &Forbid| {
        let is_walk = |order: &_| {
            matches!(
                order,
                Forbiddable::Order(OrderName::Move | OrderName::Sprint)
            )
        };
        !matches!(order, Order::Move { .. }) || forbid.orders.iter().any(is_walk)
    };
    forbids.iter().any(could_apply)
        && matches!(checks::check(view, order), Err(Refusal::Forbidden(_)))
}
