//! Finds where a grenade would do the most harm to enemies while sparing friends.

use arrayvec::ArrayVec;
use rand::seq::IndexedRandom;

use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::house_rules::rule_scorer::RuleScorer;
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::tables::combatant_info::Explosive;
use crate::ai::tactical::tables::damage::DamagePerHit;
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::tables::level_tables::Ground;
use crate::ai::tactical::weights::*;
use crate::battle::Shock;
use crate::battle::queries::{blasts, dice_rules, numbers, pushes};
use crate::battle::steps::Throw;
use crate::battle::{CombatantState, Order, Stop};
use crate::grid::Square;
use crate::level::house_rules::Roll;
use crate::rules::attack;
use crate::rules::attack::AttackDice;
use crate::rules::attack::{AttackAdjuster, NoAdjustment, Quality};

#[derive(Default)]
struct BlastScore {
    /// This is the score if the grenade lands where it is aimed.
    gain: f32,
    /// This part of the score comes from stun, knockdowns and house rules.
    shock: f32,
    /// The side stands to lose this much if the grenade scatters.
    stray_risk: f32,
}

/// Scores the squares that a grenade could be thrown at.
pub struct GrenadeScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    chains: ChainEstimator<'a>,
}

impl<'a> GrenadeScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            chains: ChainEstimator::new(estimator.situation),
        }
    }

    pub fn score_throws(&self, choices: &mut BestChoice) {
        let situation = self.situation;
        let view = situation.view;
        let in_hand = |explosive: &&Explosive| {
            situation.attention.to_gear && situation.magazines[explosive.carried.slot].loaded > 0
        };
        for explosive in situation.info.explosives.iter().filter(in_hand) {
            let reach = blasts::longest_throw(view);
            for foe in situation
                .foes
                .iter()
                .filter(|foe| foe.distance <= reach + 1)
            {
                self.score_throws_at(foe, explosive, reach, choices);
            }
        }
    }

    /// Returns whether a grenade could push a foe off the deck. Squares are scored without
    /// grenades, so this has to be checked before any move. It leaves `choices` reset.
    pub fn could_push_foe_into_void(&self, choices: &mut BestChoice) -> bool {
        let Situation { view, me, .. } = *self.situation;
        let is_near_void = |foe: &Foe| {
            self.situation.tables.squares[view.map().index(foe.combatant.at())].ground
                == Ground::NearVoid
        };
        if me.can_do_deed().is_err() || !self.situation.foes.iter().any(is_near_void) {
            return false;
        }
        choices.restart(GREAT_THROW);
        self.score_throws(choices);
        let has_one = choices.best.order != Order::End;
        choices.restart(0.0);
        has_one
    }

    fn score_throws_at(
        &self,
        foe: &Foe,
        explosive: &Explosive,
        reach: i32,
        choices: &mut BestChoice,
    ) {
        let Situation { view, me, .. } = *self.situation;
        let target = foe.combatant.at();
        let throw_at = |at| Throw::new(me, explosive.carried.weapon, at);
        let is_direct = foe.distance <= reach && foe.line.is_clear();
        if is_direct {
            self.score_throw(&throw_at(target), explosive, choices);
            if self.situation.tables.squares[view.map().index(target)].ground != Ground::NearVoid {
                return;
            }
        }
        // A grenade on a square beside a foe can reach it round a corner, or push it off the deck.
        let outlook = view.map().outlook(me.at());
        let is_in_reach =
            |&at: &Square| at.distance(me.at()) <= reach && outlook.towards(at).is_clear();
        let beside = view.map().steps(target).map(|step| target + step);
        let beside: ArrayVec<_, 8> = beside.filter(is_in_reach).collect();
        // Any of these squares will reach the foe. Always taking the first would favour one compass
        // direction.
        let round_the_corner = beside.choose(&mut choices.rng).filter(|_| !is_direct);
        for at in &beside {
            let throw = throw_at(*at);
            if Some(at) == round_the_corner || self.is_pushed_into_void(&throw, foe.combatant) {
                self.score_throw(&throw, explosive, choices);
            }
        }
    }

    fn could_reach_void(&self, combatant: &CombatantState) -> bool {
        let view = self.situation.view;
        self.situation.tables.has_void && view.board().is_weightless(combatant.at())
    }

    fn is_pushed_into_void(&self, throw: &Throw, victim: &CombatantState) -> bool {
        let view = self.situation.view;
        let motion = || {
            let push = throw
                .on_target()
                .push_on(view, victim.id().into(), victim.at())?;
            pushes::motion(view, &push)
        };
        self.could_reach_void(victim)
            && motion().is_some_and(|motion| motion.slide.stop == Some(Stop::Void))
    }

    fn score_throw(&self, throw: &Throw, explosive: &Explosive, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        if blasts::is_behind_a_pane(view, me.at(), throw.at) {
            return;
        }
        let BlastScore {
            mut gain,
            shock,
            stray_risk,
        } = self.blast_score(throw, explosive);
        if self.situation.tables.has_physics && gain.is_finite() {
            gain = shock
                + self
                    .chains
                    .chain_score(MeanDice::default(), |chain| chain.blast(&throw.on_target()));
        }
        if !choices.could_use(gain - GRENADE_COST) {
            return;
        }
        let rules = view.rules();
        let needed = attack::needed(rules, throw.modifiers(view).total());
        let chance = match dice_rules::rule_for(view, Roll::Attack, throw.attempt(view).context()) {
            Some(rule) => self
                .situation
                .tables
                .rules()
                .chance_to_hit(rules, rule, needed),
            None => AttackDice::default().chance(rules, needed) as f32,
        };
        let score =
            chance * gain + (1.0 - chance) * (SCATTER_SHARE * gain - stray_risk) - GRENADE_COST;
        choices.consider_with_jitter(
            score,
            DEED_JITTER,
            Order::throw(throw.attack.weapon, throw.at),
        );
    }

    fn blast_score(&self, throw: &Throw, explosive: &Explosive) -> BlastScore {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let rules = view.rules();
        let blast = throw.on_target();
        let grenade = blast.grenade(view);
        let mut total = BlastScore::default();
        let mut friends_lost = 0;
        for victim in view.standing() {
            let distance = victim.at().distance(blast.at);
            if distance > grenade.radius + rules.most_scatter {
                continue;
            }
            let hp = victim.health.hp as f32;
            let could_kill = |damage: f32| damage * UNLUCKY_DAMAGE_FACTOR >= hp;
            let wants_unharmed = situation.values.wants_unharmed(victim);
            if wants_unharmed && distance <= grenade.radius + 1 {
                total.stray_risk += FRIEND_AT_RISK;
            }
            if situation.values.is_vital(victim) {
                let nearest = (distance - rules.most_scatter).max(0);
                let size = view.spec(victim).profile.size;
                let fragments = grenade.fragments_on(rules, size, nearest, false);
                let damage =
                    fragments as f32 * self.fragment_damage(throw, explosive, victim).through;
                if could_kill(damage) || (grenade.push > 0 && self.could_reach_void(victim)) {
                    total.stray_risk += DECISIVE;
                }
            }
            let Some(fragments) = blast.fragments(view, victim) else {
                continue;
            };
            let per_hit = self.fragment_damage(throw, explosive, victim);
            let damage = if self.is_pushed_into_void(throw, victim) {
                hp
            } else {
                fragments as f32 * (per_hit.through + per_hit.wear_value(victim.health))
            };
            let shock = self.shock_score(throw, victim);
            let sign = if wants_unharmed { -FRIEND_FACTOR } else { 1.0 };
            let by_rules =
                RuleScorer::new(self.estimator).attack(&throw.attack, victim, || ExpectedDamage {
                    chance: 1.0,
                    hits: fragments as f32,
                    damage,
                });
            total.shock += sign * shock + by_rules;
            total.gain +=
                sign * (damage.min(hp) * situation.values.weight(victim) + shock) + by_rules;
            if wants_unharmed && could_kill(damage) {
                friends_lost += usize::from(view.are_friends(victim, me));
                if situation.values.is_vital(victim) || friends_lost == situation.values.friends {
                    total.gain = f32::NEG_INFINITY;
                }
            }
        }
        total
    }

    /// Returns the damage that one fragment does to a victim.
    fn fragment_damage(
        &self,
        throw: &Throw,
        explosive: &Explosive,
        victim: &CombatantState,
    ) -> DamagePerHit {
        let view = self.situation.view;
        let harm = throw.on_target().grenade(view).harm();
        let mut per_hit = self
            .situation
            .tables
            .fragment_damage(explosive, &harm, victim);
        if self.situation.tables.has_attack_rules {
            let armour = victim.protection(view.level());
            let rolled = harm.damage.rounded_mean();
            let adjust = numbers::adjustments(view, (&throw.attack).into(), victim.id().into())
                .with_hits(throw.on_target().fragments(view, victim).unwrap_or(1) as usize);
            let changed = harm.damage(view.rules(), rolled, Quality::PLAIN, armour, &adjust);
            let plain = harm.damage(view.rules(), rolled, Quality::PLAIN, armour, &NoAdjustment);
            per_hit.through = (per_hit.through + (changed - plain) as f32).max(0.0);
        }
        per_hit
    }

    /// Scores the stun and the knockdown that a blast causes.
    fn shock_score(&self, throw: &Throw, victim: &CombatantState) -> f32 {
        let view = self.situation.view;
        let grenade = throw.on_target().grenade(view);
        if grenade.knockdown && victim.can_be_knocked_down() {
            let dice = grenade.stun + view.rules().knockdown_stun;
            KNOCKDOWN
                + self
                    .estimator
                    .stun_score(&throw.attack, Shock::Blast, victim, dice)
        } else {
            self.estimator
                .stun_score(&throw.attack, Shock::Blast, victim, grenade.stun)
        }
    }
}
