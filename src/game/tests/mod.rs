//! The window's screens, driven without a display.

mod abilities;
mod battle;
mod board;
mod client;
mod controls;
mod fog;
mod house_rules;
mod jobs;
mod lab;
mod lost_work;
mod map_tools;
mod menus;
mod momentum;
mod monkey;
mod online;
mod packs;
mod puzzles;
mod readability;
mod saves;
mod share;
mod skirmish;
mod sound;
mod touch;
mod voyage;
mod workbench;

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::{App, Component, ResMut, Resource, State, World};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::board::{BoardView, centre};
use super::commands::{Command, Input};
use super::egui::accesskit::Role;
use super::egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use super::folders::Folders;
use super::frame::WindowTitle;
use super::headless;
use super::opening::Opening;
use super::play::{Layout, LocalBattle, LocalPlay, Session};
use super::save_file::SaveFile;
use super::shared::Shared;
use super::states::BattleState;
use super::workbench::Workbench;
use crate::battle::{Battle, CombatantState, Order, PlayerSetup, Save, Seat};
use crate::grid::Square;
use crate::level::{CombatantId, Level};

const FRAME: Duration = Duration::from_millis(100);

fn primary_button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

/// Stands in for the real window.
struct FakePlatform {
    opening: Option<(Folders, Opening)>,
    app: Option<App>,
    input: Input,
    is_quitting: bool,
}

/// A window with its own data and configuration folder.
struct Window {
    harness: Harness<'static, FakePlatform>,
    home: Rc<TempDir>,
}

impl Window {
    fn open(opening: Opening) -> Self {
        Self::open_in(TempDir::new().unwrap(), opening)
    }

    fn open_in(home: impl Into<Rc<TempDir>>, opening: Opening) -> Self {
        let home = home.into();
        let platform = FakePlatform {
            opening: Some((Folders::within(home.path()), opening)),
            app: None,
            input: Input::default(),
            is_quitting: false,
        };
        let frame = |ui: &mut super::egui::Ui, platform: &mut FakePlatform| {
            let app = platform.app.get_or_insert_with(|| {
                let (folders, opening) = platform.opening.take().unwrap();
                headless::app(ui.ctx(), folders, opening, FRAME)
            });
            app.insert_resource(std::mem::take(&mut platform.input));
            app.update();
            platform.is_quitting |= app.should_exit().is_some();
        };
        let harness = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_step_dt(FRAME.as_secs_f32())
            .build_ui_state(frame, platform);
        let mut window = Self { harness, home };
        window.settle();
        window
    }

    fn battle(level: std::sync::Arc<Level>, dice: &[u32]) -> Self {
        Self::seated(level, dice, &[])
    }

    fn seated(level: std::sync::Arc<Level>, dice: &[u32], seats: &[Seat]) -> Self {
        let save = Save {
            battle: Battle::new(level, 1, dice).unwrap(),
            table: PlayerSetup {
                seats: seats.into(),
                ..PlayerSetup::default()
            },
        };
        Self::open(Opening::Battle(Box::new(save), "level".into()))
    }

    /// As a designer has it, with every chance and modifier on show.
    fn with_details(mut self) -> Self {
        self.world_mut()
            .resource_mut::<super::settings::Settings>()
            .always_show_details = true;
        self.settle();
        self
    }

    /// Ends the program without a word, as a crash would, and starts it again.
    fn restart(self, opening: Opening) -> Self {
        drop(self.harness);
        Self::open_in(self.home, opening)
    }

    /// A second window on the same folders.
    fn beside(&self, opening: Opening) -> Self {
        Self::open_in(self.home.clone(), opening)
    }

    fn world(&self) -> &World {
        self.harness.state().app.as_ref().unwrap().world()
    }

    fn world_mut(&mut self) -> &mut World {
        self.harness.state_mut().app.as_mut().unwrap().world_mut()
    }

    #[track_caller]
    fn resource<R: Resource>(&self) -> &R {
        self.world().resource()
    }

    /// Every entity's component of this kind.
    fn all<C: Component>(&self) -> Vec<&C> {
        let query = self.world().try_query::<&C>();
        query.map_or(Vec::new(), |mut query| query.iter(self.world()).collect())
    }

    fn is_quitting(&self) -> bool {
        self.harness.state().is_quitting
    }

    fn title(&self) -> &str {
        &self.resource::<WindowTitle>().0
    }

