//! Lists the numbers of the rules that a mechanic or a house rule can change.

use std::ops::RangeInclusive;

use super::field::choice;

choice!(
    /// `Dodge`, `Nerve`, `Resist` and `Spot` are target numbers that a d100 must not exceed.
    Number {
        Needed, Hits, Damage, Fragments, Push, Stun, Initiative, Speed, ActionCost,
        Dodge, Nerve, Resist, Spot, Critical, Recoil
    }
);

impl Number {
    pub const COUNT: usize = Self::ALL.len();
    /// This limit applies to any number that has no limit of its own.
    pub const MOST: i32 = 10_000;
    pub const MOST_SPEED: i32 = 30;
    pub const MOST_ACTION_COST: i32 = 1000;

    /// Returns the values that the number may take. No stun or action can give ticks back, so every
    /// round ends.
    pub fn limits(self) -> RangeInclusive<i32> {
        match self {
            Self::Hits | Self::Damage | Self::Fragments | Self::Stun | Self::Recoil => {
                0..=Self::MOST
            }
            Self::Push => 0..=256,
            Self::Speed => 0..=Self::MOST_SPEED,
            Self::ActionCost => 1..=Self::MOST_ACTION_COST,
            Self::Needed
            | Self::Initiative
            | Self::Dodge
            | Self::Nerve
            | Self::Resist
            | Self::Spot
            | Self::Critical => -1000..=1000,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Needed => "the needed number",
            Self::Hits => "hits",
            Self::Damage => "damage",
            Self::Fragments => "fragments",
            Self::Push => "the push",
            Self::Stun => "ticks lost",
            Self::Initiative => "initiative",
            Self::Speed => "speed",
            Self::ActionCost => "the cost of the action",
            Self::Dodge => "the chance to dodge",
            Self::Nerve => "nerve",
            Self::Resist => "the chance to resist",
            Self::Spot => "the chance to spot",
            Self::Critical => "the highest roll that is a critical",
            Self::Recoil => "recoil",
        }
    }
}
