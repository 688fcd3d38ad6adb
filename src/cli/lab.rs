//! `driftfire sim`, `compare` and `sweep`.

use std::io::{self, Write};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::Failure;
use super::arguments::{Batch, Changes, SweepBatch, WarningPrinter, level_source};
use super::table::{Cell, Table, number, text};
use crate::battle::words::{Record, count};
use crate::lab::report::{Count, Rate, Shift, Summary};
use crate::lab::{Findings, Progress};
use crate::level::printable;

const CSV_HEADINGS: [&str; 8] = [
    "side",
    "games",
    "wins",
    "win_rate",
    "low",
    "high",
    "draws",
    "mean_rounds",
];

struct Results {
    findings: Findings,
    summaries: Vec<Summary>,
    first: Arc<crate::level::Level>,
}

/// Plays the batch on the level as each list of changes leaves it, until done or interrupted.
fn play(batch: &Batch, versions: &[Changes]) -> Result<Results, Failure> {
    let source = level_source(&batch.subject.level)?;
    let mut warner = WarningPrinter::default();
    let levels = versions
        .iter()
        .map(|changes| warner.load(&source, changes))
        .collect::<Result<_, _>>()?;
    let study = batch.study(levels)?;
    let progress = Arc::new(Progress::new(&study));
    let interrupted = progress.clone();
    ctrlc::set_handler(move || interrupted.stop())?;
    let bar = ProgressBar::new(study.games).with_style(ProgressStyle::with_template(
        "{wide_bar} {pos}/{len} battles, {eta} left",
    )?);
    study.run_watched(&progress, || bar.set_position(progress.findings().games()));
    bar.finish_and_clear();
    let findings = progress.findings().clone();
    if findings.games() < study.games {
        writeln!(
            io::stderr(),
            "Stopped after {} of {} battles.",
            findings.games(),
            study.games
        )?;
    }
    let summarise = |((level, tally), changes): ((&Arc<_>, _), &Changes)| {
        let mut summary = Summary::new(level, tally);
        for replay in &mut summary.notable {
            replay.command = replay_command(batch, changes, replay.seed);
        }
        summary
    };
    let summaries = study
        .levels
        .iter()
        .zip(&findings.tallies)
        .zip(versions)
        .map(summarise)
        .collect();
    Ok(Results {
        findings,
        summaries,
        first: study.levels[0].clone(),
    })
}

fn replay_command(batch: &Batch, changes: &Changes, seed: u64) -> String {
    let quoted = |word: &str| match word
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "_-./=".contains(c))
    {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    // Anything that begins with a dash would be taken for a flag.
    let flag = |name: &str, value: &str| {
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!(" --{name}{joint}{}", quoted(value))
    };
    let packs = changes
        .with
        .iter()
        .map(|pack| flag("with", &pack.to_string_lossy()));
    let sets = packs.chain(
        changes
            .set
            .iter()
            .map(|change| flag("set", &change.to_string())),
    );
    let players = batch.players.ai.iter().map(|player| flag("ai", player));
    let path = batch.subject.level.to_string_lossy();
    let level = quoted(&format!(
        "{}{path}",
        if path.starts_with('-') { "./" } else { "" }
    ));
    printable(&format!(
        "driftfire run {level} --seed {seed}{}",
        sets.chain(players).collect::<String>()
    ))
}

