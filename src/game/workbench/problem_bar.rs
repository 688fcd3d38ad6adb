//! The bar under the workbench that says what is wrong with the file or the level.

use super::document::Document;
use super::storage::Storage;
use crate::game::egui::{Color32, Label, Panel, RichText, ScrollArea, Ui};
use crate::game::theme::{self, ACCENT, BAD};
use crate::level::{Level, Node, printable};

#[derive(Default)]
pub struct ProblemBar {
    pub shows_errors: bool,
    warnings: Vec<String>,
    /// The document's revision when the warnings were found.
    checked: Option<u64>,
}

pub fn has_errors(storage: &Storage, document: &Document) -> bool {
    storage.errors.is_some() || !document.problems.is_empty()
}

impl ProblemBar {
    pub fn update(&mut self, storage: &Storage, document: &Document) {
        self.shows_errors = has_errors(storage, document);
        if self.checked.replace(document.revision) != Some(document.revision) {
            self.warnings = warnings(storage, document);
        }
    }

    pub fn show(&self, ui: &mut Ui, storage: &Storage, document: &Document) {
        if self.shows_errors {
            return bar(ui, BAD, 124.0, |ui| errors(ui, storage, document));
        }
        let gone = storage.gone.then(|| {
            format!(
                "warning: {} is gone from the disk. It is loaded again if it comes back.",
                storage.name()
            )
        });
        let lines: Vec<_> = gone.iter().chain(&self.warnings).collect();
        if !lines.is_empty() {
            bar(ui, ACCENT, 14.0 + 21.0 * lines.len().min(4) as f32, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| {
                        for line in lines {
                            ui.label(line);
                        }
                    });
            });
        }
    }
}

fn bar(ui: &mut Ui, colour: Color32, height: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = theme::panel().fill(theme::PANEL.lerp_to_gamma(colour, 0.12));
    Panel::bottom("problems")
        .resizable(false)
        .exact_size(height)
        .frame(frame)
        .show(ui, contents);
}

fn errors(ui: &mut Ui, storage: &Storage, document: &Document) {
    let running = if document.good.is_some() {
        " The last good level keeps running."
    } else {
        ""
    };
    ui.colored_label(
        BAD,
        format!("The {} has problems.{running}", document.noun()),
    );
    ScrollArea::both()
        .auto_shrink(false)
        .show(ui, |ui| match &storage.errors {
            Some(errors) => {
                ui.add(Label::new(RichText::new(errors).monospace()).extend());
            }
            None => {
                for problem in &document.problems {
                    ui.label(printable(&problem.cause));
                }
            }
        });
}

/// Returns the warnings. Edits have no line numbers, so the level is read back from its text to find them.
fn warnings(storage: &Storage, document: &Document) -> Vec<String> {
    if !document.problems.is_empty()
        || document
            .level()
            .warnings(&document.whole_level())
            .is_empty()
    {
        return Vec::new();
    }
    let text = storage.current_text(document);
    let Ok(node) = Node::parse(&text) else {
        return Vec::new();
    };
    let (whole, _) = document.trial_level.under(&node);
    let (level, problems) = Level::read(&whole);
    let found = if problems.is_empty() {
        level.warnings(&whole)
    } else {
        Vec::new()
    };
    let lines = found.iter().filter_map(|warning| {
        // In a pack, a warning with no line is about the trial level.
        let line = warning.line(&text).or((!document.is_pack()).then_some(1))?;
        Some(printable(&format!(
            "warning: line {line}: {}",
            warning.cause
        )))
    });
    lines.collect()
}
