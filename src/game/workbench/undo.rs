//! The toolbar's Undo and Redo. Each says what it changed, because that may be on a panel that is not showing.

use super::document::Document;
use crate::game::commands::Command;
use crate::game::egui::{Button, Ui};
use crate::game::shared::Shared;

#[derive(Default)]
pub struct UndoButtons {
    /// The last message, with the document's revision at the time. It is shown until the next edit.
    message: Option<(u64, String)>,
}

impl UndoButtons {
    /// Draws the buttons, from right to left.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &mut Document,
        has_keys: bool,
    ) {
        type Step = fn(&mut Document);
        let buttons: [(_, _, _, _, Step); 2] = [
            (
                Command::Redo,
                "Redo",
                "Redone",
                document.can_redo(),
                Document::redo,
            ),
            (
                Command::Undo,
                "Undo edit",
                "Undone",
                document.can_undo(),
                Document::undo,
            ),
        ];
        for (command, label, done, is_possible, step) in buttons {
            let chord = format!("Ctrl+{}", shared.settings.key_name(command));
            let button = ui.add_enabled(is_possible, Button::new(label));
            let is_pressed = has_keys && shared.input.take(command) && is_possible;
            let message = if button.on_hover_text(&chord).clicked()
                || (is_pressed && shared.input.is_shortcut)
            {
                let before = document.level().clone();
                step(document);
                match before.differences(document.level()).first() {
                    Some(difference) => format!("{done}. {difference}"),
                    None => format!("{done}."),
                }
            } else if is_pressed {
                // The letter without Ctrl may have been meant for a text field, so it only shows a hint.
                format!("{label} is {chord}.")
            } else {
                continue;
            };
            self.message = Some((document.revision, message));
        }
    }

    pub fn message(&self, document: &Document) -> Option<&str> {
        let (revision, message) = self.message.as_ref()?;
        (*revision == document.revision).then_some(message)
    }
}
