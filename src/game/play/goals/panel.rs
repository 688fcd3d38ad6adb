//! The list of every team's ways to win, beside the board.

use super::subjects::{is_players_team, subject};
use crate::battle::queries::goals;
use crate::battle::{View, words};
use crate::game::egui::{Color32, Label, RichText, Ui};
use crate::game::play::Session;
use crate::game::theme::{self, DIM, GOOD, TEXT};
use crate::game::widgets::{emblem, meter, note, section};
use crate::level::{Body, Goal, GoalId, ListedGoal, SideId};

/// Showing more of one team's goals would crowd out the other teams.
const MOST_GOALS: usize = 4;

/// A goal, or one part of one.
struct Line {
    id: GoalId,
    /// The word that joins this line to the one before. With `None`, the line begins a new way to win.
    joint: Option<&'static str>,
    terms: String,
}

pub fn show(ui: &mut Ui, session: &Session) {
    let view = &session.view;
    let level = view.level();
    section(ui, "How to win");
    ui.spacing_mut().item_spacing.y = 2.0;
    sentence(
        ui,
        "Any side wins by putting every enemy out of action.",
        TEXT,
    );
    for side in level.side_ids().filter(|&side| level.is_neutral(side)) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            emblem(ui, side);
            let name = format!("{}: neutral bystanders", level.side(side).name);
            sentence(ui, name, theme::side_colour(side));
        });
    }
    let mut captains: Vec<_> = level
        .contenders()
        .iter()
        .filter(|&side| level.captain(side) == side)
        .collect();
    captains.sort_by_key(|&side| !is_players_team(session, side));
    // Rivals with the same goals share a heading.
    let is_alike =
        |&a: &SideId, &b: &SideId| !is_players_team(session, a) && have_same_terms(view, a, b);
    for teams in captains.chunk_by(is_alike) {
        let is_ours = is_players_team(session, teams[0]);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            teams
                .iter()
                .flat_map(|&side| level.team(side).iter())
                .for_each(|side| emblem(ui, side));
            let names = words::teams(level, teams) + if is_ours { " (you)" } else { "" };
            ui.label(RichText::new(names).color(theme::side_colour(teams[0])));
        });
        let is_repeat = teams[0] != captains[0]
            && have_same_terms(view, captains[0], teams[0])
            && !lines(view, teams[0]).is_empty();
        if is_repeat {
            sentence(ui, "They win in the same way.", TEXT);
        }
        ways_to_win(ui, session, teams, is_repeat);
        ui.add_space(4.0);
    }
}

fn sentence(ui: &mut Ui, text: impl Into<String>, colour: Color32) {
    ui.add(Label::new(RichText::new(text).size(12.5).color(colour)).wrap());
}

fn have_same_terms(view: &View, a: SideId, b: SideId) -> bool {
    let terms = |side| {
        lines(view, side)
            .into_iter()
            .map(|line| (line.joint, line.terms))
    };
    terms(a).eq(terms(b))
}

/// Lists the ways for some teams to win. With `only_progress` the sentences are left out, since another team's list has
/// already given them.
fn ways_to_win(ui: &mut Ui, session: &Session, teams: &[SideId], only_progress: bool) {
    let view = &session.view;
    let who = if is_players_team(session, teams[0]) {
        "you"
    } else {
        "they"
    };
    let say = |ui: &mut Ui, text: String, colour| {
        if !only_progress {
            sentence(ui, text, colour);
        }
    };
    let all: Vec<_> = teams.iter().map(|&side| lines(view, side)).collect();
    for (place, line) in all[0].iter().enumerate() {
        let is_open = goals::open(view).any(|open| open.id == line.id);
        let (colour, state) = match (goals::is_met(view, line.id), is_open) {
            (true, _) => (GOOD, " Done."),
            (false, true) => (TEXT, ""),
            (false, false) => (DIM, ""),
        };
        let opening = match place {
            0 => format!("{} also win if {who}", words::capitalised(who)),
            _ => format!("Or if {who}"),
        };
        let has_more_parts = all[0]
            .get(place + 1)
            .is_some_and(|next| next.joint.is_some());
        let text = match line.joint {
            Some(joint) => format!("• {joint} {}", line.terms),
            None if has_more_parts => {
                say(ui, format!("{opening} do all of this:"), TEXT);
                format!("• {}", words::capitalised(&line.terms))
            }
            None => format!("{opening} {}", line.terms),
        };
        say(ui, format!("{text}.{state}"), colour);
        for id in all.iter().filter(|_| is_open).map(|lines| lines[place].id) {
            // A long list has no room for a bar that tells nothing new.
            if all[0].len() == 1 || has_news(view, id) {
                progress(ui, session, id, teams.len() > 1);
            }
        }
    }
}

