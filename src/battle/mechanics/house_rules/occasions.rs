//! The things that happen which an `On` rule can wait for.

use super::firing;
use crate::battle::engine::{Agenda, On, Registry, Step};
use crate::battle::mechanics::objects::NextSequel;
use crate::battle::mechanics::wounds::{Credit, LandHits};
use crate::battle::schedule::{ActionEnd, ActionStart, BattleStart, RoundEnd, RoundStart, Stage};
use crate::battle::{Attack, Case, Details, Fall, View};
use crate::grid::{Area, Path, Square};
use crate::level::house_rules::Event;
use crate::level::{Body, CombatantId};
use crate::rules::attack::Quality;

pub fn plugin(registry: &mut Registry) {
    at_moment(registry, Event::BattleStart, |_: &BattleStart| None);
    at_moment(registry, Event::RoundStart, |_: &RoundStart| None);
    at_moment(registry, Event::RoundEnd, |_: &RoundEnd| None);
    at_moment(registry, Event::ActionStart, |start: &ActionStart| {
        Some(start.who)
    });
    at_moment(registry, Event::ActionEnd, |end: &ActionEnd| Some(end.who));
    registry
        .add_system_if(Stage::HouseRules, enter, |_, view| {
            view.listens_for(Event::Enter)
        })
        .add_system_if(Stage::HouseRules, miss, |step: &LandHits, view| {
            step.hits.is_empty() && step.roll.is_some() && view.listens_for(Event::Miss)
        });
}

/// As a step, it has the rules for its event tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Occasion {
    pub event: Event,
    pub actor: Option<CombatantId>,
    pub target: Option<CombatantId>,
    pub details: Details,
    /// Of an `Enter`.
    pub passage: Option<Box<Passage>>,
}

/// Someone has come to a square, by any means.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub who: CombatantId,
    /// `None` for someone who was off the board.
    pub from: Option<Square>,
    pub route: Path,
}

impl Passage {
    /// Passing through counts.
    pub fn enters(&self, area: Area) -> bool {
        let before = std::iter::once(self.from).chain(self.route.iter().copied().map(Some));
        let mut steps = before.zip(self.route.iter());
        steps.any(|(from, &to)| area.contains(to) && !from.is_some_and(|from| area.contains(from)))
    }
}

impl Occasion {
    pub fn new(event: Event, actor: Option<CombatantId>) -> Self {
        Self {
            event,
            actor,
            target: None,
            details: Details::default(),
            passage: None,
        }
    }

    pub fn upon(mut self, body: Body) -> Self {
        self.target = body.combatant().or(self.target);
        self.details.object = body.object().or(self.details.object);
        self
    }

    /// A hit or a miss. A throw that misses has no victim.
    pub fn of_attack(event: Event, attack: &Attack, roll: Option<i32>) -> Self {
        Self {
            details: Details {
                roll,
                ..Details::of(attack)
            },
            ..Self::new(event, attack.author())
        }
    }

    /// A hit that does no damage, as an Overbear's.
    pub fn of_harmless_hit(attack: &Attack, victim: CombatantId) -> Self {
        let mut hit = Self::of_attack(Event::Hit, attack, None).upon(victim.into());
        hit.details.hits = Some(1);
        hit.details.quality = Some(Quality::PLAIN);
        hit.details.damage = Some(0);
        hit
    }

    /// Someone is out, or something is destroyed.
    pub fn of_fall(who: Body, cause: Fall, credit: Option<Credit>) -> Self {
        let event = if who.object().is_some() {
            Event::Destroyed
        } else {
            Event::Out
        };
        let details = Details {
            weapon: credit.and_then(Credit::weapon),
            cause: Some(cause.label()),
            ..Details::default()
        };
        Self {
            details,
            ..Self::new(event, credit.and_then(Credit::author))
        }
        .upon(who)
    }

    pub(super) fn case<'a>(&self, view: &'a View) -> Case<'a> {
        Case {
            actor: self.actor.map(|who| &view[who]),
            target: self.target.map(|who| &view[who]),
            surroundings: None,
            details: self.details,
        }
    }
}

impl Agenda {
    /// Lets the house rules hear of something. The occasion is not even made for a level that has none.
    #[inline(always)]
    pub fn announce(&mut self, view: &View, occasion: impl FnOnce() -> Occasion) {
        if view.level().is_scripted {
            let occasion = occasion();
            if view.listens_for(occasion.event) {
                self.add(occasion);
            }
        }
    }

    /// As [`Agenda::announce`], for someone who goes along a route.
    #[inline(always)]
    pub fn announce_passage(
        &mut self,
        view: &View,
        who: CombatantId,
        route: impl FnOnce() -> Path,
    ) {
        if view.level().has_staged_goals || view.listens_for(Event::Enter) {
            self.add(Passage {
                who,
                from: Some(view[who].at()),
                route: route(),
            });
        }
    }
}

impl View {
    fn listens_for(&self, event: Event) -> bool {
        !self.level().house_rules.triggers(event).is_empty()
    }
}

fn at_moment<S: Step>(registry: &mut Registry, event: Event, actor: fn(&S) -> Option<CombatantId>) {
    let announce = move |On { step, agenda, .. }: On<S>| {
        agenda.add(Occasion::new(event, actor(step)));
        // Whatever the rules have broken goes off before the moment is judged.
        agenda.add(NextSequel);
    };
    registry.add_system_if(Stage::HouseRules, announce, move |step: &S, view| {
        view.listens_for(event) && firing::could_fire_any(view, &Occasion::new(event, actor(step)))
    });
}

fn enter(
    On {
        step, view, agenda, ..
    }: On<Passage>,
) {
    // Nobody goes on past an exit that it leaves by.
    let exit = step
        .route
        .iter()
        .position(|&square| view.is_exit_for(step.who, square));
    let route = step
        .route
        .iter()
        .copied()
        .take(exit.map_or(usize::MAX, |exit| exit + 1))
        .collect();
    let passage = Some(Passage { route, ..*step }.into());
    agenda.add(Occasion {
        passage,
        ..Occasion::new(Event::Enter, Some(step.who))
    });
}

fn miss(On { step, agenda, .. }: On<LandHits>) {
    agenda.add(Occasion::of_attack(Event::Miss, &step.attack, step.roll).upon(step.who));
}
