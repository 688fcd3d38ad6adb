//! The mix of a scripted battle, rendered to a buffer.

use super::battle::duel;
use super::{FRAME, Window};
use crate::game::commands::Command;
use crate::game::settings::{Settings, Volumes};
use crate::game::sound::{Mixer, PlaySound, Sound};

const EFFECTS_ALONE: Volumes = Volumes {
    master: 1.0,
    effects: 1.0,
    ship: 0.0,
    music: 0.0,
};

/// Ada is aiming at Bo, well to the left of the board's middle.
fn listening(volumes: Volumes) -> Window {
    let mut window = duel(
        &["combatants.Ada.at=(0, 1)", "combatants.Bo.at=(2, 1)"],
        &[1, 10],
    );
    window.point(2, 1);
    window.wait();
    window.world_mut().resource_mut::<Settings>().volumes = volumes;
    window.world_mut().insert_non_send(Mixer::new().unwrap());
    window
}

fn record(window: &mut Window, frames: usize) -> Vec<[f32; 2]> {
    let frame = |_| {
        window.harness.step();
        window
            .world()
            .non_send::<Mixer>()
            .render(FRAME.as_secs_f32())
    };
    (0..frames).flat_map(frame).collect()
}

fn burst(volumes: Volumes) -> Vec<[f32; 2]> {
    let mut window = listening(volumes);
    window.tap(Command::Select);
    record(&mut window, 30)
}

fn peak(mix: &[[f32; 2]]) -> f32 {
    mix.as_flattened()
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn a_burst_is_heard_from_its_own_side_without_clipping_and_dies_away() {
    let mut window = listening(EFFECTS_ALONE);
    assert_eq!(peak(&record(&mut window, 5)), 0.0);
    window.tap(Command::Select);
    let mix = record(&mut window, 80);
    assert!((0.2..=1.0).contains(&peak(&mix)), "{}", peak(&mix));
    let [left, right] = [0, 1].map(|ear| mix.iter().map(|frame| frame[ear].powi(2)).sum::<f32>());
    assert!(left > 1.5 * right, "{left} against {right}");
    assert_eq!(peak(&record(&mut window, 5)), 0.0);
}

#[test]
fn each_volume_governs_its_own_sounds() {
    let silent = Volumes {
        effects: 0.0,
        ..EFFECTS_ALONE
    };
    assert_eq!(peak(&burst(silent)), 0.0);
    assert_eq!(
        peak(&burst(Volumes {
            master: 0.0,
            ..Volumes::default()
        })),
        0.0
    );
    assert!(
        peak(&burst(Volumes {
            ship: 1.0,
            ..silent
        })) > 0.005
    );
    assert!(
        peak(&burst(Volumes {
            music: 1.0,
            ..silent
        })) > 0.005
    );
    let half = peak(&burst(Volumes {
        effects: 0.5,
        ..EFFECTS_ALONE
    }));
    assert!((half / peak(&burst(EFFECTS_ALONE)) - 0.25).abs() < 0.01);
}

#[test]
fn every_sound_can_be_heard() {
    for &sound in Sound::ALL {
        let mut mixer = Mixer::new().unwrap();
        mixer.play(PlaySound::new(sound));
        assert!(peak(&mixer.render(1.0)) > 0.001, "{sound:?}");
    }
}
