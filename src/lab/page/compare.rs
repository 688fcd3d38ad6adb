//! Builds the page of a comparison.

use super::chart::in_percent;
use super::format::{amount, mean_of, points, rate};
use super::sim::{even_share, headline, mean, share};
use super::{Block, Chart, IntervalRow, Page};
use crate::battle::words::capitalised;
use crate::lab::findings::counterpart;
use crate::lab::results::{Comparison, MeasureChange, WinRateChange};
use crate::lab::statistics::Estimate;
use crate::lab::summary::{Count, Summary};
use crate::level::{Level, SideId};
use crate::table::{Cell, number, text};

/// Holds one side's id before and after the change, or `None` where that level lacks the side.
type Pair = [Option<SideId>; 2];

fn verdict(shift: &WinRateChange) -> String {
    let [low, high] = shift.interval.map(|end| 100.0 * end);
    let points = 100.0 * shift.difference;
    let meaning = match (shift.significant, points > 0.0) {
        (false, _) => "a change this small may be chance",
        (true, true) => "it wins more often",
        (true, false) => "it wins less often",
    };
    format!(
        "{}: {points:+.1} percentage points (95% interval: {low:+.1} to {high:+.1}); {meaning}.",
        shift.name
    )
}

/// This many of the figures that moved get a sentence.
const MOVED_IN_WORDS: usize = 4;

fn movement(change: &MeasureChange) -> String {
    let MeasureChange {
        is_share,
        difference,
        interval: interval @ [low, high],
        ..
    } = *change;
    let by = match is_share {
        true => format!(
            "{} percentage points",
            points(Estimate {
                value: difference,
                interval
            })
        ),
        false => format!("{difference:+.2} ({low:+.2} to {high:+.2})"),
    };
    let doubt = if change.significant {
        ""
    } else {
        " A change this small may be chance."
    };
    format!(
        "{} goes from {} to {}, a change of {by}.{doubt}",
        capitalised(mean_of(&change.label, is_share)),
        amount(change.base, is_share),
        amount(change.changed, is_share)
    )
}

fn happened(counts: &[Count]) -> Vec<(&String, u64)> {
    let all = counts.iter().map(|it| (&it.kind, it.count));
    all.filter(|&(_, count)| count > 0).collect()
}

/// Pairs up the sides that can win in either level.
fn pairs(levels @ [before, after]: [&Level; 2]) -> Vec<Pair> {
    let old = before
        .side_ids()
        .map(|side| [Some(side), counterpart(before, side, after)]);
    let new = after
        .side_ids()
        .filter(|&side| counterpart(after, side, before).is_none());
    let can_win = |pair: &Pair| {
        pair.iter()
            .zip(levels)
            .any(|(side, level)| side.is_some_and(|side| !level.is_neutral(side)))
    };
    old.chain(new.map(|side| [None, Some(side)]))
        .filter(can_win)
        .collect()
}

impl Page {
    pub(super) fn comparison(&mut self, levels: [&Level; 2], comparison: &Comparison) {
        let summaries @ [base, changed] = [&comparison.base, &comparison.changed];
        if comparison.differences.is_empty() {
            self.finding("The two levels are the same: there is no difference to measure.");
        } else {
            self.what_moved(comparison);
            self.heading("What was changed");
            self.blocks
                .push(Block::List(comparison.differences.clone()));
            self.heading("How the win rates change");
            self.verdicts(levels, comparison);
        }
        self.rates_side_by_side(levels, summaries);
        self.note(format!("Before: {}.", headline(base)));
        self.note(format!("After: {}.", headline(changed)));

        self.heading("How battles end");
        self.side_by_side("Ending", summaries, share, |summary| {
            summary
                .endings
                .iter()
                .map(|ending| (&ending.text, ending.count))
                .collect()
        });
        self.rounds(&[("Before", base), ("After", changed)]);
        self.participation(&[("Before", base), ("After", changed)]);
        self.heading("Averages for one battle");
        self.side_by_side("Survivors", summaries, mean, |summary| {
            summary
                .sides
                .iter()
                .map(|side| (&side.name, side.survivors))
                .collect()
        });
        self.side_by_side("Damage by", summaries, mean, |summary| {
            summary
                .weapons
                .iter()
                .map(|weapon| (&weapon.id, weapon.record.damage))
                .collect()
        });
        self.side_by_side("Put out by", summaries, mean, |summary| {
            happened(&summary.falls)
        });
        self.side_by_side("Deed", summaries, mean, |summary| happened(&summary.deeds));
        self.heading("After the change");
        self.takedowns(changed);
        self.house_rules(changed);
        self.blocks.push(Block::Replays(changed.notable.clone()));
    }

