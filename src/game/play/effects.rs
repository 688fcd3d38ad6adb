//! The picture of the event being played back: tracers, grenades, slides and rising figures.

use crate::battle::events::*;
use std::f32::consts::{PI, TAU};

use super::playback::{Playback, Playing};
use crate::battle::{BattleEvent, Fall, Fighter, Mode, View};
use crate::game::art::Sprite;
use crate::game::board::figures::{vector, weapon_sprite};
use crate::game::board::tiling::wobble;
use crate::game::board::{Canvas, smoke};
use crate::game::egui::{Align2, Color32, Pos2, Rect, Stroke, Vec2, vec2};
use crate::game::theme::{self, ACCENT, Faded, LOW_GRAVITY, SPACE, TEXT, WEIGHTLESS};
use crate::grid::{Map, Square, Terrain};
use crate::level::ArmId;

const TRACER: Color32 = Color32::from_rgb(255, 214, 130);

fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t) * (1.0 - t)
}

/// Where a figure is drawn, which is between squares while it walks, slides or lunges.
pub fn position(canvas: &Canvas, playback: &Playback, fighter: &Fighter, still: bool) -> Pos2 {
    let here = canvas.centre(fighter.at());
    let Some(Playing { event, progress: t }) = playback
        .current
        .as_ref()
        .filter(|playing| !still && playing.event.subject() == Some(fighter.id()))
    else {
        return here;
    };
    match event {
        BattleEvent::Move(Moved { from, path, .. }) if !path.is_empty() => {
            let along = t * path.len() as f32;
            let step = (along as usize).min(path.len() - 1);
            canvas
                .centre(if step == 0 { *from } else { path[step - 1] })
                .lerp(canvas.centre(path[step]), along - step as f32)
        }
        BattleEvent::Push(Pushed { from, to, .. }) | BattleEvent::Dive(Dived { from, to, .. }) => {
            canvas.centre(*from).lerp(canvas.centre(*to), ease_out(*t))
        }
        BattleEvent::Attack(roll) => {
            let lunge = if roll.mode.is_gunfire() {
                -0.07 * (t * PI * roll.rounds.min(5) as f32).sin().abs()
            } else {
                0.45 * (t * PI).sin()
            };
            here + vector(roll.at - roll.from).normalized() * canvas.size * lunge
        }
        BattleEvent::Damage(Damaged {
            severity: Some(_), ..
        })
        | BattleEvent::Dodge(_) => {
            here + vec2((t * TAU * 2.0).sin() * (1.0 - t) * canvas.size * 0.12, 0.0)
        }
        _ => here,
    }
}

/// With `still`, for reduced motion, nothing travels: lines and marks simply show for a moment.
pub fn draw(canvas: &Canvas, view: &View, playback: &Playback, still: bool) {
    if let Some(Playing { event, progress }) = &playback.current {
        event_picture(
            canvas,
            view,
            playback,
            event,
            if still { 0.55 } else { *progress },
        );
    }
    for caption in playback
        .captions
        .iter()
        .filter(|caption| caption.age >= 0.0)
    {
        let rise = if still {
            0.6 + 0.7 * f32::from(!caption.large)
        } else {
            0.4 + 1.7 * caption.age
        };
        let at = canvas.centre(caption.at) - vec2(0.0, rise * canvas.size.max(34.0));
        let font = theme::font(if caption.large { 26.0 } else { 15.0 });
        let opacity = (4.0 * (1.0 - caption.age)).min(1.0);
        let write = |shift: Vec2, colour: Color32| {
            canvas.painter.text(
                at + shift,
                Align2::CENTER_CENTER,
                &caption.text,
                font.clone(),
                colour.faded(opacity),
            )
        };
        for corner in [
            vec2(-1.5, -1.0),
            vec2(1.5, -1.0),
            vec2(-1.5, 1.5),
            vec2(1.5, 1.5),
        ] {
            write(corner, SPACE);
        }
        write(Vec2::ZERO, caption.colour);
        write(vec2(0.6, 0.0), caption.colour);
    }
}

/// The smoke as the events shown so far have left it.
pub fn clouds(canvas: &Canvas, view: &View, playback: &Playback, time: f32, still: bool) {
    let mut clouds: Vec<_> = view.clouds().map(|cloud| (cloud, 1.0)).collect();
    let finished = playback.shown.iter().map(|event| (event, 1.0));
    let current = playback
        .current
        .iter()
        .map(|playing| (&playing.event, if still { 1.0 } else { playing.progress }));
    for (event, t) in finished.chain(current) {
        match event {
            BattleEvent::Smoke(cloud) => clouds.push((cloud.clone(), ease_out(t))),
            BattleEvent::SmokeCleared(gone) => {
                let clearing = clouds.iter_mut().filter(|(cloud, _)| {
                    cloud.at == gone.at && cloud.last_round == gone.last_round
                });
                for (_, grown) in clearing {
                    *grown = 1.0 - t;
                }
            }
            _ => {}
        }
    }
    for (cloud, grown) in clouds.iter() {
        smoke::cloud(canvas, cloud, *grown, time);
    }
}

