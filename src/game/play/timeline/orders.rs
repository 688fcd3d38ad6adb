//! The timeline's list of orders, and the ways to move along it.

use std::sync::Arc;

use bevy::prelude::*;

use crate::battle::{Battle, NamedOrder, Order, PlayerSetup, Refusal, Save, Seat, words};
use crate::game::play::LocalPlay;
use crate::level::Level;
use crate::online::Note;
use crate::rules::Seed;

/// An order that uses names, so that it still means the same after the level is edited.
#[derive(Clone)]
pub(super) struct TimelineOrder {
    order: NamedOrder,
    dice: Vec<u32>,
}

impl TimelineOrder {
    fn resolve(&self, level: &Level) -> Result<Order, String> {
        self.order.clone().resolve(level)
    }

    /// Words who could not carry out this order, and why.
    fn refused(&self, battle: &Battle, cause: &str) -> String {
        let what = words::order(&self.order);
        match battle.view().decider() {
            Some(who) => format!(
                "{} cannot {what}: {cause}",
                battle.level().combatant(who.id()).name
            ),
            None => format!("nobody can {what}: {cause}"),
        }
    }
}

/// The first point at which a replay under changed rules differs from the battle as it was played.
pub struct Difference {
    pub step: usize,
    pub was: String,
    pub now: String,
}

#[derive(Resource, Default)]
pub struct Timeline {
    pub(super) seed: Seed,
    pub(super) opening_dice: Vec<u32>,
    pub(super) line: Vec<TimelineOrder>,
    /// The line of orders that the last branch left behind.
    pub(super) abandoned: Option<Vec<TimelineOrder>>,
    /// How many of the line's orders the battle on screen has had.
    pub(super) position: usize,
    pub(super) playing: bool,
    /// Whether orders have been added to the line since it was opened or saved.
    pub(super) has_new_orders: bool,
    /// The log of the whole line under the rules that it was first played by. It is kept once those rules change.
    pub(super) original: Option<Vec<(usize, String)>>,
    pub stop: Option<Stop>,
    pub difference: Option<Difference>,
    /// What the testers of this battle wrote, and when.
    pub notes: Vec<Note>,
    /// The step that the log has asked to go to.
    pub requested_step: Option<usize>,
    pub(super) typed_dice: String,
    /// The seed field's text while it is being edited.
    pub(super) typed_seed: Option<String>,
}

/// The first order of the line that cannot be given.
pub struct Stop {
    pub(super) place: usize,
    pub(super) why: String,
}

impl Timeline {
    /// Makes a timeline of the battle on screen, and leaves the battle where it is.
    pub fn following(play: &LocalPlay) -> Self {
        let history = play.host.battle().history();
        let mut timeline = Self {
            seed: history.full_seed(),
            opening_dice: history.opening_dice.clone(),
            ..Self::default()
        };
        timeline.record_new_orders(play);
        timeline.has_new_orders = false;
        timeline
    }

    /// Makes a timeline of the battle on screen, and plays it from its start.
    pub fn watching(play: &mut LocalPlay) -> Self {
        let mut timeline = Self::following(play);
        timeline.seek(play, 0);
        timeline.playing = true;
        timeline
    }

    /// Records the orders that were given on the board. An order given part way along the line starts a branch.
    pub(super) fn record_new_orders(&mut self, play: &LocalPlay) {
        let steps = &play.host.battle().history().steps;
        let level = play.host.battle().level();
        if steps.len() > self.position {
            // The computer plays on at once, and that must not clear the difference before it has been read.
            let is_at_end = self.position == self.line.len();
            let difference = self.difference.take().filter(|_| is_at_end);
            self.branch();
            self.difference = difference;
            // A battle that the computer plays alone can be played again from the seed, so it has nothing to lose.
            self.has_new_orders |= level
                .side_ids()
                .any(|side| play.session.seat(side) == Seat::Person);
            let new = steps[self.position..].iter();
            self.line.extend(new.map(|step| TimelineOrder {
                order: step.order.named(level),
                dice: step.dice.clone(),
            }));
        }
        self.position = steps.len();
    }

    /// Returns how many orders the timeline has, if dropping it would lose any that were given here.
    pub fn unsaved_orders(&self) -> Option<usize> {
        Some(self.line.len()).filter(|&orders| self.has_new_orders && orders > 0)
    }

    /// Returns the battle after every order of the line that can be given, whichever moment is on screen.
    pub fn whole_battle(&self, level: &Arc<Level>) -> Battle {
        self.replay(level, usize::MAX).0
    }

    pub fn mark_saved(&mut self) {
        self.has_new_orders = false;
    }

    /// Drops the orders that come after the moment on screen.
    pub(super) fn branch(&mut self) {
        if self.position < self.line.len() {
            self.abandoned = Some(self.line.clone());
            self.line.truncate(self.position);
        }
        self.original = None;
        self.difference = None;
        self.stop = None;
        self.playing = false;
    }

