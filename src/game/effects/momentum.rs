//! Pushes, jets, collisions, and the air that leaves by a broken pane.

use bevy::prelude::*;

use super::actors::BoardActors;
use super::gunfire::TRACER;
use super::particles::{Emitter, Particle, Spray};
use super::stage::EffectStage;
use crate::battle::events::*;
use crate::battle::queries::pushes;
use crate::battle::{BattleEvent, Deed, PushCause, Stop, View};
use crate::game::art::Cell;
use crate::game::board::{Picture, centre, vector};
use crate::game::play::{EventBegan, Session};
use crate::game::theme::{ACCENT, SMOKE, TEXT, WEIGHTLESS};
use crate::grid::Square;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(EffectStage::Spawn));
}

fn show(
    mut events: MessageReader<EventBegan>,
    actors: BoardActors,
    session: Res<Session>,
    mut emitter: Emitter,
) {
    for began in events.read() {
        match &began.event {
            BattleEvent::Push(pushed) if pushed.from != pushed.to => {
                wake(&mut emitter, pushed, began.seconds)
            }
            BattleEvent::Collision(collided) => crash(&mut emitter, collided),
            BattleEvent::Breach(breached) => breach_wind(&mut emitter, &session.view, breached.at),
            &BattleEvent::Deed(DeedDone {
                who,
                deed: Deed::Boots | Deed::DigIn,
            }) => {
                if let Some(figure) = actors.get(who) {
                    emitter.smoke(
                        Spray::new(figure.place() + Vec2::Y * 0.3, 4, 1.5),
                        0.4,
                        SMOKE,
                    );
                }
            }
            _ => {}
        }
    }
}

fn wake(
    emitter: &mut Emitter,
    &Pushed {
        from,
        to,
        stop,
        cause,
        ..
    }: &Pushed,
    seconds: f32,
) {
    let whole = centre(to) - centre(from);
    let along = whole.normalize();
    for lane in [-0.35, 0.0, 0.35] {
        let [start, end] = [from, to].map(|square| centre(square) + along.perp() * lane);
        let streak =
            Picture::between(Cell::STREAK, start, end - along * 0.5, 0.3).tinted(WEIGHTLESS);
        emitter.emit(Particle::new(streak.faded(0.6), seconds).after(seconds * 0.25));
    }
    if cause == PushCause::Jet {
        let plume = Picture::between(
            Cell::PLUME,
            centre(from) - along * 0.3,
            centre(from) - along * 2.0,
            1.2,
        );
        emitter.emit(Particle::new(plume, seconds).flying(whole / seconds));
    }
    if stop == Some(Stop::Obstacle) {
        let sparks = Spray::new(centre(to) + along * 0.5, 5, 4.0).towards(-along);
        emitter.sparks(sparks.after(seconds * 0.8), TEXT);
    }
}

fn crash(emitter: &mut Emitter, collided: &Collided) {
    let at = centre(collided.at) + vector(collided.direction) / 2.0;
    let force = collided.mover_dice.max(collided.target_dice).min(8);
    if force == 0 {
        return emitter.smoke(Spray::new(at, 3, 1.2), 0.4, SMOKE);
    }
    let width = 0.8 + 0.15 * force as f32;
    emitter.emit(
        Particle::new(Picture::new(Cell::IMPACT, at, width).tinted(ACCENT), 0.3).growing(1.7),
    );
    emitter
        .emit(Particle::new(Picture::new(Cell::SHOCKWAVE, at, width).faded(0.7), 0.3).growing(2.4));
    emitter.sparks(Spray::new(at, 4 + 2 * force, 7.0), TRACER);
    emitter.shake(0.06 + 0.03 * force as f32);
}

/// Draws streaks that run to a breach from exactly the squares that it pulls on.
fn breach_wind(emitter: &mut Emitter, view: &View, hole: Square) {
    /// A pull with a greater radius is drawn only this far.
    const WIDEST: i32 = 8;
    const SECONDS: f32 = 0.5;
    let reached = view
        .map()
        .blast_squares(hole, view.rules().breach_radius.min(WIDEST));
    for square in
        reached.filter(|&square| square != hole && pushes::pull_at(view, hole, square) > 0)
    {
        for gust in 0..3 {
            let from = centre(square) + vec2(emitter.scatter(), emitter.scatter()) * 0.4;
            let whole = centre(hole) - from;
            let streak =
                Picture::between(Cell::STREAK, from, from + whole.normalize_or_zero(), 0.3)
                    .tinted(TEXT);
            let particle = Particle::new(streak.faded(0.55), SECONDS).flying(whole / SECONDS);
            emitter.emit(particle.after(0.3 * gust as f32));
        }
    }
    emitter.emit(
        Particle::new(
            Picture::new(Cell::SHOCKWAVE, centre(hole), 6.0).faded(0.6),
            SECONDS,
        )
        .growing(0.1),
    );
    emitter.smoke(Spray::new(centre(hole), 8, 3.0).after(0.2), 0.9, SMOKE);
    emitter.shake(0.3);
}
