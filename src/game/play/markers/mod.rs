//! Draws on the board what an order will do, before it is given.

mod attack;
mod chain;
mod hazards;
mod moves;
mod summary;
pub mod threats;

use bevy::prelude::*;

pub use self::moves::legend;
use super::Session;
use super::controls::{Controls, Tool};
use super::layout::is_on_board;
use super::log::Log;
use super::preview::{Preview, Previewer};
use crate::battle::events::LostSight;
use crate::battle::queries::{goals, pushes, sight};
use crate::battle::steps::Walk;
use crate::battle::{CombatantState, Order, Plan, View, words};
use crate::game::art::Cell;
use crate::game::board::labels::{Label, Side};
use crate::game::board::{BoardCamera, Depth, Markers, Pen, Picture, Stroke, centre, smoke};
use crate::game::details::Details;
use crate::game::frame::Phase;
use crate::game::theme::{self, ACCENT, DIM, GOOD, TEXT};

pub fn plugin(app: &mut App) {
    let systems = (
        mark_knowledge,
        hazards::mark,
        mark_range,
        mark_order,
        name_actor,
        summary::flash_losses,
        mark_log_entry,
        threats::mark,
    );
    app.add_systems(Update, systems.run_if(is_on_board).in_set(Phase::Act));
}

/// Marks where enemies were last seen, and how long smoke will last.
fn mark_knowledge(session: Res<Session>, mut markers: Markers) {
    if session.playback.is_busy() {
        return;
    }
    let view = &session.view;
    markers.lay(Depth::Ground, |pen| {
        for LostSight { who, at } in sight::last_seen(view) {
            let side = view.level().combatant(who).side;
            let colour = theme::side_colour(side);
            pen.icon(Cell::side_outline(side), centre(at), 0.9, colour);
            pen.icon(Cell::QUESTION, centre(at), 0.5, colour);
        }
        for cloud in view.clouds() {
            smoke::mark(pen, cloud, view.round());
        }
    });
}

/// Marks where the decider can go.
fn mark_range(
    session: Res<Session>,
    controls: Res<Controls>,
    previewer: Res<Previewer>,
    mut markers: Markers,
) {
    let Some((me, preview)) = session.own_decider().zip(previewer.of(&session)) else {
        return;
    };
    let view = &session.view;
    let is_aiming =
        matches!(controls.tool, Tool::Throw | Tool::Suppress) || preview.forecast.is_some();
    markers.lay(Depth::Ground, |pen| match view.defence_question() {
        Some(question) if question.resist_needed.is_none() => moves::dives(pen, view, me),
        _ if let Tool::Ability(rule) = controls.tool => moves::ability(pen, view, me, rule),
        _ if controls.tool == Tool::Jet => moves::jets(pen, view, me, controls.jet_gun(view, me)),
        _ if is_aiming => attack::area(pen, view, me, preview),
        _ => moves::range(pen, me, &preview.moves),
    });
}

/// Labels the combatant who must decide with its name.
fn name_actor(session: Res<Session>, mut markers: Markers) {
    let Some(me) = session.own_decider() else {
        return;
    };
    let view = &session.view;
    let name = &view.spec(me).name;
    let text = if view.defence_question().is_some() {
        format!("{name} is attacked")
    } else if view.choice().is_some() {
        format!("{name} has a choice")
    } else {
        format!("{name}'s turn")
    };
    // The label is raised, to keep clear of the arrow over the figure's head.
    let place = centre(me.at()) - Vec2::Y * 0.12;
    markers.lay(Depth::Above, |pen| {
        pen.label(Label::new(place, Side::Above, text, theme::side_colour(me.side())).bold());
    });
}

fn mark_order(
    details: Res<Details>,
    session: Res<Session>,
    controls: Res<Controls>,
    previewer: Res<Previewer>,
    mut markers: Markers,
) {
    let Some((me, preview)) = session.own_decider().zip(previewer.of(&session)) else {
        return;
    };
    let view = &session.view;
    markers.lay(Depth::Above, |pen| {
        let shows_details = details.are_shown();
        let drifts = preview
            .chain
            .as_ref()
            .map_or(&preview.drifts, |chain| &chain.drifts);
        for path in drifts {
            chain::drift(pen, view, path, shows_details);
        }
        match &preview.chain {
            Some(chain) if shows_details => chain::chain(pen, view, chain),
            Some(chain) => summary::ghosts(pen, view, me, chain),
            None => {}
        }
        summary::warnings(pen, view, &preview.summary);
        if !shows_details {
            summary::results(pen, &preview.summary, controls.cursor);
        }
        match view.defence_question() {
            Some(question) => attack::incoming(pen, view, me, question.attack, preview),
            None => order(pen, view, me, &controls, preview, shows_details),
        }
    });
}

