//! The state of the shooter and the target on the firing range: aim, movement, posture, tags and counters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::events::Counted;
use crate::battle::{Pace, View};
use crate::game::egui::{DragValue, Ui};
use crate::level::formula::CounterId;
use crate::level::{CombatantId, CombatantSpec, display_name};

/// Tags and counters go by name, so that they apply to two versions of a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub aim: i32,
    pub pace: Pace,
    pub prone: bool,
    /// Whether the combatant has each tag. One that is not listed is as the battle begins, and so is a counter.
    pub tags: BTreeMap<String, bool>,
    pub counters: BTreeMap<String, i32>,
}

impl Conditions {
    /// Gives a combatant these tags and no others.
    pub fn retag(&self, combatant: &mut CombatantSpec) {
        let held = self.tags.iter().filter(|&(_, &has)| has);
        combatant.profile.tags = held.map(|(tag, _)| tag.clone()).collect();
        if let Some(armour) = &mut combatant.armour {
            armour.tags.clear();
        }
    }

    /// Returns the view with one combatant in these conditions, apart from its tags.
    pub fn applied_to(&self, view: View, who: CombatantId) -> View {
        let mut combatant = view[who];
        let (rules, speed) = (view.rules(), view.spec(&combatant).profile.speed);
        combatant.aim.actions = self.aim.min(rules.aim_limit);
        combatant.posture.prone = self.prone;
        combatant.posture.pace = self.pace;
        // The combatant is taken to have walked as far as its pace allows.
        let farthest =
            (1..=speed).rfind(|&squares| Pace::covering(rules, speed, squares) == self.pace);
        combatant.posture.walked = farthest.unwrap_or(0);
        let names = (0..)
            .map(CounterId)
            .zip(&view.level().house_rules.vocabulary.counters);
        let counts = names.filter_map(|(counter, name)| {
            Some(Counted {
                who,
                counter,
                count: *self.counters.get(name)?,
            })
        });
        counts.fold(view.with(combatant), View::with_counter)
    }

    /// Returns these conditions with every tag and counter that they leave out as `who` has it in `begun`.
    pub fn filled_in(&self, begun: &View, who: CombatantId) -> Self {
        let rules = &begun.level().house_rules;
        let mut all = self.clone();
        for held in begun.tags_of(who) {
            all.tags.entry(rules.tag(held.tag).into()).or_insert(true);
        }
        for counted in begun.counters_of(who) {
            all.counters
                .entry(rules.counter(counted.counter).into())
                .or_insert(counted.count);
        }
        all
    }

    /// Draws the controls. `begun` is the battle at its first decision, and `who` is the combatant there.
    pub fn show(&mut self, ui: &mut Ui, begun: &View, who: CombatantId, is_shooter: bool) {
        let level = begun.level();
        let shown = self.filled_in(begun, who);
        ui.horizontal_wrapped(|ui| {
            let paces = [
                (Pace::Still, "Still"),
                (Pace::Step, "Step"),
                (Pace::Crouch, "Run"),
                (Pace::Sprint, "Sprint"),
            ];
            // Nobody fires after a sprint.
            for (pace, label) in paces
                .into_iter()
                .filter(|&(pace, _)| !is_shooter || pace != Pace::Sprint)
            {
                ui.selectable_value(&mut self.pace, pace, label);
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.toggle_value(&mut self.prone, "Prone");
            if is_shooter {
                ui.add(
                    DragValue::new(&mut self.aim)
                        .range(0..=level.rules.aim_limit)
                        .speed(0.05)
                        .prefix("Aim "),
                );
            }
            let vocabulary = &level.house_rules.vocabulary;
            for tag in &vocabulary.tags {
                let mut has = shown.tags.get(tag).copied().unwrap_or(false);
                if ui.toggle_value(&mut has, display_name(tag)).changed() {
                    self.tags.insert(tag.clone(), has);
                }
            }
            for name in &vocabulary.counters {
                let mut count = shown.counters.get(name).copied().unwrap_or(0);
                let field = DragValue::new(&mut count).range(-100..=100).speed(0.05);
                if ui
                    .add(field.prefix(format!("{} ", display_name(name))))
                    .changed()
                {
                    self.counters.insert(name.clone(), count);
                }
            }
        });
    }
}
