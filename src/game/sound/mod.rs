//! Sound. Systems ask for it with [`PlaySound`], the [`Mixer`] mixes it, and the [`Speaker`] plays that.

#[cfg(target_family = "wasm")]
mod browser;
mod cues;
mod mix;
#[cfg(not(target_family = "wasm"))]
mod native;
mod sounds;

use bevy::prelude::*;

#[cfg(target_family = "wasm")]
pub use self::browser::{Mixer, Speaker, start_speaker};
#[cfg(not(target_family = "wasm"))]
pub use self::native::{Mixer, Speaker, start_speaker};
pub use self::sounds::{PlaySound, Sound};
use super::frame::Phase;
use super::settings::Settings;
use super::states::Screen;

pub fn plugin(app: &mut App) {
    app.add_message::<PlaySound>()
        .add_plugins(cues::plugin)
        .add_systems(Update, play.in_set(Phase::End));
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
        | Screen::Matches
        | Screen::Lobby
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
