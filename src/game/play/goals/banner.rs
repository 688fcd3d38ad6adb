//! A warning over the board when a team is about to meet its goal.

use bevy::prelude::Res;

use super::subjects::{is_players_team, subject};
use crate::battle::queries::{goals, movement};
use crate::battle::{OpenGoal, View, words};
use crate::game::board::BoardView;
use crate::game::egui::{Align2, Area, Frame, Id, Label, Order, RichText, vec2};
use crate::game::frame::Egui;
use crate::game::play::Session;
use crate::game::theme::{BAD, GOOD, SPACE};
use crate::grid::{self, Square};
use crate::level::{Goal, GoalId};

const MOST_WARNINGS: usize = 2;

pub fn show(session: Res<Session>, board: Res<BoardView>, egui: Res<Egui>) {
    let view = &session.view;
    // A trick shot is always about to be decided, so it gets no warning.
    if view.outcome().is_some() || session.replay.is_some() || view.level().is_trick_shot() {
        return;
    }
    let mut warnings = Vec::new();
    for open in goals::open(view).filter(|open| is_all_that_is_left(view, open.id)) {
        let Some(how) = how_soon(view, &open) else {
            continue;
        };
        let is_ours = is_players_team(&session, open.side);
        let who = if is_ours {
            "You".into()
        } else {
            words::team(view.level(), open.side)
        };
        warnings.push((is_ours, format!("{who} can win {how}.")));
    }
    warnings.sort();
    warnings.dedup();
    if warnings.is_empty() {
        return;
    }
    let area = Area::new(Id::new("goal banner"))
        .order(Order::Middle)
        .interactable(false);
    let top = board.space.center_top() + vec2(0.0, 4.0);
    area.pivot(Align2::CENTER_TOP)
        .fixed_pos(top)
        .show(&egui, |ui| {
            for (is_ours, text) in warnings.iter().take(MOST_WARNINGS) {
                let colour = if *is_ours { GOOD } else { BAD };
                let frame = Frame::new()
                    .fill(SPACE)
                    .stroke((1.5, colour))
                    .corner_radius(5)
                    .inner_margin(5);
                frame.show(ui, |ui| {
                    ui.add(Label::new(RichText::new(text).size(15.0).color(colour)).extend())
                });
            }
        });
}

/// Returns whether meeting this goal, which may be a part of another, would win the battle.
fn is_all_that_is_left(view: &View, id: GoalId) -> bool {
    let level = view.level();
    level.goal(id).part_of.is_none_or(|whole| {
        let mut parts = level
            .goal(whole)
            .goal
            .parts()
            .into_iter()
            .flat_map(|parts| parts.ids());
        parts.all(|part| part == id || goals::is_met(view, part))
            && is_all_that_is_left(view, whole)
    })
}

/// Returns the words that follow "can win", if the goal could be met in this round or the next.
fn how_soon(view: &View, open: &OpenGoal) -> Option<String> {
    let level = view.level();
    let when = |needed: i32| match needed - open.held {
        1 => Some("at the end of this round"),
        2 => Some("next round"),
        _ => None,
    };
    let one_move_from = |area: grid::Area| {
        let nearest = |at: Square| {
            Square::new(
                at.x.clamp(area.from.x, area.to.x),
                at.y.clamp(area.from.y, area.to.y),
            )
        };
        let own = view
            .standing()
            .filter(|combatant| combatant.side() == open.side);
        own.filter(|combatant| {
            combatant.at().distance(nearest(combatant.at())) <= movement::speed(view, combatant)
        })
        .count() as i32
    };
    match open.goal {
        Goal::Hold { area, rounds } if goals::is_held_by(view, open.side, area) => {
            Some(format!("{} by holding the control area", when(rounds)?))
        }
        Goal::Survive { rounds } => Some(format!("{} by surviving", when(rounds)?)),
        Goal::Reach(area) if one_move_from(area) > 0 => {
            Some("soon by reaching the escape area".into())
        }
        Goal::Escape { area, count } if open.held + one_move_from(area) >= count => {
            Some("soon by escaping".into())
        }
        Goal::Use(object) if one_move_from(grid::Area::around(view.object(object)?.at, 1)) > 0 => {
            Some(format!("soon by using {}", level.name_of(object)))
        }
        Goal::Kill(_) | Goal::Destroy(_) => {
            let body = subject(open.goal).filter(|&body| view.place_of(body).is_some())?;
            let is_nearly_gone = 3 * view.hp_of(body) <= level.full_hp_of(body)?;
            is_nearly_gone.then(|| {
                format!(
                    "soon, because {} has few hit points left",
                    level.name_of(body)
                )
            })
        }
        _ => None,
    }
}
