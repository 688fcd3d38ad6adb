//! What one side knows, or the whole battle. Checks, previews, the window and the computer read only
//! this, so fog is enforced in one place. Each mechanic adds the methods that ask about its own state.

use std::any::Any;
use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::engine::{Id, Registry, Rows, Slot};
use super::numbers::Number;
use super::status::Status;
pub use super::viewer::Viewer;
use super::{Board, Fighter, mechanics};
use crate::grid::{Map, Square};
use crate::level::{Body, Combatant, CombatantId, Level, SideId};
use crate::rules::Rules;

pub struct View {
    /// `None` for an onlooker, who sees everything.
    pub side: Option<SideId>,
    pub(super) registry: &'static Registry,
    /// As [`Registry::adjusted_numbers`].
    pub(super) adjusted: [bool; Number::COUNT],
    pub(super) board: Board,
    /// By id; `None` for those unseen.
    pub(super) fighters: Vec<Option<Fighter>>,
    /// The entities that are not combatants, in order.
    pub(super) things: Vec<Id>,
    status: Status,
    /// All other registered state.
    pub(super) slots: Vec<Box<dyn Slot>>,
}

pub type Party = SmallVec<[Fighter; 4]>;

/// Making a view.
impl View {
    /// The whole of a battle that has yet to begin.
    pub fn opening(level: Arc<Level>) -> Self {
        Self::opening_with(mechanics::registry_for(&level), level)
    }

    pub(super) fn opening_with(registry: &'static Registry, level: Arc<Level>) -> Self {
        let mut view = Self {
            side: None,
            registry,
            adjusted: registry.adjusted_numbers(&level),
            fighters: level
                .combatant_ids()
                .map(|id| Some(Fighter::fresh(&level, id)))
                .collect(),
            board: Board::new(level),
            things: Vec::new(),
            status: Status::default(),
            slots: Vec::new(),
        };
        for kind in &registry.kinds {
            kind.add_fresh(&mut view);
        }
        for set_up in &registry.set_ups {
            set_up(&mut view);
        }
        view.follow_board();
        view
    }

    /// Everyone where the level starts them, in round 1, and before any house rule has fired.
    pub fn first_round(level: Arc<Level>) -> Self {
        let mut view = Self::opening(level);
        view.suppose_round(1);
        view
    }

    /// The whole of this battle before it began.
    pub fn at_opening(&self) -> Self {
        Self::opening_with(self.registry, self.board.level().clone())
    }

    /// For setting up: adds a thing with one component.
    pub(super) fn add_thing<T: Component>(&mut self, component: T) {
        let id = Id((self.fighters.len() + self.things.len()) as u32);
        self.things.push(id);
        self.slot_mut::<Rows<T>>(self.registry.slot_of::<T>())
            .push((id, component));
    }

    /// Becomes what one side knows, under fog, of the whole battle.
    pub(super) fn become_known_part(&mut self, whole: &Self, side: SideId) {
        let viewer = Viewer::new(whole, side);
        self.side = Some(side);
        for (known, fighter) in self.fighters.iter_mut().zip(&whole.fighters) {
            *known = fighter.filter(|fighter| viewer.sees(fighter.id()));
        }
        self.things.clear();
        self.things.extend(
            whole
                .things
                .iter()
                .filter(|&&thing| viewer.sees_entity(thing)),
        );
        for kind in &whole.registry.kinds {
            kind.redact(&viewer, self);
        }
        self.follow_board_like(&whole.board);
    }

    /// The view as it would be with one combatant changed, for asking "what if".
    pub fn with(&self, fighter: Fighter) -> Self {
        let mut changed = self.clone();
        changed.suppose(fighter);
        changed
    }

    pub(super) fn suppose(&mut self, fighter: Fighter) {
        self.fighters[fighter.id().index()] = Some(fighter);
        self.follow_occupants();
    }

    /// The view as it would be at the start of someone's action, for asking what it could do.
    pub fn with_active(&self, who: &Fighter) -> Self {
        let mut changed = self.with(Fighter {
            posture: who.posture.at_action_start(),
            ..*who
        });
        changed.side = None;
        changed.suppose_active(who.id());
        changed.suppose_no_question();
        changed
    }
}