pub fn sim(batch: &Batch, out: &mut impl Write) -> Result<(), Failure> {
    let results = play(batch, std::slice::from_ref(&batch.subject.changes))?;
    let summary = &results.summaries[0];
    if batch.json {
        writeln!(out, "{}", json!(summary))?;
        return Ok(());
    }
    if batch.csv {
        return Ok(Table::new(&CSV_HEADINGS, csv_rows(summary)).csv(out)?);
    }
    let games = summary.games.max(1) as f64;
    let each = |count: u64| number(format!("{:.2}", count as f64 / games));
    writeln!(out, "{}: {}", results.first.header.name, headline(summary))?;
    let sides = summary.sides.iter().map(|side| {
        vec![
            text(&side.name),
            number(side.rate.wins),
            number(rate(side.rate)),
        ]
    });
    Table::new(&["Side", "Wins", "Win rate (95%)"], sides).print(out)?;
    writeln!(
        out,
        "\nThe side that acts first wins {} of decided battles.\n{}\n\nMeans for one battle:",
        rate(summary.first_mover),
        summary.liveliness()
    )?;
    let record = |r: &Record| [r.attacks, r.hits, r.damage, r.kills].map(each);
    let combatants = summary.combatants.iter();
    let rows = combatants.map(|c| {
        [text(&c.name), text(&c.side)]
            .into_iter()
            .chain(record(&c.record))
            .chain([each(c.falls)])
            .collect()
    });
    Table::new(
        &[
            "Combatant",
            "Side",
            "Attacks",
            "Hits",
            "Damage",
            "Kills",
            "Falls",
        ],
        rows,
    )
    .print(out)?;
    let rows = summary.weapons.iter().map(|weapon| {
        [text(&weapon.id)]
            .into_iter()
            .chain(record(&weapon.record))
            .collect()
    });
    Table::new(&["Weapon", "Attacks", "Hits", "Damage", "Kills"], rows).print(out)?;
    let counts = |counts: &[Count]| {
        counts
            .iter()
            .filter(|c| c.count > 0)
            .map(|c| vec![text(c.kind), each(c.count)])
            .collect::<Vec<_>>()
    };
    Table::new(&["Fell to", "Falls"], counts(&summary.falls)).print(out)?;
    Table::new(&["Deed", "Times"], counts(&summary.deeds)).print(out)?;
    print_house_rules(summary, out)?;
    Ok(print_notable(summary, out)?)
}

pub fn compare(batch: &Batch, out: &mut impl Write) -> Result<(), Failure> {
    let results = play(batch, &[Changes::default(), batch.subject.changes.clone()])?;
    let shifts = Shift::between(&results.first, &results.findings);
    let base = &results.summaries[0];
    let changed = &results.summaries[1];
    if batch.json {
        writeln!(
            out,
            "{}",
            json!({"games": base.games, "sides": shifts, "base": base, "changed": changed})
        )?;
        return Ok(());
    }
    let sides = base.sides.iter().zip(&changed.sides).zip(&shifts);
    if batch.csv {
        let rows = sides.map(|((before, after), shift)| {
            let figures = [
                before.rate.win_rate,
                after.rate.win_rate,
                shift.difference,
                shift.interval[0],
                shift.interval[1],
            ];
            [text(&shift.name), number(base.games)]
                .into_iter()
                .chain(figures.map(number))
                .chain([text(shift.significant)])
                .collect()
        });
        return Ok(Table::new(
            &[
                "side",
                "games",
                "base",
                "changed",
                "difference",
                "low",
                "high",
                "significant",
            ],
            rows,
        )
        .csv(out)?);
    }
    writeln!(
        out,
        "Without the change: {}\nWith the change:    {}",
        headline(base),
        headline(changed)
    )?;
    let rows = sides.map(|((before, after), _)| {
        vec![
            text(&before.name),
            number(rate(before.rate)),
            number(rate(after.rate)),
        ]
    });
    Table::new(&["Side", "Without", "With"], rows).print(out)?;
    writeln!(out)?;
    shifts
        .iter()
        .try_for_each(|shift| writeln!(out, "{}", shift.verdict()))?;
    let damage = |summary: &Summary, id: &str| {
        let total = summary
            .weapons
            .iter()
            .find(|weapon| weapon.id == id)
            .map_or(0, |weapon| weapon.record.damage);
        number(format!("{:.2}", total as f64 / summary.games.max(1) as f64))
    };
    let ids: std::collections::BTreeSet<_> = base
        .weapons
        .iter()
        .chain(&changed.weapons)
        .map(|weapon| &weapon.id)
        .collect();
    let rows = ids
        .into_iter()
        .map(|id| vec![text(id), damage(base, id), damage(changed, id)]);
    Table::new(&["Damage in a battle", "Without", "With"], rows).print(out)?;
    print_house_rules(changed, out)?;
    Ok(print_notable(changed, out)?)
}

