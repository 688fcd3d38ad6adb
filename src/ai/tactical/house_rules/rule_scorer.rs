//! Scores an event by the rules that it would fire, and a variable by the rules that read it. Each leads to the other.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::access::Access;
use super::assumptions::{Assignment, Assumptions};
use super::effects::{EffectScorer, SideEffects};
use super::firepower::{ExpectedAttack, Firepower};
use super::numbers::NumberScorer;
use super::occurrence::{Occurrence, Participant};
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::plan::Aim;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::tables::rule_index::{LiveRule, Reader, ReaderKind};
use crate::ai::tactical::weights::DECISIVE;
use crate::battle::queries::{abilities, facts, parameters, triggers};
use crate::battle::steps::UseAbility;
use crate::battle::{Action, Attack, Choice, CombatantState, Details, RuleContext, View};
use crate::level::formula::{Fraction, Role, Variable};
use crate::level::house_rules::{
    Ability, Cost, Effect, Event, Forbiddable, OnRule, OrderName, TargetKind, Who,
};
use crate::level::{ObjectId, RuleId};
use crate::rules::attack::Quality;

/// A rule that singles anyone out is tried against this many of the enemies in view.
const MAX_OPPONENTS: usize = 4;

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

/// These methods score things that would happen now.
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
        if on_rule.when.holds(&scope) != Some(true) || !self.is_available(on_rule.rule, assumptions)
        {
            return result;
        }
        let chance = scope.chance(on_rule.chance.as_ref());
        let before = assumptions.assignments.len();
        result.add(chance, self.effects(on_rule.rule, occurrence, assumptions));
        let is_declined = self.is_declined(on_rule, &occurrence, result.score);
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

    fn is_available(&self, rule: RuleId, assumptions: &Assumptions) -> bool {
        let view = self.situation.view;
        parameters::is_known(view, rule)
            && !parameters::is_spent(view, rule)
            && !assumptions.spent.contains(&rule)
    }

    /// Whether a rule is a choice that would harm whoever is asked.
    fn is_declined(&self, on_rule: &OnRule, occurrence: &Occurrence, score: f32) -> bool {
        let asked = on_rule
            .ask
            .and_then(|role| occurrence.participant(self.situation, Who::Role(role)));
        asked.is_some_and(|asked| asked.stance * score < 0.0)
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
                .and_then(|variable| self.assign(effect, variable, occurrence, assumptions))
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

/// These methods score a change to a variable, by what it will lead to.
impl<'a> RuleScorer<'a> {
    /// Adds an effect's change to `assumptions`, and scores it.
    fn assign(
        &self,
        effect: &Effect,
        variable: Variable,
        occurrence: Occurrence,
        assumptions: &mut Assumptions,
    ) -> Option<f32> {
        let view = self.situation.view;
        let person = |who| {
            occurrence
                .participant(self.situation, who)
                .filter(|it| !it.is_stand_in)
                .map(|it| it.state)
        };
        let holder = match effect.who() {
            Some(who) => Some(person(who)?),
            None => None,
        };
        let id = holder.map(CombatantState::id);
        // A rule that uses up the variable being scored must not score it a second time.
        if occurrence.is_forecast && assumptions.find(variable, id).is_some() {
            return None;
        }
        let scope = assumptions.scope(view, &occurrence.context);
        let old = match *effect {
            Effect::Gravity { zone, .. } => view.zones().nth(zone)?.g.into(),
            _ => assumptions.value(view, variable, id),
        };
        let index = self.situation.tables.rules();
        let mut actions = match variable {
            _ if index.is_short_lived(variable) => SHORT_LIVED_ACTIONS,
            _ if index.is_ticking(variable) => ACTIONS_A_ROUND,
            _ => LASTING_ACTIONS,
        };
        let (value, giver) = match effect {
            Effect::Tag { rounds, by, .. } => {
                actions = rounds.as_ref().map_or(actions, |rounds| {
                    actions.min((scope.amount(rounds) - 0.5) * ACTIONS_A_ROUND)
                });
                (
                    Fraction::whole(1),
                    by.and_then(person).map(CombatantState::id),
                )
            }
            Effect::Count {
                amount, adds: true, ..
            } => (old + amount.value(&scope)?, None),
            Effect::Give { .. } => (Fraction::whole(1), None),
            Effect::Set { to, .. } => (to.value(&scope)?.max(Fraction::ZERO), None),
            _ => (
                effect
                    .amount()
                    .map_or(Some(Fraction::ZERO), |amount| amount.value(&scope))?,
                None,
            ),
        };
        if value == old || actions <= 0.0 {
            return None;
        }
        let mut before = assumptions.clone();
        let old_giver = holder.and_then(|it| {
            view.tags_of(it.id())
                .iter()
                .find(|held| Variable::Tag(held.tag) == variable)?
                .by
        });
        before.assignments.push(Assignment {
            variable,
            holder: id,
            value: old,
            giver: old_giver,
        });
        assumptions.assignments.push(Assignment {
            variable,
            holder: id,
            value,
            giver,
        });
        if occurrence.depth >= MAX_DEPTH {
            return None;
        }
        let readers = self
            .situation
            .tables
            .rules()
            .readers(variable)
            .filter(|reader| self.is_available(reader.rule, assumptions));
        let gain = |reader| {
            self.gain_from_reader(
                reader,
                holder,
                [&before, assumptions],
                actions,
                occurrence.depth + 1,
            )
        };
        Some(LATER_SHARE * readers.map(gain).sum::<f32>())
    }

    /// Scores the difference that a change makes to one rule, with whichever partner makes the difference greatest.
    fn gain_from_reader(
        &self,
        reader: &Reader,
        holder: Option<&CombatantState>,
        [before, after]: [&Assumptions; 2],
        actions: f32,
        depth: u8,
    ) -> f32 {
        let view = self.situation.view;
        let gain = |context: RuleContext| {
            let nearness = |assumptions: &Assumptions| {
                let now = reader.when.nearness(&assumptions.scope(view, &context));
                let later = (1..=ROUNDS_AHEAD)
                    .filter(|_| reader.reads_round)
                    .map(|rounds| {
                        let mut later = assumptions.clone();
                        later.skip_rounds(view, rounds);
                        reader.when.nearness(&later.scope(view, &context))
                    });
                later.fold(now, f32::max)
            };
            let score = |assumptions: &Assumptions| {
                self.score_if_it_applies(reader, context, assumptions, actions, depth)
            };
            let was = nearness(before);
            let score_before = OnceCell::new();
            let score_before = || *score_before.get_or_init(|| score(before));
            let change_to = |later: &Assumptions| match nearness(later) {
                is if reader.is_in_amounts => is * score(later) - was * score_before(),
                is if is > was => (is - was) * score(later),
                is if is < was => (is - was) * score_before(),
                _ => 0.0,
            };
            let first_change = |direction| {
                let steps = before.repeating_last_step(after, direction);
                steps
                    .map(|(steps, later)| (steps, change_to(&later)))
                    .find(|&(_, change)| change != 0.0)
            };
            // A step towards a threshold earns its share of crossing it, and a step away gives that share back.
            let towards = first_change(1).map(|(steps, change)| change / steps);
            let away = || first_change(-1).map(|(steps, change)| -change / (steps + 1.0));
            towards.or_else(away).unwrap_or(0.0)
        };
        let greatest = |role, person: &CombatantState| {
            let gains = self
                .partners(reader, person)
                .into_iter()
                .map(|partner| gain(context_with(role, person, partner)));
            gains
                .max_by(|a, b| a.abs().total_cmp(&b.abs()))
                .unwrap_or(0.0)
        };
        match (holder.zip(reader.role), &reader.kind) {
            (Some((holder, role)), _) => greatest(role, holder),
            (
                None,
                ReaderKind::On(Event::RoundStart | Event::RoundEnd, OnRule { each: None, .. }),
            ) => gain(RuleContext::default()),
            (None, _) => {
                greatest(Role::Actor, self.situation.me) + greatest(Role::Target, self.situation.me)
            }
        }
    }

    /// Lists who might take the other role in a rule. `None` stands for an unseen enemy.
    fn partners(
        &self,
        reader: &Reader,
        person: &CombatantState,
    ) -> SmallVec<[Option<&'a CombatantState>; 6]> {
        let Situation {
            view, me, enemies, ..
        } = *self.situation;
        let opponent = Participant::of(self.situation, view.combatant(person.id()).unwrap_or(me))
            .opponent(self.situation);
        let friend = view
            .friends_of(person.side())
            .filter(|it| it.id() != person.id())
            .min_by_key(|it| it.at().distance(person.at()));
        if matches!(
            &reader.kind,
            ReaderKind::Ability(Ability {
                target: TargetKind::Friend | TargetKind::Fallen,
                ..
            })
        ) {
            return friend.map(Some).into_iter().collect();
        }
        let mut partners: SmallVec<_> = [(!opponent.is_stand_in).then_some(opponent.state)]
            .into_iter()
            .collect();
        if reader.when.singles_anyone_out() && view.are_friends(person, me) {
            let others = enemies.iter().filter(|it| it.id() != opponent.state.id());
            partners.extend(others.take(MAX_OPPONENTS).map(|&it| Some(it)));
        }
        partners.extend(friend.filter(|_| reader.reads_friends).map(Some));
        partners
    }

    /// Scores all that a rule would do over some actions, if its condition held.
    fn score_if_it_applies(
        &self,
        reader: &Reader,
        context: RuleContext,
        assumptions: &Assumptions,
        actions: f32,
        depth: u8,
    ) -> f32 {
        let view = self.situation.view;
        let forecast = |event| Occurrence {
            event,
            context,
            is_forecast: true,
            depth,
        };
        let scope = assumptions.scope(view, &context);
        let actor = context
            .actor
            .map_or(Participant::unseen_enemy(self.situation), |it| {
                Participant::of(self.situation, it)
            });
        let numbers = NumberScorer::new(self.estimator, actor);
        let most = MOST_WINS * self.situation.values.win;
        let effects = |event| {
            self.effects(reader.rule, forecast(event), &mut assumptions.clone())
                .score
                .clamp(-most, most)
        };
        let times = |event, once: bool| {
            let is_repeatable = |effect: &Effect| {
                matches!(
                    effect,
                    Effect::Hurt { .. }
                        | Effect::Heal { .. }
                        | Effect::Stun { .. }
                        | Effect::Attack { .. }
                        | Effect::Say(_)
                )
            };
            let can_repeat = !once
                && view
                    .level()
                    .house_rules
                    .rule(reader.rule)
                    .effects
                    .iter()
                    .all(is_repeatable);
            (rate_of(event) * actions).min(if can_repeat { actions } else { 1.0 })
        };
        let score = match &reader.kind {
            ReaderKind::On(event, on_rule) => {
                let score = scope.chance(on_rule.chance.as_ref()) * effects(*event);
                f32::from(!self.is_declined(on_rule, &forecast(*event), score))
                    * score
                    * times(*event, on_rule.once)
            }
            ReaderKind::Ability(ability) => {
                let deed = f32::from(ability.cost == Cost::Deed)
                    * Firepower::new(self.estimator).usual_attack(actor);
                let gain =
                    actor.stance * scope.chance(ability.chance.as_ref()) * effects(Event::Ability)
                        - deed;
                actor.stance * gain.max(0.0) * times(Event::Ability, true)
            }
            ReaderKind::Change(number, change) => {
                actions * rate_of(Event::Attack) * numbers.change(*number, change, scope)
            }
            ReaderKind::Forbid(forbid) => {
                actions * rate_of(Event::Attack) * numbers.forbid(forbid, assumptions, context)
            }
            ReaderKind::Dice(roll, rule) => {
                actions * rate_of(Event::Attack) * numbers.dice(*roll, rule)
            }
        };
        score.clamp(-most, most)
    }
}

fn context_with<'a>(
    role: Role,
    person: &'a CombatantState,
    other: Option<&'a CombatantState>,
) -> RuleContext<'a> {
    let (actor, target) = match role {
        Role::Actor => (Some(person), other),
        Role::Target => (other, Some(person)),
    };
    RuleContext {
        actor,
        target,
        ..RuleContext::default()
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
