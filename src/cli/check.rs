//! `driftfire check` reports every problem in a level, squad or voyage, or lists its contents if it has none.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::Check;
use super::failure::Failure;
use super::subject::{Changes, WarningPrinter, level_source};
use super::{squads, voyage};
use crate::battle::words;
use crate::level::{CombatantSpec, Format, Level, Squad, WeaponId, printable};
use crate::table::{Table, number, text};
use crate::voyage::Script;

pub fn check(arguments: &Check, out: &mut impl Write) -> Result<(), Failure> {
    let mut failures = Vec::new();
    for path in &arguments.levels {
        let mut report = Vec::new();
        match check_one(path, &arguments.changes, &mut report) {
            Ok(()) => out.write_all(&report)?,
            Err(failure) => failures.push(failure.to_string()),
        }
    }
    if failures.is_empty() {
        Ok(())
    } else {
        Err(failures.join("\n\n").into())
    }
}

fn check_one(path: &Path, changes: &Changes, out: &mut impl Write) -> Result<(), Failure> {
    let source = level_source(path)?;
    let label = printable(&source.label);
    match Format::of(&source.parse()?) {
        Some(Format::Squad) => squads::roster(&label, &Squad::read(&source)?, out)?,
        Some(Format::Voyage) => voyage::summary(&label, &Script::read(&source)?, out)?,
        _ => {
            let mut printer = WarningPrinter::default();
            let level = printer.load(&source, changes)?;
            roster(&label, &level, printer.count(), out)?;
        }
    }
    Ok(())
}

fn roster(label: &str, level: &Level, warnings: usize, out: &mut impl Write) -> io::Result<()> {
    let verdict = if warnings == 0 {
        "no problems".into()
    } else {
        words::count(warnings as i64, "warning")
    };
    writeln!(
        out,
        "{label}: {}, {} × {}, {verdict}",
        level.header.name,
        level.map.width(),
        level.map.height()
    )?;
    for side in level.side_ids() {
        let members = || level.members(side).map(|id| level.combatant(id));
        let credits: i64 = members().map(|member| member.credits(level)).sum();
        let points: i32 = members()
            .map(|member| member.kata_points(&level.rules))
            .sum();
        let size = words::count(members().count() as i64, "combatant");
        let allegiance = match &level.side(side).allegiance.team {
            Some(team) => format!(" (team {team})"),
            None if level.is_neutral(side) => " (neutral)".into(),
            None => String::new(),
        };
        write!(
            out,
            "\n{}{allegiance}: {size}, {}, {}\nAt squad prices: {}",
            level.side(side).name,
            words::count(credits, "credit"),
            words::count(points, "kata point"),
            level.points(side)
        )?;
        level
            .side(side)
            .goals
            .iter()
            .try_for_each(|&goal| write!(out, "\nGoal: {}", words::goal(level, goal)))?;
        let row = |c: &CombatantSpec| {
            vec![
                text(&c.name),
                number(c.profile.hp),
                number(c.credits(level)),
                number(c.kata_points(&level.rules)),
                text(kit(level, c)),
            ]
        };
        Table::new(
            &["Name", "Hit points", "Credits", "Kata points", "Kit"],
            members().map(row),
        )
        .print(out)?;
    }
    let rules: Vec<_> = level
        .house_rules
        .enabled_rules()
        .map(|(_, rule)| &*rule.name)
        .collect();
    if !rules.is_empty() {
        writeln!(out, "\nHouse rules: {}", rules.join(", "))?;
    }
    writeln!(out)
}

fn kit(level: &Level, combatant: &CombatantSpec) -> String {
    let weapons = combatant
        .carried
        .iter()
        .filter(|carried| carried.weapon != WeaponId::UNARMED)
        .map(|carried| {
            let weapon = level.weapon(carried.weapon);
            if weapon.grenade().is_some() && carried.loaded > 1 {
                format!("{} × {}", weapon.name, carried.loaded)
            } else {
                weapon.name.clone()
            }
        });
    weapons
        .chain(combatant.armour_name())
        .collect::<Vec<_>>()
        .join(", ")
}
