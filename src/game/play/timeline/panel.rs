//! The timeline's controls.

use bevy::prelude::*;

use super::orders::{Stop, Timeline};
use crate::battle::words;
use crate::game::commands::Command;
use crate::game::egui::{Button, Label, Panel, RichText, ScrollArea, Slider, TextEdit, Ui};
use crate::game::folders::{store, unused_path};
use crate::game::frame::RootUi;
use crate::game::os;
use crate::game::parse_seed;
use crate::game::play::LocalPlay;
use crate::game::play::referee::Referee;
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, BAD, GOOD};
use crate::game::widgets::{note, seat_choosers};
use crate::rules::parse_faces;

pub fn show(
    mut ui: ResMut<RootUi>,
    mut shared: Shared,
    mut timeline: ResMut<Timeline>,
    mut play: LocalPlay,
    mut referee: ResMut<Referee>,
) {
    timeline.record_new_orders(&play);
    if timeline.playing && !play.session.playback.is_busy() && !shared.input.is_covered {
        timeline.step_on(&mut play);
        ui.ctx().request_repaint();
    }
    Panel::bottom("timeline")
        .frame(theme::panel().fill(theme::SPACE))
        .show(&mut ui, |ui| {
            ui.horizontal(|ui| timeline.transport(ui, &mut shared, &mut play));
            ui.horizontal_wrapped(|ui| {
                timeline.table(ui, &mut shared, &mut play);
                referee.button(ui);
            });
            if referee.is_active {
                ui.horizontal_wrapped(|ui| referee.controls(ui, &mut play));
            }
            timeline.findings(ui, &mut play);
            timeline.testers_notes(ui, &mut play);
        });
    play.set_paused(timeline.position < timeline.line.len() || referee.is_active);
}

impl Timeline {
    fn transport(&mut self, ui: &mut Ui, shared: &mut Shared, play: &mut LocalPlay) {
        let length = self.line.len();
        let ahead = self.position < self.line.len();
        let mut wanted = self.position;
        if ui.add_enabled(wanted > 0, Button::new("Start")).clicked() {
            wanted = 0;
        }
        if ui.add_enabled(wanted > 0, Button::new("Back")).clicked()
            || shared.input.take(Command::StepBack)
        {
            wanted = wanted.saturating_sub(1);
        }
        let label = if self.playing { "Pause" } else { "Watch" };
        self.playing ^= ui
            .add_enabled(ahead, Button::new(label).min_size([58.0, 0.0].into()))
            .clicked();
        let steps = ui.add_enabled(ahead, Button::new("Step")).clicked()
            || shared.input.take(Command::StepOn);
        if ui.add_enabled(ahead, Button::new("Latest")).clicked() {
            wanted = length;
        }
        ui.spacing_mut().slider_width = (ui.available_width() - 370.0).max(40.0);
        ui.add_enabled(
            length > 0,
            Slider::new(&mut wanted, 0..=length.max(1)).show_value(false),
        );
        ui.add_sized(
            [110.0, 20.0],
            Label::new(format!("Order {} of {length}", self.position)),
        );
        if wanted != self.position {
            self.seek(play, wanted);
        } else if steps {
            self.step_on(play);
        }
        let why =
            "Let go of the later orders and play on. Giving an order on the board does the same.";
        if ui
            .add_enabled(ahead, Button::new("Branch here"))
            .on_hover_text(why)
            .clicked()
        {
            self.branch();
        }
        let back = ui.add_enabled(self.abandoned.is_some(), Button::new("Other branch"));
        if back
            .on_hover_text("Swap to the line that the last branch left behind.")
            .clicked()
        {
            let other = self.abandoned.take().unwrap_or_default();
            self.abandoned = Some(std::mem::replace(&mut self.line, other));
            self.original = None;
            self.difference = None;
            self.stop = None;
            self.seek(play, usize::MAX);
        }
    }

