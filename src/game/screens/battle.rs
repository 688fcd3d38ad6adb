//! The screen of a battle, with its pause menu.

use super::autosave::Autosave;
use super::closing::{self, ClosingChoice};
use super::{Help, Picker, SettingsScreen};
use crate::battle::{Battle, Save, Table, words};
use crate::game::commands::Command;
use crate::game::egui::{Context, Ui};
use crate::game::folders::unused_path;
use crate::game::play::coach::Coach;
use crate::game::play::timeline::Timeline;
use crate::game::play::{Layout, Play, Session};
use crate::game::shared::Shared;
use crate::game::shell::{Navigation, Overlay, Screen};
use crate::game::widgets::{dialog, leading, menu_button, note};

pub struct BattleScreen {
    pub play: Play,
    pub coach: Option<Coach>,
    /// Only in a replay, which is never autosaved.
    timeline: Option<Timeline>,
    pub autosave: Autosave,
    pub paused: bool,
    /// The closing screen has been put aside to look at the board.
    lingering: bool,
}

impl BattleScreen {
    pub fn new(save: Save) -> Self {
        let session = Session::new(save, false);
        let coach = Coach::for_level(session.battle.level());
        let autosave = Autosave::new(&session);
        Self {
            play: Play::new(session),
            coach,
            timeline: None,
            autosave,
            paused: false,
            lingering: false,
        }
    }

    /// The battle from its start, on a timeline.
    pub fn replay(save: Save) -> Self {
        let mut screen = Self {
            coach: None,
            ..Self::new(save)
        };
        screen.timeline = Some(Timeline::watching(&mut screen.play));
        screen
    }

    pub fn title(&self) -> String {
        let session = &self.play.session;
        let level = self.play.session.view.level();
        let state = match (session.view.outcome(), session.handover, session.mine()) {
            (Some(outcome), ..) => words::outcome(level, outcome),
            (_, Some(side), _) => format!("hand over to {}", level.side(side).name),
            (_, _, Some(me)) => format!("{} to decide", level.combatant(me.id()).name),
            _ => "playing".into(),
        };
        format!(
            "{}, round {}: {state}",
            level.header.name,
            session.view.round()
        )
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, covered: bool) -> Option<Navigation> {
        let session = &self.play.session;
        let closing = session.view.outcome().is_some()
            && !session.playback.is_busy()
            && self.timeline.is_none()
            && !self.lingering;
        let keys = (self.paused || closing).then(|| std::mem::take(&mut shared.input));
        if let Some(timeline) = &mut self.timeline {
            self.paused |= timeline.show(ui, shared, &mut self.play, true);
        }
        if let Some(coach) = self
            .coach
            .as_mut()
            .filter(|_| self.play.session.handover.is_none())
        {
            coach.show(ui, shared, &mut self.play);
        }
        let asked = self.play.show(
            ui,
            shared,
            Layout {
                card: true,
                timeline: self.timeline.is_some(),
            },
            !self.paused && !covered,
        );
        if let Some((timeline, step)) = self.timeline.as_mut().zip(asked.moment) {
            timeline.seek(&mut self.play, step);
        }
        if let Some(keys) = keys {
            shared.input = keys;
        }
        let go = match (covered, closing) {
            (true, _) => None,
            (false, true) => self.close(ui.ctx(), shared),
            (false, false) => self.paused.then(|| self.pause(ui.ctx(), shared)).flatten(),
        };
        if asked.pause {
            self.paused = !std::mem::take(&mut self.lingering);
        }
        let session = &self.play.session;
        let leaving = go.is_some() || shared.input.close_requested;
        if self.timeline.is_none()
            && (leaving
                || session.mine().is_some()
                || session.handover.is_some()
                || session.view.outcome().is_some())
        {
            self.autosave.keep(session, shared);
        }
        if leaving {
            self.autosave.finish(shared);
        }
        go
    }

    fn again(&self, table: Table) -> Navigation {
        let battle = Battle::seeded(
            self.play.session.battle.level().clone(),
            crate::game::fresh_seed(),
        );
        Navigation::To(Screen::Battle(Box::new(Self::new(Save { battle, table }))))
    }

    fn close(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Navigation> {
        let mut table = self.play.session.table.clone();
        match closing::show(ctx, shared, &self.play.session, self.coach.is_some())? {
            ClosingChoice::Rematch => Some(self.again(table)),
            ClosingChoice::SwapSides => {
                table.seats.rotate_right(1);
                Some(self.again(table))
            }
            ClosingChoice::Replay => {
                self.autosave.finish(shared);
                self.timeline = Some(Timeline::watching(&mut self.play));
                self.coach = None;
                None
            }
            ClosingChoice::Board => {
                self.lingering = true;
                None
            }
            ClosingChoice::Levels => Some(Navigation::To(Screen::Picker(Box::new(Picker::new(
                &shared.folders,
                None,
            ))))),
        }
    }

    fn pause(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Navigation> {
        let session = &self.play.session;
        let level = session.battle.level();
        let mut resumed = shared.input.take(Command::Cancel);
        let go = dialog(ctx, "Paused", 240.0, |ui| {
            let mut go = None;
            resumed |= leading(menu_button(ui, "Resume")).clicked();
            if menu_button(ui, "Save").clicked() {
                let path = unused_path(
                    &shared.folders.saves(),
                    &format!("{}-round-{}", level.header.name, session.view.round()),
                    "save",
                );
                let folder = std::fs::create_dir_all(shared.folders.saves());
                if shared
                    .report(folder)
                    .and_then(|()| {
                        shared.report(Save::write(&session.battle, &session.table, &path))
                    })
                    .is_some()
                {
                    shared.tell(format!("Saved as {}", path.display()));
                }
            }
            if menu_button(ui, "Briefing").clicked() {
                let goals = level.goals().map(|(side, goal)| {
                    format!("\n{}: {}.", level.side(side).name, words::goal(level, goal))
                });
                shared.tell(format!(
                    "{}\n\n{}\n{}",
                    level.header.name,
                    level.header.briefing,
                    goals.collect::<String>()
                ));
            }
            let ways: [(&str, &dyn Fn() -> Navigation); 4] = [
                ("Help", &|| Navigation::Show(Overlay::Help(Help::default()))),
                ("Settings", &|| {
                    Navigation::Show(Overlay::Settings(SettingsScreen::default()))
                }),
                ("Start again", &|| self.again(session.table.clone())),
                ("Leave to the menu", &|| Navigation::To(Screen::Title)),
            ];
            for (label, way) in ways {
                go = menu_button(ui, label).clicked().then(way).or(go);
            }
            note(ui, format!("Seed {}", session.battle.history().seed));
            go
        });
        self.paused = !resumed;
        go
    }
}
