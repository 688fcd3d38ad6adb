//! What the lab can have a side do without, in order to tell what that is worth.

use crate::battle::{DeedKind, Order};
use crate::level::{Body, Level, SideId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abstention {
    pub side: SideId,
    pub from: Tactic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tactic {
    Deed(DeedKind),
    /// Walking and jetting.
    Moving,
    /// Jetting, and attacking cargo or canisters.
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

/// The tactic that the decider must do without, if any.
#[derive(Clone, Copy)]
pub(super) struct Barred<'a> {
    pub tactic: Option<Tactic>,
    pub level: &'a Level,
}

impl Barred<'_> {
    #[inline]
    pub fn allows(self, order: Order) -> bool {
        self.tactic
            .is_none_or(|tactic| !tactic.covers(self.level, order))
    }
}
