//! What it is worth to set things in motion. Each chain is followed once, with every die at its mean.

use smallvec::SmallVec;

use super::exchange::Matchup;
use super::planner::Planner;
use super::weights::*;
use super::yields::Yield;
use crate::battle::mechanics::impacts::Impact;
use crate::battle::{
    Attack, Chain, Fall, Fate, Fighter, Injury, Landed, Link, Push, PushCause, Stop, View,
};
use crate::grid::Offset;
use crate::level::Body;
use crate::rules::armour::Protection;
use crate::rules::attack::{Adjust, Quality};
use crate::rules::{Dice, collision};

/// The hit points that each body has lost so far.
#[derive(Default)]
pub struct MeanDice(SmallVec<[(Body, f32); 6]>);

impl MeanDice {
    fn lost(&self, who: Body) -> f32 {
        self.0
            .iter()
            .filter(|(other, _)| *other == who)
            .map(|(_, lost)| lost)
            .sum()
    }

    /// For damage that is counted elsewhere, and only leaves less to take.
    pub fn weakened(who: Body, damage: f32) -> Self {
        Self([(who, damage)].into_iter().collect())
    }
}

fn mean(dice: Dice) -> f32 {
    (dice.count * (dice.faces + 1)) as f32 / 2.0 + dice.plus as f32
}

impl Fate for MeanDice {
    fn injure(&mut self, view: &View, who: Body, injury: Injury) -> Landed {
        let rules = view.rules();
        let damage = match injury {
            Injury::Collision { dice } => mean(collision::harm(rules, dice).damage).max(0.0),
            Injury::Fragments { blast, count } => {
                let harm = blast.grenade(view).harm();
                let armour = who.combatant().map_or(Protection::default(), |who| {
                    view[who].protection(view.level())
                });
                let each = harm.damage(
                    rules,
                    harm.damage.rounded_mean(),
                    Quality::PLAIN,
                    armour,
                    &view
                        .adjustments(&blast.attack, who)
                        .with_hits(count as usize),
                );
                count as f32 * each as f32
            }
            // An attack's own hits are weighed from the tables.
            Injury::Volley { .. } => 0.0,
        };
        self.0.push((who, damage));
        Landed {
            hits: 1,
            hp: None,
            is_fatal: self.lost(who) >= view.hp_of(who) as f32,
        }
    }
}

impl Planner<'_> {
    pub fn chain_worth(&self, before: MeanDice, start: impl FnOnce(&mut Chain<MeanDice>)) -> f32 {
        let mut fate = MeanDice(before.0.clone());
        let mut chain = Chain::new(self.view, &mut fate);
        start(&mut chain);
        let links = chain.finish();
        let mut worth = 0.0;
        for fighter in self.view.standing() {
            let who = fighter.id().into();
            let left = (fighter.health.hp as f32 - before.lost(who)).max(0.0);
            let is_out = links.contains(&Link::Out(who));
            let lost = if is_out {
                left
            } else {
                fate.lost(who) - before.lost(who)
            };
            worth += self.harm_worth(fighter, lost, lost * UNLUCKY_DAMAGE_FACTOR >= left);
        }
        for link in &links {
            if let Link::Out(Body::Object(object)) = *link {
                worth += self.destruction_worth(object);
            }
            if let Link::Push(pushed) = link
                && let Body::Combatant(who) = pushed.who
                && !pushed.cause.is_own_doing()
                && !links.contains(&Link::Out(pushed.who))
            {
                worth += self.drift_left_worth(&self.view[who].placed(pushed.to), pushed.drift);
            }
        }
        worth
    }

    /// Negative for someone whom the side wants unharmed.
    fn harm_worth(&self, victim: &Fighter, lost: f32, could_be_fatal: bool) -> f32 {
        let worth = lost * self.stakes.weight(victim);
        match victim {
            _ if lost == 0.0 => 0.0,
            _ if could_be_fatal && self.stakes.is_vital(victim) => -DECISIVE,
            _ if self.stakes.is_cherished(victim) => -FRIEND_FACTOR * worth,
            _ => worth,
        }
    }

    /// Of leaving someone adrift, who may yet dig in before it comes to any harm.
    fn drift_left_worth(&self, drifter: &Fighter, drift: Offset) -> f32 {
        if drift == Offset::ZERO {
            return 0.0;
        }
        let slide = self
            .view
            .board()
            .slide_among(drifter.at(), drift, |_| false);
        let can_stop = drifter.initiative.score > 0;
        let share = match slide.stop {
            Some(Stop::Void) if can_stop => DOOM_THAT_CAN_BE_STOPPED_SHARE,
            Some(Stop::Void) => 1.0,
            _ => 0.0,
        };
        let sign = if self.stakes.is_cherished(drifter) {
            -1.0
        } else {
            1.0
        };
        sign * SET_ADRIFT + self.harm_worth(drifter, share * drifter.health.hp as f32, share == 1.0)
    }

    /// The decider's own drift and place aside.
    pub fn push_worth(&self, push: Push, before: MeanDice) -> f32 {
        let view = self.view;
        let Some(motion) = view.motion(&push) else {
            return 0.0;
        };
        let is_eventful =
            motion.slide.stop == Some(Stop::Void) || view.collision(&push, &motion).is_some();
        match push.who {
            _ if is_eventful => self.chain_worth(before, |chain| chain.push(push)),
            Body::Combatant(who) if !push.is_own => {
                self.drift_left_worth(&view[who].placed(motion.slide.to), motion.drift)
            }
            _ => 0.0,
        }
    }

    /// Of the push that an attack's hits would give their target.
    #[inline(never)]
    pub fn shove_worth(&self, attack: &Attack, target: Body, expected: Yield, cause: Fall) -> f32 {
        if expected.chance == 0.0 {
            return 0.0;
        }
        let hits = (expected.hits / expected.chance).round() as i32;
        let damage = expected.damage / expected.chance;
        let Some(push) = self.view.impact_push(
            attack,
            Impact {
                who: target,
                hits,
                cause,
            },
        ) else {
            return 0.0;
        };
        let survives = 1.0 - chance_to_destroy(damage, self.view.hp_of(target));
        let harmless = damage.min(self.view.hp_of(target) as f32 - 1.0);
        expected.chance * survives * self.push_worth(push, MeanDice::weakened(target, harmless))
    }

    pub fn shove_worth_on_foe(
        &self,
        attack: &Attack,
        matchup: &Matchup,
        distance: i32,
        total: i32,
    ) -> f32 {
        let cause = Fall::of(attack.mode, matchup.technique.volley(distance));
        self.shove_worth(
            attack,
            attack.target.into(),
            matchup.expected(distance, total),
            cause,
        )
    }

    /// Of whatever a shooter's recoil would throw it into. `shooter` is the decider, wherever it would be.
    #[inline(never)]
    pub fn crash_worth(&self, attack: &Attack, shooter: &Fighter, vector: Offset) -> f32 {
        let push = Push::along(shooter.id(), vector, PushCause::Recoil, *attack);
        let push = push.filter(|_| shooter.at() == self.me.at());
        push.map_or(0.0, |push| self.push_worth(push, MeanDice::default()))
    }
}

/// Roughly, of an attack that has hit and does this much on average.
pub fn chance_to_destroy(mean_damage: f32, hp: i32) -> f32 {
    (mean_damage / hp as f32 - 0.5).clamp(0.0, 1.0)
}
