//! What a web page can call, in place of a command line.

use clap::Parser;
use wasm_bindgen::prelude::*;

use super::arguments::Run;
use crate::game::{self, Opening};

/// Starts the game on the page's canvas.
#[wasm_bindgen]
pub fn play() -> Result<(), String> {
    game::open(Opening::Menu)
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct RunCommand {
    #[command(flatten)]
    run: Run,
}

/// Returns what `driftfire run` prints for these arguments. The browser's tests hold this to the native game.
#[wasm_bindgen]
pub fn run(arguments: Vec<String>) -> Result<String, String> {
    let command = RunCommand::try_parse_from(arguments).map_err(|error| error.to_string())?;
    let mut printed = Vec::new();
    super::run::run(&command.run, &mut printed).map_err(|failure| failure.to_string())?;
    Ok(String::from_utf8_lossy(&printed).into())
}
