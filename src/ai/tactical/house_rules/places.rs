//! Scores what house rules do to the decider for walking on a square, or for staying on one.

use super::assumptions::Assumptions;
use super::occurrence::Occurrence;
use super::rule_scorer::{RuleResult, RuleScorer};
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::rule_index::LiveRule;
use crate::battle::queries::triggers;
use crate::battle::{CombatantState, Reachable, RuleContext};
use crate::grid::{Area, Square};
use crate::level::house_rules::{Each, Event};

pub const STEP_EVENTS: [Event; 2] = [Event::BeforeStep, Event::Step];
/// These events come round by themselves.
pub const PERIODIC_EVENTS: [Event; 4] = [
    Event::ActionEnd,
    Event::ActionStart,
    Event::RoundEnd,
    Event::RoundStart,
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

    /// Lists the rules that come round by themselves and depend on where someone is.
    pub fn rules_for_staying(&self) -> impl Iterator<Item = (Event, &'a LiveRule)> + use<'a> {
        let index = self.situation.tables.rules();
        let of = move |event| index.live(event).iter().map(move |live| (event, live));
        PERIODIC_EVENTS
            .into_iter()
            .flat_map(of)
            .filter(|(_, live)| live.on_rule.reads.place)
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
                self.step(&walker, from, to, |_| true, &mut assumptions),
            );
        }
        total
    }

    /// Scores one step on to a square from the decider's side of it, by the rules that pass a test.
    pub fn stepping_on(&self, to: Square, is_wanted: impl Fn(&LiveRule) -> bool) -> RuleResult {
        let me = self.situation.me;
        self.step(me, to, to, is_wanted, &mut Assumptions::default())
    }

    fn step(
        &self,
        walker: &CombatantState,
        from: Square,
        to: Square,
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
                self.rules
                    .fire_all(Occurrence::now(event, context), &is_wanted, assumptions),
            );
        }
        total
    }

    /// Scores spending one action on a square.
    pub fn staying(&self, at: Square) -> RuleResult {
        let Situation { view, me, .. } = *self.situation;
        let there = me.placed(at);
        let mut total = RuleResult::default();
        for (event, LiveRule { on_rule, .. }) in self.rules_for_staying() {
            let mut fire = |context| {
                let result = self.rules.fire(
                    on_rule,
                    Occurrence::now(event, context),
                    &mut Assumptions::default(),
                );
                total.add(rate_of(event), result);
            };
            match (
                matches!(event, Event::ActionStart | Event::ActionEnd),
                on_rule.each,
            ) {
                (true, None) | (_, Some(Each::Actor)) => fire(RuleContext::of(&there)),
                (false, Some(Each::Target)) => fire(RuleContext {
                    target: Some(&there),
                    ..RuleContext::default()
                }),
                (true, Some(Each::Target)) => {
                    for other in view.standing().filter(|other| other.id() != me.id()) {
                        fire(RuleContext::between(&there, other));
                        fire(RuleContext::between(other, &there));
                    }
                }
                (false, None) | (_, Some(Each::Fallen)) => {}
            }
        }
        total
    }
}
