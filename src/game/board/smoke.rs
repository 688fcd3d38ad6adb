//! The look of smoke.

use super::Canvas;
use super::tiling::wobble;
use crate::battle::events::SmokeSpread;
use crate::game::art::Sprite;
use crate::game::egui::{Color32, Stroke, Vec2};
use crate::game::theme::{Faded, SMOKE};

const PUFFS_PER_SQUARE: i32 = 3;
const SHADE: Color32 = Color32::from_rgb(104, 116, 134);

/// `grown` runs from 0 to 1 as the cloud spreads, and back as it clears. `time` stirs it.
pub fn cloud(canvas: &Canvas, cloud: &SmokeSpread, grown: f32, time: f32) {
    let radius = cloud
        .squares
        .iter()
        .map(|square| square.distance(cloud.at))
        .max()
        .unwrap_or(0);
    let screen = canvas.painter.clip_rect().expand(canvas.size);
    let thickness = |square: crate::grid::Square| {
        (grown * (radius + 1) as f32 - square.distance(cloud.at) as f32).clamp(0.0, 1.0)
    };
    let showing = || {
        cloud
            .squares
            .iter()
            .copied()
            .filter(|&square| screen.contains(canvas.centre(square)))
    };
    // The flat fill and the border say exactly which squares it is on, and the puffs say what it is.
    canvas.fill(showing().map(|square| (square, SHADE.faded(0.5 * thickness(square)))));
    for square in showing() {
        for puff in 0..PUFFS_PER_SQUARE {
            let phase = wobble(square.x * PUFFS_PER_SQUARE + puff, square.y);
            let orbit = Vec2::angled(phase * 9.0 + puff as f32 * 2.1 + time * 0.5 * phase.signum());
            let centre = canvas.centre(square) + orbit * canvas.size * 0.27;
            let tint = SMOKE.lerp_to_gamma(SHADE, puff as f32 / PUFFS_PER_SQUARE as f32);
            canvas.sprite(
                Sprite::GLOW,
                centre,
                1.5 + 0.35 * phase,
                0.0,
                tint.faded(0.6 * thickness(square)),
            );
        }
    }
    // The squares are listed row by row.
    let is_inside = |square: crate::grid::Square| {
        cloud
            .squares
            .binary_search_by_key(&(square.y, square.x), |s| (s.y, s.x))
            .is_ok()
    };
    canvas.outline(
        showing(),
        is_inside,
        Stroke::new(1.5, SMOKE.faded(0.6 * grown)),
    );
}

/// Says how long it will stay, just under it.
pub fn label(canvas: &Canvas, cloud: &SmokeSpread, round: i32) {
    let foot = cloud
        .squares
        .iter()
        .rfind(|square| square.x == cloud.at.x)
        .unwrap_or(&cloud.at);
    let text = match cloud.last_round - round {
        0 => "smoke · clears after this round".into(),
        _ => format!("smoke · clears after round {}", cloud.last_round),
    };
    canvas.tag_below(*foot, text, SMOKE);
}
