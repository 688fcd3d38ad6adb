//! The kinds of deed that the lab counts, and that it can forbid a side to use.

use serde::{Deserialize, Serialize};

use super::attack::Mode;
use super::order::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, Serialize, Deserialize)]
pub enum DeedKind {
    Shot,
    Burst,
    Suppression,
    Throw,
    Strike,
    Overbear,
    Aim,
    Dodge,
    Dive,
    Jet,
    Use,
}

impl DeedKind {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn label(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::Burst => "burst",
            Self::Suppression => "suppression",
            Self::Throw => "throw",
            Self::Strike => "strike",
            Self::Overbear => "overbear",
            Self::Aim => "aim",
            Self::Dodge => "dodge",
            Self::Dive => "dive",
            Self::Jet => "jet",
            Self::Use => "use",
        }
    }

    pub fn of_mode(mode: Mode) -> Self {
        match mode {
            Mode::Shot => Self::Shot,
            Mode::Burst => Self::Burst,
            Mode::Suppression => Self::Suppression,
            Mode::Throw => Self::Throw,
            Mode::Strike | Mode::Split => Self::Strike,
            Mode::Overbear => Self::Overbear,
        }
    }

    pub fn of_order(order: Order) -> Option<Self> {
        Some(match order {
            Order::Fire { burst: false, .. } => Self::Shot,
            Order::Fire { burst: true, .. } => Self::Burst,
            Order::Suppress { .. } => Self::Suppression,
            Order::Throw { .. } => Self::Throw,
            Order::Strike { .. } => Self::Strike,
            Order::Overbear { .. } => Self::Overbear,
            Order::Aim => Self::Aim,
            Order::Dodge => Self::Dodge,
            Order::Dive { .. } => Self::Dive,
            Order::Jet { .. } => Self::Jet,
            Order::Use { .. } => Self::Use,
            _ => return None,
        })
    }
}
