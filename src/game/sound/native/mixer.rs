//! Mixing, with `maudio`. Sound is not essential, so whatever fails here is simply not heard.

use std::path::Path;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::engine::engine_builder::EngineBuilder;
use maudio::engine::resource::{ResourceGuard, RmOps, Unknown};
use maudio::engine::{Engine, EngineReader};
use maudio::sound::Sound as Voice;

use crate::game::settings::Volumes;
use crate::game::sound::mix::{FADE_MILLISECONDS, MOST_VOICES, gain};
use crate::game::sound::sounds::{PlaySound, Sound, with_all_sounds};

pub const CHANNELS: u32 = 2;
pub const SAMPLE_RATE: SampleRate = SampleRate::Sr44100;

/// The fields are dropped in this order, because a voice needs its file and a file needs its engine.
pub struct Mixer {
    voices: Vec<Voice>,
    loops: Vec<Loop>,
    _files: Vec<ResourceGuard<f32, Unknown>>,
    engine: Engine,
    volumes: Volumes,
}

struct Loop {
    sound: Sound,
    voice: Voice,
    is_fading_out: bool,
}

fn ogg(sound: Sound) -> &'static [u8] {
    macro_rules! built_in {
        ($($name:ident $file:literal),+ $(,)?) => {
            match sound { $(Sound::$name => include_bytes!(concat!("../../../../assets/sound/", $file, ".ogg"))),+ }
        };
    }
    with_all_sounds!(built_in)
}

impl Mixer {
    pub fn new() -> MaResult<Self> {
        let engine = EngineBuilder::new()
            .no_device(CHANNELS, SAMPLE_RATE)
            .build()?;
        let register = |sound: &Sound| {
            engine
                .resource_manager()
                .register_encoded(sound.name(), ogg(*sound))
        };
        Ok(Self {
            voices: Vec::new(),
            loops: Vec::new(),
            _files: Sound::ALL.iter().map(register).collect::<MaResult<_>>()?,
            engine,
            volumes: Volumes::default(),
        })
    }

    /// Returns the mix, for a device to read. There can be only one reader at a time.
    pub fn output(&self) -> MaResult<EngineReader> {
        self.engine.try_acquire_reader()
    }

    pub fn stop_everything(&mut self) {
        self.voices.clear();
        self.loops.clear();
    }

    fn voice(&self, sound: Sound) -> MaResult<Voice> {
        let voice = self.engine.new_sound_from_file(Path::new(sound.name()))?;
        voice.set_spatialization(false);
        voice.set_volume(gain(self.volumes, sound));
        Ok(voice)
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        for playing in &self.loops {
            playing.voice.set_volume(gain(self.volumes, playing.sound));
        }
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
        self.voices.retain(|voice| !voice.ended());
        if self.voices.len() >= MOST_VOICES {
            self.voices.remove(0);
        }
        let Ok(voice) = self.voice(sound) else { return };
        voice.set_pan(pan);
        voice.set_pitch(pitch);
        voice.set_start_time_millis(self.engine.time_mili() + (delay * 1000.0) as u64);
        if voice.play_sound().is_ok() {
            self.voices.push(voice);
        }
    }

    /// Fades these loops in if they are not playing already, and fades any others out.
    pub fn keep_looping(&mut self, wanted: &[Sound]) {
        self.loops
            .retain(|playing| !playing.is_fading_out || playing.voice.is_playing());
        for playing in &mut self.loops {
            if !playing.is_fading_out && !wanted.contains(&playing.sound) {
                playing.is_fading_out = playing
                    .voice
                    .stop_with_fade_millis(FADE_MILLISECONDS)
                    .is_ok();
            }
        }
        for &sound in wanted {
            if self
                .loops
                .iter()
                .any(|playing| playing.sound == sound && !playing.is_fading_out)
            {
                continue;
            }
            let Ok(voice) = self.voice(sound) else {
                continue;
            };
            voice.set_looping(true);
            voice.set_fade_mili(0.0, 1.0, FADE_MILLISECONDS);
            if voice.play_sound().is_ok() {
                self.loops.push(Loop {
                    sound,
                    voice,
                    is_fading_out: false,
                });
            }
        }
    }
}

/// Renders the same mix into a buffer.
#[cfg(test)]
impl Mixer {
    const FRAMES_A_SECOND: f32 = 44_100.0;

    /// Returns the left and right samples for each moment.
    pub fn render(&self, seconds: f32) -> Vec<[f32; 2]> {
        /// The mix is read in blocks, as a device would read it. A sound starts only at the edge of a block.
        const BLOCK: usize = 441;
        let mut frames = vec![[0.0; 2]; (seconds * Self::FRAMES_A_SECOND).round() as usize];
        let mut reader = self.output().unwrap();
        for block in frames.chunks_mut(BLOCK) {
            reader
                .read_pcm_frames_into(block.as_flattened_mut())
                .unwrap();
        }
        frames
    }
}
