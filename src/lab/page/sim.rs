//! Builds the page of a simulation, including the parts that a comparison also uses.

use std::cmp::Reverse;

use super::chart::in_percent;
use super::format::{commonest_ending, percent, rate, win_rates};
use super::{BarSeries, Block, Chart, IntervalRow, Page};
use crate::battle::words::{Record, count};
use crate::lab::summary::{Count, Summary};
use crate::level::Level;
use crate::table::{Cell, number, text};

/// Rounds are grouped so that their table has at most this many rows.
const MAX_ROUND_ROWS: u32 = 20;
/// A combatant's row names at most this many of the attackers who put it out.
const NAMED_ATTACKERS: usize = 4;

pub fn headline(summary: &Summary) -> String {
    format!(
        "{}, {} ({}), {:.2} rounds on average",
        count(summary.games as i64, "battle"),
        count(summary.draws as i64, "draw"),
        percent(summary.per_battle(summary.draws)),
        summary.mean_rounds
    )
}

pub fn mean(summary: &Summary, total: u64) -> Cell {
    number(format!("{:.2}", summary.per_battle(total)))
}

pub fn share(summary: &Summary, battles: u64) -> Cell {
    number(percent(summary.per_battle(battles)))
}

/// Returns the win rate, as a percentage, that each team would have on a perfectly even level.
pub fn even_share(level: &Level) -> f64 {
    100.0 / level.captains().len() as f64
}

impl Page {
    pub(super) fn summary(&mut self, level: &Level, summary: &Summary) {
        self.win_rates(level, summary);
        self.heading("How battles end");
        let endings = summary.endings.iter().map(|ending| {
            let rounds = number(format!("{:.1}", ending.mean_rounds));
            vec![
                text(&ending.text),
                number(ending.count),
                share(summary, ending.count),
                rounds,
            ]
        });
        self.table(
            &["Ending", "Battles", "Share", "Average length (rounds)"],
            endings,
        );
        self.rounds(&[("Battles", summary)]);
        self.participation(&[("Value", summary)]);
        self.heading("Who puts out whom");
        self.takedowns(summary);
        self.heading("Averages for one battle");
        self.records(summary);
        self.house_rules(summary);
        self.blocks.push(Block::Replays(summary.notable.clone()));
    }

    fn win_rates(&mut self, level: &Level, summary: &Summary) {
        let contenders = || level.contenders().iter();
        self.finding(format!("Win rates: {}.", win_rates(level, summary)));
        self.blocks
            .extend(commonest_ending(summary).map(Block::Finding));
        let row = |side| IntervalRow {
            label: level.side(side).name.clone(),
            side,
            estimate: in_percent(summary.rate_of(side)),
            is_faint: false,
        };
        self.chart(Chart::Intervals {
            axis: "Win rate (%), with its 95% interval".into(),
            rows: contenders().map(row).collect(),
            mark: even_share(level),
        });
        self.note(format!("{}.", headline(summary)));
        let sides = level.side_ids().zip(&summary.sides).map(|(side, result)| {
            let members = level.members(side).count();
            let (wins, win_rate) = if level.is_neutral(side) {
                (number("-"), number("neutral"))
            } else {
                (
                    number(result.rate.wins),
                    number(rate(result.rate.estimate())),
                )
            };
            let survivors = number(format!(
                "{:.2} of {members}",
                summary.per_battle(result.survivors)
            ));
            vec![text(&result.name), wins, win_rate, survivors]
        });
        self.table(
            &["Side", "Wins", "Win rate (95% interval)", "Survivors"],
            sides,
        );
        self.note(format!(
            "The side that acts first wins {} of the battles that are not drawn.",
            rate(summary.first_mover.estimate())
        ));
        self.note(format!(
            "A battle has {:.1} pushes on average. {} of gun attacks hit, and {} of battles have a gun attack in round 1.",
            summary.per_battle(summary.pushes),
            percent(summary.gun_hits as f64 / summary.gun_attacks.max(1) as f64),
            percent(summary.per_battle(summary.first_round_gunfights)),
        ));
    }

