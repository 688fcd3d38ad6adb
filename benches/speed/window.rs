//! What our own systems and panels cost a frame: the shell, and egui's layout and tessellation of it.

use std::sync::Arc;

use bevy_egui::egui::{Context, Event, Pos2, RawInput, Rect, pos2, vec2};

use crate::ai::Computer;
use crate::battle::{Battle, Save, Seat, Table};
use crate::game::Opening;
use crate::game::commands::{Command, Input};
use crate::game::folders::Folders;
use crate::game::shell::Shell;
use crate::lab::play_out;
use crate::level::Level;
use crate::workloads::{largest, load, memory, reference, spread, tiled, timed};

struct Window {
    ctx: Context,
    shell: Shell,
    _home: tempfile::TempDir,
}

impl Window {
    fn new(battle: Battle, seats: Vec<Seat>) -> Self {
        let ctx = Context::default();
        let home = tempfile::TempDir::new().expect("a temporary folder");
        let opening = Opening::Battle(
            Box::new(Save {
                battle,
                table: Table {
                    seats,
                    ..Table::default()
                },
            }),
            "level".into(),
        );
        Self {
            shell: Shell::new(&ctx, Folders::within(home.path()), opening),
            ctx,
            _home: home,
        }
    }

    fn frame(&mut self, events: Vec<Event>, mut pressed: Vec<Command>) -> f64 {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)) / self.ctx.zoom_factor();
        let raw = RawInput {
            screen_rect: Some(screen),
            events,
            ..RawInput::default()
        };
        let draw = || {
            let mut output = self.ctx.run_ui(raw, |ui| {
                self.shell.frame(
                    ui,
                    Input {
                        pressed: std::mem::take(&mut pressed),
                        ..Input::default()
                    },
                )
            });
            std::hint::black_box(
                self.ctx
                    .tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
            );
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
        window.frame(
            vec![Event::PointerMoved(pos2(
                240.0 + f32::from(frame % 40) * 26.0,
                60.0 + f32::from(frame / 40) * 44.0,
            ))],
            Vec::new(),
        )
    };
    println!(
        "{name}, {entries} log entries: {}",
        spread((0..600).map(sweep).skip(10).collect())
    );
}

pub fn frames() {
    hovering("reference", load(&reference(), &[]), 80);
    hovering(
        "ten times the size",
        load(
            &tiled(120, 32, 10),
            &["templates.rifleman.hp=2000", "round_limit=1000"],
        ),
        10_000,
    );
    hovering("largest", load(&largest(), &[]), 2000);
    let mut window = Window::new(
        Battle::seeded(load(&reference(), &[]), 0),
        vec![Seat::Tactical; 2],
    );
    for rematch in 1..=50 {
        while !["wins", "draw"]
            .iter()
            .any(|end| window.shell.title().contains(end))
        {
            window.frame(Vec::new(), vec![Command::End]);
        }
        let enter = Event::Key {
            key: bevy_egui::egui::Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        for events in [Vec::new(), Vec::new(), Vec::new(), vec![enter]] {
            _ = window.frame(events, Vec::new());
        }
        assert!(
            window.shell.title().contains("round 1:"),
            "Enter starts a rematch"
        );
        if [5, 25, 50].contains(&rematch) {
            println!("memory after {rematch} rematches: {}", memory("VmRSS"));
        }
    }
}
