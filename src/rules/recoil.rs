//! Works out the effects of a round's momentum in low gravity: the penalty, the knockback and the
//! push of a hit.

use super::{Decimal, Gun, Knockback, Rules};

/// Holds the speed that one round's recoil gives its shooter, as an exact fraction in metres a
/// second.
#[derive(Clone, Copy, Debug)]
pub struct Kick {
    /// This is velocity times grams, both in millionths. It is `None` if the gun states no
    /// ballistics.
    momentum: Option<i128>,
    /// This is the shooter's mass in grams, in the same scale as the momentum.
    inertia: i128,
    /// This is true if bracing removes the whole penalty.
    absorbed: bool,
}

const SCALE: i128 = Decimal::SCALE as i128;

/// Pushes are capped at this length, which is far more than the width of any map.
pub const LONGEST_PUSH: i32 = 10_000;

/// Returns one round's velocity times its grams, both in millionths, or `None` if the gun states no
/// ballistics.
fn momentum(gun: &Gun) -> Option<i128> {
    let (grams, velocity) = gun.bullet_grams.zip(gun.muzzle_velocity)?;
    Some(i128::from(grams.0) * i128::from(velocity.0))
}

fn inertia(mass: Decimal) -> i128 {
    i128::from(mass.0) * SCALE * 1000
}

/// Returns how many half squares some rounds push a body, rounded down.
fn half_squares(rules: &Rules, rounds: i32, momentum: i128, inertia: i128) -> i32 {
    let half_metres = i128::from(2 * rounds * rules.knockback_seconds) * momentum * SCALE;
    let halves = half_metres / (inertia * i128::from(rules.square_metres.0));
    halves.min((2 * LONGEST_PUSH).into()) as i32
}

/// Returns how far some hits push their target, to the nearest square. Each round may be split into
/// several `pieces`.
pub fn impact(rules: &Rules, gun: &Gun, hits: i32, pieces: i32, mass: Decimal) -> i32 {
    let inertia = inertia(mass) * i128::from(pieces);
    momentum(gun).map_or(0, |momentum| {
        (half_squares(rules, hits, momentum, inertia) + 1) / 2
    })
}

impl Kick {
    /// Returns a gun's kick, or `None` if gravity does not affect the gun. `settled` means that the
    /// firer has not moved and is not drifting.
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
        let momentum = momentum(gun);
        let ordinary =
            !shotgun && momentum <= Some(i128::from(rules.ordinary_momentum.0) * SCALE * 1000);
        let absorbed = ordinary && mass >= rules.braced_mass;
        Some(Self {
            momentum,
            inertia: inertia(mass),
            absorbed,
        })
    }

    /// Returns the penalty to the shot, as a positive number.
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

    /// Returns how many squares an unbraced burst pushes the shooter in microgravity.
    pub fn knockback(self, rules: &Rules, rounds: i32) -> i32 {
        match self
            .momentum
            .filter(|_| rules.knockback == Knockback::Formula)
        {
            None => rules.flat_knockback,
            Some(momentum) => half_squares(rules, rounds, momentum, self.inertia) / 2,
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
