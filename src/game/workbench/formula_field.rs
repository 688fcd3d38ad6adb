//! A text field for a formula or an effect. It suggests the names that fit, and shows any fault as it is typed.

use crate::game::egui::text::{CCursor, CCursorRange, LayoutJob};
use crate::game::egui::{
    Button, Context, Id, Key, Modifiers, RichText, Stroke, TextEdit, TextFormat, TextStyle, Ui,
};
use crate::game::theme::{BAD, Faded, TEXT};
use crate::level::{Problem, printable};

const MOST_OFFERED: usize = 8;

/// The one field that is being typed in. This outlasts the keyboard focus, because a click on a suggestion takes that
/// away.
#[derive(Default)]
pub struct FormulaEdit {
    field: Option<Id>,
    text: String,
    /// The cursor's position, counted in characters.
    cursor: usize,
    /// The level's text for this field when it was last shown. A change in it reveals an undo or a reload.
    stored: Option<String>,
}

impl FormulaEdit {
    pub fn has_focus(&self, ctx: &Context) -> bool {
        self.field
            .is_some_and(|field| ctx.memory(|memory| memory.has_focus(field)))
    }

    /// Draws the field, and returns its new text. `label` names the field.
    pub fn field(
        &mut self,
        ui: &mut Ui,
        label: Id,
        current: &str,
        hint: &str,
        names: &[String],
    ) -> Option<String> {
        let id = ui.id().with("formula");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let is_outdated = self
            .stored
            .as_deref()
            .is_some_and(|stored| stored != current);
        if self.field == Some(id) && is_outdated && !has_focus {
            self.field = None;
        }
        let is_mine = self.field == Some(id);
        let offers = if is_mine {
            self.offers(names)
        } else {
            Vec::new()
        };
        let wants_first = has_focus
            && !offers.is_empty()
            && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let mut text = if is_mine {
            self.text.clone()
        } else {
            current.to_owned()
        };
        let field = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .lock_focus(false)
            .return_key(None)
            .desired_rows(1);
        let mut output = field
            .hint_text(hint)
            .desired_width(ui.available_width() - 8.0)
            .show(ui);
        let response = output.response.response.labelled_by(label);
        let mut has_changed = response.changed();
        if response.has_focus() {
            self.field = Some(id);
            self.text = text;
            self.cursor = output
                .cursor_range
                .map_or(self.cursor, |range| range.primary.index.into());
        }
        let mut taken = offers.first().copied().filter(|_| wants_first);
        if !offers.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = [3.0, 3.0].into();
                for &name in &offers {
                    if ui
                        .add(Button::new(RichText::new(name).monospace()).small())
                        .on_hover_text("Enter takes the first.")
                        .clicked()
                    {
                        taken = Some(name);
                    }
                }
            });
        }
        if let Some(name) = taken {
            self.complete(name);
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.cursor))));
            output.state.store(ui.ctx(), id);
            response.request_focus();
            has_changed = true;
        }
        if self.field == Some(id) {
            self.stored = (!has_changed).then(|| current.to_owned());
        }
        has_changed.then(|| self.text.clone())
    }

    /// Returns the byte range of the partial name that ends at the cursor.
    fn word(&self) -> std::ops::Range<usize> {
        let end = self
            .text
            .char_indices()
            .nth(self.cursor)
            .map_or(self.text.len(), |(at, _)| at);
        self.text[..end]
            .trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '.'))
            .len()..end
    }

    fn offers<'a>(&self, names: &'a [String]) -> Vec<&'a str> {
        let word = &self.text[self.word()];
        let names = || {
            names
                .iter()
                .map(String::as_str)
                .filter(|name| !word.is_empty() && *name != word)
        };
        let by_part = names().filter(|name| {
            name.split_once('.')
                .is_some_and(|(_, part)| part.starts_with(word))
        });
        names()
            .filter(|name| name.starts_with(word))
            .chain(by_part.filter(|name| !name.starts_with(word)))
            .take(MOST_OFFERED)
            .collect()
    }

    fn complete(&mut self, name: &str) {
        let word = self.word();
        self.cursor = self.text[..word.start].chars().count() + name.chars().count();
        self.text.replace_range(word, name);
    }
}

/// Shows the formula with its faulty part marked, and then the cause.
pub fn fault(ui: &mut Ui, problem: &Problem, cause: &str) {
    if let Some((formula, span)) = &problem.formula {
        let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), TEXT);
        let marked = TextFormat {
            color: BAD,
            background: BAD.faded(0.25),
            underline: Stroke::new(1.5, BAD),
            ..plain.clone()
        };
        let mut job = LayoutJob::default();
        job.append(&formula[..span.start], 0.0, plain.clone());
        job.append(
            if span.is_empty() {
                " ? "
            } else {
                &formula[span.clone()]
            },
            0.0,
            marked,
        );
        job.append(&formula[span.end..], 0.0, plain);
        ui.label(job);
    }
    ui.label(RichText::new(printable(cause)).size(12.5).color(BAD));
}
