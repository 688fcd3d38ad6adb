//! Fog of war: which enemies and things each side has seen, and telling it so.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::darkness::Awareness;
use super::lookouts::LoseTrack;
use super::movement::{Moved, Travel};
use crate::battle::board::Footprint;
use crate::battle::engine::{Battles, ByCombatant, Id, Known, On, Registry};
use crate::battle::event::about_who;
use crate::battle::schedule::{ActionStart, AnnounceSightings, BoardChanged, LookAround, Stage};
use crate::battle::sets::CombatantSet;
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Fighter, View};
use crate::grid::Square;
use crate::level::{CombatantId, Level, SideId, SideSet};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_combatant_component("contacts", Known::Partly(Contacts::known_part), |_, _| {
            Contacts::default()
        })
        .register_thing_component::<Discovered>("discovered", Known::Partly(Discovered::known_part))
        .register_resource("trail", Known::Never, |_| Trail::default())
        .add_invariant(is_sound)
        .only_in(Battles::UnderFog, add_fog_systems)
        .only_in(Battles::WithoutFog, |registry| {
            registry.add_system(Stage::Sight, tell_of_travel);
        });
}

fn add_fog_systems(registry: &mut Registry) {
    registry
        .add_system(Stage::Sight, update_contacts)
        .add_system(Stage::Resolve, announce_sightings)
        .add_system(Stage::Continue, announce_changes)
        .add_system(Stage::Prepare, start_trail)
        .add_system(Stage::Sight, tell_of_trail);
    discover_on(registry, |look: &LookAround| look.who);
    // By now a friend may have found an enemy that some unknown haze hides from this one.
    discover_on(registry, |start: &ActionStart| start.who);
}

/// What one side can tell of one enemy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Contact {
    #[default]
    Never,
    Seen(Square),
    LastSeen(Square),
    /// Seen to be out or to escape, which is not forgotten.
    Fallen,
}

/// What each side can tell of a combatant.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Contacts {
    by_side: [Contact; Level::MAX_SIDES],
    /// The sides that were last told that they have it in sight.
    announced: SideSet,
    /// The sides that have had it in sight since they were last told anything.
    #[serde(default)]
    glimpsed: SideSet,
}

impl Contacts {
    fn known_part(&self, _: Option<Id>, &Viewer { side, .. }: &Viewer) -> Option<Self> {
        let mut part = Self {
            announced: self.announced.only(side),
            ..Self::default()
        };
        part.by_side[side.index()] = self.by_side[side.index()];
        Some(part)
    }

    fn is_seen_by(&self, side: SideId) -> bool {
        matches!(
            self.by_side[side.index()],
            Contact::Seen(_) | Contact::Fallen
        )
    }
}

/// On a thing that a side knows of only once it has seen it. Every side knows of a thing without this.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discovered(SideSet);

impl Discovered {
    pub fn by(sides: impl IntoIterator<Item = SideId>) -> Self {
        Self(sides.into_iter().collect())
    }

    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        self.0
            .contains(viewer.side)
            .then(|| Self::by([viewer.side]))
    }
}

/// While someone travels: who it is, and the sides that saw it on each of its squares, the first included.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Trail {
    who: Option<CombatantId>,
    watchers: Vec<SideSet>,
}

fn is_sound(view: &View) -> bool {
    let is_on_map = |contact: &Contact| match *contact {
        Contact::Seen(at) | Contact::LastSeen(at) => view.map().contains(at),
        Contact::Never | Contact::Fallen => true,
    };
    view.all::<Contacts>()
        .iter()
        .all(|(_, contacts)| contacts.by_side.iter().all(is_on_map))
        && *view.resource::<Trail>() == Trail::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighted {
    pub who: CombatantId,
    pub at: Square,
}

/// Also the marker that stays on the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostSight {
    pub who: CombatantId,
    pub at: Square,
}

about_who!(Sighted, LostSight);

impl View {
    /// The members of a side's team, and the enemies that it has in sight or saw fall.
    pub(in crate::battle) fn seen_by(&self, side: SideId) -> CombatantSet {
        let mut seen = self.board().team(side);
        for (id, _) in self
            .all::<Contacts>()
            .iter()
            .filter(|(_, contacts)| contacts.is_seen_by(side))
        {
            seen.set(id.combatant(), true);
        }
        seen
    }

    pub(in crate::battle) fn is_discovered_by(&self, side: SideId, thing: Id) -> bool {
        self.get::<Discovered>(thing)
            .is_none_or(|discovered| discovered.0.contains(side))
    }

    /// The enemies that this view's side has seen, and does not see now.
    pub fn last_seen(&self) -> impl Iterator<Item = LostSight> {
        self.all::<Contacts>().iter().filter_map(|(id, contacts)| {
            match contacts.by_side[self.side?.index()] {
                Contact::LastSeen(at) => Some(LostSight {
                    who: id.combatant(),
                    at,
                }),
                _ => None,
            }
        })
    }
}

fn watchers(view: &View, who: CombatantId, contacts: &Contacts) -> SideSet {
    view.level()
        .side_ids()
        .filter(|&side| {
            view.level().are_friends(side, view[who].side()) || contacts.is_seen_by(side)
        })
        .collect()
}

