//! Help: the rules in brief, and the keys as they are bound.

use crate::game::commands::Command;
use crate::game::egui::{Context, Grid, RichText, ScrollArea, Ui};
use crate::game::shared::Shared;
use crate::game::shell::Navigation;
use crate::game::theme::ACCENT;
use crate::game::widgets::{dialog, leading, main_button};

/// A line that begins with `# ` starts a page, and each other line is a paragraph.
const PAGES: &str = include_str!("../../../assets/help.txt");

#[derive(Default)]
pub struct Help {
    page: usize,
}

impl Help {
    pub fn show(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Navigation> {
        let pages: Vec<_> = PAGES
            .split("# ")
            .filter_map(|page| page.split_once('\n'))
            .collect();
        let done = dialog(ctx, "Help", 740.0, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (page, title) in pages.iter().map(|page| page.0).chain(["Keys"]).enumerate() {
                    ui.selectable_value(&mut self.page, page, title);
                }
            });
            ui.separator();
            let height = (ctx.content_rect().height() - 240.0).min(420.0);
            ScrollArea::vertical()
                .id_salt(self.page)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show(ui, |ui| match pages.get(self.page) {
                    Some((_, text)) => {
                        for line in text.lines().filter(|line| !line.is_empty()) {
                            paragraph(ui, line);
                        }
                    }
                    None => keys(ui, shared),
                });
            leading(main_button(ui, "Done")).clicked()
        });
        (done || shared.input.take(Command::Cancel)).then_some(Navigation::Back)
    }
}

/// The words before the first full stop are its heading.
fn paragraph(ui: &mut Ui, line: &str) {
    let (heading, text) = line.split_once(". ").unwrap_or(("", line));
    ui.label(RichText::new(heading).size(15.0).color(ACCENT));
    ui.label(text);
    ui.add_space(5.0);
}

fn keys(ui: &mut Ui, shared: &Shared) {
    let fixed = [
        ("Left click", "Move, attack or skip"),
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
