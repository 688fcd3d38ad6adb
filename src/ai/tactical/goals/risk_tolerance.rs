//! Decides how much the decider will risk in order to approach the enemy.

use crate::ai::tactical::clock::Clock;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::combatant_info::AttackPotential;
use crate::ai::tactical::weights::*;

/// How much the decider avoids enemy fire, and how keen it is to approach the enemy.
pub struct RiskTolerance {
    pub caution: f32,
    /// Each square gained towards the enemy scores this much.
    pub progress_weight: f32,
}

impl RiskTolerance {
    /// This suits a choice in which the enemy's fire and distance hardly matter.
    pub const INDIFFERENT: Self = Self {
        caution: 0.0,
        progress_weight: DEFAULT_PROGRESS_WEIGHT,
    };

    pub fn new(situation: &Situation, AttackPotential { close, far }: AttackPotential) -> Self {
        let clock = situation.clock();
        let caution = base_caution(situation, clock);
        if clock.is_on_our_side {
            return Self {
                caution,
                progress_weight: 0.0,
            };
        }
        if situation.values.must_survive(situation.me) && situation.values.friends > 1 {
            let progress_weight = KILL_TARGET_PROGRESS_WEIGHT * (1.0 - clock.patience());
            return Self {
                caution,
                progress_weight,
            };
        }

        // A combatant that is far deadlier at close range gains little by waiting at a distance.
        let eagerness = (EAGERNESS_PER_HP * (close - LONG_RANGE_SHOTS * far)).clamp(0.0, 1.0);
        let impatience = IMPATIENT_PROGRESS_WEIGHT * (1.0 - clock.patience());
        Self {
            caution: caution / (1.0 + EAGERNESS_CAUTION_FACTOR * eagerness),
            progress_weight: ENEMY_PROGRESS_WEIGHT
                + ENEMY_PROGRESS_SHARE * close
                + eagerness
                + impatience,
        }
    }
}

/// Returns the cost of each hit point risked, for a decider that is in no hurry to approach the
/// enemy.
pub fn base_caution(situation: &Situation, clock: Clock) -> f32 {
    // A combatant that cannot move does not try to avoid fire.
    if !situation.attention.to_danger || situation.speed == 0 {
        0.0
    } else if situation.values.must_survive(situation.me) && situation.values.friends > 1 {
        KILL_TARGET_CAUTION
    } else if clock.is_on_our_side {
        SURVIVOR_CAUTION
    } else {
        CAUTION * clock.patience()
    }
}
