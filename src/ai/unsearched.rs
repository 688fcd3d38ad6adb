//! Where an unseen enemy may be, going by the squares that a side has looked around from.

use rand::RngExt;
use smallvec::SmallVec;

use super::chance;
use super::routes::{NO_WAY, Routes, SquareBits, Stride};
use crate::battle::{Fighter, View};
use crate::grid::{Area, Map, Square, Terrain};

/// Nothing farther off than this counts as searched, which bounds the work on a large map.
const FARTHEST_LOOK: i32 = 24;
/// Only this many of the places where enemies were last seen steer the search.
const MOST_MARKERS: usize = 3;
const WORD: usize = u64::BITS as usize;

/// The squares that a side has had a good look at.
pub struct Searched(Vec<u64>);

impl Searched {
    /// From where its members stand, and from these earlier `lookouts`.
    pub fn new(view: &View, me: &Fighter, lookouts: &[Square], routes: &mut Routes) -> Self {
        let mut searched = vec![0; view.map().square_count().div_ceil(WORD)];
        let friends = view.friends_of(me.side());
        let nearby = friends
            .map(Fighter::at)
            .filter(|at| at.distance(me.at()) <= FARTHEST_LOOK);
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
    for square in Area::around(lookout, FARTHEST_LOOK).squares() {
        let is_door = || map.contains(square) && map.at(square) != view.map().deck().at(square);
        if (map.in_sight(lookout, square) && !view.conceals(square, lookout)) || is_door() {
            let index = map.index(square);
            bits[index / WORD] |= 1 << (index % WORD);
        }
    }
    bits.into()
}

/// The square of an area to search next. `None` without fog, or if all that can be walked to is in sight.
pub fn next(
    view: &View,
    me: &Fighter,
    within: Area,
    routes: &mut Routes,
    seed: u64,
) -> Option<Square> {
    if !view.level().header.fog {
        return None;
    }
    let mut lookouts = view.lookouts(me.side());
    loop {
        let searched = Searched::new(view, me, lookouts, routes);
        let found = likeliest(view, me, within, &searched, routes, seed);
        if found.is_some() || lookouts.is_empty() {
            return found;
        }
        // The enemy has moved, so the search begins again with what was seen longest ago.
        lookouts = &lookouts[..lookouts.len() / 2];
    }
}

/// A near square, and of those one near to where an enemy was last seen, or else far from home.
fn likeliest(
    view: &View,
    me: &Fighter,
    within: Area,
    searched: &Searched,
    routes: &mut Routes,
    seed: u64,
) -> Option<Square> {
    let map = view.map();
    let costs = view.rules().walk_costs();
    let stride = Stride::of(view, me);
    let can_climb = stride.can_pay(costs.straight * costs.crate_factor);
    let ways_here = routes.way_to_square(me.at(), stride);
    let markers = view.last_seen().map(|marker| marker.at);
    let markers: SmallVec<[Square; MOST_MARKERS]> = markers.take(MOST_MARKERS).collect();
    let home = view.combatant(me).start;
    // Any square within a sprint is as near as any other.
    let sprint = view.walking_budget(me);
    let tie_break: usize = chance::for_battle(seed, me).random::<u16>().into();
    let rank = |square: Square| {
        let walk = i32::from(ways_here[map.index(square)]).max(sprint);
        let to_marker = markers.iter().map(|&marker| costs.least(marker - square));
        let bias = to_marker.min().unwrap_or(-costs.least(square - home) / 2);
        (walk + bias, map.index(square) ^ tie_break)
    };
    within
        .squares()
        .filter(|&square| !searched.contains(map, square) && ways_here[map.index(square)] != NO_WAY)
        .filter(|&square| can_climb || map.at(square) != Terrain::Crate)
        .min_by_key(|&square| rank(square))
}
