//! Sound. Systems ask for it with [`PlaySound`], the [`Mixer`] mixes it, and the [`Speaker`] plays that.

mod cues;
mod mixer;
mod speaker;

use bevy::prelude::*;

pub use self::mixer::Mixer;
use self::speaker::Speaker;
use super::frame::{Egui, Phase};
use super::screens::Screen;
use super::settings::Settings;

macro_rules! sounds {
    ($($name:ident $file:literal),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Sound { $($name),+ }

        impl Sound {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            fn name(self) -> &'static str {
                [$($file),+][self as usize]
            }

            fn ogg(self) -> &'static [u8] {
                static FILES: &[&[u8]] = &[$(include_bytes!(concat!("../../../assets/sound/", $file, ".ogg"))),+];
                FILES[self as usize]
            }
        }
    };
}

sounds! {
    Pistol "pistol", Smg "smg", Rifle "rifle", Heavy "heavy", Shotgun "shotgun", Energy "energy",
    Blade "blade", Fists "fists", Distant "distant",
    Hit "hit", Armour "armour", Wreck "wreck", Ricochet "ricochet", Critical "critical", Fall "fall", Void "void",
    Thud "thud", Push "push", Dodge "dodge", Step "step", Reload "reload", Aim "aim", Boots "boots",
    Throw "throw", Blast "blast", Concussion "concussion", Smoke "smoke",
    Door "door", Console "console", Crash "crash", Smash "smash", Breach "breach",
    Click "click", Refuse "refuse", Turn "turn", Round "round", Alarm "alarm", Victory "victory", Defeat "defeat",
    Ship "ship", MenuMusic "music-menu", BattleMusic "music-battle",
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlaySound {
    pub sound: Sound,
    /// The delay before the sound starts, in seconds.
    pub delay: f32,
    /// The stereo position, from -1 on the left to 1 on the right.
    pub pan: f32,
    pub pitch: f32,
}

impl PlaySound {
    pub fn new(sound: Sound) -> Self {
        Self {
            sound,
            delay: 0.0,
            pan: 0.0,
            pitch: 1.0,
        }
    }
}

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
        | Screen::Departure => &[Sound::MenuMusic],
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
