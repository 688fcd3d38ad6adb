//! The few of a walker's squares that are worth weighing.
//!
//! Squares on the same kind of ground, with the same shelter from each foe, differ mostly in how far they
//! get. So of each such class, only the one that gets farthest is kept.

use smallvec::SmallVec;

use super::objective::Objective;
use super::planner::{MOST_FOES, Planner};
use super::tables::Ground;
use crate::ai::routes::Destination;
use crate::grid::{Outlook, Sightline};

/// Hidden, in the open, or in cover.
const SHELTERS: usize = 3;
const GROUNDS: usize = Ground::Brink as usize + 1;
const CLASSES: usize = GROUNDS * SHELTERS.pow(MOST_FOES as u32);

pub type Shortlist = SmallVec<[Destination; 16]>;

#[inline(always)]
fn shelter(line: Sightline) -> usize {
    usize::from(line.is_clear()) << usize::from(line.target_has_cover())
}

impl Planner<'_> {
    /// `outlooks` are those of the foes, and `tie_break` is any number.
    pub fn shortlist(
        &self,
        objective: &Objective,
        walks: &[Destination],
        outlooks: &[Outlook],
        tie_break: u16,
        shortlist: &mut Shortlist,
    ) {
        let map = self.view.map();
        let board = self.view.board();
        // With nothing to pull it, the farther from the enemy the better.
        let flip = if objective.pull > 0.0 || objective.site.is_some() {
            0
        } else {
            u16::MAX
        };
        // The cost is in the high half and the walk's place in the low, so the least is the one to keep.
        let mut least = [u32::MAX; CLASSES];
        let mut classes_found = 0_u128;
        for (place, walk) in (0_u16..).zip(walks) {
            let index = map.index(walk.to);
            if board.is_taken(index) {
                continue;
            }
            let mut class = self.tables.spots[index].ground as usize;
            for outlook in outlooks {
                class = class * SHELTERS + shelter(outlook.towards(walk.to));
            }
            let cost = objective.field[index] ^ flip;
            least[class] = least[class].min(u32::from(cost) << 16 | u32::from(place ^ tie_break));
            classes_found |= 1 << class;
        }
        while classes_found != 0 {
            let class = classes_found.trailing_zeros() as usize;
            shortlist.push(walks[usize::from(least[class] as u16 ^ tie_break)]);
            classes_found &= classes_found - 1;
        }
    }
}
