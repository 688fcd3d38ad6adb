//! Chooses one of the designer's playtests, and publishes the level as a new one or as its next version.

use crate::game::egui::Ui;
use crate::game::online::widgets::{link_row, sentence};
use crate::game::online::{PlaytestFile, ServerForm};
use crate::game::shared::Shared;
use crate::game::theme::BAD;
use crate::game::widgets::{choose, main_button, note, section};
use crate::game::workbench::document::Document;
use crate::level::Level;
use crate::online::{
    Call, LinkKind, Publication, Published, Refused, Request, ServerAddress, ServerLink,
};

pub struct Publisher {
    stored: Vec<PlaytestFile>,
    /// With `None`, publishing begins a new playtest.
    pub chosen: Option<PlaytestFile>,
    /// Whether the results on show are out of date, or are of another playtest.
    has_changed: bool,
    form: ServerForm,
    publishing: Option<(ServerAddress, Call<Published>)>,
    fault: Option<String>,
}

impl Publisher {
    /// Chooses the latest playtest of a level that has this one's name.
    pub fn new(shared: &Shared, edited: &Level) -> Self {
        let files = PlaytestFile::all(&shared.folders);
        let stored: Vec<_> = files.iter().flatten().cloned().collect();
        Self {
            chosen: stored
                .iter()
                .find(|file| file.title == edited.header.name)
                .cloned(),
            stored,
            has_changed: true,
            form: ServerForm::new(&shared.folders),
            publishing: None,
            fault: files.into_iter().find_map(Result::err),
        }
    }

    /// Returns whether the results must be fetched again.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        document: &Document,
        edited: &Level,
    ) -> bool {
        if let Some(answer) = self.publishing.as_mut().and_then(|(_, call)| call.answer())
            && let Some((server, _)) = self.publishing.take()
        {
            self.fault = self.take_answer(answer, server, shared, edited).err();
        }
        section(ui, "Playtest");
        if !self.stored.is_empty() {
            let stored = self.stored.iter().map(|file| {
                (
                    Some(file.clone()),
                    format!("{} · {}", file.title, file.server.authority()),
                )
            });
            let choices = [(None, "A new playtest".into())].into_iter().chain(stored);
            self.has_changed |= choose(
                ui,
                "playtest",
                ui.available_width(),
                &mut self.chosen,
                choices,
            );
        }
        match &self.chosen {
            Some(file) => {
                link_row(ui, "Copy my link to the results", &file.link().to_string());
                note(
                    ui,
                    "Publishing again gives testers the level as it is now, at the same link. Each version keeps its own results.",
                );
            }
            None => {
                note(
                    ui,
                    "Publishing gives you a link for testers. Their battles and notes come back here.",
                );
                self.form.show(ui);
            }
        }
        let can_publish = self.publishing.is_none() && document.problems.is_empty();
        if ui
            .add_enabled_ui(can_publish, |ui| main_button(ui, "Publish"))
            .inner
            .clicked()
        {
            self.fault = self.publish(shared, document).err();
        }
        if let Some(fault) = &self.fault {
            ui.colored_label(BAD, fault);
        }
        std::mem::take(&mut self.has_changed)
    }

    fn publish(&mut self, shared: &Shared, document: &Document) -> Result<(), String> {
        let (server, key) = match &self.chosen {
            Some(file) => (file.server.clone(), None),
            None => (self.form.address()?, self.form.key()),
        };
        let publication = Publication {
            // A pack is published on the level that it is being tried on.
            level: document.trial_level.under(&document.node).0.to_ron(),
            results: self.chosen.as_ref().map(|file| file.token),
            key,
        };
        let call = Call::start(
            &server,
            &Request::Playtests(publication),
            shared.egui.waker(),
        );
        self.publishing = Some((server, call));
        Ok(())
    }

    fn take_answer(
        &mut self,
        answer: Result<Published, Refused>,
        server: ServerAddress,
        shared: &Shared,
        edited: &Level,
    ) -> Result<(), String> {
        let published = answer
            .inspect_err(|why| self.form.take_refusal(why))
            .map_err(sentence)?;
        let link =
            ServerLink::parse_as(LinkKind::Results, &published.results_link).map_err(sentence)?;
        let file = PlaytestFile::new(ServerLink { server, ..link }, &edited.header.name);
        let is_new = self.chosen.replace(file.clone()).is_none();
        self.stored.retain(|other| other.token != file.token);
        self.stored.insert(0, file.clone());
        self.has_changed = true;
        shared.egui.copy_text(published.testers_link);
        file.store(&shared.folders)?;
        if is_new {
            self.form.remember(&shared.folders)
        } else {
            Ok(())
        }
    }
}
