//! Guesses where the unseen enemies are, in a way that fits everything the side knows.

use std::sync::Arc;

use rand::RngExt;

use crate::ai::rng::AiRng;
use crate::ai::routes::Routes;
use crate::ai::unsearched::Searched;
use crate::battle::queries::{initiative, parameters, sight};
use crate::battle::{CombatantState, View};
use crate::grid::Square;
use crate::level::{CombatantId, CombatantSpec, Level};

/// An enemy is placed on the most likely of this many random hidden squares. More are tried if it
/// has been seen before.
const SQUARES_TRIED: usize = 3;
const SQUARES_TRIED_NEAR_A_MARKER: usize = 16;
/// A searched square is treated as if it were this much farther from where the enemy is expected.
const SEARCHED_SQUARES: i32 = 4;

/// Keeps the level that guesses are played on, which changes only when a new enemy is seen.
#[derive(Default)]
pub struct Guesser {
    /// For each combatant, this names the one whose body and equipment it is assumed to have.
    models: Vec<CombatantId>,
    level: Option<Arc<Level>>,
}

/// The data from which the guesses for one decision are drawn.
pub struct Unknowns {
    view: View,
    me: CombatantState,
    hidden: Vec<HidingPlace>,
}

#[derive(Clone, Copy)]
struct HidingPlace {
    at: Square,
    is_searched: bool,
}

pub struct Guess<'a> {
    pub view: &'a View,
    pub unseen: Vec<CombatantState>,
}

impl Guesser {
    pub fn unknowns(&mut self, view: &View, me: &CombatantState, routes: &mut Routes) -> Unknowns {
        let is_anyone_unseen = view.combatants().count() < view.level().combatants.len();
        let mut unknowns = Unknowns {
            view: view.clone(),
            me: *me,
            hidden: Vec::new(),
        };
        if !view.level().header.fog {
            return unknowns;
        }
        let models = models(view, me);
        if models != self.models {
            self.level = Some(Arc::new(level_with_models(view.level(), &models)));
            self.models = models;
        }
        if let Some(level) = &self.level {
            unknowns.view = view.on_level(level.clone());
        }
        if is_anyone_unseen {
            unknowns.hidden = hiding_places(view, me, routes);
        }
        unknowns
    }
}

/// An enemy that has never been seen is assumed to be like the seen members of its side, or else
/// like the decider's side.
fn models(view: &View, me: &CombatantState) -> Vec<CombatantId> {
    let level = view.level();
    let is_known = |&who: &CombatantId| {
        view.combatant(who).is_some() || sight::last_seen(view).any(|marker| marker.who == who)
    };
    let model = |who: CombatantId| {
        let mut known: Vec<_> = level
            .members(level.combatant(who).side)
            .filter(is_known)
            .collect();
        if known.contains(&who) {
            return who;
        }
        if known.is_empty() {
            known.extend(level.members(me.side()));
        }
        known[who.index() % known.len()]
    };
    level.combatant_ids().map(model).collect()
}

fn level_with_models(level: &Level, models: &[CombatantId]) -> Level {
    let mut guessed = level.clone();
    for (who, &model) in level.combatant_ids().zip(models) {
        let real = level.combatant(who);
        let mut stand_in = CombatantSpec {
            name: real.name.clone(),
            side: real.side,
            ..level.combatant(model).clone()
        };
        // The scenario says who waits in reserve, so every side knows that.
        stand_in.profile.reserve.clone_from(&real.profile.reserve);
        for carried in &mut stand_in.carried {
            carried.bearer = who;
        }
        guessed.combatants[who.index()] = stand_in;
    }
    guessed
}

/// Lists the free squares on which no member of the side would see an enemy.
fn hiding_places(view: &View, me: &CombatantState, routes: &mut Routes) -> Vec<HidingPlace> {
    let map = view.map();
    let searched = Searched::new(view, me, sight::lookouts(view, me.side()), routes);
    let friends = view.party(|combatant| view.are_friends(combatant, me));
    let is_hidden = |square| {
        let sees = |friend: &CombatantState| {
            !sight::conceals(view, square, friend.at()) && map.in_sight(friend.at(), square)
        };
        !friends.iter().any(sees)
    };
    map.squares()
        .filter(|&at| map.at(at).is_walkable() && view.occupant(at).is_none() && is_hidden(at))
        .map(|at| HidingPlace {
            at,
            is_searched: searched.contains(map, at),
        })
        .collect()
}

impl Unknowns {
    pub fn guess(&self, rng: &mut AiRng) -> Guess<'_> {
        let view = &self.view;
        let mut unseen = Vec::new();
        for who in view.level().combatant_ids() {
            if view.combatant(who).is_none() {
                let combatant = self.guess_combatant(who, &unseen, rng);
                unseen.push(combatant);
            }
        }
        Guess { view, unseen }
    }

    fn guess_combatant(
        &self,
        who: CombatantId,
        placed: &[CombatantState],
        rng: &mut AiRng,
    ) -> CombatantState {
        let view = &self.view;
        let mut combatant = CombatantState::fresh(view.level(), who);
        if combatant.is_in_reserve() {
            if !sight::last_seen(view).any(|marker| marker.who == who)
                && !parameters::is_known_to_have_arrived(view, who)
            {
                return combatant;
            }
            combatant.health.out = false;
            combatant.health.away = None;
        }
        match self.place(who, placed, rng) {
            Some(at) => combatant = combatant.placed(at),
            // If there is nowhere left to hide, the enemy must have fallen unseen.
            None => combatant.health.out = true,
        }
        // The enemy has already taken every action that comes before the decider's.
        let dice = view.rules().initiative_dice;
        let roll = dice.total_of(|faces| rng.random_range(1..=faces));
        let mut score = roll + view.spec(&combatant).profile.initiative_bonus();
        let has_had_its_turn = view.rules().squad_turns && score > self.me.initiative.score;
        let now = if has_had_its_turn {
            0
        } else {
            self.me.initiative.score
        };
        while score > now {
            score -= initiative::action_cost(view, &combatant);
        }
        combatant.initiative.score = score;
        combatant
    }

    /// Picks a square near where the enemy was last seen, or else near its friends, or else far
    /// from where the decider began.
    fn place(
        &self,
        who: CombatantId,
        placed: &[CombatantState],
        rng: &mut AiRng,
    ) -> Option<Square> {
        let view = &self.view;
        let side = view.level().combatant(who).side;
        let marker = sight::last_seen(view).find(|marker| marker.who == who);
        let friend = view.standing().find(|other| other.side() == side);
        let anchor = marker
            .as_ref()
            .map(|marker| marker.at)
            .or(friend.map(CombatantState::at));
        let start = view.spec(&self.me).start;
        let unlikeliness = |hiding: &&HidingPlace| {
            let distance = anchor.map_or(-hiding.at.distance(start), |at| hiding.at.distance(at));
            distance + SEARCHED_SQUARES * i32::from(hiding.is_searched)
        };
        let is_free = |hiding: &&HidingPlace| placed.iter().all(|other| other.at() != hiding.at);
        let tries = match marker {
            _ if self.hidden.is_empty() => 0,
            Some(_) => SQUARES_TRIED_NEAR_A_MARKER,
            None => SQUARES_TRIED,
        };
        let drawn = (0..tries)
            .map(|_| &self.hidden[rng.random_range(0..self.hidden.len() as u32) as usize]);
        let likeliest = drawn.filter(is_free).min_by_key(unlikeliness);
        let hiding = likeliest.or_else(|| self.hidden.iter().find(is_free))?;
        Some(hiding.at)
    }
}