fn update_contacts(
    On {
        step: look, view, ..
    }: On<LookAround>,
    mut contacts: ByCombatant<Contacts>,
    mut trail: ResMut<Trail>,
) {
    for (fighter, (_, awareness)) in view.fighters().zip(view.all::<Awareness>()) {
        let contacts = &mut contacts[fighter.id()];
        for side in view.level().side_ids() {
            let is_watched = !(awareness.watched_by & view.board().team(side)).is_empty();
            let contact = &mut contacts.by_side[side.index()];
            *contact = match (*contact, is_watched) {
                (Contact::Fallen, _) => Contact::Fallen,
                (_, true) if fighter.health.out => Contact::Fallen,
                (Contact::Seen(_), _) if fighter.health.away.is_some() => Contact::Fallen,
                (_, true) => Contact::Seen(fighter.at()),
                (Contact::Seen(last), false) => Contact::LastSeen(last),
                (unchanged, false) => unchanged,
            };
            if is_watched {
                contacts.glimpsed.set(side, true);
            }
        }
    }
    if trail.who == Some(look.who) {
        trail
            .watchers
            .push(watchers(view, look.who, &contacts[look.who]));
    }
}

/// Tells each side of the enemies that have come into its sight, or left it, since it was last told.
fn announce_sightings(
    On {
        view,
        mut log,
        agenda,
        ..
    }: On<AnnounceSightings>,
    mut contacts: ByCombatant<Contacts>,
) {
    for who in view.level().combatant_ids() {
        let contacts = &mut contacts[who];
        let glimpsed = std::mem::take(&mut contacts.glimpsed);
        for side in view.level().side_ids() {
            let was_announced = contacts.announced.contains(side);
            let (at, is_in_sight) = match contacts.by_side[side.index()] {
                Contact::Seen(at) => (at, true),
                Contact::LastSeen(at) if was_announced || glimpsed.contains(side) => (at, false),
                _ => continue,
            };
            contacts.announced.set(side, is_in_sight);
            if !was_announced {
                log.tell_side(side, Sighted { who, at });
            }
            if !is_in_sight {
                log.tell_side(side, LostSight { who, at });
                agenda.add(LoseTrack { side });
            }
        }
    }
}

fn announce_changes(On { agenda, .. }: On<BoardChanged>) {
    agenda.add(AnnounceSightings);
}

fn start_trail(
    On {
        step: &Travel { who, .. },
        view,
        ..
    }: On<Travel>,
    mut trail: ResMut<Trail>,
) {
    let contacts = view.get::<Contacts>(who).copied().unwrap_or_default();
    *trail = Trail {
        who: Some(who),
        watchers: vec![watchers(view, who, &contacts)],
    };
}

fn tell_of_travel(On { step, mut log, .. }: On<Travel>) {
    log.tell(step.event.clone());
}

/// A side hears of a push only if it saw both ends, and of just those squares of a walk that it saw.
fn tell_of_trail(
    On {
        step: travel,
        mut log,
        agenda,
        ..
    }: On<Travel>,
    mut trail: ResMut<Trail>,
) {
    let Trail { watchers, .. } = std::mem::take(&mut *trail);
    log.tell_as(travel.event.clone(), |event, &Viewer { side, .. }| {
        if watchers.iter().all(|sides| sides.contains(side)) {
            return Some(event.clone());
        }
        let BattleEvent::Move(moved) = event else {
            return None;
        };
        let squares = std::iter::once(&moved.from)
            .chain(moved.path.iter())
            .zip(&watchers);
        let seen: Vec<_> = squares
            .filter(|(_, sides)| sides.contains(side))
            .map(|(&square, _)| square)
            .collect();
        let (&from, path) = seen.split_first().filter(|(_, path)| !path.is_empty())?;
        Some(
            Moved {
                from,
                path: path.into(),
                halted: false,
                ..*moved
            }
            .into(),
        )
    });
    agenda.add(AnnounceSightings);
}

/// Has someone look for things at each step of one kind.
fn discover_on<S: Send + Sync + 'static>(registry: &mut Registry, looker: fn(&S) -> CombatantId) {
    let discover = move |On { step, view, .. }: On<S>,
                         mut things: Query<(&Footprint, &mut Discovered)>| {
        let me = &view[looker(step)];
        for (footprint, mut discovered) in &mut things {
            if !discovered.0.contains(me.side()) && notices(view, me, footprint) {
                discovered.0 = discovered.0 | view.level().team(me.side());
            }
        }
    };
    let might_find = move |step: &S, view: &View| {
        let me = &view[looker(step)];
        let is_unknown = |(_, discovered): &(Id, Discovered)| !discovered.0.contains(me.side());
        !me.health.out && view.all::<Discovered>().iter().any(is_unknown)
    };
    registry.add_system_if(Stage::Sight, discover, might_find);
}

/// A thing is noticed when any of it is in sight, or it is what hides some of itself or a known enemy.
fn notices(view: &View, me: &Fighter, Footprint(squares): &Footprint) -> bool {
    let map = view.map();
    let hides = |at: Square| {
        map.first_haze(me.at(), at)
            .is_some_and(|haze| squares.contains(&haze))
    };
    let is_known = |enemy: &&Fighter| {
        view.get::<Contacts>(enemy.id())
            .is_some_and(|known| known.is_seen_by(me.side()))
    };
    squares
        .iter()
        .any(|&square| map.in_sight(me.at(), square) || hides(square))
        || view
            .enemies_of(me.side())
            .filter(is_known)
            .any(|enemy| hides(enemy.at()))
}
