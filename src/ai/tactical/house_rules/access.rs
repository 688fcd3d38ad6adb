//! Scores changes to who can get where: a door that opens, ground that appears, or a combatant that is moved.

use smallvec::SmallVec;

use super::weights::*;
use crate::ai::routes::{CostField, MaxStepCost, NO_WAY};
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::regions::rectangles;
use crate::ai::tactical::weights::MIN_RACE_SQUARES;
use crate::ai::tolls::{BARRIER, Toll, Tolls};
use crate::battle::queries::{goals, movement};
use crate::battle::{CombatantState, OpenGoal};
use crate::grid::{Area, Square, Terrain};
use crate::level::house_rules::Event;
use crate::level::{Goal, ObjectId};

/// At most this many consoles and areas are checked for whether they can be reached.
const MAX_PLACES: usize = 6;

#[derive(Clone, Copy)]
pub enum MapChange {
    Door { door: ObjectId, open: bool },
    Terrain { area: Area, terrain: Terrain },
}

/// Somewhere that a combatant wants to get to.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    pub traveller: &'a CombatantState,
    pub area: Area,
    /// Getting there scores this much for the decider's side.
    pub score: f32,
    /// Whether getting there sooner matters.
    pub is_race: bool,
}

pub struct Access<'a> {
    situation: &'a Situation<'a>,
}

