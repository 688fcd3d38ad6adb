//! The `tactical` player. It scores each choice in hit points: what it can expect to deal, less a
//! share of what it can expect to take, plus the ground gained towards its objective.
//!
//! It has no copy of the rules. Its tables are filled by asking them, and it asks them directly about
//! whatever the tables do not cover. Of the squares that it could walk to, it weighs only a shortlist.

mod answers;
mod attacks;
mod ballot;
mod bends;
mod chains;
mod chores;
mod clock;
mod deeds;
mod errands;
mod estimate;
mod exchange;
mod flight;
mod grenades;
mod jets;
mod kit;
mod movement;
mod objective;
mod objects;
mod planner;
mod prospects;
mod recoil;
mod scales;
mod shortlist;
mod sites;
mod stakes;
mod tables;
mod weights;
mod yields;

use self::ballot::Ballot;
pub use self::ballot::Choice;
use self::planner::Planner;
pub use self::stakes::sprints_to;
use self::tables::Tables;
use self::yields::Yields;
use super::routes::Routes;
use super::{Abstention, Barred, chance};
use crate::battle::{Fighter, Order, View};

/// What a decision takes into account.
#[derive(Clone, Copy)]
pub struct Attention {
    /// The fire that it would stand under.
    pub to_danger: bool,
    /// Any but the nearest.
    pub to_other_foes: bool,
    /// Autofire and grenades.
    pub to_gear: bool,
    /// Moving, when there is someone to shoot at from where it stands.
    pub to_better_places: bool,
    /// Answering an attack.
    pub to_defence: bool,
}

impl Attention {
    pub const FULL: Self = Self {
        to_danger: true,
        to_other_foes: true,
        to_gear: true,
        to_better_places: true,
        to_defence: true,
    };
}

/// All that it has worked out about a level.
pub struct Tactical {
    routes: Routes,
    tables: Tables,
    pub abstention: Option<Abstention>,
}

impl Tactical {
    pub fn new(view: &View) -> Self {
        Self::with_yields(view, Yields::new(view.rules()))
    }

    /// Another, for a battle under the same rules. The two share what is slowest to work out.
    pub fn companion(&self, view: &View) -> Self {
        Self {
            abstention: self.abstention,
            ..Self::with_yields(view, self.tables.yields.clone())
        }
    }

    fn with_yields(view: &View, yields: Yields) -> Self {
        Self {
            routes: Routes::new(view),
            tables: Tables::new(view, yields),
            abstention: None,
        }
    }

    pub(super) fn barred_to<'a>(&self, view: &'a View, me: &Fighter) -> Barred<'a> {
        let own = self
            .abstention
            .filter(|abstention| abstention.side == me.side());
        Barred {
            tactic: own.map(|abstention| abstention.from),
            level: view.level(),
        }
    }

    /// Forgets whatever a change of the board has made untrue.
    fn follow(&mut self, view: &View) {
        if self.tables.board.has_same_footing(view.board()) {
            return;
        }
        self.tables = Tables::new(view, self.tables.yields.clone());
        if !self.routes.map().has_same_terrain(view.map().deck()) {
            self.routes = Routes::new(view);
        }
    }

    pub fn routes(&mut self, view: &View) -> &mut Routes {
        self.follow(view);
        &mut self.routes
    }

    pub fn decide(&mut self, view: &View, me: &Fighter, attention: Attention, seed: u64) -> Order {
        if let Some(order) = deeds::forced(view, me) {
            return order;
        }
        let barred = self.barred_to(view, me);
        let mut ballot = Ballot::new(chance::for_decision(seed, view, me), barred);
        self.follow(view);
        let mut planner = Planner::new(view, me, &self.tables, attention, barred, seed);
        planner.look_round(&mut self.routes);
        planner.decide(&mut self.routes, &mut ballot)
    }

    /// Each walk and each deed that it weighs, the best first. Walks and deeds are not on one scale.
    pub fn rank(&mut self, view: &View, me: &Fighter, seed: u64) -> Ranking {
        self.follow(view);
        let barred = self.barred_to(view, me);
        let routes = &mut self.routes;
        let mut planner = Planner::new(view, me, &self.tables, Attention::FULL, barred, seed);
        planner.look_round(routes);
        let mut walks = Ballot::keeping_all(chance::for_decision(seed, view, me), barred);
        let mut deeds = Ballot::keeping_all(chance::for_decision(seed, view, me), barred);
        if view.question().is_none() {
            planner.weigh_deeds(routes, &mut deeds);
            if planner.can_move() {
                planner.weigh_walks(routes, &mut walks);
            }
            planner.weigh_rams(&mut deeds);
        }
        Ranking {
            walks: walks.ranked(),
            deeds: deeds.ranked(),
            foes: planner.foes.iter().map(|foe| *foe.fighter).collect(),
        }
    }
}

pub struct Ranking {
    /// They ignore enemies in the way, so some may be refused.
    pub walks: Vec<Choice>,
    pub deeds: Vec<Choice>,
    /// The enemies that matter most.
    pub foes: Vec<Fighter>,
}

/// The chance that a d100 shows this number or less.
fn chance_of(needed: i32) -> f32 {
    needed.clamp(0, 100) as f32 / 100.0
}
