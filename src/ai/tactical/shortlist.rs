//! The few of a walker's squares that are worth weighing.
//!
//! Squares on the same kind of ground, with the same shelter from the nearest foe and sight of the next, differ mostly in how far they
//! get. So of each such class, only the one that gets farthest is kept.

use arrayvec::ArrayVec;

use super::exchange::Duel;
use super::objective::Objective;
use super::planner::Planner;
use super::tables::{Ground, Spot};

use crate::ai::walks::Destination;
use crate::grid::{Offset, Sightline};
use crate::level::CombatantId;

/// A square is weighed against this many foes.
pub const MOST_DUELS: usize = 2;

/// Hidden, in the open, or in cover.
const SHELTERS: usize = 3;
const GROUNDS: usize = Ground::Brink as usize + 1;
const CLASSES: usize = GROUNDS * SHELTERS.pow(MOST_DUELS as u32);

/// With room for a second list that keeps clear of traps, and for the squares beside each foe.
pub type Shortlist = ArrayVec<Destination, { 2 * CLASSES + MOST_DUELS * Offset::COMPASS.len() }>;

#[inline(always)]
fn shelter(line: Sightline) -> usize {
    usize::from(line.is_clear()) + usize::from(line.is_clear() & line.target_has_cover())
}

impl Planner<'_> {
    /// `tie_break` is any number.
    pub fn shortlist(
        &self,
        objective: &Objective,
        walks: &[Destination],
        duels: &[Option<Duel>; MOST_DUELS],
        tie_break: u16,
        shortlist: &mut Shortlist,
    ) {
        let sieve = Sieve {
            spots: &self.tables.spots,
            occupants: self.view.board().occupants(),
            objective,
            walks,
            tie_break,
        };
        let tables = [
            &duels[0],
            if duels[1].is_some() {
                &duels[1]
            } else {
                &duels[0]
            },
        ]
        .map(|duel| duel.as_ref()?.outlook.table());
        // Much of the lab's time goes here, so the usual case has a loop of its own.
        if let [Some(first), Some(last)] = tables {
            sieve.sift(shortlist, |walk| {
                let index = walk.index();
                shelter(first[index]) * SHELTERS + usize::from(last[index].is_clear())
            });
        } else {
            sieve.sift(shortlist, |walk| {
                let [first, last] = duels
                    .each_ref()
                    .map(|duel| duel.as_ref().map(|duel| duel.outlook.towards(walk.to())));
                first.map_or(0, |first| {
                    shelter(first) * SHELTERS + usize::from(last.unwrap_or(first).is_clear())
                })
            });
        }
    }
}

struct Sieve<'a> {
    spots: &'a [Spot],
    occupants: &'a [Option<CombatantId>],
    objective: &'a Objective,
    walks: &'a [Destination],
    tie_break: u16,
}

impl Sieve<'_> {
    #[inline(never)]
    fn sift(&self, shortlist: &mut Shortlist, shelters: impl Fn(&Destination) -> usize) {
        let field = &*self.objective.field;
        // Cut to one length, so that one bounds check serves for all.
        let spots = &self.spots[..field.len()];
        let occupants = &self.occupants[..field.len()];
        // With nothing to pull it, the farther from the enemy the better.
        let is_drawn = self.objective.pull > 0.0 || self.objective.site.is_some();
        let flip = u32::from(if is_drawn { 0 } else { u16::MAX }) << 16 | u32::from(self.tie_break);
        // The cost is in the high half and the walk's place in the low, so the least is the one to keep.
        let mut least = [u32::MAX; CLASSES.next_power_of_two()];
        let mut classes_found = 0_u32;
        for (place, walk) in (0..).zip(self.walks) {
            let index = walk.index();
            let key = (u32::from(field[index]) << 16 | place) ^ flip;
            if occupants[index].is_none() {
                let class = (shelters(walk) * GROUNDS + spots[index].ground as usize) % least.len();
                least[class] = least[class].min(key);
                classes_found |= 1 << class;
            }
        }
        while classes_found != 0 {
            let key = least[classes_found.trailing_zeros() as usize];
            shortlist.push(self.walks[usize::from((key ^ flip) as u16)]);
            classes_found &= classes_found - 1;
        }
    }
}
