//! The sound device, on a thread of its own.
//!
//! Opening or closing a device can wait for ever on a sound server that has gone. So the window never does
//! either, and does not wait for this thread when it quits.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread::sleep;
use std::time::Duration;

use bevy::prelude::Resource;
use maudio::MaResult;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::engine::EngineReader;

use super::mixer::{CHANNELS, SAMPLE_RATE};
use crate::game::egui;

/// The library's null backend, which is its last resort, is left out because it would mix sound that nobody hears.
const BACKENDS: [Backend; 6] = [
    Backend::Wasapi,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Oss,
];
/// A device that asks for no sound in this time has been lost. A missing device is looked for at the same interval.
const CHECK_EVERY: Duration = Duration::from_secs(2);

/// Plays the mix on the system's sound device whenever there is one. Its thread ends after it is dropped.
#[derive(Resource)]
pub struct Speaker {
    is_open: Arc<AtomicBool>,
}

impl Speaker {
    /// Starts the thread. It wakes the window whenever a device is opened or lost.
    pub fn start(mix: EngineReader, window: egui::Context) -> std::io::Result<Self> {
        let is_open = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&is_open);
        std::thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep_a_device_open(mix, &flag, &window))?;
        Ok(Self { is_open })
    }

    pub fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }
}

fn keep_a_device_open(mix: EngineReader, is_open: &Weak<AtomicBool>, window: &egui::Context) {
    let mix = Arc::new(Mutex::new(mix));
    let is_wanted = || is_open.strong_count() > 0;
    let report = |now| {
        if let Some(is_open) = is_open.upgrade() {
            is_open.store(now, Relaxed);
            window.request_repaint();
        }
    };
    let mut backends = BACKENDS.to_vec();
    while is_wanted() {
        let open = |&backend| Some((backend, OpenDevice::new(backend, mix.clone()).ok()?));
        if let Some((backend, device)) = backends.iter().find_map(open) {
            // Only this backend is tried from now on. If the sound server ends, taking the sound card directly would
            // keep the server from starting again.
            backends = vec![backend];
            report(true);
            while is_wanted() && device.plays_for(CHECK_EVERY) {}
            report(false);
        }
        sleep(CHECK_EVERY);
    }
}

/// The fields are dropped in this order, because a device uses its context until it is closed.
struct OpenDevice {
    device: Device<f32>,
    _context: Context,
    has_asked_for_sound: Arc<AtomicBool>,
}

impl OpenDevice {
    fn new(backend: Backend, mix: Arc<Mutex<EngineReader>>) -> MaResult<Self> {
        // ALSA reports every device that it does not find on standard error, which is silenced here. Our own messages
        // wait for this lock meanwhile, so none of them is lost.
        let _our_messages_wait = std::io::stderr().lock();
        let _silence = gag::Gag::stderr();
        let context = ContextBuilder::new()
            .preferred_backends([backend])
            .build()?;
        let has_asked_for_sound = Arc::new(AtomicBool::new(false));
        let has_asked = has_asked_for_sound.clone();
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(CHANNELS)
            .sample_rate(SAMPLE_RATE)
            .with_callback(move |_, samples| {
                has_asked.store(true, Relaxed);
                if let Ok(mut mix) = mix.lock() {
                    // The samples begin as silence, so a failure leaves only silence.
                    let _ = mix.read_pcm_frames_into(samples);
                }
            })?;
        device.device_start()?;
        Ok(Self {
            device,
            _context: context,
            has_asked_for_sound,
        })
    }

    /// Waits, and says whether the device played anything meanwhile. When PulseAudio ends, the library
    /// gives no other sign of it.
    fn plays_for(&self, time: Duration) -> bool {
        sleep(time);
        self.has_asked_for_sound.swap(false, Relaxed)
    }
}

impl Drop for OpenDevice {
    /// Stops the device, which is the only way to wake the library's thread when it is waiting on a dead server.
    /// Closing the device would wait for that thread.
    fn drop(&mut self) {
        let _ = self.device.device_stop();
    }
}
