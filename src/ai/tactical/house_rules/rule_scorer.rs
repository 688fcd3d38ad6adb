//! Scores an event by the rules that it would fire.

use super::access::Access;
use super::assumptions::Assumptions;
use super::effects::{EffectScorer, SideEffects};
use super::firepower::ExpectedAttack;
use super::occurrence::{Occurrence, Participant, context_with};
use super::variables::{ScoreEffects, VariableScorer};
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::plan::Aim;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::tables::rule_index::LiveRule;
use crate::ai::tactical::weights::DECISIVE;
use crate::battle::queries::{abilities, facts, triggers};
use crate::battle::steps::UseAbility;
use crate::battle::{Action, Attack, Choice, CombatantState, Details, RuleContext, View};
use crate::level::formula::Role;
use crate::level::house_rules::{Ability, Event, Forbiddable, OnRule, OrderName};
use crate::level::{ObjectId, RuleId};
use crate::rules::attack::Quality;

#[derive(Clone, Copy, Default)]
pub struct RuleResult {
    pub score: f32,
    /// The decider can expect to lose this many hit points directly.
    pub own_loss: f32,
    /// This is the chance that the decider is stopped before it can take a step.
    pub barred: f32,
}

impl RuleResult {
    pub fn add(&mut self, share: f32, other: Self) {
        self.score += share * other.score;
        self.own_loss += share * other.own_loss;
        self.barred += share * other.barred;
    }
}

