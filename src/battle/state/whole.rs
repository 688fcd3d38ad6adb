//! The plain copy of a battle's state.

use serde::{Deserialize, Serialize};

use super::abilities::AbilityUses;
use super::answers::StandingAnswers;
use super::board::{GravityZone, TerrainChanges};
use super::clouds::CloudState;
use super::combatant::{CombatantState, PushedBy};
use super::counters::Counters;
use super::goals::Standings;
use super::house_rules::{Cascade, RuleVariables};
use super::objects::{DoorUsed, ObjectMemory, ObjectState};
use super::observer::Observer;
use super::sight::{Awareness, Contacts, SearchedSquares};
use super::tags::Tags;
use super::turn::{OpenQuestion, Turn};
use super::weapons::Inventory;
use crate::level::Level;

/// A copy of every component and resource but the hidden ones. Saves hold it, so a field keeps its stored name, and a
/// new one needs `#[serde(default)]`.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// This list and the next four have an entry for each combatant. A side has `None` for one that it does not see.
    pub combatants: Vec<Option<CombatantState>>,
    pub inventories: Vec<Inventory>,
    pub pushed_by: Vec<PushedBy>,
    pub awareness: Vec<Awareness>,
    pub contacts: Vec<Contacts>,
    pub objects: Vec<ObjectState>,
    pub zones: Vec<GravityZone>,
    /// The oldest is first.
    pub clouds: Vec<CloudState>,
    pub terrain_changes: TerrainChanges,
    pub turn: Turn,
    pub question: OpenQuestion,
    pub standings: Standings,
    pub door_used: DoorUsed,
    pub object_memory: ObjectMemory,
    #[serde(rename = "lookouts")]
    pub searched_squares: SearchedSquares,
    pub tags: Tags,
    #[serde(rename = "ledger")]
    pub rule_variables: RuleVariables,
    #[serde(default, skip_serializing_if = "Counters::is_empty")]
    pub counters: Counters,
    #[serde(default, skip_serializing_if = "AbilityUses::is_empty")]
    pub ability_uses: AbilityUses,
    #[serde(default, skip_serializing_if = "StandingAnswers::is_empty")]
    pub standing_answers: StandingAnswers,
    #[serde(skip)]
    pub cascade: Cascade,
}

impl State {
    /// The state of a battle that has yet to begin.
    pub fn opening(level: &Level) -> Self {
        let count = level.combatants.len();
        Self {
            combatants: level
                .combatant_ids()
                .map(|who| Some(CombatantState::fresh(level, who)))
                .collect(),
            inventories: level
                .combatant_ids()
                .map(|who| Inventory::fresh(level, who))
                .collect(),
            pushed_by: vec![PushedBy::Itself; count],
            awareness: vec![Awareness::default(); count],
            contacts: vec![Contacts::default(); count],
            objects: ObjectState::all_fresh(level),
            zones: level.zones.iter().cloned().map(GravityZone).collect(),
            standings: Standings::fresh(level),
            tags: Tags::fresh(level),
            rule_variables: RuleVariables::fresh(level),
            ..Self::default()
        }
    }

    /// Overwrites this state with what one side knows of `whole` under fog. Every field is named here, so that adding a
    /// field forces a decision about what a side knows of it.
    pub fn become_known_part(&mut self, whole: &Self, observer: &Observer) {
        let Self {
            combatants,
            inventories,
            pushed_by,
            awareness,
            contacts,
            objects,
            zones,
            clouds,
            terrain_changes,
            turn,
            question,
            standings,
            door_used,
            object_memory,
            searched_squares,
            tags,
            rule_variables,
            counters,
            ability_uses,
            standing_answers,
            cascade,
        } = self;
        let level = observer.level;
        for who in level.combatant_ids() {
            let (row, is_seen) = (who.index(), observer.sees(who));
            combatants[row] = whole.combatants[row].filter(|_| is_seen);
            inventories[row] = if is_seen {
                whole.inventories[row].clone()
            } else {
                Inventory::default()
            };
            pushed_by[row] = whole.pushed_by[row].known_part(who, observer);
            awareness[row] = whole.awareness[row].known_part(who, observer);
            contacts[row] = whole.contacts[row].known_part(observer);
        }
        *object_memory = whole.object_memory.known_part(observer);
        objects.clear();
        match &object_memory.0[observer.side.index()] {
            Some(remembered) => objects.extend_from_slice(remembered),
            None => objects.extend(level.objects.iter().map(ObjectState::fresh)),
        }
        // Every side knows the ship's terrain and gravity.
        copy_if_different(zones, &whole.zones);
        copy_if_different(terrain_changes, &whole.terrain_changes);
        *clouds = whole
            .clouds
            .iter()
            .filter_map(|cloud| cloud.known_part(observer))
            .collect();
        *turn = whole.turn.known_part(observer);
        *question = whole.question.known_part(observer);
        *standings = whole
            .standings
            .known_part(observer, turn.round, |side, area| {
                let mut standing = combatants.iter().flatten().filter(|it| !it.health.out);
                standing.any(|it| level.are_friends(side, it.side()) && area.contains(it.at()))
            });
        *door_used = DoorUsed(
            whole.door_used.0 && whole.turn.active.is_some_and(|who| observer.is_friend(who)),
        );
        *searched_squares = whole.searched_squares.known_part(observer);
        if level.is_scripted {
            *tags = whole.tags.known_part(observer);
            *rule_variables = whole.rule_variables.known_part(observer);
            *counters = whole.counters.known_part(observer);
            *ability_uses = whole.ability_uses.known_part(observer);
            *standing_answers = whole.standing_answers.known_part(observer);
        }
        *cascade = Cascade::default();
    }
}

/// Skips the copy if the values are equal. Comparing is quicker than copying text, or than changing reference counts
/// that threads share.
fn copy_if_different<T: Clone + PartialEq>(copy: &mut T, original: &T) {
    if copy != original {
        copy.clone_from(original);
    }
}

/// The derived `clone_from` would allocate every list afresh, and the computer copies a state for each chain that it
/// follows.
impl Clone for State {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let Self {
            combatants,
            inventories,
            pushed_by,
            awareness,
            contacts,
            objects,
            zones,
            clouds,
            terrain_changes,
            turn,
            question,
            standings,
            door_used,
            object_memory,
            searched_squares,
            tags,
            rule_variables,
            counters,
            ability_uses,
            standing_answers,
            cascade,
        } = self;
        combatants.clone_from(&other.combatants);
        inventories.clone_from(&other.inventories);
        pushed_by.clone_from(&other.pushed_by);
        awareness.clone_from(&other.awareness);
        contacts.clone_from(&other.contacts);
        objects.clone_from(&other.objects);
        copy_if_different(zones, &other.zones);
        copy_if_different(clouds, &other.clouds);
        copy_if_different(terrain_changes, &other.terrain_changes);
        turn.clone_from(&other.turn);
        question.clone_from(&other.question);
        copy_if_different(standings, &other.standings);
        door_used.clone_from(&other.door_used);
        object_memory.clone_from(&other.object_memory);
        searched_squares.clone_from(&other.searched_squares);
        copy_if_different(tags, &other.tags);
        copy_if_different(rule_variables, &other.rule_variables);
        copy_if_different(counters, &other.counters);
        copy_if_different(ability_uses, &other.ability_uses);
        copy_if_different(standing_answers, &other.standing_answers);
        *cascade = other.cascade;
    }
}
