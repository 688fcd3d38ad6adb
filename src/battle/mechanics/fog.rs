//! Fog of war: tracks which enemies and clouds each side has seen, and tells the side about them.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{BattleEvent, LostSight, Moved, Sighted};
use crate::battle::queries::sight;
use crate::battle::state::{
    ById, Cloud, CombatantState, Contact, Contacts, Discovered, SearchedSquares, Trail, View,
};
use crate::battle::steps::{
    ActionEnd, ActionStart, AnnounceSightings, LookAround, LoseTrack, TellOfTravel, Travel,
};
use crate::grid::Square;
use crate::level::{CombatantId, SideSet};

fn watchers(view: &View, who: CombatantId, contacts: &Contacts) -> SideSet {
    view.level()
        .side_ids()
        .filter(|&side| {
            view.level().are_friends(side, view[who].side()) || contacts.is_seen_by(side)
        })
        .collect()
}

pub fn update_contacts(
    OnStep(look, view, ..): OnStep<LookAround>,
    mut contacts: ById<Contacts>,
    mut trail: ResMut<Trail>,
) {
    for (combatant, awareness) in view.combatants().zip(&view.state.awareness) {
        let contacts = &mut contacts[combatant.id()];
        for side in view.level().side_ids() {
            let is_watched = !(awareness.watched_by & view.board().team(side)).is_empty();
            // If a rule could move or revive a body unseen, a side knows of the body only while it has it in sight.
            let stays_as_it_fell =
                !view.level().house_rules.can.act_on_fallen || combatant.health.away.is_some();
            contacts.by_side[side.index()] = match (contacts.by_side[side.index()], is_watched) {
                (Contact::Fallen, _) if stays_as_it_fell => Contact::Fallen,
                (Contact::Fallen, false) => {
                    contacts.announced.set(side, false);
                    Contact::Never
                }
                (_, true) if combatant.health.out => Contact::Fallen,
                (Contact::Seen(_), _) if combatant.health.away.is_some() => Contact::Fallen,
                (_, true) => Contact::Seen(combatant.at()),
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
pub fn announce_sightings(OnStep(_, view, mut log, agenda): OnStep, mut contacts: ById<Contacts>) {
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

/// Starts recording which sides see a traveller.
pub fn start_trail(
    OnStep(&Travel { who, .. }, view, ..): OnStep<Travel>,
    mut trail: ResMut<Trail>,
) {
    *trail = Trail {
        who: Some(who),
        watchers: vec![watchers(view, who, &view.state.contacts[who.index()])],
    };
}

pub fn tell_everyone_of_travel(OnStep(travel, _, mut log, _): OnStep<TellOfTravel>) {
    log.tell(travel.event());
}

/// Logs a walk or a push under fog. A side learns of a push only if it saw both ends, and learns only those squares of
/// a walk that it saw.
pub fn tell_of_trail(
    OnStep(travel, _, mut log, agenda): OnStep<TellOfTravel>,
    mut trail: ResMut<Trail>,
) {
    let Trail { watchers, .. } = std::mem::take(&mut *trail);
    log.tell_as(travel.event(), |event, viewer| {
        let side = viewer.side;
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

/// A step at which a combatant looks for clouds that its side does not know of.
pub trait LooksForClouds: Send + Sync + 'static {
    fn looker(&self) -> CombatantId;
}

impl LooksForClouds for LookAround {
    fn looker(&self) -> CombatantId {
        self.who
    }
}

/// A combatant also looks at the start of its action. By then, a friend may have found an enemy that an undiscovered
/// cloud hides from this combatant.
impl LooksForClouds for ActionStart {
    fn looker(&self) -> CombatantId {
        self.who
    }
}

pub fn might_find_a_cloud(step: &impl LooksForClouds, view: &View) -> bool {
    let me = &view[step.looker()];
    !me.health.out
        && view
            .state
            .clouds
            .iter()
            .any(|cloud| !cloud.discovered.0.contains(me.side()))
}

pub fn discover_clouds<S: LooksForClouds>(
    OnStep(step, view, ..): OnStep<S>,
    mut clouds: Query<(&Cloud, &mut Discovered)>,
) {
    let me = &view[step.looker()];
    for (cloud, mut discovered) in &mut clouds {
        if !discovered.0.contains(me.side()) && notices(view, me, cloud) {
            discovered.0 = discovered.0 | view.level().team(me.side());
        }
    }
}

/// A combatant notices a cloud if any of its squares is in sight, or if the cloud is what blocks the view of one of
/// those squares or of a known enemy.
fn notices(view: &View, me: &CombatantState, Cloud { squares, .. }: &Cloud) -> bool {
    let map = view.map();
    let hides = |at: Square| {
        map.first_haze(me.at(), at)
            .is_some_and(|haze| squares.contains(&haze))
    };
    let is_known =
        |enemy: &&CombatantState| view.state.contacts[enemy.id().index()].is_seen_by(me.side());
    squares
        .iter()
        .any(|&square| map.in_sight(me.at(), square) || hides(square))
        || view
            .enemies_of(me.side())
            .filter(is_known)
            .any(|enemy| hides(enemy.at()))
}

pub fn remember_lookout(
    OnStep(step, view, ..): OnStep<ActionEnd>,
    mut searched_squares: ResMut<SearchedSquares>,
) {
    let me = &view[step.who];
    let earlier = sight::lookouts(view, me.side())
        .iter()
        .filter(|&&at| at != me.at());
    let squares = std::iter::once(me.at()).chain(earlier.copied());
    searched_squares.0[me.side().index()] = Some(squares.take(SearchedSquares::MOST).collect());
}

pub fn forget_lookouts(
    InRef(step): InRef<LoseTrack>,
    mut searched_squares: ResMut<SearchedSquares>,
) {
    searched_squares.0[step.side.index()] = None;
}
