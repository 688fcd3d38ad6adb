//! `Change` rules, and naming them in the log.
//!
//! A number is worked out by one function, whether for a preview, for the computer or in earnest. So the rules
//! that change it leave notes only while someone is collecting them, and no such function passes a list along.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};

use super::facts::Reading;
use crate::battle::engine::Registry;
use crate::battle::event::{Log, Report};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Case, Fighter, View};
use crate::level::formula::{Fraction, Reads};
use crate::level::house_rules::Change;
use crate::level::{Body, CombatantId, RuleId};
use crate::rules::Number;

pub fn plugin(registry: &mut Registry) {
    macro_rules! follow {
        ($($number:ident),+) => {
            $(registry.add_adjuster_if(
                Number::$number,
                |view, case, value| view.changed(Number::$number, case, value),
                |level| level.house_rules.changes_any(&[Number::$number]),
            );)+
        };
    }
    follow!(
        Hits, Damage, Fragments, Push, Stun, Initiative, Speed, ActionCost, Dodge, Nerve, Resist,
        Spot
    );
}

/// A rule has changed a number. For damage, these are the totals of the hits that it changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    pub rule: RuleId,
    pub number: Number,
    pub who: Option<CombatantId>,
    pub target: Option<Body>,
    pub before: i32,
    pub after: i32,
}

impl Report for Changed {
    fn subject(&self) -> Option<CombatantId> {
        self.target.and_then(Body::combatant).or(self.who)
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(
            self.who.is_none_or(|who| viewer.sees(who))
                && self.target.is_none_or(|body| viewer.sees_body(body)),
        )
    }
}

/// One rule's part of a needed number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleModifier {
    pub rule: RuleId,
    pub percent: i32,
}

thread_local! {
    static NOTES: RefCell<Vec<Changed>> = const { RefCell::new(Vec::new()) };
    /// The notes of the innermost collector, if there is one. Kept apart, since most find nothing.
    static COLLECTING: Cell<Option<Span>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

fn note(changed: Changed) {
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

#[inline]
fn collect<T>(work: impl FnOnce() -> T) -> (T, Vec<Changed>) {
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

impl Log<'_> {
    /// Tells of each rule that changes a number in the course of some work, which must be in earnest.
    #[inline(always)]
    pub fn naming_rules<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.naming_rules_if(self.view().level().is_scripted, work)
    }

    /// The same, and quicker, for work that goes through only one number.
    #[inline(always)]
    pub fn naming_rules_of<T>(&mut self, number: Number, work: impl FnOnce() -> T) -> T {
        self.naming_rules_if(self.view().adjusted[number as usize], work)
    }

    #[inline(always)]
    fn naming_rules_if<T>(&mut self, any_could_act: bool, work: impl FnOnce() -> T) -> T {
        let outer = any_could_act.then(begin_collecting);
        let result = work();
        if let Some(outer) = outer {
            self.tell_notes(outer);
        }
        result
    }

    #[inline(never)]
    fn tell_notes(&mut self, outer: Option<Span>) {
        for changed in end_collecting(outer) {
            self.tell(changed);
        }
    }
}

impl View {
    /// The result of working out one attack, with each rule's part of its needed number.
    #[inline(always)]
    pub fn with_rule_modifiers<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<RuleModifier>) {
        if self.level().house_rules.changes(Number::Needed).is_empty() {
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
    pub fn rules_behind(&self, work: impl FnOnce()) -> Vec<Changed> {
        let ((), mut notes) = collect(work);
        notes.sort_by_key(|note| note.rule.0);
        notes.dedup_by_key(|note| note.rule);
        notes
    }

    /// A number as the house rules leave it.
    #[inline(always)]
    pub fn changed(&self, number: Number, case: &Case, mut value: i32) -> i32 {
        for change in self.level().house_rules.changes(number) {
            if !self.rules_out(change.guard, |role| case.person(role)) {
                value = self.apply(change, number, case, value);
            }
        }
        value
    }

    #[inline(never)]
    fn apply(&self, change: &Change, number: Number, case: &Case, before: i32) -> i32 {
        let reading = Reading {
            value: Some(before),
            ..Reading::new(self, case)
        };
        let after = result(change, number, &reading).unwrap_or(before);
        if after != before {
            note(Changed {
                rule: change.rule,
                number,
                who: case.actor.map(Fighter::id),
                target: case
                    .target
                    .map(|target| target.id().into())
                    .or(case.details.object.map(Body::from)),
                before,
                after,
            });
        }
        after
    }

    /// All that is read by those rules for these numbers which depend on the situation and could apply to a case,
    /// wherever its two stood.
    #[inline(never)]
    pub fn could_read(&self, numbers: &[Number], case: &Case) -> Reads {
        let reading = Reading {
            is_placed: false,
            ..Reading::new(self, case)
        };
        let mut reads = Reads::default();
        let house_rules = &self.level().house_rules;
        for &number in numbers {
            for change in house_rules.changes(number) {
                let could_apply = change.reads.situation
                    && !self.rules_out(change.guard, |role| case.person(role))
                    && change.when.holds(&reading) != Some(false);
                if could_apply {
                    reads = reads | change.reads;
                }
            }
        }
        reads
    }
}

/// `None` if the rule does not apply.
#[inline]
fn result(change: &Change, number: Number, reading: &Reading) -> Option<i32> {
    change.when.holds(reading)?.then_some(())?;
    let mut result = change.amount.value(reading)?;
    if change.adds {
        result = result + Fraction::whole(reading.value?);
    }
    let limits = number.limits();
    let fired = reading
        .case
        .details
        .fired
        .filter(|_| number == Number::Hits);
    Some(result.whole_within(*limits.start(), fired.unwrap_or(*limits.end())))
}
