//! Scores orders that act on an object, whether to set it off, clear the way or meet a goal.

use super::recoil::RecoilScorer;
use crate::ai::routes::Routes;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice, chance_to_destroy};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::estimates::hazards::{MAX_OBJECTS, danger_radius};
use crate::ai::tactical::goals::objective::ObjectiveFinder;
use crate::ai::tactical::goals::risk_tolerance::RiskTolerance;
use crate::ai::tactical::goals::sites::SiteFinder;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::attack_option::{AttackOption, range_index};
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::tables::house_rule_adjustment::{HIT_NUMBERS, HouseRuleAdjustment};
use crate::ai::tactical::weights::{CLEARING_THE_WAY, DECISIVE, OBJECT_GOAL_SHARE};
use crate::battle::Credit;
use crate::battle::queries::{attacks, goals};
use crate::battle::{Attack, DamageSource, Mode, Order};
use crate::battle::{RuleContext, checks};
use crate::grid::Square;
use crate::level::{Behaviour, Goal, ObjectId, WeaponId};

/// Scores attacking or using an object.
pub struct ObjectScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    chains: ChainEstimator<'a>,
    recoil: RecoilScorer<'a>,
}

impl<'a> ObjectScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            chains: ChainEstimator::new(estimator.situation),
            recoil: RecoilScorer::new(estimator),
        }
    }

    pub fn score_object_attacks(&self, choices: &mut BestChoice) {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let from = me.at();
        let could_matter = |&(id, at): &(ObjectId, Square)| {
            let object = view.level().object(id);
            let is_near = |radius| {
                situation
                    .enemies
                    .iter()
                    .any(|enemy| enemy.at().distance(at) <= radius)
            };
            let is_useful = danger_radius(situation, object).is_some_and(is_near)
                || (object.mass().is_some() && situation.is_lined_up(at, from.direction(at)));
            is_useful && view.map().is_object_in_sight(from, at)
        };
        let objects = view.objects().map(|(id, state)| (id, state.at));
        for (object, _) in objects.filter(could_matter).take(MAX_OBJECTS) {
            self.score_attacks_on(object, self.destruction_score(object), choices);
        }
    }

    pub fn score_object_goals(&self, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        for open in goals::open(view) {
            match open.goal {
                Goal::Use(object)
                    if open.side == me.side()
                        && checks::check(view, Order::Use { object }).is_ok() =>
                {
                    choices.consider(DECISIVE, Order::Use { object });
                }
                Goal::Destroy(object)
                    if view.level().are_friends(open.side, me.side())
                        && view.object(object).is_some() =>
                {
                    self.score_sabotage(object, choices);
                }
                _ => {}
            }
        }
    }

    /// Scores attacks on the objects whose destruction would set off a helpful house rule.
    pub fn score_objects_with_rules(&self, choices: &mut BestChoice) {
        for &(object, _) in self
            .situation
            .rule_scores
            .objects
            .iter()
            .filter(|(_, score)| *score > 0.0)
        {
            self.score_sabotage(object, choices);
        }
    }

    /// Scores destroying an object, including whatever that would set off.
    fn destruction_score(&self, object: ObjectId) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        if !view.level().object(object).is_dangerous() {
            return self.chains.object_goal_score(object);
        }
        let credit = Credit::new(me.id(), WeaponId::UNARMED);
        self.chains.chain_score(MeanDice::default(), |chain| {
            chain.destroy(object.into(), credit)
        })
    }

    /// Returns the score for attacking an object that blocks the only way.
    pub fn clearing_score(&self) -> f32 {
        if self.situation.info.behaviour == Behaviour::Goal {
            OBJECT_GOAL_SHARE * self.situation.values.win
        } else {
            CLEARING_THE_WAY
        }
    }

    /// Scores attacks on an object that blocks the only way, for a decider that has nothing better
    /// to do.
    pub fn score_demolition(&self, routes: &mut Routes, choices: &mut BestChoice) {
        let view = self.situation.view;
        let objective = ObjectiveFinder::new(self.estimator).objective(
            SiteFinder::new(self.estimator).best_site(routes),
            RiskTolerance::INDIFFERENT,
            routes,
        );
        let Some(object) = objective.barrier else {
            return;
        };
        let destruction = self.destruction_score(object);
        for (option, attack, expected) in self.attacks_on(object) {
            let progress = (expected.damage / view.hp_of(object.into()) as f32).min(1.0);
            let score = self.clearing_score() * (1.0 + progress) + progress * destruction;
            if progress > 0.0 {
                choices.consider(
                    score + self.side_effects_score(option, &attack, object),
                    attack_order(&attack, object),
                );
            }
        }
    }

    /// Scores attacks on an object that a goal says to destroy. Each hit point scores its share of
    /// the object's destruction.
    fn score_sabotage(&self, object: ObjectId, choices: &mut BestChoice) {
        let view = self.situation.view;
        let destruction = self.destruction_score(object);
        for (option, attack, expected) in self.attacks_on(object) {
            let progress =
                (expected.damage / view.hp_of(object.into()) as f32).min(expected.chance);
            choices.consider(
                progress * destruction + self.side_effects_score(option, &attack, object),
                attack_order(&attack, object),
            );
        }
    }

    /// `destruction` is the score for destroying the object.
    fn score_attacks_on(&self, object: ObjectId, destruction: f32, choices: &mut BestChoice) {
        let view = self.situation.view;
        for (option, attack, expected) in self.attacks_on(object) {
            let hp = view.hp_of(object.into());
            let destroys = expected.chance
                * chance_to_destroy(expected.damage / expected.chance.max(f32::EPSILON), hp);
            let cause = DamageSource::of(attack.mode, option.volley(self.distance_to(object)));
            let score = destroys * destruction
                + self
                    .chains
                    .knockback_score(&attack, object.into(), expected, cause);
            if score > 0.0 && choices.could_use(score) {
                choices.consider(
                    score + self.side_effects_score(option, &attack, object),
                    attack_order(&attack, object),
                );
            }
        }
    }

    fn attacks_on(
        &self,
        object: ObjectId,
    ) -> impl Iterator<Item = (&AttackOption, Attack, ExpectedDamage)> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let is_harmable = view.hp_of(object.into()) > 0;
        let is_aimed = move |option: &&AttackOption| {
            is_harmable && matches!(option.mode(), Mode::Shot | Mode::Burst | Mode::Strike)
        };
        situation
            .usable_attacks()
            .filter(is_aimed)
            .filter_map(move |option| {
                let attack = Attack {
                    target: object.into(),
                    rounds: option.rounds(situation.magazines),
                    ..option.attack
                };
                let total = attacks::volley_at(view, &attack, me, object)
                    .ok()?
                    .modifiers
                    .total();
                let table = &situation.tables.damage_tables_for_armour(option, 0)
                    [range_index(self.distance_to(object))];
                let mut expected = table.at(total);
                if situation.tables.has_attack_rules {
                    let context = RuleContext::of_harm(view, &attack, object.into());
                    let volley = option.volley(self.distance_to(object));
                    let at_total = |total| {
                        HouseRuleAdjustment::for_hits(view, context, volley, total, table.at(total))
                    };
                    let varies = view.level().house_rules.reads(&HIT_NUMBERS).situation;
                    let adjustment = if situation.tables.can_cache_adjustments && !varies {
                        option.cached_adjustment(0, self.distance_to(object), total, at_total)
                    } else {
                        at_total(total)
                    };
                    expected = adjustment.applied_to(expected);
                }
                Some((
                    option,
                    attack,
                    expected.scaled(option.scale(situation.magazines)),
                ))
            })
    }

    fn square_of(&self, object: ObjectId) -> Square {
        let view = self.situation.view;
        view.object_states()[object.index()].at
    }

    fn distance_to(&self, object: ObjectId) -> i32 {
        self.situation.me.at().distance(self.square_of(object))
    }

    /// Scores an attack's ammunition and recoil. The result is usually negative, but recoil can be
    /// a gain.
    fn side_effects_score(&self, option: &AttackOption, attack: &Attack, object: ObjectId) -> f32 {
        self.recoil
            .recoil_score(None, attack, self.situation.me, self.square_of(object))
            - option.round_cost * attack.rounds as f32
    }
}

fn attack_order(attack: &Attack, object: ObjectId) -> Order {
    match attack.mode {
        Mode::Strike => Order::strike(object, attack.weapon),
        mode => Order::fire(object, attack.weapon, mode == Mode::Burst),
    }
}
