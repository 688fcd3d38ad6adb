//! `driftfire solve` prints a shortest list of orders that wins a level for its first side.

use std::io::{self, Write};

use clap::Args;

use super::failure::Failure;
use super::subject::Subject;
use crate::level::printable;
use crate::solver::{self, MAX_WORK, Verdict};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    subject: Subject,
    /// Fixes the dice, if the level does not have the rule fixed_dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Solve {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let level = self.subject.load()?;
        let search = solver::solve(&level, self.seed);
        let Verdict::Solved(battle) = &search.verdict else {
            return Err(search.in_words(&level).into());
        };
        writeln!(out, "[")?;
        for given in solver::transcript(battle) {
            let order = ron::to_string(&given.order.named(&level))?;
            writeln!(out, "    {order}, // {}", printable(&given.name))?;
        }
        writeln!(out, "]")?;
        let mut notes = format!(
            "{}. The search took {} of its {MAX_WORK} units of work.\n",
            search.in_words(&level),
            search.work
        );
        notes += if solver::plain_fire_wins(&level, self.seed) {
            "Plain fire at the nearest enemy wins too."
        } else {
            "Plain fire at the nearest enemy does not win."
        };
        if !level.rules.fixed_dice {
            notes += &format!(
                "\nThe dice are not fixed, so these orders win only with --seed {}.",
                self.seed
            );
        }
        // The command succeeds even if standard error is closed.
        let _ = writeln!(io::stderr(), "{}", printable(&notes));
        Ok(())
    }
}
