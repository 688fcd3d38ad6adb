//! The form that makes an experiment.

use std::sync::Arc;

use strum::{Display, EnumCount, EnumIter, IntoEnumIterator};

use super::field_picker::FieldPicker;
use super::variant_names::{EDITED, OPENED};
use super::variants::Variants;
use crate::battle::words::capitalised;
use crate::battle::{Effort, Seat};
use crate::game::egui::{DragValue, RichText, TextEdit, Ui};
use crate::game::parse_seed;
use crate::game::theme::ACCENT;
use crate::game::widgets::{choose, note, seat_choosers};
use crate::lab::tune::{self, TuningTarget};
use crate::lab::{
    self, Batch, Experiment, ExperimentKind, Measure, Players, Study, Variant, explain, sweep,
};
use crate::level::Level;
use crate::level::paths::{self, Owner};

/// The form shows only this many differences. The result lists them all.
const SHOWN_DIFFERENCES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumCount, EnumIter)]
enum Kind {
    Simulate,
    Compare,
    Sweep,
    Explain,
    Tune,
}

impl Kind {
    fn hint(self) -> &'static str {
        match self {
            Self::Simulate => "See who wins, and how.",
            Self::Compare => "Play two variants with the same dice.",
            Self::Sweep => "Try each value of one field, or of two.",
            Self::Explain => "See what each combatant, weapon, deed and house rule is worth.",
            Self::Tune => "Find the value at which a side wins as often as you want.",
        }
    }
}

/// A value that is worked out from some levels, and cached until one of them changes.
struct Derived<T> {
    from: Vec<Arc<Level>>,
    value: T,
}

impl<T: Default> Default for Derived<T> {
    fn default() -> Self {
        Self {
            from: Vec::new(),
            value: T::default(),
        }
    }
}

impl<T> Derived<T> {
    fn get(&mut self, variants: &[&Variant], work_out: impl FnOnce() -> T) -> &T {
        let levels = variants.iter().map(|variant| &variant.level);
        if !self
            .from
            .iter()
            .map(Arc::as_ptr)
            .eq(levels.clone().map(Arc::as_ptr))
        {
            self.from = levels.cloned().collect();
            self.value = work_out();
        }
        &self.value
    }
}

pub struct SetUp {
    kind: Kind,
    /// The names of the chosen variants. The firing range draws `before` too.
    pub before: String,
    subject: String,
    fields: Vec<FieldPicker>,
    tuned_side: String,
    target_percent: f64,
    /// The name of the figure to measure, which is empty for win rates, and the mean to tune it to.
    measure: String,
    target_mean: f64,
    measures: Derived<Vec<Measure>>,
    expert_games: u64,
    players: Players,
    /// The number of battles for each kind of experiment.
    games: [u64; Kind::COUNT],
    /// The seed is text, because egui's number fields round above 2^53.
    seed: String,
    differences: Derived<Vec<String>>,
    owners: Derived<Vec<Owner>>,
}

impl Default for SetUp {
    fn default() -> Self {
        Self {
            kind: Kind::Simulate,
            before: OPENED.into(),
            subject: EDITED.into(),
            fields: Vec::new(),
            tuned_side: String::new(),
            target_percent: 50.0,
            measure: String::new(),
            target_mean: 5.0,
            measures: Derived::default(),
            expert_games: lab::default_expert_games(explain::DEFAULT_GAMES),
            players: Players {
                effort: Effort::MODEST,
                ..Players::default()
            },
            games: [
                10_000,
                10_000,
                2000,
                explain::DEFAULT_GAMES,
                tune::DEFAULT_GAMES,
            ],
            seed: "0".into(),
            differences: Derived::default(),
            owners: Derived::default(),
        }
    }
}

fn labelled(ui: &mut Ui, field: DragValue, label: &str) {
    ui.add(field).labelled_by(ui.label(label).id);
}

