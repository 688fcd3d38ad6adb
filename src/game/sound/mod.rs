//! Sound. Systems ask for it with [`PlaySound`], the [`Mixer`] mixes it, and the [`Speaker`] plays that.

mod cues;
mod mixer;
mod sounds;
mod speaker;

use bevy::prelude::*;

pub use self::mixer::Mixer;
pub use self::sounds::{PlaySound, Sound};
use self::speaker::Speaker;
use super::frame::{Egui, Phase};
use super::settings::Settings;
use super::states::Screen;

pub fn plugin(app: &mut App) {
    app.add_message::<PlaySound>()
        .add_plugins(cues::plugin)
        .add_systems(Update, play.in_set(Phase::End));
}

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

fn play(
    mixer: Option<NonSendMut<Mixer>>,
    speaker: Option<Res<Speaker>>,
    mut sounds: MessageReader<PlaySound>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
) {
    let Some(mut mixer) = mixer else { return };
    if speaker.is_some_and(|speaker| !speaker.is_open()) {
        // Otherwise every missed sound would play at once when a device appeared.
        sounds.clear();
        return mixer.stop_everything();
    }
    let loops: &[Sound] = match **screen {
        Screen::Title
        | Screen::Picker
        | Screen::TrickShots
        | Screen::Skirmish
        | Screen::NewVoyage => &[Sound::MenuMusic],
        Screen::Voyage => &[Sound::MenuMusic, Sound::Ship],
        Screen::Deployment => &[Sound::Ship],
        Screen::Battle => &[Sound::BattleMusic, Sound::Ship],
        Screen::Workbench => &[],
    };
    mixer.set_volumes(settings.volumes);
    mixer.keep_looping(loops);
    for &sound in sounds.read() {
        mixer.play(sound);
    }
}
