//! Objects sliding, opening and breaking. Like a figure, a piece takes from an event only what the event states.

use bevy::prelude::*;

use super::gunfire::TRACER;
use super::particles::{Emitter, Particle, Spray, ease_out};
use super::stage::EffectStage;
use crate::battle::events::*;
use crate::battle::{BattleEvent, DamageSource};
use crate::game::art::Cell;
use crate::game::board::pieces::{self, Piece};
use crate::game::board::{Picture, ShownBoard, centre};
use crate::game::frame::Phase;
use crate::game::play::{EventBegan, Session};
use crate::game::settings::Settings;
use crate::game::theme::{GOOD, SMOKE};
use crate::level::{Level, ObjectId};

/// Marks a piece that is returning to rest, and holds the offset and the hit flash that it started with.
#[derive(Component)]
struct Settling {
    offset: Vec2,
    hurt: f32,
    seconds: f32,
    age: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        stop.run_if(resource_changed::<ShownBoard>)
            .in_set(Phase::Stage),
    )
    .add_systems(Update, show.in_set(EffectStage::Spawn))
    .add_systems(Update, (act, settle).chain().in_set(EffectStage::Move));
}

fn object_of(event: &BattleEvent) -> Option<ObjectId> {
    match *event {
        BattleEvent::Push(Pushed { who, .. }) | BattleEvent::Damage(Damaged { who, .. }) => {
            who.object()
        }
        BattleEvent::Door(DoorMoved { object, .. })
        | BattleEvent::Use(ConsoleUsed { object, .. })
        | BattleEvent::Destroyed(Destroyed { object, .. }) => Some(object),
        _ => None,
    }
}

fn stop(mut commands: Commands, settling: Query<Entity, With<Settling>>) {
    for entity in settling {
        commands.entity(entity).try_remove::<Settling>();
    }
}

fn act(
    mut commands: Commands,
    mut events: MessageReader<EventBegan>,
    session: Res<Session>,
    mut pieces: Query<(Entity, &mut Piece)>,
) {
    for began in events
        .read()
        .filter(|began| began.revision == session.revision)
    {
        let Some(object) = object_of(&began.event) else {
            continue;
        };
        let Some((entity, mut piece)) = pieces.iter_mut().find(|(_, piece)| piece.id == object)
        else {
            continue;
        };
        let state = &mut piece.state;
        let mut settling = Settling {
            offset: Vec2::ZERO,
            hurt: 0.0,
            seconds: began.seconds,
            age: 0.0,
        };
        match began.event {
            BattleEvent::Push(ref pushed) => {
                *state = state.after(pushed);
                // An object that is lost in the void is removed later, by the event that says so.
                state.gone = false;
                settling.offset = centre(pushed.from) - centre(pushed.to);
            }
            BattleEvent::Damage(Damaged { hp, .. }) => {
                state.hp = hp;
                settling.hurt = 1.0;
            }
            BattleEvent::Door(DoorMoved { open, .. }) => state.open = open,
            BattleEvent::Destroyed(_) => *state = state.removed(),
            _ => {}
        }
        commands.entity(entity).try_insert(settling);
    }
}

fn settle(
    mut commands: Commands,
    time: Res<Time>,
    settings: Res<Settings>,
    pieces: Query<(Entity, &mut Piece, &mut Settling)>,
) {
    for (entity, mut piece, mut settling) in pieces {
        let t = (settling.age / settling.seconds).min(1.0);
        piece.offset = settling.offset * (1.0 - ease_out(t)) * f32::from(!settings.reduced_motion);
        piece.hurt = settling.hurt * (1.0 - t);
        settling.age += time.delta_secs();
        if t == 1.0 {
            commands.entity(entity).try_remove::<Settling>();
        }
    }
}

fn show(
    mut events: MessageReader<EventBegan>,
    session: Res<Session>,
    pieces: Query<&Piece>,
    mut emitter: Emitter,
    mut last_push: Local<Vec2>,
) {
    for EventBegan { event, .. } in events.read() {
        let Some(object) = object_of(event) else {
            continue;
        };
        match *event {
            BattleEvent::Push(Pushed { from, to, .. }) => *last_push = centre(to) - centre(from),
            BattleEvent::Damage(_) => {
                if let Some(piece) = pieces.iter().find(|piece| piece.id == object) {
                    emitter.sparks(Spray::new(piece.place(), 5, 5.0), TRACER);
                }
            }
            BattleEvent::Door(DoorMoved { at, .. }) => {
                emitter.smoke(Spray::new(centre(at), 4, 1.2), 0.4, SMOKE)
            }
            BattleEvent::Use(ConsoleUsed { at, .. }) => {
                emitter.emit(
                    Particle::new(Picture::new(Cell::RING, centre(at), 0.9).tinted(GOOD), 0.5)
                        .growing(2.4),
                );
            }
            BattleEvent::Destroyed(ref destroyed) => {
                wreck(&mut emitter, session.view.level(), destroyed, *last_push)
            }
            _ => {}
        }
    }
}

fn wreck(
    emitter: &mut Emitter,
    level: &Level,
    &Destroyed {
        object, cause, at, ..
    }: &Destroyed,
    last_push: Vec2,
) {
    let at = centre(at);
    if cause == DamageSource::Void {
        let picture = Picture {
            at,
            ..pieces::object_picture(level, object)
        };
        return emitter.tumble(picture, last_push);
    }
    let (cell, width) = if level.object(object).is_pane() {
        (Cell::GLASS, 0.5)
    } else {
        (Cell::SHARD, 0.32)
    };
    emitter.debris(
        Spray::new(at, 14, 6.0),
        Picture::new(cell, Vec2::ZERO, width),
    );
    emitter.smoke(Spray::new(at, 4, 1.5), 0.7, SMOKE);
    emitter.shake(0.12);
}
