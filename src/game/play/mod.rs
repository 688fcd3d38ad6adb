//! A battle in the window, for the battle screen and the workbench's playtest.
//!
//! A screen calls [`begin`], and inserts a [`Layout`] for as long as the battle is to show.

mod abilities;
mod action;
mod action_bar;
mod actions;
mod card;
mod chain;
mod choosing;
mod connection;
mod controls;
pub mod defending;
mod goals;
mod guard;
mod handover;
pub mod house_rules;
mod intent;
mod jets;
mod layout;
mod log;
pub mod markers;
mod options;
mod order_panel;
mod panels;
mod playback;
mod preview;
pub mod preview_jobs;
mod prompt;
mod referee;
mod targeting;

mod session;
mod square;
mod summary;
mod target;

pub mod timeline;
mod track;

use bevy::prelude::*;

pub use self::connection::{LocalBattle, LocalPlay, Play, RemoteBattle};
use self::controls::Controls;
pub use self::guard::PressGuard;
pub use self::handover::{HandoverBegan, draw_handover_screen};
pub use self::layout::{Layout, MenuAsked, is_on_board, is_showing};
use self::log::Log;
pub use self::playback::{EventBegan, FLIGHT_SECONDS};
use self::preview::Previewer;
pub use self::session::{PlayerRequest, Session};
use super::board::{BoardCamera, Hover};
use super::commands::{Command, Input};
use super::egui::{FocusDirection, Key};
use super::frame::{Egui, Phase, frame_seconds};
use crate::battle::Save;

pub fn plugin(app: &mut App) {
    let point = (
        controls::follow,
        controls::point,
        referee::point.run_if(resource_exists::<LocalBattle>),
        controls::confirm,
        connection::send_requests,
        controls::follow_up,
        preview::update,
    );
    app.add_message::<EventBegan>()
        .add_message::<MenuAsked>()
        .add_message::<HandoverBegan>()
        .add_plugins((
            panels::plugin,
            markers::plugin,
            timeline::plugin,
            house_rules::plugin,
            goals::plugin,
            referee::plugin,
        ))
        .add_systems(
            Update,
            (advance, handover::change_seats, guard::filter)
                .chain()
                .run_if(is_showing)
                .in_set(Phase::Advance),
        )
        .add_systems(
            Update,
            point
                .chain()
                .run_if(is_on_board)
                .after(Hover)
                .in_set(Phase::Point),
        )
        .add_systems(Update, announce.run_if(is_showing).in_set(Phase::Stage));
}

/// Starts showing a battle, and forgets all that was chosen, typed or pointed at in any earlier one. With `all_seeing`,
/// as for a designer, fog hides nothing from the screen.
pub fn begin(world: &mut World, save: Save, all_seeing: bool) {
    end(world);
    let mut host = LocalBattle::new(save, world.resource::<Egui>());
    world.insert_resource(host.join(all_seeing));
    world.insert_resource(host);
    reset_interface(world);
}

/// Does the same as [`begin`] for the open match on a server, and shows what its side has missed.
pub fn begin_remote(world: &mut World) {
    end(world);
    let host = &mut world.resource_mut::<RemoteBattle>().into_inner().0;
    let level = host.level().expect("its battle has begun").clone();
    let mut session = Session::join(host, level, false);
    session.show_recap(host);
    world.insert_resource(session);
    reset_interface(world);
}

fn reset_interface(world: &mut World) {
    world.insert_resource(Controls::default());
    world.insert_resource(Previewer::default());
    world.insert_resource(referee::Referee::default());
    world.insert_resource(Log::default());
    world.insert_resource(BoardCamera::default());
    world.insert_resource(PressGuard::default());
    world.insert_resource(handover::HotSeat::default());
}

pub fn end(world: &mut World) {
    world.remove_resource::<Session>();
    world.remove_resource::<LocalBattle>();
    world.remove_resource::<timeline::Timeline>();
}

fn advance(
    mut play: Play,
    mut input: ResMut<Input>,
    mut guard: ResMut<PressGuard>,
    egui: Res<Egui>,
    time: Res<Time>,
    real: Res<Time<Real>>,
) {
    if input.is_covered {
        return;
    }
    // Tab skips an animation, and must not also move the keyboard focus to the log. Only egui sees its repeats.
    let is_tab = egui.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.shift);
    if is_tab && !egui.text_edit_focused() {
        egui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    let (session, host) = play.split();
    if input.take(Command::Skip) && !egui.input(|input| input.modifiers.shift) {
        session.skip();
    }
    if session.advance(host, time.delta_secs()) {
        egui.request_repaint();
    }
    if session.end_if_spent(host, frame_seconds(&real)) {
        guard.after_automatic_end(session);
        egui.request_repaint();
    }
}

/// Sends the events that have begun as messages. Orders are given in several phases, and this runs after all of them.
fn announce(
    mut session: ResMut<Session>,
    mut events: MessageWriter<EventBegan>,
    egui: Res<Egui>,
    input: Res<Input>,
) {
    let has_news = !session.playback.begun.is_empty();
    events.write_batch(session.playback.begun.drain(..));
    if !input.is_covered
        && (has_news || session.playback.is_busy() || session.auto_end_in.is_some())
    {
        egui.request_repaint();
    }
}
