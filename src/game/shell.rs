//! Which screen is showing, and the way from one to another.

use std::path::Path;

use super::commands::{Command, Input};
use super::egui::{Context, Label, RichText, ScrollArea, Ui};
use super::folders::Folders;
use super::screens::{BattleScreen, Browser, Help, Picker, SettingsScreen, title};
use super::settings::Settings;
use super::shared::Shared;
use super::workbench::Workbench;
use super::{Opening, art::Art, theme, widgets};
use crate::battle::Save;
use crate::level::Source;

pub enum Screen {
    Title,
    Picker(Box<Picker>),
    Battle(Box<BattleScreen>),
    Workbench(Box<Workbench>),
}

/// Shown over any screen.
pub enum Overlay {
    Help(Help),
    Settings(SettingsScreen),
    Browser(Browser),
}

/// What a screen asks the shell for.
pub enum Navigation {
    To(Screen),
    Show(Overlay),
    /// Closes the overlay.
    Back,
    Quit,
}

pub struct Shell {
    pub shared: Shared,
    pub screen: Screen,
    pub overlay: Option<Overlay>,
    pub quitting: bool,
    /// Seconds for which decorative motion goes on, unless the player stirs again.
    liveliness: f32,
    was_typing: bool,
}

impl Shell {
    pub fn new(ctx: &Context, folders: Folders, opening: Opening) -> Self {
        theme::install(ctx);
        let (settings, trouble) = Settings::load(&folders);
        let notices = trouble.into_iter().collect();
        let mut shared = Shared {
            art: Art::load(ctx),
            settings,
            folders,
            input: Input::default(),
            deck: None,
            notices,
            elapsed: 0.0,
            ambience: 0.0,
            centres_pointer: false,
        };
        let screen = match opening {
            Opening::Menu => None,
            Opening::Battle(save, path) => {
                let mut battle = BattleScreen::new(*save);
                battle.autosave.opened_from(&shared.folders, &path);
                Some(Screen::Battle(Box::new(battle)))
            }
            Opening::Workbench(path, changes) => {
                let opened = Workbench::open(ctx, &shared.folders, &path, &changes);
                shared
                    .report(opened)
                    .map(|workbench| Screen::Workbench(Box::new(workbench)))
            }
            Opening::Trouble(text) => shared.report(Err(text)),
        };
        Self {
            shared,
            screen: screen.unwrap_or(Screen::Title),
            overlay: None,
            quitting: false,
            liveliness: 0.0,
            was_typing: false,
        }
    }

    pub fn title(&self) -> String {
        match &self.screen {
            Screen::Title => "Driftfire".into(),
            Screen::Picker(_) => "Driftfire: choose a battle".into(),
            Screen::Battle(battle) => format!("Driftfire: {}", battle.title()),
            Screen::Workbench(workbench) => format!("Driftfire workbench: {}", workbench.title()),
        }
    }

    pub fn frame(&mut self, ui: &mut Ui, input: Input) {
        let ctx = ui.ctx().clone();
        self.begin(&ctx, input);
        let shared = &mut self.shared;
        if shared.input.take(Command::Help) && self.overlay.is_none() {
            self.overlay = Some(Overlay::Help(Help::default()));
        }
        // Whatever is on top takes every key and click.
        let covered = self.overlay.is_some() || !shared.notices.is_empty();
        let close_requested = shared.input.close_requested;
        let held_back = covered.then(|| {
            std::mem::replace(
                &mut shared.input,
                Input {
                    close_requested,
                    ..Input::default()
                },
            )
        });
        let from_screen = match &mut self.screen {
            Screen::Title => title(ui, shared),
            Screen::Picker(picker) => picker.show(ui, shared),
            Screen::Battle(battle) => battle.show(ui, shared, covered),
            Screen::Workbench(workbench) => workbench.show(ui, shared),
        };
        // A screen with work to lose takes the request for itself.
        self.quitting |= shared.input.close_requested;
        shared.input = held_back.unwrap_or_default();
        let from_overlay = match &mut self.overlay {
            _ if !shared.notices.is_empty() => None,
            Some(Overlay::Help(help)) => help.show(&ctx, shared),
            Some(Overlay::Settings(settings)) => settings.show(&ctx, shared),
            Some(Overlay::Browser(browser)) => browser.show(&ctx, shared),
            None => None,
        };
        notice(&ctx, shared);
        if let Some(go) = from_overlay.or(from_screen) {
            match go {
                Navigation::To(screen) => (self.screen, self.overlay) = (screen, None),
                Navigation::Show(overlay) => self.overlay = Some(overlay),
                Navigation::Back => self.overlay = None,
                Navigation::Quit => self.quitting = true,
            }
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.request_repaint();
        }
    }