impl SetUp {
    pub fn show(&mut self, ui: &mut Ui, variants: &Variants) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 4.0;
            for kind in Kind::iter() {
                ui.selectable_value(
                    &mut self.kind,
                    kind,
                    RichText::new(kind.to_string()).size(13.0),
                );
            }
        });
        note(ui, self.kind.hint());
        if self.kind == Kind::Compare {
            variants.chooser(ui, "Before", &mut self.before, OPENED);
        }
        let label = if self.kind == Kind::Compare {
            "After"
        } else {
            "Level"
        };
        variants.chooser(ui, label, &mut self.subject, EDITED);
        let Ok(subject) = variants.get(&self.subject) else {
            return;
        };
        match self.kind {
            Kind::Simulate | Kind::Explain => {}
            Kind::Compare => self.differences(ui, variants, subject),
            Kind::Sweep => self.fields(ui, subject, sweep::MAX_FIELDS),
            Kind::Tune => {
                self.fields(ui, subject, tune::MAX_FIELDS);
            }
        }
        if self.is_measuring() {
            self.measure(ui, subject);
        }
        if self.kind == Kind::Tune {
            self.aim(ui, &subject.level);
        }
        self.players(ui, &subject.level);
        ui.horizontal(|ui| {
            let games = DragValue::new(&mut self.games[self.kind as usize]);
            labelled(ui, games.range(1..=Study::MAX_GAMES).speed(50.0), "battles");
            let label = ui.label("from seed");
            ui.add(TextEdit::singleline(&mut self.seed).desired_width(70.0))
                .labelled_by(label.id);
        });
        if self.is_checked() {
            let games = DragValue::new(&mut self.expert_games).range(0..=Study::MAX_GAMES);
            ui.horizontal(|ui| labelled(ui, games, "slow battles by Hard (expert)"));
        }
    }

    fn is_measuring(&self) -> bool {
        matches!(self.kind, Kind::Compare | Kind::Sweep | Kind::Tune)
    }

    fn is_checked(&self) -> bool {
        matches!(self.kind, Kind::Explain | Kind::Tune)
    }

    fn chosen_measure(&self) -> Option<&Measure> {
        self.measures
            .value
            .iter()
            .find(|measure| self.is_measuring() && measure.name == self.measure)
    }

    fn measure(&mut self, ui: &mut Ui, subject: &Variant) {
        let all = self
            .measures
            .get(&[subject], || Measure::all(&subject.level));
        if all.iter().all(|measure| measure.name != self.measure) {
            self.measure.clear();
        }
        let figures = all
            .iter()
            .map(|measure| (measure.name.clone(), capitalised(&measure.label)));
        ui.horizontal(|ui| {
            ui.label("Measure");
            choose(
                ui,
                "measure",
                170.0,
                &mut self.measure,
                [(String::new(), "Win rates".into())]
                    .into_iter()
                    .chain(figures),
            );
        });
    }

    fn differences(&mut self, ui: &mut Ui, variants: &Variants, after: &Variant) {
        let Ok(before) = variants.get(&self.before) else {
            return;
        };
        let differences = self
            .differences
            .get(&[before, after], || before.level.differences(&after.level));
        if differences.is_empty() {
            note(
                ui,
                "These two are the same level. Change something, or choose another.",
            );
        }
        for difference in differences.iter().take(SHOWN_DIFFERENCES) {
            ui.label(RichText::new(difference).size(12.5).color(ACCENT));
        }
        if differences.len() > SHOWN_DIFFERENCES {
            note(
                ui,
                format!("and {} more", differences.len() - SHOWN_DIFFERENCES),
            );
        }
    }

    fn fields(&mut self, ui: &mut Ui, subject: &Variant, most: usize) {
        let owners = self.owners.get(&[subject], || {
            paths::owners(subject.document(), &subject.level)
        });
        self.fields.retain(|picker| picker.place(owners).is_some());
        self.fields.truncate(most);
        for (place, picker) in self.fields.iter_mut().enumerate() {
            ui.push_id(place, |ui| {
                picker.show(ui, owners, self.kind == Kind::Sweep)
            });
        }
        ui.horizontal(|ui| {
            let wants_another =
                self.fields.len() < most && ui.small_button("Add a field").clicked();
            if self.fields.len() > 1 && ui.small_button("Remove the last").clicked() {
                self.fields.pop();
            }
            if wants_another || self.fields.is_empty() {
                self.fields
                    .extend(FieldPicker::another(owners, &self.fields));
                ui.ctx().request_repaint();
            }
        });
    }

    fn aim(&mut self, ui: &mut Ui, level: &Level) {
        if let Some(is_share) = self.chosen_measure().map(|measure| measure.is_share) {
            let target = match is_share {
                true => DragValue::new(&mut self.target_percent)
                    .range(0.0..=100.0)
                    .suffix("%"),
                false => DragValue::new(&mut self.target_mean)
                    .range(0.0..=1e6)
                    .speed(0.1),
            };
            ui.horizontal(|ui| labelled(ui, target, "is the target"));
            return;
        }
        let names: Vec<_> = level
            .contenders()
            .iter()
            .map(|side| level.side(side).name.clone())
            .collect();
        if !names.contains(&self.tuned_side) {
            self.tuned_side.clone_from(&names[0]);
        }
        ui.horizontal(|ui| {
            choose(
                ui,
                "tuned side",
                124.0,
                &mut self.tuned_side,
                names.into_iter().map(|name| (name.clone(), name)),
            );
            let label = ui.label("should win");
            let target = DragValue::new(&mut self.target_percent)
                .range(0.0..=100.0)
                .max_decimals(0)
                .suffix("%");
            ui.add(target).labelled_by(label.id);
        });
    }

    fn players(&mut self, ui: &mut Ui, level: &Level) {
        let mut seats = self.players.seats_in(level, level);
        ui.horizontal_wrapped(|ui| seat_choosers(ui, level, &mut seats, false));
        let names = level.sides.iter().map(|side| side.name.clone());
        self.players.seats.extend(names.zip(seats.iter().copied()));
        if seats.contains(&Seat::Expert) || self.is_checked() {
            let mut playouts = self.players.effort.playouts();
            let field = DragValue::new(&mut playouts)
                .range(1..=Effort::MAX)
                .speed(5.0);
            ui.horizontal(|ui| labelled(ui, field, "effort for Hard (expert)"));
            self.players.effort = playouts.try_into().unwrap_or(self.players.effort);
        }
        if seats.contains(&Seat::Expert) {
            note(
                ui,
                "Hard takes seconds to play each battle, so ask for only a few.",
            );
        }
    }

    /// Returns only those players that the form shows for this level.
    pub fn players_of(&self, level: &Level) -> Players {
        let mut players = self.players.clone();
        players.seats.retain(|name, _| {
            level
                .find_side(name)
                .is_ok_and(|side| !level.is_neutral(side))
        });
        players
    }

    pub fn experiment(&self, variants: &Variants) -> Result<Experiment, String> {
        let subject = variants.get(&self.subject)?.clone();
        let fields = |has_step| {
            self.fields
                .iter()
                .map(|picker| picker.vary(has_step))
                .collect::<Result<_, _>>()
        };
        let measure = self.chosen_measure();
        let question = match self.kind {
            Kind::Simulate => ExperimentKind::Simulate,
            Kind::Compare => ExperimentKind::Compare {
                base: variants.get(&self.before)?.clone(),
            },
            Kind::Sweep => ExperimentKind::Sweep {
                fields: fields(true)?,
            },
            Kind::Explain => ExperimentKind::Explain {
                expert_games: self.expert_games,
            },
            Kind::Tune => ExperimentKind::Tune(TuningTarget {
                fields: fields(false)?,
                side: if measure.is_some() {
                    String::new()
                } else {
                    self.tuned_side.clone()
                },
                target: if measure.is_none_or(|it| it.is_share) {
                    self.target_percent / 100.0
                } else {
                    self.target_mean
                },
                expert_games: self.expert_games,
            }),
        };
        let batch = Batch {
            players: self.players_of(&subject.level),
            first_seed: parse_seed(&self.seed)?,
            games: self.games[self.kind as usize],
            measure: measure.map(|it| it.name.clone()),
            threads: None,
        };
        Ok(Experiment {
            subject,
            question,
            batch,
        })
    }

    pub fn verb(&self) -> &'static str {
        if self.kind == Kind::Tune {
            "Find it"
        } else {
            "Run"
        }
    }
}
