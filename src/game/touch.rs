//! Turns a finger's taps and drags into the commands that a mouse would give. egui's widgets need no help with that.

use bevy::prelude::*;

use super::commands::{Command, Input};
use super::egui::{Event, InputState, Pos2, TouchPhase};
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
    None,
    /// One finger has stayed near this place. A tap has no time limit, because a slow frame can make a short one look
    /// long.
    Tap(Pos2),
    Drag,
    /// The camera follows a pinch by itself. It stays a pinch until every finger has been lifted.
    Pinch,
}

/// A finger that moves more than this many points is dragging.
const TAP_RADIUS: f32 = 12.0;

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
        let mut has_touch_event = false;
        for event in &state.events {
            if let Event::Touch { phase, pos, .. } = *event {
                has_touch_event = true;
                self.follow_finger(phase, pos, drag, input);
            }
        }
        // A finger moves egui's pointer too.
        let has_pointer_moved = state
            .events
            .iter()
            .any(|event| matches!(event, Event::PointerMoved(_)));
        self.is_in_use = has_touch_event || self.is_in_use && !has_pointer_moved;
        if !state.any_touches() {
            self.gesture = Gesture::None;
        }
        if self.gesture == Gesture::Drag {
            input.held.push(drag);
        }
    }

    fn follow_finger(&mut self, phase: TouchPhase, place: Pos2, drag: Command, input: &mut Input) {
        self.gesture = match (self.gesture, phase) {
            (Gesture::None, TouchPhase::Start) => Gesture::Tap(place),
            (_, TouchPhase::Start) => Gesture::Pinch,
            (Gesture::Tap(start), TouchPhase::Move) if start.distance(place) > TAP_RADIUS => {
                input.pressed.push(drag);
                Gesture::Drag
            }
            (Gesture::Tap(_), TouchPhase::End) => {
                input.pressed.push(Command::Select);
                Gesture::None
            }
            (unchanged, _) => unchanged,
        };
    }
}
