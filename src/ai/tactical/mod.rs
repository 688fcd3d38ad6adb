//! The `tactical` player. It scores each choice in hit points: what it can expect to deal, less a
//! share of what it can expect to take, plus the ground gained towards its objective.

mod answers;
mod arsenal;
mod deeds;
mod exchange;
mod grenades;
mod movement;
mod objective;
mod recoil;

use smallvec::SmallVec;

pub use self::arsenal::Arsenal;
use self::exchange::{Foe, Line};
use self::objective::Objective;
use super::{Routes, Whim};
use crate::battle::{Fighter, Order, View};

/// What one decision works from.
struct Mind<'a> {
    view: &'a View,
    me: &'a Fighter,
    arsenal: &'a mut Arsenal,
    whim: Whim,
    /// The few enemies that matter most.
    foes: SmallVec<[Foe<'a>; exchange::MOST_FOES]>,
    /// Each usable technique against each foe.
    lines: SmallVec<[Line; 20]>,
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

pub fn decide(view: &View, me: &Fighter, routes: &mut Routes, arsenal: &mut Arsenal, whim: Whim) -> Order {
    if let Some(order) = deeds::forced(view, me) {
        return order;
    }
    let mut mind = Mind { view, me, arsenal, whim, foes: SmallVec::new(), lines: SmallVec::new() };
    mind.size_up();
    match view.question {
        Some(question) => mind.answer(question),
        None => {
            let objective = mind.objective(routes);
            mind.act(&objective, routes)
        }
    }
}