    /// Returns the battle after up to `steps` orders of the line, and the reason if it stopped short.
    fn replay(&self, level: &Arc<Level>, steps: usize) -> (Battle, Option<Stop>) {
        let mut battle = match Battle::new(level.clone(), self.seed, &self.opening_dice) {
            Ok(battle) => battle,
            Err(wrong) => {
                return (
                    Battle::seeded(level.clone(), self.seed),
                    Some(Stop {
                        place: 0,
                        why: format!("of the opening dice, {wrong}"),
                    }),
                );
            }
        };
        let stop = self
            .line
            .iter()
            .take(steps)
            .enumerate()
            .find_map(|(place, given)| {
                battle.enter_dice(&given.dice);
                let result = given.resolve(level).and_then(|order| {
                    battle
                        .order(order)
                        .map_err(|refusal| refusal.in_words(battle.level()))
                });
                result.err().map(|cause| Stop {
                    place,
                    why: given.refused(&battle, &cause),
                })
            });
        battle.enter_dice(&[]);
        (battle, stop)
    }

    fn load_battle(&mut self, play: &mut LocalPlay, battle: Battle) {
        self.position = battle.history().steps.len();
        let table = PlayerSetup {
            any_undo: true,
            ..play.host.table().clone()
        };
        play.load_all_seeing(Save { battle, table });
        play.set_paused(self.position < self.line.len());
    }

    pub fn seek(&mut self, play: &mut LocalPlay, step: usize) {
        self.record_new_orders(play);
        let (battle, stop) = self.replay(play.host.battle().level(), step);
        self.stop = stop.or(self.stop.take());
        self.playing = false;
        self.load_battle(play, battle);
    }

    /// Goes to the first difference, or else to the first order that is no longer legal, or else to the start.
    pub fn seek_first_difference(&mut self, play: &mut LocalPlay) {
        let step = self.difference.as_ref().map(|difference| difference.step);
        let stop = self.stop.as_ref().map(|stop| stop.place);
        self.seek(play, step.or(stop).unwrap_or(0));
    }

    /// Gives the line's next order, with its animation.
    pub(super) fn step_on(&mut self, play: &mut LocalPlay) {
        let Some(given) = self.line.get(self.position) else {
            self.playing = false;
            return;
        };
        play.host.enter_dice(&given.dice);
        let order = given.resolve(play.host.battle().level());
        match order.and_then(|order| {
            play.force_order(order)
                .map_err(|refusal: Refusal| refusal.to_string())
        }) {
            Ok(()) => self.position += 1,
            Err(cause) => {
                self.stop = Some(Stop {
                    place: self.position,
                    why: given.refused(play.host.battle(), &cause),
                });
                self.playing = false;
            }
        }
        play.host.enter_dice(&[]);
    }

    /// Replays the orders so far on a changed level with the same seed, and finds the first difference that the change
    /// makes.
    pub fn rebase(&mut self, play: &mut LocalPlay, level: &Arc<Level>) {
        self.record_new_orders(play);
        let original = self.original.take().unwrap_or_else(|| {
            log_in_words(&self.replay(play.host.battle().level(), usize::MAX).0)
        });
        let (whole, stop) = self.replay(level, usize::MAX);
        let changed = log_in_words(&whole);
        let parting = original
            .iter()
            .zip(&changed)
            .find(|(was, now)| was.1 != now.1);
        self.difference = parting.map(|(was, now)| Difference {
            step: now.0,
            was: was.1.clone(),
            now: now.1.clone(),
        });
        // A designer who was at the end of the line, or stopped by an illegal order, stays as far along the line as
        // possible.
        let at_end = self.position
            >= self
                .stop
                .as_ref()
                .map_or(self.line.len(), |stop| stop.place);
        self.original = Some(original);
        self.stop = stop;
        let battle = if at_end {
            whole
        } else {
            self.replay(level, self.position).0
        };
        self.load_battle(play, battle);
    }

    /// Begins again with no orders. If the dice are the same, the designer can still go back to the old line.
    pub(super) fn restart(
        &mut self,
        play: &mut LocalPlay,
        seed: Seed,
        dice: &[u32],
    ) -> Result<(), String> {
        let battle = Battle::new(play.host.battle().level().clone(), seed, dice)
            .map_err(words::capitalised)?;
        let same_dice = seed == self.seed && battle.history().opening_dice == self.opening_dice;
        let abandoned =
            Some(std::mem::take(&mut self.line)).filter(|line| same_dice && !line.is_empty());
        *self = Self {
            seed,
            opening_dice: battle.history().opening_dice.clone(),
            abandoned,
            ..Self::default()
        };
        self.load_battle(play, battle);
        Ok(())
    }
}

/// Returns each entry of the log in words, which is how a designer would see a difference.
fn log_in_words(battle: &Battle) -> Vec<(usize, String)> {
    let words = |event| {
        [
            vec![words::sentence(battle.level(), event)],
            words::details(battle.level(), event),
        ]
        .concat()
        .join("; ")
    };
    battle
        .history()
        .log(None)
        .iter()
        .map(|entry| (entry.step, words(&entry.event)))
        .collect()
}
