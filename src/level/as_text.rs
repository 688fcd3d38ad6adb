//! Serialises a shared level as its spelt-out RON, for `#[serde(with = "level::as_text")]`.
//!
//! Jobs send the same few levels again and again, so each thread remembers the latest. The same text gives the same
//! `Arc`, which lets a worker also keep whatever it has worked out for that level.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::document::Node;
use super::model::Level;

/// This is more than the versions in one of the lab's studies.
const MOST_KEPT: usize = 128;

type Entry = (Arc<Level>, Rc<str>);

/// Levels with their text. The one that was used last comes last.
#[derive(Default)]
struct RecentLevels(Vec<Entry>);

thread_local! {
    static WRITTEN: RefCell<RecentLevels> = RefCell::default();
    static READ: RefCell<RecentLevels> = RefCell::default();
}

impl RecentLevels {
    fn remove(&mut self, is_wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        let place = self.0.iter().rposition(is_wanted)?;
        Some(self.0.remove(place))
    }

    fn add(&mut self, entry: Entry) {
        if self.0.len() == MOST_KEPT {
            self.0.remove(0);
        }
        self.0.push(entry);
    }
}

/// Returns a level's text, which is quick the next time.
pub fn text_of(level: &Arc<Level>) -> Rc<str> {
    WRITTEN.with_borrow_mut(|recent| {
        let text = match recent.remove(|(known, _)| Arc::ptr_eq(known, level)) {
            Some((_, text)) => text,
            None => level.spelt_out().inline().into(),
        };
        recent.add((level.clone(), text.clone()));
        text
    })
}

fn read(text: &str) -> Result<Arc<Level>, String> {
    let document = Node::parse(text).map_err(|problem| problem.cause)?;
    let (level, problems) = Level::read_spelt_out(&document);
    match problems.into_iter().next() {
        Some(problem) => Err(problem.cause),
        None => Ok(Arc::new(level)),
    }
}

pub fn serialize<S: Serializer>(level: &Arc<Level>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&text_of(level))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Level>, D::Error> {
    let text = String::deserialize(deserializer)?;
    READ.with_borrow_mut(|recent| {
        let (level, text) = match recent.remove(|(_, known)| **known == *text) {
            Some(entry) => entry,
            None => (read(&text).map_err(D::Error::custom)?, text.into()),
        };
        recent.add((level.clone(), text));
        Ok(level)
    })
}
