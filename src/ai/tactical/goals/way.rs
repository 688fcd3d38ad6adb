//! Finds the way to a goal, round whatever blocks it or would do harm.

use smallvec::SmallVec;

use crate::ai::obstacles;
use crate::ai::routes::{CostField, NO_WAY, Routes};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::estimates::hazards::danger_radius;
use crate::ai::tactical::house_rules::access::Access;
use crate::ai::tactical::house_rules::tolls;
use crate::ai::tactical::house_rules::weights::{CAREFUL_SQUARES, HURRIED_SQUARES};
use crate::ai::tactical::situation::Situation;
use crate::ai::tolls::{BARRIER, Toll, Tolls};
use crate::battle::CombatantState;
use crate::battle::queries::{blasts, movement};
use crate::grid::{Area, Map, Square};
use crate::level::ObjectId;

/// Whatever is in the way, but could be attacked or might move, has this toll on a way that also has dangers.
const OBSTACLE_TOLL: u16 = BARRIER / 8;

pub struct Way {
    pub field: CostField,
    pub tolls: Tolls,
    /// This object blocks the only way.
    pub barrier: Option<ObjectId>,
}

pub struct WayFinder<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> WayFinder<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    /// The way goes round neutrals and immobile enemies. If the goal is urgent, it goes round every enemy.
    pub fn way_to(&self, goal: Area, is_urgent: bool, routes: &mut Routes) -> Way {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let blockers = self.blockers(is_urgent);
        let watched = match is_urgent && view.level().is_scripted {
            true => tolls::watched_squares(self.estimator),
            false => Vec::new(),
        };
        let (field, tolls) = match self.dangers(&watched, CAREFUL_SQUARES) {
            Some(tolls) => self.past_dangers(goal, is_urgent, &blockers, &watched, tolls),
            None => (self.past_blockers(goal, &blockers, routes), Tolls::new()),
        };
        let blocked = situation
            .tables
            .has_physics
            .then(|| obstacles::first_blocked(view, &field, me.at()))
            .flatten();
        let barrier = blocked.and_then(|square| view.object_at(square));
        let stand_off = barrier.and_then(|object| self.way_to_firing_square(object, routes));
        Way {
            field: stand_off.unwrap_or(field),
            tolls,
            barrier,
        }
    }

    fn blockers(&self, is_urgent: bool) -> SmallVec<[Square; 8]> {
        let Situation {
            view, me, tables, ..
        } = *self.situation;
        if !is_urgent && !tables.may_have_immobile && !tables.has_neutrals {
            return SmallVec::new();
        }
        let is_blocker = |other: &&CombatantState| {
            is_urgent || view.level().is_neutral(other.side()) || movement::speed(view, other) == 0
        };
        view.enemies_of(me.side())
            .filter(is_blocker)
            .map(CombatantState::at)
            .collect()
    }

    /// Returns the tolls for whatever rules would do on the way, or `None` if they would do no harm.
    fn dangers(&self, watched: &[(Square, f32)], squares_a_point: f32) -> Option<Tolls> {
        let situation = self.situation;
        let areas = &situation.rule_scores.areas;
        if watched.is_empty() && areas.iter().all(|it| it.score >= 0.0) {
            return None;
        }
        let mut tolls = tolls::for_watched_squares(situation, watched, squares_a_point);
        tolls.extend(tolls::for_areas(situation, areas, squares_a_point));
        Some(tolls)
    }

    /// Takes the careful way, unless that would be too late.
    fn past_dangers(
        &self,
        goal: Area,
        is_urgent: bool,
        blockers: &[Square],
        watched: &[(Square, f32)],
        careful: Tolls,
    ) -> (CostField, Tolls) {
        let Situation {
            view, me, tables, ..
        } = *self.situation;
        let objects = view
            .objects()
            .map(|(_, state)| state.at)
            .filter(|&at| obstacles::is_blocked(view, at));
        let in_the_way = objects
            .chain(blockers.iter().copied())
            .filter(|&at| !goal.contains(at));
        let obstacles: Tolls = in_the_way
            .map(|at| Toll {
                cost: OBSTACLE_TOLL,
                ..Toll::barrier(Area::around(at, 0))
            })
            .collect();
        let field_with = |tolls: &Tolls| {
            tables.field_with_tolls(
                goal,
                self.situation.max_step(),
                &tolls.iter().chain(&obstacles).copied().collect(),
            )
        };
        let field = field_with(&careful);
        let length = || {
            let squares = obstacles::path_along(view, &field, me.at()).count();
            (squares as i32 * view.rules().step_cost) as f32
        };
        match is_urgent && length() > Access::new(self.situation).walk_left(me) {
            true => {
                let hurried = self.dangers(watched, HURRIED_SQUARES).unwrap_or_default();
                (field_with(&hurried), hurried)
            }
            false => (field, careful),
        }
    }

    fn past_blockers(&self, goal: Area, blockers: &[Square], routes: &mut Routes) -> CostField {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let max_step = situation.max_step();
        let mut direct = routes.field_to(goal, max_step).clone();
        if situation.tables.has_physics {
            direct = obstacles::detour(view, me, goal, &direct, routes).unwrap_or(direct);
        }
        if blockers.is_empty() || leads_past(view.map().deck(), &direct, me.at(), blockers) {
            return direct;
        }
        let detour = routes.field_avoiding(goal, max_step, |square| {
            blockers.contains(&square) || obstacles::is_blocked(view, square)
        });
        if detour[view.map().index(me.at())] == NO_WAY {
            direct
        } else {
            detour
        }
    }

    /// If a barrier would explode, this finds the way to the nearest square from which it can be shot in safety.
    #[cold]
    fn way_to_firing_square(&self, barrier: ObjectId, routes: &mut Routes) -> Option<CostField> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let radius = danger_radius(situation, view.level().object(barrier))?;
        let at = view.object(barrier)?.at;
        let way_to = |square| {
            routes.field_avoiding(Area::around(square, 0), situation.max_step(), |square| {
                obstacles::is_blocked(view, square)
            })
        };
        let walks = way_to(me.at());
        let cost = |square: &Square| walks[view.map().index(*square)];
        let is_fit = |square: &Square| {
            cost(square) != NO_WAY
                && view.map().at(*square).is_walkable()
                && !blasts::is_in_blast(view, at, radius, *square)
                && view.map().is_object_in_sight(*square, at)
                && situation
                    .usable_attacks()
                    .any(|it| it.reaches(square.distance(at)))
        };
        let near = Area::around(at, radius + 3)
            .within(view.map().area())
            .squares();
        Some(way_to(near.filter(is_fit).min_by_key(cost)?))
    }
}

/// Returns whether following a field to ever lower costs arrives beside its goal without stepping
/// on a blocker.
fn leads_past(map: &Map, field: &CostField, from: Square, blockers: &[Square]) -> bool {
    let cost = |square: &Square| field[map.index(*square)];
    let mut here = from;
    while cost(&here) > 0 {
        let beside = map.steps(here).map(|step| here + step);
        let open = beside.filter(|next| cost(next) == 0 || !blockers.contains(next));
        match open.min_by_key(cost) {
            Some(next) if cost(&next) < cost(&here) => here = next,
            _ => return false,
        }
    }
    true
}
