//! The settings dialog.

use crate::game::commands::Command;
use crate::game::egui::{Button, Context, Grid, ScrollArea, Sense, Slider, vec2};
use crate::game::settings::Settings;
use crate::game::shared::Shared;
use crate::game::shell::Navigation;
use crate::game::widgets::{dialog, main_button, section, side_button};

#[derive(Default)]
pub struct SettingsScreen {
    /// The command that the next key will be given to.
    listening: Option<Command>,
    unsaved: bool,
}

impl SettingsScreen {
    pub fn show(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Navigation> {
        let before = shared.settings.clone();
        let was_listening = self.listening.is_some();
        let settings = &mut shared.settings;
        if let Some((command, key)) = self.listening.zip(shared.input.key) {
            settings.bind(command, key);
            self.listening = None;
        }
        let done = dialog(ctx, "Settings", 620.0, |ui| {
            ui.add(
                Slider::new(&mut settings.interface_scale, Settings::SCALES)
                    .step_by(0.05)
                    .fixed_decimals(2)
                    .text("Interface scale"),
            );
            ui.add(
                Slider::new(&mut settings.animation_speed, Settings::SPEEDS)
                    .step_by(0.25)
                    .fixed_decimals(2)
                    .suffix("×")
                    .text("Animation speed"),
            );
            ui.checkbox(&mut settings.reduced_motion, "Reduced motion");
            ui.checkbox(&mut settings.full_screen, "Full screen");
            section(ui, "Keys: choose one, then press its new key");
            let height = ctx.content_rect().height() - 340.0;
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    Grid::new("keys")
                        .striped(true)
                        .min_col_width(100.0)
                        .show(ui, |ui| {
                            for (place, &(command, _, label)) in Command::KEYED.iter().enumerate() {
                                ui.label(label);
                                let waiting = self.listening == Some(command);
                                let button = Button::new(if waiting {
                                    "press a key".into()
                                } else {
                                    settings.key_name(command)
                                })
                                .selected(waiting);
                                // While a key is awaited, Enter and Space must not press this button again.
                                let button = if was_listening {
                                    button.sense(Sense::CLICK)
                                } else {
                                    button
                                };
                                if ui.add(button.min_size(vec2(90.0, 0.0))).clicked() {
                                    self.listening = Some(command).filter(|_| !waiting);
                                    ui.memory_mut(|memory| memory.stop_text_input());
                                }
                                if place % 2 == 1 {
                                    ui.end_row();
                                }
                            }
                        });
                });
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| {
                let done = main_button(ui, "Done").clicked();
                if side_button(ui, "Usual keys").clicked() {
                    settings.keys.clear();
                }
                done
            });
            buttons.inner
        });
        // Rounding in a slider must not leave a value that the file would be refused for.
        settings.interface_scale = settings
            .interface_scale
            .clamp(*Settings::SCALES.start(), *Settings::SCALES.end());
        self.unsaved |= *settings != before;
        if self.unsaved && (done || !ctx.egui_is_using_pointer()) {
            self.unsaved = false;
            shared.report(shared.settings.save(&shared.folders));
        }
        (done || (shared.input.take(Command::Cancel) && !was_listening)).then_some(Navigation::Back)
    }
}