    fn what_moved(&mut self, comparison: &Comparison) {
        if let Some(change) = &comparison.measure {
            self.finding(movement(change));
        }
        let Some(moved) = &comparison.moved else {
            return;
        };
        self.heading("What moved most");
        let is_new = |change: &&MeasureChange| {
            comparison
                .measure
                .as_ref()
                .is_none_or(|it| it.label != change.label)
        };
        for change in moved.iter().filter(is_new).take(MOVED_IN_WORDS) {
            self.finding(movement(change));
        }
        if moved.is_empty() {
            self.finding("No general figure moved by more than chance explains.");
        }
    }

    fn verdicts(&mut self, levels: [&Level; 2], comparison: &Comparison) {
        if comparison.games > 0 && comparison.base.digest == comparison.changed.digest {
            self.finding("Every battle ended just as it did before.");
        }
        let shown: Vec<_> = pairs(levels)
            .into_iter()
            .filter_map(|[before, _]| before)
            .collect();
        let is_shown = |shift: &&WinRateChange| {
            shown
                .iter()
                .any(|&side| levels[0].side(side).name == shift.name)
        };
        for shift in comparison.sides.iter().filter(is_shown) {
            self.finding(verdict(shift));
        }
    }

    fn rates_side_by_side(&mut self, levels: [&Level; 2], summaries: [&Summary; 2]) {
        let mut bars = Vec::new();
        let mut rows = Vec::new();
        for pair in pairs(levels) {
            let mut names = Vec::new();
            let mut cells = Vec::new();
            for (place, when) in ["before", "after"].into_iter().enumerate() {
                let Some(side) = pair[place] else {
                    cells.push(number("-"));
                    continue;
                };
                let name = levels[place].side(side).name.as_str();
                let estimate = summaries[place].rate_of(side);
                names.push(name);
                cells.push(number(rate(estimate)));
                bars.push(IntervalRow {
                    label: format!("{name}, {when}"),
                    side,
                    estimate: in_percent(estimate),
                    is_faint: place == 0,
                });
            }
            names.dedup();
            cells.insert(0, text(names.join(", now ")));
            rows.push(cells);
        }
        self.chart(Chart::Intervals {
            axis: "Win rate (%), with its 95% interval".into(),
            rows: bars,
            mark: even_share(levels[1]),
        });
        self.table(&["Side", "Before", "After"], rows);
    }

    /// Adds a before-and-after table with a row for each named total in either summary.
    fn side_by_side<'a>(
        &mut self,
        heading: &str,
        summaries: [&'a Summary; 2],
        cell: fn(&Summary, u64) -> Cell,
        totals: impl Fn(&'a Summary) -> Vec<(&'a String, u64)>,
    ) {
        let totals = summaries.map(totals);
        let mut names = Vec::new();
        for (name, _) in totals.iter().flatten() {
            if !names.contains(name) {
                names.push(name);
            }
        }
        let rows = names.into_iter().map(|name| {
            let [before, after] = [0, 1].map(|place| {
                let own = totals[place].iter().filter(|(other, _)| *other == name);
                cell(summaries[place], own.map(|(_, total)| total).sum())
            });
            vec![text(name), before, after]
        });
        self.table(&[heading, "Before", "After"], rows);
    }
}
