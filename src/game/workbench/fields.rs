//! A form for any described field. A new rule needs nothing here unless it is of a new kind.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Document;
use crate::battle::words::capitalised;
use crate::game::egui::{
    Align, Button, Checkbox, DragValue, Id, Label, Layout, RichText, TextEdit, Ui, vec2,
};
use crate::game::theme::{ACCENT, BAD, TEXT};
use crate::game::widgets::{choose, note};
use crate::level::sheet::{self, NAMED_SKILLS, Row};
use crate::level::{Node, display_name};
use crate::rules::Decimal;
use crate::rules::field::{Field, Kind, Setting, in_words};

/// Shows a field with its name, unit, limits and explanation. Returns its new value if it was changed.
pub fn row(ui: &mut Ui, document: &Document, row: &Row) -> Option<Setting> {
    let field = row.field;
    let mut value = row.value.clone();
    let changed = row
        .default
        .as_ref()
        .filter(|default| **default != row.value && field.name != "briefing");
    let roomy = matches!(
        field.kind,
        Kind::Ids(_) | Kind::Tags | Kind::Skills | Kind::Record(_) | Kind::Bands | Kind::Text(60..)
    );
    ui.push_id(field.name, |ui| {
        let line = ui.horizontal(|ui| {
            let name = RichText::new(title(field))
                .size(13.0)
                .color(if changed.is_some() { ACCENT } else { TEXT });
            let label = ui.allocate_ui_with_layout(
                vec2(124.0, 20.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(124.0);
                    ui.add(Label::new(name).truncate().show_tooltip_when_elided(false))
                },
            );
            let label = label.inner.on_hover_ui(|ui| explain(ui, row));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reset = ui.allocate_ui(vec2(48.0, 20.0), |ui| {
                    ui.set_min_width(48.0);
                    changed.filter(|_| ui.add(Button::new("Reset").small()).clicked())
                });
                if let Some(default) = reset.inner {
                    value = default.clone();
                } else if !roomy {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        editor(ui, document, field, &mut value, label.id)
                    });
                }
            });
            label.id
        });
        if roomy {
            ui.indent("value", |ui| {
                editor(ui, document, field, &mut value, line.inner)
            });
        }
    });
    (value != row.value).then_some(value)
}

fn title(field: &Field) -> String {
    capitalised(in_words(field.name))
}

fn explain(ui: &mut Ui, row: &Row) {
    ui.set_max_width(300.0);
    ui.label(row.field.help);
    let unit = if row.field.unit.is_empty() {
        String::new()
    } else {
        format!(" Unit: {}.", row.field.unit)
    };
    let default = row.default.as_ref().map_or(String::new(), |default| {
        format!(" Default: {}.", Node::setting(row.field, default).inline())
    });
    note(
        ui,
        format!(
            "{}.{unit}{default} In the file: {}",
            capitalised(row.field.kind.limits()),
            row.field.name
        ),
    );
}

fn editor(ui: &mut Ui, document: &Document, field: &Field, value: &mut Setting, label: Id) {
    let unit = if field.unit.is_empty() {
        String::new()
    } else {
        format!(" {}", field.unit)
    };
    let ids = |shelf| sheet::titled(&document.node, shelf);
    let width = ui.available_width();
    if let (true, Kind::Decimal(least, _)) = (field.optional, field.kind) {
        let mut stated = *value != Setting::Unset;
        if ui
            .add(Checkbox::without_text(&mut stated))
            .on_hover_text("Whether it is stated at all.")
            .changed()
        {
            *value = if stated {
                Setting::Decimal(Decimal::thousandths(least).max(Decimal::whole(1)))
            } else {
                Setting::Unset
            };
        }
    }
    match (field.kind, &mut *value) {
        (Kind::Whole(least, most), Setting::Whole(number)) => {
            ui.add(
                DragValue::new(number)
                    .range(least..=most)
                    .speed(0.2)
                    .suffix(unit)
                    .update_while_editing(false),
            )
            .labelled_by(label);
        }
        (Kind::Decimal(least, most), Setting::Decimal(number)) => {
            let mut shown = number.to_f64();
            let limits = f64::from(least) / 1000.0..=f64::from(most) / 1000.0;
            let speed = (shown / 200.0).max(0.005);
            let drag = DragValue::new(&mut shown)
                .range(limits)
                .speed(speed)
                .suffix(unit)
                .update_while_editing(false);
            if ui
                .add(drag.custom_formatter(|shown, _| Decimal::nearest(shown).to_string()))
                .labelled_by(label)
                .changed()
            {
                *number = Decimal::nearest(shown);
            }
        }
        (Kind::Flag, Setting::Flag(flag)) => {
            ui.add(Checkbox::without_text(flag)).labelled_by(label);
        }
        (Kind::Choice(words), value) => {
            let automatic = field
                .optional
                .then(|| (Setting::Unset, "Automatic".to_owned()));
            let words = words.iter().map(|&word| (Setting::Word(word), word.into()));
            choose(
                ui,
                "choice",
                width,
                value,
                automatic.into_iter().chain(words),
            );
        }
        (Kind::Band, Setting::Whole(range)) => {
            choose(
                ui,
                "band",
                width,
                range,
                document
                    .level()
                    .rules
                    .range_bands
                    .iter()
                    .map(|&band| (band, format!("{band}{unit}"))),
            );
        }
        (Kind::Dice, Setting::Dice(dice)) => {
            *dice = parsed(ui, label, dice.to_string(), |text| text.parse().ok()).unwrap_or(*dice)
        }
        (Kind::Bands, Setting::Numbers(bands)) => {
            let shown = bands
                .iter()
                .map(i32::to_string)
                .collect::<Vec<_>>()
                .join(", ");
            let read = |text: &str| {
                text.split(',')
                    .map(|band| band.trim().parse().ok())
                    .collect()
            };
            *bands = parsed(ui, label, shown, read).unwrap_or(std::mem::take(bands));
        }
        (Kind::Text(most), _) => {
            let old = if let Setting::Text(text) = value {
                text.clone()
            } else {
                String::new()
            };
            if let Some(text) = typed(ui, label, &old, most)
                .filter(|text| !text.trim().is_empty() || !field.required)
            {
                *value = if text.trim().is_empty() && field.optional {
                    Setting::Unset
                } else {
                    Setting::Text(text)
                };
            }
        }
        (Kind::Id(shelf), _) => {
            let none = field.optional.then(|| (Setting::Unset, "None".to_owned()));
            choose(
                ui,
                "id",
                width,
                value,
                none.into_iter()
                    .chain(ids(shelf).map(|(id, name)| (Setting::Text(id), name))),
            );
        }
        (Kind::Ids(shelf), Setting::Ids(list)) => id_list(ui, list, ids(shelf)),
        (Kind::Tags, Setting::Ids(tags)) => {
            let read = |text: &str| {
                let words = text
                    .split(',')
                    .map(str::trim)
                    .filter(|word| !word.is_empty());
                Some(words.map(String::from).collect())
            };
            *tags = parsed(ui, label, tags.join(", "), read).unwrap_or(std::mem::take(tags));
        }
        (Kind::Skills, Setting::Skills(skills)) => skill_list(ui, document, skills),
        (Kind::Record(fields), Setting::Record(parts)) => {
            for (field, part) in fields.iter().zip(parts) {
                ui.push_id(field.name, |ui| {
                    ui.horizontal(|ui| {
                        let label = ui
                            .add_sized([104.0, 20.0], Label::new(title(field)))
                            .on_hover_text(field.help);
                        editor(ui, document, field, part, label.id);
                    });
                });
            }
        }
        _ => {}
    }
}

