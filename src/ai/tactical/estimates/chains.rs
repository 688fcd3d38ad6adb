//! Scores chain reactions. Each chain is followed once, with every die at its mean.

use smallvec::SmallVec;

use super::matchup::Matchup;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::weights::*;
use crate::battle::Impact;
use crate::battle::queries::{goals, momentum, numbers, pushes};
use crate::battle::{
    Attack, Chain, CombatantState, DamageSource, DiceModel, Injury, InjuryOutcome, Link, Push,
    PushCause, Stop, View,
};
use crate::grid::{Offset, Square};
use crate::level::{Body, Goal, ObjectId};
use crate::rules::armour::Protection;
use crate::rules::attack::{AttackAdjuster, Quality};
use crate::rules::{Dice, collision};

/// A stand-in for the dice that always gives mean damage, and records the hit points that each body
/// has lost.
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

    /// Starts with damage that is scored elsewhere, and so only reduces the hit points that are
    /// left to take.
    pub fn weakened(who: Body, damage: f32) -> Self {
        Self([(who, damage)].into_iter().collect())
    }
}

fn mean(dice: Dice) -> f32 {
    dice.mean() as f32
}

impl DiceModel for MeanDice {
    fn injure(&mut self, view: &View, who: Body, injury: Injury) -> InjuryOutcome {
        let rules = view.rules();
        let damage = match injury {
            Injury::Collision { dice } => mean(collision::harm(rules, dice).damage).max(0.0),
            Injury::Fragments { blast, count } => {
                let harm = blast.harm_to(view, who);
                let armour = who.combatant().map_or(Protection::default(), |who| {
                    view[who].protection(view.level())
                });
                let each = harm.damage(
                    rules,
                    harm.damage.rounded_mean(),
                    Quality::PLAIN,
                    armour,
                    &numbers::adjustments(view, blast.origin, who).with_hits(count as usize),
                );
                count as f32 * each as f32
            }
            // An attack's own hits are scored from the tables.
            Injury::Volley { .. } => 0.0,
        };
        self.0.push((who, damage));
        InjuryOutcome {
            hits: 1,
            hp: None,
            is_fatal: self.lost(who) >= view.hp_of(who) as f32,
        }
    }
}

/// Scores pushes, collisions and explosions, together with everything that they set off.
pub struct ChainEstimator<'a> {
    situation: &'a Situation<'a>,
}