    /// Draws the controls for who plays, the dice and the report.
    fn table(&mut self, ui: &mut Ui, shared: &mut Shared, play: &mut LocalPlay) {
        let level = play.host.battle().level().clone();
        seat_choosers(ui, &level, play.host.seats_mut(), true);
        ui.separator();
        let label = ui.label("Dice");
        ui.add(
            TextEdit::singleline(&mut self.typed_dice)
                .hint_text("7, 8, 21")
                .desired_width(90.0),
        )
        .labelled_by(label.id);
        let why = "The next dice show these faces. Then the seed takes over.";
        if ui.button("Enter dice").on_hover_text(why).clicked()
            && let Some(faces) = shared.report(parse_faces(&self.typed_dice))
        {
            play.host.enter_dice(&faces);
            self.typed_dice.clear();
        }
        let waiting: Vec<_> = play
            .host
            .battle()
            .dice()
            .entered()
            .iter()
            .take(12)
            .map(u32::to_string)
            .collect();
        if !waiting.is_empty() {
            ui.colored_label(ACCENT, format!("next: {}", waiting.join(", ")));
        }
        ui.separator();
        let new_seed = self.seed_field(ui, shared);
        let why = "Begin again with no orders. Faces typed under Dice are used from the first initiative roll.";
        if ui.button("Restart").on_hover_text(why).clicked() || new_seed.is_some() {
            let seed = new_seed.map_or(self.seed, Into::into);
            let restarted =
                parse_faces(&self.typed_dice).and_then(|faces| self.restart(play, seed, &faces));
            shared.report(restarted);
        }
        if ui
            .button("Export report")
            .on_hover_text("Write the battle so far as Markdown.")
            .clicked()
        {
            let path = unused_path(&shared.folders.reports(), &level.header.name, "md");
            let written =
                store(&path, &words::report(play.host.battle())).inspect(|()| os::hand_over(&path));
            shared.tell(written.map_or_else(
                |error| error,
                |()| format!("The report is in {}", path.display()),
            ));
        }
    }

    /// Draws the seed's field, and returns a new seed once one has been typed. It is a text field because egui's number
    /// fields round above 2^53.
    fn seed_field(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<u64> {
        let label = ui.label("Seed");
        let mut text = self
            .typed_seed
            .take()
            .unwrap_or_else(|| self.seed.number.to_string());
        let width = 8.0 * text.len().clamp(6, 20) as f32;
        let field = ui
            .add(TextEdit::singleline(&mut text).desired_width(width))
            .labelled_by(label.id);
        if field.lost_focus() {
            return shared
                .report(parse_seed(&text))
                .filter(|&seed| seed != self.seed.number);
        }
        self.typed_seed = field.has_focus().then_some(text);
        None
    }

    /// Lists the testers' notes, each with a button that goes to the moment when it was written.
    fn testers_notes(&mut self, ui: &mut Ui, play: &mut LocalPlay) {
        if self.notes.is_empty() {
            return;
        }
        let mut wanted = None;
        ScrollArea::vertical().max_height(76.0).show(ui, |ui| {
            for note in &self.notes {
                ui.horizontal(|ui| {
                    let label = format!("Note at order {}", note.order);
                    if ui
                        .selectable_label(note.order == self.position, label)
                        .clicked()
                    {
                        wanted = Some(note.order);
                    }
                    ui.add(Label::new(format!("{}: {}", note.side, note.text)).wrap());
                });
            }
        });
        if let Some(order) = wanted {
            self.seek(play, order);
        }
    }

    /// Shows what a change of rules did to the orders so far.
    fn findings(&mut self, ui: &mut Ui, play: &mut LocalPlay) {
        let line = |ui: &mut Ui, text: String, colour| {
            ui.add(Label::new(RichText::new(text).size(13.0).color(colour)).wrap())
        };
        if let Some(difference) = &self.difference {
            let step = difference.step;
            let shown = ui.horizontal(|ui| {
                let show = ui
                    .button(format!("First differs at order {step}"))
                    .on_hover_text("Show that moment.")
                    .clicked();
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    line(ui, format!("Was: {}", difference.was), theme::DIM);
                    line(ui, format!("Now: {}", difference.now), GOOD);
                });
                show
            });
            if shown.inner {
                self.seek(play, step.saturating_sub(1));
                if step > 0 {
                    self.step_on(play);
                }
            }
        } else if self.original.is_some() && self.stop.is_none() && !self.line.is_empty() {
            note(ui, "The change makes no difference to the battle so far.");
        }
        if let Some(Stop { place, why }) = &self.stop {
            let advice = if *place == self.position {
                " Branch here to play on."
            } else {
                ""
            };
            line(
                ui,
                format!("Order {} is no longer legal: {why}.{advice}", place + 1),
                BAD,
            );
        }
    }
}
