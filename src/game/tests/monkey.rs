//! Random input through every screen. Nothing may panic, and there must always be a way out.

use std::collections::BTreeSet;
use std::net::TcpListener;

use bevy::prelude::{App, In, NextState, State};
use tempfile::TempDir;

use super::FRAME;
use crate::battle::{Battle, Effort, Save, Seat};
use crate::game::commands::{Command, Input};
use crate::game::egui::{
    Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2,
};
use crate::game::folders::Folders;
use crate::game::notices::Notices;
use crate::game::online::{MatchFile, ServerForm};
use crate::game::play::{RemoteBattle, Session};
use crate::game::screens::browser::Browser;
use crate::game::screens::builder::Builder;
use crate::game::screens::puzzle::TrickShotList;
use crate::game::screens::start::{GameMode, LobbyStart, PendingBattle};
use crate::game::screens::voyage::NewVoyage;
use crate::game::screens::voyage::active_voyage::ActiveVoyage;
use crate::game::settings::Settings;
use crate::game::shared::Shared;
use crate::game::squads::SquadLibrary;
use crate::game::states::{BattleState, Dialog, Screen};
use crate::game::workbench::{Tab, Workbench};
use crate::game::{EditRequest, Opening, headless};
use crate::generate::{Options, Size};
use crate::level::tests::{Chance, for_seeds};
use crate::level::{SideId, Source, Squad};
use crate::online::{Created, LinkKind, NewMatch, Request, ServerAddress, ServerLink, Token, call};
use crate::rules::DiceRoller;
use crate::server::tests::serve;
use crate::voyage::autopilot::Autopilot;
use crate::voyage::{Difficulty, Script, Voyage};

const INPUTS: usize = 300;
const TEXTS: [&str; 10] = [
    "0",
    "7",
    "-1",
    "999999999999",
    "2d6",
    "0.5",
    "é\"\\",
    " ",
    "Ada",
    "1, 2, 99",
];
const KEYS: [Key; 7] = [
    Key::Tab,
    Key::Enter,
    Key::Escape,
    Key::Backspace,
    Key::ArrowDown,
    Key::ArrowRight,
    Key::Space,
];

/// Chance alone would seldom stay long on the deeper screens.
#[derive(Clone, Copy)]
enum Start {
    Menu,
    Battle,
    Workbench,
    Skirmish,
    Builder,
    NewVoyage,
    Voyage,
    Deployment,
    TrickShots,
}

fn join(In(link): In<ServerLink>, mut shared: Shared) {
    LobbyStart::join(MatchFile::for_link(&link, &shared.folders), &mut shared);
}

fn go_to(In((start, seed)): In<(Start, u64)>, mut shared: Shared) {
    let squad = &Squad::ready_made()[seed as usize % Squad::ready_made().len()];
    match start {
        Start::Menu | Start::Battle | Start::Workbench => {}
        Start::Skirmish => shared.go(Screen::Skirmish),
        Start::Builder => {
            let library = SquadLibrary::read(&shared.folders);
            let builder = Builder::new(Some(squad), &library, SideId(0), 400, 8, &mut shared.seeds);
            shared.open(builder);
        }
        Start::NewVoyage => shared.open(NewVoyage::new(&shared.folders)),
        Start::TrickShots => shared.open(TrickShotList::new(&shared.folders)),
        Start::Deployment => {
            let options = Options {
                size: Size::Small,
                fog: seed.is_multiple_of(2),
                ..Options::usual(seed)
            };
            let pending = PendingBattle {
                level: (options.specification().first_draft())
                    .boarded(&options.sides, options.fog)
                    .level,
                seed,
                table: Default::default(),
                game_mode: GameMode::Skirmish,
            };
            pending.launch(&mut shared);
        }
        Start::Voyage => {
            let script = Script::built_in().next().unwrap().into();
            let mut voyage = Voyage::begin(
                script,
                squad,
                Difficulty::Easy,
                seed.is_multiple_of(2),
                seed,
            );
            let pilot = Autopilot {
                seat: Seat::Tactical,
                effort: Effort::MODEST,
            };
            // Two battles on, there are wounds, salvage, promotions and an event.
            for _ in 0..5 {
                pilot.step(&mut voyage, &mut DiceRoller::new(seed)).unwrap();
            }
            ActiveVoyage::begin(voyage, &mut shared);
        }
    }
}