impl<'a> Access<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self { situation }
    }

    /// Returns a toll for each locked door, and for ground that does not exist, as they would be after some changes.
    pub fn barriers(&self, changes: &[MapChange]) -> Tolls {
        let view = self.situation.view;
        let deck = view.map().deck();
        let is_open = |object, now: bool| {
            changes.iter().fold(now, |is_open, change| match *change {
                MapChange::Door { door, open } if door == object => open,
                _ => is_open,
            })
        };
        let terrain_at = |square| {
            changes
                .iter()
                .fold(deck.at(square), |now, change| match *change {
                    MapChange::Terrain { area, terrain } if area.contains(square) => terrain,
                    _ => now,
                })
        };
        let is_locked = |object| {
            view.level()
                .object(object)
                .door()
                .is_some_and(|door| door.locked)
        };
        let doors = view
            .objects()
            .filter(|&(object, state)| is_locked(object) && !is_open(object, state.open));
        let mut tolls: Tolls = doors
            .map(|(_, state)| Toll::barrier(Area::around(state.at, 0)))
            .collect();
        let buildable = &self.situation.tables.rules().buildable;
        let changed = changes.iter().filter_map(|change| match change {
            MapChange::Terrain { area, .. } if !buildable.contains(area) => Some(area),
            _ => None,
        });
        for area in buildable.iter().chain(changed) {
            let missing = area
                .squares()
                .filter(|&square| !terrain_at(square).is_walkable());
            tolls.extend(rectangles(missing).into_iter().map(Toll::barrier));
        }
        tolls
    }

    /// Lists where a combatant's goals would have it go. With no such goal, it wants to get at an enemy.
    pub fn journeys_of(&self, traveller: &'a CombatantState) -> SmallVec<[Journey<'a>; 4]> {
        let Situation { view, me, .. } = *self.situation;
        let win = self.situation.values.win;
        let stance = if view.are_friends(traveller, me) {
            1.0
        } else {
            -1.0
        };
        let own = goals::open(view).filter(|open| open.side == traveller.side());
        let journey = |open: OpenGoal| {
            let area = match open.goal {
                Goal::Use(object) | Goal::Destroy(object) => self.beside(view.object(object)?.at),
                goal => goal.area()?,
            };
            let is_race = !matches!(open.goal, Goal::Hold { .. } | Goal::Destroy(_));
            Some(Journey {
                traveller,
                area,
                score: stance * win,
                is_race,
            })
        };
        let mut journeys: SmallVec<_> = own.filter_map(journey).collect();
        if let Some(errand) = self
            .situation
            .rule_scores
            .errand
            .filter(|errand| traveller.id() == me.id() && errand.squares > 0.0)
        {
            journeys.push(Journey {
                traveller,
                area: errand.area,
                score: errand.score,
                is_race: true,
            });
        }
        let is_in_sight = self.situation.foes.iter().any(|foe| foe.line.is_clear());
        if let Some(foe) = self
            .situation
            .foes
            .first()
            .filter(|_| traveller.id() == me.id() && journeys.is_empty())
        {
            let wish = match self.situation.clock().is_on_our_side {
                true => -1.0,
                false if is_in_sight && !self.situation.info.guns.is_empty() => 0.0,
                false => 1.0,
            };
            let area = Area::around(foe.combatant.at(), 0);
            journeys.push(Journey {
                traveller,
                area,
                score: wish * ENEMY_ACCESS_SHARE * win,
                is_race: false,
            });
        }
        journeys
    }

    fn beside(&self, square: Square) -> Area {
        Area::around(square, 1).within(self.situation.view.map().area())
    }

    pub fn field(&self, journey: &Journey, barriers: &Tolls) -> CostField {
        let max_step = MaxStepCost::of(self.situation.view, journey.traveller);
        self.situation
            .tables
            .field_with_tolls(journey.area, max_step, barriers)
    }

    /// Returns the most that a combatant could walk before the battle is decided, in the units of a step's cost.
    pub fn walk_left(&self, traveller: &CombatantState) -> f32 {
        let view = self.situation.view;
        let actions = self.situation.clock().actions_left(view, traveller);
        SPRINTING_SHARE * actions * movement::walking_budget(view, traveller) as f32
    }

    /// Counts the barriers on a route of this cost. A walk that is too long to finish in time counts as one.
    fn obstacles(&self, traveller: &CombatantState, cost: u16) -> f32 {
        f32::from(cost / BARRIER) + f32::from(f32::from(cost % BARRIER) > self.walk_left(traveller))
    }

    fn squares_of(&self, cost: u16) -> f32 {
        f32::from(cost) / self.situation.view.rules().step_cost as f32
    }

    pub fn score_of_changes(&self, changes: &[MapChange]) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let (before, after) = (self.barriers(&[]), self.barriers(changes));
        if before == after {
            return 0.0;
        }
        let rival = self
            .situation
            .foes
            .first()
            .map(|foe| self.journeys_of(foe.combatant));
        let consoles = view.objects().filter(|&(object, _)| {
            let object = view.level().object(object);
            object.is_usable() && object.door().is_none()
        });
        let areas = self
            .situation
            .tables
            .rules()
            .live(Event::Enter)
            .iter()
            .filter_map(|live| live.on_rule.area);
        let places = consoles
            .map(|(_, state)| self.beside(state.at))
            .chain(areas)
            .take(MAX_PLACES);
        let score = PLACE_ACCESS_SHARE * self.situation.values.win;
        let visits = places.map(|area| Journey {
            traveller: me,
            area,
            score,
            is_race: false,
        });
        let journeys = self
            .journeys_of(me)
            .into_iter()
            .chain(rival.into_iter().flatten())
            .chain(visits);
        let mut total = journeys.fold(0.0, |total, journey| {
            let start = view.map().index(journey.traveller.at());
            let [before, after] =
                [&before, &after].map(|barriers| self.field(&journey, barriers)[start]);
            let removed = self.obstacles(journey.traveller, before)
                - self.obstacles(journey.traveller, after);
            let saved = f32::from(journey.is_race && removed == 0.0)
                * (self.squares_of(before) - self.squares_of(after));
            total
                + BARRIER_SHARE * journey.score * removed.clamp(-1.0, 1.0)
                + SHORT_CUT_WEIGHT * saved * journey.score.signum()
        });
        // An enemy that cannot be found may be behind any barrier.
        if self.situation.foes.is_empty() && after.len() < before.len() {
            total += score;
        }
        total
    }

    /// Scores putting a combatant on another square.
    pub fn score_of_moving(&self, traveller: &'a CombatantState, to: Square) -> f32 {
        let map = self.situation.view.map();
        let barriers = self.barriers(&[]);
        let from = traveller.at();
        let score = |journey: &Journey| {
            let field = self.field(journey, &barriers);
            let [before, after] = [from, to].map(|square| field[map.index(square)]);
            if before == NO_WAY && after == NO_WAY {
                return self.score_of_crossing(journey, to, &barriers);
            }
            let removed = f32::from(before / BARRIER) - f32::from(after / BARRIER);
            if removed != 0.0 || !journey.is_race {
                return BARRIER_SHARE
                    * journey.score
                    * removed.signum()
                    * f32::from(removed != 0.0);
            }
            let saved = (self.squares_of(before) - self.squares_of(after))
                / self.squares_of(before % BARRIER).max(MIN_RACE_SQUARES);
            journey.score * (saved + f32::from(after == 0 && before > 0))
        };
        self.journeys_of(traveller).iter().map(score).sum::<f32>()
            + self.score_of_clearing(traveller, to, &barriers)
    }

    /// Scores moving a stranger out of the decider's only way, or into it.
    fn score_of_clearing(&self, stranger: &CombatantState, to: Square, barriers: &Tolls) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        if view.are_friends(stranger, me) {
            return 0.0;
        }
        let score = |journey: &Journey| {
            let [before, after] = [stranger.at(), to].map(|square| {
                let mut barriers = barriers.clone();
                barriers.push(Toll::barrier(Area::around(square, 0)));
                f32::from(self.field(journey, &barriers)[view.map().index(me.at())] / BARRIER)
            });
            BARRIER_SHARE * journey.score * (before - after)
        };
        self.journeys_of(me)
            .iter()
            .filter(|it| it.is_race)
            .map(score)
            .sum()
    }

    /// Scores reaching another island, which still has no way to the goal but may be nearer to it.
    fn score_of_crossing(&self, journey: &Journey, to: Square, barriers: &Tolls) -> f32 {
        let from = journey.traveller.at();
        let home = Journey {
            area: Area::around(from, 0),
            ..*journey
        };
        let is_other_island =
            self.field(&home, barriers)[self.situation.view.map().index(to)] == NO_WAY;
        let [before, after] = [from, to].map(|square| square.distance(journey.area.from) as f32);
        f32::from(is_other_island) * journey.score * (before - after) / before.max(1.0)
    }
}
