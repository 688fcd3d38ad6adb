//! Finds a shortest list of orders with which a level's first side wins, while `tactical` plays the other sides.
//!
//! The search is breadth-first over the real battle, so it follows every rule. A position that has
//! been reached before is not searched again.

mod orders;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::ai::Computer;
use crate::battle::{Battle, Effort, Order, Seat, Snapshot, View};
use crate::level::{Level, SideId};

/// The search plays this side.
const SOLVER_SIDE: SideId = SideId(0);

/// A search stops after this much work. One unit is about the cost of trying one order on a small level.
pub const MAX_WORK: u64 = 1_000_000;
/// Keeping a position costs this much work, so the limit on work also limits memory.
const WORK_OF_A_POSITION: u64 = 5;
/// Having `tactical` choose an order costs this much work.
const WORK_OF_A_REPLY: u64 = 5;

pub enum Verdict {
    /// The level can be won. This battle has been played to its end with a shortest winning list of orders.
    Solved(Box<Battle>),
    /// Every list of orders was tried, and none wins.
    Unwinnable,
    /// The search stopped at its limit of work. No list of up to this many orders wins.
    TooDeep { orders: usize },
}

pub struct Search {
    pub verdict: Verdict,
    pub work: u64,
}

/// Holds a state of the battle in which the first side must make a decision.
struct Position {
    state: Snapshot,
    /// The first side reaches this position with these orders.
    orders: Vec<Order>,
}

/// Wraps a battle so that the other sides reply to each of the first side's orders.
struct SolverBattle {
    battle: Battle,
    computer: Computer,
    /// Work is counted in units for a small level. On a larger level, every cost is multiplied by `size`.
    work: u64,
    size: u64,
}

impl SolverBattle {
    fn new(battle: Battle) -> Self {
        const BODIES_OF_A_SMALL_LEVEL: usize = 16;
        const SQUARES_OF_A_SMALL_LEVEL: usize = 600;
        let level = battle.level();
        let size = 1
            + (level.combatants.len() + level.objects.len()) / BODIES_OF_A_SMALL_LEVEL
            + level.map.square_count() / SQUARES_OF_A_SMALL_LEVEL;
        let mut game = Self {
            computer: Computer::new(battle.view(), Effort::default()),
            battle,
            work: 0,
            size: size as u64,
        };
        game.play_the_others();
        game
    }

    fn add_work(&mut self, work: u64) {
        self.work += work * self.size;
    }

    fn is_out_of_work(&self) -> bool {
        self.work >= MAX_WORK
    }

    fn give(&mut self, order: Order) {
        self.add_work(1);
        self.battle
            .order(order)
            .expect("only legal orders are tried");
        self.play_the_others();
    }

    fn play_the_others(&mut self) {
        while self
            .battle
            .view()
            .side
            .is_some_and(|side| side != SOLVER_SIDE)
            && !self.is_out_of_work()
        {
            self.add_work(WORK_OF_A_REPLY);
            let seed = self.battle.history().seed;
            let reply = self
                .computer
                .decide(Seat::Tactical, self.battle.view(), seed);
            self.battle
                .order(reply)
                .expect("the computer gives only legal orders");
        }
    }

    fn is_won(&self) -> bool {
        let level = self.battle.level();
        (self.battle.outcome()).is_some_and(|outcome| outcome.winners(level).contains(SOLVER_SIDE))
    }
}

/// Searches for a shortest win. The seed matters only on a level without `fixed_dice`, whose
/// solution then holds for that seed alone.
pub fn solve(level: &Arc<Level>, seed: u64) -> Search {
    let mut battle = Battle::without_history(level.clone());
    battle.reseed(seed);
    let mut game = SolverBattle::new(battle);
    let verdict = match search(&mut game) {
        Ok(orders) => {
            let mut replay = SolverBattle::new(Battle::seeded(level.clone(), seed));
            orders.into_iter().for_each(|order| replay.give(order));
            Verdict::Solved(Box::new(replay.battle))
        }
        Err(verdict) => verdict,
    };
    Search {
        verdict,
        work: game.work,
    }
}

