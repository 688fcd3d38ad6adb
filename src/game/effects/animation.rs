//! Animates figures as events are shown. A figure takes from an event only what the event states, until the next view
//! replaces that.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::particles::ease_out;
use super::stage::EffectStage;
use crate::battle::events::*;
use crate::battle::events::{Placed, Revived};
use crate::battle::{BattleEvent, CombatantState, DamageSource, Deed, Mode};
use crate::game::board::figures::{AnimationFrame, Figure};
use crate::game::board::{ShownBoard, centre, vector};
use crate::game::frame::Phase;
use crate::game::play::{EventBegan, Session};
use crate::game::settings::Settings;
use crate::grid::Square;

#[derive(Component)]
struct Motion {
    kind: MotionKind,
    seconds: f32,
    age: f32,
}

enum MotionKind {
    /// A walk along these squares, from the first to the last.
    Walk(Vec<Square>),
    Slide {
        from: Square,
    },
    Fire {
        rounds: i32,
    },
    Lunge,
    Flinch,
    Weave,
    Topple,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        stop.run_if(resource_changed::<ShownBoard>)
            .in_set(Phase::Stage),
    )
    .add_systems(Update, tick.in_set(EffectStage::Tick))
    .add_systems(Update, spawn_new_figures.in_set(EffectStage::Enter))
    .add_systems(Update, (act, perform).chain().in_set(EffectStage::Move));
}

fn stop(mut commands: Commands, moving: Query<Entity, With<Motion>>) {
    for entity in moving {
        commands.entity(entity).try_remove::<Motion>();
    }
}

fn tick(time: Res<Time>, motions: Query<&mut Motion>) {
    for mut motion in motions {
        motion.age += time.delta_secs();
    }
}

/// Spawns figures for the combatants that have only now come into sight.
fn spawn_new_figures(
    mut commands: Commands,
    mut events: MessageReader<EventBegan>,
    session: Res<Session>,
    figures: Query<&Figure>,
) {
    let level = session.view.level();
    let mut entered = Vec::new();
    for began in events
        .read()
        .filter(|began| began.revision == session.revision)
    {
        let (BattleEvent::Move(Moved { who, from: at, .. })
        | BattleEvent::Arrive(Arrived { who, at })
        | BattleEvent::Revive(Revived { who, at, .. })
        | BattleEvent::Sighted(Sighted { who, at })) = began.event
        else {
            continue;
        };
        if !entered.contains(&who) && figures.iter().all(|figure| figure.combatant.id() != who) {
            let mut combatant = began
                .subject
                .unwrap_or_else(|| CombatantState::fresh(level, who))
                .placed(at);
            combatant.health.out = false;
            combatant.health.away = None;
            commands.spawn(Figure::bundle(level, combatant));
            entered.push(who);
        }
    }
}

fn act(
    mut commands: Commands,
    mut events: MessageReader<EventBegan>,
    session: Res<Session>,
    mut figures: Query<(Entity, &mut Figure)>,
) {
    for began in events
        .read()
        .filter(|began| began.revision == session.revision)
    {
        let subject = began.event.subject();
        let Some((entity, mut figure)) = figures
            .iter_mut()
            .find(|(_, figure)| Some(figure.combatant.id()) == subject)
        else {
            continue;
        };
        if matches!(
            began.event,
            BattleEvent::LostSight(_)
                | BattleEvent::Escape(_)
                | BattleEvent::Out(Fell {
                    cause: DamageSource::Void,
                    ..
                })
        ) {
            commands.entity(entity).try_despawn();
        } else if let Some(kind) = apply_event(&mut figure.combatant, &began.event) {
            commands.entity(entity).try_insert(Motion {
                kind,
                seconds: began.seconds,
                age: 0.0,
            });
        }
    }
}