pub fn sweep(arguments: &SweepBatch, out: &mut impl Write) -> Result<(), Failure> {
    let batch = &arguments.batch;
    let changes = arguments.vary.changes(arguments.step)?;
    let versions: Vec<_> = changes
        .iter()
        .map(|change| {
            let mut version = batch.subject.changes.clone();
            version.set.push(change.clone());
            version
        })
        .collect();
    let results = play(batch, &versions)?;
    let points = changes
        .iter()
        .map(|change| &change.value)
        .zip(&results.summaries);
    if batch.json {
        let point = |(value, summary): (&String, &Summary)| {
            let mut point = json!({"value": value.parse::<Value>().ok()});
            if let Some((point, rest)) = point.as_object_mut().zip(json!(summary).as_object_mut()) {
                point.append(rest);
            }
            point
        };
        writeln!(
            out,
            "{}",
            json!({"path": arguments.vary.path, "results": points.map(point).collect::<Vec<_>>()})
        )?;
        return Ok(());
    }
    if batch.csv {
        let rows = points.flat_map(|(value, summary)| {
            csv_rows(summary).map(move |row| [number(value)].into_iter().chain(row).collect())
        });
        return Ok(Table::new(&[&["value"], &CSV_HEADINGS[..]].concat(), rows).csv(out)?);
    }
    writeln!(
        out,
        "{}: {} battles for each value, with 95% intervals",
        printable(&arguments.vary.path),
        results.findings.games()
    )?;
    let sides = results.first.sides.iter().map(|side| side.name.as_str());
    let headings: Vec<_> = ["Value"]
        .into_iter()
        .chain(sides)
        .chain(["Draws", "Rounds"])
        .collect();
    let rows = points.map(|(value, summary)| {
        let rates = summary.sides.iter().map(|side| number(rate(side.rate)));
        [number(value)]
            .into_iter()
            .chain(rates)
            .chain([
                number(summary.draws),
                number(format!("{:.2}", summary.mean_rounds)),
            ])
            .collect()
    });
    Ok(Table::new(&headings, rows).print(out)?)
}

fn headline(summary: &Summary) -> String {
    let draws = 100.0 * summary.draws as f64 / summary.games.max(1) as f64;
    format!(
        "{}, {} ({draws:.1}%), {:.2} rounds on average",
        count(summary.games as i64, "battle"),
        count(summary.draws as i64, "draw"),
        summary.mean_rounds
    )
}

fn rate(rate: Rate) -> String {
    format!(
        "{:.1}% ({:.1} to {:.1})",
        100.0 * rate.win_rate,
        100.0 * rate.interval[0],
        100.0 * rate.interval[1]
    )
}

fn csv_rows(summary: &Summary) -> impl Iterator<Item = Vec<Cell>> {
    summary.sides.iter().map(|side| {
        let Rate {
            wins,
            win_rate,
            interval: [low, high],
        } = side.rate;
        let draws = number(summary.draws);
        let rounds = number(summary.mean_rounds);
        vec![
            text(&side.name),
            number(summary.games),
            number(wins),
            number(win_rate),
            number(low),
            number(high),
            draws,
            rounds,
        ]
    })
}

fn print_house_rules(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    if summary.house_rules.is_empty() {
        return Ok(());
    }
    let each = |count: u64| number(format!("{:.2}", count as f64 / summary.games.max(1) as f64));
    let rows = summary
        .house_rules
        .iter()
        .map(|rule| vec![text(&rule.name), each(rule.count)]);
    Table::new(&["House rule", "Times in a battle"], rows).print(out)
}

fn print_notable(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let rows = summary
        .notable
        .iter()
        .map(|replay| vec![text(replay.kind), text(&replay.command)]);
    Table::new(&["Worth watching", "Replay"], rows).print(out)
}
