//! Connects the window's client to its host, which runs in this program or on a server.
//!
//! The board, the panels, the previews and the playback use only [`Session`]. [`LocalBattle`] and [`LocalPlay`] are
//! for the business of the battle's owner, such as saving and the designer's timeline.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::session::Session;
use crate::battle::{Order, Refusal, Save};
use crate::game::frame::Egui;
use crate::host::{Host, LocalHost};
use crate::online::RemoteMatch;

/// The host of the battle on screen. It exists whenever the [`Session`] does, unless the battle is on a server.
#[derive(Resource, Deref, DerefMut)]
pub struct LocalBattle(LocalHost);

impl LocalBattle {
    /// Starts a host whose searches wake the window when they end.
    pub fn new(save: Save, egui: &Egui) -> Self {
        Self(LocalHost::new(save, Arc::new(egui.waker())))
    }

    pub fn join(&mut self, all_seeing: bool) -> Session {
        let level = self.battle().level().clone();
        Session::join(&mut self.0, level, all_seeing)
    }
}

/// The match on a server that is open, from its lobby to its end.
#[derive(Resource, Deref, DerefMut)]
pub struct RemoteBattle(pub RemoteMatch);

/// The client and its host, wherever that is. A match that is over is downloaded, and has a local host from then on.
#[derive(SystemParam)]
pub struct Play<'w> {
    session: ResMut<'w, Session>,
    local: Option<ResMut<'w, LocalBattle>>,
    remote: Option<ResMut<'w, RemoteBattle>>,
}

impl Play<'_> {
    pub fn is_local(&self) -> bool {
        self.local.is_some()
    }

    /// Returns the client, and the host as the client sees it.
    pub fn split(&mut self) -> (&mut Session, &mut dyn Host) {
        let host: &mut dyn Host = match (&mut self.local, &mut self.remote) {
            (Some(local), _) => &mut local.0,
            (None, remote) => &mut remote.as_mut().expect("a session has a host").0,
        };
        (&mut self.session, host)
    }
}

/// The client and its local host together, for a system that needs both.
#[derive(SystemParam)]
pub struct LocalPlay<'w> {
    pub session: ResMut<'w, Session>,
    pub host: ResMut<'w, LocalBattle>,
}

impl LocalPlay<'_> {
    /// Gives any order, including a referee's, whoever's decision it is.
    pub fn force_order(&mut self, order: Order) -> Result<(), Refusal> {
        self.session.skip();
        self.session.auto_end_in = None;
        self.host.force_order(order)?;
        self.session.fetch_updates(&mut self.host.0);
        Ok(())
    }

    /// Gives a referee's order, and shows the refusal if there is one.
    pub fn referee(&mut self, order: Order) {
        self.session.refusal = self.force_order(order).err();
    }

    /// Keeps the computer from playing, or lets it play again. The client also learns of any change of seats.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.host.set_paused(is_paused);
        self.session.fetch_status(&mut self.host.0);
    }

    /// Replaces the battle with another, of which the screen sees everything.
    pub fn load_all_seeing(&mut self, save: Save) {
        self.host.load(save);
        *self.session = self.host.join(true);
    }
}

/// Sends the player's requests to the host. It runs straight after each system that can make one, so that the rest
/// of the frame shows the result.
pub fn send_requests(mut play: Play, egui: Res<Egui>) {
    if play.session.has_requests() {
        let (session, host) = play.split();
        session.send_requests(host);
        egui.request_repaint();
    }
}
