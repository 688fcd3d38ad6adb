//! A battle being played in the window: who is looking, who is playing, and what is still to be shown.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::playback::Playback;
use super::thinker::Thinker;
use crate::battle::events::Activated;
use crate::battle::{
    Battle, BattleEvent, Entry, Fighter, Order, Refusal, Save, Seat, Table, Undo, View,
};
use crate::game::egui::Context;
use crate::game::shared::Shared;
use crate::level::{Level, SideId};

pub struct Session {
    pub battle: Battle,
    pub table: Table,
    /// What the viewer knows. It lags behind the battle while events are played back.
    pub view: View,
    pub playback: Playback,
    /// The side that must take the seat before anything more is shown.
    pub handover: Option<SideId>,
    /// The part of its log that the viewer missed while away.
    pub recap: Option<Range<usize>>,
    /// Keeps the computer from playing, while a timeline is being looked through.
    pub held: bool,
    /// Why the last order was refused.
    pub complaint: Option<Refusal>,
    /// Changes whenever `view` does, and is never the same in two sessions.
    pub revision: u64,
    /// Changes whenever the log does other than by growing.
    pub edition: u64,
    /// Under fog, the side whose knowledge is on screen.
    viewer: Option<SideId>,
    /// For each side, how long its log was when it last left the seat.
    left_at: [usize; Level::MAX_SIDES],
    /// How much of the viewer's log has been given to the playback.
    queued: usize,
    undo: Undo,
    thinker: Thinker,
}

fn stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Session {
    /// With `all_seeing`, as for a designer, fog hides nothing from the screen.
    pub fn new(Save { battle, mut table }: Save, all_seeing: bool) -> Self {
        let level = battle.level().clone();
        table.seats.resize(level.sides.len(), Seat::Person);
        let people: Vec<_> = level
            .side_ids()
            .filter(|side| table.seats[side.index()] == Seat::Person)
            .collect();
        let blinkered = level.header.fog && !all_seeing && battle.outcome().is_none();
        let first = battle
            .view()
            .side
            .filter(|side| people.contains(side))
            .or(people.first().copied());
        let viewer = first.filter(|_| blinkered);
        let mut session = Self {
            view: battle.view_for(viewer),
            playback: Playback::default(),
            handover: viewer.filter(|_| people.len() > 1),
            recap: None,
            held: false,
            complaint: None,
            revision: stamp(),
            edition: stamp(),
            viewer,
            left_at: std::array::from_fn(|side| last_decision(&battle, SideId(side as u8))),
            queued: battle.history().log(viewer).len(),
            undo: Undo::default(),
            thinker: Thinker::new(&battle, table.effort),
            battle,
            table,
        };
        session.undo.any = session.table.any_undo;
        session
    }

    pub fn seat(&self, side: SideId) -> Seat {
        self.table
            .seats
            .get(side.index())
            .copied()
            .unwrap_or(Seat::Person)
    }

    /// The combatant that the person at the screen must decide for, once all before has been shown.
    pub fn mine(&self) -> Option<&Fighter> {
        let ready = !self.playback.is_busy() && self.handover.is_none() && self.recap.is_none();
        let ours = |me: &&Fighter| {
            self.seat(me.side()) == Seat::Person
                && self.viewer.is_none_or(|viewer| viewer == me.side())
        };
        self.view.decider().filter(|_| ready).filter(ours)
    }

    /// The log as far as it has been played back.
    pub fn log(&self) -> &[Entry] {
        &self.battle.history().log(self.viewer)[..self.queued - self.playback.waiting()]
    }

    /// Gives the order of the person at the screen.
    pub fn order(&mut self, order: Order) {
        if self.mine().is_some() {
            self.complaint = self.undo.order(&mut self.battle, order).err();
            self.catch_up();
        }
    }

    /// Gives an order from a timeline, whoever's decision it is.
    pub fn replay(&mut self, order: Order) -> Result<(), Refusal> {
        self.skip();
        self.undo.order(&mut self.battle, order)?;
        self.catch_up();
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.undo.is_possible()
    }

    pub fn undo(&mut self) {
        self.skip();
        if self.undo.take_back(&mut self.battle) {
            let viewer = self.viewer;
            self.look_as(viewer);
        }
    }

    fn catch_up(&mut self) {
        let log = self.battle.history().log(self.viewer);
        self.playback.queue(
            &self.view,
            self.battle.view_for(self.viewer),
            &log[self.queued..],
        );
        self.queued = log.len();
        self.settle();
    }

    fn settle(&mut self) {
        if let Some(view) = self.playback.finished() {
            self.view = view;
            self.revision = stamp();
        }
    }

    pub fn skip(&mut self) {
        self.playback.play(f32::INFINITY);
        self.settle();
    }

    fn look_as(&mut self, viewer: Option<SideId>) {
        self.viewer = viewer;
        self.view = self.battle.view_for(viewer);
        self.playback = Playback::default();
        self.revision = stamp();
        self.edition = stamp();
        self.complaint = None;
        self.queued = self.battle.history().log(viewer).len();
    }

    /// The side that was waited for has sat down.
    pub fn take_seat(&mut self) {
        let Some(side) = self.handover.take() else {
            return;
        };
        self.look_as(Some(side));
        self.recap = Some(self.left_at[side.index()].min(self.queued)..self.queued);
    }

    /// Plays events back, lets the computer take its turns, and changes seats.
    pub fn advance(&mut self, ctx: &Context, shared: &Shared) {
        /// The computer stops for this frame after so long, and goes on in the next.
        const THINKING: Duration = Duration::from_millis(4);
        if self.handover.is_some() || self.recap.is_some() {
            return;
        }
        self.playback
            .play(shared.elapsed * shared.settings.animation_speed);
        self.settle();
        let began = Instant::now();
        while !self.playback.is_busy() {
            let Some(side) = self.battle.view().side else {
                if self.viewer.is_some() {
                    self.look_as(None);
                }
                break;
            };
            if self.seat(side) == Seat::Person || self.held {
                if let Some(viewer) = self.viewer.filter(|&viewer| viewer != side && !self.held) {
                    self.left_at[viewer.index()] = self.queued;
                    self.handover = Some(side);
                }
                break;
            }
            if began.elapsed() > THINKING {
                ctx.request_repaint();
                break;
            }
            let Some(order) = self.thinker.order(ctx, self.seat(side), &self.battle) else {
                break;
            };
            ctx.request_repaint();
            self.complaint = self.undo.computer_order(&mut self.battle, order).err();
            if self.complaint.is_some() {
                // Only a die entered by hand can make the computer's order fail.
                self.battle.enter_dice(&[]);
            }
            self.catch_up();
        }
        // The search for the next order can go on while the last is being shown.
        let next = self.battle.view().side.map(|side| self.seat(side));
        if next == Some(Seat::Expert) && self.playback.is_busy() && !self.held {
            self.thinker.order(ctx, Seat::Expert, &self.battle);
        }
        if self.playback.is_moving() {
            ctx.request_repaint();
        }
    }
}

/// The place in a side's log just after one of its combatants last began an action that is now over.
fn last_decision(battle: &Battle, side: SideId) -> usize {
    let is_ours = |entry: &Entry| match entry.event {
        BattleEvent::Activation(Activated { who, .. }) => {
            battle.level().combatant(who).side == side
        }
        _ => false,
    };
    let log = battle.history().log(Some(side));
    log[..log.len().saturating_sub(1)]
        .iter()
        .rposition(is_ours)
        .map_or(0, |place| place + 1)
}
