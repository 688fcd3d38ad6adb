//! `driftfire run`: a battle without the window.

use std::io::{self, Write};

use super::Failure;
use super::arguments::Run;
use super::table::{Table, number, text};
use crate::ai::Computer;
use crate::battle::{
    Battle, BattleEvent, NamedOrder, Refusal, Save, Seat, json, read_orders, words,
};
use crate::lab::play_out;
use crate::level::Source;

pub fn run(arguments: &Run, out: &mut impl Write) -> Result<(), Failure> {
    let Save {
        mut battle,
        mut table,
    } = arguments
        .subject
        .battle(arguments.seed, 0, arguments.dice.as_deref().unwrap_or(&[]))?;
    if let Some(path) = &arguments.save {
        Save::check_destination(path)?;
    }
    let played = match &arguments.orders {
        Some(path) => {
            let source = Source::read(path)?;
            give(&mut battle, &read_orders(&source)?)
                .map_err(|cause| format!("{}: {cause}", source.label))
        }
        None => {
            arguments
                .players
                .seat(battle.level(), &mut table.seats, Seat::Person)?;
            table.effort = arguments.players.effort.unwrap_or(table.effort);
            let mut computer = Computer::new(battle.view(), table.effort);
            play_out(&mut battle, &mut computer, &table.seats, |_| true)
                .map_err(|refusal| format!("--dice: {refusal}"))
        }
    };
    // Saved before anything is printed, so that a reader who stops early loses nothing.
    if let (Ok(()), Some(path)) = (&played, &arguments.save) {
        Save::write(&battle, &table, path)?;
    }
    if arguments.json {
        let events = battle
            .history()
            .log(None)
            .iter()
            .map(|entry| json::event(battle.level(), &entry.event));
        events
            .chain(played.is_ok().then(|| json::state(&battle)))
            .try_for_each(|line| writeln!(out, "{line}"))?;
    } else {
        print_log(&battle, out)?;
    }
    Ok(played?)
}

fn give(battle: &mut Battle, orders: &[NamedOrder]) -> Result<(), String> {
    for (place, named) in (1..).zip(orders) {
        let who = battle
            .view()
            .decider()
            .map(|decider| format!(" for {}", battle.level().combatant(decider.id()).name));
        let failed = |cause: String| {
            format!(
                "order {place}{}: {cause} (the order is to {})",
                who.as_deref().unwrap_or(""),
                words::order(named)
            )
        };
        let order = named.clone().resolve(battle.level()).map_err(failed)?;
        battle.order(order).map_err(|refusal| match refusal {
            Refusal::WrongFace(wrong) => failed(format!("--dice: {wrong}")),
            refusal => failed(refusal.to_string()),
        })?;
    }
    Ok(())
}

fn print_log(battle: &Battle, out: &mut impl Write) -> io::Result<()> {
    let level = battle.level();
    let view = battle.view_for(None);
    writeln!(out, "{}, seed {}", level.header.name, battle.history().seed)?;
    for event in battle.history().log(None).iter().map(|entry| &entry.event) {
        let lead = match event {
            BattleEvent::Round(_) | BattleEvent::Over(_) => "\n",
            BattleEvent::Activation(_) | BattleEvent::Initiative(_) => "  ",
            _ => "    ",
        };
        writeln!(out, "{lead}{}.", words::sentence(level, event))?;
        words::details(level, event)
            .iter()
            .try_for_each(|line| writeln!(out, "        {line}"))?;
    }
    if let Some(decider) = view.decider() {
        writeln!(
            out,
            "\n{} must decide next.",
            level.combatant(decider.id()).name
        )?;
    }
    let rows = view.fighters().map(|fighter| {
        let states = [
            (fighter.health.out, "out"),
            (fighter.posture.prone, "prone"),
            (fighter.is_drifting(), "drifting"),
        ];
        let state = states
            .iter()
            .filter(|state| state.0)
            .map(|state| state.1)
            .collect::<Vec<_>>()
            .join(", ");
        let name = &level.combatant(fighter.id()).name;
        vec![
            text(name),
            text(&level.side(fighter.side()).name),
            text(fighter.at()),
            number(fighter.health.hp),
            text(state),
        ]
    });
    Table::new(&["Name", "Side", "At", "Hit points", ""], rows).print(out)
}
