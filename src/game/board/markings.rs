//! What is painted on the deck: gravity zones, goals and fog.

use super::Canvas;
use super::tiling::speckle;
use crate::battle::Board;
use crate::game::art::Sprite;
use crate::game::egui::{Align2, Color32, Mesh, Rect, Stroke, Vec2, vec2};
use crate::game::theme::{self, ACCENT, DIM, Faded, LOW_GRAVITY, SPACE, WEIGHTLESS};
use crate::grid::{Map, Square, Terrain};
use crate::level::{Goal, Level, Zone};
use crate::rules::{Decimal, Rules};

pub fn gravity_colour(rules: &Rules, g: Decimal) -> Color32 {
    match g {
        _ if rules.is_microgravity(g) => WEIGHTLESS,
        _ if g < rules.low_gravity => LOW_GRAVITY,
        _ if g > rules.low_gravity => ACCENT,
        _ => DIM,
    }
}

/// A tint for each kind of gravity, with motes in microgravity and a tick in low gravity. `time` floats the motes.
pub fn gravity(canvas: &Canvas, board: &Board, time: f32) {
    let rules = &board.level().rules;
    let map = board.map();
    let mut tints = Mesh::default();
    let mut pattern = Mesh::default();
    let inks = [
        (WEIGHTLESS, 0.13, 0.7),
        (LOW_GRAVITY, 0.06, 0.25),
        (ACCENT, 0.07, 0.25),
    ]
    .map(|(colour, tint, mark)| (colour, colour.faded(tint), colour.faded(mark)));
    for square in canvas
        .showing(map)
        .squares()
        .filter(|&square| map.at(square).is_walkable())
    {
        let colour = gravity_colour(rules, board.gravity(square));
        let rect = canvas.rect(square);
        let Some(&(_, tint, mark)) = inks.iter().find(|ink| ink.0 == colour) else {
            continue;
        };
        tints.add_colored_rect(rect, tint);
        if colour == WEIGHTLESS {
            let phase = (speckle(square) % 628) as f32 / 10.0;
            let at = rect.center()
                + vec2((phase + time * 0.7).sin(), (phase * 1.7 + time * 0.5).cos())
                    * canvas.size
                    * 0.38;
            pattern.add_colored_rect(
                Rect::from_center_size(at, Vec2::splat((canvas.size * 0.06).max(1.5))),
                mark,
            );
        } else if (square.x + square.y) % 2 == 0 {
            pattern.add_colored_rect(
                Rect::from_center_size(rect.center(), vec2(canvas.size * 0.24, 1.5)),
                mark,
            );
        }
    }
    canvas.painter.extend([tints.into(), pattern.into()]);
}

/// Each zone's border, name and gravity, over the fog and under the figures.
pub fn zones<'a>(canvas: &Canvas, board: &Board, zones: impl IntoIterator<Item = &'a Zone>) {
    let mut taken: Vec<Rect> = Vec::new();
    for zone in zones {
        let colour = gravity_colour(&board.level().rules, zone.g);
        canvas.frame(zone.area, Stroke::new(1.5, colour.faded(0.6)));
        let rect = canvas.area_rect(zone.area);
        let label = if rect.width() > 7.0 * zone.name.len() as f32 + 45.0 {
            format!("{} · {} g", zone.name, zone.g)
        } else {
            format!("{} g", zone.g)
        };
        let above = if zone.area.from.y > 0
            && board.map().at(zone.area.from + crate::grid::Offset(0, -1)) == Terrain::Wall
        {
            -17.0
        } else {
            1.0
        };
        let mut at = rect.left_top() + vec2(1.0, above);
        while let Some(other) = taken
            .iter()
            .find(|other| other.expand(1.0).contains(at + vec2(2.0, 6.0)))
        {
            at.x = other.right() + 3.0;
        }
        taken.push(canvas.tag(at, Align2::LEFT_TOP, label, colour));
    }
}

pub fn goals(canvas: &Canvas, level: &Level) {
    let mut drawn = Vec::new();
    for (side, goal) in level.goals() {
        let Some(area) = goal.area() else { continue };
        // Sides that share an area get one border each, nested.
        let sharers = drawn.iter().filter(|&&other| other == area).count() as f32;
        drawn.push(area);
        let colour = theme::side_colour(side);
        let rect = canvas.area_rect(area).shrink(2.0 + 4.0 * sharers);
        canvas.painter.rect_filled(rect, 0.0, colour.faded(0.11));
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        for edge in corners.windows(2) {
            canvas.dashes(edge[0], edge[1], Stroke::new(2.5, colour));
        }
        let icon = if matches!(goal, Goal::Reach(_)) {
            Sprite::MOVE
        } else {
            Sprite::FLAG
        };
        canvas.sprite(
            icon,
            canvas.centre(area.from) + vec2(sharers * canvas.size * 0.6, 0.0),
            0.6,
            0.0,
            colour.faded(0.7),
        );
    }
}

/// Dims and hatches each square that `seen` leaves out.
pub fn fog(canvas: &Canvas, map: &Map, seen: impl Fn(Square) -> bool) {
    // A wall is never in sight itself, so it shows if the floor beside it does.
    let lit = |square: Square| match map.at(square) {
        Terrain::Wall => square
            .neighbours()
            .any(|next| map.contains(next) && seen(next)),
        _ => seen(square),
    };
    let shade = SPACE.faded(0.55);
    let ink = DIM.faded(0.16);
    let mut mesh = Mesh::default();
    for rect in canvas
        .showing(map)
        .squares()
        .filter(|&square| !lit(square))
        .map(|square| canvas.rect(square))
    {
        mesh.add_colored_rect(rect, shade);
        // Hatching tells fog from a dark floor that is in sight.
        let first = mesh.vertices.len() as u32;
        let thickness = vec2(1.5, 0.0);
        for corner in [
            rect.left_bottom(),
            rect.left_bottom() + thickness,
            rect.right_top(),
            rect.right_top() + thickness,
        ] {
            mesh.colored_vertex(corner, ink);
        }
        mesh.indices
            .extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
    }
    canvas.painter.add(mesh);
}
