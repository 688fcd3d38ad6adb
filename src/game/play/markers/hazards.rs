//! Marks the areas of `Enter` rules, and the squares that known enemies watch.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::battle::queries::{hazards, movement};
use crate::battle::{CombatantState, View};
use crate::game::art::Pattern;
use crate::game::board::{Depth, Markers, Stroke};
use crate::game::play::Session;
use crate::game::theme::{BAD, RULE};
use crate::grid::{Area, Square};
use crate::rules::Number;

/// The squares within a walk on which the decider would be watched, and the revision that they were found for.
#[derive(Default)]
pub struct WatchedSquares {
    revision: Option<u64>,
    squares: BTreeSet<Square>,
}

fn within_any_walk(view: &View, me: &CombatantState) -> Area {
    Area::around(me.at(), Number::MOST_SPEED).within(view.map().area())
}

pub fn mark(session: Res<Session>, mut watched: Local<WatchedSquares>, mut markers: Markers) {
    let view = &session.view;
    let rules = &view.level().house_rules;
    let walker = session
        .own_decider()
        .filter(|me| rules.reacts_to_steps() && me.can_walk().is_ok());
    if let Some(me) = walker
        && watched.revision.replace(session.revision) != Some(session.revision)
    {
        let floor = movement::moves(view).into_iter().map(|walk| walk.to);
        watched.squares = floor
            .filter(|&at| hazards::is_watched(view, me, at))
            .collect();
    }
    markers.lay(Depth::Ground, |pen| {
        for (rule, area) in hazards::areas(view) {
            pen.fill(area, Pattern::Pinstripes, RULE, 0.35);
            pen.frame(area, Stroke::thin(RULE).dashed());
            pen.minor_label_below(area.to, &rules.rule(rule).name, RULE);
        }
        let Some(me) = walker else { return };
        let is_watched = |square| watched.squares.contains(&square);
        // Fainter stripes are hard to see on the green squares nearest to the walker.
        pen.region(
            within_any_walk(view, me),
            is_watched,
            Pattern::Pinstripes,
            BAD,
            0.65,
        );
        if let Some(&nearest) = watched
            .squares
            .iter()
            .filter(|&&at| view.occupant(at).is_none())
            .min_by_key(|at| at.distance(me.at()))
        {
            pen.minor_label_below(nearest, "Watched", BAD);
        }
    });
}
