//! Gives events out one after another, at a pace that the eye can follow.

use std::collections::VecDeque;

use bevy::prelude::Message;

use crate::battle::events::*;
use crate::battle::{BattleEvent, Deed, Entry, Fall, Fighter, View};

/// An event's turn to be shown has come.
#[derive(Message, Clone)]
pub struct EventBegan {
    pub event: BattleEvent,
    /// How long it has, at the usual speed.
    pub seconds: f32,
    /// Its subject as the order left it, if that is then in view.
    pub subject: Option<Fighter>,
    /// That of the view that it follows on from. A later view already shows its result.
    pub revision: u64,
}

impl EventBegan {
    /// When each of an attack's rounds leaves the gun, in seconds.
    pub fn round_times(&self, rounds: i32) -> impl Iterator<Item = f32> + use<> {
        const MOST_SHOWN: i32 = 12;
        let rounds = rounds.clamp(1, MOST_SHOWN);
        let gap = (self.seconds - FLIGHT_SECONDS).max(0.0) / rounds as f32;
        (0..rounds).map(move |round| round as f32 * gap)
    }
}

/// How long any round is shown in flight.
pub const FLIGHT_SECONDS: f32 = 0.24;

/// The events of one order, and what is known after them.
pub struct Chapter {
    events: VecDeque<BattleEvent>,
    after: View,
}

impl Chapter {
    pub fn new(entries: &[Entry], after: View) -> Self {
        Self {
            events: entries.iter().map(|entry| entry.event.clone()).collect(),
            after,
        }
    }

    pub fn takes_time(&self) -> bool {
        self.events.iter().any(|event| duration(event) > 0.0)
    }
}

#[derive(Default)]
pub struct Playback {
    chapters: VecDeque<Chapter>,
    /// Of the event on screen.
    seconds_left: f32,
    /// Begun, and not yet sent as messages.
    pub begun: Vec<EventBegan>,
}

/// In seconds, at the usual speed.
fn duration(event: &BattleEvent) -> f32 {
    match event {
        BattleEvent::Move(Moved { path, .. }) => 0.12 + 0.08 * path.len().min(8) as f32,
        BattleEvent::Attack(AttackRoll { rounds, .. })
        | BattleEvent::Evaded(Evaded { rounds, .. })
        | BattleEvent::Suppression(Suppressed { rounds, .. }) => {
            0.1 + FLIGHT_SECONDS + 0.05 * (*rounds).min(12) as f32
        }
        BattleEvent::Throw(_)
        | BattleEvent::Breach(_)
        | BattleEvent::Round(_)
        | BattleEvent::Over(_) => 0.65,
        BattleEvent::Blast(_) | BattleEvent::Smoke(_) | BattleEvent::SmokeCleared(_) => 0.5,
        BattleEvent::Push(Pushed { from, to, .. }) => {
            0.25 + 0.08 * from.distance(*to).min(8) as f32
        }
        BattleEvent::Out(Fell {
            cause: Fall::Void, ..
        }) => 0.7,
        BattleEvent::Out(_)
        | BattleEvent::Unseen(_)
        | BattleEvent::Jet(_)
        | BattleEvent::Use(_) => 0.4,
        BattleEvent::Collision(_) | BattleEvent::Door(_) | BattleEvent::Destroyed(_) => 0.2,
        BattleEvent::Damage(_)
        | BattleEvent::Dive(_)
        | BattleEvent::Dodge(_)
        | BattleEvent::Knockdown(_)
        | BattleEvent::Reload(_) => 0.22,
        BattleEvent::Say(_) => 1.2,
        BattleEvent::Gravity(_)
        | BattleEvent::Terrain(_)
        | BattleEvent::Goal(_)
        | BattleEvent::Escape(_) => 0.5,
        BattleEvent::HouseRule(_) | BattleEvent::Arrive(_) | BattleEvent::Heal(_) => 0.22,
        BattleEvent::Deed(DeedDone { deed, .. }) if *deed != Deed::Nothing => 0.22,
        _ => 0.0,
    }
}

impl Playback {
    pub fn is_busy(&self) -> bool {
        !self.chapters.is_empty()
    }

    /// How many events have yet to begin.
    pub fn waiting(&self) -> usize {
        self.chapters
            .iter()
            .map(|chapter| chapter.events.len())
            .sum()
    }

    pub fn queue(&mut self, chapter: Chapter) {
        self.chapters.push_back(chapter);
    }

    /// Lets time pass in the first chapter. If that ends, returns the view that it leaves.
    pub fn play(&mut self, seconds: f32, revision: u64) -> Option<View> {
        let chapter = self.chapters.front_mut()?;
        self.seconds_left -= seconds;
        while self.seconds_left <= 0.0 {
            let Some(event) = chapter.events.pop_front() else {
                self.seconds_left = 0.0;
                return self.chapters.pop_front().map(|chapter| chapter.after);
            };
            let seconds = duration(&event);
            self.seconds_left += seconds;
            let subject = event
                .subject()
                .and_then(|who| chapter.after.fighter(who))
                .copied();
            self.begun.push(EventBegan {
                event,
                seconds,
                subject,
                revision,
            });
        }
        None
    }

    /// Drops all that is still to be shown, and returns the view that it would have left.
    pub fn skip(&mut self) -> Option<View> {
        std::mem::take(self)
            .chapters
            .pop_back()
            .map(|chapter| chapter.after)
    }
}
