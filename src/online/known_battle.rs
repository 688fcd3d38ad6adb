//! What a client has been told of a battle on a server.

use std::sync::Arc;

use super::connection::unreadable;
use super::request::Refused;
use super::seat::{FeedItem, SeatUpdate};
use crate::battle::{Entry, SideKnowledge, View, could_be_told};
use crate::host::{Excerpt, Update};
use crate::level::{KnownLevel, Level};

/// How an update has changed the battle.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// The side knows more of the level.
    Level,
    Events,
    /// Some events have been taken back, so the log must be read again from its start.
    TakenBack,
}

#[derive(Default)]
pub struct KnownBattle {
    level_text: Option<KnownLevel>,
    /// Until the battle begins, this is the level's opening.
    pub view: Option<View>,
    knowledge: Option<SideKnowledge>,
    pub log: Vec<Entry>,
    /// How many of the side's events have come, including undos and the events that they took back.
    received: usize,
    unfetched: Vec<Update>,
    pub recap: Option<Excerpt>,
}

impl KnownBattle {
    pub fn level(&self) -> Option<&Arc<Level>> {
        Some(self.view.as_ref()?.board().level())
    }

    pub fn take_in(&mut self, update: SeatUpdate) -> Result<Vec<Change>, Refused> {
        let mut changes = Vec::new();
        if let Some(text) = update
            .level
            .filter(|text| Some(text) != self.level_text.as_ref())
        {
            self.view = Some(View::opening(text.read().ok_or_else(unreadable)?.into()));
            self.level_text = Some(text);
            changes.push(Change::Level);
        }
        let Some(knowledge) = update.knowledge else {
            return Ok(changes);
        };
        let opening = self.view.as_ref().ok_or_else(unreadable)?.at_opening();
        let mut is_taken_back = false;
        // A server that has been restored from a backup may know of less than the client does.
        if update.after == 0 && update.events.len() < self.received {
            (self.log, self.received, is_taken_back) = (Vec::new(), 0, true);
        }
        let known = self
            .received
            .checked_sub(update.after)
            .ok_or_else(unreadable)?;
        let mut first_new = self.log.len();
        for item in update.events.into_iter().skip(known) {
            self.received += 1;
            match item {
                FeedItem::Event(event) => self.log.push(Entry { step: 0, event }),
                FeedItem::Undo(count) => {
                    self.log.truncate(self.log.len().saturating_sub(count));
                    (first_new, is_taken_back) = (first_new.min(self.log.len()), true);
                }
            }
        }
        let events = self.log[first_new..].to_vec();
        if !could_be_told(&events, &knowledge, &opening) {
            self.log.truncate(first_new);
            return Err(unreadable());
        }
        if self.knowledge.is_none() {
            let fits = |it: &Update| could_be_told(&it.events, &it.knowledge, &opening);
            self.recap = (update.recap).filter(|it| {
                could_be_told(&[], &it.opening, &opening) && it.updates.iter().all(fits)
            });
        }
        self.view = self
            .view
            .as_ref()
            .map(|view| view.with_knowledge(&knowledge));
        if is_taken_back || !events.is_empty() || self.knowledge.as_ref() != Some(&knowledge) {
            changes.push(if is_taken_back {
                Change::TakenBack
            } else {
                Change::Events
            });
            self.knowledge = Some(knowledge.clone());
            self.unfetched.push(Update { events, knowledge });
        }
        Ok(changes)
    }

    /// Returns the updates that have come since the last call or, with `is_from_start`, the whole log as one update.
    pub fn fetch(&mut self, is_from_start: bool) -> Vec<Update> {
        let unfetched = std::mem::take(&mut self.unfetched);
        if !is_from_start && !unfetched.is_empty() {
            return unfetched;
        }
        let events = if is_from_start {
            self.log.clone()
        } else {
            Vec::new()
        };
        Vec::from_iter(
            self.knowledge
                .clone()
                .map(|knowledge| Update { events, knowledge }),
        )
    }
}
