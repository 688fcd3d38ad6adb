//! Turns the harm that rules would do on the way into tolls, so that routes go round it.

use super::access::Access;
use super::places::PlaceScorer;
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::rule_scores::{AreaScore, Timing};
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::DECISIVE;
use crate::ai::tolls::{BARRIER, Toll, Tolls};
use crate::grid::{Area, Square};

/// Whether a result would put the decider out, or lose the battle.
pub fn is_fatal(situation: &Situation, score: f32, own_loss: f32) -> bool {
    score <= -DECISIVE / 2.0 || own_loss >= situation.me.health.hp as f32
}

/// Tolls are rounded up to a power of two, so that a small change in harm needs no new route.
fn toll_for(situation: &Situation, harm: f32, squares_a_point: f32) -> u16 {
    let cost = harm * squares_a_point * situation.view.rules().step_cost as f32;
    (cost.clamp(0.0, f32::from(BARRIER / 4)) as u16).next_power_of_two()
}

/// Returns the tolls for barriers and harmful areas. A route goes `squares_a_point` out of its way for each point of harm.
pub fn for_areas(situation: &Situation, areas: &[AreaScore], squares_a_point: f32) -> Tolls {
    let mut tolls = Access::new(situation).barriers(&[]);
    for it in areas.iter().filter(|it| it.score < 0.0) {
        let share = if it.timing == Timing::Staying {
            1.0 / situation.speed.max(1) as f32
        } else {
            1.0
        };
        let is_barred = it.is_barred
            || it.timing != Timing::Staying && is_fatal(situation, it.score, it.own_loss);
        tolls.push(Toll {
            area: it.area,
            cost: if is_barred {
                BARRIER
            } else {
                toll_for(
                    situation,
                    -share * it.score.max(-MOST_WINS * situation.values.win),
                    squares_a_point,
                )
            },
            is_for_each_square: it.timing != Timing::Entering && !is_barred,
        });
    }
    tolls
}

/// Lists the squares that an enemy watches, each with the harm of stepping there. Finding them is slow,
/// so it is done only for an urgent walk.
pub fn watched_squares(estimator: &Estimator) -> Vec<(Square, f32)> {
    let situation = estimator.situation;
    let places = PlaceScorer::new(estimator);
    if !places.could_meet_lasting_watch() {
        return Vec::new();
    }
    let (map, here) = (situation.view.map(), situation.me.at());
    let with_harm = |square| {
        let harm = -places.being_watched_on(square);
        (harm > 0.0).then(|| {
            (
                square,
                WATCHED_SQUARE_SHARE * harm.min(situation.values.win),
            )
        })
    };
    let near = Area::around(here, WATCHED_RADIUS).within(map.area());
    near.squares()
        .filter(|&square| map.at(square).is_walkable())
        .filter_map(with_harm)
        .collect()
}

pub fn for_watched_squares(
    situation: &Situation,
    watched: &[(Square, f32)],
    squares_a_point: f32,
) -> Tolls {
    let toll = |&(square, harm): &(Square, f32)| Toll {
        area: Area::around(square, 0),
        cost: toll_for(situation, harm, squares_a_point).min(BARRIER / 32),
        is_for_each_square: true,
    };
    watched.iter().map(toll).collect()
}