    fn begin(&mut self, ctx: &Context, mut input: Input) {
        let shared = &mut self.shared;
        // The key that ends a field's editing belongs to the field too.
        let typing = ctx.text_edit_focused();
        let navigating = ctx.memory(|memory| memory.focused().is_some());
        let is_ours = |command: &Command| match command {
            Command::Select | Command::Drag | Command::Save => true,
            Command::Confirm
            | Command::End
            | Command::Up
            | Command::Down
            | Command::Left
            | Command::Right
                if navigating =>
            {
                false
            }
            _ => !typing && !self.was_typing,
        };
        input.pressed.retain(is_ours);
        input.held.retain(is_ours);
        self.was_typing = typing;
        shared.elapsed = ctx.input(|egui| egui.unstable_dt).min(0.1);
        let stirred =
            !input.pressed.is_empty() || ctx.input(|egui| egui.pointer.delta().length() > 0.0);
        self.liveliness = if stirred {
            1.5
        } else {
            self.liveliness - shared.elapsed
        };
        if self.liveliness > 0.0 && !shared.settings.reduced_motion && shared.deck.is_some() {
            shared.ambience += shared.elapsed * self.liveliness.min(1.0);
            ctx.request_repaint();
        }
        if !input.pressed.is_empty() {
            ctx.request_repaint();
        }
        shared.input = input;
        shared.deck = None;
        // Grows with the window, but never so far that the panels would not fit.
        let window = ctx.content_rect().size() * ctx.zoom_factor();
        let room = (window.x / 1280.0).min(window.y / 720.0);
        let zoom = (shared.settings.interface_scale * (room / 1.2).max(1.0))
            .min(room * 1.15)
            .max(0.4);
        if (zoom - ctx.zoom_factor()).abs() > 0.01 && !ctx.egui_is_using_pointer() {
            ctx.set_zoom_factor(zoom);
        }
    }
}

fn notice(ctx: &Context, shared: &mut Shared) {
    let Some(text) = shared.notices.first() else {
        return;
    };
    let listing = text.contains("-->");
    let dismissed = widgets::dialog(
        ctx,
        if listing {
            "This level has problems"
        } else {
            "Please note"
        },
        if listing { 860.0 } else { 520.0 },
        |ui| {
            let height = ctx.content_rect().height() - 220.0;
            ScrollArea::new([listing, true])
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| {
                    ui.add(if listing {
                        Label::new(RichText::new(text).monospace()).extend()
                    } else {
                        Label::new(text)
                    });
                });
            ui.add_space(8.0);
            widgets::leading(widgets::main_button(ui, "OK")).clicked()
        },
    );
    if dismissed || shared.input.take(Command::Cancel) {
        shared.notices.remove(0);
    }
}

/// Opens a level for setting up, or a save for playing on.
pub fn open_file(path: &Path, shared: &mut Shared) -> Option<Navigation> {
    let source = shared.report(Source::open(path))?;
    Some(Navigation::To(if source.is_save() {
        let mut battle = BattleScreen::new(shared.report(Save::read(&source))?);
        battle.autosave.opened_from(&shared.folders, path);
        Screen::Battle(Box::new(battle))
    } else {
        shared.report(source.load(&[]))?;
        Screen::Picker(Box::new(Picker::new(&shared.folders, Some(source))))
    }))
}
