//! Scores a change to a variable, by the rules that read it.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::assumptions::{Assignment, Assumptions};
use super::firepower::Firepower;
use super::numbers::NumberScorer;
use super::occurrence::{Occurrence, Participant, context_with};
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::rule_index::{Reader, ReaderKind};
use crate::battle::{CombatantState, RuleContext};
use crate::level::RuleId;
use crate::level::formula::{Fraction, Role, Variable};
use crate::level::house_rules::{Ability, Cost, Effect, Event, OnRule, TargetKind};

/// A rule that singles anyone out is tried against this many of the enemies in view.
const MAX_OPPONENTS: usize = 4;

/// Scores the effects of a rule. Those may change further variables, so the rule scorer and this one call each other.
pub type ScoreEffects<'a> = dyn Fn(RuleId, Occurrence, &mut Assumptions) -> f32 + 'a;

pub struct VariableScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    score_effects: &'a ScoreEffects<'a>,
}

impl<'a> VariableScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>, score_effects: &'a ScoreEffects<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            score_effects,
        }
    }

    /// Adds an effect's change to `assumptions`, and scores it.
    pub fn assign(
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
            .filter(|reader| assumptions.could_fire(view, reader.rule));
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
            let first_change =
                |direction| before.repeat_last_step_until(after, direction, change_to);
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
            (self.score_effects)(reader.rule, forecast(event), &mut assumptions.clone())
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
                f32::from(!forecast(*event).is_declined(self.situation, on_rule, score))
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
