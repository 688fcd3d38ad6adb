//! Plays events back one after another, at a pace that the eye can follow.

use std::collections::VecDeque;

use bevy::prelude::Message;

use crate::battle::events::*;
use crate::battle::{BattleEvent, CombatantState, DamageSource, Deed, Entry, View};

/// Announces that an event has begun to be shown.
#[derive(Message, Clone)]
pub struct EventBegan {
    pub event: BattleEvent,
    /// How long the event is shown for, at the usual speed.
    pub seconds: f32,
    /// The event's subject as the order left it, if the subject is then in view.
    pub subject: Option<CombatantState>,
    /// The revision of the view that the event follows on from. Any later view already shows its result.
    pub revision: u64,
}

impl EventBegan {
    /// Returns when each of an attack's rounds leaves the gun, in seconds.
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
pub struct EventBatch {
    events: VecDeque<BattleEvent>,
    after: View,
}

impl EventBatch {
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
    batches: VecDeque<EventBatch>,
    /// How much longer the event on screen is shown for.
    seconds_left: f32,
    /// The events that have begun, but have not yet been sent as messages.
    pub begun: Vec<EventBegan>,
}

/// Returns how long an event is shown for, in seconds at the usual speed.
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
            cause: DamageSource::Void,
            ..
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
        BattleEvent::Ability(_) | BattleEvent::Revive(_) | BattleEvent::Place(_) => 0.4,
        BattleEvent::HouseRule(_)
        | BattleEvent::Halt(_)
        | BattleEvent::Give(_)
        | BattleEvent::Take(_)
        | BattleEvent::Arrive(_)
        | BattleEvent::Heal(_) => 0.22,
        BattleEvent::Deed(DeedDone { deed, .. }) if *deed != Deed::Nothing => 0.22,
        BattleEvent::Deed(_)
        | BattleEvent::Initiative(_)
        | BattleEvent::Opening(_)
        | BattleEvent::Activation(_)
        | BattleEvent::Stun(_)
        | BattleEvent::ArmourWrecked(_)
        | BattleEvent::Stray(_)
        | BattleEvent::Resupply(_)
        | BattleEvent::Unload(_)
        | BattleEvent::Nerve(_)
        | BattleEvent::Resist(_)
        | BattleEvent::StandingOrder(_)
        | BattleEvent::Spot(_)
        | BattleEvent::Sighted(_)
        | BattleEvent::LostSight(_)
        | BattleEvent::Tag(_)
        | BattleEvent::Untag(_)
        | BattleEvent::Hold(_)
        | BattleEvent::Chance(_)
        | BattleEvent::Change(_)
        | BattleEvent::Set(_)
        | BattleEvent::Runaway(_)
        | BattleEvent::Decline(_)
        | BattleEvent::StandingAnswer(_)
        | BattleEvent::Dice(_)
        | BattleEvent::Roll(_)
        | BattleEvent::Count(_)
        | BattleEvent::RefereeMove(_)
        | BattleEvent::RefereeHp(_) => 0.0,
    }
}

impl Playback {
    pub fn is_busy(&self) -> bool {
        !self.batches.is_empty()
    }

    /// Returns how many events have yet to begin.
    pub fn waiting(&self) -> usize {
        self.batches.iter().map(|batch| batch.events.len()).sum()
    }

    /// Returns the view that the playback will end on, if anything is still to be shown.
    pub fn final_view(&self) -> Option<&View> {
        self.batches.back().map(|batch| &batch.after)
    }

    pub fn queue(&mut self, batch: EventBatch) {
        self.batches.push_back(batch);
    }

    /// Lets time pass in the first batch. If that ends, returns the view that it leaves.
    pub fn play(&mut self, seconds: f32, revision: u64) -> Option<View> {
        let batch = self.batches.front_mut()?;
        self.seconds_left -= seconds;
        while self.seconds_left <= 0.0 {
            let Some(event) = batch.events.pop_front() else {
                self.seconds_left = 0.0;
                return self.batches.pop_front().map(|batch| batch.after);
            };
            let seconds = duration(&event);
            self.seconds_left += seconds;
            let subject = event
                .subject()
                .and_then(|who| batch.after.combatant(who))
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
            .batches
            .pop_back()
            .map(|batch| batch.after)
    }
}