impl<'a> ChainEstimator<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self { situation }
    }

    pub fn chain_score(&self, before: MeanDice, start: impl FnOnce(&mut Chain<MeanDice>)) -> f32 {
        let view = self.situation.view;
        let mut fate = MeanDice(before.0.clone());
        let mut chain = Chain::new(view, &mut fate);
        start(&mut chain);
        let links = chain.finish();
        let mut score = 0.0;
        for combatant in view.standing() {
            let who = combatant.id().into();
            let left = (combatant.health.hp as f32 - before.lost(who)).max(0.0);
            let is_out = links.contains(&Link::Out(who));
            let lost = if is_out {
                left
            } else {
                fate.lost(who) - before.lost(who)
            };
            score += self.harm_score(combatant, lost, lost * UNLUCKY_DAMAGE_FACTOR >= left);
        }
        for link in &links {
            if let Link::Out(Body::Object(object)) = *link {
                score += self.object_goal_score(object);
            }
            if let Link::Push(pushed) = link
                && let Body::Combatant(who) = pushed.who
                && !pushed.cause.is_own_doing()
                && !links.contains(&Link::Out(pushed.who))
            {
                score += self.adrift_score(&view[who].placed(pushed.to), pushed.drift)
                    + self.areas_score(&view[who], pushed.from, pushed.to);
            }
        }
        score
    }

    /// Scores the areas that a combatant would be pushed into.
    fn areas_score(&self, pushed: &CombatantState, from: Square, to: Square) -> f32 {
        let areas = self.situation.rule_scores.flown_into(from, to);
        match self.situation.values.wants_unharmed(pushed) {
            true => areas
                .map(|it| it.score.clamp(-self.situation.values.win, 0.0))
                .sum(),
            false => areas.map(|it| it.enemy_score).sum(),
        }
    }

    /// Scores the hit points that a victim loses. The score is negative if the side wants the
    /// victim unharmed.
    fn harm_score(&self, victim: &CombatantState, lost: f32, could_be_fatal: bool) -> f32 {
        let situation = self.situation;
        let score = lost * situation.values.weight(victim);
        match victim {
            _ if lost == 0.0 => 0.0,
            _ if could_be_fatal && situation.values.is_vital(victim) => -DECISIVE,
            _ if situation.values.wants_unharmed(victim) => -FRIEND_FACTOR * score,
            _ => score,
        }
    }

    /// Scores the effect that destroying an object has on any side's goals, and through house rules.
    pub fn object_goal_score(&self, object: ObjectId) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let by_rules = self.situation.rule_scores.of_object(object);
        if !self.situation.info.has_object_goals {
            return by_rules;
        }
        let goals = view
            .level()
            .goal_ids()
            .zip(view.level().goals())
            .filter(|&(id, _)| !goals::is_met(view, id));
        let score = |(_, (side, goal))| match (goal, view.level().are_friends(side, me.side())) {
            (Goal::Destroy(it), true) | (Goal::Use(it), false) if it == object => {
                OBJECT_GOAL_SHARE * self.situation.values.win
            }
            (Goal::Destroy(it), false) | (Goal::Use(it), true) if it == object => -DECISIVE,
            _ => 0.0,
        };
        by_rules + goals.map(score).sum::<f32>()
    }

    /// Scores leaving a combatant adrift, allowing for the chance that it digs in before it comes
    /// to harm.
    fn adrift_score(&self, drifter: &CombatantState, drift: Offset) -> f32 {
        let view = self.situation.view;
        if drift == Offset::ZERO {
            return 0.0;
        }
        let slide = view.board().slide_among(drifter.at(), drift, |_| false);
        let can_stop = drifter.initiative.score > 0;
        let share = match slide.stop {
            Some(Stop::Void) if can_stop => STOPPABLE_DRIFT_SHARE,
            Some(Stop::Void) => 1.0,
            _ => 0.0,
        };
        let sign = if self.situation.values.wants_unharmed(drifter) {
            -1.0
        } else {
            1.0
        };
        sign * SET_ADRIFT + self.harm_score(drifter, share * drifter.health.hp as f32, share == 1.0)
    }

    /// Scores a push, leaving out any change to the decider's own drift and position.
    pub fn push_score(&self, push: Push, before: MeanDice) -> f32 {
        let view = self.situation.view;
        let Some(motion) = pushes::motion(view, &push) else {
            return 0.0;
        };
        let is_eventful = motion.slide.stop == Some(Stop::Void)
            || pushes::collision(view, &push, &motion).is_some();
        match push.who {
            _ if is_eventful => self.chain_score(before, |chain| chain.push(push)),
            Body::Combatant(who) if !push.is_own => {
                self.adrift_score(&view[who].placed(motion.slide.to), motion.drift)
                    + self.areas_score(&view[who], view[who].at(), motion.slide.to)
            }
            _ => 0.0,
        }
    }

    /// Scores the push that an attack's hits would give their target.
    #[inline(never)]
    pub fn knockback_score(
        &self,
        attack: &Attack,
        target: Body,
        expected: ExpectedDamage,
        cause: DamageSource,
    ) -> f32 {
        let view = self.situation.view;
        if expected.chance == 0.0 {
            return 0.0;
        }
        let hits = (expected.hits / expected.chance).round() as i32;
        let damage = expected.damage / expected.chance;
        let Some(push) = momentum::impact_push(
            view,
            attack,
            Impact {
                who: target,
                hits,
                cause,
            },
        ) else {
            return 0.0;
        };
        let survives = 1.0 - chance_to_destroy(damage, view.hp_of(target));
        let harmless = damage.min(view.hp_of(target) as f32 - 1.0);
        expected.chance * survives * self.push_score(push, MeanDice::weakened(target, harmless))
    }

    pub fn foe_knockback_score(
        &self,
        attack: &Attack,
        matchup: &Matchup,
        distance: i32,
        total: i32,
    ) -> f32 {
        let cause = DamageSource::of(attack.mode, matchup.option.volley(distance));
        attack.target.body().map_or(0.0, |target| {
            self.knockback_score(attack, target, matchup.expected(distance, total), cause)
        })
    }

    /// Scores the collision that a shooter's recoil would cause. `shooter` is the decider, placed
    /// where it would fire from.
    #[inline(never)]
    pub fn recoil_collision_score(
        &self,
        attack: &Attack,
        shooter: &CombatantState,
        vector: Offset,
    ) -> f32 {
        let push = Push::along(shooter.id(), vector, PushCause::Recoil, *attack);
        let push = push.filter(|_| shooter.at() == self.situation.me.at());
        push.map_or(0.0, |push| self.push_score(push, MeanDice::default()))
    }
}

/// Estimates the chance that an attack destroys its target, given that it hits and does this much
/// damage on average.
pub fn chance_to_destroy(mean_damage: f32, hp: i32) -> f32 {
    (mean_damage / hp as f32 - 0.5).clamp(0.0, 1.0)
}