    /// Adds a chart and a table of the rounds that battles end in, for each named summary. All but
    /// the last summary are drawn faintly.
    pub(super) fn rounds(&mut self, summaries: &[(&'static str, &Summary)]) {
        let all = || {
            summaries
                .iter()
                .flat_map(|(_, summary)| &summary.rounds)
                .map(|ended| ended.round)
        };
        let Some((first, last)) = all().min().zip(all().max()) else {
            return;
        };
        let series = summaries
            .iter()
            .enumerate()
            .map(|(place, &(name, summary))| BarSeries {
                name,
                is_faint: place + 1 < summaries.len(),
                shares: summary
                    .rounds
                    .iter()
                    .map(|ended| [ended.round.into(), 100.0 * summary.per_battle(ended.count)])
                    .collect(),
            });
        self.chart(Chart::Rounds(series.collect()));
        let width = (first.abs_diff(last) + 1).div_ceil(MAX_ROUND_ROWS) as usize;
        let rows = (first..=last).step_by(width).map(|from| {
            let to = last.min(from + width as i32 - 1);
            let label = if to == from {
                from.to_string()
            } else {
                format!("{from} to {to}")
            };
            let shares = summaries.iter().map(|(_, summary)| {
                let within = summary
                    .rounds
                    .iter()
                    .filter(|ended| (from..=to).contains(&ended.round));
                share(summary, within.map(|ended| ended.count).sum())
            });
            [number(label)].into_iter().chain(shares).collect()
        });
        let names = summaries.iter().map(|(name, _)| *name);
        self.table(
            &["Ends in round"]
                .into_iter()
                .chain(names)
                .collect::<Vec<_>>(),
            rows,
        );
    }

    /// Adds a table of whether everyone got to play and how close the battles were, with a column
    /// for each named summary.
    pub(super) fn participation(&mut self, summaries: &[(&'static str, &Summary)]) {
        const MEASURES: [&str; 7] = [
            "Battles in which someone is out before acting",
            "Battles in which a whole side is out before acting",
            "Battles in which someone is out before it could attack",
            "Rounds that someone spends without acting",
            "Longest run of one side's actions, on average",
            "Changes of lead in a battle",
            "Battles won from behind",
        ];
        let column = |(_, summary): &(&str, &Summary)| {
            let found = summary.participation?;
            let idle = found.idle_rounds as f64 / found.whole_rounds.max(1) as f64;
            Some([
                share(summary, found.out_before_acting),
                share(summary, found.side_out_before_acting),
                share(summary, found.out_before_full_action),
                number(percent(idle)),
                mean(summary, found.longest_runs),
                mean(summary, found.lead_changes),
                share(summary, found.wins_from_behind),
            ])
        };
        let Some(columns) = summaries.iter().map(column).collect::<Option<Vec<_>>>() else {
            return;
        };
        let rows = MEASURES.iter().enumerate().map(|(row, measure)| {
            let cells = columns.iter().map(|column| column[row].clone());
            [text(measure)].into_iter().chain(cells).collect()
        });
        let names = summaries.iter().map(|(name, _)| *name);
        let headings: Vec<_> = ["Measure"].into_iter().chain(names).collect();
        self.heading("Who gets to play");
        self.table(&headings, rows);
    }

    pub(super) fn takedowns(&mut self, summary: &Summary) {
        let rows = summary.combatants.iter().map(|combatant| {
            let mut attackers: Vec<_> = summary
                .put_out
                .iter()
                .filter(|put| put.who == combatant.name)
                .collect();
            attackers.sort_by_key(|put| Reverse(put.count));
            let others: u64 = attackers
                .iter()
                .skip(NAMED_ATTACKERS)
                .map(|put| put.count)
                .sum();
            let named = attackers
                .iter()
                .take(NAMED_ATTACKERS)
                .map(|put| (put.by.as_deref().unwrap_or("nobody"), put.count));
            let shares = named
                .chain((others > 0).then_some(("others", others)))
                .map(|(by, battles)| format!("{by} {}", percent(summary.per_battle(battles))));
            vec![
                text(&combatant.name),
                share(summary, summary.games.saturating_sub(combatant.falls)),
                text(shares.collect::<Vec<_>>().join(", ")),
            ]
        });
        self.table(&["Combatant", "Survives", "Is put out by"], rows);
    }

    fn records(&mut self, summary: &Summary) {
        let record = |it: &Record| {
            [it.attacks, it.hits, it.damage, it.kills].map(|total| mean(summary, total))
        };
        let combatants = summary.combatants.iter().map(|combatant| {
            let mut row = vec![text(&combatant.name), text(&combatant.side)];
            row.extend(record(&combatant.record));
            row.push(mean(summary, combatant.falls));
            row
        });
        self.table(
            &[
                "Combatant",
                "Side",
                "Attacks",
                "Hits",
                "Damage",
                "Enemies put out",
                "Is put out",
            ],
            combatants,
        );
        let weapons = summary.weapons.iter();
        let weapons = weapons.map(|weapon| {
            [text(&weapon.id)]
                .into_iter()
                .chain(record(&weapon.record))
                .collect()
        });
        self.table(
            &["Weapon", "Attacks", "Hits", "Damage", "Enemies put out"],
            weapons,
        );
        let counts = |counts: &[Count]| {
            let happened = counts.iter().filter(|it| it.count > 0);
            happened
                .map(|it| vec![text(&it.kind), mean(summary, it.count)])
                .collect::<Vec<_>>()
        };
        self.table(&["Put out by", "Times"], counts(&summary.falls));
        self.table(&["Deed", "Times"], counts(&summary.deeds));
    }

    pub(super) fn house_rules(&mut self, summary: &Summary) {
        let rules = summary.house_rules.iter();
        self.table(
            &["House rule", "Times in a battle"],
            rules.map(|rule| vec![text(&rule.name), mean(summary, rule.count)]),
        );
    }
}
