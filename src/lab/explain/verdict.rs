//! Finds which team a level favours, and whether it still does when `expert` plays every side.

use std::cmp::Reverse;

use crate::lab::executor::Executor;
use crate::lab::expert_check::{self, ExpertRun};
use crate::lab::findings::Findings;
use crate::lab::results::{ExpertCheck, ExpertVerdict};
use crate::lab::statistics::{Confidence, Estimate};
use crate::lab::tally::Tally;
use crate::lab::{Experiment, Progress};
use crate::level::{Level, SideId};

/// A favourite leads the next team's win rate by at least this much, as 55% does against 45%.
const MIN_LEAD: f64 = 0.1;
/// A level counts as even only when a lead of this size, such as 60% against 40%, has been ruled out.
const EVEN_WITHIN: f64 = 0.2;

/// Returns the first side of the team with the most wins, and that team's lead over the next.
fn leader(level: &Level, tally: &Tally, confidence: Confidence) -> Option<(SideId, Estimate)> {
    let wins = |side: SideId| tally.wins[side.index()];
    let mut teams = level.captains();
    teams.sort_by_key(|&side| Reverse(wins(side)));
    let [first, second, ..] = teams[..] else {
        return None;
    };
    let lead = confidence.paired_difference(wins(first), wins(second), tally.games);
    Some((first, lead))
}

/// Returns the first side of the team that clearly leads, if any team does.
pub fn favourite(level: &Level, tally: &Tally, confidence: Confidence) -> Option<SideId> {
    let (side, lead) = leader(level, tally, confidence)?;
    (lead.value >= MIN_LEAD && lead.excludes_zero()).then_some(side)
}

/// Returns whether a large lead has been ruled out. Having no favourite is not enough, since a
/// small sample never shows one.
fn is_shown_to_be_even(level: &Level, tally: &Tally, confidence: Confidence) -> bool {
    leader(level, tally, confidence).is_none_or(|(_, lead)| lead.interval[1] < EVEN_WITHIN)
}

/// Compares the battles of `expert` with `usual`, the tally of the experiment's own players. A change is not yet confirmed.
fn judge(level: &Level, usual: &Tally, tally: &Tally, confidence: Confidence) -> ExpertVerdict {
    let was = favourite(level, usual, Confidence::SINGLE);
    let now = favourite(level, tally, confidence);
    let side = now.or(was).unwrap_or(level.captains()[0]);
    let rate = |tally: &Tally| confidence.rate(tally.wins[side.index()], tally.games);
    let is_even = || {
        is_shown_to_be_even(level, tally, confidence)
            && is_shown_to_be_even(level, usual, Confidence::SINGLE)
    };
    match now == was {
        false if !rate(tally).overlaps(rate(usual)) => ExpertVerdict::Changes,
        true if now.is_some() || is_even() => ExpertVerdict::Holds,
        _ => ExpertVerdict::Unclear,
    }
}

/// Replays the level with `expert` on every side, for at most this many battles. Returns `None` if none was finished.
pub async fn under_expert(
    experiment: &Experiment,
    usual: &Tally,
    most_games: u64,
    executor: &impl Executor,
    progress: &Progress,
) -> Option<ExpertCheck> {
    let level = &experiment.subject.level;
    let experiment = &expert_check::with_experts(experiment, level);
    let is_plain = |findings: &Findings, confidence| {
        judge(level, usual, &findings.tallies[0], confidence) != ExpertVerdict::Unclear
    };
    let play = async |stage, first_seed| {
        let run = ExpertRun {
            experiment,
            variant: &experiment.subject,
            stage,
            first_seed,
            most_games,
        };
        let (mut findings, confidence) = run.play(executor, progress, is_plain).await;
        let tally = findings.tallies.remove(0);
        (
            judge(level, usual, &tally, confidence),
            favourite(level, &tally, confidence),
            tally,
        )
    };
    let first_seed = experiment.batch.first_seed;
    let (mut verdict, now, tally) = play("Playing as Hard (expert)", first_seed).await;
    let mut confirmation = None;
    if verdict == ExpertVerdict::Changes {
        let fresh_seed = first_seed.wrapping_add(most_games.max(experiment.batch.games));
        let (again, favourite, fresh) = play("Confirming as Hard (expert)", fresh_seed).await;
        if (again, favourite) != (verdict, now) {
            verdict = ExpertVerdict::Unclear;
        }
        confirmation = Some(fresh);
    }
    let summary = |tally: &Tally| experiment.summary(&experiment.subject, tally);
    (tally.games > 0).then(|| ExpertCheck {
        verdict,
        favourite: now.map(|side| level.side(side).name.clone()),
        summary: summary(&tally),
        confirmation: confirmation.as_ref().map(summary),
        not_played: expert_check::not_played(level),
    })
}
