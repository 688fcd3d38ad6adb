//! Works out the severity of wounds, and the initiative lost to wounds and other shocks.

use serde::{Deserialize, Serialize};

use super::{Dice, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Flesh,
    Serious,
    Critical,
    Mortal,
}

impl Severity {
    /// Returns the severity of a wound, or `None` if there was no damage.
    pub fn of(rules: &Rules, damage: i32) -> Option<Self> {
        let steps = [
            (rules.mortal_wound, Self::Mortal),
            (rules.critical_wound, Self::Critical),
            (rules.serious_wound, Self::Serious),
            (1, Self::Flesh),
        ];
        steps
            .into_iter()
            .find(|&(least, _)| damage >= least)
            .map(|(_, severity)| severity)
    }

    pub fn stun_dice(self, rules: &Rules) -> i32 {
        match self {
            Self::Flesh => rules.flesh_stun,
            Self::Serious => rules.serious_stun,
            Self::Critical => rules.critical_stun,
            Self::Mortal => rules.mortal_stun,
        }
    }
}

/// Returns the dice to roll for `count` stun dice. A mook loses a flat amount instead.
pub fn dice(rules: &Rules, count: i32, is_mook: bool) -> Dice {
    if is_mook {
        Dice::flat(count * rules.mook_stun)
    } else {
        Dice::new(count, rules.stun_die)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wounds_change_at_eight_sixteen_and_twenty_four() {
        let rules = Rules::default();
        let dice = [0, 1, 7, 8, 15, 16, 23, 24]
            .map(|hp| Severity::of(&rules, hp).map_or(0, |s| s.stun_dice(&rules)));
        assert_eq!(dice, [0, 1, 1, 2, 2, 3, 3, 4]);
    }
}
