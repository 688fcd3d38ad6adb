//! Fetches a playtest's battles, lists them by version, and has the report on one version worked out.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::battle::Save;
use crate::battle::words::{count, team};
use crate::game::egui::{Button, Label, RichText, Ui};
use crate::game::frame::Egui;
use crate::game::online::widgets::{link_row, sentence};
use crate::game::shared::Shared;
use crate::game::theme::BAD;
use crate::game::widgets::{choose, note, section};
use crate::game::worker::Worker;
use crate::jobs::Job;
use crate::lab::page::Page;
use crate::level::Level;
use crate::online::report::{COMPUTER_GAMES, VersionReport};
use crate::online::{Call, Note, PlaytestResults, Request, ServerLink, TestedBattle};

#[derive(Serialize, Deserialize)]
pub struct ReportOnVersion {
    version: usize,
    #[serde(with = "crate::level::as_text")]
    level: Arc<Level>,
    battles: Vec<TestedBattle>,
}

impl Job for ReportOnVersion {
    type Output = VersionReport;

    fn run(self) -> VersionReport {
        VersionReport::new(
            self.version,
            &self.level,
            &self.battles,
            COMPUTER_GAMES,
            Some(NonZeroUsize::MIN),
        )
    }
}

pub struct Results {
    link: ServerLink,
    /// The pages so far, and the request for the next.
    fetching: Option<(PlaytestResults, Call<PlaytestResults>)>,
    pub fetched: Option<PlaytestResults>,
    fault: Option<String>,
    /// The version on show, with its level and that level's fingerprint.
    shown: Option<(usize, Arc<Level>, u64)>,
    /// The edited level when it was last compared with that version, and its fingerprint.
    edited: Option<(Arc<Level>, u64)>,
    /// A report is for a version as it was after this many fetches.
    fetches: u64,
    reports: Worker<(u64, usize), VersionReport>,
}

impl Results {
    pub fn fetch(link: ServerLink, egui: &Egui) -> Self {
        let mut results = Self {
            link,
            fetching: None,
            fetched: None,
            fault: None,
            shown: None,
            edited: None,
            fetches: 0,
            reports: Worker::default(),
        };
        results.ask_for_page(PlaytestResults::default(), egui);
        results
    }

    fn ask_for_page(&mut self, so_far: PlaytestResults, egui: &Egui) {
        let request = Request::Results(self.link.token, so_far.next.unwrap_or(0));
        self.fetching = Some((
            so_far,
            Call::start(&self.link.server, &request, egui.waker()),
        ));
    }

    fn take_page(&mut self, egui: &Egui) {
        let answer = self.fetching.as_mut().and_then(|(_, call)| call.answer());
        let Some((answer, (mut so_far, _))) =
            answer.and_then(|answer| Some((answer, self.fetching.take()?)))
        else {
            return;
        };
        match answer {
            Ok(page) => so_far.append(page),
            Err(why) => return self.fault = Some(sentence(why)),
        }
        if so_far.next.is_some() {
            return self.ask_for_page(so_far, egui);
        }
        let version = self
            .shown
            .as_ref()
            .map_or(so_far.versions.len(), |shown| shown.0);
        self.fetched = Some(so_far);
        self.fetches += 1;
        self.choose_version(version);
    }

    fn choose_version(&mut self, version: usize) {
        let Some(level) = self.fetched.as_ref().map(|fetched| fetched.level(version)) else {
            return;
        };
        self.fault = level.as_ref().err().cloned();
        self.shown = level
            .ok()
            .map(|level| (version, level.clone(), level.fingerprint()));
    }

    fn fingerprint_of(&mut self, edited: &Arc<Level>) -> u64 {
        self.edited
            .take_if(|(known, _)| !Arc::ptr_eq(known, edited));
        self.edited
            .get_or_insert_with(|| (edited.clone(), edited.fingerprint()))
            .1
    }

    /// Returns a battle, with its notes, if the designer has asked to replay one.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        edited: &Arc<Level>,
    ) -> Option<(Save, Vec<Note>)> {
        self.take_page(&shared.egui);
        if let Some(fetched) = &self.fetched {
            link_row(ui, "Copy the testers' link", &fetched.testers_link);
        }
        section(ui, "Results");
        ui.horizontal(|ui| {
            if ui
                .add_enabled(self.fetching.is_none(), Button::new("Refresh"))
                .clicked()
            {
                self.ask_for_page(PlaytestResults::default(), &shared.egui);
            }
            let latest = self
                .fetched
                .as_ref()
                .map_or(0, |fetched| fetched.versions.len());
            let mut version = self.shown.as_ref().map_or(latest, |shown| shown.0);
            let versions = (1..=latest)
                .rev()
                .map(|version| (version, format!("Version {version}")));
            if latest > 0 && choose(ui, "version", 120.0, &mut version, versions) {
                self.choose_version(version);
            }
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(BAD, fault);
        }
        let edited = self.fingerprint_of(edited);
        let (fetched, (version, level, fingerprint)) =
            self.fetched.as_ref().zip(self.shown.as_ref())?;
        note(
            ui,
            match *fingerprint == edited {
                true => "This version is the level as it is now.",
                false => {
                    "This version differs from the level as it is now. A replay shows where that first matters."
                }
            },
        );
        let mut wanted = None;
        for battle in fetched
            .battles
            .iter()
            .rev()
            .filter(|battle| battle.version == *version)
        {
            ui.horizontal(|ui| {
                if ui
                    .add_enabled(battle.ending.is_some(), Button::new("Replay"))
                    .clicked()
                {
                    wanted = Some(battle);
                }
                ui.add(Label::new(RichText::new(summary(level, battle)).size(12.5)).wrap());
            });
        }
        let save = wanted?
            .replay(level)
            .ok_or("That battle does not play in this release as it did on the server.");
        Some((shared.report(save)?, wanted?.notes.clone()))
    }

    /// Returns the level of the version on show, with its report and its page, once those are ready.
    pub fn report(&mut self, egui: &Egui) -> Option<(Arc<Level>, &VersionReport, Page)> {
        let (fetched, (version, level, _)) = self.fetched.as_ref().zip(self.shown.as_ref())?;
        let report = self
            .reports
            .ask(egui, &(self.fetches, *version), || ReportOnVersion {
                version: *version,
                level: level.clone(),
                battles: fetched.battles.clone(),
            })?;
        Some((level.clone(), report, report.page(level, &fetched.battles)))
    }
}

fn summary(level: &Level, battle: &TestedBattle) -> String {
    let ending = battle
        .ending
        .as_ref()
        .map_or("unfinished".into(), |ending| {
            let winner = level.side_ids().find(|&side| ending.winners.contains(side));
            let result = winner.map_or("no winner".into(), |side| {
                format!("{} won", team(level, side))
            });
            if ending.by_resignation {
                result + " by resignation"
            } else {
                result
            }
        });
    format!(
        "Battle {}: {ending}, round {}, {}",
        battle.number,
        battle.round,
        count(battle.notes.len() as i64, "note")
    )
}
