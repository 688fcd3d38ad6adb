//! The header above a result: what was run, whether it still holds, and what can be done with it.

use super::entry::{Entry, ResultStatus};
use super::export;
use super::replay::{ReplayRequest, Replayer};
use crate::game::egui::{Button, RichText, Ui};
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::game::theme::{ACCENT, BAD, GOOD};
use crate::game::widgets::note;
use crate::game::workbench::document::Document;
use crate::lab::page::Block;
use crate::level::{Override, display_name};
use crate::share::Link;

pub fn what_was_run(ui: &mut Ui, entry: &Entry, status: ResultStatus) {
    ui.label(RichText::new(&entry.page.title).size(17.0));
    note(ui, entry.page.run.join(" "));
    let (colour, text) = match status {
        ResultStatus::Current => return,
        ResultStatus::Applied => (GOOD, "The level now has this answer."),
        ResultStatus::OutOfDate => (
            BAD,
            "Out of date: the level has been edited since this was run.",
        ),
        ResultStatus::OfAnother => (
            ACCENT,
            "This is about another version, not the level as it is now.",
        ),
    };
    ui.colored_label(colour, text);
}

pub fn exports(ui: &mut Ui, shared: &mut Shared, entry: &Entry) {
    let folder = shared.folders.reports();
    let mut written = None;
    if ui
        .button("Report")
        .on_hover_text("Save this result as a web page that you can share.")
        .clicked()
    {
        written = shared.report(export::report(&folder, entry));
    }
    if ui
        .button("CSV")
        .on_hover_text("Save the figures for a spreadsheet.")
        .clicked()
    {
        written = shared.report(export::spreadsheet(&folder, entry));
    }
    if ui
        .button("Share question")
        .on_hover_text("Make a link that runs this experiment for whoever opens it.")
        .clicked()
    {
        sharing::share(shared, Link::to_question(&entry.experiment));
    }
    if let Some(path) = written {
        shared.tell(format!("Saved as {}", path.display()));
    }
}

pub fn replays(ui: &mut Ui, entry: &Entry, replayer: &mut Replayer) {
    let Some(Block::Replays(replays)) = entry.page.blocks.last() else {
        return;
    };
    ui.separator();
    note(
        ui,
        if replayer.wanted.is_some() {
            "Wait…"
        } else {
            "Watch"
        },
    );
    for replay in replays {
        let why = format!("Seed {} of {}.", replay.seed, entry.experiment.subject.name);
        if ui
            .button(display_name(&replay.kind))
            .on_hover_text(why)
            .clicked()
        {
            replayer.wanted = Some(ReplayRequest {
                experiment: entry.experiment.clone(),
                seed: replay.seed,
            });
        }
    }
}

pub fn apply(
    ui: &mut Ui,
    shared: &mut Shared,
    document: &mut Document,
    answer: &[Override],
    status: ResultStatus,
) {
    let button = ui
        .add_enabled(status == ResultStatus::Current, Button::new("Apply"))
        .on_hover_text("Put the answer in the level. Undo edit takes it back.")
        .on_disabled_hover_text("The answer is for the level as it was when this was run.");
    if button.clicked() {
        shared.report(document.apply(answer));
    }
}