    #[track_caller]
    fn session(&self) -> &Session {
        self.resource()
    }

    #[track_caller]
    fn host(&self) -> &LocalBattle {
        self.resource()
    }

    /// Acts as the battle's owner, who may give any order.
    fn as_owner(&mut self, act: impl Fn(&mut LocalPlay) + Send + Sync + 'static) {
        let system = move |mut play: LocalPlay| act(&mut play);
        self.world_mut().run_system_once(system).unwrap();
    }

    #[track_caller]
    fn workbench(&self) -> &Workbench {
        self.resource()
    }

    /// As it truly is, by its place in the level.
    fn combatant(&self, place: u16) -> CombatantState {
        self.host().battle().whole()[CombatantId(place)]
    }

    fn orders(&self) -> Vec<Order> {
        let steps = &self.host().battle().history().steps;
        steps.iter().map(|step| step.order).collect()
    }

    fn is_animating(&self) -> bool {
        let state = self.world().get_resource::<State<BattleState>>();
        let is_showing = self.world().contains_resource::<Layout>();
        let session = self.world().get_resource::<Session>();
        state.is_some_and(|state| **state == BattleState::LastBlow)
            || (is_showing && session.is_some_and(|session| session.playback.is_busy()))
    }

    /// Runs some frames, and then waits for any save that another thread is writing. Otherwise a test that looked at
    /// the disk, or changed it, would race with that thread.
    fn run_frames(&mut self, frames: usize) {
        self.harness.run_steps(frames);
        if self.world().contains_resource::<SaveFile>() {
            let wait = |mut file: ResMut<SaveFile>, mut shared: Shared| file.wait(&mut shared);
            self.world_mut().run_system_once(wait).unwrap();
        }
    }

    /// Runs until animations are over and the layout has stopped moving.
    fn settle(&mut self) {
        loop {
            self.run_frames(3);
            if !self.is_animating() {
                break;
            }
            self.until("the animations end", |window| !window.is_animating());
        }
    }

    fn resize(&mut self, pixels: Vec2) {
        // The harness counts in points, and the interface's scale follows the window's size.
        for _ in 0..2 {
            self.harness
                .set_size(pixels / self.harness.ctx.zoom_factor());
            self.harness.run_steps(2);
        }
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
        self.run_frames(20);
    }

    fn give(&mut self, input: Input) {
        self.harness.state_mut().input = input;
        self.settle();
    }

    /// Presses a key for one frame, and waits for nothing.
    fn tap(&mut self, command: Command) {
        self.harness.state_mut().input.pressed.push(command);
        self.harness.step();
    }

    fn press(&mut self, command: Command) {
        self.give(Input {
            pressed: vec![command],
            ..Input::default()
        });
    }

    fn press_with_ctrl(&mut self, command: Command) {
        self.give(Input {
            pressed: vec![command],
            is_shortcut: true,
            ..Input::default()
        });
    }

    fn ask_to_close(&mut self) {
        self.give(Input {
            close_requested: true,
            ..Input::default()
        });
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.widget(label).click();
        self.settle();
    }

    /// They may be scrolled out of sight.
    #[track_caller]
    fn clicks(&mut self, labels: &[&str]) {
        for label in labels {
            self.widget(label).click_accesskit();
            self.settle();
        }
    }

    /// A referee puts a side out, and the closing screen comes up.
    fn defeat(&mut self, side: u8) {
        let level = self.session().level().clone();
        self.as_owner(move |play| {
            // The computer may have attacked first, and no battle ends in mid-attack.
            while play.host.battle().whole().question().is_some() {
                play.force_order(Order::Decline).unwrap();
            }
            for who in level.members(crate::level::SideId(side)) {
                play.referee(Order::RefereeHp { who, hp: 0 });
            }
        });
        self.settle();
        self.wait();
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
    fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.harness.run_steps(2);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
    }

    fn fill(&mut self, label: &str, text: &str) {
        self.type_into(label, text);
        self.harness.key_press(Key::Enter);
        self.settle();
    }

    fn has_button(&self, label: &str) -> bool {
        let mut buttons = self
            .harness
            .query_all_by_role_and_label(Role::Button, label);
        buttons.next().is_some()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    fn point(&mut self, x: i32, y: i32) {
        let board = self.resource::<BoardView>();
        self.harness
            .hover_at(board.to_screen(centre(Square::new(x, y))));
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
