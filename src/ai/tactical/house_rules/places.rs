//! Scores what house rules do to the decider for walking on a square, or for staying on one.

use super::assumptions::Assumptions;
use super::occurrence::Occurrence;
use super::rule_scorer::{RuleResult, RuleScorer};
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::rule_index::LiveRule;
use crate::ai::tactical::weights::DECISIVE;
use crate::battle::queries::triggers;
use crate::battle::{CombatantState, Reachable, RuleContext};
use crate::grid::{Area, Square};
use crate::level::formula::Variable;
use crate::level::house_rules::{Each, Effect, Event};

pub const STEP_EVENTS: [Event; 2] = [Event::BeforeStep, Event::Step];
/// These events come round by themselves, and are listed in the order that they follow an action.
pub const PERIODIC_EVENTS: [Event; 4] = [
    Event::ActionEnd,
    Event::RoundEnd,
    Event::RoundStart,
    Event::ActionStart,
];

pub struct PlaceScorer<'a> {
    situation: &'a Situation<'a>,
    rules: RuleScorer<'a>,
}

impl<'a> PlaceScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            rules: RuleScorer::new(estimator),
        }
    }

    /// Whether any rule could react to a step of the decider's.
    pub fn could_react_to_steps(&self) -> bool {
        self.situation.tables.rules().reacts_to(&STEP_EVENTS)
            && triggers::could_react_to_walk(self.situation.view, self.situation.me)
    }

    /// Whether a rule for steps applies anywhere, and may still do so after this action. A watch that depends on a short-lived
    /// tag matters only to the present walk, which is scored square by square.
    fn is_lasting_watch(&self, live: &LiveRule) -> bool {
        let tag = live.on_rule.guard.and_then(|guard| guard.tag());
        let is_brief = tag.is_some_and(|tag| {
            self.situation
                .tables
                .rules()
                .is_short_lived(Variable::Tag(tag))
        });
        live.region.is_empty() && !is_brief
    }

    pub fn could_meet_lasting_watch(&self) -> bool {
        let mut rules = STEP_EVENTS
            .into_iter()
            .flat_map(|event| self.situation.tables.rules().live(event));
        rules.any(|live| self.is_lasting_watch(live)) && self.could_react_to_steps()
    }

    /// Lists the rules that come round by themselves and depend on where someone is.
    pub fn rules_for_staying(&self) -> impl Iterator<Item = (Event, &'a LiveRule)> + use<'a> {
        let index = self.situation.tables.rules();
        let of = move |event| index.live(event).iter().map(move |live| (event, live));
        PERIODIC_EVENTS
            .into_iter()
            .flat_map(of)
            .filter(|(_, live)| live.is_local)
    }

    /// Scores the `Enter` rules for exactly this area.
    pub fn entering(&self, area: Area, walker: &CombatantState) -> RuleResult {
        let nearest = Square::new(
            walker.at().x.clamp(area.from.x, area.to.x),
            walker.at().y.clamp(area.from.y, area.to.y),
        );
        let there = walker.placed(nearest);
        let occurrence = Occurrence::now(Event::Enter, RuleContext::of(&there));
        self.rules.fire_all(
            occurrence,
            |live| live.on_rule.area == Some(area),
            &mut Assumptions::default(),
        )
    }

    /// Scores the rules that react to the steps of a walk.
    pub fn walking(&self, path: &[Square], end: Reachable) -> RuleResult {
        let me = self.situation.me;
        let walker = me.after_walk(end);
        let mut assumptions = Assumptions::default();
        let mut total = RuleResult::default();
        for (&from, &to) in std::iter::once(&me.at()).chain(path).zip(path) {
            total.add(
                1.0,
                self.step(&walker, [from, to], 0, |_| true, &mut assumptions),
            );
        }
        total
    }

    /// Scores one step on to a square from the decider's side of it, by the rules that pass a test.
    pub fn stepping_on(&self, to: Square, is_wanted: impl Fn(&LiveRule) -> bool) -> RuleResult {
        let me = self.situation.me;
        self.step(me, [to, to], 0, is_wanted, &mut Assumptions::default())
    }

    /// Scores what the lasting watches would do to a step on to a square. It is asked of hundreds of
    /// squares, so of a watcher's rule it scores only the shot, and not what follows from that.
    pub fn being_watched_on(&self, to: Square) -> f32 {
        let attacks = |live: &LiveRule| {
            live.on_rule
                .then
                .iter()
                .any(|effect| matches!(effect, Effect::Attack { .. }))
        };
        let score = |of_attacks: bool, depth| {
            let is_wanted =
                |live: &LiveRule| self.is_lasting_watch(live) && attacks(live) == of_attacks;
            self.step(
                self.situation.me,
                [to, to],
                depth,
                is_wanted,
                &mut Assumptions::default(),
            )
            .score
        };
        score(true, MAX_DEPTH) + score(false, 0)
    }

    fn step(
        &self,
        walker: &CombatantState,
        [from, to]: [Square; 2],
        depth: u8,
        is_wanted: impl Fn(&LiveRule) -> bool,
        assumptions: &mut Assumptions,
    ) -> RuleResult {
        let mut total = RuleResult::default();
        for (event, at) in STEP_EVENTS.into_iter().zip([from, to]) {
            let there = walker.placed(at);
            let mut context = RuleContext::of(&there).at(to);
            context.details.behind = Some(from);
            total.add(
                1.0,
                self.rules.fire_all(
                    Occurrence {
                        depth,
                        ..Occurrence::now(event, context)
                    },
                    &is_wanted,
                    assumptions,
                ),
            );
        }
        total
    }

    /// Scores ending one action as `there`, which is the decider on some square.
    pub fn staying(&self, there: &CombatantState) -> RuleResult {
        let mut total = RuleResult::default();
        for (event, live) in self.rules_for_staying() {
            let mut assumptions = Assumptions::default();
            if event == Event::RoundStart {
                assumptions.skip_rounds(self.situation.view, 1);
            }
            total.add(
                rate_of(event),
                self.fire_periodic(event, live, there, 0, &mut assumptions),
            );
        }
        total
    }

    /// Returns the hit points that the decider would lose by standing on a square for the next few rounds.
    pub fn loss_from_waiting(&self, at: Square) -> f32 {
        let Situation {
            view, me, tables, ..
        } = *self.situation;
        let there = me.placed(at);
        let mut assumptions = Assumptions::default();
        let mut loss = 0.0;
        for event in (0..ROUNDS_AHEAD).flat_map(|_| PERIODIC_EVENTS) {
            if event == Event::RoundStart {
                assumptions.skip_rounds(view, 1);
            }
            for live in tables.rules().live(event) {
                // At the greatest depth, variables are changed but not scored.
                let result = self.fire_periodic(event, live, &there, MAX_DEPTH, &mut assumptions);
                let is_lost = live.is_local && result.score <= -DECISIVE / 2.0;
                loss += result
                    .own_loss
                    .max(f32::from(is_lost) * me.health.hp as f32);
            }
        }
        loss
    }

    /// Fires a rule that comes round by itself, in each context that has the decider in it.
    fn fire_periodic(
        &self,
        event: Event,
        live: &LiveRule,
        there: &CombatantState,
        depth: u8,
        assumptions: &mut Assumptions,
    ) -> RuleResult {
        let mut total = RuleResult::default();
        let mut fire = |context| {
            let occurrence = Occurrence {
                depth,
                ..Occurrence::now(event, context)
            };
            total.add(1.0, self.rules.fire(&live.on_rule, occurrence, assumptions));
        };
        match (
            matches!(event, Event::ActionStart | Event::ActionEnd),
            live.on_rule.each,
        ) {
            (_, None | Some(Each::Actor)) => fire(RuleContext::of(there)),
            (false, Some(Each::Target)) => fire(RuleContext {
                target: Some(there),
                ..RuleContext::default()
            }),
            (true, Some(Each::Target)) => {
                for other in self
                    .situation
                    .view
                    .standing()
                    .filter(|other| other.id() != there.id())
                {
                    fire(RuleContext::between(there, other));
                    fire(RuleContext::between(other, there));
                }
            }
            (_, Some(Each::Fallen)) => {}
        }
        total
    }
}