/// The level, and who is where.
impl View {
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// As it was written. Its map and gravity may have changed since: ask [`View::board`] about those.
    pub fn level(&self) -> &Level {
        self.board.level()
    }

    pub fn rules(&self) -> &Rules {
        &self.level().rules
    }

    pub fn map(&self) -> &Map {
        self.board.map()
    }

    pub fn combatant(&self, fighter: &Fighter) -> &Combatant {
        self.level().combatant(fighter.id())
    }

    pub fn fighter(&self, id: CombatantId) -> Option<&Fighter> {
        self.fighters.get(id.index())?.as_ref()
    }

    /// Everyone in view, the fallen too, in listed order.
    pub fn fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().flatten()
    }

    /// Everyone in view who is not out, in listed order.
    pub fn standing(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters().filter(|fighter| !fighter.health.out)
    }

    /// Everyone standing who is not of its team, neutrals included.
    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = &Fighter> {
        let team = self.level().team(side);
        self.standing()
            .filter(move |fighter| !team.contains(fighter.side()))
    }

    /// Everyone standing who is of its team.
    pub fn friends_of(&self, side: SideId) -> impl Iterator<Item = &Fighter> {
        let team = self.level().team(side);
        self.standing()
            .filter(move |fighter| team.contains(fighter.side()))
    }

    /// The enemies that it has a reason to attack: a neutral is one only as the mark of a goal.
    pub fn opponents_of(&self, side: SideId) -> impl Iterator<Item = &Fighter> {
        let level = self.level();
        self.standing()
            .filter(move |fighter| level.opposes(side, fighter.side(), fighter.id()))
    }

    #[inline]
    pub fn are_friends(&self, a: &Fighter, b: &Fighter) -> bool {
        self.level().are_friends(a.side(), b.side())
    }

    pub fn occupant(&self, square: Square) -> Option<&Fighter> {
        self.fighter(self.board.occupant(square)?)
    }

    /// Whoever stands on a square, or else the object that does.
    pub fn body_at(&self, square: Square) -> Option<Body> {
        let occupant = self.board.occupant(square).map(Body::from);
        occupant.or_else(|| self.object_at(square).map(Body::from))
    }

    /// `None` if it is out, gone or unseen.
    pub fn place_of(&self, body: Body) -> Option<Square> {
        match body {
            Body::Combatant(who) => self
                .fighter(who)
                .filter(|it| !it.health.out)
                .map(Fighter::at),
            Body::Object(object) => self.object(object).map(|state| state.at),
        }
    }

    /// Nothing if it is out, gone or unseen.
    pub fn hp_of(&self, body: Body) -> i32 {
        match body {
            Body::Combatant(who) => self
                .fighter(who)
                .filter(|it| !it.health.out)
                .map_or(0, |it| it.health.hp),
            Body::Object(object) => self.object(object).map_or(0, |state| state.hp),
        }
    }

    /// Everyone standing and then every loose object, each in listed order, with its square.
    pub fn loose_bodies(&self) -> impl Iterator<Item = (Body, Square)> {
        let objects = self
            .objects()
            .filter(|(id, _)| self.level().object(*id).mass().is_some());
        let people = self
            .standing()
            .map(|fighter| (fighter.id().into(), fighter.at()));
        people.chain(objects.map(|(id, state)| (id.into(), state.at)))
    }

    /// Those standing who pass the test, in listed order.
    pub fn party(&self, test: impl Fn(&Fighter) -> bool) -> Party {
        self.standing()
            .filter(|fighter| test(fighter))
            .copied()
            .collect()
    }

    /// Who must give the next order, if that is known.
    pub fn decider(&self) -> Option<&Fighter> {
        self.fighter(
            self.question()
                .map(|question| question.attack.target)
                .or_else(|| self.active())?,
        )
    }
}

/// Registered state, by type.
impl View {
    #[inline]
    pub(super) fn resource<T: Resource>(&self) -> &T {
        match self.status.get() {
            Some(resource) => resource,
            None => self.slot(self.registry.slot_of::<T>()),
        }
    }

    #[inline]
    pub(super) fn resource_mut<T: Resource>(&mut self) -> &mut T {
        match self.status.get_mut() {
            Some(resource) => resource,
            None => {
                let slot = &mut *self.slots[self.registry.slot_of::<T>()];
                (slot as &mut dyn Any).downcast_mut().expect(SLOT_TYPE)
            }
        }
    }

