//! A [`State`] with its level and its board. It only looks things up: the rules are in `queries`.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use smallvec::SmallVec;

use super::board::Board;
use super::clouds::Cloud;
use super::combatant::CombatantState;
use super::knowledge::SideKnowledge;
use super::objects::ObjectState;
use super::observer::Observer;
use super::tags::HeldTag;
use super::weapons::Magazine;
use super::whole::State;
use crate::battle::events::Counted;
use crate::battle::model::{Choice, DefenceQuestion, Outcome, Question, StandingAnswer};
use crate::grid::{Map, Offset, Square};
use crate::level::Zone;
use crate::level::formula::{CounterId, TagId};
use crate::level::{
    Body, CarriedWeapon, CombatantId, CombatantSpec, Level, ObjectId, RuleId, SideId, WeaponId,
};
use crate::rules::Rules;

/// The whole battle, or what one side knows of it. Checks, previews, the window and the computer read only a view, so
/// none of them can see through the fog. Systems are given the view of the whole battle.
pub struct View {
    /// This is `None` for an onlooker, who sees everything.
    pub side: Option<SideId>,
    board: Board,
    /// Code that changes the state must update the board afterwards, with the `update_` methods.
    pub(in crate::battle) state: State,
}

pub type Party = SmallVec<[CombatantState; 4]>;

/// These methods make a view, or bring its board up to date.
impl View {
    /// Returns the full view of a battle that has yet to begin.
    pub fn opening(level: Arc<Level>) -> Self {
        Self::new(State::opening(&level), Board::new(level))
    }

    /// Returns a view of round 1 with everyone on their starting squares, before any house rule has fired.
    pub fn first_round(level: Arc<Level>) -> Self {
        let mut view = Self::opening(level);
        view.state.turn.round = 1;
        view
    }

    /// Returns the full view of this battle as it was before it began.
    pub fn at_opening(&self) -> Self {
        Self::opening(self.board.level().clone())
    }

    /// Does the same as [`View::at_opening`], but everyone in this view keeps the weapons that it has now.
    pub fn at_opening_with_same_weapons(&self) -> Self {
        let mut opening = self.at_opening();
        for who in self.combatants().map(CombatantState::id) {
            let now = self
                .weapons_of(who)
                .map(|weapon| self.level().as_carried_by(who, weapon));
            opening.state.inventories[who.index()] =
                now.map(|it| (it.weapon, Magazine::full(&it))).collect();
        }
        opening
    }

    /// `board` may be any board of the same level. The parts of its cache that are still valid are reused.
    pub(in crate::battle) fn new(state: State, board: Board) -> Self {
        let mut view = Self {
            side: None,
            board,
            state,
        };
        view.follow_state();
        view
    }

    /// Builds a view of the same level from what a side knows.
    pub fn with_knowledge(&self, knowledge: &SideKnowledge) -> Self {
        Self {
            side: knowledge.side,
            ..Self::new(knowledge.state.clone(), self.board.clone())
        }
    }

    /// Returns the same state on another level. That level may differ only in the profiles and gear of the combatants
    /// that this view leaves out.
    pub fn on_level(&self, level: Arc<Level>) -> Self {
        Self {
            side: self.side,
            ..Self::new(self.state.clone(), Board::new(level))
        }
    }

    /// Overwrites this view with what one side knows of the whole battle under fog.
    pub(in crate::battle) fn become_known_part(&mut self, whole: &Self, side: SideId) {
        self.side = Some(side);
        self.state
            .become_known_part(&whole.state, &whole.observer(side));
        self.board.take_ground(&whole.board);
        self.follow_state();
    }

    pub(in crate::battle) fn observer(&self, side: SideId) -> Observer<'_> {
        let friends = self.board.team(side);
        let mut seen = friends;
        for (who, contacts) in self.level().combatant_ids().zip(&self.state.contacts) {
            if contacts.is_seen_by(side) {
                seen.set(who, true);
            }
        }
        Observer {
            level: self.level(),
            side,
            friends,
            seen,
        }
    }

    fn follow_state(&mut self) {
        self.update_layout();
        self.update_objects();
        self.update_occupants();
    }

    /// Returns whether terrain, gravity or smoke has changed.
    pub(in crate::battle) fn update_layout(&mut self) -> bool {
        let State {
            terrain_changes,
            zones,
            clouds,
            ..
        } = &self.state;
        self.board.update_layout(terrain_changes, zones, clouds)
    }

    /// Returns whether a door has moved.
    pub(in crate::battle) fn update_objects(&mut self) -> bool {
        self.board.update_objects(&self.state.objects)
    }

    fn update_occupants(&mut self) {
        for who in (0..self.state.combatants.len() as u16).map(CombatantId) {
            self.update_occupant(who);
        }
    }

    #[inline]
    pub(in crate::battle) fn update_occupant(&mut self, who: CombatantId) {
        let state = self.state.combatants[who.index()].as_ref();
        self.board.update_occupant(who, state);
    }

    pub fn is_of_same_level(&self, other: &Self) -> bool {
        std::ptr::eq(self.level(), other.level())
    }
}

