//! Combatants, seen from above.

use super::Canvas;
use crate::battle::{Board, Fighter, Guarding};
use crate::game::art::Sprite;
use crate::game::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use crate::game::theme::{self, ACCENT, BAD, Faded, GOOD, SPACE, TEXT, WEIGHTLESS};
use crate::grid::{Offset, Terrain};
use crate::level::{Arm, ArmId, Goal, Level};
use crate::rules::Decimal;

pub fn vector(Offset(x, y): Offset) -> Vec2 {
    vec2(x as f32, y as f32)
}

/// Told from its numbers, so that a designer's own weapon looks like its kind.
pub fn weapon_sprite(id: ArmId, arm: &Arm) -> Sprite {
    let Some(gun) = arm.gun() else {
        return if id == ArmId::UNARMED {
            Sprite::FISTS
        } else {
            Sprite::BLADE
        };
    };
    match gun.skill.as_str() {
        "pistol" => Sprite::PISTOL,
        _ if arm.shell().is_some() => Sprite::SHOTGUN,
        skill if skill == "energy" || gun.bullet_grams == Some(Decimal(0)) => Sprite::ENERGY,
        skill if skill == "heavy" || gun.mounted => Sprite::HEAVY,
        _ if gun.range <= 10 => Sprite::SMG,
        _ => Sprite::RIFLE,
    }
}

fn scale(level: &Level, fighter: &Fighter) -> f32 {
    (0.72 + 0.095 * level.combatant(fighter.id()).profile.size as f32).min(1.7)
}

/// The figure alone. `opacity` under 1 makes a ghost of it.
pub fn body(canvas: &Canvas, board: &Board, fighter: &Fighter, centre: Pos2, opacity: f32) {
    let level = board.level();
    let protection = fighter.protection(board.level());
    let shape = match (fighter.posture.prone, protection.is_powersuit(&level.rules)) {
        _ if fighter.health.out => Sprite::FALLEN,
        (true, true) => Sprite::PRONE_POWERSUIT,
        (true, false) => Sprite::PRONE,
        (false, true) => Sprite::POWERSUIT,
        _ if level.combatant(fighter.id()).is_mook() => Sprite::MOOK,
        _ if protection.integrity > 0 => Sprite::SOLDIER,
        _ => Sprite::CREW,
    };
    let angle = vector(fighter.pose.facing).angle();
    let size = scale(level, fighter);
    let layer =
        |sprite, tint: Color32| canvas.sprite(sprite, centre, size, angle, tint.faded(opacity));
    layer(shape, Color32::WHITE);
    if !fighter.health.out {
        layer(
            weapon_sprite(fighter.pose.in_hand, level.arm(fighter.pose.in_hand)),
            Color32::WHITE,
        );
    }
    layer(shape.trim(), theme::side_colour(fighter.side()));
}

/// A combatant with its side's shape, its hit points and its conditions.
pub fn combatant(canvas: &Canvas, board: &Board, fighter: &Fighter, centre: Pos2, active: bool) {
    let level = board.level();
    let size = canvas.size;
    let colour = theme::side_colour(fighter.side());
    if !canvas.painter.clip_rect().expand(size).contains(centre) {
        return;
    }
    if fighter.health.out {
        if board.map().at(fighter.at()) != Terrain::Void {
            body(canvas, board, fighter, centre, 0.5);
        }
        return;
    }
    if active {
        canvas.sprite(Sprite::GLOW, centre, 2.1, 0.0, colour.faded(0.75));
    }
    canvas.sprite(
        Sprite::SHADOW,
        centre + Vec2::splat(size * 0.06),
        scale(level, fighter),
        0.0,
        Color32::WHITE,
    );
    let ring = if active {
        Stroke::new(2.2, Color32::WHITE)
    } else {
        Stroke::new(1.5, colour)
    };
    canvas.painter.add(Shape::convex_polygon(
        theme::side_shape(fighter.side(), centre, size * 0.46),
        colour.faded(0.16),
        ring,
    ));
    body(canvas, board, fighter, centre, 1.0);
    let health = fighter.health.hp as f32 / level.combatant(fighter.id()).profile.hp as f32;
    let bar = Rect::from_center_size(
        centre + vec2(0.0, size * 0.47),
        vec2(size * 0.84, (size * 0.1).max(3.0)),
    );
    canvas.painter.rect_filled(bar.expand(1.0), 1.0, SPACE);
    canvas.painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * health),
        0.0,
        health_colour(health),
    );
    let badges = [
        (
            level
                .goals()
                .any(|(_, goal)| goal == Goal::Kill(fighter.id())),
            Sprite::SKULL,
            ACCENT,
        ),
        (fighter.aim.actions > 0, Sprite::CROSSHAIR, TEXT),
        (
            fighter.defending.guarding != Guarding::No || fighter.guard.ranks > 0,
            Sprite::SHIELD,
            TEXT,
        ),
    ];
    for (place, (_, icon, tint)) in badges.into_iter().filter(|badge| badge.0).enumerate() {
        let at = centre + vec2(0.42, 0.34 * place as f32 - 0.4) * size;
        canvas.painter.circle_filled(at, size * 0.19, SPACE);
        canvas.sprite(icon, at, 0.34, 0.0, tint);
    }
    if fighter.is_drifting() {
        let drift = vector(fighter.drift.per_round);
        canvas.arrow(
            centre + drift.normalized() * size * 0.5,
            centre + drift.normalized() * size * (0.9 + 0.15 * drift.length()).min(1.8),
            WEIGHTLESS,
        );
    }
}

pub fn health_colour(fraction: f32) -> Color32 {
    match fraction {
        ..=0.25 => BAD,
        ..=0.5 => ACCENT,
        _ => GOOD,
    }
}

/// Everyone where the level starts them, leaving out any whom a broken level has put nowhere.
pub fn starting_line(canvas: &Canvas, board: &Board) {
    for fighter in board
        .level()
        .combatant_ids()
        .map(|id| Fighter::fresh(board.level(), id))
    {
        if board.map().contains(fighter.at()) {
            combatant(canvas, board, &fighter, canvas.centre(fighter.at()), false);
        }
    }
}
