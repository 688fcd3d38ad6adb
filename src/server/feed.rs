//! One side's events, as a list that only ever grows.

use crate::battle::Entry;
use crate::online::FeedItem;

#[derive(Default)]
pub struct Feed {
    pub items: Vec<FeedItem>,
    /// How long the side's log was when it was last read.
    log_length: usize,
}

impl Feed {
    /// Adds whatever the side's log has gained, or says how much of it an undo has taken back.
    pub fn follow(&mut self, log: &[Entry]) {
        match log.get(self.log_length..) {
            Some(new) => {
                (self.items).extend(new.iter().map(|entry| FeedItem::Event(entry.event.clone())))
            }
            None => self.items.push(FeedItem::Undo(self.log_length - log.len())),
        }
        self.log_length = log.len();
    }
}