fn apply_event(actor: &mut CombatantState, event: &BattleEvent) -> Option<MotionKind> {
    match *event {
        BattleEvent::Move(Moved { from, ref path, .. }) => {
            actor.position.0 = *path.last()?;
            actor.pose.facing = actor.at() - from;
            Some(MotionKind::Walk(
                [from].iter().chain(path.iter()).copied().collect(),
            ))
        }
        BattleEvent::Place(Placed { at, .. }) => Some(MotionKind::Slide {
            from: std::mem::replace(&mut actor.position.0, at),
        }),
        BattleEvent::Revive(Revived { at, hp, .. }) => {
            actor.position.0 = at;
            actor.health.hp = hp;
            actor.health.out = false;
            actor.posture.prone = true;
            None
        }
        BattleEvent::Ability(used) => {
            (used.target.is_some() || used.at.is_some()).then_some(MotionKind::Lunge)
        }
        BattleEvent::Sighted(Sighted { at, .. }) => {
            actor.position.0 = at;
            None
        }
        BattleEvent::Push(Pushed {
            from, to, drift, ..
        }) => {
            actor.position.0 = to;
            actor.drift.per_round = drift;
            Some(MotionKind::Slide { from })
        }
        BattleEvent::Dive(Dived { from, to, .. }) => {
            actor.position.0 = to;
            actor.posture.prone = true;
            Some(MotionKind::Slide { from })
        }
        BattleEvent::Attack(ref roll) => {
            actor.pose.facing = roll.at - roll.from;
            if roll.mode != Mode::Overbear {
                actor.pose.in_hand = roll.weapon;
            }
            Some(if roll.mode.is_gunfire() {
                MotionKind::Fire {
                    rounds: roll.rounds,
                }
            } else {
                MotionKind::Lunge
            })
        }
        BattleEvent::Suppression(Suppressed {
            at, weapon, rounds, ..
        }) => {
            actor.pose.facing = at - actor.at();
            actor.pose.in_hand = weapon;
            Some(MotionKind::Fire { rounds })
        }
        BattleEvent::Jet(Jetted {
            weapon,
            direction,
            rounds,
            ..
        }) => {
            actor.pose.facing = -direction;
            actor.pose.in_hand = weapon;
            Some(MotionKind::Fire { rounds })
        }
        BattleEvent::Throw(Thrown { at, .. })
        | BattleEvent::Use(ConsoleUsed { at, .. })
        | BattleEvent::Door(DoorMoved { at, .. }) => {
            actor.pose.facing = at - actor.at();
            Some(MotionKind::Lunge)
        }
        BattleEvent::Damage(Damaged { hp, severity, .. }) => {
            actor.health.hp = hp;
            severity.map(|_| MotionKind::Flinch)
        }
        BattleEvent::Heal(Healed { hp, .. }) => {
            actor.health.hp = hp;
            None
        }
        BattleEvent::Dodge(_) => Some(MotionKind::Weave),
        BattleEvent::Knockdown(_)
        | BattleEvent::Deed(DeedDone {
            deed: Deed::DropProne,
            ..
        }) => {
            actor.posture.prone = true;
            None
        }
        BattleEvent::Out(_) => {
            actor.health.out = true;
            Some(MotionKind::Topple)
        }
        BattleEvent::Deed(_)
        | BattleEvent::Round(_)
        | BattleEvent::Initiative(_)
        | BattleEvent::Opening(_)
        | BattleEvent::Activation(_)
        | BattleEvent::Stun(_)
        | BattleEvent::Evaded(_)
        | BattleEvent::Unseen(_)
        | BattleEvent::ArmourWrecked(_)
        | BattleEvent::Reload(_)
        | BattleEvent::Stray(_)
        | BattleEvent::Resupply(_)
        | BattleEvent::Unload(_)
        | BattleEvent::Nerve(_)
        | BattleEvent::Blast(_)
        | BattleEvent::Smoke(_)
        | BattleEvent::SmokeCleared(_)
        | BattleEvent::Resist(_)
        | BattleEvent::StandingOrder(_)
        | BattleEvent::Spot(_)
        | BattleEvent::Collision(_)
        | BattleEvent::Destroyed(_)
        | BattleEvent::Breach(_)
        | BattleEvent::LostSight(_)
        | BattleEvent::Tag(_)
        | BattleEvent::Untag(_)
        | BattleEvent::Hold(_)
        | BattleEvent::Goal(_)
        | BattleEvent::Escape(_)
        | BattleEvent::Over(_)
        | BattleEvent::Arrive(_)
        | BattleEvent::HouseRule(_)
        | BattleEvent::Chance(_)
        | BattleEvent::Change(_)
        | BattleEvent::Set(_)
        | BattleEvent::Say(_)
        | BattleEvent::Gravity(_)
        | BattleEvent::Terrain(_)
        | BattleEvent::Runaway(_)
        | BattleEvent::Decline(_)
        | BattleEvent::StandingAnswer(_)
        | BattleEvent::Dice(_)
        | BattleEvent::Roll(_)
        | BattleEvent::Count(_)
        | BattleEvent::Halt(_)
        | BattleEvent::Give(_)
        | BattleEvent::Take(_)
        | BattleEvent::RefereeMove(_)
        | BattleEvent::RefereeHp(_) => None,
    }
}