fn search(game: &mut SolverBattle) -> Result<Vec<Order>, Verdict> {
    if game.is_won() {
        return Ok(Vec::new());
    }
    let first = Arc::new(Position {
        state: game.battle.snapshot(),
        orders: Vec::new(),
    });
    let mut known = HashMap::<u64, Vec<Arc<Position>>>::new();
    let mut unsearched = VecDeque::from([first]);
    while let Some(position) = unsearched.pop_front() {
        let too_deep = Verdict::TooDeep {
            orders: position.orders.len(),
        };
        if game.is_out_of_work() {
            return Err(too_deep);
        }
        game.battle.return_to(&position.state);
        for order in orders::all_legal(game.battle.view()) {
            game.battle.return_to(&position.state);
            game.give(order);
            let orders = || [&position.orders[..], &[order]].concat();
            if game.is_won() {
                return Ok(orders());
            }
            if game.is_out_of_work() {
                return Err(too_deep);
            }
            if game.battle.outcome().is_some() {
                continue;
            }
            let state = game.battle.snapshot();
            let alike = known.entry(state_hash(game.battle.whole())).or_default();
            if alike.iter().all(|other| other.state != state) {
                game.add_work(WORK_OF_A_POSITION);
                let next = Arc::new(Position {
                    state,
                    orders: orders(),
                });
                alike.push(next.clone());
                unsearched.push_back(next);
            }
        }
    }
    Err(Verdict::Unwinnable)
}

/// Hashes the parts of a state that differ most often. Equal states have equal hashes.
fn state_hash(view: &View) -> u64 {
    let mut hasher = DefaultHasher::new();
    view.round().hash(&mut hasher);
    for combatant in view.combatants() {
        let posture = (combatant.posture.pace as u8, combatant.posture.prone);
        let motion = (combatant.at(), combatant.drift.per_round);
        (
            motion,
            posture,
            combatant.health.hp,
            combatant.initiative.score,
        )
            .hash(&mut hasher);
        for carried in &view.spec(combatant).carried {
            view.magazine(carried).loaded.hash(&mut hasher);
        }
    }
    for object in view.object_states() {
        (object.at, object.hp).hash(&mut hasher);
    }
    hasher.finish()
}

/// Returns whether the first side wins just by firing at its nearest enemy, in bursts or in single shots.
pub fn plain_fire_wins(level: &Arc<Level>, seed: u64) -> bool {
    [true, false].into_iter().any(|prefers_bursts| {
        let mut game = SolverBattle::new(Battle::seeded(level.clone(), seed));
        while game.battle.outcome().is_none() && !game.is_out_of_work() {
            game.give(orders::plain_fire(game.battle.view(), prefers_bursts));
        }
        game.is_won()
    })
}

impl Search {
    /// Describes the result of the search in a sentence with no full stop.
    pub fn in_words(&self, level: &Level) -> String {
        let side = &level.side(SOLVER_SIDE).name;
        let orders = |orders: usize| crate::wording::count(orders as i64, "order");
        match &self.verdict {
            Verdict::Solved(battle) => {
                let own = transcript(battle)
                    .filter(|given| given.side == SOLVER_SIDE)
                    .count();
                format!("{side} can win with {}, and no fewer", orders(own))
            }
            Verdict::Unwinnable => format!(
                "no solution was found: every list of orders was tried, and {side} cannot win"
            ),
            Verdict::TooDeep { orders: deepest } => format!(
                "no solution was found: the level is too deep, and the search stopped at its limit of {MAX_WORK} units of work. \
                 {side} cannot win with {} or fewer",
                orders(*deepest)
            ),
        }
    }
}

/// Holds one order of a battle, with the side and name of the combatant who gave it.
pub struct TranscriptEntry {
    pub side: SideId,
    pub name: String,
    pub order: Order,
}

/// Lists the orders of a solved battle. The orders of neutral sides are left out, as they are in an order file.
pub fn transcript(battle: &Battle) -> impl Iterator<Item = TranscriptEntry> {
    let level = battle.level();
    let mut again = Battle::seeded(level.clone(), battle.history().full_seed());
    battle.history().steps.iter().filter_map(move |step| {
        let combatant = level.combatant(again.view().decider()?.id());
        again.order(step.order).ok()?;
        (!level.is_neutral(combatant.side)).then(|| TranscriptEntry {
            side: combatant.side,
            name: combatant.name.clone(),
            order: step.order,
        })
    })
}
