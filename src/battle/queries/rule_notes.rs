//! Collects notes of the `Change` rules that act, so that the log and previews can name them.
//!
//! A number is worked out by one function, whether for a preview, for the computer or for the battle itself. So the
//! rules that change it leave notes only while someone is collecting them, and no such function passes a list along.

use std::cell::{Cell, RefCell};

use crate::battle::events::{Changed, RuleModifier};
use crate::battle::state::View;
use crate::rules::Number;

thread_local! {
    static NOTES: RefCell<Vec<Changed>> = const { RefCell::new(Vec::new()) };
    /// Where the notes of the innermost collector are, if there is one. Most collectors find none, and never touch the list.
    static COLLECTING: Cell<Option<Span>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

pub fn note(changed: Changed) {
    let Some(Span { start, .. }) = COLLECTING.get() else {
        return;
    };
    NOTES.with_borrow_mut(|notes| {
        let is_alike = |other: &&mut Changed| {
            changed.number == Number::Damage
                && (other.rule, other.target) == (changed.rule, changed.target)
        };
        match notes[start..].iter_mut().find(is_alike) {
            Some(earlier) => {
                earlier.before = earlier.before.saturating_add(changed.before);
                earlier.after = earlier.after.saturating_add(changed.after);
            }
            None => notes.push(changed),
        }
        COLLECTING.set(Some(Span {
            start,
            end: notes.len(),
        }));
    });
}

/// Returns the result of some work, with a note of each change that a rule made in it.
#[inline]
pub fn collect<T>(work: impl FnOnce() -> T) -> (T, Vec<Changed>) {
    let outer = begin_collecting();
    let result = work();
    (result, end_collecting(outer))
}

/// Returns the collector that this one is inside.
#[inline]
fn begin_collecting() -> Option<Span> {
    let outer = COLLECTING.get();
    let start = outer.map_or(0, |span| span.end);
    COLLECTING.set(Some(Span { start, end: start }));
    outer
}

#[inline]
fn end_collecting(outer: Option<Span>) -> Vec<Changed> {
    match COLLECTING.replace(outer) {
        Some(Span { start, end }) if end > start => {
            NOTES.with_borrow_mut(|notes| notes.split_off(start))
        }
        _ => Vec::new(),
    }
}

/// The result of working out one attack, with each rule's part of its needed number.
#[inline(always)]
pub fn with_rule_modifiers<T>(view: &View, work: impl FnOnce() -> T) -> (T, Vec<RuleModifier>) {
    if view.level().house_rules.changes(Number::Needed).is_empty() {
        return (work(), Vec::new());
    }
    let (result, notes) = collect(work);
    let parts = notes.iter().filter(|note| note.number == Number::Needed);
    (
        result,
        parts
            .map(|note| RuleModifier {
                rule: note.rule,
                percent: note.after - note.before,
            })
            .collect(),
    )
}

/// The first change that each rule makes in the course of some work.
pub fn rules_behind(work: impl FnOnce()) -> Vec<Changed> {
    let ((), mut notes) = collect(work);
    notes.sort_by_key(|note| note.rule.0);
    notes.dedup_by_key(|note| note.rule);
    notes
}
