//! Markers for going somewhere: on foot, in a dive, by a jet or with an ability.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::battle::queries::{defence, goals};
use crate::battle::{CombatantState, Pace, Reachable, View};
use crate::game::art::{Art, Cell, Pattern};
use crate::game::board::{Pen, Picture, Stroke, centre};
use crate::game::egui::{self, Align2, Color32, Sense, Ui};
use crate::game::play::{abilities, intent, jets};
use crate::game::theme::{self, ACCENT, BAD, DIM, WEIGHTLESS};
use crate::grid::{Area, Square, Terrain};
use crate::level::{RuleId, WeaponId};
use crate::rules::Rules;

pub const REACH: Color32 = Color32::from_rgb(130, 240, 205);

/// How the squares of a gait are marked. Each has a shape of its own, so that colour is not needed.
struct Gait {
    pace: Pace,
    icon: Cell,
    width: f32,
    opacity: f32,
}

const GAITS: [Gait; 3] = [
    Gait {
        pace: Pace::Step,
        icon: Cell::DISC,
        width: 0.3,
        opacity: 1.0,
    },
    Gait {
        pace: Pace::Crouch,
        icon: Cell::CHEVRON,
        width: 0.36,
        opacity: 0.75,
    },
    Gait {
        pace: Pace::Sprint,
        icon: Cell::CHEVRONS,
        width: 0.36,
        opacity: 0.3,
    },
];

pub fn range(pen: &mut Pen, me: &CombatantState, moves: &[Reachable]) {
    let paces: BTreeMap<_, _> = moves.iter().map(|end| (end.to, end.pace as u8)).collect();
    let Some(farthest) = moves.iter().map(|end| end.to.distance(me.at())).max() else {
        return;
    };
    let area = Area::around(me.at(), farthest);
    let is_within = |limit: Pace, square| {
        square == me.at() || paces.get(&square).is_some_and(|&pace| pace <= limit as u8)
    };
    pen.region(
        area,
        |square| is_within(Pace::Crouch, square),
        Pattern::Solid,
        REACH,
        0.055,
    );
    for gait in GAITS {
        for end in moves.iter().filter(|end| end.pace == gait.pace) {
            let outward = (centre(end.to) - centre(me.at())).to_angle();
            let icon = Picture::new(gait.icon, centre(end.to), gait.width).turned(outward);
            pen.add(icon.tinted(REACH).faded(gait.opacity));
        }
    }
    pen.outline(
        area,
        |square| is_within(Pace::Sprint, square),
        Stroke::thin(REACH).dashed().faded(0.55),
    );
    pen.outline(
        area,
        |square| is_within(Pace::Crouch, square),
        Stroke::thin(REACH),
    );
}

/// Words what a run costs or, if it costs nothing, what it gains.
fn crouch_effect(rules: &Rules) -> String {
    match rules.crouch_attack {
        0 => "harder to hit".into(),
        modifier => format!("your attack is at {modifier:+}%"),
    }
}

/// Explains what the marks of [`range`] mean.
pub fn legend(ui: &mut Ui, art: &Art, view: &View) {
    let costs = [
        "can still attack".into(),
        crouch_effect(view.rules()),
        "cannot attack".into(),
    ];
    let (rect, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 48.0), Sense::hover());
    for (row, (gait, cost)) in GAITS.iter().zip(costs).enumerate() {
        let at = rect.left_top() + egui::vec2(8.0, 8.0 + 16.0 * row as f32);
        let icon = egui::Rect::from_center_size(at, egui::Vec2::splat(36.0 * gait.width));
        art.paint(ui.painter(), gait.icon, icon, REACH);
        let text = format!("{}: {cost}", intent::gait(gait.pace));
        ui.painter().text(
            at + egui::vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            theme::font(12.5),
            DIM,
        );
    }
}

pub fn dives(pen: &mut Pen, view: &View, me: &CombatantState) {
    for square in defence::dive_squares(view, me) {
        pen.fill(Area::around(square, 0), Pattern::Solid, REACH, 0.08);
        pen.icon(Cell::DISC, centre(square), 0.25, REACH);
    }
}

pub fn walk(pen: &mut Pen, view: &View, me: &CombatantState, path: &[Square], end: Reachable) {
    pen.path(
        [me.at()].iter().chain(path).map(|&square| centre(square)),
        Stroke::bold(REACH),
    );
    pen.ghost(view.level(), me, end.to);
    let gait = if goals::has_reached_goal(view, &me.placed(end.to)) {
        "End the action here to win".into()
    } else {
        format!("{} here", intent::gait(end.pace))
    };
    pen.label_below(end.to, gait, REACH);
}

/// Marks where a jet can land, and what it can ram.
pub fn jets(pen: &mut Pen, view: &View, me: &CombatantState, gun: WeaponId) {
    for square in jets::squares(view, me, gun) {
        let outward = (centre(square) - centre(me.at())).to_angle();
        let is_taken = view.body_at(square).is_some()
            && (view.occupant(square).is_some() || !view.map().at(square).is_walkable());
        let colour = match view.map().at(square) {
            _ if is_taken => ACCENT,
            Terrain::Void => BAD,
            _ => WEIGHTLESS,
        };
        pen.fill(Area::around(square, 0), Pattern::Solid, colour, 0.22);
        pen.add(
            Picture::new(Cell::CHEVRON, centre(square), 0.45)
                .turned(outward)
                .tinted(colour),
        );
    }
}

/// Marks what an ability can be used on.
pub fn ability(pen: &mut Pen, view: &View, me: &CombatantState, rule: RuleId) {
    for square in abilities::squares(view, me, rule) {
        pen.fill(Area::around(square, 0), Pattern::Solid, theme::RULE, 0.1);
    }
}