/// Draws a text field that keeps exactly what is being typed, while the level holds only the tidied form of it.
pub fn typed(ui: &mut Ui, label: Id, current: &str, most: usize) -> Option<String> {
    let id = ui.id().with("text");
    let editing = ui.memory(|memory| memory.has_focus(id));
    let mut text = ui
        .data(|data| data.get_temp(id))
        .filter(|_| editing)
        .unwrap_or_else(|| current.to_owned());
    let field = if most > 100 {
        TextEdit::multiline(&mut text).desired_rows(3)
    } else {
        TextEdit::singleline(&mut text)
    };
    let changed = ui
        .add(
            field
                .id(id)
                .char_limit(most)
                .desired_width(ui.available_width() - 8.0),
        )
        .labelled_by(label)
        .changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    changed.then_some(text)
}

/// Draws a field whose text counts only while it can be parsed. Otherwise its box is red, and the field has the value
/// that it had before the typing began, rather than the last partial text that could be parsed.
fn parsed<T>(
    ui: &mut Ui,
    label: Id,
    current: String,
    read: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let field = ui.id().with("text");
    let before_typing = field.with("before typing");
    if !ui.memory(|memory| memory.has_focus(field)) {
        ui.data_mut(|data| data.insert_temp(before_typing, current.clone()));
    }
    let pending: Option<String> = ui.data(|data| data.get_temp(field));
    if pending.is_some_and(|text| read(&text).is_none()) {
        ui.visuals_mut().selection.stroke.color = BAD;
    }
    read(&typed(ui, label, &current, 80)?)
        .or_else(|| read(&ui.data(|data| data.get_temp::<String>(before_typing))?))
}

fn add_one(ui: &mut Ui, choices: impl Iterator<Item = (String, String)>) -> Option<String> {
    let mut added = String::new();
    choose(
        ui,
        "add",
        120.0,
        &mut added,
        [(String::new(), "Add…".into())].into_iter().chain(choices),
    );
    Some(added).filter(|added| !added.is_empty())
}

pub fn removal(ui: &mut Ui) -> bool {
    ui.small_button("×").on_hover_text("Remove").clicked()
}

fn id_list(ui: &mut Ui, list: &mut Vec<String>, choices: impl Iterator<Item = (String, String)>) {
    let titles: BTreeMap<_, _> = choices.collect();
    list.retain(|id| {
        !ui.horizontal(|ui| (removal(ui), ui.label(titles.get(id).unwrap_or(id))).0)
            .inner
    });
    // A new entry goes first. The first weapon is the one in hand, and the designer most likely wants that to be the
    // newest.
    if let Some(id) = (list.len() < Kind::MAX_IDS)
        .then(|| add_one(ui, titles.into_iter()))
        .flatten()
    {
        list.insert(0, id);
    }
}

fn skill_list(ui: &mut Ui, document: &Document, skills: &mut BTreeMap<String, i32>) {
    skills.retain(|skill, level| {
        let row = ui.horizontal(|ui| {
            let removed = removal(ui);
            ui.add(DragValue::new(level).range(0..=Kind::MAX_SKILL).speed(0.1));
            ui.label(display_name(skill));
            !removed
        });
        row.inner
    });
    let known: BTreeSet<_> = document
        .level()
        .weapons
        .iter()
        .map(|weapon| weapon.skill())
        .chain(NAMED_SKILLS)
        .collect();
    let lacking = known
        .into_iter()
        .filter(|&skill| !skills.contains_key(skill))
        .map(|skill| (skill.to_owned(), display_name(skill)));
    if let Some(skill) = add_one(ui, lacking) {
        skills.insert(skill, 1);
    }
}