struct Monkey {
    ctx: Context,
    app: App,
    home: TempDir,
    chance: Chance,
    window: Rect,
    pointer: Pos2,
    down: bool,
}

impl Monkey {
    /// Any match or playtest that the monkey makes goes to `server`.
    fn new(seed: u64, start: Start, server: &str) -> Self {
        let ctx = Context::default();
        let home = TempDir::new().unwrap();
        let mut chance = Chance::new(seed);

        let levels: Vec<_> = Source::built_in().collect();
        let level = &levels[chance.below(levels.len())];
        let opening = match start {
            Start::Battle => {
                let battle = Battle::seeded(level.load(&[]).unwrap().into(), seed);
                let save = Save {
                    battle,
                    table: Default::default(),
                };
                Opening::Battle(Box::new(save), level.label.clone().into())
            }
            Start::Workbench => Opening::Workbench(EditRequest::of(&level.label)),
            _ => Opening::Menu,
        };
        let folders = Folders::within(home.path());
        ServerForm::for_address(server).remember(&folders).unwrap();
        let app = headless::app(&ctx, folders, opening, FRAME);
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
        let mut monkey = Self {
            ctx,
            app,
            home,
            chance,
            window,
            pointer: Pos2::ZERO,
            down: false,
        };
        monkey.frame(Vec::new(), Input::default());
        monkey
            .app
            .world_mut()
            .run_system_cached_with(go_to, (start, seed))
            .unwrap();
        monkey
    }

    fn in_match(seed: u64, server: &str, token: Token) -> Self {
        let mut monkey = Self::new(seed, Start::Menu, server);
        let link = server
            .parse::<ServerAddress>()
            .unwrap()
            .link(LinkKind::Seat, token);
        monkey
            .app
            .world_mut()
            .run_system_cached_with(join, link)
            .unwrap();
        monkey
    }

    /// Gives all its inputs, and returns the screens that it was on.
    fn play(mut self) -> BTreeSet<Screen> {
        let screens = (0..INPUTS).map(|_| {
            self.act();
            self.screen()
        });
        let screens = screens.collect();
        self.assert_not_stuck();
        screens
    }

    /// Editing the path in "Save as", or a server's address, could aim it anywhere.
    fn may_type(&self) -> bool {
        let world = self.app.world();
        let workbench = world.get_resource::<Workbench>();
        workbench.is_none_or(|workbench| !workbench.save_dialogs.is_asking())
            && *world.resource::<State<Dialog>>() != Dialog::Invite
            && world
                .get_resource::<State<Tab>>()
                .is_none_or(|tab| *tab != Tab::Testers)
    }

    fn frame(&mut self, events: Vec<Event>, mut input: Input) {
        let raw = RawInput {
            screen_rect: Some(self.window / self.ctx.zoom_factor()),
            predicted_dt: FRAME.as_secs_f32(),
            events,
            ..RawInput::default()
        };
        input.held.extend(self.down.then_some(Command::Select));
        self.app.insert_resource(input);
        self.ctx
            .run_ui(raw, |_| self.app.update())
            .drop_without_applying_deltas();
        // The monkey must never open or write a file outside its own folder.
        let browser = self.app.world().get_resource::<Browser>();
        if browser.is_some_and(|browser| !browser.folder.starts_with(self.home.path())) {
            self.close_dialog();
        }
    }

    fn close_dialog(&mut self) {
        self.app.insert_resource(NextState::Pending(Dialog::None));
    }

    fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    fn button(&mut self, down: bool) {
        let pressed = if down && !self.down {
            vec![Command::Select]
        } else {
            Vec::new()
        };
        self.down = down;
        let event = Event::PointerButton {
            pos: self.pointer,
            button: PointerButton::Primary,
            pressed: down,
            modifiers: Modifiers::NONE,
        };
        self.frame(
            vec![event],
            Input {
                pressed,
                ..Input::default()
            },
        );
    }

    fn point(&mut self, at: Pos2) {
        self.pointer = at;
        self.frame(vec![Event::PointerMoved(at)], Input::default());
    }

