//! One side's events, as a list that only ever grows.

use crate::battle::Entry;
use crate::online::FeedItem;

/// The list is the side's log, except where an undo has shortened that. So only the part up to the last undo is kept here.
#[derive(Default)]
pub struct Feed {
    up_to_last_undo: Vec<FeedItem>,
    /// How long the log was after the last undo.
    log_length: usize,
}

impl Feed {
    pub fn len(&self, log: &[Entry]) -> usize {
        self.up_to_last_undo.len() + log.len() - self.log_length
    }

    /// Returns the items that come after the first `count`.
    pub fn after(&self, count: usize, log: &[Entry]) -> Vec<FeedItem> {
        let earlier = self.up_to_last_undo.iter().skip(count).cloned();
        let later = log[self.log_length..]
            .iter()
            .skip(count.saturating_sub(self.up_to_last_undo.len()));
        earlier
            .chain(later.map(|entry| FeedItem::Event(entry.event.clone())))
            .collect()
    }

    /// Notes that an undo has cut a log back to some length.
    pub fn take_back(&mut self, log_before: &[Entry], length: usize) {
        let mut since = self.after(self.up_to_last_undo.len(), log_before);
        since.push(FeedItem::Undo(log_before.len() - length));
        self.up_to_last_undo.append(&mut since);
        self.log_length = length;
    }
}