fn perform(
    mut commands: Commands,
    settings: Res<Settings>,
    figures: Query<(Entity, &mut Figure, &Motion)>,
) {
    for (entity, mut figure, motion) in figures {
        let t = motion.age / motion.seconds;
        if t >= 1.0 {
            figure.animation = default();
            commands.entity(entity).try_remove::<Motion>();
            continue;
        }
        let animation = motion.kind.at(t, &figure.combatant);
        figure.animation = if settings.reduced_motion {
            AnimationFrame {
                offset: Vec2::ZERO,
                lean: 0.0,
                ..animation
            }
        } else {
            animation
        };
    }
}

impl MotionKind {
    /// Returns the animation's state at time `t`, which runs from 0 to 1.
    fn at(&self, t: f32, actor: &CombatantState) -> AnimationFrame {
        let home = centre(actor.at());
        let facing = vector(actor.pose.facing).normalize_or_zero();
        let forward = if facing.x < 0.0 { -1.0 } else { 1.0 };
        let swing = (t * PI).sin();
        match *self {
            Self::Walk(ref squares) => {
                let along = t * (squares.len() - 1) as f32;
                let step = (along as usize).min(squares.len() - 2);
                let place =
                    centre(squares[step]).lerp(centre(squares[step + 1]), along - step as f32);
                let bounce = Vec2::NEG_Y * 0.1 * (along * PI).sin().abs();
                AnimationFrame {
                    offset: place - home + bounce,
                    lean: 0.15 * forward * swing,
                    ..default()
                }
            }
            Self::Slide { from } => {
                let whole = centre(from) - home;
                AnimationFrame {
                    offset: whole * (1.0 - ease_out(t)),
                    lean: -0.6 * whole.normalize_or_zero().x * swing,
                    ..default()
                }
            }
            Self::Fire { rounds } => {
                let kick = (t * PI * rounds.min(5) as f32).sin().abs();
                AnimationFrame {
                    offset: -facing * 0.09 * kick,
                    lean: -0.1 * forward * kick,
                    is_aiming: true,
                    hurt: 0.0,
                }
            }
            Self::Lunge => AnimationFrame {
                offset: facing * 0.45 * swing,
                lean: 0.3 * forward * swing,
                is_aiming: true,
                hurt: 0.0,
            },
            Self::Flinch => AnimationFrame {
                lean: -0.35 * forward * (1.0 - t),
                hurt: 1.0 - t,
                ..default()
            },
            Self::Weave => AnimationFrame {
                offset: Vec2::X * 0.2 * (t * TAU).sin(),
                lean: 0.3 * (t * TAU).sin(),
                ..default()
            },
            // The figure is already drawn lying down, so the fall starts with it rotated back upright.
            Self::Topple => AnimationFrame {
                lean: forward * PI / 2.0 * (1.0 - t * t),
                hurt: 1.0 - t,
                ..default()
            },
        }
    }
}
