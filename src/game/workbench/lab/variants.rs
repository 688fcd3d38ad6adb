//! The versions of the level that the lab can be asked about, and the panel that keeps them.

use super::archive::LabArchive;
use super::request::PlaytestRequest;
use super::variant_names::{EDITED, OPENED};
use crate::game::egui::{Label, TextEdit, Ui};
use crate::game::shared::Shared;
use crate::game::widgets::{careful_button, choose, note, section};
use crate::game::workbench::document::Document;
use crate::lab::Variant;
use crate::level::{Node, printable};

const LONGEST_NAME: usize = 40;

/// The edited level as it stood at one revision.
struct Snapshot {
    revision: u64,
    variant: Result<Variant, String>,
    fingerprint: Option<u64>,
}

pub struct Variants {
    pub archive: LabArchive,
    edited: Option<Snapshot>,
    opened: Option<Variant>,
    /// The tree that the opened variant was made from. It changes when a pack is tried on another level.
    opened_from: Option<Node>,
    typed_name: String,
}

fn variant(name: &str, text: &str) -> Result<Variant, String> {
    Variant::from_text(name, text).map_err(|problems| problems.first_cause().into())
}

impl Variants {
    pub fn new(archive: LabArchive) -> Self {
        Self {
            archive,
            edited: None,
            opened: None,
            opened_from: None,
            typed_name: String::new(),
        }
    }

    /// Brings the variants up to date with the document. It must be called before the other methods in each frame.
    pub fn follow(&mut self, document: &Document) {
        if let Some(first) = &document.first_good
            && self.opened_from.as_ref() != Some(first)
        {
            self.opened = variant(OPENED, &first.to_ron()).ok();
            self.opened_from = Some(first.clone());
        }
        if self
            .edited
            .as_ref()
            .is_none_or(|edited| edited.revision != document.revision)
        {
            let variant = if document.problems.is_empty() {
                variant(EDITED, &document.whole_level().to_ron())
            } else {
                Err("Mend the level's problems first.".into())
            };
            self.edited = Some(Snapshot {
                revision: document.revision,
                fingerprint: variant
                    .as_ref()
                    .ok()
                    .map(|variant| variant.level.fingerprint()),
                variant,
            });
        }
    }

    /// Returns the fingerprint of the edited level, or `None` while that has problems.
    pub fn fingerprint(&self) -> Option<u64> {
        self.edited.as_ref()?.fingerprint
    }

    pub fn get(&self, name: &str) -> Result<&Variant, String> {
        let found = match (name, &self.edited) {
            (EDITED, Some(edited)) => return edited.variant.as_ref().map_err(String::clone),
            (OPENED, _) => self.opened.as_ref(),
            _ => self.archive.variant(name),
        };
        found.ok_or_else(|| format!("There is no variant called {name}."))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let kept = self
            .archive
            .variants
            .iter()
            .map(|kept| kept.item.name.as_str());
        [EDITED, OPENED].into_iter().chain(kept)
    }

    /// Draws a chooser of variants. If the chosen one has been deleted, the choice becomes `otherwise`.
    pub fn chooser(&self, ui: &mut Ui, label: &str, chosen: &mut String, otherwise: &str) {
        if !self.names().any(|name| name == chosen) {
            *chosen = otherwise.into();
        }
        ui.horizontal(|ui| {
            ui.add_sized([46.0, 20.0], Label::new(label));
            let names = self.names().map(|name| (name.to_owned(), name.to_owned()));
            choose(
                ui,
                label,
                ui.available_width().min(200.0) - 8.0,
                chosen,
                names,
            );
        });
    }

    fn keep(&mut self, name: &str, text: &str) -> Result<(), String> {
        if self.names().any(|taken| taken == name) {
            return Err(format!(
                "There is a variant called {name} already, and a variant never changes. Choose another name."
            ));
        }
        self.archive.add_variant(variant(name, text)?)
    }

    fn keep_edited(&mut self) -> Result<(), String> {
        let name = match printable(self.typed_name.trim()) {
            none if none.is_empty() => self.archive.unused_name("Variant"),
            name => name,
        };
        self.keep(&name, &self.get(EDITED)?.text())?;
        self.typed_name.clear();
        Ok(())
    }

    fn keep_defaults(&mut self) -> Result<(), String> {
        let text = self.get(EDITED)?.level.under_defaults().to_ron();
        self.keep(&self.archive.unused_name("Default rules"), &text)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &mut Document,
    ) -> Option<PlaytestRequest> {
        section(ui, "Variants");
        ui.horizontal(|ui| {
            let label = ui.label("Call it");
            let field = TextEdit::singleline(&mut self.typed_name)
                .char_limit(LONGEST_NAME)
                .desired_width(140.0);
            ui.add(field).labelled_by(label.id);
            if ui
                .button("Keep")
                .on_hover_text("Keep a copy of the whole level as it is now, under this name.")
                .clicked()
            {
                shared.report(self.keep_edited());
            }
        });
        let mut request = None;
        let mut to_delete = None;
        let kept = self
            .archive
            .variants
            .iter()
            .map(|kept| (Some(kept.number), &kept.item));
        for (number, variant) in self.opened.iter().map(|opened| (None, opened)).chain(kept) {
            ui.add(Label::new(&variant.name).truncate());
            ui.horizontal(|ui| {
                ui.add_space(12.0);
                if ui
                    .small_button("Play")
                    .on_hover_text("Start a playtest of it.")
                    .clicked()
                {
                    request = Some(PlaytestRequest::Play(variant.clone()));
                }
                let why = "Make it the level that is being edited. Undo edit takes that back.";
                if !document.is_pack() && ui.small_button("Restore").on_hover_text(why).clicked() {
                    document.edit(None, |node| node.clone_from(variant.document()));
                }
                if number.is_some() && careful_button(ui, "Delete", "Delete it for good") {
                    to_delete = number;
                }
            });
        }
        if let Some(number) = to_delete {
            shared.report(self.archive.remove(number));
        }
        let why = "Keep this deck and these squads, with the default rules, the built-in catalogue and no house rules.";
        if ui
            .small_button("Keep one with the default rules")
            .on_hover_text(why)
            .clicked()
        {
            shared.report(self.keep_defaults());
        }
        for why in &self.archive.unread {
            note(ui, why);
        }
        request
    }
}
