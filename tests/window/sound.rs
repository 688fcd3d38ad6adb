//! The game with a real sound device: ALSA's null device, and a PulseAudio server with a null sink that is recorded.

use std::fs::{self, File};
use std::process::{Child, Stdio};

use crate::DUEL;
use crate::desktop::{Desktop, PROGRAM};

/// Only effects can be heard.
const SETTINGS: &str = "(version: 2, volumes: (master: 1.0, effects: 1.0, ship: 0.0, music: 0.0))";

/// A private PulseAudio server, and a recording of all that is played on it.
struct SoundServer([Child; 2]);

impl SoundServer {
    fn start(desktop: &Desktop) -> Self {
        let server = desktop
            .command("pulseaudio")
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no"])
            .args([
                "-L",
                "module-native-protocol-unix",
                "-L",
                "module-null-sink sink_name=deck",
            ])
            .stderr(Stdio::null())
            .spawn()
            .expect("pulseaudio is installed");
        desktop.wait("the sound server answers", || {
            list(desktop, "sinks").contains("deck")
        });
        let recorder = desktop
            .command("parec")
            .args([
                "--device=deck.monitor",
                "--format=s16le",
                "--latency-msec=50",
            ])
            .stdout(File::create(desktop.file("recording")).unwrap())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        Self([server, recorder])
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        for child in &mut self.0 {
            // The recorder ends by itself when the server does.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn list(desktop: &Desktop, things: &str) -> String {
    let listed = desktop
        .command("pactl")
        .args(["list", "short", things])
        .output();
    String::from_utf8_lossy(&listed.unwrap().stdout).into()
}

/// The loudest sample of the recording so far, from 0 to 1.
fn peak(desktop: &Desktop) -> f32 {
    let bytes = fs::read(desktop.file("recording")).unwrap();
    let samples = bytes
        .as_chunks()
        .0
        .iter()
        .map(|&pair| i16::from_le_bytes(pair));
    f32::from(samples.map(i16::unsigned_abs).max().unwrap_or(0)) / 32768.0
}

fn wait_until_connected(desktop: &Desktop) {
    desktop.wait("the game is playing to the server", || {
        !list(desktop, "sink-inputs").is_empty()
    });
}

/// Freed memory is overwritten at once, so that any use of it shows.
fn start_duel(desktop: &mut Desktop) {
    fs::write(desktop.file("duel.ron"), DUEL).unwrap();
    fs::write(desktop.data().join("settings.ron"), SETTINGS).unwrap();
    let mut command = desktop.command(PROGRAM);
    command
        .args(["play", "duel.ron"])
        .env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")
        .env("MALLOC_PERTURB_", "165")
        .stderr(Stdio::piped());
    desktop.start(command);
    desktop.wait_for_title("Ada to decide");
}

fn win_by_a_burst(desktop: &Desktop) {
    desktop.keys(&["3", "Return"]);
    desktop.wait_for_title("Bo to decide");
    desktop.keys(&["n"]);
    desktop.wait_for_title("Red wins");
}

#[track_caller]
fn assert_ends_cleanly(desktop: &mut Desktop) {
    let output = desktop.interrupt();
    assert_eq!(output.status.code(), Some(130), "{output:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ALSA"]
fn a_battle_is_played_on_an_alsa_device() {
    let mut desktop = Desktop::new();
    fs::write(desktop.file(".asoundrc"), "pcm.!default { type null }").unwrap();
    start_duel(&mut desktop);
    // The null device takes sound as fast as it can be mixed, which no search for a device would cost.
    desktop.wait("the device draws on the mix", || {
        desktop.processor_ticks(true) > 100
    });
    win_by_a_burst(&desktop);
    assert_ends_cleanly(&mut desktop);
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn a_battle_is_heard_through_pulseaudio_and_the_game_quits_though_the_server_has_ended() {
    let mut desktop = Desktop::new();
    let server = SoundServer::start(&desktop);
    start_duel(&mut desktop);
    wait_until_connected(&desktop);
    assert!(peak(&desktop) < 0.2);
    win_by_a_burst(&desktop);
    desktop.wait("the burst is in the recording", || peak(&desktop) > 0.2);
    drop(server);
    assert_ends_cleanly(&mut desktop);
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn sound_comes_when_a_server_starts_and_again_when_it_restarts() {
    let mut desktop = Desktop::new();
    start_duel(&mut desktop);
    let first = SoundServer::start(&desktop);
    wait_until_connected(&desktop);
    drop(first);
    let _second = SoundServer::start(&desktop);
    wait_until_connected(&desktop);
    win_by_a_burst(&desktop);
    desktop.wait("the burst is in the recording", || peak(&desktop) > 0.2);
}
