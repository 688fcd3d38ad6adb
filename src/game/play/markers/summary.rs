//! The few markers that say what an order will do, for a player who has not asked for the details.

use bevy::prelude::*;

use super::chain;
use crate::battle::{CombatantState, Link, Stop, View};
use crate::game::art::Cell;
use crate::game::board::figures::part_of_bar;
use crate::game::board::labels::{Label, Side};
use crate::game::board::{Depth, Markers, Pen, Picture, Stroke, centre};
use crate::game::pace::AmbientClock;
use crate::game::play::Session;
use crate::game::play::chain::ChainPreview;
use crate::game::play::preview::Previewer;
use crate::game::play::summary::Summary;
use crate::game::theme::{ACCENT, BAD, TEXT, WEIGHTLESS};
use crate::grid::Square;
use crate::level::Body;

/// More labels than this of one kind could not be read at a glance.
const MOST_LABELS: usize = 2;

/// Shows the order's likeliest outcome, with a ghost where each body ends up and a star for each harmful collision.
pub fn ghosts(pen: &mut Pen, view: &View, me: &CombatantState, preview: &ChainPreview) {
    let is_ours = |who: Body| {
        who.combatant()
            .and_then(|who| view.combatant(who))
            .is_some_and(|it| view.are_friends(it, me))
    };
    for link in &preview.featured {
        match link {
            Link::Push(pushed) if pushed.from != pushed.to => {
                chain::arrow(pen, pushed.from, pushed.to, Stroke::bold(WEIGHTLESS));
            }
            Link::Collision(collided) if collided.injuries().next().is_some() => {
                let hurts_us = collided.injuries().any(|(who, _)| is_ours(who));
                chain::impact(pen, collided, if hurts_us { BAD } else { ACCENT });
            }
            link => chain::reach(pen, view, link),
        }
    }
    for pushed in preview
        .last_pushes()
        .filter(|pushed| view.place_of(pushed.who) != Some(pushed.to))
    {
        chain::ghost(pen, view, pushed.who, pushed.to);
        if pushed.stop == Some(Stop::Void) {
            pen.badge(
                Cell::SKULL,
                centre(pushed.to),
                0.6,
                if is_ours(pushed.who) { BAD } else { TEXT },
            );
        }
    }
}

/// Warns of harm to the decider's own team. Nothing else on the board has a filled red label.
pub fn warnings(pen: &mut Pen, view: &View, summary: &Summary) {
    for friend in summary.friends() {
        pen.icon(Cell::RING, centre(friend.at()), 1.3, BAD);
    }
    for friend in summary.friends().take(MOST_LABELS) {
        let text = format!("⚠ {}", friend.warning(view));
        pen.label(Label::new(centre(friend.at()), Side::Below, text, BAD).bold());
    }
}

/// Draws the headline at the cursor, and a short label for each other enemy who matters.
pub fn results(pen: &mut Pen, summary: &Summary, cursor: Option<Square>) {
    /// With a smaller chance of putting an enemy out, the flash on its health bar is enough.
    const WORTH_A_LABEL: f64 = 0.1;
    if let Some((headline, at)) = summary.headline.as_ref().zip(cursor) {
        pen.label(Label::new(centre(at), Side::Above, headline, TEXT).bold());
    }
    let has_target = summary.casualties.iter().any(|casualty| casualty.is_target);
    let others = summary.enemies().filter(|enemy| !enemy.is_target);
    for (place, enemy) in others.take(MOST_LABELS).enumerate() {
        if enemy.chance_out >= WORTH_A_LABEL || (place == 0 && !has_target) {
            pen.label_above(enemy.at(), enemy.result(), TEXT);
        }
    }
}

/// Flashes the part of each health bar that the order is expected to take.
pub fn flash_losses(
    session: Res<Session>,
    previewer: Res<Previewer>,
    ambient_clock: Res<AmbientClock>,
    mut markers: Markers,
) {
    let Some(preview) = previewer
        .of(&session)
        .filter(|preview| !preview.summary.casualties.is_empty())
    else {
        return;
    };
    // The flash never fades completely, because its pulse stops while the player is idle.
    let opacity = 0.8 + 0.2 * (ambient_clock.seconds * 7.0).cos();
    markers.lay(Depth::Badges, |pen| {
        for casualty in &preview.summary.casualties {
            let full = session.view.spec(&casualty.combatant).profile.hp as f32;
            let now = casualty.combatant.health.hp as f32;
            let is_lost = casualty.chance_out >= 0.5;
            let after = if is_lost {
                0.0
            } else {
                (now - casualty.loss as f32).max(0.0)
            };
            let part = part_of_bar(after / full, (now / full).min(1.0));
            pen.add(Picture {
                at: part.at + centre(casualty.at()),
                size: part.size + Vec2::Y * 0.06,
                ..part
                    .tinted(if casualty.is_ours { BAD } else { TEXT })
                    .faded(opacity)
            });
        }
    });
}
