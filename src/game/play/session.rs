//! A battle being played in the window: who is looking, who is playing, and what is still to be shown.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::Resource;

use super::playback::{Chapter, Playback};
use super::replay::{self, Excerpt, Replay};
use super::thinker::Thinker;
use crate::battle::events::Activated;
use crate::battle::{
    Battle, BattleEvent, Entry, Fighter, Order, Refusal, Save, Seat, Table, Undo, View,
};
use crate::game::egui::Context;
use crate::level::{Level, Reaction, SideId};

#[derive(Resource)]
pub struct Session {
    pub battle: Battle,
    pub table: Table,
    /// What the viewer knows. It lags behind the battle while events are played back.
    pub view: View,
    pub playback: Playback,
    /// The side that must take the seat before anything more is shown.
    pub handover: Option<SideId>,
    /// What the playback is, if it has happened before.
    pub replay: Option<Replay>,
    /// Keeps the computer from playing, while a timeline is being looked through.
    pub held: bool,
    /// Why the last order was refused.
    pub complaint: Option<Refusal>,
    /// Seconds until an action with nothing left to do is ended.
    pub ends_in: Option<f32>,
    /// Changes whenever `view` does, and is never the same in two sessions.
    pub revision: u64,
    /// Changes whenever the view does other than by following on from the last.
    pub edition: u64,
    /// Under fog, the side whose knowledge is on screen.
    viewer: Option<SideId>,
    /// For each side, how many orders had been given when it last left the seat.
    left_at: [usize; Level::MAX_SIDES],
    /// How much of the viewer's log has been given to the playback.
    queued: usize,
    /// How many orders the people at the screen have given or taken back.
    orders_of_people: usize,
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
        let people = table.people(&level);
        let blinkered = level.header.fog && !all_seeing && battle.outcome().is_none();
        let first = battle
            .view()
            .side
            .filter(|&side| people.contains(side))
            .or(people.iter().next());
        let viewer = first.filter(|_| blinkered);
        let mut session = Self {
            view: battle.view_for(viewer),
            playback: Playback::default(),
            handover: viewer.filter(|_| table.has_rival_people(&level)),
            replay: None,
            held: false,
            complaint: None,
            ends_in: None,
            revision: stamp(),
            edition: stamp(),
            viewer,
            left_at: std::array::from_fn(|side| last_decision(&battle, SideId(side as u8))),
            queued: battle.history().log(viewer).len(),
            orders_of_people: 0,
            undo: Undo::default(),
            thinker: Thinker::new(&battle, table.effort),
            battle,
            table,
        };
        session.undo.any = session.table.any_undo;
        session
    }

    pub fn seat(&self, side: SideId) -> Seat {
        match self
            .table
            .seats
            .get(side.index())
            .copied()
            .unwrap_or(Seat::Person)
        {
            Seat::Person if self.battle.level().is_neutral(side) => Seat::Tactical,
            seat => seat,
        }
    }

    /// Whether the battle has ended in a win for someone at the screen, or for anyone if nobody is playing.
    pub fn is_won(&self) -> bool {
        let level = self.battle.level();
        let winners = self
            .battle
            .outcome()
            .map(|outcome| outcome.winners(level))
            .unwrap_or_default();
        let people = self.table.people(level);
        !winners.is_empty() && (people.is_empty() || !(winners & people).is_empty())
    }

    /// The combatant that the person at the screen must decide for, once all before has been shown.
    pub fn mine(&self) -> Option<&Fighter> {
        let ready = !self.playback.is_busy() && self.handover.is_none();
        let ours = |me: &&Fighter| {
            self.seat(me.side()) == Seat::Person
                && self.viewer.is_none_or(|viewer| viewer == me.side())
        };
        self.view.decider().filter(|_| ready).filter(ours)
    }

    /// The side that the screen calls "you". `None` if only the computer plays.
    pub fn reader(&self) -> Option<SideId> {
        let people = self.table.people(self.battle.level());
        let decider = self.view.decider().map(Fighter::side);
        self.viewer
            .or(decider.filter(|&side| people.contains(side)))
            .or(people.iter().next())
    }

    /// Whether it waits for a person, or is over.
    pub fn is_at_rest(&self) -> bool {
        self.mine().is_some() || self.handover.is_some() || self.view.outcome().is_some()
    }

    /// The log as far as it has been played back.
    pub fn log(&self) -> &[Entry] {
        let unshown = if self.replay == Some(Replay::LastBlow) {
            0
        } else {
            self.playback.waiting()
        };
        &self.battle.history().log(self.viewer)[..self.queued - unshown]
    }
}

/// Orders.
impl Session {
    /// Gives the order of the person at the screen.
    pub fn order(&mut self, order: Order) {
        let Some(me) = self.mine().map(Fighter::id) else {
            return;
        };
        self.complaint = self.undo.order(&mut self.battle, order).err();
        if self.complaint.is_some() {
            return;
        }
        self.orders_of_people += 1;
        let now = self.battle.view();
        let is_spent = now.active() == Some(me) && now.has_only_end_left();
        self.ends_in = is_spent.then(|| self.time_to_think_again());
        self.catch_up();
    }

    /// An `End` that brings on the computer, the dice or another side's secrets cannot be taken back. So it waits.
    fn time_to_think_again(&self) -> f32 {
        const SECONDS: f32 = 1.5;
        let view = self.battle.view();
        let next = view
            .track(2)
            .get(1)
            .map(|action| view.level().combatant(action.who).side);
        let stays_open =
            !view.level().header.fog && next.is_some_and(|side| self.seat(side) == Seat::Person);
        if self.undo.is_possible() && !self.undo.any && !stays_open {
            SECONDS
        } else {
            0.0
        }
    }

