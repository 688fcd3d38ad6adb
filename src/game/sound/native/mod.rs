//! Sound on a desktop.

mod mixer;
mod speaker;

use bevy::prelude::*;

pub use self::mixer::Mixer;
pub use self::speaker::Speaker;
use crate::game::frame::Egui;

/// Starts playing the game's sound on the system's device. Without this call the game is silent.
pub fn start_speaker(world: &mut World) {
    let window = world.resource::<Egui>().0.clone();
    if let Ok(mixer) = Mixer::new()
        && let Ok(mix) = mixer.output()
        && let Ok(speaker) = Speaker::start(mix, window)
    {
        world.insert_non_send(mixer);
        world.insert_resource(speaker);
    }
}
