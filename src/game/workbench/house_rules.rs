//! The House rules panel: the list of rules, and packs to add to it.

use super::document::Document;
use super::formula_field::FormulaEdit;
use super::rule_form::{RuleForm, problems_of};
use super::{edits, parameters};
use crate::battle::{Battle, words};
use crate::game::egui::{Align, Button, Checkbox, Layout, RichText, Ui, WidgetInfo, WidgetType};
use crate::game::folders::Folders;
use crate::game::packs::PackEntry;
use crate::game::theme::{BAD, DIM, TEXT};
use crate::game::widgets::{choose, note};
use crate::level::{HouseRules, Node, Shape, display_name};

#[derive(Default)]
pub struct HouseRulesPanel {
    pub typing: FormulaEdit,
    /// The packs on offer, which are read when the panel is first shown.
    offers: Option<Vec<PackEntry>>,
}

impl HouseRulesPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        chosen: &mut usize,
        folders: &Folders,
        playtest: Option<&Battle>,
    ) {
        let before = document.node.list("house_rules").to_vec();
        let mut rules = before.clone();
        *chosen = (*chosen).min(rules.len().saturating_sub(1));
        list(ui, document, &mut rules, chosen, playtest);
        ui.horizontal_wrapped(|ui| {
            add_buttons(ui, &mut rules, chosen);
            self.packs(ui, document, folders);
        });
        let mut stroke = None;
        if *chosen < rules.len() {
            order_buttons(ui, &mut rules, chosen);
        }
        let taken: Vec<_> = rules.iter().map(|rule| rule.key.clone()).collect();
        let is_as_listed = rules == before;
        if let Some(rule) = rules.get_mut(*chosen) {
            ui.push_id(*chosen, |ui| {
                RuleForm {
                    document,
                    typing: &mut self.typing,
                    rule,
                }
                .show(ui, &taken)
            });
            stroke = is_as_listed.then_some("house rule");
        }
        if rules != before {
            document.edit(stroke, |level| {
                level.entry("house_rules", Shape::Map).items = rules
            });
            ui.ctx().request_repaint();
        }
        parameters::show(ui, document);
    }

    fn packs(&mut self, ui: &mut Ui, document: &mut Document, folders: &Folders) {
        let offers = self.offers.get_or_insert_with(|| PackEntry::all(folders));
        let sound = offers
            .iter()
            .enumerate()
            .filter(|(_, offer)| offer.pack.is_ok());
        let choices = [(None, "Add a pack…".into())]
            .into_iter()
            .chain(sound.map(|(place, offer)| (Some(place), offer.name.clone())));
        let mut added = None;
        choose(ui, "pack", 110.0, &mut added, choices);
        if let Some(Ok(pack)) = added.map(|place| &offers[place].pack) {
            document.edit(None, |level| pack.apply_to(level));
        }
    }
}

fn list(
    ui: &mut Ui,
    document: &Document,
    rules: &mut [Node],
    chosen: &mut usize,
    playtest: Option<&Battle>,
) {
    if rules.is_empty() {
        note(
            ui,
            "A Change alters a number of the rules. An On makes something happen.",
        );
    }
    let firings = playtest.map(firings).unwrap_or_default();
    for (place, rule) in rules.iter_mut().enumerate() {
        let name = rule
            .get("name")
            .filter(|name| name.shape == Shape::Text)
            .map_or_else(|| display_name(&rule.key), |name| name.text.clone());
        let mut is_on = rule.text_of("enabled") != "false";
        let colour = match problems_of(document, rule).next() {
            Some(_) => BAD,
            None if is_on => TEXT,
            None => DIM,
        };
        ui.horizontal(|ui| {
            let switch = ui
                .add(Checkbox::without_text(&mut is_on))
                .on_hover_text("Whether it is in force.");
            switch.widget_info(|| {
                WidgetInfo::selected(
                    WidgetType::Checkbox,
                    true,
                    is_on,
                    format!("{name} in force"),
                )
            });
            match (switch.changed(), is_on) {
                (true, true) => rule.remove("enabled"),
                (true, false) => rule.put(Node::scalar(Shape::Word, false).keyed("enabled")),
                _ => {}
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some((_, times)) = firings.iter().find(|(id, _)| *id == rule.key) {
                    note(ui, words::count(*times, "time"))
                        .on_hover_text("How often it has acted in the playtest.");
                }
                let button = Button::new(RichText::new(name).color(colour))
                    .right_text("")
                    .truncate()
                    .selected(place == *chosen);
                if ui
                    .add(button.min_size([ui.available_width(), 20.0].into()))
                    .clicked()
                {
                    *chosen = place;
                }
            });
        });
    }
}

/// Lists each rule's id, and how often the rule has acted.
fn firings(battle: &Battle) -> Vec<(&str, i32)> {
    let mut counts: Vec<_> = battle
        .level()
        .house_rules
        .all
        .iter()
        .map(|rule| (rule.id.as_str(), 0))
        .collect();
    for rule in battle
        .history()
        .log(None)
        .iter()
        .flat_map(|entry| entry.event.rules())
    {
        counts[rule.index()].1 += 1;
    }
    counts
}

fn add_buttons(ui: &mut Ui, rules: &mut Vec<Node>, chosen: &mut usize) {
    let models = [
        ("New Change", "Change(number: Needed, add: 10)"),
        ("New On", "On(event: Hit, then: [])"),
        ("New Ability", "Ability(then: [])"),
        ("New Forbid", "Forbid(order: Burst)"),
        ("New Dice", r#"Dice(of: Attack, roll: "2d100kl1")"#),
    ];
    for (label, model) in models {
        let button = ui.add_enabled(rules.len() < HouseRules::MAX_RULES, Button::new(label));
        if let Some(rule) = button.clicked().then(|| Node::parse(model).ok()).flatten() {
            let taken: Vec<_> = rules.iter().map(|rule| rule.key.clone()).collect();
            *chosen = rules.len();
            rules.push(rule.keyed(&edits::unused(&[], "rule_", &taken)));
        }
    }
}

fn order_buttons(ui: &mut Ui, rules: &mut Vec<Node>, chosen: &mut usize) {
    ui.separator();
    ui.horizontal(|ui| {
        let place = *chosen;
        ui.strong(&rules[place].text);
        for (label, other) in [("Earlier", place.wrapping_sub(1)), ("Later", place + 1)] {
            if ui
                .add_enabled(other < rules.len(), Button::new(label))
                .on_hover_text("Rules apply in listed order.")
                .clicked()
            {
                rules.swap(place, other);
                *chosen = other;
            }
        }
        if ui.button("Remove").clicked() {
            rules.remove(place);
        }
    });
}
