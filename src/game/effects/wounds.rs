//! Effects for hits, and for combatants who fall.

use bevy::prelude::*;

use super::actors::BoardActors;
use super::gunfire::TRACER;
use super::particles::{Emitter, Particle, Spray};
use super::stage::EffectStage;
use crate::battle::events::*;
use crate::battle::{BattleEvent, DamageSource};
use crate::game::art::Cell;
use crate::game::board::Picture;
use crate::game::board::figures::{Figure, FigureSprite};
use crate::game::pace::PlaybackSpeed;
use crate::game::play::{EventBegan, Session};
use crate::game::settings::Settings;
use crate::game::theme::{self, BAD, TEXT};
use crate::level::Level;

/// The real seconds for which the action almost freezes when someone falls.
const PAUSE_ON_A_KILL: f32 = 0.22;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(EffectStage::Spawn));
}

fn show(
    mut events: MessageReader<EventBegan>,
    actors: BoardActors,
    session: Res<Session>,
    settings: Res<Settings>,
    mut playback_speed: ResMut<PlaybackSpeed>,
    mut emitter: Emitter,
    mut last_push: Local<Vec2>,
) {
    for EventBegan { event, .. } in events.read() {
        let Some(figure) = actors.subject_of(event) else {
            continue;
        };
        let chest = figure.chest();
        let scrap = Picture::new(Cell::SHARD, Vec2::ZERO, 0.2)
            .tinted(theme::side_colour(figure.combatant.side()));
        match *event {
            BattleEvent::Push(Pushed { from, to, .. }) => {
                *last_push = crate::game::board::vector(to - from)
            }
            BattleEvent::Damage(Damaged { severity: None, .. }) => {
                let shield = Picture::new(Cell::SHIELD, chest, 0.6).tinted(TEXT);
                emitter.emit(Particle::new(shield, 0.4).growing(1.5));
                emitter.sparks(Spray::new(chest, 6, 6.0), TRACER);
            }
            BattleEvent::Damage(Damaged { damage, .. }) => {
                emitter.debris(Spray::new(chest, (2 + damage / 3).min(10), 4.0), scrap);
                emitter.shake((0.04 + 0.006 * damage as f32).min(0.2));
            }
            BattleEvent::ArmourWrecked(_) => emitter.debris(
                Spray::new(chest, 8, 6.0),
                Picture::new(Cell::SHARD, Vec2::ZERO, 0.32),
            ),
            BattleEvent::Unseen(HalfSeen { who: None, .. }) => {
                emitter.sparks(Spray::new(chest, 8, 6.0), BAD)
            }
            BattleEvent::Out(Fell { cause, .. }) => {
                if cause == DamageSource::Void {
                    tumble(&mut emitter, session.view.level(), figure, *last_push);
                }
                let ring = Picture::new(Cell::SHOCKWAVE, chest, 0.8).tinted(BAD);
                emitter.emit(Particle::new(ring, 0.35).growing(3.0));
                emitter.emit(
                    Particle::new(Picture::new(Cell::SKULL, chest - Vec2::Y * 0.6, 0.5), 0.9)
                        .growing(1.6),
                );
                emitter.shake(0.2);
                if !settings.reduced_motion {
                    playback_speed.hold = PAUSE_ON_A_KILL;
                }
            }
            _ => {}
        }
    }
}

fn tumble(emitter: &mut Emitter, level: &Level, figure: &Figure, push: Vec2) {
    let [layers @ .., _weapon] = FigureSprite::of(level, &figure.combatant).parts();
    for (layer, part) in layers.into_iter().enumerate() {
        let part = Picture {
            at: figure.chest(),
            z: layer as f32,
            ..part
        };
        emitter.tumble(part, push);
    }
}
