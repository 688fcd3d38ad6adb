//! Picks the few squares within a walk that are worth scoring.
//!
//! Squares are in the same class if they have the same kind of ground, the same shelter from the
//! nearest foe and the same visibility to the next. Such squares differ mostly in how much progress
//! they make, so only the one that makes the most is kept.

use arrayvec::ArrayVec;

use crate::ai::tactical::estimates::duel::Duel;
use crate::ai::tactical::goals::objective::Objective;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::level_tables::{Ground, SquareInfo};
use crate::ai::walks::Destination;
use crate::grid::{Offset, Sightline};
use crate::level::CombatantId;

/// Each square is scored against at most this many foes.
pub const MAX_DUELS: usize = 2;

/// A square is either hidden from a foe, in the open, or in cover.
const SHELTERS: usize = 3;
const GROUNDS: usize = Ground::NearVoid as usize + 1;
const CLASSES: usize = GROUNDS * SHELTERS.pow(MAX_DUELS as u32);

/// The capacity leaves room for a second list that avoids hazards, and for the squares beside each
/// foe.
pub type Shortlist = ArrayVec<Destination, { 2 * CLASSES + MAX_DUELS * Offset::COMPASS.len() }>;

#[inline(always)]
fn shelter(line: Sightline) -> usize {
    usize::from(line.is_clear()) + usize::from(line.is_clear() & line.target_has_cover())
}

/// Adds the best walk of each class to `shortlist`. `tie_break` can be any number.
pub fn add_to_shortlist(
    situation: &Situation,
    objective: &Objective,
    walks: &[Destination],
    duels: &[Option<Duel>; MAX_DUELS],
    tie_break: u16,
    shortlist: &mut Shortlist,
) {
    let view = situation.view;
    let builder = ShortlistBuilder {
        squares: &situation.tables.squares,
        occupants: view.board().occupants(),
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
    // Much of the lab's time is spent here, so the usual case has a loop of its own.
    if let [Some(first), Some(last)] = tables {
        builder.add_best_of_each_class(shortlist, |walk| {
            let index = walk.index();
            shelter(first[index]) * SHELTERS + usize::from(last[index].is_clear())
        });
    } else {
        builder.add_best_of_each_class(shortlist, |walk| {
            let [first, last] = duels
                .each_ref()
                .map(|duel| duel.as_ref().map(|duel| duel.outlook.towards(walk.to())));
            first.map_or(0, |first| {
                shelter(first) * SHELTERS + usize::from(last.unwrap_or(first).is_clear())
            })
        });
    }
}

struct ShortlistBuilder<'a> {
    squares: &'a [SquareInfo],
    occupants: &'a [Option<CombatantId>],
    objective: &'a Objective,
    walks: &'a [Destination],
    tie_break: u16,
}

impl ShortlistBuilder<'_> {
    #[inline(never)]
    fn add_best_of_each_class(
        &self,
        shortlist: &mut Shortlist,
        shelters: impl Fn(&Destination) -> usize,
    ) {
        let field = &*self.objective.field;
        // The slices are cut to one length, so that one bounds check serves for all of them.
        let squares = &self.squares[..field.len()];
        let occupants = &self.occupants[..field.len()];
        // If the decider has nothing to approach, squares farther from the enemy are better.
        let is_approaching = self.objective.progress_weight > 0.0 || self.objective.site.is_some();
        let flip =
            u32::from(if is_approaching { 0 } else { u16::MAX }) << 16 | u32::from(self.tie_break);
        // Each key has the cost in its high half and the walk's index in its low half, so the
        // smallest key is the one to keep.
        let mut least = [u32::MAX; CLASSES.next_power_of_two()];
        let mut classes_found = 0_u32;
        for (slot, walk) in (0..).zip(self.walks) {
            let index = walk.index();
            let key = (u32::from(field[index]) << 16 | slot) ^ flip;
            if occupants[index].is_none() {
                let class =
                    (shelters(walk) * GROUNDS + squares[index].ground as usize) % least.len();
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
