//! How fast things move, and when the window may stop drawing.
//!
//! Bevy's virtual time runs the battle's animation. Decorative motion has a clock of its own, which stops while the
//! player is idle, to spare the processor.

use bevy::prelude::*;

use super::board::BoardView;
use super::commands::Input;
use super::frame::{Egui, LONGEST_FRAME, Phase, frame_seconds};
use super::settings::{Quality, Settings};

#[derive(Resource, Default)]
pub struct AmbientClock {
    pub seconds: f32,
    /// How much longer the clock runs, unless the player gives more input.
    seconds_left: f32,
}

#[derive(Resource, Default)]
pub struct PlaybackSpeed {
    /// The real seconds for which the action almost freezes, as it does on a kill.
    pub hold: f32,
    pub is_slow_motion: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<AmbientClock>()
        .init_resource::<PlaybackSpeed>()
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .add_systems(Update, advance_ambient_clock.in_set(Phase::Advance))
        .add_systems(Update, set_playback_speed.in_set(Phase::Store));
}

fn advance_ambient_clock(
    mut ambient_clock: ResMut<AmbientClock>,
    egui: Res<Egui>,
    input: Res<Input>,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    quality: Res<Quality>,
    board: Res<BoardView>,
) {
    let has_input =
        !input.pressed.is_empty() || egui.input(|egui| egui.pointer.delta().length() > 0.0);
    ambient_clock.seconds_left = match (has_input, *quality) {
        (false, _) => ambient_clock.seconds_left - time.delta_secs(),
        (true, Quality::Rich) => 10.0,
        (true, Quality::Plain) => 1.5,
    };
    let is_watched = board.is_showing() && !input.is_covered && !input.is_unfocused;
    if is_watched && ambient_clock.seconds_left > 0.0 && !settings.reduced_motion {
        ambient_clock.seconds += frame_seconds(&time) * ambient_clock.seconds_left.min(1.0);
        egui.request_repaint();
    }
}

fn set_playback_speed(
    mut playback_speed: ResMut<PlaybackSpeed>,
    mut time: ResMut<Time<Virtual>>,
    real: Res<Time<Real>>,
    settings: Res<Settings>,
) {
    let factor = if playback_speed.hold > 0.0 {
        0.08
    } else if playback_speed.is_slow_motion {
        0.5
    } else {
        1.0
    };
    time.set_relative_speed(settings.animation_speed * factor);
    playback_speed.hold =
        (playback_speed.hold - frame_seconds(&real) * settings.animation_speed).max(0.0);
}
