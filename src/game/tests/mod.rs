//! The window's screens, driven without a display.

mod battle;
mod fog;
mod menus;
mod monkey;
mod saves;
mod workbench;

use std::path::Path;
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::Opening;
use super::commands::{Command, Input};
use super::egui::{Key, Modifiers, vec2};
use super::folders::Folders;
use super::play::Session;
use super::shell::{Screen, Shell};
use super::workbench::Workbench;
use crate::battle::{Battle, Save, Table};
use crate::grid::Square;
use crate::level::Level;

/// What the Bevy host would hold.
struct Host {
    opening: Option<(Folders, Opening)>,
    shell: Option<Shell>,
    input: Input,
}

/// A window with its own data and configuration folder.
struct Window {
    harness: Harness<'static, Host>,
    home: TempDir,
}

impl Window {
    fn open(opening: Opening) -> Self {
        Self::open_in(TempDir::new().unwrap(), opening)
    }

    fn open_in(home: TempDir, opening: Opening) -> Self {
        let host = Host {
            opening: Some((Folders::within(home.path()), opening)),
            shell: None,
            input: Input::default(),
        };
        let frame = |ui: &mut super::egui::Ui, host: &mut Host| {
            let shell = host.shell.get_or_insert_with(|| {
                let (folders, opening) = host.opening.take().unwrap();
                Shell::new(ui.ctx(), folders, opening)
            });
            shell.frame(ui, std::mem::take(&mut host.input));
        };
        let harness = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_step_dt(0.1)
            .build_ui_state(frame, host);
        let mut window = Self { harness, home };
        window.settle();
        window
    }

    fn battle(level: std::sync::Arc<Level>, dice: &[u32]) -> Self {
        let save = Save {
            battle: Battle::new(level, 1, dice).unwrap(),
            table: Table::default(),
        };
        Self::open(Opening::Battle(Box::new(save), "level".into()))
    }

    /// Ends the program without a word, as a crash would, and starts it again.
    fn restart(self, opening: Opening) -> Self {
        drop(self.harness);
        Self::open_in(self.home, opening)
    }

    fn shell(&self) -> &Shell {
        self.harness.state().shell.as_ref().unwrap()
    }

    fn session(&self) -> &Session {
        match &self.shell().screen {
            Screen::Battle(battle) => &battle.play.session,
            Screen::Workbench(workbench) => &workbench.playtest.as_ref().unwrap().play.session,
            _ => panic!("no battle is showing"),
        }
    }

    fn workbench(&self) -> &Workbench {
        let Screen::Workbench(workbench) = &self.shell().screen else {
            panic!("the workbench is not showing")
        };
        workbench
    }

    /// Runs until animations are over and the layout has stopped moving.
    fn settle(&mut self) {
        self.harness.run_steps(3);
        self.until("the animations end", |window| {
            match &window.shell().screen {
                Screen::Battle(battle) => !battle.play.session.playback.is_busy(),
                Screen::Workbench(workbench) => workbench
                    .playtest
                    .as_ref()
                    .is_none_or(|test| !test.play.session.playback.is_busy()),
                _ => true,
            }
        });
        self.harness.run_steps(3);
    }

    /// The deadline only keeps a failure from hanging.
    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "gave up waiting until {what}"
            );
            self.harness.step();
        }
    }

    /// Lets two seconds pass with nobody touching anything.
    fn wait(&mut self) {
        self.harness.run_steps(20);
    }

    fn give(&mut self, input: Input) {
        self.harness.state_mut().input = input;
        self.settle();
    }

    fn press(&mut self, command: Command) {
        self.give(Input {
            pressed: vec![command],
            ..Input::default()
        });
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.widget(label).click();
        self.settle();
    }

    /// The last one with this label.
    #[track_caller]
    fn widget<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let is_it = |node: &egui_kittest::Node| {
            node.accesskit_node()
                .label()
                .is_some_and(|text| text.trim() == label)
        };
        self.harness
            .query_all_by_label_contains(label)
            .rfind(is_it)
            .unwrap_or_else(|| panic!("nothing is labelled {label}"))
    }

    /// Replaces what a labelled field holds.
    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.harness.run_steps(2);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(super::egui::Event::Text(text.into()));
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    fn point(&mut self, x: i32, y: i32) {
        let deck = self.shell().shared.deck.as_ref().unwrap();
        let square = Square::new(x, y);
        self.harness.hover_at(
            deck.corner + vec2(square.x as f32 + 0.5, square.y as f32 + 0.5) * deck.square,
        );
        self.harness.step();
    }

    fn click_square(&mut self, x: i32, y: i32) {
        self.point(x, y);
        self.press(Command::Select);
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        self.point(from.0, from.1);
        self.harness.state_mut().input = Input {
            pressed: vec![Command::Select],
            held: vec![Command::Select],
            ..Input::default()
        };
        self.harness.step();
        self.point(to.0, to.1);
        self.settle();
    }

    fn file(&self, path: impl AsRef<Path>) -> std::path::PathBuf {
        self.home.path().join(path)
    }
}
