//! Help: the rules in brief, and the keys as they are bound.

use bevy::prelude::*;

use super::diagrams;
use crate::game::commands::Command;
use crate::game::egui::{Grid, RichText, ScrollArea, Ui};
use crate::game::frame::Phase;
use crate::game::shared::Shared;
use crate::game::states::{Dialog, Page, keep_while_open};
use crate::game::theme::ACCENT;
use crate::game::widgets::{dialog, leading, main_button};

/// A line that begins with `# ` starts a page, and each other line is a paragraph.
const PAGES: &str = include_str!("../../../assets/help.txt");

#[derive(Resource, Default)]
pub struct Help {
    page: usize,
}

impl Page for Help {
    type State = Dialog;
    const STATE: Dialog = Dialog::Help;
}

pub fn plugin(app: &mut App) {
    let systems = (
        open.run_if(in_state(Dialog::None)),
        show.run_if(in_state(Dialog::Help)),
    );
    app.add_plugins(keep_while_open::<Help>)
        .add_systems(Update, systems.in_set(Phase::Dialogs));
}

fn open(mut shared: Shared) {
    if shared.input.take(Command::Help) {
        shared.open(Help::default());
    }
}

fn show(mut help: ResMut<Help>, mut shared: Shared) {
    let pages: Vec<_> = PAGES
        .split("# ")
        .filter_map(|page| page.split_once('\n'))
        .collect();
    let is_done = dialog(&shared.egui, "Help", 800.0, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (page, title) in pages.iter().map(|page| page.0).chain(["Keys"]).enumerate() {
                ui.selectable_value(&mut help.page, page, title);
            }
        });
        ui.separator();
        let height = (shared.egui.content_rect().height() - 210.0).min(620.0);
        let area = ScrollArea::vertical()
            .id_salt(help.page)
            .max_height(height)
            .min_scrolled_height(height);
        area.auto_shrink(false)
            .show(ui, |ui| match pages.get(help.page) {
                Some((title, text)) => {
                    diagrams::show(ui, &shared.art, title);
                    for line in text.lines().filter(|line| !line.is_empty()) {
                        paragraph(ui, line);
                    }
                }
                None => keys(ui, &shared),
            });
        leading(main_button(ui, "Done")).clicked()
    });
    if is_done || shared.input.take(Command::Cancel) {
        shared.go(Dialog::None);
    }
}

/// Draws a paragraph. The words before its first full stop are its heading.
fn paragraph(ui: &mut Ui, line: &str) {
    let (heading, text) = line.split_once(". ").unwrap_or(("", line));
    ui.label(RichText::new(heading).size(15.0).color(ACCENT));
    ui.label(text);
    ui.add_space(5.0);
}

fn keys(ui: &mut Ui, shared: &Shared) {
    let fixed = [
        ("Left click", "Move or attack"),
        ("Right drag", "Pan"),
        ("Wheel", "Zoom"),
        ("Ctrl+S", "Save, in the workbench"),
    ];
    let bound = Command::KEYED
        .iter()
        .map(|&(command, _, label)| (shared.settings.key_name(command), label));
    Grid::new("keys")
        .striped(true)
        .min_col_width(90.0)
        .show(ui, |ui| {
            for (place, (key, label)) in fixed
                .map(|(key, label)| (key.to_owned(), label))
                .into_iter()
                .chain(bound)
                .enumerate()
            {
                ui.colored_label(ACCENT, key);
                ui.label(label);
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
}
