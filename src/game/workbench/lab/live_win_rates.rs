//! The win rates of the level as it is being edited. They are rough at first, and get more precise as battles are
//! played.

use std::num::NonZeroUsize;

use bevy::tasks::available_parallelism;

use super::job::{JobUpdate, LabJob};
use super::set_up::SetUp;
use super::variant_names::EDITED;
use super::variants::Variants;
use crate::battle::Seat;
use crate::battle::words::count;
use crate::game::egui::{Context, Label, RichText, Ui};
use crate::game::theme::{DIM, TEXT};
use crate::game::widgets::note;
use crate::lab::page::win_rates;
use crate::lab::{Answer, Batch, Experiment, ExperimentKind, Results};

const MOST_GAMES: u64 = 10_000;

struct Measurement {
    /// The fingerprint of the level that was measured.
    fingerprint: u64,
    text: String,
}

struct Running {
    job: LabJob,
    fingerprint: u64,
    has_reported: bool,
}

#[derive(Default)]
pub struct LiveWinRates {
    /// The fingerprint of the last level that a run was started on, or that the lab was opened on.
    seen: Option<u64>,
    running: Option<Running>,
    reading: Option<Measurement>,
}

impl LiveWinRates {
    /// Stops measuring. Only an edit that is made with the lab open starts it again.
    pub fn rest(&mut self) {
        *self = Self::default();
    }

    pub fn follow(&mut self, ctx: &Context, variants: &Variants, set_up: &SetUp) {
        self.collect_update();
        let Some((fingerprint, level)) = variants.fingerprint().zip(variants.get(EDITED).ok())
        else {
            return;
        };
        let has_changed = *self.seen.get_or_insert(fingerprint) != fingerprint;
        // A drag changes the level in every frame, so each run is allowed to give one reading before it is replaced.
        if !has_changed
            || self
                .running
                .as_ref()
                .is_some_and(|running| !running.has_reported)
        {
            return;
        }
        let mut players = set_up.players_of(&level.level);
        players.seats.retain(|_, seat| *seat != Seat::Expert);
        let experiment = Experiment {
            subject: level.clone(),
            question: ExperimentKind::Simulate,
            batch: Batch {
                measure: None,
                players,
                first_seed: 0,
                games: MOST_GAMES,
                // One core is left for the drag itself.
                threads: NonZeroUsize::new(available_parallelism().saturating_sub(1).max(1)),
            },
        };
        self.seen = Some(fingerprint);
        self.running = Some(Running {
            job: LabJob::start(ctx, experiment),
            fingerprint,
            has_reported: false,
        });
    }

    fn collect_update(&mut self) {
        let Some(running) = &mut self.running else {
            return;
        };
        let Some(news) = running.job.news() else {
            return;
        };
        running.has_reported = true;
        if let JobUpdate::SoFar(results) | JobUpdate::Done(results) = &news {
            self.reading = Some(Measurement {
                fingerprint: running.fingerprint,
                text: describe(&running.job.experiment, results),
            });
        }
        self.running
            .take_if(|_| !matches!(news, JobUpdate::SoFar(_)));
    }

    pub fn show(&self, ui: &mut Ui, variants: &Variants) {
        let Some(reading) = &self.reading else {
            note(ui, "Change a field, and the new win rates appear here.");
            return;
        };
        let (when, colour) = if variants.fingerprint() == Some(reading.fingerprint) {
            ("Now", TEXT)
        } else {
            ("Before the last edit", DIM)
        };
        let text = RichText::new(format!("{when}: {}", reading.text))
            .size(13.0)
            .color(colour);
        ui.add(Label::new(text).truncate());
    }
}

fn describe(experiment: &Experiment, results: &Results) -> String {
    let Answer::Summary(summary) = &results.answer else {
        return String::new();
    };
    let level = &experiment.subject.level;
    let seats = experiment.version(&experiment.subject).seats;
    let mut players: Vec<_> = level
        .contenders()
        .iter()
        .map(|side| crate::lab::Players::both_names(seats[side.index()]))
        .collect();
    players.dedup();
    format!(
        "{}, in {} by {}",
        win_rates(level, summary),
        count(summary.games as i64, "battle"),
        players.join(" and ")
    )
}
