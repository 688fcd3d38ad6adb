//! Muzzle flashes, tracers, casings, and where the rounds end up. Melee blows are here too.

use bevy::prelude::*;

use super::actors::BoardActors;
use super::particles::{Emitter, Particle, Spray};
use super::stage::EffectStage;
use crate::battle::events::*;
use crate::battle::{BattleEvent, Mode};
use crate::game::art::Cell;
use crate::game::art::looks::WeaponKind;
use crate::game::board::tiling::wobble;
use crate::game::board::{Picture, centre, square_at, vector};
use crate::game::egui::Color32;
use crate::game::play::{EventBegan, FLIGHT_SECONDS, Session};
use crate::game::theme::{LOW_GRAVITY, SMOKE};
use crate::grid::{Map, Terrain};
use crate::level::Level;

pub const TRACER: Color32 = Color32::from_rgb(255, 214, 130);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (fire, strike).in_set(EffectStage::Spawn));
}

/// The rounds of one attack.
pub struct Salvo {
    pub from: Vec2,
    at: Vec2,
    pub weapon: WeaponKind,
    pub rounds: i32,
    pub hits: i32,
    /// This varies the spray from one attack to the next.
    salt: i32,
}

/// Where one round goes.
pub struct Flight {
    pub end: Vec2,
    pub strikes: Strikes,
}

#[derive(PartialEq)]
pub enum Strikes {
    Target,
    Wall,
    Nothing,
}

impl Salvo {
    /// Makes a salvo between the centres of two squares. Returns `None` unless the attack was a shot or a burst.
    pub fn of_roll(level: &Level, roll: &AttackRoll) -> Option<Self> {
        matches!(roll.mode, Mode::Shot | Mode::Burst).then(|| Self {
            from: centre(roll.from),
            at: centre(roll.at),
            weapon: WeaponKind::of(level, roll.weapon),
            rounds: roll.rounds,
            hits: roll.hits,
            salt: roll.roll,
        })
    }

    /// Makes a salvo from one figure's chest to another's. Returns `None` unless the event is gunfire.
    pub fn of(level: &Level, actors: &BoardActors, event: &BattleEvent) -> Option<Self> {
        let from = actors.subject_of(event)?.chest();

        let (at, weapon, rounds) = match *event {
            BattleEvent::Attack(ref roll) => {
                let salvo = Self::of_roll(level, roll)?;
                return Some(Self {
                    from,
                    at: actors.middle_of(roll.target).unwrap_or(salvo.at),
                    ..salvo
                });
            }
            BattleEvent::Suppression(Suppressed {
                weapon, at, rounds, ..
            }) => (centre(at), weapon, rounds),
            BattleEvent::Evaded(Evaded {
                target,
                weapon,
                rounds,
                ..
            }) => (actors.middle_of(target.into())?, weapon, rounds),
            BattleEvent::Jet(Jetted {
                weapon,
                direction,
                rounds,
                ..
            }) => (from - 2.0 * vector(direction), weapon, rounds),
            _ => return None,
        };
        level.weapon(weapon).gun()?;
        Some(Self {
            from,
            at,
            weapon: WeaponKind::of(level, weapon),
            rounds,
            hits: 0,
            salt: 0,
        })
    }

    /// Hits end on the target, and misses fly past it for a few squares or to the first wall.
    pub fn flight(&self, map: &Map, round: i32) -> Flight {
        const OVERSHOOT_STEPS: i32 = 20;
        let spray = wobble(round, self.salt);
        let across = (self.at - self.from).normalize_or_zero().perp();
        if round < self.hits {
            return Flight {
                end: self.at + across * spray * 0.18,
                strikes: Strikes::Target,
            };
        }
        let aimed = self.at + across * (spray.signum() * 0.35 + spray * 0.55);
        let along = (aimed - self.from).normalize_or_zero();
        let point = |step: i32| aimed + along * step as f32 / 4.0;
        let is_wall = |place: &Vec2| {
            map.contains(square_at(*place)) && map.at(square_at(*place)) == Terrain::Wall
        };
        match (0..OVERSHOOT_STEPS).map(point).find(is_wall) {
            Some(end) => Flight {
                end,
                strikes: Strikes::Wall,
            },
            None => Flight {
                end: point(OVERSHOOT_STEPS),
                strikes: Strikes::Nothing,
            },
        }
    }
}

