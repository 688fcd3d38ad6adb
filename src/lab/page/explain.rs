//! Builds the page of an explanation.

use strum::IntoEnumIterator;

use super::chart::in_percent;
use super::format::{commonest_ending, favoured, points, win_rates};
use super::{Block, Chart, IntervalRow, Page};
use crate::battle::Seat;
use crate::battle::words::{count, team};
use crate::lab::results::{Explanation, RemovalKind, Worth};
use crate::lab::{Experiment, Players};

use crate::level::Level;
use crate::table::{number, text};

/// This many findings of each kind get a sentence. The rest appear only in the table.
const FINDINGS_IN_WORDS: usize = 2;
const MAX_CHART_ROWS: usize = 24;

fn title(worth: &Worth) -> String {
    match worth.kind {
        RemovalKind::Deed => format!("Being able to choose “{}”", worth.name),
        RemovalKind::HouseRule => format!("The house rule “{}”", worth.name),
        RemovalKind::Combatant | RemovalKind::Weapon | RemovalKind::Skill => worth.name.clone(),
    }
}

impl Page {
    pub(super) fn explanation(&mut self, experiment: &Experiment, explanation: &Explanation) {
        let level = &experiment.subject.level;
        let favourite = favoured(level, explanation.favourite.as_deref());
        self.finding(format!(
            "The level {favourite}: {}.",
            win_rates(level, &explanation.base)
        ));
        self.blocks
            .extend(commonest_ending(&explanation.base).map(Block::Note));
        self.heading("What matters most");
        self.findings(&explanation.worths);
        self.heading("Skill");
        self.skill(level, explanation);
        self.heading("What each thing is worth");
        self.worths(level, explanation);
    }

    fn findings(&mut self, worths: &[Worth]) {
        let findings = || {
            worths
                .iter()
                .filter_map(|worth| Some((worth, worth.confirmation.filter(|_| worth.finding)?)))
        };
        let of_kind = |kind| {
            findings()
                .filter(move |(worth, _)| worth.kind == kind)
                .take(FINDINGS_IN_WORDS)
        };
        // Skill has a section of its own.
        let kinds = RemovalKind::iter().filter(|&kind| kind != RemovalKind::Skill);
        for (worth, fresh) in kinds.flat_map(of_kind) {
            self.finding(format!(
                "{} is worth {} percentage points to {}. A second run on fresh seeds confirmed it.",
                title(worth),
                points(fresh),
                worth.side
            ));
        }
        if findings().next().is_none() {
            self.finding(
                "Nothing has been confirmed to matter. More battles would show smaller effects.",
            );
        }
    }

    fn worths(&mut self, level: &Level, explanation: &Explanation) {
        let worths = &explanation.worths;
        let row = |worth: &Worth| IntervalRow {
            label: format!("{}: {}", worth.side, worth.name),
            side: level.find_side(&worth.side).unwrap_or_default(),
            estimate: in_percent(worth.estimate()),
            is_faint: !worth.finding,
        };
        if !worths.is_empty() {
            self.chart(Chart::Intervals {
                axis: "Worth in percentage points; faint ones are not confirmed".into(),
                rows: worths.iter().take(MAX_CHART_ROWS).map(row).collect(),
                mark: 0.0,
            });
        }
        self.note(format!(
            "A thing's worth is its side's win rate with it, minus the win rate without it, in percentage points. \
             The intervals are widened to allow for {}, so that 19 times in 20 all of them hold. \
             A worth is confirmed if a second run, on fresh seeds, shows it too.",
            count(explanation.comparisons as i64, "comparison")
        ));
        let rows = worths.iter().map(|worth| {
            vec![
                text(&worth.name),
                text(worth.kind.label()),
                text(&worth.side),
                number(points(worth.estimate())),
                number(worth.confirmation.map_or(String::new(), |fresh| {
                    format!("{:+.1}", 100.0 * fresh.value)
                })),
                text(if worth.finding { "yes" } else { "no" }),
            ]
        });
        self.table(
            &[
                "Taken away",
                "Kind",
                "Side",
                "Worth",
                "Second run",
                "Confirmed",
            ],
            rows,
        );
        if !explanation.untested.is_empty() {
            self.note("These were not taken away, since the level would then have a problem:");
            let reasons = explanation
                .untested
                .iter()
                .map(|it| format!("{} ({})", it.name, it.why));
            self.blocks.push(Block::List(reasons.collect()));
        }
    }

    fn skill(&mut self, level: &Level, explanation: &Explanation) {
        for worth in &explanation.skill {
            let side = team(level, level.find_side(&worth.side).unwrap_or_default());
            let (estimate, standing) = match worth.confirmation.filter(|_| worth.finding) {
                Some(fresh) => (fresh, "A second run on fresh seeds confirmed it."),
                None => (
                    worth.estimate(),
                    "This is not confirmed, and may be chance.",
                ),
            };
            let player = Seat::COMPUTERS
                .into_iter()
                .find(|seat| seat.name() == worth.name)
                .map_or(worth.name.clone(), |seat| Players::both_names(seat).into());
            self.finding(format!(
                "Skill is worth {} percentage points to {side}, comparing {player} with Easy (recruit). {standing}",
                points(estimate)
            ));
        }
    }
}
