//! Markers for things in motion: the chain that an order would set off, and drifts.

use bevy::prelude::*;

use crate::battle::events::Collided;
use crate::battle::queries::{blasts, pushes};
use crate::battle::{DriftPath, Link, Stop, View, words};
use crate::game::art::{Cell, Pattern};
use crate::game::board::labels::{Label, Side};
use crate::game::board::{Pen, Picture, Stroke, centre, vector};
use crate::game::egui::Color32;
use crate::game::play::chain::{ChainPreview, Landing, Step, with_chance};
use crate::game::theme::{ACCENT, BAD, WEIGHTLESS};
use crate::game::widgets::percent;
use crate::grid::{Area, Square, Terrain};
use crate::level::Body;

/// A longer chain could not be followed by eye, so the rest of it is left out.
const MOST_SHOWN: usize = 60;

pub fn chain(pen: &mut Pen, view: &View, chain: &ChainPreview) {
    for step in chain.steps.iter().take(MOST_SHOWN) {
        mark_step(pen, view, chain, step);
    }
    for landing in chain.landings.iter().take(MOST_SHOWN) {
        mark_landing(pen, view, chain, landing);
    }
}

pub fn arrow(pen: &mut Pen, from: Square, to: Square, stroke: Stroke) {
    let along = (centre(to) - centre(from)).normalize_or_zero();
    pen.arrow(
        centre(from) + along * 0.35,
        centre(to) - along * 0.25,
        stroke,
    );
}

/// Marks a landing. A featured landing gets a ghost, and any other only a ring.
fn mark_landing(pen: &mut Pen, view: &View, chain: &ChainPreview, landing: &Landing) {
    let &Landing {
        who,
        from,
        to,
        is_lost,
        chance,
    } = landing;
    let is_featured = chain
        .featured
        .iter()
        .any(|link| matches!(link, Link::Push(it) if (it.who, it.to) == (who, to)));
    let colour = if is_lost || is_featured && chain.is_doomed(who) {
        BAD
    } else {
        WEIGHTLESS
    };
    if is_featured {
        pen.fill(Area::around(to, 0), Pattern::Solid, colour, 0.25);
        arrow(pen, from, to, Stroke::bold(colour));
        ghost(pen, view, who, to);
    } else {
        pen.line(centre(from), centre(to), Stroke::thin(colour).faded(0.5));
        pen.add(Picture::new(Cell::RING, centre(to), 0.6).tinted(colour));
    }
    if is_lost {
        pen.badge(Cell::SKULL, centre(to), 0.6, BAD);
        pen.label_below(to, with_chance("into the void", chance), BAD);
    } else if chance < 0.995 {
        pen.label(Label::new(centre(to), Side::Below, percent(chance), colour).minor());
    }
}

fn mark_step(pen: &mut Pen, view: &View, chain: &ChainPreview, step: &Step) {
    match *step.hardest() {
        Link::Collision(collided) => {
            impact(pen, &collided, ACCENT);
            if let Some(cost) = cost(view, &collided, step.varies()) {
                pen.label_above(
                    collided.at + collided.direction,
                    with_chance(cost, step.chance),
                    ACCENT,
                );
            }
        }
        Link::Out(who)
            if !chain
                .landings
                .iter()
                .any(|landing| landing.who == who && landing.is_lost) =>
        {
            let fate = if who.object().is_some() {
                "breaks"
            } else {
                "out"
            };
            if let Some(at) = view.place_of(who) {
                pen.label_below(at, with_chance(fate, step.chance), BAD);
            }
        }
        link @ (Link::Blast(_) | Link::Breach(_)) => reach(pen, view, &link),
        Link::Push(_) | Link::Out(_) => {}
    }
}

pub fn ghost(pen: &mut Pen, view: &View, who: Body, at: Square) {
    match who {
        Body::Combatant(who) => pen.ghost(view.level(), &view[who], at),
        Body::Object(object) => pen.object_ghost(view.level(), object, at),
    }
}

