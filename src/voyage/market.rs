//! Prices the gear and recruits that the crew can buy between battles.

use serde::{Deserialize, Serialize};

use crate::level::squad::{Gear, Member, PRICES};

/// No gear costs less scrap than this, so nothing is free.
const MIN_PRICE: i32 = 4;

/// Holds the gear and the recruit that are on offer. They change after every battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Market {
    pub gear: Vec<Gear>,
    pub recruit: Option<Member>,
}

impl Market {
    pub fn price(gear: &Gear) -> i32 {
        PRICES.of_gear(gear).max(MIN_PRICE)
    }

    /// Returns the scrap that the market pays for some gear.
    pub fn offer(gear: &Gear) -> i32 {
        Self::price(gear) / 2
    }

    pub fn wage(recruit: &Member) -> i32 {
        PRICES.of_member(recruit)
    }
}
