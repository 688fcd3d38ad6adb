//! Works out where an unseen enemy may be, from the squares that a side has already looked around
//! from.

use rand::RngExt;
use smallvec::SmallVec;

use super::rng;
use super::routes::{MaxStepCost, NO_WAY, Routes, SquareBits};
use crate::battle::queries::{movement, sight};
use crate::battle::{CombatantState, View};
use crate::grid::{Area, Map, Square, Terrain};

/// No square beyond this distance counts as searched, which limits the work on a large map.
const MAX_SEARCH_DISTANCE: i32 = 24;
/// Only this many of the places where enemies were last seen steer the search.
const MAX_MARKERS: usize = 3;
const WORD: usize = u64::BITS as usize;

/// The set of squares that a side has already seen clearly.
pub struct Searched(Vec<u64>);

impl Searched {
    /// Collects the squares seen from where the side's members stand and from the earlier
    /// `lookouts`.
    pub fn new(view: &View, me: &CombatantState, lookouts: &[Square], routes: &mut Routes) -> Self {
        let mut searched = vec![0; view.map().square_count().div_ceil(WORD)];
        let friends = view.friends_of(me.side());
        let nearby = friends
            .map(CombatantState::at)
            .filter(|at| at.distance(me.at()) <= MAX_SEARCH_DISTANCE);
        for lookout in nearby.chain(lookouts.iter().copied()) {
            let seen = routes.searched_from(lookout, |map| look_around(view, map, lookout));
            for (all, seen) in searched.iter_mut().zip(seen.iter()) {
                *all |= seen;
            }
        }
        Self(searched)
    }

    pub fn contains(&self, map: &Map, square: Square) -> bool {
        let index = map.index(square);
        self.0[index / WORD] >> (index % WORD) & 1 == 1
    }
}

fn look_around(view: &View, map: &Map, lookout: Square) -> SquareBits {
    let mut bits = vec![0; map.square_count().div_ceil(WORD)];
    for square in Area::around(lookout, MAX_SEARCH_DISTANCE).squares() {
        let is_door = || map.contains(square) && map.at(square) != view.map().deck().at(square);
        if (map.in_sight(lookout, square) && !sight::conceals(view, square, lookout)) || is_door() {
            let index = map.index(square);
            bits[index / WORD] |= 1 << (index % WORD);
        }
    }
    bits.into()
}

/// Picks the square of an area to search next. Returns `None` if there is no fog, or if every
/// reachable square is in sight.
pub fn next(
    view: &View,
    me: &CombatantState,
    within: Area,
    routes: &mut Routes,
    seed: u64,
) -> Option<Square> {
    if !view.level().header.fog {
        return None;
    }
    let mut lookouts = sight::lookouts(view, me.side());
    loop {
        let searched = Searched::new(view, me, lookouts, routes);
        let found = likeliest(view, me, within, &searched, routes, seed);
        if found.is_some() || lookouts.is_empty() {
            return found;
        }
        // The enemy must have moved, so the search starts again with the squares that were seen
        // longest ago.
        lookouts = &lookouts[..lookouts.len() / 2];
    }
}

/// Picks a nearby unsearched square, preferring one close to where an enemy was last seen, or else
/// one far from the searcher's starting square.
fn likeliest(
    view: &View,
    me: &CombatantState,
    within: Area,
    searched: &Searched,
    routes: &mut Routes,
    seed: u64,
) -> Option<Square> {
    let map = view.map();
    let costs = view.rules().walk_costs();
    let max_step = MaxStepCost::of(view, me);
    let can_climb = max_step.can_pay(costs.straight * costs.crate_factor);
    let fields_to_here = routes.field_to_square(me.at(), max_step);
    let markers = sight::last_seen(view).map(|marker| marker.at);
    let markers: SmallVec<[Square; MAX_MARKERS]> = markers.take(MAX_MARKERS).collect();
    let start = view.spec(me).start;
    // All squares within one sprint count as equally near.
    let sprint = movement::walking_budget(view, me);
    let tie_break: usize = rng::for_battle(seed, me).random::<u16>().into();
    let rank = |square: Square| {
        let walk = i32::from(fields_to_here[map.index(square)]).max(sprint);
        let to_marker = markers.iter().map(|&marker| costs.least(marker - square));
        let bias = to_marker.min().unwrap_or(-costs.least(square - start) / 2);
        (walk + bias, map.index(square) ^ tie_break)
    };
    within
        .squares()
        .filter(|&square| {
            !searched.contains(map, square) && fields_to_here[map.index(square)] != NO_WAY
        })
        .filter(|&square| can_climb || map.at(square) != Terrain::Crate)
        .min_by_key(|&square| rank(square))
}
