//! Writes the command lines that repeat a battle or an experiment.

use super::{Experiment, ExperimentKind, LevelArguments, Values, Variant, VariedField};
use crate::battle::{Effort, Seat};
use crate::level::printable;

struct CommandLine(String);

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./=,".contains(c);
    if word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl CommandLine {
    fn new(command: &str) -> Self {
        Self(format!("driftfire {command}"))
    }

    // A path that begins with a dash gets a `./` prefix, or it would be read as a flag.

    fn level(&mut self, recipe: &LevelArguments) {
        let folder = if recipe.level.starts_with('-') {
            "./"
        } else {
            ""
        };
        self.0 += &format!(" {}", quoted(&format!("{folder}{}", recipe.level)));
    }

    fn flag(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string();
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        self.0 += &format!(" --{name}{joint}{}", quoted(&value));
    }

    fn changes(&mut self, recipe: &LevelArguments) {
        for pack in &recipe.with {
            self.flag("with", pack);
        }
        for squad in &recipe.squads {
            self.flag("squad", squad);
        }
        for change in &recipe.set {
            self.flag("set", change);
        }
    }

    fn fields(&mut self, fields: &[VariedField]) {
        for field in fields {
            self.flag("vary", field);
        }
        for field in fields {
            if let Values::Range {
                step: Some(step), ..
            } = field.values
            {
                self.flag("step", step);
            }
        }
    }

    /// Adds the `--ai` flags. `--effort` is added if `expert` plays any side, or if `is_effort_used` is true.
    fn players<'a>(
        &mut self,
        seats: impl Iterator<Item = (&'a String, &'a Seat)>,
        effort: Effort,
        mut is_effort_used: bool,
    ) {
        for (side, seat) in seats.filter(|(_, seat)| **seat != Seat::Tactical) {
            self.flag("ai", format!("{side}={}", seat.name()));
            is_effort_used |= *seat == Seat::Expert;
        }
        if is_effort_used {
            self.flag("effort", effort);
        }
    }
}

impl Experiment {
    pub fn command(&self) -> String {
        let mut line = CommandLine::new(self.question.command());
        let recipe = &self.subject.recipe;
        if let ExperimentKind::Compare { base } = &self.question {
            let has_changes =
                !(recipe.with.is_empty() && recipe.squads.is_empty() && recipe.set.is_empty());
            if base.recipe.level != recipe.level || !has_changes {
                line.level(&base.recipe);
            }
        }
        line.level(recipe);
        line.changes(recipe);
        match &self.question {
            ExperimentKind::Simulate | ExperimentKind::Compare { .. } => {}
            ExperimentKind::Sweep { fields } => line.fields(fields),
            ExperimentKind::Explain { expert_games } => line.flag("expert-games", expert_games),
            ExperimentKind::Tune(aim) => {
                line.fields(&aim.fields);
                if self.batch.measure.is_none() {
                    line.flag("side", &aim.side);
                }
                line.flag("target", aim.target);
                line.flag("expert-games", aim.expert_games);
            }
        }
        if let Some(measure) = &self.batch.measure {
            line.flag("measure", measure);
        }
        line.flag("games", self.batch.games);
        line.flag("seed", self.batch.first_seed);
        let players = &self.batch.players;
        let is_checked = matches!(
            self.question,
            ExperimentKind::Explain { .. } | ExperimentKind::Tune(_)
        );
        line.players(players.seats.iter(), players.effort, is_checked);
        printable(&line.0)
    }

    pub(super) fn replay_command(&self, variant: &Variant, seed: u64) -> String {
        let mut line = CommandLine::new("run");
        line.level(&variant.recipe);
        line.flag("seed", seed);
        line.changes(&variant.recipe);
        let names = variant.level.sides.iter().map(|side| &side.name);
        let seats = self.version(variant).seats;
        line.players(names.zip(&seats), self.batch.players.effort, false);
        printable(&line.0)
    }
}
