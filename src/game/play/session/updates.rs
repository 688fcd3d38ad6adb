//! Fetches events and knowledge from the host, and plays them back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use bevy::platform::time::Instant;

use super::Session;
use crate::battle::View;
use crate::game::play::playback::{EventBatch, Playback};
use crate::host::{ComputerTurn, Excerpt, Host, Replay, Update, WaitingFor};
use crate::level::{Level, SideId};

/// Returns a number that has never been returned before.
fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Session {
    /// Joins the battle that a host is running on this level. With `all_seeing`, as for a designer, fog hides nothing
    /// from the screen.
    pub fn join(host: &mut dyn Host, level: Arc<Level>, all_seeing: bool) -> Self {
        let status = host.status();
        let people = status.table.people(&level);
        let is_fogged = level.header.fog && !all_seeing && status.outcome.is_none();
        let first = match status.waiting_for {
            WaitingFor::Person(side) if people.contains(side) => Some(side),
            _ => people.iter().next(),
        };
        let viewer = status.own_side.or(first).filter(|_| is_fogged);
        let mut session = Self {
            handover: viewer
                .filter(|_| status.own_side.is_none() && status.table.has_rival_people(&level)),
            own_side: status.own_side,
            view: View::opening(level),
            playback: Playback::default(),
            replay: None,
            refusal: None,
            last_order_ended_action: false,
            auto_end_in: None,
            revision: 0,
            generation: 0,
            viewer,
            status,
            received: Vec::new(),
            requests: Vec::new(),
            orders_of_people: 0,
        };
        session.cut_to(host, viewer);
        session
    }

    pub fn fetch_status(&mut self, host: &mut dyn Host) {
        self.status = host.status();
    }

    /// Fetches whatever has happened since the last fetch, and starts to play it back.
    pub fn fetch_updates(&mut self, host: &mut dyn Host) {
        self.fetch_status(host);
        for update in host.updates(self.viewer, self.received.len()) {
            let batch = self.batch_of(&update);
            self.playback.queue(batch);
            self.received.extend(update.events);
        }
        self.play(0.0);
    }

    /// Shows the battle as a side knows it now, without playing any events back.
    pub(super) fn cut_to(&mut self, host: &mut dyn Host, viewer: Option<SideId>) {
        self.viewer = viewer;
        self.playback = Playback::default();
        self.refusal = None;
        self.generation = unique_number();
        self.fetch_status(host);
        let updates = host.updates(viewer, 0);
        if let Some(latest) = updates.last() {
            self.set_view(self.view.with_knowledge(&latest.knowledge));
        }
        self.received = updates.into_iter().flat_map(|it| it.events).collect();
    }

    fn batch_of(&self, update: &Update) -> EventBatch {
        EventBatch::new(&update.events, self.view.with_knowledge(&update.knowledge))
    }

    fn play(&mut self, mut seconds: f32) {
        while let Some(view) = self
            .playback
            .play(std::mem::take(&mut seconds), self.revision)
        {
            self.set_view(view);
        }
    }

    fn set_view(&mut self, view: View) {
        self.view = view;
        self.revision = unique_number();
        if !self.playback.is_busy() {
            self.replay = None;
        }
    }

    /// Jumps to the end of the playback.
    pub fn skip(&mut self) {
        if let Some(view) = self.playback.skip() {
            self.set_view(view);
            self.generation = unique_number();
        }
    }

    /// Ends a hand-over, and shows the new side what it missed.
    pub(super) fn take_seat(&mut self, host: &mut dyn Host) {
        if let Some(side) = self.handover.take() {
            self.cut_to(host, Some(side));
            self.show_recap(host);
        }
    }

    pub fn show_recap(&mut self, host: &mut dyn Host) {
        self.start_replay(Replay::Recap, host.replay(Replay::Recap, self.viewer));
    }

    /// Shows the battle as it is now, after a server has taken some of it back.
    pub fn cut_to_present(&mut self, host: &mut dyn Host) {
        self.auto_end_in = None;
        self.cut_to(host, self.viewer);
    }

    /// Goes on with a version of the level of which more is known. Everything in it must have the same id as before.
    pub fn change_level(&mut self, level: Arc<Level>) {
        self.skip();
        self.set_view(self.view.on_level(level));
        self.generation = unique_number();
    }

    pub fn show_last_blow(&mut self, host: &mut dyn Host) {
        self.start_replay(Replay::LastBlow, host.replay(Replay::LastBlow, None));
    }

    /// Plays an excerpt and then returns to the present, unless the excerpt has nothing to watch.
    fn start_replay(&mut self, replay: Replay, excerpt: Option<Excerpt>) {
        let Some(Excerpt { opening, updates }) = excerpt else {
            return;
        };
        let batches: Vec<_> = updates.iter().map(|it| self.batch_of(it)).collect();
        if !batches.iter().any(EventBatch::takes_time) {
            return;
        }
        let present = EventBatch::new(&[], self.view.clone());
        for batch in batches.into_iter().chain([present]) {
            self.playback.queue(batch);
        }
        self.set_view(self.view.with_knowledge(&opening));
        self.generation = unique_number();
        self.replay = Some(replay);
    }

    /// Plays events back, lets the computer take its turns, and starts hand-overs. Returns whether another frame is
    /// needed at once.
    pub fn advance(&mut self, host: &mut dyn Host, seconds: f32) -> bool {
        /// After this long the computer stops for the frame, and goes on in the next.
        const COMPUTER_TIME: Duration = Duration::from_millis(4);
        if self.handover.is_some() {
            return false;
        }
        self.play(seconds);
        let began = Instant::now();
        let mut needs_frame = false;
        while !self.playback.is_busy() {
            match self.status.waiting_for {
                // The fog lifts once the battle is over.
                WaitingFor::Nobody if self.viewer.is_some() => self.cut_to(host, None),
                WaitingFor::Nobody | WaitingFor::Server => {}
                WaitingFor::Person(_) | WaitingFor::Computer if self.status.is_paused => {}
                WaitingFor::Person(side) => self.pass_screen_to(host, side),
                WaitingFor::Computer if began.elapsed() > COMPUTER_TIME => needs_frame = true,
                WaitingFor::Computer => {
                    if self.let_computer_play(host) {
                        needs_frame = true;
                        continue;
                    }
                }
            }
            break;
        }
        needs_frame
    }

    /// Under fog, gives the screen to the side that must decide. A rival has to wait for a hand-over.
    fn pass_screen_to(&mut self, host: &mut dyn Host, side: SideId) {
        let Some(viewer) = self.viewer.filter(|&viewer| viewer != side) else {
            return;
        };
        host.leave_seat(viewer);
        if self.level().are_friends(viewer, side) {
            self.cut_to(host, Some(side));
        } else {
            self.handover = Some(side);
        }
    }

    /// Asks the host for one of the computer's orders. Returns false if none was ready.
    fn let_computer_play(&mut self, host: &mut dyn Host) -> bool {
        self.refusal = match host.computer_turn() {
            ComputerTurn::Played => None,
            ComputerTurn::Refused(refusal) => Some(refusal),
            ComputerTurn::NotReady => return false,
        };
        self.auto_end_in = None;
        self.fetch_updates(host);
        true
    }
}