fn order(
    pen: &mut Pen,
    view: &View,
    me: &CombatantState,
    controls: &Controls,
    preview: &Preview,
    shows_details: bool,
) {
    for hidden in view
        .enemies_of(me.side())
        .filter(|enemy| !sight::knows(view, me, enemy))
    {
        pen.badge(Cell::HIDE, centre(hidden.at()) - 0.35, 0.45, DIM);
    }
    for waypoint in controls.via.iter() {
        pen.icon(Cell::FLAG, centre(waypoint), 0.5, moves::REACH);
    }
    if goals::has_reached_goal(view, me) {
        pen.label_above(me.at(), "End the action here to win", GOOD);
    }
    match (&preview.plan, &preview.forecast, controls.cursor) {
        (Some(Ok(plan)), Some(_), Some(at)) => {
            attack::aimed(pen, view, me, plan, at);
            if shows_details {
                attack::odds(pen, view, me, plan, preview, at);
            }
        }
        (Some(Ok(Plan::Walk(Walk { path, end, .. }))), ..) => {
            moves::walk(pen, view, me, path, *end);
            attack::exchanges(pen, view, preview, Some(end.to), shows_details);
        }
        (Some(Ok(Plan::Jet(jet))), ..) => attack::exchanges(
            pen,
            view,
            preview,
            pushes::motion(view, &jet.push).map(|motion| motion.slide.to),
            shows_details,
        ),
        (Some(Ok(Plan::UseDoor(door))), _, Some(at)) => {
            let is_open = view.object(door.object).is_some_and(|state| state.open);
            pen.label_above(
                at,
                if is_open {
                    "Close the door"
                } else {
                    "Open the door"
                },
                GOOD,
            );
        }
        (Some(Ok(Plan::UseAbility(used))), _, Some(at)) => {
            if at != me.at() {
                pen.arrow(centre(me.at()), centre(at), Stroke::bold(theme::RULE));
            }
            pen.label_below(
                at,
                &view.level().house_rules.rule(used.rule).name,
                theme::RULE,
            );
        }
        (Some(Ok(Plan::UseConsole(_))), _, Some(at)) => pen.label_above(at, "Use it", GOOD),
        (Some(Err(refusal)), _, Some(at)) if !matches!(preview.order, Some(Order::Move { .. })) => {
            pen.label_above(at, words::capitalised(refusal.in_words(view.level())), DIM);
        }
        (None, _, Some(at)) if controls.tool == Tool::Jet && at != me.at() => {
            pen.label_below(at, "No jet reaches here", DIM);
        }
        _ => attack::exchanges(pen, view, preview, None, shows_details),
    }
    let Some(at) = controls.cursor else { return };
    let is_legal = matches!(preview.plan, Some(Ok(_)));
    pen.add(
        Picture::new(Cell::BRACKETS, centre(at), 1.1)
            .tinted(TEXT)
            .faded(if is_legal { 1.0 } else { 0.25 }),
    );
    if let Some(other) = view
        .occupant(at)
        .filter(|other| preview.plan.is_none() && other.id() != me.id())
    {
        pen.label_above(at, &view.spec(other).name, theme::side_colour(other.side()));
    }
}

/// Marks where the log entry under the pointer happened.
fn mark_log_entry(log: Res<Log>, mut camera: ResMut<BoardCamera>, mut markers: Markers) {
    let Some(&last) = log.pointed.last() else {
        return;
    };
    camera.seek(last);
    markers.lay(Depth::Effects, |pen| {
        for &square in &log.pointed {
            pen.add(
                Picture::new(Cell::GLOW, centre(square), 2.4)
                    .tinted(ACCENT)
                    .faded(0.35),
            );
            pen.icon(Cell::RING, centre(square), 1.4, ACCENT);
        }
        if let [from, to] = log.pointed[..]
            && from != to
        {
            pen.arrow(centre(from), centre(to), Stroke::bold(ACCENT));
        }
    });
}