    /// Counts down to the end of a spent action. True once it has ended it.
    pub fn end_if_spent(&mut self, seconds: f32) -> bool {
        let Some(left) = self.ends_in.filter(|_| self.mine().is_some()) else {
            return false;
        };
        self.ends_in = Some(left - seconds).filter(|&left| left > 0.0);
        if self.ends_in.is_none() {
            self.order_unasked(Order::End);
        }
        self.ends_in.is_none()
    }

    /// Gives an order on the player's behalf. It is taken back with the player's last.
    fn order_unasked(&mut self, order: Order) {
        self.complaint = self.undo.further_order(&mut self.battle, order).err();
        self.catch_up();
    }

    /// Gives everyone on the decider's side one standing order.
    pub fn order_squad(&mut self, reaction: Reaction) {
        let Some(side) = self.mine().map(Fighter::side) else {
            return;
        };
        let others = self
            .view
            .party(|fighter| fighter.side() == side && fighter.defending.reaction != reaction);
        for (place, fighter) in others.iter().enumerate() {
            let give = if place == 0 {
                Undo::order
            } else {
                Undo::further_order
            };
            let order = Order::SetReaction {
                who: fighter.id(),
                reaction,
            };
            self.complaint = give(&mut self.undo, &mut self.battle, order).err();
        }
        self.catch_up();
    }

    /// Gives a referee's order, whoever's decision it is.
    pub fn referee(&mut self, order: Order) {
        self.complaint = self.order_from_timeline(order).err();
    }

    /// Gives an order from a timeline, whoever's decision it is.
    pub fn order_from_timeline(&mut self, order: Order) -> Result<(), Refusal> {
        self.skip();
        self.ends_in = None;
        self.undo.order(&mut self.battle, order)?;
        self.catch_up();
        Ok(())
    }

    pub fn allow_any_undo(&mut self) {
        self.table.any_undo = true;
        self.undo.any = true;
    }

    pub fn orders_of_people(&self) -> usize {
        self.orders_of_people
    }

    pub fn can_undo(&self) -> bool {
        self.undo.is_possible() && self.replay.is_none()
    }

    pub fn undo(&mut self) {
        if self.undo.take_back(&mut self.battle) {
            self.orders_of_people += 1;
            self.ends_in = None;
            self.look_as(self.viewer);
        }
    }
}

/// What is shown.
impl Session {
    fn catch_up(&mut self) {
        let log = self.battle.history().log(self.viewer);
        self.playback.queue(Chapter::new(
            &log[self.queued..],
            self.battle.view_for(self.viewer),
        ));
        self.queued = log.len();
        self.play(0.0);
    }

    fn play(&mut self, mut seconds: f32) {
        while let Some(view) = self
            .playback
            .play(std::mem::take(&mut seconds), self.revision)
        {
            self.settle_on(view);
        }
    }

    fn settle_on(&mut self, view: View) {
        self.view = view;
        self.revision = stamp();
        if !self.playback.is_busy() {
            self.replay = None;
        }
    }

    pub fn skip(&mut self) {
        if let Some(view) = self.playback.skip() {
            self.settle_on(view);
            self.edition = stamp();
        }
    }

    fn look_as(&mut self, viewer: Option<SideId>) {
        self.viewer = viewer;
        self.playback = Playback::default();
        self.settle_on(self.battle.view_for(viewer));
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
        let missed = self.left_at[side.index()] + 1..=self.battle.history().steps.len();
        self.show_again(
            Replay::Recap,
            replay::excerpt(&self.battle, self.viewer, missed),
        );
    }

    pub fn show_last_blow(&mut self) {
        let step = replay::last_blow(&self.battle);
        let excerpt = step.and_then(|step| replay::excerpt(&self.battle, None, step..=step));
        self.show_again(Replay::LastBlow, excerpt);
    }

    fn show_again(&mut self, replay: Replay, excerpt: Option<Excerpt>) {
        let Some(Excerpt { opening, chapters }) = excerpt else {
            return;
        };
        let now = Chapter::new(&[], self.view.clone());
        for chapter in chapters.into_iter().chain([now]) {
            self.playback.queue(chapter);
        }
        self.settle_on(opening);
        self.edition = stamp();
        self.replay = Some(replay);
    }

    /// Plays events back, lets the computer take its turns, and changes seats.
    pub fn advance(&mut self, ctx: &Context, seconds: f32) {
        /// The computer stops for this frame after so long, and goes on in the next.
        const THINKING: Duration = Duration::from_millis(4);
        if self.handover.is_some() {
            return;
        }
        self.play(seconds);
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
                    let level = self.battle.level().clone();
                    for friend in level.team(viewer).iter() {
                        self.left_at[friend.index()] = self.battle.history().steps.len();
                    }
                    if level.are_friends(viewer, side) {
                        self.look_as(Some(side));
                    } else {
                        self.handover = Some(side);
                    }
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
            self.ends_in = None;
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
    }
}

/// How many orders had been given when one of a side's combatants last began an action that is now over.
fn last_decision(battle: &Battle, side: SideId) -> usize {
    let is_ours = |entry: &&Entry| match entry.event {
        BattleEvent::Activation(Activated { who, .. }) => {
            battle.level().combatant(who).side == side
        }
        _ => false,
    };
    let log = battle.history().log(Some(side));
    let earlier = &log[..log.len().saturating_sub(1)];
    earlier.iter().rfind(is_ours).map_or(0, |entry| entry.step)
}
