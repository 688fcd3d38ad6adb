//! Triggers the house rules at each stage of the turn cycle, when an area is entered, and when an attack misses.

use super::on_step::OnStep;
use crate::battle::queries::{goals, triggers};
use crate::battle::state::View;
use crate::battle::steps::{
    ActionEnd, ActionStart, BattleStart, LandHits, Passage, RoundEnd, RoundStart, SetOffBroken,
    Trigger,
};
use crate::level::house_rules::Event;

/// A step of the turn cycle that an `On` rule can react to.
pub trait Moment: Send + Sync + 'static {
    fn trigger(&self) -> Trigger;
}

impl Moment for BattleStart {
    fn trigger(&self) -> Trigger {
        Trigger::new(Event::BattleStart, None)
    }
}

impl Moment for RoundStart {
    fn trigger(&self) -> Trigger {
        Trigger::new(Event::RoundStart, None)
    }
}

impl Moment for RoundEnd {
    fn trigger(&self) -> Trigger {
        Trigger::new(Event::RoundEnd, None)
    }
}

impl Moment for ActionStart {
    fn trigger(&self) -> Trigger {
        Trigger::new(Event::ActionStart, Some(self.who))
    }
}

impl Moment for ActionEnd {
    fn trigger(&self) -> Trigger {
        let mut trigger = Trigger::new(Event::ActionEnd, Some(self.who));
        trigger.details.action = Some(self.action);
        trigger
    }
}

pub fn is_awaited(moment: &impl Moment, view: &View) -> bool {
    triggers::could_fire_any(view, &moment.trigger())
}

pub fn announce<S: Moment>(OnStep(moment, _, _, agenda): OnStep<S>) {
    agenda.add(moment.trigger());
    // Any objects that the rules have broken go off before victory is judged.
    agenda.add(SetOffBroken);
}

pub fn is_awaited_miss(step: &LandHits, view: &View) -> bool {
    step.hits.is_empty() && step.roll.is_some() && triggers::listens_for(view, Event::Miss)
}

pub fn enter(OnStep(step, view, _, agenda): OnStep<Passage>) {
    // The route is cut short at the first exit, because the combatant leaves the board there.
    let exit = step
        .route
        .iter()
        .position(|&square| goals::is_exit_for(view, step.who, square));
    let route = step
        .route
        .iter()
        .copied()
        .take(exit.map_or(usize::MAX, |exit| exit + 1))
        .collect();
    let passage = Some(Passage { route, ..*step }.into());
    agenda.add(Trigger {
        passage,
        ..Trigger::new(Event::Enter, Some(step.who))
    });
}

pub fn miss(OnStep(step, _, _, agenda): OnStep<LandHits>) {
    agenda.add(Trigger::of_attack(Event::Miss, step.origin, step.roll).upon(step.who));
}
