//! Builds the part of a page that says whether a stronger player agrees with the answer.

use super::Page;
use super::format::{amount, amount_with_interval, favoured, win_rates};
use crate::battle::words::count;
use crate::lab::results::{ExpertCheck, ExpertVerdict, TuningCheck};
use crate::lab::{Answer, Experiment};

pub const HEADING: &str = "With a stronger player";

/// Returns the headline for an answer that `expert` contradicts.
pub fn disagreement(experiment: &Experiment, answer: &Answer) -> Option<String> {
    verdict(experiment, answer)
        .filter(|(verdict, _)| *verdict == ExpertVerdict::Changes)
        .map(|(_, sentence)| sentence)
}

fn verdict(experiment: &Experiment, answer: &Answer) -> Option<(ExpertVerdict, String)> {
    match answer {
        Answer::Explanation(it) => it
            .stronger
            .as_ref()
            .map(|check| (check.verdict, of_explanation(experiment, check))),
        Answer::Tuning(it) => it
            .stronger
            .as_ref()
            .map(|check| (check.verdict, of_tuning(experiment, it.target, check))),
        Answer::Summary(_) | Answer::Comparison(_) | Answer::Sweep(_) => None,
    }
}

fn of_explanation(experiment: &Experiment, check: &ExpertCheck) -> String {
    let favourite = favoured(&experiment.subject.level, check.favourite.as_deref());
    match check.verdict {
        ExpertVerdict::Holds if check.favourite.is_none() => {
            format!(
                "The result holds with a stronger player: the level still {favourite}, and a lead of 60 to 40 is ruled out."
            )
        }
        ExpertVerdict::Holds => {
            format!("The result holds with a stronger player: the level still {favourite}.")
        }
        ExpertVerdict::Changes => {
            format!("The result changes with a stronger player: the level then {favourite}.")
        }
        ExpertVerdict::Unclear => unclear(check.summary.games),
    }
}

fn of_tuning(experiment: &Experiment, target: f64, check: &TuningCheck) -> String {
    let is_share = experiment
        .measure()
        .ok()
        .flatten()
        .is_none_or(|measure| measure.is_share);
    let outcome = format!(
        "it gives {}, and the target is {}",
        amount_with_interval(check.mean, is_share),
        amount(target, is_share)
    );
    match check.verdict {
        ExpertVerdict::Holds => format!("The answer holds with a stronger player: {outcome}."),
        ExpertVerdict::Changes => {
            format!("The answer does not hold with a stronger player: {outcome}.")
        }
        ExpertVerdict::Unclear => format!("{} So far {outcome}.", unclear(check.games)),
    }
}

fn unclear(games: u64) -> String {
    format!(
        "It is not clear whether the result holds with a stronger player. The check ended after {}, so allow Hard (expert) more.",
        count(games as i64, "battle")
    )
}

impl Page {
    pub(super) fn stronger(&mut self, experiment: &Experiment, answer: &Answer) {
        let level = &experiment.subject.level;
        if matches!(answer, Answer::Tuning(tuning) if !tuning.found) {
            return;
        }
        self.heading(HEADING);
        let Some((_, sentence)) = verdict(experiment, answer) else {
            return self.note("Hard (expert) has played no battles, so a stronger player might get a different result.");
        };
        self.finding(sentence);
        let players = format!(
            "Hard (expert) on every side, at effort {}",
            experiment.batch.players.effort
        );
        let mut left_out = &[][..];
        if let Answer::Explanation(it) = answer
            && let Some(check) = &it.stronger
        {
            self.note(format!(
                "With {players}, over {}: {}.",
                count(check.summary.games as i64, "battle"),
                win_rates(level, &check.summary)
            ));
            if let Some(fresh) = &check.confirmation {
                self.note(format!(
                    "On {}: {}.",
                    count(fresh.games as i64, "fresh seed"),
                    win_rates(level, fresh)
                ));
            }
            left_out = &check.not_played;
        }
        if let Answer::Tuning(it) = answer
            && let Some(check) = &it.stronger
        {
            self.note(format!(
                "That is with {players}, over {}.",
                count(check.games as i64, "battle")
            ));
            left_out = &check.not_played;
        }
        if !left_out.is_empty() {
            self.finding(format!(
                "Hard (expert) did not play these combatants, because each has a behaviour of its own, so the check says nothing about how well they could do: {}.",
                left_out.join(", ")
            ));
        }
    }
}
