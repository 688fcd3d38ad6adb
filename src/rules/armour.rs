//! Works out the damage of one hit, and its effect on armour.

use super::attack::{AttackAdjuster, Quality};
use super::{Armour, Crippling, Dice, Rounding, Rules};

/// Holds the stats that decide what a weapon does when it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DamageSpec {
    pub damage: Dice,
    pub bonus: i32,
    pub pen: i32,
    pub ad: i32,
}

/// Holds the current state of some armour. Wrecked armour protects no more than having none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Protection {
    pv: i32,
    resistance: i32,
    pub ac: i32,
    pub integrity: i32,
}

impl Protection {
    pub fn new(armour: Option<&Armour>, integrity: i32) -> Self {
        let worn = armour.filter(|_| integrity > 0);
        worn.map_or_else(Self::default, |a| Self {
            pv: a.pv,
            resistance: a.resistance,
            ac: a.ac,
            integrity,
        })
    }

    pub fn is_powersuit(self, rules: &Rules) -> bool {
        self.pv >= rules.powersuit_pv
    }

    pub fn after_hit(self, harm: &DamageSpec) -> Self {
        if self.integrity > harm.ad {
            Self {
                integrity: self.integrity - harm.ad,
                ..self
            }
        } else {
            Self::default()
        }
    }
}

impl DamageSpec {
    /// Returns the damage that a hit's degrees of success add to the dice.
    pub fn degree_bonus(&self, rules: &Rules, quality: Quality) -> i32 {
        let times = match (quality.degrees, rules.crippling) {
            (None, _) => 0,
            (Some(1), _) => rules.winged_bonus,
            (Some(2), _) => rules.hit_bonus,
            (Some(3), _) => rules.solid_bonus,
            (Some(degrees), Crippling::Mild) => degrees - rules.mild_offset,
            (Some(degrees), Crippling::Steep) => degrees - rules.steep_offset,
        };
        self.bonus * times
    }

    /// Returns the hit points lost when the damage dice total `rolled`.
    pub fn damage(
        &self,
        rules: &Rules,
        rolled: i32,
        quality: Quality,
        armour: Protection,
        adjust: &impl AttackAdjuster,
    ) -> i32 {
        if rules.hardened_powersuits && armour.is_powersuit(rules) && self.pen < armour.pv {
            return 0;
        }
        let dealt = adjust.damage(rolled + self.degree_bonus(rules, quality), quality);
        let through = (dealt - (armour.pv - self.pen).max(0)).max(0);
        let hundredths = i64::from(through) * i64::from(100 - armour.resistance);
        let left = (hundredths
            + if rules.rounding == Rounding::Up {
                99
            } else {
                0
            })
            / 100;
        left as i32
            * if quality.critical {
                rules.critical_factor
            } else {
                1
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::attack::NoAdjustment;

    fn armour(pv: i32, resistance: i32) -> Protection {
        Protection {
            pv,
            resistance,
            ac: 0,
            integrity: 2,
        }
    }

    const RIFLE: DamageSpec = DamageSpec {
        damage: Dice::new(2, 8),
        bonus: 4,
        pen: 4,
        ad: 1,
    };

    #[test]
    fn degrees_scale_the_bonus() {
        let bonuses = |rules: &Rules| {
            [1, 2, 3, 4, 6].map(|d| {
                RIFLE.degree_bonus(
                    rules,
                    Quality {
                        degrees: Some(d),
                        critical: false,
                    },
                )
            })
        };
        assert_eq!(bonuses(&Rules::default()), [-4, 0, 4, 4, 12]);
        assert_eq!(
            bonuses(&Rules {
                crippling: Crippling::Steep,
                ..Rules::default()
            }),
            [-4, 0, 4, 8, 16]
        );
    }

    #[test]
    fn resistance_rounds_as_the_rules_say() {
        let damage = |rounding| {
            RIFLE.damage(
                &Rules {
                    rounding,
                    ..Rules::default()
                },
                8,
                Quality::PLAIN,
                armour(5, 10),
                &NoAdjustment,
            )
        };
        assert_eq!((damage(Rounding::Up), damage(Rounding::Down)), (7, 6));
    }

    #[test]
    fn a_hardened_powersuit_stops_what_cannot_pierce_it() {
        let damage = |hardened_powersuits| {
            RIFLE.damage(
                &Rules {
                    hardened_powersuits,
                    ..Rules::default()
                },
                26,
                Quality::PLAIN,
                armour(18, 0),
                &NoAdjustment,
            )
        };
        assert_eq!((damage(false), damage(true)), (12, 0));
    }

    #[test]
    fn armour_with_no_integrity_left_counts_as_none() {
        let worn = armour(5, 10).after_hit(&RIFLE);
        assert_eq!(
            (worn.pv, worn.after_hit(&RIFLE)),
            (5, Protection::default())
        );
    }
}
