//! Keeps a press that was meant for one moment from acting on the next.
//!
//! No key has two meanings, but a press can still come twice, or late. So at each change, the presses that could do
//! harm are ignored until the player has stopped pressing for a moment.

use std::time::Duration;

use bevy::prelude::*;

use super::Session;
use crate::game::commands::{Command, Input};
use crate::game::frame::Egui;

const GO_ON: &[Command] = &[Command::Confirm, Command::Select, Command::End];
const END: &[Command] = &[Command::End];

#[derive(Resource, Default)]
pub struct PressGuard {
    awaited: Option<Pause>,
    /// How many orders had been given when an action last ended by itself. Until another order is given, a press of End
    /// may still be meant for that action, however late it comes.
    ended_itself_at: Option<usize>,
    /// Whether End has been refused for that reason, and the player is being told.
    pub has_refused_end: bool,
    /// When a click or a key on the board last ended an action.
    clicked_at: Option<Duration>,
}

#[derive(Clone, Copy)]
struct Pause {
    in_pressing: &'static [Command],
    seconds: f32,
    /// When the pause began. It is `None` until there is something for a press to act on.
    since: Option<Duration>,
}

impl PressGuard {
    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    fn await_pause(&mut self, in_pressing: &'static [Command], seconds: f32) {
        self.awaited = Some(Pause {
            in_pressing,
            seconds,
            since: None,
        });
    }

    pub fn before_handover(&mut self) {
        self.await_pause(GO_ON, 0.8);
    }

    pub fn after_handover(&mut self) {
        self.await_pause(GO_ON, 0.4);
    }

    pub fn after_end(&mut self) {
        self.await_pause(END, 0.25);
    }

    fn after_hurrying(&mut self) {
        self.await_pause(END, 0.7);
    }

    /// Guards against End after an action has ended by itself, since the player may be about to end that action too.
    pub fn after_automatic_end(&mut self, session: &Session) {
        self.after_hurrying();
        self.ended_itself_at = Some(session.orders_of_people());
    }

    pub fn after_click(&mut self, now: Duration) {
        self.clicked_at = Some(now);
    }

    /// Returns whether this is the second half of a double click whose first half ended an action.
    pub fn is_double_click(&self, now: Duration) -> bool {
        const SECONDS: f32 = 0.3;
        self.clicked_at
            .is_some_and(|then| (now - then).as_secs_f32() < SECONDS)
    }

    /// Returns whether a press of End is treated as meant for an action that has already ended. Only the first such
    /// press is.
    pub fn absorbs_end(&mut self) -> bool {
        self.has_refused_end = self.ended_itself_at.take().is_some();
        self.has_refused_end || self.is_waiting()
    }

    /// Consumes the guarded presses. It must be called in every frame in which a press could act.
    pub fn hold_back(&mut self, input: &mut Input, now: Duration, egui: &Egui) {
        let Some(pause) = &mut self.awaited else {
            return;
        };
        egui.request_repaint();
        if now >= *pause.since.get_or_insert(now) + Duration::from_secs_f32(pause.seconds) {
            self.awaited = None;
            return;
        }
        for &command in pause.in_pressing {
            if input.take(command) {
                pause.since = Some(now);
                self.ended_itself_at = None;
            }
        }
    }
}

pub fn filter(
    mut guard: ResMut<PressGuard>,
    mut input: ResMut<Input>,
    session: Res<Session>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    let can_act = session.own_decider().is_some() || session.handover.is_some();
    // Someone who presses End during an animation wants to hurry it, and does not mean to give an order.
    if !can_act && input.take(Command::End) {
        guard.after_hurrying();
        guard.ended_itself_at = None;
    }
    guard
        .ended_itself_at
        .take_if(|orders| *orders != session.orders_of_people());
    guard.has_refused_end &= session.own_decider().is_some() && input.pressed.is_empty();
    if can_act {
        guard.hold_back(&mut input, time.elapsed(), &egui);
    }
}
