//! The `tactical` player. It scores each choice in hit points: what it can expect to deal, less a
//! share of what it can expect to take, plus the ground gained towards its objective.
//!
//! A deed is weighed by the rules' own numbers for it. There are too many squares to weigh so, and those
//! are screened with tables that the same functions have filled.

mod answers;
mod chores;
mod deeds;
mod exchange;
mod grenades;
mod movement;
mod objective;
mod recoil;
mod tables;
mod weights;

use rand::RngExt;
use smallvec::SmallVec;

use self::exchange::{Foe, MOST_FOES, Matchup};
use self::objective::Objective;
pub use self::tables::AttackTables;
use super::Routes;
use super::chance::{self, Chance};
use crate::battle::{Fighter, Order, View};

/// What one decision works from.
struct Planner<'a> {
    view: &'a View,
    me: &'a Fighter,
    tables: &'a mut AttackTables,
    seed: u64,
    chance: Chance,
    /// The few enemies that matter most.
    foes: SmallVec<[Foe<'a>; MOST_FOES]>,
    /// Each usable technique against each foe.
    matchups: SmallVec<[Matchup; 20]>,
}

impl Planner<'_> {
    /// Anything from 0 up to `most`.
    fn jitter(&mut self, most: f32) -> f32 {
        most * self.chance.random::<f32>()
    }
}

/// The best order found so far.
#[derive(Clone, Copy)]
struct Choice {
    worth: f32,
    order: Order,
}

impl Choice {
    fn consider(&mut self, worth: f32, order: Order) {
        if worth > self.worth {
            *self = Self { worth, order };
        }
    }
}

/// The chance that a d100 shows this number or less.
fn chance_of(needed: i32) -> f32 {
    needed.clamp(0, 100) as f32 / 100.0
}

pub fn decide(
    view: &View,
    me: &Fighter,
    routes: &mut Routes,
    tables: &mut AttackTables,
    seed: u64,
) -> Order {
    if let Some(order) = deeds::forced(view, me) {
        return order;
    }
    let chance = chance::for_decision(seed, view, me);
    let mut planner = Planner {
        view,
        me,
        tables,
        seed,
        chance,
        foes: SmallVec::new(),
        matchups: SmallVec::new(),
    };
    planner.size_up();
    match view.question() {
        Some(question) => planner.answer(question),
        None => {
            let objective = planner.objective(routes);
            planner.act(&objective, routes)
        }
    }
}
