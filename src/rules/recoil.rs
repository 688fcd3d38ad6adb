//! What a gun's kick does in low gravity: the penalty and the knockback.

use super::{Decimal, Gun, Knockback, Rules};

/// One round's kick for one shooter, as an exact fraction of a metre a second.
#[derive(Clone, Copy, Debug)]
pub struct Kick {
    /// Velocity times grams, both in millionths. `None` with no stated ballistics.
    momentum: Option<i128>,
    /// The shooter's grams, in the same scale.
    inertia: i128,
    /// Whether bracing takes the whole penalty away.
    absorbed: bool,
}

const SCALE: i128 = Decimal::SCALE as i128;

impl Kick {
    /// `None` for a gun that ignores gravity. `settled` means that the firer has neither moved nor is drifting.
    pub fn of(
        rules: &Rules,
        gun: &Gun,
        shotgun: bool,
        mass: Decimal,
        settled: bool,
    ) -> Option<Self> {
        if gun.micrograv || gun.bullet_grams == Some(Decimal(0)) || (gun.mounted && settled) {
            return None;
        }
        let momentum = gun
            .bullet_grams
            .zip(gun.muzzle_velocity)
            .map(|(g, v)| i128::from(g.0) * i128::from(v.0));
        let ordinary =
            !shotgun && momentum <= Some(i128::from(rules.ordinary_momentum.0) * SCALE * 1000);
        let absorbed = ordinary && mass >= rules.braced_mass;
        Some(Self {
            momentum,
            inertia: i128::from(mass.0) * SCALE * 1000,
            absorbed,
        })
    }

    /// The size of the penalty to the shot.
    pub fn penalty(self, rules: &Rules, g: Decimal, burst: bool, braced: bool) -> i32 {
        let Some(momentum) = self.momentum else {
            return 0;
        };
        if g >= rules.low_gravity || (braced && self.absorbed) {
            return 0;
        }
        let lightness = i128::from(rules.low_gravity.0 - g.0);
        let single = i128::from(rules.kick_penalty) * momentum * lightness / (self.inertia * SCALE);
        let factor = if burst && !braced {
            rules.unbraced_burst_factor
        } else {
            1
        };
        let penalty = (single * i128::from(factor)).min(rules.most_kick_penalty.into()) as i32;
        if braced {
            penalty / rules.braced_divisor
        } else {
            penalty
        }
    }

    /// How many squares an unbraced burst pushes the shooter in microgravity.
    pub fn knockback(self, rules: &Rules, rounds: i32) -> i32 {
        // Far more than any map is wide, so the cap changes no outcome.
        const MOST: i128 = 10_000;
        match self
            .momentum
            .filter(|_| rules.knockback == Knockback::Formula)
        {
            None => rules.flat_knockback,
            Some(momentum) => {
                let metres = i128::from(rounds * rules.knockback_seconds) * momentum * SCALE;
                (metres / (self.inertia * i128::from(rules.square_metres.0))).min(MOST) as i32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kick(milligrams: i32, velocity: i32, kg: i32) -> Kick {
        let gun = Gun {
            bullet_grams: Some(Decimal::thousandths(milligrams)),
            muzzle_velocity: Some(Decimal::whole(velocity)),
            ..Gun::default()
        };
        Kick::of(&Rules::default(), &gun, false, Decimal::whole(kg), false).unwrap()
    }

    #[test]
    fn ten_rifle_rounds_push_three_squares_or_five_at_55_kg() {
        assert_eq!(
            [80, 55].map(|kg| kick(9500, 800, kg).knockback(&Rules::default(), 10)),
            [3, 5]
        );
    }

    #[test]
    fn the_penalty_doubles_after_rounding() {
        let penalty = |g, burst| {
            kick(9500, 800, 80).penalty(&Rules::default(), Decimal::thousandths(g), burst, false)
        };
        assert_eq!(
            [
                penalty(0, false),
                penalty(0, true),
                penalty(400, true),
                penalty(1000, true)
            ],
            [9, 18, 10, 0]
        );
    }

    #[test]
    fn bracing_halves_what_it_cannot_absorb() {
        let braced = |kick: Kick| kick.penalty(&Rules::default(), Decimal(0), true, true);
        assert_eq!(
            [
                kick(9500, 800, 55),
                kick(9500, 800, 50),
                kick(15_000, 800, 80)
            ]
            .map(braced),
            [0, 7, 0]
        );
        assert_eq!(braced(kick(42_000, 900, 80)), 20);
    }
}