fn fire(
    mut events: MessageReader<EventBegan>,
    actors: BoardActors,
    session: Res<Session>,
    mut emitter: Emitter,
) {
    /// How many of a shell's flechettes are drawn.
    const CLOUD: i32 = 5;
    for began in events.read() {
        let Some(salvo) = Salvo::of(session.view.level(), &actors, &began.event) else {
            continue;
        };
        let colour = if salvo.weapon == WeaponKind::Energy {
            LOW_GRAVITY
        } else {
            TRACER
        };
        let per_round = if salvo.weapon == WeaponKind::Shotgun {
            CLOUD
        } else {
            1
        };
        let along = (salvo.at - salvo.from).normalize_or(Vec2::X);
        let muzzle = salvo.from + along * 0.6;
        for (round, delay) in (0..).zip(began.round_times(salvo.rounds)) {
            discharge(&mut emitter, &salvo, muzzle, colour, delay);
            for piece in 0..per_round {
                let flight = salvo.flight(session.view.map(), round * per_round + piece);
                tracer(&mut emitter, muzzle, &flight, colour, delay);
            }
        }
        emitter.smoke(
            Spray::new(muzzle, 2, 0.8).towards(along).after(0.1),
            0.45,
            SMOKE,
        );
        emitter.shake(0.02 + 0.008 * salvo.rounds.min(12) as f32);
    }
}

fn discharge(emitter: &mut Emitter, salvo: &Salvo, muzzle: Vec2, colour: Color32, delay: f32) {
    let along = (muzzle - salvo.from).normalize();
    let width = 1.0 + 0.2 * emitter.scatter();
    let flash =
        Picture::new(Cell::FLASH, muzzle + along * width * 0.45, width).turned(along.to_angle());
    emitter.light(muzzle, 4.0, colour, delay);
    if salvo.weapon == WeaponKind::Energy {
        emitter.emit(Particle::new(flash.tinted(colour), 0.13).after(delay));
        return;
    }
    emitter.emit(Particle::new(flash, 0.13).unfading().after(delay));
    let ejected = Spray::new(salvo.from, 1, 4.0)
        .towards(along.perp() - along * 0.4)
        .after(delay);
    emitter.debris(ejected, Picture::new(Cell::CASING, Vec2::ZERO, 0.2));
}

fn tracer(emitter: &mut Emitter, muzzle: Vec2, flight: &Flight, colour: Color32, delay: f32) {
    let whole = flight.end - muzzle;
    let streak = whole.clamp_length_max(2.0) * 0.9;
    let picture = Picture::between(Cell::STREAK, muzzle, muzzle + streak, 0.5).tinted(colour);
    emitter.emit(
        Particle::new(picture, FLIGHT_SECONDS)
            .flying((whole - streak) / FLIGHT_SECONDS)
            .unfading()
            .after(delay),
    );
    // The trail shows the shot's whole line, even when few frames are drawn or motion is reduced.
    let trail = Picture::between(Cell::BEAM, muzzle, flight.end, 0.07)
        .tinted(colour)
        .faded(0.3);
    emitter.emit(Particle::new(trail, FLIGHT_SECONDS * 1.5).after(delay));
    let lands = delay + FLIGHT_SECONDS;
    if flight.strikes == Strikes::Target {
        let star = Picture::new(Cell::SPARK, flight.end, 0.7).turned(emitter.scatter());
        emitter.emit(Particle::new(star, 0.16).growing(1.6).after(lands));
    }
    if flight.strikes != Strikes::Nothing {
        emitter.sparks(
            Spray::new(flight.end, 3, 6.0).towards(-whole).after(lands),
            colour,
        );
    }
}

fn strike(mut events: MessageReader<EventBegan>, actors: BoardActors, mut emitter: Emitter) {
    for began in events.read() {
        let BattleEvent::Attack(roll) = &began.event else {
            continue;
        };
        if roll.mode.is_gunfire() {
            continue;
        }
        let at = actors.middle_of(roll.target).unwrap_or(centre(roll.at));
        let along = (centre(roll.at) - centre(roll.from)).normalize_or(Vec2::X);
        let lands = began.seconds * 0.4;
        let slash = Picture::new(Cell::SLASH, at - along * 0.3, 1.2).turned(along.to_angle() - 0.5);
        emitter.emit(Particle::new(slash, 0.25).spinning(4.0).after(lands));
        if roll.hits > 0 {
            emitter.emit(
                Particle::new(Picture::new(Cell::SPARK, at, 0.9), 0.2)
                    .growing(1.7)
                    .after(lands),
            );
            emitter.sparks(Spray::new(at, 6, 6.0).towards(along).after(lands), TRACER);
        }
    }
}
