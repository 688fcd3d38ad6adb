//! Which fields the form has for each kind of house rule.

use super::form::{RuleForm, line, problems_of, word};
use crate::game::egui::{DragValue, Ui};
use crate::game::workbench::{edits, fields, formula_field};
use crate::grid::Area;
use crate::level::formula::Role;
use crate::level::house_rules::{Cost, Each, Event, OrderName, Roll, TargetKind, forbidden_orders};
use crate::level::{Node, display_name};
use crate::rules::Number;

impl RuleForm<'_> {
    /// Draws the form. `taken` are the ids of all the rules.
    pub fn show(mut self, ui: &mut Ui, taken: &[String]) {
        let id = line(
            ui,
            "Id",
            "Its key in the file, and in --set.",
            |ui, label| fields::typed(ui, label, &self.rule.key, 60),
        );
        self.words(
            ui,
            "name",
            "Name",
            "What players see; made from the id if left out.",
            60,
        );
        self.words(
            ui,
            "about",
            "About",
            "What it does, in words for players.",
            400,
        );
        match self.rule.text.as_str() {
            "Change" => self.change(ui),
            "Ability" => self.ability(ui),
            "Forbid" => self.forbid(ui),
            "Dice" => self.dice(ui),
            _ => self.trigger(ui),
        }
        self.flag(ui, "quiet", "Keep it out of the log");
        for (problem, cause) in
            problems_of(self.document, self.rule).filter(|(problem, _)| problem.formula.is_none())
        {
            formula_field::fault(ui, problem, cause);
        }
        if let Some(id) = id.filter(|id| !id.trim().is_empty() && !taken.contains(id)) {
            self.rule.key = id;
        }
    }

    fn change(&mut self, ui: &mut Ui) {
        let numbers = Number::ALL.iter().map(|number| number.word());
        self.one_of(ui, "number", "Number", "What it changes.", numbers);
        self.formula(ui, "when", "When", "always");
        let old = if self.rule.get("set").is_some() {
            "set"
        } else {
            "add"
        };
        let mut new = old;
        line(ui, "How", "`value` is the number so far.", |ui, _| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut new, "add", "Add to it");
                ui.selectable_value(&mut new, "set", "Set it");
            })
        });
        if let Some(amount) = self.rule.get_mut(old) {
            amount.key = new.into();
        }
        self.formula(ui, new, "Amount", "a number or a formula");
    }

    fn trigger(&mut self, ui: &mut Ui) {
        match self.pick(
            ui,
            "event",
            "Event",
            "What sets it off.",
            Event::ALL.iter().map(|event| event.word()),
        ) {
            Some("Enter") => self.rule.put(
                Node::record("Enter", Node::corners(Area::around((1, 1).into(), 0))).keyed("event"),
            ),
            Some(event) => self.rule.put(word("event", event)),
            None => {}
        }
        if let Some(event) = self.rule.get_mut("event") {
            corners(ui, event);
        }
        let each = [""]
            .into_iter()
            .chain(Each::ALL.iter().map(|each| each.word()));
        self.one_of(
            ui,
            "each",
            "Each",
            "Tries it once for everyone standing, in this role, or for each of the fallen.",
            each,
        );
        let roles = [""]
            .into_iter()
            .chain(Role::ALL.iter().map(|role| role.word()));
        self.one_of(
            ui,
            "ask",
            "Ask",
            "Lets this combatant's side choose whether it fires.",
            roles,
        );
        self.formula(ui, "when", "When", "always");
        self.formula(ui, "chance", "Chance", "certain");
        self.flag(ui, "once", "Once a battle");
        self.flag(ui, "secret", "Secret until it is seen to fire");
        self.effects(ui);
    }

    fn ability(&mut self, ui: &mut Ui) {
        let costs = Cost::ALL.iter().map(|cost| cost.word());
        self.one_of(
            ui,
            "cost",
            "Cost",
            "The part of the action that it uses up.",
            costs,
        );
        let kinds = TargetKind::ALL.iter().map(|kind| kind.word());
        self.one_of(ui, "target", "Target", "What it is used on.", kinds);
        self.whole(
            ui,
            "range",
            "Range",
            "How many squares away its target may be.",
            1,
        );
        self.whole(
            ui,
            "uses",
            "Uses",
            "How often each combatant may use it. With 0 there is no limit.",
            0,
        );
        self.whole(
            ui,
            "cooldown",
            "Cooldown",
            "The rounds from one use to the next.",
            0,
        );
        self.formula(ui, "when", "When", "always");
        self.formula(ui, "chance", "Chance", "certain");
        self.effects(ui);
    }

    fn forbid(&mut self, ui: &mut Ui) {
        let built_in = OrderName::ALL
            .iter()
            .map(|order| (order.word().to_owned(), word("", order.word())));
        let abilities = self
            .document
            .node
            .list("house_rules")
            .iter()
            .filter(|rule| rule.text == "Ability");
        let abilities = abilities.map(|rule| {
            (
                display_name(&rule.key),
                Node::wrapping("Ability", Node::text(&rule.key)),
            )
        });
        let mut orders = forbidden_orders(self.rule).to_vec();
        let mut has_changed = false;
        line(ui, "Orders", "The orders that it refuses.", |ui, _| {
            ui.horizontal_wrapped(|ui| {
                for (label, order) in built_in.chain(abilities) {
                    let place = orders
                        .iter()
                        .position(|listed| listed.inline() == order.inline());
                    if ui.selectable_label(place.is_some(), label).clicked() {
                        has_changed = true;
                        match place {
                            Some(place) => _ = orders.remove(place),
                            None => orders.push(order),
                        }
                    }
                }
            })
        });
        if has_changed {
            self.rule
                .put(Node::list_of(orders.into_iter().map(|order| order.keyed(""))).keyed("order"));
        }
        self.formula(ui, "when", "When", "always");
    }

    fn dice(&mut self, ui: &mut Ui) {
        let rolls = Roll::ALL.iter().map(|roll| roll.word());
        self.one_of(ui, "of", "Roll", "The roll whose dice it replaces.", rolls);
        self.flag(ui, "explode", "Make the usual dice explode");
        if self.rule.text_of("explode") == "true" {
            self.rule.remove("roll");
        } else {
            self.words(
                ui,
                "roll",
                "New dice",
                "The dice to roll instead, such as 3d6 or 2d100kl1.",
                30,
            );
        }
        self.formula(ui, "when", "When", "always");
    }
}

/// Draws the fields for the rectangle of an `Enter` event.
fn corners(ui: &mut Ui, event: &mut Node) {
    let Some(before) = edits::area_of(event) else {
        return;
    };
    let mut area = before;
    line(ui, "Area", "From one corner to the other.", |ui, _| {
        ui.horizontal(|ui| {
            for number in [
                &mut area.from.x,
                &mut area.from.y,
                &mut area.to.x,
                &mut area.to.y,
            ] {
                ui.add(DragValue::new(number).range(0..=255).speed(0.1));
            }
        })
    });
    if area != before {
        Node::corners(area)
            .into_iter()
            .for_each(|corner| event.put(corner));
    }
}
