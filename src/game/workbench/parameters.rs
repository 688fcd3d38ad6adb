//! The list of a level's parameters. Renaming one updates every formula that used the old name.

use super::document::Document;
use super::{edits, fields};
use crate::game::egui::{Button, DragValue, RichText, Ui};
use crate::game::theme::BAD;
use crate::game::widgets::section;
use crate::level::formula::{SymbolTable, names_in};
use crate::level::{HouseRules, Node, Shape};
use crate::rules::{Decimal, Number};

/// The fields of a house rule, or of its effects, that hold formulas.
const FORMULA_FIELDS: [&str; 11] = [
    "when", "chance", "add", "set", "damage", "hp", "ticks", "squares", "rounds", "to", "g",
];

pub fn show(ui: &mut Ui, document: &mut Document) {
    section(ui, "Parameters");
    let mut all = document.node.list("parameters").to_vec();
    let mut renaming = None;
    let mut place = 0;
    all.retain_mut(|parameter| {
        place += 1;
        ui.push_id(("parameter", place), |ui| {
            let (is_kept, typed) = ui.horizontal(|ui| row(ui, place, parameter)).inner;
            let refusal = ui.id().with("refusal");
            match typed.map(|name| {
                (
                    reason_cannot_start(&document.node, &parameter.key, name.trim()),
                    name,
                )
            }) {
                Some((Some(cause), _)) => ui.data_mut(|data| _ = data.insert_temp(refusal, cause)),
                Some((None, name)) => {
                    ui.data_mut(|data| data.remove::<String>(refusal));
                    let old = std::mem::replace(&mut parameter.key, name.trim().into());
                    renaming = Some((old, parameter.key.clone()));
                }
                None if !ui.ctx().text_edit_focused() => {
                    ui.data_mut(|data| data.remove::<String>(refusal))
                }
                None => {}
            }
            if let Some(cause) = ui.data(|data| data.get_temp::<String>(refusal)) {
                ui.label(
                    RichText::new(format!("It is still `{}`: {cause}.", parameter.key))
                        .size(12.5)
                        .color(BAD),
                );
            }
            is_kept
        })
        .inner
    });
    if ui
        .add_enabled(all.len() < HouseRules::MAX_PARAMETERS, Button::new("New parameter"))
        .on_hover_text("A parameter is a named number for formulas. Rules can set it, and the lab can vary it.")
        .clicked()
    {
        let taken: Vec<_> = all.iter().map(|parameter| parameter.key.clone()).collect();
        all.push(Node::number(0).keyed(&edits::unused(&["count"], "count_", &taken)));
    }
    if all != document.node.list("parameters") {
        document.edit(Some("parameters"), |level| {
            level.entry("parameters", Shape::Map).items = all;
            if let Some((old, new)) = renaming {
                rename_in_rules(level, &old, &new);
            }
        });
    }
}

/// Draws one parameter. Returns whether it is to be kept, and its name if that has just been typed in.
fn row(ui: &mut Ui, place: usize, parameter: &mut Node) -> (bool, Option<String>) {
    let is_removed = fields::removal(ui);
    let mut value = Decimal::parse(&parameter.text).unwrap_or_default().to_f64();
    let most = f64::from(Number::MOST);
    let drag = DragValue::new(&mut value)
        .range(-most..=most)
        .speed(0.2)
        .custom_formatter(|shown, _| Decimal::nearest(shown).to_string());
    if ui.add(drag.update_while_editing(false)).changed() {
        parameter.text = Decimal::nearest(value).to_string();
        parameter.shape = Shape::Number;
    }
    let label = ui.label(format!("Name {place}"));
    (!is_removed, fields::typed(ui, label.id, &parameter.key, 60))
}

/// Returns why a name cannot be used. A rename is applied after each letter typed, so a partial name that would be
/// confused with another is skipped.
fn reason_cannot_start(level: &Node, old: &str, new: &str) -> Option<String> {
    if new == old {
        return None;
    }
    let mut is_in_use = level
        .list("parameters")
        .iter()
        .any(|parameter| parameter.key == new);
    for_each_formula(&mut level.clone(), |formula| {
        is_in_use |= names_in(formula).any(|span| formula[span] == *new);
    });
    match SymbolTable::check_parameter_name(new) {
        _ if new.is_empty() => Some("a parameter needs a name".into()),
        Err(cause) => Some(cause),
        Ok(()) => is_in_use.then(|| format!("`{new}` already means something in these rules")),
    }
}

fn for_each_formula(level: &mut Node, mut visit: impl FnMut(&mut String)) {
    if let Some(rules) = level.get_mut("house_rules") {
        rules.visit_mut(&mut |node| {
            // The name that a `Set` gives is a formula of one word.
            if node.shape == Shape::Text
                && (FORMULA_FIELDS.contains(&&*node.key) || node.key == "parameter")
            {
                visit(&mut node.text);
            }
        });
    }
}

fn rename_in_rules(level: &mut Node, old: &str, new: &str) {
    for_each_formula(level, |formula| {
        let spans: Vec<_> = names_in(formula)
            .filter(|span| formula[span.clone()] == *old)
            .collect();
        for span in spans.into_iter().rev() {
            formula.replace_range(span, new);
        }
    });
}
