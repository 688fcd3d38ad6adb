//! Keeps a press that was meant for one moment from acting on the next.
//!
//! No key has two meanings, but one can still come twice, or late. So at each change the presses that could do harm
//! are ignored until there has been a pause in them.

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
}

#[derive(Clone, Copy)]
struct Pause {
    in_pressing: &'static [Command],
    seconds: f32,
    /// `None` until there is something for a press to act on.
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

    pub fn before_lifting(&mut self) {
        self.await_pause(GO_ON, 0.8);
    }

    pub fn after_lifting(&mut self) {
        self.await_pause(GO_ON, 0.4);
    }

    pub fn after_end(&mut self) {
        self.await_pause(END, 0.25);
    }

    /// The player may be about to end that action too.
    pub fn after_automatic_end(&mut self) {
        self.await_pause(END, 0.7);
    }

    /// To be called in every frame in which a press could act.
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
    let can_act = session.mine().is_some() || session.handover.is_some();
    // Someone who presses this during an animation is hurrying it, and means no order.
    if !can_act && input.take(Command::End) {
        guard.after_automatic_end();
    }
    if can_act {
        guard.hold_back(&mut input, time.elapsed(), &egui);
    }
}
