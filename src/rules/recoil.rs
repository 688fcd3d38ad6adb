//! What a round's momentum does in low gravity: the penalty, the knockback and the push of a hit.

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

/// Far more than any map is wide.
pub const LONGEST_PUSH: i32 = 10_000;

/// Of one round, as velocity times grams, both in millionths. `None` with no stated ballistics.
fn momentum(gun: &Gun) -> Option<i128> {
    let (grams, velocity) = gun.bullet_grams.zip(gun.muzzle_velocity)?;
    Some(i128::from(grams.0) * i128::from(velocity.0))
}

fn inertia(mass: Decimal) -> i128 {
    i128::from(mass.0) * SCALE * 1000
}

/// How many half squares some rounds carry a body, rounded down.
fn half_squares(rules: &Rules, rounds: i32, momentum: i128, inertia: i128) -> i32 {
    let half_metres = i128::from(2 * rounds * rules.knockback_seconds) * momentum * SCALE;
    let halves = half_metres / (inertia * i128::from(rules.square_metres.0));
    halves.min((2 * LONGEST_PUSH).into()) as i32
}

/// How many squares some hits push their target, to the nearest. A round may be in several `pieces`.
pub fn impact(rules: &Rules, gun: &Gun, hits: i32, pieces: i32, mass: Decimal) -> i32 {
    let inertia = inertia(mass) * i128::from(pieces);
    momentum(gun).map_or(0, |momentum| {
        (half_squares(rules, hits, momentum, inertia) + 1) / 2
    })
}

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
