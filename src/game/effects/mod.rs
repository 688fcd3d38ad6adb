//! What the battle's events look like as they are played back.
//!
//! Every system here reads [`EventBegan`], which comes from the viewer's own log. So under fog no light, particle or
//! camera move can give away what a side did not see.

mod acting;
mod blasts;
mod captions;
mod gunfire;
mod momentum;
mod narration;
mod objects;
mod particles;
mod stains;
mod wounds;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use self::gunfire::Salvo;
use super::board::figures::Figure;
use super::board::pieces::Piece;
use super::board::{BoardCamera, ShownBoard, Source, centre, square_at};
use super::frame::Phase;
use super::play::{EventBegan, Replay, Session, is_on_board};
use crate::battle::BattleEvent;
use crate::battle::events::*;
use crate::level::{Body, CombatantId};

/// Marks an entity that is despawned when the board cuts to another moment, another side's view or another screen.
#[derive(Component, Default)]
struct Passing;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectStage {
    /// Running effects advance first, so that a new effect is drawn at its very start.
    Tick,
    Enter,
    Spawn,
    Move,
}

pub fn plugin(app: &mut App) {
    use EffectStage::*;
    app.configure_sets(
        Update,
        (Tick, Enter, Spawn, Move)
            .chain()
            .run_if(is_on_board)
            .in_set(Phase::Act),
    )
    .add_systems(Update, cut.in_set(Phase::Stage))
    .add_systems(Update, follow_action.in_set(Move))
    .add_plugins((
        particles::plugin,
        acting::plugin,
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

/// The figures and pieces on the board.
#[derive(SystemParam)]
pub struct Cast<'w, 's> {
    figures: Query<'w, 's, &'static Figure>,
    pieces: Query<'w, 's, &'static Piece>,
}

impl Cast<'_, '_> {
    pub fn get(&self, who: CombatantId) -> Option<&Figure> {
        self.figures
            .iter()
            .find(|figure| figure.fighter.id() == who)
    }

    /// Returns the point where a shot at this body ends.
    pub fn middle_of(&self, body: Body) -> Option<Vec2> {
        match body {
            Body::Combatant(who) => self.get(who).map(Figure::chest),
            Body::Object(id) => self
                .pieces
                .iter()
                .find(|piece| piece.id == id)
                .map(Piece::place),
        }
    }

    pub fn subject_of(&self, event: &BattleEvent) -> Option<&Figure> {
        self.get(event.subject()?)
    }

    pub fn place_of(&self, event: &BattleEvent) -> Option<Vec2> {
        match *event {
            BattleEvent::Blast(Exploded { at, .. })
            | BattleEvent::Breach(Breached { at, .. })
            | BattleEvent::Door(DoorMoved { at, .. })
            | BattleEvent::Destroyed(Destroyed { at, .. })
            | BattleEvent::Collision(Collided { at, .. })
            | BattleEvent::Push(Pushed {
                who: Body::Object(_),
                to: at,
                ..
            }) => Some(centre(at)),
            BattleEvent::Damage(Damaged {
                who: who @ Body::Object(_),
                ..
            }) => self.middle_of(who),
            _ => self.subject_of(event).map(Figure::place),
        }
    }
}

fn cut(
    mut commands: Commands,
    shown: Res<ShownBoard>,
    session: Option<Res<Session>>,
    passing: Query<Entity, With<Passing>>,
    mut edition: Local<Option<u64>>,
) {
    let is_battle = shown
        .contents()
        .is_some_and(|shown| matches!(shown.source, Source::Battle { .. }));
    let now = session.filter(|_| is_battle).map(|session| session.edition);
    if std::mem::replace(&mut *edition, now) != now {
        for entity in passing {
            commands.entity(entity).despawn();
        }
    }
}

/// Keeps each event in view, and zooms in on the last blow.
fn follow_action(
    mut events: MessageReader<EventBegan>,
    cast: Cast,
    session: Res<Session>,
    mut camera: ResMut<BoardCamera>,
) {
    /// How many squares are shown round the last blow.
    const MARGIN: f32 = 3.0;
    for EventBegan { event, .. } in events.read() {
        let Some(place) = cast.place_of(event) else {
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