/// These methods look up the level and its combatants.
impl View {
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the level as it was written. Its map and gravity may have changed since, so use [`View::board`] for
    /// those.
    pub fn level(&self) -> &Level {
        self.board.level()
    }

    pub fn rules(&self) -> &Rules {
        &self.level().rules
    }

    pub fn map(&self) -> &Map {
        self.board.map()
    }

    pub fn spec(&self, combatant: &CombatantState) -> &CombatantSpec {
        self.level().combatant(combatant.id())
    }

    pub fn combatant(&self, id: CombatantId) -> Option<&CombatantState> {
        self.state.combatants.get(id.index())?.as_ref()
    }

    /// Returns every combatant in the view, including the fallen, in the level's order.
    pub fn combatants(&self) -> impl Iterator<Item = &CombatantState> {
        self.state.combatants.iter().flatten()
    }

    /// Returns every combatant in the view that is not out, in the level's order.
    pub fn standing(&self) -> impl Iterator<Item = &CombatantState> {
        self.combatants().filter(|combatant| !combatant.health.out)
    }

    /// Returns the standing combatants that are not on the side's team, including neutrals.
    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = &CombatantState> {
        let team = self.level().team(side);
        self.standing()
            .filter(move |combatant| !team.contains(combatant.side()))
    }

    /// Returns the standing combatants that are on the side's team.
    pub fn friends_of(&self, side: SideId) -> impl Iterator<Item = &CombatantState> {
        let team = self.level().team(side);
        self.standing()
            .filter(move |combatant| team.contains(combatant.side()))
    }

    /// Returns the enemies that the side has a reason to attack. A neutral is included only if it is the target of a
    /// goal.
    pub fn opponents_of(&self, side: SideId) -> impl Iterator<Item = &CombatantState> {
        let level = self.level();
        self.standing()
            .filter(move |combatant| level.opposes(side, combatant.side(), combatant.id()))
    }

    #[inline]
    pub fn are_friends(&self, a: &CombatantState, b: &CombatantState) -> bool {
        self.level().are_friends(a.side(), b.side())
    }

    pub fn occupant(&self, square: Square) -> Option<&CombatantState> {
        self.combatant(self.board.occupant(square)?)
    }

    /// Returns the standing combatants that pass the test, in the level's order.
    pub fn party(&self, test: impl Fn(&CombatantState) -> bool) -> Party {
        self.standing()
            .filter(|combatant| test(combatant))
            .copied()
            .collect()
    }

    /// Returns the ammunition of a weapon. It is empty if the bearer is unseen, or has lost
    /// the weapon.
    pub fn magazine(&self, carried: &CarriedWeapon) -> Magazine {
        let inventory = &self.state.inventories[carried.bearer.index()];
        inventory.magazine_of(carried.weapon).unwrap_or_default()
    }

    /// Returns a magazine for each weapon that a combatant carries. The list is empty if the combatant is unseen.
    pub fn magazines(&self, who: CombatantId) -> &[Magazine] {
        &self.state.inventories[who.index()].magazines
    }

    /// Returns the weapons that a combatant has now. The list is empty if the combatant is unseen.
    pub fn weapons_of(&self, who: CombatantId) -> impl Iterator<Item = WeaponId> + Clone {
        self.state.inventories[who.index()].kinds.iter().copied()
    }

    pub fn counter(&self, who: CombatantId, counter: CounterId) -> i32 {
        self.state.counters.get(who, counter)
    }

    /// Returns a combatant's counters that are not 0.
    pub fn counters_of(&self, who: CombatantId) -> impl Iterator<Item = &Counted> {
        self.state.counters.0.iter().filter(move |it| it.who == who)
    }

    pub fn standing_answer(&self, side: SideId, rule: RuleId) -> StandingAnswer {
        self.state.standing_answers.get(side, rule)
    }

    pub fn tags_of(&self, who: CombatantId) -> &[HeldTag] {
        &self.state.tags.held[self.state.tags.places_of(who)]
    }

    #[inline(always)]
    pub fn has_tag(&self, who: CombatantId, tag: TagId) -> bool {
        self.state.tags.has(who, tag)
    }
}

/// These methods look up objects, and bodies, which may be combatants or objects.
impl View {
    /// Returns the state of every object in the level's order, including those that are gone.
    #[inline]
    pub fn object_states(&self) -> &[ObjectState] {
        &self.state.objects
    }

