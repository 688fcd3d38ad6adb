//! Combatants on the board: an entity each, with a child for each part of its picture.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::contents::{Contents, ShownBoard};
use super::coordinates::{centre, vector};
use super::picture::{to_world, update_sprites};
use super::tiling::wobble;
use super::{BoardView, Depth, Picture};
use crate::battle::{CombatantState, Guarding};
use crate::game::art::Cell;
use crate::game::art::looks::{self, WeaponKind};
use crate::game::egui::{self, Color32};
use crate::game::frame::Phase;
use crate::game::pace::AmbientClock;
use crate::game::theme::{self, ACCENT, BAD, GOOD, SPACE, TEXT, WEIGHTLESS};
use crate::grid::{Offset, Terrain};
use crate::level::{self, Goal, Level, Portrait};

/// How far south of its square's centre a figure's feet are.
const FEET: f32 = 0.33;
/// Where the feet and the shoulder are in a figure's cell, in widths south of its middle.
const FEET_IN_CELL: f32 = 0.38;
const SHOULDER_IN_CELL: f32 = 0.05;
const PARTS: usize = 19;

#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Figure {
    /// The combatant as the last view showed it, updated by the events that have been shown since.
    pub combatant: CombatantState,
    pub animation: AnimationFrame,
    width: f32,
}

/// How the event that is being shown moves and tints a figure.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct AnimationFrame {
    /// How far the figure is from the centre of its square.
    pub offset: Vec2,
    /// How far the figure leans clockwise, in radians.
    pub lean: f32,
    /// How strongly the figure shows a hit, from 0 to 1.
    pub hurt: f32,
    pub is_aiming: bool,
}

impl Figure {
    pub fn bundle(level: &Level, combatant: CombatantState) -> impl Bundle + use<> {
        let figure = Self {
            combatant,
            animation: default(),
            width: looks::width(level, combatant.id()),
        };
        (figure, Children::spawn(vec![Picture::HIDDEN; PARTS]))
    }

    pub fn place(&self) -> Vec2 {
        centre(self.combatant.at()) + self.animation.offset
    }

    /// Returns the point at the figure's shoulder, where shots start and end.
    pub fn chest(&self) -> Vec2 {
        let height = if self.combatant.posture.prone {
            0.0
        } else {
            FEET - (FEET_IN_CELL - SHOULDER_IN_CELL) * self.width
        };
        self.place() + Vec2::Y * height
    }

    /// Returns the part of the screen that a label must not cover.
    pub fn screen_rect(&self, view: &BoardView) -> egui::Rect {
        let half_width = 0.3 * self.width;
        let min = self.place() + vec2(-half_width, FEET - 0.74 * self.width);
        let max = self.place() + vec2(half_width, 0.52);
        egui::Rect::from_min_max(view.to_screen(min), view.to_screen(max))
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        sync_figures
            .run_if(resource_changed::<ShownBoard>)
            .in_set(Phase::Stage),
    )
    .add_systems(Update, pose.before(update_sprites).in_set(Phase::Draw));
}

