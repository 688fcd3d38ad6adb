//! The settings dialog.

use bevy::prelude::*;

use crate::game::commands::Command;
use crate::game::egui::{
    Button, Grid, ScrollArea, Sense, Slider, SliderClamping, TextEdit, Ui, vec2,
};
use crate::game::frame::Phase;
use crate::game::settings::{Quality, Settings, SettingsFile, Volumes};
use crate::game::shared::Shared;
use crate::game::states::{Dialog, Page, keep_while_open};
use crate::game::widgets::{dialog, main_button, section, side_button};

#[derive(Resource, Default)]
pub struct SettingsDialog {
    /// The command that the next key will be bound to.
    listening: Option<Command>,
    is_unsaved: bool,
}

impl Page for SettingsDialog {
    type State = Dialog;
    const STATE: Dialog = Dialog::Settings;
}

pub fn plugin(app: &mut App) {
    app.add_plugins(keep_while_open::<SettingsDialog>)
        .add_systems(
            Update,
            show.run_if(in_state(Dialog::Settings))
                .in_set(Phase::Dialogs),
        );
}

fn show(
    mut state: ResMut<SettingsDialog>,
    mut file: ResMut<SettingsFile>,
    mut shared: Shared,
    quality: Res<Quality>,
) {
    // A change is applied to what the file holds now, so that it undoes nothing that another window has set.
    if !state.is_unsaved
        && let Some((stored, trouble)) = file.read_if_changed(&shared.folders)
    {
        *shared.settings = stored;
        trouble.into_iter().for_each(|trouble| shared.tell(trouble));
    }
    let ctx = shared.egui.clone();
    let mut settings = shared.settings.clone();
    let was_listening = state.listening.is_some();
    if let Some((command, key)) = state.listening.zip(shared.input.key) {
        settings.bind(command, key);
        state.listening = None;
        // Tab would otherwise also move the keyboard focus to the first slider.
        ctx.memory_mut(|memory| memory.move_focus(crate::game::egui::FocusDirection::None));
    }
    let is_done = dialog(&ctx, "Settings", 640.0, |ui| {
        ui.columns_const(|[left, right]| {
            picture(left, &mut settings, *quality);
            volumes(right, &mut settings.volumes);
            share_site(right, &mut settings.share_site);
        });
        section(ui, "Keys: choose one, then press its new key");
        let height = ctx.content_rect().height() - 430.0;
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height);
        list.auto_shrink([false, true]).show(ui, |ui| {
            keys(ui, &settings, &mut state.listening, was_listening)
        });
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let is_done = main_button(ui, "Done").clicked();
            if side_button(ui, "Usual keys").clicked() {
                settings.keys.clear();
            }
            is_done
        });
        buttons.inner
    });
    // Rounding in a slider must not leave a value that would make the settings file invalid.
    settings.interface_scale = settings
        .interface_scale
        .clamp(*Settings::SCALES.start(), *Settings::SCALES.end());
    state.is_unsaved |= shared.settings.set_if_neq(settings);
    if state.is_unsaved && (is_done || !ctx.egui_is_using_pointer()) {
        state.is_unsaved = false;
        let written = file.write(&shared.settings, &shared.folders);
        shared.report(written);
    }
    if is_done || (shared.input.take(Command::Cancel) && !was_listening) {
        shared.go(Dialog::None);
    }
}

fn picture(ui: &mut Ui, settings: &mut Settings, quality: Quality) {
    section(ui, "Picture");
    let scale = Slider::new(&mut settings.interface_scale, Settings::SCALES);
    ui.add(
        scale
            .step_by(0.05)
            .fixed_decimals(2)
            .text("Interface scale"),
    );
    let speed = Slider::new(&mut settings.animation_speed, Settings::SPEEDS);
    ui.add(
        speed
            .step_by(0.25)
            .fixed_decimals(2)
            .suffix("×")
            .text("Animation speed"),
    );
    ui.checkbox(&mut settings.reduced_motion, "Reduced motion");
    let mut is_rich = quality == Quality::Rich;
    let hint = "Flashes of light, more debris, floating dust, and longer idle motion. Off at first without a graphics card.";
    if ui
        .checkbox(&mut is_rich, "Rich effects")
        .on_hover_text(hint)
        .changed()
    {
        settings.rich_effects = Some(is_rich);
    }
    ui.checkbox(&mut settings.full_screen, "Full screen");
    ui.checkbox(&mut settings.always_show_details, "Always show details")
        .on_hover_text("Shows every chance and modifier in a battle, and every option before one.");
}

fn volumes(ui: &mut Ui, volumes: &mut Volumes) {
    section(ui, "Sound");
    let Volumes {
        master,
        effects,
        ship,
        music,
    } = volumes;
    for (volume, label) in [
        (master, "All sound"),
        (effects, "Effects"),
        (ship, "Ship noise"),
        (music, "Music"),
    ] {
        let slider = Slider::new(volume, Settings::VOLUMES).clamping(SliderClamping::Edits);
        ui.add(slider.fixed_decimals(2).text(label));
    }
}

fn share_site(ui: &mut Ui, site: &mut Option<String>) {
    let mut typed = site.clone().unwrap_or_default();
    ui.horizontal(|ui| {
        let label = ui.label("Site for links");
        let field = TextEdit::singleline(&mut typed).hint_text("https://…");
        ui.add(field.char_limit(1000))
            .labelled_by(label.id)
            .on_hover_text("Share makes links to the game at this address.");
    });
    *site = Some(typed).filter(|typed| !typed.trim().is_empty());
}

fn keys(ui: &mut Ui, settings: &Settings, listening: &mut Option<Command>, was_listening: bool) {
    Grid::new("keys")
        .striped(true)
        .min_col_width(100.0)
        .show(ui, |ui| {
            for (place, &(command, _, label)) in Command::KEYED.iter().enumerate() {
                ui.label(label);
                let is_waiting = *listening == Some(command);
                let key = if is_waiting {
                    "press a key".into()
                } else {
                    settings.key_name(command)
                };
                let button = Button::new(key)
                    .selected(is_waiting)
                    .min_size(vec2(90.0, 0.0));
                // While a key is awaited, Enter and Space must not press this button again.
                let button = if was_listening {
                    button.sense(Sense::CLICK)
                } else {
                    button
                };
                if ui.add(button).clicked() {
                    *listening = Some(command).filter(|_| !is_waiting);
                    ui.memory_mut(|memory| memory.stop_text_input());
                }
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
}