    /// For setting up, in the order of registration.
    pub(super) fn add_resource<T: Resource + Slot>(&mut self, resource: T) {
        match self.status.get_mut() {
            Some(field) => *field = resource,
            None => self.slots.push(Box::new(resource)),
        }
    }

    /// Every entity's `T`, in order of id.
    #[inline]
    pub(super) fn all<T: Component>(&self) -> &[(Id, T)] {
        self.slot::<Rows<T>>(self.registry.slot_of::<T>())
    }

    #[inline]
    pub(super) fn get<T: Component>(&self, id: impl Into<Id>) -> Option<&T> {
        let id = id.into();
        let rows = self.all::<T>();
        // Where no combatant is missing, each stands at its own number.
        let row = rows.get(id.0 as usize).filter(|row| row.0 == id);
        let row = row.or_else(|| rows.get(rows.binary_search_by_key(&id, |row| row.0).ok()?));
        row.map(|row| &row.1)
    }

    pub(super) fn suppose_component<T: Component>(&mut self, id: impl Into<Id>, component: T) {
        let id = id.into();
        let rows = self.slot_mut::<Rows<T>>(self.registry.slot_of::<T>());
        match rows.binary_search_by_key(&id, |row| row.0) {
            Ok(place) => rows[place].1 = component,
            Err(place) => rows.insert(place, (id, component)),
        }
    }

    pub(super) fn is_combatant(&self, id: Id) -> bool {
        (id.0 as usize) < self.fighters.len()
    }

    #[inline]
    pub(super) fn slot<T: Any>(&self, slot: usize) -> &T {
        (&*self.slots[slot] as &dyn Any)
            .downcast_ref()
            .expect(SLOT_TYPE)
    }

    pub(super) fn slot_mut<T: Any>(&mut self, slot: usize) -> &mut T {
        (&mut *self.slots[slot] as &mut dyn Any)
            .downcast_mut()
            .expect(SLOT_TYPE)
    }

    /// Whether everything that the mechanics promise of their state holds. The view must be whole.
    pub(super) fn is_sound(&self) -> bool {
        self.registry.invariants.iter().all(|holds| holds(self))
    }
}

const SLOT_TYPE: &str = "a slot holds the type that was registered for it";

/// For systems, which see everyone.
impl Index<CombatantId> for View {
    type Output = Fighter;

    fn index(&self, who: CombatantId) -> &Fighter {
        self.fighter(who)
            .expect("only a side's view leaves anyone out")
    }
}

impl Clone for View {
    fn clone(&self) -> Self {
        Self {
            side: self.side,
            registry: self.registry,
            adjusted: self.adjusted,
            board: self.board.clone(),
            fighters: self.fighters.clone(),
            things: self.things.clone(),
            status: self.status.clone(),
            slots: self
                .slots
                .iter()
                .map(|slot| (**slot).boxed_clone())
                .collect(),
        }
    }

    /// Allocates nothing between views of one battle.
    fn clone_from(&mut self, other: &Self) {
        if !self.is_of_same_battle(other) {
            *self = other.clone();
            return;
        }
        self.side = other.side;
        self.fighters.clone_from(&other.fighters);
        self.things.clone_from(&other.things);
        self.status.clone_from(&other.status);
        for (slot, source) in self.slots.iter_mut().zip(&other.slots) {
            (**slot).copy_from(&**source);
        }
        self.board.take_ground(&other.board);
        self.follow_occupants();
    }
}

impl View {
    pub(super) fn is_of_same_battle(&self, other: &Self) -> bool {
        std::ptr::eq(self.level(), other.level()) && std::ptr::eq(self.registry, other.registry)
    }
}

/// The board follows from the rest.
impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        let mut slots = self.slots.iter().zip(&other.slots);
        self.side == other.side
            && self.fighters == other.fighters
            && self.things == other.things
            && self.status == other.status
            && slots.all(|(ours, theirs)| (**ours).equals(&**theirs))
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("View")
            .field("side", &self.side)
            .field("fighters", &self.fighters)
            .field("things", &self.things)
            .field("status", &self.status)
            .field("slots", &self.slots)
            .finish()
    }
}
