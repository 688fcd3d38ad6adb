//! The log in which systems record what has happened.

use crate::battle::events::{BattleEvent, Changed, DiceReplaced, History};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::viewer::Viewer;
use crate::battle::queries::{dice_rules, rule_notes, witness};
use crate::battle::state::{CombatantState, View};
use crate::level::house_rules::Roll;
use crate::level::{RuleId, SideId, SideSet};

/// Records events in the history. Under fog, each side's log gets only the part of an event that the side witnessed.
pub struct Log<'a> {
    history: &'a mut History,
    view: &'a View,
}

impl<'a> Log<'a> {
    pub fn new(history: &'a mut History, view: &'a View) -> Self {
        Self { history, view }
    }

    /// Returns the seed that the battle began with.
    pub fn seed(&self) -> u64 {
        self.history.seed
    }

    /// This is inlined so that a small event is written straight into the log, and not copied at the size of the largest.
    #[inline(always)]
    pub fn tell(&mut self, event: impl Into<BattleEvent>) {
        if self.history.listeners().next().is_none() {
            self.history.record(event.into());
        } else {
            self.tell_as(event.into(), witness::known_part);
        }
    }

    /// Logs an event, using `witnessed` to decide what each side learns of it.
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

    /// Adds an event to one side's log only, and leaves it out of the full log.
    pub fn tell_side(&mut self, side: SideId, event: impl Into<BattleEvent>) {
        self.history.tell(side, event.into());
    }

    /// Runs `work`, and logs each change that a house rule makes to a number during it.
    #[inline(always)]
    pub fn logging_rule_changes<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if !self.view.level().is_scripted {
            return work();
        }
        let (result, notes) = rule_notes::collect(work);
        self.tell_of_changes(notes);
        result
    }

    pub fn tell_of_changes(&mut self, changes: Vec<Changed>) {
        for changed in changes {
            if self.shows(changed.rule) {
                self.tell(changed);
            }
        }
    }

    /// Logs the rule that replaces the dice of a roll, if one does.
    #[inline(always)]
    pub fn tell_of_dice_rule(&mut self, of: Roll, context: RuleContext) {
        let rule = dice_rules::rule_for(self.view, of, context).map(|found| found.rule);
        if let Some(rule) = rule.filter(|&rule| self.shows(rule)) {
            let who = context.actor.map(CombatantState::id);
            self.tell(DiceReplaced { rule, of, who });
        }
    }

    /// Whether this battle's log says when a rule acts.
    pub fn shows(&self, rule: RuleId) -> bool {
        self.history.logs_quiet_rules || !self.view.level().house_rules.rule(rule).is_quiet
    }

    /// Logs an event that only these sides learn of.
    pub fn tell_witnesses(&mut self, event: impl Into<BattleEvent>, witnesses: SideSet) {
        self.tell_as(event.into(), |event, viewer| {
            witness::known_part(event, viewer).filter(|_| witnesses.contains(viewer.side))
        });
    }
}
