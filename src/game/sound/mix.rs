//! The rules of the mix, which are the same on every platform.

use super::sounds::Sound;
use crate::game::settings::Volumes;

/// More sounds at once would be noise, so the oldest one is stopped to make room.
pub const MOST_VOICES: usize = 40;
/// How long a loop takes to fade in or out.
pub const FADE_MILLISECONDS: u64 = 900;
/// The rounds of a burst add up, so the volume is kept low enough that they do not clip.
const HEADROOM: f32 = 0.7;

pub fn gain(volumes: Volumes, sound: Sound) -> f32 {
    let own = match sound {
        Sound::MenuMusic | Sound::BattleMusic => volumes.music,
        Sound::Ship => volumes.ship,
        _ => volumes.effects,
    };
    // The volume is squared, so that half way along a slider sounds about half as loud.
    HEADROOM * (volumes.master * own).powi(2)
}
