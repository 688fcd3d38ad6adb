//! The one interface to sight, cover, walking, gravity and occupancy.
//!
//! A [`Board`] is a cache that is worked out from the level and the state. A mechanic changes terrain, a zone, a cloud
//! or an object, and the board is updated automatically.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::clouds::CloudState;
use super::combatant::CombatantState;
use super::objects::ObjectState;
use crate::battle::model::{CombatantSet, Slide, Stop};
use crate::grid::{Area, Map, Offset, Square, Terrain};
use crate::level::{CombatantId, GravityField, Level, SideId, Zone};
use crate::rules::Decimal;

/// The squares whose terrain differs from the level's map. A later entry overrides an earlier one.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TerrainChanges(pub Vec<(Square, Terrain)>);

/// Where zones overlap, the one that is listed later wins.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GravityZone(pub Zone);

/// Everything that a [`Ground`] is worked out from.
#[derive(Clone, Default, PartialEq)]
struct Layout {
    terrain: Vec<(Square, Terrain)>,
    haze: Vec<Square>,
    zones: Vec<(Area, Decimal)>,
}

impl Layout {
    fn new(changes: &TerrainChanges, zones: &[GravityZone], clouds: &[CloudState]) -> Self {
        Self {
            terrain: changes.0.clone(),
            haze: clouds
                .iter()
                .flat_map(|it| it.cloud.squares.iter().copied())
                .collect(),
            zones: zones
                .iter()
                .map(|GravityZone(zone)| (zone.area, zone.g))
                .collect(),
        }
    }
}

/// The part of the board that seldom changes, and that forks and views therefore share.
#[derive(Clone)]
struct Ground {
    level: Arc<Level>,
    /// For each side, this holds every combatant of its team.
    members: Arc<[CombatantSet]>,
    layout: Layout,
    /// For each object, this holds the square that it blocks and the terrain that it counts as. These are laid over the
    /// layout.
    obstacles: Vec<Option<(Square, Terrain)>>,
    map: Map,
    gravity: Arc<GravityField>,
}

impl Ground {
    /// Returns the ground for a new layout. It reuses whatever has not changed, including the cached sightlines.
    fn changed_to(&self, layout: Layout) -> Self {
        let level = &self.level;
        let mut ground = self.clone();
        if layout.terrain != self.layout.terrain {
            ground.map = map_with_objects(level, &layout.terrain, &self.obstacles);
        }
        ground.map = ground.map.with_haze(&layout.haze);
        if layout.zones != self.layout.zones {
            ground.gravity = Arc::new(GravityField::new(
                &level.map,
                level.header.gravity,
                &layout.zones,
            ));
        }
        Self { layout, ..ground }
    }
}

/// Returns a level's map with the terrain changes applied and the objects placed on it. The terrain under a pane is
/// void.
fn map_with_objects(
    level: &Level,
    terrain: &[(Square, Terrain)],
    obstacles: &[Option<(Square, Terrain)>],
) -> Map {
    let panes = level.objects.iter().filter(|object| object.is_pane());
    let holes = panes.map(|pane| (pane.start, Terrain::Void));
    let deck = level
        .map
        .with_terrain(&holes.chain(terrain.iter().copied()).collect::<Vec<_>>());
    if obstacles.is_empty() {
        return deck;
    }
    let standing = obstacles.iter().flatten();
    deck.with_objects(
        &standing
            .map(|&(at, terrain)| (at, Some(terrain)))
            .collect::<Vec<_>>(),
    )
}

#[derive(Clone)]
pub struct Board {
    ground: Arc<Ground>,
    /// The occupant of each square, by the square's index in the map.
    occupants: Vec<Option<CombatantId>>,
    /// For each combatant, this holds the index of its square in `occupants`.
    places: Vec<Option<usize>>,
}

