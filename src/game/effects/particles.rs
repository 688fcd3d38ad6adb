//! Short-lived pictures that fly, spin, grow and fade.

use std::f32::consts::PI;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::stage::{EffectStage, TransientEffect};
use crate::game::art::Cell;
use crate::game::board::tiling::wobble;
use crate::game::board::{BoardCamera, Depth, Picture, square_at};
use crate::game::egui::Color32;
use crate::game::frame::Egui;
use crate::game::play::Session;
use crate::game::settings::{Quality, Settings};
use crate::grid::Terrain;

#[derive(Component, Clone, Copy)]
#[require(TransientEffect)]
pub struct Particle {
    picture: Picture,
    /// The velocity, in squares a second.
    velocity: Vec2,
    /// How quickly the particle slows down. Debris in weightless air does not slow.
    drag: f32,
    spin: f32,
    /// The particle's final size, as a multiple of its first size.
    growth: f32,
    seconds: f32,
    /// While this is negative, the particle waits unseen.
    age: f32,
    /// The fraction of its life that passes before the particle starts to fade.
    steady: f32,
    /// Debris bounces off walls, and keeps going where nothing has weight.
    is_debris: bool,
}

impl Particle {
    pub fn new(picture: Picture, seconds: f32) -> Self {
        Self {
            picture: Picture {
                z: picture.z + Depth::Effects.z(),
                ..picture
            },
            velocity: Vec2::ZERO,
            drag: 0.0,
            spin: 0.0,
            growth: 1.0,
            seconds,
            age: 0.0,
            steady: 0.3,
            is_debris: false,
        }
    }

    pub fn flying(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    pub fn slowing(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    pub fn spinning(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    pub fn growing(self, growth: f32) -> Self {
        Self { growth, ..self }
    }

    pub fn after(self, seconds: f32) -> Self {
        Self {
            age: -seconds,
            ..self
        }
    }

    pub fn unfading(self) -> Self {
        Self {
            steady: 1.0,
            ..self
        }
    }

    fn picture_now(&self) -> Picture {
        if self.age < 0.0 {
            return Picture::HIDDEN;
        }
        let lived = self.age / self.seconds;
        let opacity = ((1.0 - lived) / (1.0 - self.steady).max(1e-3)).min(1.0);
        self.picture
            .sized(self.picture.size * 1.0.lerp(self.growth, ease_out(lived)))
            .faded(opacity)
    }
}

pub fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t) * (1.0 - t)
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tick.in_set(EffectStage::Tick));
}

fn tick(
    mut commands: Commands,
    time: Res<Time>,
    session: Res<Session>,
    egui: Res<Egui>,
    mut particles: Query<(Entity, &mut Particle, &mut Picture)>,
) {
    let seconds = time.delta_secs();
    let board = session.view.board();
    for (entity, mut particle, mut picture) in &mut particles {
        particle.age += seconds;
        if particle.age >= particle.seconds {
            commands.entity(entity).despawn();
            continue;
        }
        let seconds = seconds.min(particle.age.max(0.0));
        let here = particle.picture.at;
        let step = particle.velocity * seconds;
        let is_wall = |place| {
            board.map().at(square_at(place)) == Terrain::Wall
                && board.map().contains(square_at(place))
        };
        let has_weight =
            board.map().at(square_at(here)).is_walkable() && !board.is_weightless(square_at(here));
        if particle.is_debris && is_wall(here + step) && !is_wall(here) {
            particle.velocity *= if is_wall(here + step.with_y(0.0)) {
                vec2(-0.7, 0.7)
            } else {
                vec2(0.7, -0.7)
            };
        } else {
            particle.picture.at += step;
        }
        particle.picture.angle += particle.spin * seconds;
        if has_weight || !particle.is_debris {
            let kept = (-particle.drag * seconds).exp();
            particle.velocity *= kept;
            particle.spin *= kept;
        }
        *picture = particle.picture_now();
    }
    if !particles.is_empty() {
        egui.request_repaint();
    }
}

/// Spawns effects, as far as the settings allow.
#[derive(SystemParam)]
pub struct Emitter<'w, 's> {
    commands: Commands<'w, 's>,
    settings: Res<'w, Settings>,
    quality: Res<'w, Quality>,
    camera: ResMut<'w, BoardCamera>,
    session: Res<'w, Session>,
    egui: Res<'w, Egui>,
    /// How many random numbers have been drawn.
    draws: Local<'s, i32>,
}

impl Emitter<'_, '_> {
    /// Returns a random number from -1 to 1.
    pub fn scatter(&mut self) -> f32 {
        *self.draws = self.draws.wrapping_add(1);
        wobble(*self.draws, 7)
    }