/// Lists the goals of a side's whole team. A goal that teammates share is given once.
fn lines(view: &View, side: SideId) -> Vec<Line> {
    let level = view.level();
    let team = level.team(side);
    let mut ways: Vec<Vec<Line>> = Vec::new();
    for id in level
        .goal_ids()
        .filter(|&id| level.goal(id).part_of.is_none() && team.contains(level.goal(id).side))
    {
        let mut way = Vec::new();
        add_lines(view, id, None, &mut way);
        let is_same = |known: &Vec<Line>| {
            known
                .iter()
                .map(|line| &line.terms)
                .eq(way.iter().map(|line| &line.terms))
        };
        if !ways.iter().any(is_same) {
            ways.push(way);
        }
    }
    ways.into_iter().take(MOST_GOALS).flatten().collect()
}

fn add_lines(view: &View, id: GoalId, joint: Option<&'static str>, lines: &mut Vec<Line>) {
    let level = view.level();
    let ListedGoal { side, goal, .. } = *level.goal(id);
    let Some(parts) = goal.parts() else {
        let mut terms = words::goal_terms(level, goal);
        // Every goal's text begins with a verb that we wrote, so its first byte is safe to change.
        terms[..1].make_ascii_lowercase();
        let is_personal = matches!(
            goal,
            Goal::Reach(_) | Goal::Escape { .. } | Goal::Use(_) | Goal::Survive { .. }
        );
        if is_personal && level.team(side).iter().count() > 1 {
            let members: Vec<_> = level.members(side).collect();
            terms += &match members[..] {
                [only] => format!(" (it must be {})", level.name_of(only)),
                _ => format!(" ({} only)", level.side(side).name),
            };
        }
        return lines.push(Line { id, joint, terms });
    };
    let next = if matches!(goal, Goal::InOrder(_)) {
        "And then"
    } else {
        "And"
    };
    for (place, part) in parts.ids().enumerate() {
        add_lines(
            view,
            part,
            if place == 0 { joint } else { Some(next) },
            lines,
        );
    }
}

/// Whether a goal has got anywhere that the round's number does not show, or its subject has yet to arrive.
fn has_news(view: &View, id: GoalId) -> bool {
    let goal = view.level().goal(id).goal;
    let count = goals::held(view)[id.index()];
    match subject(goal) {
        Some(body) => Some(view.hp_of(body)) != view.level().full_hp_of(body),
        None if matches!(goal, Goal::Survive { .. }) => count != view.round() - 1,
        None => count > 0,
    }
}

/// Draws a bar for a goal that has a count, or whose subject has hit points.
fn progress(ui: &mut Ui, session: &Session, id: GoalId, names_its_side: bool) {
    let view = &session.view;
    let level = view.level();
    let ListedGoal {
        side,
        goal,
        part_of,
    } = *level.goal(id);
    let is_secret = level.header.fog
        && view
            .side
            .is_some_and(|viewer| !level.are_friends(viewer, side));
    let (label, needed, is_known) = match goal {
        Goal::Hold { rounds, area } => (
            "Rounds held",
            rounds,
            view.friends_of(side)
                .any(|holder| area.contains(holder.at())),
        ),
        Goal::Survive { rounds } => ("Rounds survived", rounds, part_of.is_none()),
        Goal::Escape { count, .. } => ("Escaped", count, false),
        Goal::Kill(_) | Goal::Destroy(_) => {
            return subject(goal)
                .into_iter()
                .for_each(|body| hit_points(ui, view, body));
        }
        _ => return,
    };
    let label = if names_its_side {
        &level.side(side).name
    } else {
        label
    };
    if is_secret && !is_known {
        note(ui, format!("{label}: unknown, in the fog"));
    } else {
        meter(
            ui,
            label,
            goals::held(view)[id.index()],
            needed,
            theme::side_colour(side),
        );
    }
}

fn hit_points(ui: &mut Ui, view: &View, body: Body) {
    let combatant = body.combatant().and_then(|who| view.combatant(who));
    if let Some(waiting) = combatant.filter(|it| it.is_in_reserve()) {
        let level = view.level();
        let (name, side) = (level.name_of(body), &level.side(waiting.side()).name);
        sentence(ui, format!("{name} ({side}) has not arrived yet."), DIM);
    }
    if let Some(full) = view
        .level()
        .full_hp_of(body)
        .filter(|_| view.place_of(body).is_some())
    {
        meter(ui, view.level().name_of(body), view.hp_of(body), full, DIM);
    }
}