/// Shades the squares that a blast or a breach reaches. Other links draw nothing.
pub fn reach(pen: &mut Pen, view: &View, link: &Link) {
    match *link {
        Link::Blast(blast) => {
            let radius = view
                .level()
                .weapon(blast.weapon)
                .grenade()
                .map_or(0, |grenade| grenade.radius);
            shade(pen, blast.at, radius, ACCENT, |square| {
                blasts::is_in_blast(view, blast.at, radius, square)
            });
        }
        Link::Breach(breach) => {
            let is_pulled = |square| {
                view.map().at(square) != Terrain::Void
                    && pushes::pull_at(view, breach.at, square) > 0
            };
            shade(pen, breach.at, view.rules().breach_radius, BAD, is_pulled);
        }
        _ => {}
    }
}

/// Shades the squares within a radius that something reaches.
pub fn shade(
    pen: &mut Pen,
    at: Square,
    radius: i32,
    colour: Color32,
    reaches: impl Fn(Square) -> bool,
) {
    let is_inside = |square: Square| square.distance(at) <= radius && reaches(square);
    pen.region(
        Area::around(at, radius),
        is_inside,
        Pattern::Solid,
        colour,
        0.13,
    );
    pen.outline(Area::around(at, radius), is_inside, Stroke::thin(colour));
}

pub fn impact(pen: &mut Pen, collided: &Collided, colour: Color32) {
    pen.icon(
        Cell::IMPACT,
        centre(collided.at) + vector(collided.direction) / 2.0,
        0.7,
        colour,
    );
}

/// Words the damage dice of whoever is hurt most by a collision. Returns `None` if nobody takes any.
fn cost(view: &View, collided: &Collided, varies: bool) -> Option<String> {
    let dice = collided.injuries().map(|(_, dice)| dice).max()?;
    Some(format!(
        "{}{}",
        if varies { "up to " } else { "" },
        words::collision_dice(view.level(), dice)
    ))
}

/// Draws the path of a drift at the start of the next round, and what the drifter will hit.
pub fn drift(pen: &mut Pen, view: &View, path: &DriftPath, shows_details: bool) {
    let to = path.pushed.to;
    let is_lost = path.pushed.stop == Some(Stop::Void);
    let colour = if is_lost { BAD } else { WEIGHTLESS };
    if to != path.pushed.from {
        let stroke = if shows_details || is_lost {
            Stroke::bold(colour)
        } else {
            Stroke::thin(colour)
        };
        arrow(pen, path.pushed.from, to, stroke.dashed());
    }
    if is_lost {
        pen.badge(Cell::SKULL, centre(to), 0.6, BAD);
    }
    if !shows_details {
        return;
    }
    pen.icon(Cell::RING, centre(to), 0.75, colour);
    let obstacle = path
        .collided
        .map(|it| (it.direction, it.target))
        .or(path.blocked.map(|it| (it.step, it.by)));
    if let Some((step, _)) = obstacle {
        pen.icon(Cell::IMPACT, centre(to) + vector(step) / 2.0, 0.7, ACCENT);
    }
    let fate = match (path.pushed.stop, obstacle) {
        (Some(Stop::Void), _) => "drifts into the void".into(),
        (Some(Stop::Gravity), _) => "lands here".into(),
        (_, Some((_, Some(other)))) => format!("hits {}", view.level().name_of(other)),
        (_, Some((step, _))) if view.map().at(to + step) == Terrain::Crate => {
            "hits the crate".into()
        }
        (_, Some(_)) => "hits the wall".into(),
        _ => "drifts to here".to_owned(),
    };
    let cost = path
        .collided
        .and_then(|collided| cost(view, &collided, false));
    let text = format!(
        "next round: {fate}{}",
        cost.map_or(String::new(), |cost| format!(", {cost}"))
    );
    let label = Label::new(centre(to), Side::Below, text, colour);
    // Where there is little room, the arrow is enough for a drift that does no harm.
    let is_harmless = !is_lost
        && path
            .collided
            .is_none_or(|collided| collided.injuries().next().is_none());
    pen.label(if is_harmless { label.minor() } else { label });
}