/// Spawns, updates and despawns figures to match what the board is to show.
fn sync_figures(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    mut figures: Query<(Entity, &mut Figure)>,
) {
    let Some(shown) = shown.contents() else {
        figures
            .iter()
            .for_each(|(entity, _)| commands.entity(entity).despawn());
        return;
    };
    let level = shown.board.level();
    let mut wanted = vec![None; level.combatants.len()];
    for combatant in &shown.combatants {
        let is_lost = combatant.health.out && shown.board.map().at(combatant.at()) == Terrain::Void;
        wanted[combatant.id().index()] =
            (!is_lost && combatant.health.away.is_none()).then_some(*combatant);
    }
    for (entity, mut figure) in &mut figures {
        match wanted
            .get_mut(figure.combatant.id().index())
            .and_then(Option::take)
        {
            Some(combatant) => {
                *figure = Figure {
                    combatant,
                    animation: default(),
                    width: looks::width(level, combatant.id()),
                }
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for combatant in wanted.into_iter().flatten() {
        commands.spawn(Figure::bundle(level, combatant));
    }
}

fn pose(
    shown: Res<ShownBoard>,
    ambient_clock: Res<AmbientClock>,
    mut figures: Query<(Ref<Figure>, &mut Transform, &Children)>,
    mut pictures: Query<&mut Picture>,
) {
    let Some(shown) = shown.contents() else {
        return;
    };
    for (figure, mut transform, children) in &mut figures {
        let is_floating = shown.board.is_weightless(figure.combatant.at());
        if !(figure.is_changed() || is_floating && ambient_clock.is_changed()) {
            continue;
        }
        // Whoever is further south stands in front.
        transform.translation = to_world(figure.place(), figure.place().y * 0.02);
        let mut parts =
            parts(shown, &figure, is_floating.then_some(ambient_clock.seconds)).into_iter();
        for (order, &child) in children.into_iter().enumerate() {
            let part = parts.next().unwrap_or(Picture::HIDDEN);
            if let Ok(mut picture) = pictures.get_mut(child) {
                picture.set_if_neq(Picture {
                    z: part.z + order as f32 * 1e-3,
                    ..part
                });
            }
        }
    }
}

/// Returns a figure's pictures, relative to the centre of its square. `floating` is the animation's time if the figure
/// is weightless.
fn parts(shown: &Contents, figure: &Figure, floating: Option<f32>) -> Vec<Picture> {
    let level = shown.board.level();
    let combatant = &figure.combatant;
    let mut body = FigureSprite::of(level, combatant);
    body.is_aiming = figure.animation.is_aiming;
    body.lean += figure.animation.lean;
    body.tint = body.tint.lerp_to_gamma(BAD, figure.animation.hurt);
    if let Some(time) = floating {
        let phase = wobble(combatant.id().0.into(), 0) * 9.0;
        body.middle.y -= 0.1 + 0.055 * (time * 1.9 + phase).sin();
        body.lean += 0.09 * (time * 1.1 + phase).sin()
            + 0.3 * vector(combatant.drift.per_round).normalize_or_zero().x;
    }
    let depth = if combatant.health.out {
        Depth::Ground
    } else {
        Depth::Figures
    };
    let body = body.parts().map(|part| part.at_depth(depth));
    if combatant.health.out {
        return body.into();
    }
    let is_active = shown.active == Some(combatant.id());
    let health = combatant.health.hp as f32 / level.combatant(combatant.id()).profile.hp as f32;
    // The bar lies under every figure, so that it never crosses a face.
    let below = base(combatant, figure.width, is_active)
        .into_iter()
        .chain(health_bar(health.clamp(0.0, 1.0)));
    let above = badges(level, combatant).into_iter().chain(
        is_active
            .then(|| pointer(figure.width))
            .into_iter()
            .flatten(),
    );
    below
        .map(|part| part.at_depth(Depth::Bases))
        .chain(body)
        .chain(above.map(|part| part.at_depth(Depth::Badges)))
        .collect()
}

/// Returns the arrow over the head of the active combatant.
fn pointer(width: f32) -> [Picture; 2] {
    let arrow = |size| {
        Picture::new(
            Cell::ARROWHEAD,
            Vec2::Y * (FEET - 0.74 * width - 0.16),
            size,
        )
        .turned(FRAC_PI_2)
    };
    [arrow(0.5).tinted(SPACE), arrow(0.38)]
}

/// Returns a figure's shadow, its side's shape, and the trail of its drift.
fn base(combatant: &CombatantState, width: f32, is_active: bool) -> [Picture; 4] {
    let colour = theme::side_colour(combatant.side());
    let feet = Vec2::Y * (FEET - 0.1);

    let outline =
        Picture::new(Cell::side_outline(combatant.side()), feet, 1.0).sized(vec2(0.98, 0.62));
    [
        Picture::new(Cell::GLOW, feet, 2.2)
            .tinted(colour)
            .faded(if is_active { 0.55 } else { 0.0 }),
        Picture::new(Cell::SHADOW, feet, 1.0).sized(vec2(0.7, 0.4) * width),
        trail(combatant.drift.per_round),
        outline.tinted(if is_active { Color32::WHITE } else { colour }),
    ]
}

/// Returns the trail behind something that is drifting.
pub(super) fn trail(drift: Offset) -> Picture {
    let along = vector(drift);
    let tail = -along.normalize_or_zero() * (0.9 + 0.2 * along.length()).min(2.2);
    Picture::between(Cell::STREAK, tail, Vec2::ZERO, 1.5)
        .tinted(WEIGHTLESS)
        .faded(f32::from(drift != Offset::ZERO))
}

/// Returns the part of a health bar between two fractions of its length, relative to the centre of its square.
pub fn part_of_bar(from: f32, to: f32) -> Picture {
    const BAR: Vec2 = vec2(0.8, 0.1);
    let middle = vec2(BAR.x * (from.midpoint(to) - 0.5), 0.44);
    Picture::new(Cell::SOLID, middle, 0.0).sized(BAR * vec2(to - from, 1.0))
}

/// Returns the whole bar, and the part of it that is still filled.
pub(super) fn health_bar(health: f32) -> [Picture; 2] {
    let whole = part_of_bar(0.0, 1.0);
    [
        whole.sized(whole.size + 0.06).tinted(SPACE),
        part_of_bar(0.0, health).tinted(health_colour(health)),
    ]
}

/// Returns a badge for each of a combatant's conditions.
fn badges(level: &Level, combatant: &CombatantState) -> Vec<Picture> {
    let mut parts = Vec::new();
    let is_mark = level
        .goals()
        .any(|(_, goal)| goal == Goal::Kill(combatant.id()));
    let is_guarding = combatant.defending.guarding != Guarding::No || combatant.guard.ranks > 0;
    let conditions = [
        (is_mark, Cell::SKULL, ACCENT),
        (combatant.aim.actions > 0, Cell::CROSSHAIR, TEXT),
        (is_guarding, Cell::SHIELD, TEXT),
    ];
    for (place, (_, icon, colour)) in conditions
        .into_iter()
        .filter(|condition| condition.0)
        .enumerate()
    {
        let at = vec2(0.46, 0.36 * place as f32 - 0.62);
        parts.push(Picture::new(Cell::DISC, at, 0.42).tinted(SPACE));
        parts.push(Picture::new(icon, at, 0.35).tinted(colour));
    }
    parts
}

pub fn health_colour(fraction: f32) -> Color32 {
    match fraction {
        ..=0.25 => BAD,
        ..=0.5 => ACCENT,
        _ => GOOD,
    }
}

/// A figure and its weapon, without the base, health bar or badges.
pub struct FigureSprite {
    figure: level::Figure,
    face: Portrait,
    weapon: Option<Cell>,
    width: f32,
    facing: Vec2,
    /// The figure's middle, relative to the centre of its square.
    middle: Vec2,
    lean: f32,
    is_aiming: bool,
    tint: Color32,
    trim: Color32,
}

impl FigureSprite {
    pub fn of(level: &Level, combatant: &CombatantState) -> Self {
        let figure = looks::figure(level, combatant.id());
        let width = looks::width(level, combatant.id());
        let facing = vector(combatant.pose.facing).normalize_or(Vec2::X);
        let forward = if facing.x < 0.0 { -1.0 } else { 1.0 };
        let is_armed = !combatant.health.out && figure != level::Figure::Critter;
        let mut body = Self {
            figure,
            face: looks::portrait(level, combatant.id()),
            weapon: is_armed.then(|| WeaponKind::of(level, combatant.pose.in_hand).cell()),
            width,
            facing,
            middle: Vec2::Y * (FEET - FEET_IN_CELL * width),
            lean: 0.0,
            is_aiming: false,
            tint: Color32::WHITE,
            trim: theme::side_colour(combatant.side()),
        };
        if combatant.health.out {
            body.middle = Vec2::Y * 0.1;
            body.lean = -forward * FRAC_PI_2;
            body.tint = Color32::from_gray(140);
            body.width *= 0.85;
        } else if combatant.posture.prone {
            body.middle = Vec2::Y * 0.05;
            body.lean = forward * 1.3;
        }
        body
    }

    /// Returns the body and its trim, the head and its trim, and last the weapon.
    pub fn parts(&self) -> [Picture; 5] {
        /// At rest a weapon is held nearly level, whichever way its bearer last walked.
        const MOST_DROOP: f32 = 0.3;
        let forward = if self.facing.x < 0.0 { -1.0 } else { 1.0 };
        let layer = |cell| {
            Picture::new(cell, self.middle, 0.0)
                .sized(vec2(forward, 1.0) * self.width)
                .turned(self.lean)
        };
        let [base, trim] = Cell::figure(self.figure).map(layer);
        let [head, head_trim] = if self.figure.wears_portrait() {
            Cell::head(self.face).map(layer)
        } else {
            [Picture::HIDDEN; 2]
        };
        let shoulder = self.middle
            + Vec2::from_angle(self.lean).rotate(Vec2::Y * SHOULDER_IN_CELL * self.width);
        let aim = if self.is_aiming {
            self.facing
        } else {
            vec2(forward, self.facing.y.clamp(-MOST_DROOP, MOST_DROOP))
        };
        let weapon = self.weapon.map_or(Picture::HIDDEN, |cell| {
            Picture::new(cell, shoulder, 0.0)
                .sized(vec2(1.0, forward) * self.width)
                .turned(aim.to_angle())
        });
        [
            base.tinted(self.tint),
            trim.tinted(self.trim * self.tint),
            head.tinted(self.tint),
            head_trim.tinted(self.trim * self.tint),
            weapon.tinted(self.tint),
        ]
    }
}
