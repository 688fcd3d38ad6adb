//! Sound in a browser. `web/site/sound.js` fetches the files and plays them with Web Audio.

use bevy::prelude::*;

use super::mix::{FADE_MILLISECONDS, MOST_VOICES, gain};
use super::sounds::{PlaySound, Sound};
use crate::game::settings::Volumes;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./sound.js")]
    extern "C" {
        pub fn start(names: Vec<String>, most_voices: usize, fade_seconds: f32);
        #[wasm_bindgen(js_name = isOpen)]
        pub fn is_open() -> bool;
        pub fn play(name: &str, gain: f32, delay: f32, pan: f32, pitch: f32);
        #[wasm_bindgen(js_name = keepLooping)]
        pub fn keep_looping(names: Vec<String>, gains: Vec<f32>);
    }
}

pub fn start_speaker(world: &mut World) {
    let effects = Sound::ALL
        .iter()
        .filter(|sound| !matches!(sound, Sound::Ship | Sound::MenuMusic | Sound::BattleMusic));
    js::start(
        effects.map(|sound| sound.name().into()).collect(),
        MOST_VOICES,
        FADE_MILLISECONDS as f32 / 1000.0,
    );
    world.insert_non_send(Mixer::default());
    world.insert_resource(Speaker);
}

#[derive(Resource)]
pub struct Speaker;

impl Speaker {
    /// A browser allows sound only once the player has clicked, tapped or pressed a key.
    pub fn is_open(&self) -> bool {
        js::is_open()
    }
}

#[derive(Default)]
pub struct Mixer {
    volumes: Volumes,
}

impl Mixer {
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
    }

    pub fn play(
        &mut self,
        PlaySound {
            sound,
            delay,
            pan,
            pitch,
        }: PlaySound,
    ) {
        js::play(sound.name(), gain(self.volumes, sound), delay, pan, pitch);
    }

    pub fn keep_looping(&mut self, wanted: &[Sound]) {
        js::keep_looping(
            wanted.iter().map(|sound| sound.name().into()).collect(),
            wanted
                .iter()
                .map(|&sound| gain(self.volumes, sound))
                .collect(),
        );
    }

    pub fn stop_everything(&mut self) {
        self.keep_looping(&[]);
    }
}
