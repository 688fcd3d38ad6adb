//! The one way out of a battle. An event carries numbers; words are made where they are shown.
//!
//! Each mechanic defines its own. They are stored in saves and printed by `run --json`, so a field is never
//! renamed or removed. `who`, `target` and `by` are always combatants or bodies, `object` an object,
//! `weapon` an arm and `side` a side: JSON output puts names in their place.

use serde::{Deserialize, Serialize};

use super::engine::{On, Registry};
use super::schedule::Stage;
use super::view::Viewer;
use super::{BattleEvent, History, View};
use crate::level::{CombatantId, SideId};

pub trait Report: Clone + Into<BattleEvent> {
    /// The combatant that the event is chiefly about.
    fn subject(&self) -> Option<CombatantId> {
        None
    }

    /// What a side learns of it under fog. By default that is all of it, if the side sees its subject.
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(self.subject().is_none_or(|who| viewer.sees(who)))
    }

    fn told_if(&self, is_witnessed: bool) -> Option<BattleEvent> {
        is_witnessed.then(|| self.clone().into())
    }
}

/// Implements [`Report`] for events that are about their `who`, and are heard by whoever sees it.
macro_rules! about_who {
    ($($event:ty),+) => {$(
        impl $crate::battle::event::Report for $event {
            fn subject(&self) -> Option<$crate::level::CombatantId> {
                Some(self.who)
            }
        }
    )+};
}
pub(super) use about_who;

/// Where systems tell what has happened.
pub struct Log<'a> {
    history: &'a mut History,
    view: &'a View,
}

impl<'a> Log<'a> {
    pub(super) fn new(history: &'a mut History, view: &'a View) -> Self {
        Self { history, view }
    }
    pub(super) fn view(&self) -> &View {
        self.view
    }

    /// That of the battle's dice.
    pub fn seed(&self) -> u64 {
        self.history.seed
    }

    /// Under fog, each side hears only the part that it witnessed.
    #[inline]
    pub fn tell(&mut self, event: impl Into<BattleEvent>) {
        if self.history.listeners().next().is_none() {
            self.history.record(event.into());
        } else {
            self.tell_as(event.into(), BattleEvent::witnessed);
        }
    }

    pub fn tell_as(
        &mut self,
        event: BattleEvent,
        witnessed: impl Fn(&BattleEvent, &Viewer) -> Option<BattleEvent>,
    ) {
        for side in self.history.listeners() {
            if let Some(part) = witnessed(&event, &Viewer::new(self.view, side)) {
                self.history.tell(side, part);
            }
        }
        self.history.record(event);
    }

    /// For what only one side learns, and is no event of the battle as a whole.
    pub fn tell_side(&mut self, side: SideId, event: impl Into<BattleEvent>) {
        self.history.tell(side, event.into());
    }
}

/// A step that tells an event, for one that must wait until earlier steps have shown who witnesses it.
pub struct Tell(pub BattleEvent);

pub fn plugin(registry: &mut Registry) {
    registry.add_system(
        Stage::Resolve,
        |On {
             step: tell,
             mut log,
             ..
         }: On<Tell>| { log.tell(tell.0.clone()) },
    );
}

/// A move or deed that needs no numbers to tell. Several mechanics share this event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeedDone {
    pub who: CombatantId,
    pub deed: Deed,
}

about_who!(DeedDone);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    StandUp,
    DigIn,
    Boots,
    Aim,
    TotalDefence,
    DropProne,
    Spot,
    CallOut,
    Hide,
    Nothing,
}
