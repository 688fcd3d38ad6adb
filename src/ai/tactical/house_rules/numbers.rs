//! Scores a `Change`, `Forbid` or `Dice` rule for each action in which it applies.

use super::assumptions::{AssumedScope, Assumptions};
use super::effects::move_score;
use super::firepower::Firepower;
use super::occurrence::Participant;
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::{ACTION_VALUE, FAIR_SHOT};
use crate::battle::RuleContext;
use crate::battle::queries::{facts, goals, initiative};
use crate::level::Goal;
use crate::level::house_rules::{Change, DiceRule, Event, Forbid, Forbiddable, OrderName, Roll};
use crate::rules::Number;

/// An ordinary attack is taken to land this many hits on average, and to do this much with each.
const USUAL_HITS: f32 = 0.7;
const USUAL_DAMAGE: i32 = 10;
/// Exploding dice add about this share to their mean.
const EXPLOSION_SHARE: f32 = 0.15;
/// A number that seldom matters scores this much for each point.
const MINOR_WEIGHT: f32 = 0.03;
/// Being able to use a door or a console, or an ability, is worth this share of a win in each action. The second
/// share is for an object that a goal names.
const USE_SHARE: f32 = 0.1;
const GOAL_USE_SHARE: f32 = 0.4;

/// Every score is for the decider's side. `actor` is whoever the number or the order belongs to.
pub struct NumberScorer<'a> {
    situation: &'a Situation<'a>,
    firepower: Firepower<'a>,
    actor: Participant<'a>,
}

impl<'a> NumberScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>, actor: Participant<'a>) -> Self {
        Self {
            situation: estimator.situation,
            firepower: Firepower::new(estimator),
            actor,
        }
    }

    fn attack(&self) -> f32 {
        self.firepower.usual_attack(self.actor).max(FAIR_SHOT)
    }

    pub fn change(&self, number: Number, change: &Change, mut scope: AssumedScope) -> f32 {
        let view = self.situation.view;
        let usual = match number {
            Number::Needed | Number::Dodge | Number::Nerve | Number::Resist | Number::Spot => {
                USUAL_NEEDED
            }
            Number::Damage | Number::Stun | Number::Initiative => USUAL_DAMAGE,
            Number::Hits | Number::Fragments | Number::Push | Number::Critical | Number::Recoil => {
                2
            }
            Number::Speed => view.spec(self.actor.state).profile.speed.max(1),
            Number::ActionCost => initiative::action_cost(view, self.actor.state),
        };
        scope.actual.value = Some(usual);
        let usual = usual as f32;
        let added = scope.amount(&change.amount) - if change.adds { 0.0 } else { usual };
        let share = (added / usual).max(-1.0);
        let gain = match number {
            Number::Needed => self.attack() * share.min(1.0),
            Number::Hits | Number::Fragments => self.attack() * share.min(2.0),
            Number::Damage => self.extra_damage(added),
            Number::Critical => self.attack() * (added / USUAL_NEEDED as f32).clamp(-0.1, 1.0),
            Number::Initiative => ACTION_VALUE / ACTIONS_A_ROUND * share.min(LASTING_ACTIONS),
            Number::ActionCost => ACTION_VALUE * (1.0 / (1.0 + share).max(0.25) - 1.0),
            Number::Stun => ACTION_VALUE * rate_of(Event::Hit) * share.min(2.0),
            Number::Speed => move_score(self.situation, self.actor) * share.min(2.0),
            Number::Dodge | Number::Nerve | Number::Resist | Number::Spot | Number::Push => {
                MINOR_WEIGHT * added.clamp(-100.0, 100.0)
            }
            Number::Recoil => 0.0,
        };
        self.actor.stance * gain
    }

    fn extra_damage(&self, added: f32) -> f32 {
        let target = self.actor.opponent(self.situation);
        match added < 0.0 {
            true => self.attack() * (added / USUAL_DAMAGE as f32).max(-1.0),
            false => USUAL_HITS * added.min(target.state.health.hp as f32) * target.weight,
        }
    }

    /// Whether a rule forbids the actor to use an object that its side must use to win.
    fn forbids_goal(
        &self,
        forbid: &Forbid,
        assumptions: &Assumptions,
        mut context: RuleContext,
    ) -> bool {
        let view = self.situation.view;
        let mut own = goals::open(view)
            .filter(|open| !self.actor.is_stand_in && open.side == self.actor.state.side());
        own.any(|open| {
            let Goal::Use(object) = open.goal else {
                return false;
            };
            context.details.object = Some(object);
            forbid.when.holds(&assumptions.scope(view, &context)) == Some(true)
        })
    }

    pub fn forbid(&self, forbid: &Forbid, assumptions: &Assumptions, context: RuleContext) -> f32 {
        let forbids = |order| forbid.orders.contains(&Forbiddable::Order(order));
        let attack_left = self
            .firepower
            .best_attack(self.actor, |mode| !forbids(facts::order_of(mode)));
        let is_any_ability = forbid
            .orders
            .iter()
            .any(|order| matches!(order, Forbiddable::Ability(_)));
        let walk_share = if forbids(OrderName::Move) {
            1.0
        } else {
            f32::from(forbids(OrderName::Sprint)) / 2.0
        };
        let use_share = match forbids(OrderName::Use) {
            true if self.forbids_goal(forbid, assumptions, context) => GOAL_USE_SHARE,
            forbids_use => f32::from(forbids_use || is_any_ability) * USE_SHARE,
        };
        let loss = self.firepower.usual_attack(self.actor) - attack_left
            + walk_share * move_score(self.situation, self.actor)
            + use_share * self.situation.values.win;
        -self.actor.stance * loss
    }

    pub fn dice(&self, roll: Roll, rule: &DiceRule) -> f32 {
        let rules = self.situation.view.rules();
        let gain = match (roll, rule.dice) {
            (Roll::Attack, _) => {
                let chance = self
                    .situation
                    .tables
                    .rules()
                    .chance_to_hit(rules, rule, USUAL_NEEDED);
                self.attack() * (100.0 * chance / USUAL_NEEDED as f32 - 1.0)
            }
            (Roll::Damage, Some(dice)) => {
                self.extra_damage(dice.mean() as f32 - USUAL_DAMAGE as f32)
            }
            (Roll::Damage, None) => self.attack() * EXPLOSION_SHARE,
            (Roll::Initiative, Some(dice)) => {
                ACTION_VALUE / ACTIONS_A_ROUND * (dice.mean() - rules.initiative_dice.mean()) as f32
                    / USUAL_DAMAGE as f32
            }
            (Roll::Initiative, None) | (Roll::Dodge, _) => 0.0,
        };
        self.actor.stance * gain
    }
}
