//! A battle in the window: the board and the panels round it.

mod action_bar;
mod actions;
mod card;
pub mod coach;
mod controls;
mod defending;
mod effects;
mod handover;
mod log;
mod overlays;
mod playback;
mod preview;
mod session;
mod target;
mod thinker;
pub mod timeline;
mod track;

use std::collections::BTreeMap;

pub use session::Session;

use self::controls::Controls;
use self::handover::PressGuard;
use self::log::Log;
use self::preview::Previewer;
use super::art::Sprite;
use super::board::{BoardCamera, Canvas, figures, markings, smoke};
use super::commands::Command;
use super::egui::{Panel, Rect, ScrollArea, Ui};
use super::shared::Shared;
use super::theme;
use crate::battle::SightCache;
use crate::grid::Square;
use crate::level::SideId;

pub struct Play {
    pub session: Session,
    interface: Interface,
    /// Under fog, the side that `interface` belongs to.
    seated: Option<SideId>,
    /// The interfaces of the sides that are away from the screen.
    put_away: BTreeMap<SideId, Interface>,
    guard: PressGuard,
    sight: SightCache,
    /// By square: whether the viewer has it in sight.
    in_sight: Option<Vec<bool>>,
    /// The session's revision when that was worked out.
    sight_revision: u64,
    /// Squares that the tutorial is pointing at.
    pub pointed: Vec<Square>,
    /// Where the board was last drawn.
    pub board: Rect,
}

/// All that a player has chosen, typed or pointed at. Under fog each side has its own.
#[derive(Default)]
struct Interface {
    controls: Controls,
    previewer: Previewer,
    camera: BoardCamera,
    log: Log,
}

/// What the player did that the screen around the battle must deal with.
#[derive(Default)]
pub struct PlayRequests {
    pub pause: bool,
    /// The step of a log entry that was asked to be shown.
    pub moment: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub card: bool,
    /// Whether there is a timeline that log entries can jump along, and so no menu.
    pub timeline: bool,
}

impl Play {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            interface: Interface::default(),
            seated: None,
            put_away: BTreeMap::new(),
            guard: PressGuard::default(),
            sight: SightCache::default(),
            in_sight: None,
            sight_revision: 0,
            pointed: Vec::new(),
            board: Rect::ZERO,
        }
    }

    /// Carries on with another battle, keeping the camera and the log's filter.
    pub fn replace(&mut self, session: Session) {
        self.session = session;
    }

    /// `running` is false while something covers the battle and it should wait.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        layout: Layout,
        running: bool,
    ) -> PlayRequests {
        let mut asked = PlayRequests::default();
        if running {
            self.session.advance(ui.ctx(), shared);
        }
        if let Some(side) = self
            .session
            .handover
            .filter(|&side| self.seated != Some(side))
        {
            let left = std::mem::replace(
                &mut self.interface,
                self.put_away.remove(&side).unwrap_or_default(),
            );
            self.put_away
                .extend(self.seated.replace(side).zip(Some(left)));
            handover::drop_curtain(ui.ctx(), shared, &mut self.guard);
        }
        self.guard.filter(ui.ctx(), shared);
        if self.session.handover.is_some() {
            asked.pause = shared.input.take(Command::Cancel);
            handover::curtain(ui, shared, &mut self.session, &mut self.guard);
            return asked;
        }
        self.interface
            .controls
            .follow(&self.session, &mut self.interface.camera);
        if self.session.playback.is_busy()
            && [Command::End, Command::Confirm]
                .into_iter()
                .any(|skip| shared.input.take(skip))
        {
            self.session.skip();
        }
        Panel::top("track").frame(theme::panel()).show(ui, |ui| {
            asked.pause |= track::show(ui, shared, &self.session, !layout.timeline)
        });
        Panel::bottom("actions")
            .frame(theme::panel())
            .show(ui, |ui| {
                action_bar::show(ui, shared, &mut self.session, &mut self.interface.controls)
            });
        let preview =
            self.interface
                .previewer
                .update(ui.ctx(), &self.session, &self.interface.controls);
        if layout.card {
            Panel::left("card")
                .frame(theme::panel())
                .resizable(false)
                .exact_size(228.0)
                .show(ui, |ui| {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                        card::show(
                            ui,
                            &self.session,
                            &mut self.interface.controls,
                            preview.is_some_and(|preview| preview.forecast.is_some()),
                        );
                        target::show(ui, &self.session, self.interface.controls.cursor, preview);
                    });
                });
        }
        Panel::right("log")
            .frame(theme::panel())
            .default_size(250.0)
            .size_range(200.0..=460.0)
            .show(ui, |ui| {
                card::goals(ui, &self.session.view);
                asked.moment = self.interface.log.show(ui, &self.session, layout.timeline);
            });
        if let Some(square) = self.session.playback.focus() {
            self.interface.camera.seek(square);
        }
        let canvas = self
            .interface
            .camera
            .show(ui, shared, self.session.view.map());
        self.board = canvas.painter.clip_rect();
        self.interface.controls.point(
            ui,
            shared,
            &self.session,
            &canvas,
            &mut self.interface.camera,
        );
        self.draw(ui, shared, &canvas);
        let clicked = canvas.hovered.is_some() && shared.input.take(Command::Select);
        if self.session.recap.is_some() {
            handover::recap(ui, shared, &mut self.session, self.board, clicked);
        } else if clicked && self.session.playback.is_busy() {
            self.session.skip();
        } else if clicked || shared.input.take(Command::Confirm) {
            self.interface.controls.confirm(
                &mut self.session,
                if clicked { canvas.hovered } else { None },
            );
        }
        asked.pause |= shared.input.take(Command::Cancel) && !self.interface.controls.cancel();
        asked
    }

    fn draw(&mut self, ui: &Ui, shared: &Shared, canvas: &Canvas) {
        let session = &self.session;
        let view = &self.session.view;
        markings::gravity(canvas, view.board(), shared.ambience);
        if self.sight_revision != session.revision {
            self.in_sight = self.sight.of_side(view);
            self.sight_revision = session.revision;
        }
        if let Some(seen) = &self.in_sight {
            markings::fog(canvas, view.map(), |square| seen[view.map().index(square)]);
        }
        effects::clouds(
            canvas,
            view,
            &session.playback,
            shared.ambience,
            shared.settings.reduced_motion,
        );
        markings::goals(canvas, view.level());
        let preview = self
            .interface
            .previewer
            .update(ui.ctx(), session, &self.interface.controls);
        overlays::under_figures(canvas, session, &self.interface.controls, preview);
        for &square in &self.pointed {
            canvas.sprite(Sprite::FLAG, canvas.centre(square), 0.6, 0.0, theme::GOOD);
        }
        markings::zones(canvas, view.board(), view.zones());
        if !session.playback.is_busy() {
            for cloud in view.clouds() {
                smoke::label(canvas, &cloud, view.round());
            }
        }
        let mut cast: Vec<_> = session.playback.cast(view).collect();
        cast.sort_by_key(|fighter| !fighter.health.out);
        for fighter in cast {
            let centre = effects::position(
                canvas,
                &session.playback,
                fighter,
                shared.settings.reduced_motion,
            );
            figures::combatant(
                canvas,
                view.board(),
                fighter,
                centre,
                view.active() == Some(fighter.id()),
            );
        }
        overlays::over_figures(canvas, session, &self.interface.controls, preview);
        effects::draw(
            canvas,
            view,
            &session.playback,
            shared.settings.reduced_motion,
        );
    }
}