    /// Returns the objects that are not gone.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &ObjectState)> {
        (0..)
            .map(ObjectId)
            .zip(self.object_states())
            .filter(|(_, state)| !state.gone)
    }

    /// Returns `None` if the object is gone.
    pub fn object(&self, id: ObjectId) -> Option<&ObjectState> {
        self.object_states()
            .get(id.index())
            .filter(|state| !state.gone)
    }

    /// Returns the object on a square. If an object is in an open doorway, it is returned instead of the door.
    pub fn object_at(&self, square: Square) -> Option<ObjectId> {
        let terrain = self.map().at(square);
        let is_bare = terrain == self.map().deck().at(square);
        if is_bare && !terrain.is_walkable() {
            return None;
        }
        // An open door is the only object that leaves the terrain of its square unchanged.
        let is_there =
            |state: &ObjectState| state.at == square && state.open == is_bare && !state.gone;
        let place = self.object_states().iter().position(is_there)?;
        Some(ObjectId(place as u16))
    }

    /// Returns the combatant on a square or, if there is none, the object on it.
    pub fn body_at(&self, square: Square) -> Option<Body> {
        let occupant = self.board.occupant(square).map(Body::from);
        occupant.or_else(|| self.object_at(square).map(Body::from))
    }

    /// Returns `None` if the body is out, gone or unseen.
    pub fn place_of(&self, body: Body) -> Option<Square> {
        match body {
            Body::Combatant(who) => self
                .combatant(who)
                .filter(|it| !it.health.out)
                .map(CombatantState::at),
            Body::Object(object) => self.object(object).map(|state| state.at),
        }
    }

    /// Returns 0 if the body is out, gone or unseen.
    pub fn hp_of(&self, body: Body) -> i32 {
        match body {
            Body::Combatant(who) => self
                .combatant(who)
                .filter(|it| !it.health.out)
                .map_or(0, |it| it.health.hp),
            Body::Object(object) => self.object(object).map_or(0, |state| state.hp),
        }
    }

    pub fn drift_of(&self, body: Body) -> Offset {
        let drift = match body {
            Body::Combatant(who) => self
                .combatant(who)
                .map(|combatant| combatant.drift.per_round),
            Body::Object(object) => self.object(object).map(|state| state.drift),
        };
        drift.unwrap_or_default()
    }

    /// Returns every standing combatant and then every loose object, in the level's order, each with its square.
    pub fn loose_bodies(&self) -> impl Iterator<Item = (Body, Square)> {
        let objects = self
            .objects()
            .filter(|(id, _)| self.level().object(*id).mass().is_some());
        let people = self
            .standing()
            .map(|combatant| (combatant.id().into(), combatant.at()));
        people.chain(objects.map(|(id, state)| (id.into(), state.at)))
    }

    pub fn zones(&self) -> impl Iterator<Item = &Zone> {
        self.state.zones.iter().map(|zone| &zone.0)
    }

    pub fn clouds(&self) -> impl Iterator<Item = &Cloud> {
        self.state.clouds.iter().map(|it| &it.cloud)
    }
}

/// These methods look up the round, whose turn it is, and the outcome.
impl View {
    pub fn round(&self) -> i32 {
        self.state.turn.round
    }

    /// Whose action it is, if that is known.
    pub fn active(&self) -> Option<CombatantId> {
        self.state.turn.active
    }

    pub fn question(&self) -> Option<&Question> {
        self.state.question.0.as_ref()
    }

    /// Returns the open question, if it is an attack that is waiting for its defender's answer.
    pub fn defence_question(&self) -> Option<&DefenceQuestion> {
        match self.question()? {
            Question::Defence(question) => Some(question),
            Question::Choice(_) => None,
        }
    }

    /// Returns the open question, if it is a choice to accept or decline.
    pub fn choice(&self) -> Option<&Choice> {
        match self.question()? {
            Question::Choice(choice) => Some(choice),
            Question::Defence(_) => None,
        }
    }

    /// Who must give the next order, if that is known.
    pub fn decider(&self) -> Option<&CombatantState> {
        self.combatant(
            self.question()
                .map(Question::asked)
                .or_else(|| self.active())?,
        )
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state.standings.outcome
    }

    /// Returns the sides whose teams had nobody left when the battle was last judged.
    #[cfg(not(target_family = "wasm"))]
    pub fn wiped_out(&self) -> crate::level::SideSet {
        self.state.standings.wiped_out
    }
}

/// Indexing is for systems, which see everyone. It panics if the view leaves the combatant out.
impl Index<CombatantId> for View {
    type Output = CombatantState;

    fn index(&self, who: CombatantId) -> &CombatantState {
        self.combatant(who)
            .expect("only a side's view leaves anyone out")
    }
}

impl Clone for View {
    fn clone(&self) -> Self {
        Self {
            side: self.side,
            board: self.board.clone(),
            state: self.state.clone(),
        }
    }

    /// This allocates nothing between views of one level.
    fn clone_from(&mut self, other: &Self) {
        if !self.is_of_same_level(other) {
            *self = other.clone();
            return;
        }
        self.side = other.side;
        self.state.clone_from(&other.state);
        self.board.take_ground(&other.board);
        self.update_occupants();
    }
}

/// The board follows from the state, so it is neither compared nor printed.
impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        (self.side, &self.state) == (other.side, &other.state)
    }
}

impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.side, &self.state).fmt(f)
    }
}
