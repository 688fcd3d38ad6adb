//! What the battle's events look like as they are played back.
//!
//! Every system here reads [`EventBegan`], which comes from the viewer's own log. So under fog no light, particle or
//! camera move can give away what a side did not see.

mod actors;
mod animation;
mod blasts;
mod captions;
mod gunfire;
mod momentum;
mod narration;
mod objects;
mod particles;
mod stage;
mod stains;
mod wounds;

use bevy::prelude::*;

pub use self::actors::BoardActors;
pub use self::gunfire::Salvo;
pub use self::stage::EffectStage;
use self::stage::TransientEffect;
use super::board::{BoardCamera, ShownBoard, Source, centre, square_at};
use super::frame::Phase;
use super::play::{EventBegan, Session, is_on_board};
use crate::battle::BattleEvent;

use crate::host::Replay;

pub fn plugin(app: &mut App) {
    use EffectStage::*;
    app.configure_sets(
        Update,
        (Tick, Enter, Spawn, Move)
            .chain()
            .run_if(is_on_board)
            .in_set(Phase::Act),
    )
    .add_systems(Update, despawn_on_cut.in_set(Phase::Stage))
    .add_systems(Update, follow_action.in_set(Move))
    .add_plugins((
        particles::plugin,
        animation::plugin,
        gunfire::plugin,
        blasts::plugin,
        momentum::plugin,
        objects::plugin,
        wounds::plugin,
        captions::plugin,
        narration::plugin,
        stains::plugin,
    ));
}

fn despawn_on_cut(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    session: Option<Res<Session>>,
    transient: Query<Entity, With<TransientEffect>>,
    mut generation: Local<Option<u64>>,
) {
    let is_battle = shown
        .contents()
        .is_some_and(|shown| matches!(shown.source, Source::Battle { .. }));
    let now = session
        .filter(|_| is_battle)
        .map(|session| session.generation);
    if std::mem::replace(&mut *generation, now) != now {
        for entity in transient {
            commands.entity(entity).despawn();
        }
    }
}

/// Keeps each event in view, and zooms in on the last blow.
fn follow_action(
    mut events: MessageReader<EventBegan>,
    actors: BoardActors,
    session: Res<Session>,
    mut camera: ResMut<BoardCamera>,
) {
    /// How many squares are shown round the last blow.
    const MARGIN: f32 = 3.0;
    for EventBegan { event, .. } in events.read() {
        let Some(place) = actors.place_of(event) else {
            continue;
        };
        camera.seek(square_at(place));
        if session.replay == Some(Replay::LastBlow) {
            let other_end = match event {
                BattleEvent::Attack(roll) => centre(roll.at),
                _ => place,
            };
            let scene = Rect::from_corners(place, other_end).inflate(MARGIN);
            camera.close_up = Some(
                camera
                    .close_up
                    .map_or(scene, |earlier| earlier.union(scene)),
            );
        }
    }
    if session.replay != Some(Replay::LastBlow) {
        camera.close_up = None;
    }
}
