//! Grenades in flight, and their blasts and smoke.

use bevy::prelude::*;

use super::actors::BoardActors;
use super::gunfire::TRACER;
use super::particles::{Emitter, Particle, Spray};
use super::stage::{EffectStage, TransientEffect};
use crate::battle::events::*;
use crate::battle::queries::blasts;
use crate::battle::{BattleEvent, View};
use crate::game::art::{Cell, Pattern};
use crate::game::board::smoke::Cloud;
use crate::game::board::{Picture, ShownBoard, centre};
use crate::game::egui::Color32;
use crate::game::play::{EventBegan, Session};
use crate::game::theme::{ACCENT, TEXT};
use crate::grid::Square;
use crate::rules::Grenade;

const SOOT: Color32 = Color32::from_rgb(96, 92, 98);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        match_clouds
            .run_if(resource_changed::<ShownBoard>)
            .in_set(EffectStage::Enter),
    )
    .add_systems(
        Update,
        (throw, explode, spread_smoke).in_set(EffectStage::Spawn),
    );
}

/// Animates a grenade, which flies to where it was aimed and then bounces to where it lands.
fn throw(mut events: MessageReader<EventBegan>, actors: BoardActors, mut emitter: Emitter) {
    for began in events.read() {
        let BattleEvent::Throw(Thrown { who, at, lands, .. }) = began.event else {
            continue;
        };
        let Some(thrower) = actors.get(who) else {
            continue;
        };
        let mut fly = |from: Vec2, to: Vec2, delay: f32, seconds: f32| {
            let grenade = Particle::new(Picture::new(Cell::GRENADE, from, 0.6), seconds);
            emitter.emit(
                grenade
                    .flying((to - from) / seconds)
                    .spinning(14.0)
                    .unfading()
                    .after(delay),
            );
        };
        let flight = began.seconds * if at == lands { 1.0 } else { 0.65 };
        fly(thrower.chest(), centre(at), 0.0, flight);
        if at != lands {
            fly(centre(at), centre(lands), flight, began.seconds - flight);
        }
        let ring = Picture::new(Cell::RING, centre(lands), 1.3).tinted(ACCENT);
        emitter.emit(
            Particle::new(ring, began.seconds - flight * 0.6)
                .growing(0.4)
                .after(flight * 0.6),
        );
    }
}

fn explode(mut events: MessageReader<EventBegan>, session: Res<Session>, mut emitter: Emitter) {
    for began in events.read() {
        let BattleEvent::Blast(Exploded { weapon, at }) = began.event else {
            continue;
        };
        let Some(grenade) = session.view.level().weapon(weapon).grenade() else {
            continue;
        };
        let spark = Picture::new(Cell::SPARK, centre(at), 1.0);
        emitter.emit(Particle::new(spark, 0.25).growing(2.5));
        if grenade.fragments > 0 || grenade.has_area_effect() {
            blast(&mut emitter, &session.view, grenade, at);
        }
    }
}

fn blast(emitter: &mut Emitter, view: &View, grenade: &Grenade, at: Square) {
    /// A blast with a greater radius is drawn only this far.
    const WIDEST: i32 = 12;
    let middle = centre(at);
    let radius = grenade.radius.min(WIDEST);
    let width = 2.0 * radius as f32 + 1.0;
    let colour = if grenade.fragments > 0 { ACCENT } else { TEXT };
    // These particles show exactly which squares the blast reached.
    for square in blasts::blast_squares(view, at, radius) {
        let tile = Picture::filling(
            Pattern::Solid,
            Rect::from_center_size(centre(square), Vec2::ONE),
        );
        let flare = Particle::new(
            Picture {
                z: -2.0,
                ..tile.tinted(colour).faded(0.3)
            },
            0.3,
        );
        emitter.emit(flare.after(0.05 * square.distance(at) as f32));
    }
    let wave = Picture::new(Cell::SHOCKWAVE, middle, 1.0)
        .tinted(colour)
        .faded(0.8);
    emitter.emit(Particle::new(wave, 0.42).growing(width));
    emitter.light(middle, 1.6 * width, colour, 0.0);
    emitter.sparks(Spray::new(middle, 22, 5.0 * radius as f32), TRACER);
    emitter.smoke(
        Spray::new(middle, 8, 0.9 * width.min(5.0)).after(0.1),
        1.1,
        SOOT,
    );
    if grenade.fragments > 0 {
        emitter.emit(
            Particle::new(Picture::new(Cell::FIREBALL, middle, 1.2), 0.5)
                .growing(2.8)
                .spinning(1.0),
        );
        emitter.debris(
            Spray::new(middle, 16, 9.0),
            Picture::new(Cell::SHARD, Vec2::ZERO, 0.24),
        );
    }
    emitter.shake(0.28);
}

/// Spawns and despawns clouds to match the view.
fn match_clouds(mut commands: Commands, session: Res<Session>, mut clouds: Query<&mut Cloud>) {
    let mut wanted: Vec<_> = session.view.clouds().collect();
    for mut cloud in &mut clouds {
        let place = wanted.iter().position(|spread| cloud.is(spread));
        cloud.is_clearing = place.map(|place| wanted.swap_remove(place)).is_none();
    }
    for spread in wanted {
        commands.spawn((Cloud::bundle(spread.clone(), 1.0), TransientEffect));
    }
}

fn spread_smoke(
    mut commands: Commands,
    mut events: MessageReader<EventBegan>,
    session: Res<Session>,
    mut clouds: Query<&mut Cloud>,
) {
    for began in events
        .read()
        .filter(|began| began.revision == session.revision)
    {
        match &began.event {
            BattleEvent::Smoke(spread) => {
                commands.spawn((Cloud::bundle(spread.into(), 0.0), TransientEffect));
            }
            BattleEvent::SmokeCleared(cleared) => {
                for mut cloud in clouds.iter_mut().filter(|cloud| cloud.is_named_by(cleared)) {
                    cloud.is_clearing = true;
                }
            }
            _ => {}
        }
    }
}