    /// Spawns a particle. With reduced motion, a particle that would travel is left out, and any other simply shows for
    /// a moment.
    pub fn emit(&mut self, mut particle: Particle) {
        if self.settings.reduced_motion {
            if particle.velocity != Vec2::ZERO {
                return;
            }
            particle.picture.size *= particle.growth.midpoint(1.0);
            particle = particle.growing(1.0).spinning(0.0);
        }
        self.commands.spawn((particle, particle.picture_now()));
        self.egui.request_repaint();
    }

    pub fn shake(&mut self, squares: f32) {
        self.camera.shake(squares);
    }

    fn is_rich(&self) -> bool {
        *self.quality == Quality::Rich
    }

    /// Lights up the deck round a point. That covers many pixels, so it is one of the costly effects.
    pub fn light(&mut self, at: Vec2, width: f32, colour: Color32, delay: f32) {
        if self.is_rich() && !self.settings.reduced_motion {
            let glow = Picture::new(Cell::GLOW, at, width)
                .tinted(colour)
                .faded(0.3);
            self.emit(Particle::new(glow, 0.05 + 0.04 * width).after(delay));
        }
    }

    /// Returns a velocity for each of up to `count` pieces.
    fn throws(&mut self, spray: &Spray) -> Vec<Vec2> {
        let count = if self.is_rich() {
            spray.count
        } else {
            (spray.count + 1) / 2
        };
        let spread = if spray.towards == Vec2::ZERO { PI } else { 0.9 };
        let mut throw = || {
            Vec2::from_angle(spray.towards.to_angle() + spread * self.scatter())
                * spray.speed
                * (0.7 + 0.3 * self.scatter())
        };
        (0..count).map(|_| throw()).collect()
    }

    pub fn sparks(&mut self, spray: Spray, colour: Color32) {
        for velocity in self.throws(&spray) {
            let streak = Picture::new(Cell::STREAK, spray.from, 0.42)
                .turned(velocity.to_angle())
                .tinted(colour);
            self.emit(
                Particle::new(streak, 0.35)
                    .flying(velocity)
                    .slowing(5.0)
                    .growing(0.4)
                    .after(spray.delay),
            );
        }
    }

    pub fn debris(&mut self, spray: Spray, piece: Picture) {
        let square = square_at(spray.from);
        let board = self.session.view.board();
        let floats = board.map().contains(square) && board.is_weightless(square);
        let seconds = if floats { 2.5 } else { 1.2 } * if self.is_rich() { 2.4 } else { 1.0 };
        for velocity in self.throws(&spray) {
            let piece = Picture {
                at: spray.from,
                ..piece.turned(velocity.to_angle())
            };
            let velocity = if floats { velocity * 0.4 } else { velocity };
            let particle = Particle::new(piece, seconds)
                .flying(velocity)
                .slowing(5.0)
                .spinning(8.0 * self.scatter());
            self.emit(Particle {
                is_debris: true,
                steady: 0.7,
                ..particle.after(spray.delay)
            });
        }
    }

    /// Shows something being lost in the void. It carries on in the direction of its push, and shrinks.
    pub fn tumble(&mut self, picture: Picture, push: Vec2) {
        let along = push.normalize_or(Vec2::X);
        let particle = Particle::new(picture, 2.6)
            .flying(along * 1.1)
            .spinning(4.0 * along.x.signum());
        self.emit(particle.growing(0.12).unfading());
    }

    pub fn smoke(&mut self, spray: Spray, width: f32, colour: Color32) {
        for velocity in self.throws(&spray) {
            let puff = Picture::new(Cell::PUFF, spray.from, width)
                .turned(velocity.to_angle())
                .tinted(colour)
                .faded(0.3);
            let particle = Particle::new(Picture { z: -1.0, ..puff }, 0.6 + 0.5 * width);
            self.emit(
                particle
                    .flying(velocity)
                    .slowing(2.5)
                    .growing(2.0)
                    .after(spray.delay),
            );
        }
    }
}

/// Pieces thrown from one place.
#[derive(Clone, Copy)]
pub struct Spray {
    pub from: Vec2,
    /// The direction of the spray, or zero for all directions.
    pub towards: Vec2,
    pub count: i32,
    pub speed: f32,
    pub delay: f32,
}

impl Spray {
    pub fn new(from: Vec2, count: i32, speed: f32) -> Self {
        Self {
            from,
            towards: Vec2::ZERO,
            count,
            speed,
            delay: 0.0,
        }
    }

    pub fn towards(self, towards: Vec2) -> Self {
        Self { towards, ..self }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}
