//! Collects notes of the `Change` rules that act, so that the log and previews can name them.
//!
//! The same function works a number out for a preview, for the computer and for the battle itself. To save every such
//! function from passing a list along, rules leave their notes in a thread-local list, and only while a caller is
//! collecting them.

use std::cell::{Cell, RefCell};

use crate::battle::events::{Changed, RuleModifier};
use crate::battle::state::View;
use crate::rules::Number;

thread_local! {
    static NOTES: RefCell<Vec<Changed>> = const { RefCell::new(Vec::new()) };
    /// The part of `NOTES` that belongs to the innermost collector, if there is one. Most collectors get no notes, and
    /// so never touch `NOTES`.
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

/// Starts a new collector, and returns the span of the enclosing one, if there is one.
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

/// What the house rules did to one attack before it was rolled.
#[derive(Default)]
pub struct AttackNotes {
    /// Each rule's share of the needed number.
    pub modifiers: Vec<RuleModifier>,
    /// The changes to other numbers.
    pub changes: Vec<Changed>,
}

/// Runs `work`, which must work out one attack. Returns its result, and what the house rules did.
#[inline(always)]
pub fn with_rule_modifiers<T>(view: &View, work: impl FnOnce() -> T) -> (T, AttackNotes) {
    if !view.level().is_scripted {
        return (work(), AttackNotes::default());
    }
    let (result, mut changes) = collect(work);
    let parts = changes.extract_if(.., |note| note.number == Number::Needed);
    let modifiers = parts
        .map(|note| RuleModifier {
            rule: note.rule,
            percent: note.after - note.before,
        })
        .collect();
    (result, AttackNotes { modifiers, changes })
}

/// Runs `work`, and returns the first change that each rule makes during it.
pub fn rules_behind(work: impl FnOnce()) -> Vec<Changed> {
    let ((), mut notes) = collect(work);
    notes.sort_by_key(|note| note.rule.0);
    notes.dedup_by_key(|note| note.rule);
    notes
}
