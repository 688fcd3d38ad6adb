//! The command line parses arguments, runs a command and prints its output.

mod arguments;
#[cfg(all(target_family = "wasm", feature = "game"))]
mod browser;
mod check;
mod failure;
mod generate;
mod lab;
mod lab_output;
mod odds;
#[cfg(not(target_family = "wasm"))]
mod online;
mod run;
mod share;
mod solve;
mod squads;
mod subject;
mod voyage;

mod window;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::failure::{Failure, Interrupted};
use crate::level::printable;

/// Runs the `driftfire` command with the process's arguments.
pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = BufWriter::new(io::stdout());
    let result = dispatch(command, &mut out);
    match out.flush().map_err(Failure::from).and(result) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => ExitCode::from(crate::exit_status::INTERRUPTED),
        // A broken pipe means that the reader has all that it wants, as with `| head`.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let message = printable(&error.to_string());
            let _ = writeln!(
                io::stderr(),
                "{}{message}",
                if message.starts_with("error") {
                    ""
                } else {
                    "error: "
                }
            );
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Option<Command>, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        None => window::menu(),
        Some(Command::Play(play)) => window::play(&play),
        Some(Command::Edit(edit)) => window::edit(&edit),
        Some(Command::Check(check)) => check::check(&check, out),
        Some(Command::Run(run)) => run::run(&run, out),
        Some(Command::Odds(odds)) => odds::odds(&odds, out),
        Some(Command::Share(share)) => share.run(out),
        Some(Command::Solve(solve)) => solve.run(out),
        Some(Command::Lab(command)) => command.run(out),
        Some(Command::Generate(generate)) => generate.run(out),
        Some(Command::Squads(squads)) => squads.run(out),
        Some(Command::Prices(prices)) => prices.run(out),
        Some(Command::Voyage(voyages)) => voyages.run(out),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Online(command)) => command.run(out),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "driftfire", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// Returns what a lab command prints with `--json`, so that the window's tests can compare their results with it.
#[cfg(all(test, feature = "game"))]
pub fn lab_json(words: &[&str]) -> serde_json::Value {
    let Some(Command::Lab(command)) =
        Arguments::parse_from(["driftfire"].iter().chain(words)).command
    else {
        panic!("{words:?} is no lab command");
    };
    let experiment = command.experiment().unwrap();
    experiment.json(&experiment.run(&Default::default()).unwrap())
}
