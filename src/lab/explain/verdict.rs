//! Finds which team a level favours, and whether it still does when `expert` plays every side.

use std::cmp::Reverse;

use crate::battle::Seat;
use crate::lab::executor::Executor;
use crate::lab::results::{ExpertCheck, ExpertVerdict};
use crate::lab::statistics::{Confidence, Estimate};
use crate::lab::tally::Tally;
use crate::lab::{Experiment, LevelSetup, Progress, Study};
use crate::level::{Level, SideId};

/// A favourite leads the next team's win rate by at least this much, as 55% does against 45%.
const MIN_LEAD: f64 = 0.1;
/// A level counts as even only when a lead of this size, such as 60% against 40%, has been ruled out.
const EVEN_WITHIN: f64 = 0.2;

/// Returns the first side of the team with the most wins, and that team's lead over the next.
fn leader(level: &Level, tally: &Tally) -> Option<(SideId, Estimate)> {
    let wins = |side: SideId| tally.wins[side.index()];
    let mut teams = level.captains();
    teams.sort_by_key(|&side| Reverse(wins(side)));
    let [first, second, ..] = teams[..] else {
        return None;
    };
    let lead = Confidence::SINGLE.paired_difference(wins(first), wins(second), tally.games);
    Some((first, lead))
}

/// Returns the first side of the team that clearly leads, if any team does.
pub fn favourite(level: &Level, tally: &Tally) -> Option<SideId> {
    let (side, lead) = leader(level, tally)?;
    (lead.value >= MIN_LEAD && lead.excludes_zero()).then_some(side)
}

/// Returns whether a large lead has been ruled out. Having no favourite is not enough, since a
/// small sample never shows one.
fn is_shown_to_be_even(level: &Level, tally: &Tally) -> bool {
    leader(level, tally).is_none_or(|(_, lead)| lead.interval[1] < EVEN_WITHIN)
}

/// Replays the level with `expert` on every side, and compares the result with `usual`, the tally
/// of the experiment's own players. Returns `None` if no battle was finished.
pub async fn under_expert(
    experiment: &Experiment,
    usual: &Tally,
    games: u64,
    executor: &impl Executor,
    progress: &Progress,
) -> Option<ExpertCheck> {
    let level = &experiment.subject.level;
    let mut experiment = experiment.clone();
    for side in level.contenders().iter() {
        let name = level.side(side).name.clone();
        experiment.batch.players.seats.insert(name, Seat::Expert);
    }
    let version: LevelSetup = experiment.version(&experiment.subject);
    let play = async |stage, first_seed| {
        progress.begin(stage, games);
        let study = Study {
            games,
            first_seed,
            ..experiment.study(vec![version.clone()])
        };
        executor.tally(&study, progress).await
    };
    let first_seed = experiment.batch.first_seed;
    let tally =
        Some(play("Playing as Hard (expert)", first_seed).await).filter(|tally| tally.games > 0)?;

    let was = favourite(level, usual);
    let now = favourite(level, &tally);
    let side = now.or(was).unwrap_or(level.captains()[0]);
    let rate = |tally: &Tally| Estimate::rate(tally.wins[side.index()], tally.games);
    let has_changed = |tally: &Tally| {
        favourite(level, tally) == now && now != was && !rate(tally).overlaps(rate(usual))
    };
    let fresh_seed = first_seed.wrapping_add(games.max(experiment.batch.games));
    let confirmation = match has_changed(&tally) {
        true => Some(play("Confirming as Hard (expert)", fresh_seed).await),
        false => None,
    };
    let is_sure =
        now.is_some() || (is_shown_to_be_even(level, &tally) && is_shown_to_be_even(level, usual));
    let verdict = if confirmation
        .as_ref()
        .is_some_and(|fresh| fresh.games == games && has_changed(fresh))
    {
        ExpertVerdict::Changes
    } else if now == was && is_sure {
        ExpertVerdict::Holds
    } else {
        ExpertVerdict::Unclear
    };
    let summary = |tally: &Tally| experiment.summary(&experiment.subject, tally);
    Some(ExpertCheck {
        verdict,
        favourite: now.map(|side| level.side(side).name.clone()),
        summary: summary(&tally),
        confirmation: confirmation.as_ref().map(summary),
    })
}