pub struct RuleScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> RuleScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    pub fn event(&self, event: Event, context: RuleContext) -> RuleResult {
        self.fire_all(
            Occurrence::now(event, context),
            |_| true,
            &mut Assumptions::default(),
        )
    }

    /// Scores using a door or a console.
    pub fn using(&self, object: ObjectId, user: &CombatantState) -> RuleResult {
        self.event(Event::Use, use_context(object, user))
    }

    /// Scores the rules for an event that pass a test. What they change is added to `assumptions`.
    pub(super) fn fire_all(
        &self,
        occurrence: Occurrence,
        is_wanted: impl Fn(&LiveRule) -> bool,
        assumptions: &mut Assumptions,
    ) -> RuleResult {
        let view = self.situation.view;
        let mut total = RuleResult::default();
        for live in self
            .situation
            .tables
            .rules()
            .live(occurrence.event)
            .iter()
            .filter(|live| is_wanted(live))
        {
            let on_rule = &live.on_rule;
            // A guard reads the real tags, which the assumptions may have changed.
            let guard = on_rule.guard.filter(|_| assumptions.assignments.is_empty());
            for context in triggers::contexts_with_guard(view, on_rule, guard, occurrence.context) {
                total.add(
                    1.0,
                    self.fire(
                        on_rule,
                        Occurrence {
                            context,
                            ..occurrence
                        },
                        assumptions,
                    ),
                );
            }
        }
        total
    }

    /// Scores one rule in one context, if it would fire there.
    pub(super) fn fire(
        &self,
        on_rule: &OnRule,
        occurrence: Occurrence,
        assumptions: &mut Assumptions,
    ) -> RuleResult {
        let scope = assumptions.scope(self.situation.view, &occurrence.context);
        let mut result = RuleResult::default();
        if on_rule.when.holds(&scope) != Some(true)
            || !assumptions.could_fire(self.situation.view, on_rule.rule)
        {
            return result;
        }
        let chance = scope.chance(on_rule.chance.as_ref());
        let before = assumptions.assignments.len();
        result.add(chance, self.effects(on_rule.rule, occurrence, assumptions));
        let is_declined = occurrence.is_declined(self.situation, on_rule, result.score);
        if is_declined || chance < 0.5 {
            assumptions.assignments.truncate(before);
        } else if on_rule.once {
            assumptions.spent.push(on_rule.rule);
        }
        if is_declined {
            RuleResult::default()
        } else {
            result
        }
    }

    /// Scores accepting an open choice.
    pub fn offer(&self, choice: &Choice) -> f32 {
        let view = self.situation.view;
        choice.offer.map_or(0.0, |offer| {
            let [actor, target] =
                [offer.actor, offer.target].map(|who| who.and_then(|who| view.combatant(who)));
            let context = RuleContext {
                actor,
                target,
                surroundings: None,
                details: offer.details,
            };
            self.effects(
                offer.rule,
                Occurrence::now(offer.event, context),
                &mut Assumptions::default(),
            )
            .score
        })
    }

    /// Scores accepting a choice at some later time, with the decider as the one who is asked.
    pub fn future_offer(&self, event: Event, on_rule: &OnRule, asked: Role) -> f32 {
        let me = Participant::of(self.situation, self.situation.me);
        let other = Some(me.opponent(self.situation))
            .filter(|it| !it.is_stand_in)
            .map(|it| it.state);
        let occurrence = Occurrence {
            is_forecast: true,
            ..Occurrence::now(event, context_with(asked, me.state, other))
        };
        self.effects(on_rule.rule, occurrence, &mut Assumptions::default())
            .score
    }

    /// Scores a use of an ability. `user` is the decider, on the square that it would use the ability from.
    pub fn ability(&self, ability: &Ability, used: &UseAbility, user: &CombatantState) -> f32 {
        let view = self.situation.view;
        let context = RuleContext {
            actor: Some(user),
            ..RuleContext::of_trigger(view, &used.trigger())
        };
        let occurrence = Occurrence::now(Event::Ability, context);
        let mut assumptions = Assumptions::default();
        let chance = assumptions
            .scope(view, &context)
            .chance(ability.chance.as_ref());
        let own = self
            .effects(ability.rule, occurrence, &mut assumptions)
            .score;
        let reactions = self.fire_all(occurrence, |_| true, &mut assumptions).score;
        let scarcity = abilities::uses_left(view, user, ability)
            .map_or(0.0, |left| LAST_USE_COST / left.max(1) as f32);
        chance * own + reactions - scarcity - MIN_USE_SCORE
    }

    /// Scores the rules that one of the decider's attacks would set off.
    #[inline]
    pub fn attack(
        &self,
        attack: &Attack,
        target: &CombatantState,
        expected: impl FnOnce() -> ExpectedDamage,
    ) -> f32 {
        if !self.situation.tables.rules().reacts_to_attacks {
            return 0.0;
        }
        let context = RuleContext {
            details: Details::of_attack(attack),
            ..RuleContext::between(self.situation.me, target)
        };
        self.attack_events(
            Occurrence::now(Event::Attack, context),
            expected(),
            &Assumptions::default(),
        ) + self.spending_action_on(Action::Attack(attack.mode))
    }

    /// Scores the rules that look at what the decider's action was spent on.
    fn spending_action_on(&self, action: Action) -> f32 {
        let mut context = RuleContext::of(self.situation.me);
        context.details.action = Some(action);
        self.fire_all(
            Occurrence::now(Event::ActionEnd, context),
            |live| live.reads_action,
            &mut Assumptions::default(),
        )
        .score
    }

    fn attack_events(
        &self,
        declared: Occurrence,
        expected: ExpectedDamage,
        assumptions: &Assumptions,
    ) -> f32 {
        let mut assumptions = assumptions.clone();
        let on_a_hit = |amount: f32| (amount / expected.chance.max(f32::EPSILON)).round() as i32;
        let outcome = |event, details| Occurrence {
            event,
            context: RuleContext {
                details,
                ..declared.context
            },
            ..declared
        };
        let needed = (100.0 * expected.chance) as i32;
        let hit = Details {
            hits: Some(on_a_hit(expected.hits).max(1)),
            damage: Some(on_a_hit(expected.damage)),
            quality: Some(Quality {
                degrees: Some(1 + needed / 2 / self.situation.view.rules().degree_width),
                critical: false,
            }),
            roll: Some(needed / 2),
            ..declared.context.details
        };
        let miss = Details {
            roll: Some((needed + 100) / 2),
            ..declared.context.details
        };
        let all = |live: &LiveRule| !live.on_rule.reads.object;
        self.fire_all(declared, all, &mut assumptions).score
            + expected.chance
                * self
                    .fire_all(outcome(Event::Hit, hit), all, &mut assumptions.clone())
                    .score
            + (1.0 - expected.chance)
                * self
                    .fire_all(outcome(Event::Miss, miss), all, &mut assumptions)
                    .score
    }

    /// Scores a rule's effects, as the side's plan corrects them.
    fn effects(
        &self,
        rule: RuleId,
        occurrence: Occurrence,
        assumptions: &mut Assumptions,
    ) -> RuleResult {
        let result = self.effects_as_written(rule, occurrence, assumptions);
        let score = match self.situation.advice {
            Some(advice) if advice.aim == Some(Aim::SetOff(rule)) => {
                result.score.max(0.0) + MOST_WINS * self.situation.values.win
            }
            Some(advice) if advice.plan.avoided.contains(&rule) => -DECISIVE,
            Some(advice) if advice.plan.ignored.contains(&rule) => return RuleResult::default(),
            _ => result.score,
        };
        RuleResult { score, ..result }
    }

    fn effects_as_written(
        &self,
        rule: RuleId,
        occurrence: Occurrence,
        assumptions: &mut Assumptions,
    ) -> RuleResult {
        let view = self.situation.view;
        let scored = &self.estimator.rules_scored;
        if occurrence.depth > MAX_DEPTH
            || (occurrence.is_forecast && scored.replace(scored.get() + 1) > MAX_RULES_SCORED)
        {
            return RuleResult::default();
        }
        let scorer = EffectScorer::new(self.estimator, &occurrence);
        let score_effects: &ScoreEffects =
            &|rule, occurrence, assumptions| self.effects(rule, occurrence, assumptions).score;
        let variables = VariableScorer::new(self.estimator, score_effects);
        let mut side_effects = SideEffects::default();
        let mut score = 0.0;
        for effect in view.level().house_rules.rule(rule).effects.iter() {
            score += scorer
                .score(
                    effect,
                    &assumptions.scope(view, &occurrence.context),
                    &mut side_effects,
                )
                .unwrap_or(0.0);
            score += effect
                .variable()
                .and_then(|variable| variables.assign(effect, variable, occurrence, assumptions))
                .unwrap_or(0.0);
            if let Some((
                ExpectedAttack {
                    attack, expected, ..
                },
                parties,
            )) = side_effects.attack.take()
            {
                let [actor, target] = parties.map(|it| (!it.is_stand_in).then_some(it.state));
                let details = Details {
                    by_rule: true,
                    ..Details::of_attack(&attack)
                };
                let context = RuleContext {
                    actor,
                    target,
                    surroundings: None,
                    details,
                };
                let declared = Occurrence {
                    event: Event::Attack,
                    context,
                    depth: occurrence.depth + 1,
                    ..occurrence
                };
                score += self.attack_events(declared, expected, assumptions);
            }
        }
        if !side_effects.map_changes.is_empty() {
            score += Access::new(self.situation).score_of_changes(&side_effects.map_changes);
        }
        RuleResult {
            score,
            own_loss: side_effects.own_loss,
            barred: side_effects.bars_the_step.into(),
        }
    }
}

pub fn use_context(object: ObjectId, user: &CombatantState) -> RuleContext<'_> {
    let mut context = RuleContext::of(user);
    context.details.object = Some(object);
    context
}

pub fn is_forbidden_to_use(view: &View, object: ObjectId, user: &CombatantState) -> bool {
    facts::rule_forbidding(
        view,
        Forbiddable::Order(OrderName::Use),
        &use_context(object, user),
    )
    .is_some()
}