fn event_picture(canvas: &Canvas, view: &View, playback: &Playback, event: &BattleEvent, t: f32) {
    let subject = event.subject().and_then(|who| playback.place_of(who));
    match (event, subject) {
        (BattleEvent::Attack(roll), _) if matches!(roll.mode, Mode::Shot | Mode::Burst) => {
            let cloud = view.level().arm(roll.weapon).shell().is_some();
            let rounds = if cloud {
                (6 * roll.rounds).min(24).max(roll.hits.min(24))
            } else {
                roll.rounds
            };
            Salvo {
                from: roll.from,
                at: roll.at,
                weapon: roll.weapon,
                rounds,
                hits: roll.hits,
                salt: roll.roll,
            }
            .draw(canvas, view, t);
        }
        (BattleEvent::Attack(roll), _) if roll.hits > 0 && t > 0.4 => canvas.sprite(
            Sprite::SPARK,
            canvas.centre(roll.at),
            1.6 - t,
            t,
            Color32::WHITE,
        ),
        (
            &BattleEvent::Suppression(Suppressed {
                weapon, at, rounds, ..
            }),
            Some(from),
        ) => Salvo {
            from,
            at,
            weapon,
            rounds,
            hits: 0,
            salt: 0,
        }
        .draw(canvas, view, t),
        (
            &BattleEvent::Evaded(Evaded {
                target,
                weapon,
                rounds,
                ..
            }),
            Some(from),
        ) if view.level().arm(weapon).gun().is_some() => {
            Salvo {
                from,
                at: playback.place_of(target).unwrap_or(from),
                weapon,
                rounds,
                hits: 0,
                salt: 0,
            }
            .draw(canvas, view, t);
        }
        (&BattleEvent::Throw(Thrown { at, lands, .. }), Some(from)) => {
            // It flies to where it was aimed, then bounces to where it lands.
            let flight = if at == lands { 1.0 } else { 0.7 };
            let (start, end, t, height) = if t < flight {
                (from, at, t / flight, 1.3)
            } else {
                (at, lands, (t - flight) / (1.0 - flight), 0.35)
            };
            let ground = canvas.centre(start).lerp(canvas.centre(end), t);
            canvas.sprite(Sprite::SHADOW, ground, 0.4, 0.0, Color32::WHITE);
            canvas.sprite(
                Sprite::GRENADE,
                ground - vec2(0.0, (t * PI).sin() * height * canvas.size),
                0.55,
                t * 9.0,
                Color32::WHITE,
            );
        }
        (&BattleEvent::Blast(Exploded { weapon, at }), _) => blast(canvas, view, weapon, at, t),
        (&BattleEvent::Push(Pushed { from, to, .. }), _) => {
            let start = canvas.centre(from);
            let now = canvas.centre(from).lerp(canvas.centre(to), ease_out(t));
            let across = (now - start).normalized().rot90() * canvas.size * 0.25;
            for lane in [-1.0, 0.0, 1.0] {
                let behind = now - (now - start).normalized() * canvas.size * 0.45;
                canvas.painter.line_segment(
                    [start + across * lane, behind + across * lane],
                    Stroke::new(2.0, WEIGHTLESS.faded(1.0 - t)),
                );
            }
        }
        (&BattleEvent::Out(Fell { at, cause, .. }), _) => {
            let tint = if cause == Fall::Void {
                WEIGHTLESS
            } else {
                TEXT
            };
            canvas.sprite(
                Sprite::SKULL,
                canvas.centre(at),
                0.6 + 0.7 * ease_out(t),
                0.0,
                tint.faded(1.0 - t * t),
            );
        }
        (BattleEvent::Round(RoundBegan { round }), _) => {
            let space = canvas.painter.clip_rect();
            let opacity = ((t * PI).sin() * 2.5).min(1.0);
            let band = Rect::from_center_size(space.center(), vec2(space.width(), 60.0));
            canvas
                .painter
                .rect_filled(band, 0.0, SPACE.faded(0.85 * opacity));
            canvas.painter.text(
                band.center(),
                Align2::CENTER_CENTER,
                format!("Round {round}"),
                theme::font(32.0),
                TEXT.faded(opacity),
            );
        }
        _ => {}
    }
}

struct Salvo {
    from: Square,
    at: Square,
    weapon: ArmId,
    rounds: i32,
    hits: i32,
    /// Varies the spray from one attack to the next.
    salt: i32,
}

