//! Turns keys and mouse buttons into commands, through `leafwing-input-manager`.

use std::hash::Hash;

use bevy::input::InputSystems;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

use super::keyboard::{CHORD_KEYS, pace_modifiers, relabel};
use crate::game::commands::{Command, Input};
use crate::game::frame::Phase;
use crate::game::settings::Settings;
use bevy::window::CursorOptions;

/// The system that fills the frame's [`Input`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GatherInput;

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Command>::default())
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn(bindings(&Settings::default()))
        })
        .add_systems(
            PreUpdate,
            (hold_taps::<KeyCode>, hold_taps::<MouseButton>)
                .after(InputSystems)
                .before(InputManagerSystem::Unify),
        )
        .add_systems(
            PreUpdate,
            (quieten_egui, mark_pastes)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            PreUpdate,
            (pace_modifiers, relabel)
                .chain()
                .before(InputSystems)
                .before(EguiPreUpdateSet::ProcessInput),
        )
        .add_systems(
            Update,
            (
                rebind.run_if(resource_changed::<Settings>),
                gather.in_set(GatherInput),
            )
                .before(Phase::Begin),
        );
}

fn bindings(settings: &Settings) -> InputMap<Command> {
    let keys = Command::KEYED
        .iter()
        .filter_map(|&(command, ..)| Some((command, settings.key(command)?)));
    // The left Shift key is shown as "Shift", so the right one does the same.
    let right_shift = keys
        .clone()
        .filter(|&(_, key)| key == KeyCode::ShiftLeft)
        .map(|(command, _)| (command, KeyCode::ShiftRight));
    InputMap::new(keys.chain(right_shift))
        .with(Command::Select, MouseButton::Left)
        .with_one_to_many(Command::Drag, [MouseButton::Right, MouseButton::Middle])
        .with(
            Command::Save,
            ButtonlikeChord::modified(ModifierKey::Control, KeyCode::KeyS),
        )
        .with_axis(Command::Wheel, MouseScrollAxis::Y)
}

fn rebind(settings: Res<Settings>, mut map: Single<&mut InputMap<Command>>) {
    **map = bindings(&settings);
}

/// Holds a very short tap down for this frame, and releases it in the next. The input manager looks only at what is
/// down, so it would otherwise miss a tap that fell within one slow frame.
fn hold_taps<Button: Copy + Eq + Hash + Send + Sync + 'static>(
    mut buttons: ResMut<ButtonInput<Button>>,
    mut held: Local<Vec<Button>>,
) {
    for button in std::mem::take(&mut *held) {
        if !buttons.just_released(button) {
            buttons.release(button);
        }
    }
    held.extend(
        buttons
            .get_just_pressed()
            .filter(|&&button| !buttons.pressed(button)),
    );
    for &button in held.iter() {
        buttons.press(button);
        buttons.clear_just_released(button);
    }
}

/// `bevy_egui` reports the modifier keys as changed on every frame, and egui answers any event by
/// asking for another frame, so the window would never rest.
fn quieten_egui(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.0.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

/// `bevy_egui` hands a paste on as typed text, and a field of one line would then take its line breaks.
fn mark_pastes(mut input: Single<&mut EguiInput>) {
    for event in &mut input.0.events {
        if let egui::Event::Text(text) = event
            && text.len() > 1
            && text.contains(['\n', '\r'])
        {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            *event = egui::Event::Paste(text.trim_matches('\n').into());
        }
    }
}

fn gather(
    settings: Res<Settings>,
    window: Single<(&Window, &CursorOptions)>,
    state: Single<&ActionState<Command>>,
    keys: Res<ButtonInput<KeyCode>>,
    scroll: Res<AccumulatedMouseScroll>,
    mut closings: MessageReader<WindowCloseRequested>,
    mut gathered: ResMut<Input>,
) {
    let (window, cursor) = *window;
    let notch = if scroll.unit == MouseScrollUnit::Line {
        1.0
    } else {
        50.0
    };
    let is_shortcut = keys.any_pressed(CHORD_KEYS);
    // A shortcut such as Ctrl+A is meant for a text field or the desktop, and must not give an order.
    let is_meant = |command: &Command| {
        let key = settings.key(*command);
        !is_shortcut
            || matches!(command, Command::Undo | Command::Redo)
            || key.is_none_or(|key| CHORD_KEYS.contains(&key))
    };
    *gathered = Input {
        is_unfocused: !window.focused,
        is_covered: false,
        is_pointer_hidden: !cursor.visible,
        is_shortcut,
        pressed: state
            .get_just_pressed()
            .into_iter()
            .filter(is_meant)
            .collect(),
        held: state.get_pressed().into_iter().filter(is_meant).collect(),
        wheel: state.value(&Command::Wheel) / notch,
        key: keys
            .get_just_pressed()
            .find(|key| !matches!(key, KeyCode::Unidentified(_)))
            .copied(),
        close_requested: closings.read().count() > 0,
    };
}