    fn act(&mut self) {
        let x = self.chance.below(self.window.width() as usize);
        let y = self.chance.below(self.window.height() as usize);
        let anywhere = pos2(x as f32, y as f32);
        let widgets = self.ctx.interactive_rects_last_pass();
        let widget = if widgets.is_empty() {
            anywhere
        } else {
            self.chance.pick(&widgets).center()
        };
        let may_type = self.may_type();
        match self.chance.below(20) {
            roll @ 0..=9 => {
                self.point(if roll < 7 { widget } else { anywhere });
                for down in [true, false] {
                    self.button(down);
                }
            }
            10 => self.button(!self.down),
            11 => self.point(anywhere),
            12 if may_type => {
                let text = self.chance.pick(&TEXTS);
                self.frame(vec![Event::Text(text.into())], Input::default());
            }
            13 if may_type => {
                let key = self.chance.pick(&KEYS);
                let event = |pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                };
                self.frame(vec![event(true), event(false)], Input::default());
            }
            14 => {
                let size = self.chance.pick(&[
                    (1280.0, 720.0),
                    (1280.0, 720.0),
                    (640.0, 360.0),
                    (1920.0, 1080.0),
                    (700.0, 1200.0),
                ]);
                self.window = Rect::from_min_size(Pos2::ZERO, size.into());
                let wheel = self.chance.below(5) as f32 - 2.0;
                self.frame(
                    Vec::new(),
                    Input {
                        wheel,
                        held: vec![Command::Drag],
                        ..Input::default()
                    },
                );
            }
            _ => {
                let (command, key, _) = self.chance.pick(Command::KEYED);
                self.frame(
                    Vec::new(),
                    Input {
                        pressed: vec![command],
                        key: Some(key),
                        ..Input::default()
                    },
                );
            }
        }
    }

    /// With the dialogs dismissed and time passing, a battle must come to wait for a person, or end. A match waits for its server.
    fn assert_not_stuck(&mut self) {
        self.button(false);
        self.close_dialog();
        self.app.insert_resource(Notices::default());
        self.app
            .world_mut()
            .resource_mut::<Settings>()
            .animation_speed = 1000.0;
        let waits = |app: &App| {
            let state = app.world().get_resource::<State<BattleState>>();
            let Some((state, session)) = state.zip(app.world().get_resource::<Session>()) else {
                return true;
            };
            let is_asking = session.own_decider().is_some() || session.handover.is_some();
            let is_watching = matches!(**state, BattleState::Playing | BattleState::LastBlow);
            is_asking
                || app.world().contains_resource::<RemoteBattle>()
                || session.is_computer_paused()
                || !is_watching
                || session.view.outcome().is_some()
        };
        let free = (0..5000).any(|_| {
            self.frame(Vec::new(), Input::default());
            waits(&self.app)
        });
        assert!(free, "the battle neither ends nor waits for anyone");
    }
}

/// This sends 12,000 inputs, so `DRIFTFIRE_SOAK=10` sends over 100,000.
#[test]
fn a_monkey_breaks_nothing() {
    use Start::*;
    let visited = std::sync::Mutex::new(BTreeSet::new());
    // This server never answers, so every run is the same.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = silent.local_addr().unwrap().to_string();
    for_seeds(4, |seed| {
        for start in [
            Menu, Battle, Workbench, Skirmish, Builder, NewVoyage, Voyage, Deployment, TrickShots,
        ] {
            let screens = Monkey::new(seed, start, &server).play();
            visited.lock().unwrap().extend(screens);
        }
        let screens = Monkey::in_match(seed, &server, Token::random()).play();
        visited.lock().unwrap().extend(screens);
    });
    let visited = visited.into_inner().unwrap();
    assert_eq!(
        visited.len(),
        Screen::Workbench as usize + 1,
        "the monkey must reach every screen: {visited:?}"
    );
}

#[test]
#[ignore = "a real server's timing makes each run different"]
fn a_monkey_breaks_nothing_in_a_match() {
    let folder = TempDir::new().unwrap();
    let server = serve(folder.path(), None);
    let levels: Vec<_> = Source::built_in().collect();
    for_seeds(20, |seed| {
        let source = &levels[seed as usize % levels.len()];
        let side = source.load(&[]).unwrap().sides[0].name.clone();
        let request = NewMatch {
            level: Some(source.text.clone()),
            seats: [(side.clone(), Seat::Person)].into(),
            ..NewMatch::default()
        };
        let request = Request::Matches(request.into());
        let created: Created = call(&server.parse().unwrap(), &request).unwrap();
        Monkey::in_match(seed, &server, created.seats[&side]).play();
    });
}
