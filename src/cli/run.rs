//! `driftfire run` plays a battle without the window.

use std::io::{self, Write};

use super::arguments::Run;
use super::failure::Failure;
use super::lab_output::Output;
use crate::ai::Computer;
use crate::battle::{
    Battle, BattleEvent, Effort, NamedOrder, Refusal, Save, Seat, json, read_orders, words,
};
use crate::lab::{Experiment, play_out};
use crate::level::Source;
use crate::share::Contents;
use crate::table::{Table, number, text};

pub fn run(arguments: &Run, out: &mut impl Write) -> Result<(), Failure> {
    let contents = match Contents::open(&arguments.subject.level)? {
        Contents::Question(experiment) => return answer(arguments, &experiment, out),
        contents => contents,
    };
    let Save {
        mut battle,
        mut table,
    } = arguments.subject.battle(
        contents,
        arguments.seed,
        0,
        arguments.dice.as_deref().unwrap_or(&[]),
    )?;
    if let Some(path) = &arguments.save {
        Save::check_destination(path)?;
    }
    let played = match &arguments.orders {
        Some(path) => {
            let source = Source::read(path)?;
            give_orders(&mut battle, &table.seats, &read_orders(&source)?)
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
    // The battle is saved before anything is printed, so that nothing is lost if the reader closes the pipe early.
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

/// Runs the lab question of a link.
fn answer(arguments: &Run, experiment: &Experiment, out: &mut impl Write) -> Result<(), Failure> {
    let is_as_sent = arguments.subject.changes.is_empty()
        && arguments.players.is_empty()
        && arguments.seed.is_none()
        && arguments.orders.is_none()
        && arguments.dice.is_none()
        && arguments.save.is_none();
    if !is_as_sent {
        return Err(
            "a lab question carries its own levels, players and seeds, so it takes only --json"
                .into(),
        );
    }
    let output = Output {
        json: arguments.json,
        ..Output::default()
    };
    output.run(experiment, out)
}

/// Gives each order of a list in turn. The list has no orders for neutral sides, so the computer plays those.
fn give_orders(battle: &mut Battle, seats: &[Seat], orders: &[NamedOrder]) -> Result<(), String> {
    let mut computer = None;
    let mut play_neutrals = |battle: &mut Battle| {
        let is_neutrals_turn = |battle: &Battle| {
            battle
                .view()
                .side
                .is_some_and(|side| battle.level().is_neutral(side))
        };
        if !is_neutrals_turn(battle) {
            return Ok(());
        }
        let computer =
            computer.get_or_insert_with(|| Computer::new(battle.view(), Effort::default()));
        play_out(battle, computer, seats, is_neutrals_turn)
            .map_err(|refusal| format!("--dice: {refusal}"))
    };
    for (place, named) in (1..).zip(orders) {
        play_neutrals(battle)?;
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
            refusal => failed(refusal.in_words(battle.level())),
        })?;
    }
    play_neutrals(battle)
}

fn print_log(battle: &Battle, out: &mut impl Write) -> io::Result<()> {
    let level = battle.level();
    let view = battle.view_for(None);
    writeln!(out, "{}, {}", level.header.name, words::luck(battle))?;
    let log = battle.history().log(None);
    for (place, event) in log.iter().map(|entry| &entry.event).enumerate() {
        let lead = match event {
            BattleEvent::Round(_) | BattleEvent::Over(_) => "\n",
            BattleEvent::Activation(_) | BattleEvent::Initiative(_) => "  ",
            _ => "    ",
        };
        writeln!(
            out,
            "{lead}{}",
            words::with_full_stop(words::sentence(level, event))
        )?;
        words::details(level, event)
            .iter()
            .try_for_each(|line| writeln!(out, "        {line}"))?;
        if let Some(sentence) = words::lost_goal(level, &log[..=place]) {
            writeln!(out, "    {sentence}")?;
        }
    }
    if let Some(decider) = view.decider() {
        writeln!(
            out,
            "\n{} must decide next.",
            level.combatant(decider.id()).name
        )?;
    }
    let rows = view.combatants().map(|combatant| {
        let states = [
            (
                combatant.health.out,
                words::absence(combatant).unwrap_or_default(),
            ),
            (combatant.posture.prone, "prone"),
            (combatant.is_drifting(), "drifting"),
        ];
        let state = states
            .iter()
            .filter(|state| state.0)
            .map(|state| state.1)
            .chain(
                view.tags_of(combatant.id())
                    .iter()
                    .map(|held| level.house_rules.tag(held.tag)),
            )
            .collect::<Vec<_>>()
            .join(", ");
        let name = &level.combatant(combatant.id()).name;
        vec![
            text(name),
            text(&level.side(combatant.side()).name),
            text(combatant.at()),
            number(combatant.health.hp),
            text(state),
        ]
    });
    Table::new(&["Name", "Side", "At", "Hit points", ""], rows).print(out)
}
