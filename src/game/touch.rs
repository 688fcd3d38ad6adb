//! Turns a finger's taps and drags into the commands that a mouse would give. egui's widgets need no help with that.

use bevy::prelude::*;

use super::commands::{Command, Input};
use super::egui::{Event, InputState, TouchPhase};
use super::frame::{Egui, Phase};
use super::states::Screen;

#[derive(Resource, Default)]
pub struct Touch {
    /// Whether a finger has been used more lately than a mouse. A finger cannot hover, so its first tap on a square only
    /// previews an order.
    pub is_in_use: bool,
    gesture: Gesture,
}

/// What the fingers have done since the first of them came down.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Tap,
    Drag,
    /// The camera follows a pinch by itself. It stays a pinch until every finger has been lifted.
    Pinch,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Touch>()
        .add_systems(Update, give_commands.in_set(Phase::Begin));
}

fn give_commands(
    egui: Res<Egui>,
    screen: Res<State<Screen>>,
    mut touch: ResMut<Touch>,
    mut input: ResMut<Input>,
) {
    // In the workbench one finger paints, so it takes two to move the camera.
    let drag = if *screen == Screen::Workbench {
        Command::Select
    } else {
        Command::Drag
    };
    egui.input(|state| touch.follow(state, drag, &mut input));
}

impl Touch {
    fn follow(&mut self, state: &InputState, drag: Command, input: &mut Input) {
        let has = |is_it: fn(&Event) -> bool| state.events.iter().any(is_it);
        if has(|event| matches!(event, Event::Touch { .. })) {
            self.is_in_use = true;
        } else if has(|event| matches!(event, Event::PointerMoved(_))) {
            self.is_in_use = false;
        }
        if !self.is_in_use {
            return;
        }
        if state.multi_touch().is_some() {
            self.gesture = Gesture::Pinch;
        }
        if self.gesture == Gesture::Tap && state.pointer.primary_clicked() {
            input.pressed.push(Command::Select);
        } else if self.gesture == Gesture::Tap
            && state.pointer.primary_down()
            && state.pointer.is_decidedly_dragging()
        {
            self.gesture = Gesture::Drag;
            input.pressed.push(drag);
        }
        if self.gesture == Gesture::Drag && state.pointer.primary_down() {
            input.held.push(drag);
        }
        let is_lifted = has(|event| {
            matches!(
                event,
                Event::Touch {
                    phase: TouchPhase::End | TouchPhase::Cancel,
                    ..
                }
            )
        });
        if is_lifted && !state.any_touches() {
            self.gesture = Gesture::Tap;
        }
    }
}
