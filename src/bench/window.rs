//! Measures what our own systems and panels cost in each frame, with egui's layout and tessellation but no renderer.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::App;
use bevy_egui::egui::{Context, Event, Pos2, RawInput, Rect, pos2, vec2};

use super::workloads::{largest, load, reference, spread, tiled, timed};
use crate::ai::Computer;
use crate::battle::{Battle, PlayerSetup, Save, Seat};
use crate::game::folders::Folders;
use crate::game::{Opening, headless};
use crate::lab::play_out;
use crate::level::Level;

const FRAME: Duration = Duration::from_micros(16_667);
/// This many frames are not timed, because the first frames lay the tiles and load the fonts.
const OPENING_FRAMES: usize = 10;

struct Window {
    ctx: Context,
    app: App,
    /// The folder that the game saves to. It is deleted when the window is dropped.
    home: std::path::PathBuf,
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.home);
    }
}

impl Window {
    fn new(battle: Battle, seats: Vec<Seat>) -> Self {
        let ctx = Context::default();
        let home = std::env::temp_dir().join(format!("driftfire-speed-{}", std::process::id()));
        std::fs::create_dir(&home).expect("the temporary folder can be made");
        let table = PlayerSetup {
            seats,
            ..PlayerSetup::default()
        };
        let opening = Opening::Battle(Box::new(Save { battle, table }), "level".into());
        Self {
            app: headless::app(&ctx, Folders::within(&home), opening, FRAME),
            ctx,
            home,
        }
    }

    /// Runs one frame, and returns the milliseconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)) / self.ctx.zoom_factor();
        let raw = RawInput {
            screen_rect: Some(screen),
            events,
            ..RawInput::default()
        };
        let draw = || {
            let mut output = self.ctx.run_ui(raw, |_| self.app.update());
            let shapes = std::mem::take(&mut output.shapes);
            std::hint::black_box(self.ctx.tessellate(shapes, output.pixels_per_point));
            output.drop_without_applying_deltas();
        };
        timed(draw).1
    }
}

/// A person sweeps the pointer over the board, so that nearly every frame needs a new preview.
fn hovering(name: &str, level: Arc<Level>, entries: usize) {
    let mut battle = Battle::seeded(level, 0);
    let mut computer = Computer::new(battle.view(), Default::default());
    play_out(&mut battle, &mut computer, &[], |battle| {
        battle.history().log(None).len() < entries || battle.view().question().is_some()
    })
    .expect("legal");
    let entries = battle.history().log(None).len();
    assert!(battle.outcome().is_none());
    let mut window = Window::new(battle, Vec::new());
    let sweep = |frame: u16| {
        let x = 200.0 + f32::from(frame % 40) * 28.0;
        let y = 60.0 + f32::from(frame / 40) * 46.0;
        window.frame(vec![Event::PointerMoved(pos2(x, y))])
    };
    let times = (0..600).map(sweep).skip(OPENING_FRAMES).collect();
    println!("{name}, pointing, {entries} log entries: {}", spread(times));
}

/// The computer plays both sides, with every effect on.
fn watching(name: &str, level: Arc<Level>) {
    let mut window = Window::new(Battle::seeded(level, 0), vec![Seat::Tactical; 2]);
    let frames = (0..2400).map(|_| window.frame(Vec::new()));
    println!(
        "{name}, watching: {}",
        spread(frames.skip(OPENING_FRAMES).collect())
    );
}

pub fn frames() {
    let long_battle = ["templates.rifleman.hp=2000", "round_limit=1000"];
    hovering("reference", load(&reference(), &[]), 80);
    watching("reference", load(&reference(), &[]));
    hovering(
        "ten times the size",
        load(&tiled(120, 32, 10), &long_battle),
        10_000,
    );
    hovering("largest", load(&largest(), &[]), 2000);
    watching("largest", load(&largest(), &[]));
}