impl Salvo {
    /// One tracer a round. Hits end on the target, and misses fly past it.
    fn draw(&self, canvas: &Canvas, view: &View, t: f32) {
        let arm = view.level().arm(self.weapon);
        let target = canvas.centre(self.at);
        let colour = if weapon_sprite(self.weapon, arm) == Sprite::ENERGY {
            LOW_GRAVITY
        } else {
            TRACER
        };
        let along = vector(self.at - self.from).normalized();
        let muzzle = canvas.centre(self.from) + along * canvas.size * 0.5;
        let stagger = if self.rounds == 1 {
            0.0
        } else if arm.shell().is_some() {
            0.15
        } else {
            0.55
        };
        for round in 0..self.rounds {
            let flown = (t - stagger * round as f32 / self.rounds as f32) / (1.0 - stagger) * 1.3;
            let hit = round < self.hits;
            let spray = wobble(round, self.salt);
            let aside = if hit {
                spray * 0.18
            } else {
                spray.signum() * 0.45 + spray * 0.55
            };
            let aimed = target + along.rot90() * aside * canvas.size;
            let end = if hit {
                aimed
            } else {
                overshoot(canvas, view.map(), aimed, (aimed - muzzle).normalized())
            };
            if (0.0..1.3).contains(&flown) {
                let streak = [
                    muzzle.lerp(end, (flown - 0.35).clamp(0.0, 1.0)),
                    muzzle.lerp(end, flown.min(1.0)),
                ];
                canvas
                    .painter
                    .line_segment(streak, Stroke::new(5.0, colour.faded(0.25)));
                canvas
                    .painter
                    .line_segment(streak, Stroke::new(1.8, colour));
            }
            if hit && (0.95..1.3).contains(&flown) {
                canvas.sprite(Sprite::SPARK, end, 0.9, spray * PI, Color32::WHITE);
            }
        }
        if t < stagger + 0.2 {
            canvas.sprite(
                Sprite::FLASH,
                muzzle + along * canvas.size * 0.3,
                0.95 + 0.25 * (t * 70.0).sin(),
                along.angle(),
                Color32::WHITE,
            );
        }
    }
}

/// A few squares past the target, or the first wall.
fn overshoot(canvas: &Canvas, map: &Map, from: Pos2, along: Vec2) -> Pos2 {
    let mut points = (0..12).map(|step| from + along * canvas.size * step as f32 / 3.0);
    points
        .find(|&point| map.at(canvas.square_at(point)) == Terrain::Wall)
        .unwrap_or(from + along * canvas.size * 4.0)
}

fn blast(canvas: &Canvas, view: &View, weapon: ArmId, at: Square, t: f32) {
    let map = view.map();
    let centre = canvas.centre(at);
    let Some(grenade) = view.level().arm(weapon).grenade() else {
        return;
    };
    let colour = if grenade.fragments > 0 { ACCENT } else { TEXT };
    let reached = |square| map.is_in_blast(at, grenade.radius, square);
    if grenade.fragments == 0 && !grenade.has_shock() {
        return canvas.sprite(
            Sprite::SPARK,
            centre,
            0.5 + ease_out(t),
            t,
            Color32::WHITE.faded(1.0 - t),
        );
    }
    let front = |square: Square| {
        (1.0 - (square.distance(at) as f32 / (grenade.radius + 1) as f32 - t).abs() * 2.0).max(0.0)
    };
    canvas.fill(
        map.blast_squares(at, grenade.radius)
            .map(|s| (s, colour.faded(0.6 * front(s) * (1.0 - t)))),
    );
    for shard in 0..grenade.fragments.min(12) * 3 {
        let way = Vec2::angled(wobble(shard, at.x) * PI) * canvas.size;
        let tip =
            centre + way * grenade.radius as f32 * ease_out(t) * (0.8 + 0.25 * wobble(at.y, shard));
        if reached(canvas.square_at(tip)) {
            canvas.painter.line_segment(
                [tip - way * 0.3, tip],
                Stroke::new(1.8, TRACER.faded(1.0 - t * t)),
            );
        }
    }
    for (lag, width) in [(0.0, 5.0), (0.25, 2.5)] {
        let radius = canvas.size * (grenade.radius as f32 + 0.5) * ease_out((t - lag).max(0.0));
        let rim = |step: i32| centre + Vec2::angled(TAU * step as f32 / 48.0) * radius;
        // The shock wave is broken where a wall shades it.
        for step in (0..48)
            .filter(|&step| map.is_in_blast(at, grenade.radius + 1, canvas.square_at(rim(step))))
        {
            canvas.painter.line_segment(
                [rim(step), rim(step + 1)],
                Stroke::new(width, colour.faded(1.0 - t * t)),
            );
        }
    }
    let sprite = if grenade.fragments > 0 {
        Sprite::FIREBALL
    } else {
        Sprite::SPARK
    };
    canvas.sprite(
        sprite,
        centre,
        0.8 + 1.9 * ease_out(t),
        t,
        Color32::WHITE.faded(1.0 - t * t),
    );
}
