//! The list of sounds, and the message that asks for one.

use bevy::prelude::*;

macro_rules! sounds {
    ($($name:ident $file:literal),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Sound { $($name),+ }

        impl Sound {
            pub const ALL: &[Self] = &[$(Self::$name),+];

            pub(super) fn name(self) -> &'static str {
                [$($file),+][self as usize]
            }
        }
    };
}

/// Calls a macro with the name of each sound, and the name of its file in `assets/sound`.
macro_rules! with_all_sounds {
    ($user:ident) => {
        $user! {
            Pistol "pistol", Smg "smg", Rifle "rifle", Heavy "heavy", Shotgun "shotgun", Energy "energy",
            Blade "blade", Fists "fists", Distant "distant",
            Hit "hit", Armour "armour", Wreck "wreck", Ricochet "ricochet", Critical "critical", Fall "fall", Void "void",
            Thud "thud", Push "push", Dodge "dodge", Step "step", Reload "reload", Aim "aim", Boots "boots",
            Throw "throw", Blast "blast", Concussion "concussion", Smoke "smoke",
            Door "door", Console "console", Crash "crash", Smash "smash", Breach "breach",
            Click "click", Refuse "refuse", Turn "turn", Round "round", Alarm "alarm", Victory "victory", Defeat "defeat",
            Ship "ship", MenuMusic "music-menu", BattleMusic "music-battle",
        }
    };
}
#[cfg(not(target_family = "wasm"))]
pub(super) use with_all_sounds;

with_all_sounds!(sounds);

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
