//! How each side wins and how near it is, worded for whoever is at the screen.

mod banner;
mod panel;
mod subjects;

use bevy::prelude::*;

pub use self::panel::show;
use self::subjects::{is_players_team, subject};
use super::Session;
use super::layout::is_on_board;
use crate::battle::queries::goals;
use crate::game::board::{Depth, Markers, Stroke};
use crate::game::frame::Phase;
use crate::game::theme;
use crate::grid::Area;
use crate::level::Goal;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mark_subjects, banner::show)
            .run_if(is_on_board)
            .in_set(Phase::Act),
    );
}

/// Says on the board what is to be done to each object or combatant that a goal names.
fn mark_subjects(session: Res<Session>, mut markers: Markers) {
    let view = &session.view;
    let mut goals: Vec<_> = goals::open(view).collect();
    // Where several sides have goals about the same subject, the player's own goal is the one shown.
    goals.sort_by_key(|open| !is_players_team(&session, open.side));
    markers.lay(Depth::Above, |pen| {
        let mut marked = Vec::new();
        for open in goals {
            let Some((body, at)) =
                subject(open.goal).and_then(|body| Some((body, view.place_of(body)?)))
            else {
                continue;
            };
            if marked.contains(&body) {
                continue;
            }
            marked.push(body);
            let is_a_threat =
                session.player_side().is_some() && !is_players_team(&session, open.side);
            let verb = match (open.goal, is_a_threat) {
                (Goal::Kill(_), false) => "Put out",
                (Goal::Kill(_), true) => "Protect",
                (Goal::Use(_), false) => "Use",
                (Goal::Use(_), true) => "Keep them from",
                (_, false) => "Destroy",
                (_, true) => "Defend",
            };
            let colour = theme::side_colour(session.player_side().unwrap_or(open.side));
            let text = format!("{verb} {}", view.level().name_of(body));
            // A combatant gets no frame, because it wears a badge. It gets no label while it is moving, because it has
            // enough of them then.
            if body.object().is_some() {
                pen.frame(Area::around(at, 0), Stroke::thin(colour));
            } else if session.playback.is_busy() {
                continue;
            }
            pen.minor_label_below(at, text, colour);
        }
    });
}