impl Board {
    /// Makes the level's board with nobody on it. The level need not be valid.
    pub fn new(level: Arc<Level>) -> Self {
        let zones: Vec<_> = level.zones.iter().map(|zone| (zone.area, zone.g)).collect();
        let obstacles: Vec<_> = (level.objects.iter())
            .map(|object| ObjectState::fresh(object).obstacle(object))
            .collect();
        Self {
            occupants: vec![None; level.map.square_count()],
            places: vec![None; level.combatants.len()],
            ground: Arc::new(Ground {
                members: level
                    .side_ids()
                    .map(|side| {
                        level
                            .team(side)
                            .iter()
                            .flat_map(|side| level.members(side))
                            .collect()
                    })
                    .collect(),
                map: map_with_objects(&level, &[], &obstacles),
                obstacles,
                gravity: Arc::new(GravityField::new(&level.map, level.header.gravity, &zones)),
                layout: Layout {
                    zones,
                    ..Layout::default()
                },
                level,
            }),
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.ground.level
    }

    /// Returns the map as it is now, for questions about terrain, sight, cover and steps.
    pub fn map(&self) -> &Map {
        &self.ground.map
    }

    /// The square must be on the map.
    pub fn gravity(&self, square: Square) -> Decimal {
        self.ground.gravity.at(square)
    }

    pub fn is_weightless(&self, square: Square) -> bool {
        self.level().rules.is_microgravity(self.gravity(square))
    }

    pub fn occupant(&self, square: Square) -> Option<CombatantId> {
        self.map()
            .contains(square)
            .then(|| self.occupants[self.map().index(square)])
            .flatten()
    }

    /// Returns the occupant of each square, by the square's index in the map.
    pub fn occupants(&self) -> &[Option<CombatantId>] {
        &self.occupants
    }

    pub fn team(&self, side: SideId) -> CombatantSet {
        self.ground.members[side.index()]
    }

    /// Whether two boards have the same terrain and gravity, ignoring objects. If so, the walks and pushes that were
    /// worked out for one hold for the other.
    pub fn has_same_terrain_and_gravity(&self, other: &Self) -> bool {
        let [ours, theirs] = [&self.ground, &other.ground];
        Arc::ptr_eq(ours, theirs)
            || (Arc::ptr_eq(&ours.level, &theirs.level)
                && ours.layout.terrain == theirs.layout.terrain
                && ours.layout.zones == theirs.layout.zones)
    }

    /// Follows a push or a drift along its line.
    pub fn slide(&self, from: Square, vector: Offset) -> Slide {
        self.slide_among(from, vector, |square| self.occupant(square).is_some())
    }

    /// Does the same as [`Board::slide`], but `is_occupied` says which squares have combatants on them.
    pub fn slide_among(
        &self,
        from: Square,
        vector: Offset,
        is_occupied: impl Fn(Square) -> bool,
    ) -> Slide {
        self.slide_on(self.map(), from, vector, is_occupied)
    }

    /// Does the same as [`Board::slide_among`], but on another map, with this board's gravity.
    pub fn slide_on(
        &self,
        map: &Map,
        from: Square,
        vector: Offset,
        is_occupied: impl Fn(Square) -> bool,
    ) -> Slide {
        slide(map, from, vector, is_occupied, |square| {
            !self.is_weightless(square)
        })
    }

    /// Does the same as [`Board::slide`], for a push that gravity does not stop.
    pub fn shove(&self, from: Square, vector: Offset) -> Slide {
        slide(
            self.map(),
            from,
            vector,
            |square| self.occupant(square).is_some(),
            |_| false,
        )
    }
}

/// These methods bring the board up to date with the state.
impl Board {
    pub(super) fn take_ground(&mut self, other: &Self) {
        // Threads share the ground, so even changing its reference count is slow enough to avoid.
        if !Arc::ptr_eq(&self.ground, &other.ground) {
            self.ground = other.ground.clone();
        }
    }

    /// Returns whether anything has changed.
    pub(super) fn update_layout(
        &mut self,
        changes: &TerrainChanges,
        zones: &[GravityZone],
        clouds: &[CloudState],
    ) -> bool {
        let layout = Layout::new(changes, zones, clouds);
        let has_changed = layout != self.ground.layout;
        if has_changed {
            self.ground = Arc::new(self.ground.changed_to(layout));
        }
        has_changed
    }

    /// Updates the squares that objects block. Returns whether a door has moved, since no other object blocks sight.
    pub(super) fn update_objects(&mut self, objects: &[ObjectState]) -> bool {
        let ground = &self.ground;
        let states = objects.iter().zip(&ground.level.objects);
        let changes: Vec<_> = (states.zip(&ground.obstacles).enumerate())
            .map(|(index, ((state, object), &was))| (index, was, state.obstacle(object)))
            .filter(|(_, was, now)| was != now)
            .collect();
        if changes.is_empty() {
            return false;
        }
        let left = changes.iter().filter_map(|&(_, was, _)| was);
        let taken = changes.iter().filter_map(|&(.., now)| now);
        let has_door_moved = left
            .clone()
            .chain(taken.clone())
            .any(|(_, terrain)| terrain == Terrain::Wall);
        let squares = left
            .map(|(at, _)| (at, None))
            .chain(taken.map(|(at, terrain)| (at, Some(terrain))));
        let map = ground.map.with_objects(&squares.collect::<Vec<_>>());
        let ground = Arc::make_mut(&mut self.ground);
        ground.map = map;
        for (index, _, now) in changes {
            ground.obstacles[index] = now;
        }
        has_door_moved
    }

    /// Moves one combatant to its square, or takes it off the board if it is out or unseen.
    #[inline]
    pub(super) fn update_occupant(&mut self, who: CombatantId, state: Option<&CombatantState>) {
        let map = &self.ground.map;
        let standing = state.filter(|it| !it.health.out && map.contains(it.at()));
        let now = standing.map(|it| map.index(it.at()));
        let before = std::mem::replace(&mut self.places[who.index()], now);
        if before == now {
            return;
        }
        // A walker shares a square with each friend that it passes. The one that is listed later counts as the occupant.
        for square in [before, now].into_iter().flatten() {
            let last = self.places.iter().rposition(|&place| place == Some(square));
            self.occupants[square] = last.map(|index| CombatantId(index as u16));
        }
    }
}

#[inline]
fn slide(
    map: &Map,
    from: Square,
    vector: Offset,
    is_occupied: impl Fn(Square) -> bool,
    is_held_down: impl Fn(Square) -> bool,
) -> Slide {
    let mut here = from;
    for next in from.line(vector) {
        if map.at(next).stops_pushes() || map.cuts_corner(here, next - here) || is_occupied(next) {
            return Slide {
                to: here,
                stop: Some(Stop::Obstacle),
            };
        }
        here = next;
        if map.at(here) == Terrain::Void {
            return Slide {
                to: here,
                stop: Some(Stop::Void),
            };
        }
        if is_held_down(here) {
            return Slide {
                to: here,
                stop: Some(Stop::Gravity),
            };
        }
    }
    Slide {
        to: here,
        stop: None,
    }
}
