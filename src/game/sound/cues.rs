//! Which sounds go with each event, and with the interface. Like the effects, they follow the viewer's own log.

use bevy::prelude::*;

use super::Sound;
use super::sounds::PlaySound;
use crate::battle::events::*;
use crate::battle::{BattleEvent, DamageSource, Deed, Mode, Stop};
use crate::game::art::looks::WeaponKind;
use crate::game::board::BoardView;
use crate::game::board::tiling::wobble;
use crate::game::effects::{BoardActors, EffectStage, Salvo};
use crate::game::frame::{Egui, Phase};
use crate::game::play::{EventBegan, FLIGHT_SECONDS, Session};
use crate::level::{Body, CombatantId, Level};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (play_event_sounds, play_decision_sounds).in_set(EffectStage::Spawn),
    )
    .add_systems(Update, play_click_sounds.in_set(Phase::Store));
}

fn play_click_sounds(egui: Res<Egui>, mut sounds: MessageWriter<PlaySound>) {
    if egui.interaction_snapshot(|interaction| interaction.clicked.is_some()) {
        sounds.write(PlaySound::new(Sound::Click));
    }
}

/// Plays a chime when the player's turn comes, and an alarm when the player must defend.
fn play_decision_sounds(
    session: Res<Session>,
    mut sounds: MessageWriter<PlaySound>,
    mut last: Local<Option<(CombatantId, bool)>>,
) {
    let Some(who) = session
        .view
        .decider()
        .filter(|_| !session.playback.is_busy())
    else {
        return;
    };
    let is_attacked = session.view.question().is_some();
    let decision = (who.id(), is_attacked);
    if last.replace(decision) != Some(decision) && session.own_decider().is_some() {
        sounds.write(PlaySound::new(if is_attacked {
            Sound::Alarm
        } else {
            Sound::Turn
        }));
    }
}

fn play_event_sounds(
    mut events: MessageReader<EventBegan>,
    mut sounds: MessageWriter<PlaySound>,
    actors: BoardActors,
    session: Res<Session>,
    board: Res<BoardView>,
    time: Res<Time<Virtual>>,
) {
    /// How far to one side a sound at the edge of the board is.
    const WIDEST_PAN: f32 = 0.7;
    for began in events.read() {
        let place = actors
            .place_of(&began.event)
            .map_or(board.space.center(), |place| board.to_screen(place));
        let pan = ((place.x - board.space.center().x) * 2.0 / board.space.width().max(1.0))
            .clamp(-1.0, 1.0)
            * WIDEST_PAN;
        let cues = cues(&session, &actors, began);
        let is_repeated = cues.len() > 1;
        for (number, (sound, delay)) in (0..).zip(cues) {
            // No two rounds or steps sound quite alike.
            let pitch = if is_repeated {
                1.0 + 0.05 * wobble(number, 3)
            } else {
                1.0
            };
            sounds.write(PlaySound {
                sound,
                delay: delay / time.relative_speed().max(0.5),
                pan,
                pitch,
            });
        }
    }
}

fn of_weapon(weapon: WeaponKind) -> Sound {
    match weapon {
        WeaponKind::Pistol => Sound::Pistol,
        WeaponKind::Smg => Sound::Smg,
        WeaponKind::Rifle => Sound::Rifle,
        WeaponKind::Heavy => Sound::Heavy,
        WeaponKind::Shotgun => Sound::Shotgun,
        WeaponKind::Energy => Sound::Energy,
        WeaponKind::Blade => Sound::Blade,
        WeaponKind::Fists => Sound::Fists,
    }
}

/// Returns an event's sounds, each with its delay in seconds at the usual speed.
fn cues(session: &Session, actors: &BoardActors, began: &EventBegan) -> Vec<(Sound, f32)> {
    let level = session.view.level();
    let mut cues = Vec::new();
    if let Some(salvo) = Salvo::of(level, actors, &began.event) {
        cues.extend(
            began
                .round_times(salvo.rounds)
                .map(|delay| (of_weapon(salvo.weapon), delay)),
        );
        cues.extend((salvo.hits == 0).then_some((Sound::Ricochet, FLIGHT_SECONDS)));
    }
    match began.event {
        BattleEvent::Move(Moved { ref path, .. }) => {
            let steps = path.len().min(4);
            cues.extend(
                (0..steps).map(|step| (Sound::Step, began.seconds * step as f32 / steps as f32)),
            );
        }
        BattleEvent::Attack(ref roll) => {
            cues.extend(
                roll.mode
                    .is_strike()
                    .then(|| (of_weapon(WeaponKind::of(level, roll.weapon)), 0.0)),
            );
            cues.extend(
                (roll.mode == Mode::Overbear && roll.hits > 0)
                    .then_some((Sound::Thud, began.seconds / 2.0)),
            );
            cues.extend(roll.critical.then_some((Sound::Critical, FLIGHT_SECONDS)));
        }
        BattleEvent::Push(Pushed { stop, .. }) => {
            cues.push((Sound::Push, 0.0));
            cues.extend(
                (stop == Some(Stop::Obstacle)).then_some((Sound::Thud, began.seconds * 0.8)),
            );
        }
        BattleEvent::Over(_) if session.replay.is_none() => {
            cues.push((
                if session.is_won() {
                    Sound::Victory
                } else {
                    Sound::Defeat
                },
                0.0,
            ));
        }
        ref event => cues.extend(single(level, event).map(|sound| (sound, 0.0))),
    }
    cues
}

fn single(level: &Level, event: &BattleEvent) -> Option<Sound> {
    Some(match *event {
        BattleEvent::Round(_) => Sound::Round,
        BattleEvent::Unseen(_) => Sound::Distant,
        BattleEvent::Damage(
            Damaged { severity: None, .. }
            | Damaged {
                who: Body::Object(_),
                ..
            },
        ) => Sound::Armour,
        BattleEvent::Collision(collided) if collided.injuries().next().is_some() => Sound::Crash,
        BattleEvent::Door(_) => Sound::Door,
        BattleEvent::Use(_) => Sound::Console,
        BattleEvent::Destroyed(Destroyed {
            cause: DamageSource::Void,
            ..
        }) => Sound::Void,
        BattleEvent::Destroyed(Destroyed { object, .. }) if level.object(object).is_pane() => {
            Sound::Smash
        }
        BattleEvent::Destroyed(_) => Sound::Wreck,
        BattleEvent::Breach(_) => Sound::Breach,
        BattleEvent::Damage(_) => Sound::Hit,
        BattleEvent::ArmourWrecked(_) => Sound::Wreck,
        BattleEvent::Out(Fell {
            cause: DamageSource::Void,
            ..
        }) => Sound::Void,
        BattleEvent::Out(_) => Sound::Fall,
        BattleEvent::Knockdown(_)
        | BattleEvent::Deed(DeedDone {
            deed: Deed::DropProne,
            ..
        }) => Sound::Thud,
        BattleEvent::Dodge(_) | BattleEvent::Dive(_) => Sound::Dodge,
        BattleEvent::Reload(_) => Sound::Reload,
        BattleEvent::Throw(_) => Sound::Throw,
        BattleEvent::Blast(Exploded { weapon, .. }) => match level.weapon(weapon).grenade()? {
            grenade if grenade.fragments > 0 => Sound::Blast,
            grenade if grenade.has_area_effect() => Sound::Concussion,
            _ => return None,
        },
        BattleEvent::Smoke(_) => Sound::Smoke,
        BattleEvent::Deed(DeedDone {
            deed: Deed::Aim, ..
        }) => Sound::Aim,
        BattleEvent::Deed(DeedDone {
            deed: Deed::Boots, ..
        }) => Sound::Boots,
        BattleEvent::Deed(DeedDone {
            deed: Deed::DigIn | Deed::StandUp,
            ..
        }) => Sound::Step,
        BattleEvent::Deed(_)
        | BattleEvent::Initiative(_)
        | BattleEvent::Opening(_)
        | BattleEvent::Activation(_)
        | BattleEvent::Stun(_)
        | BattleEvent::Move(_)
        | BattleEvent::Attack(_)
        | BattleEvent::Evaded(_)
        | BattleEvent::Heal(_)
        | BattleEvent::Stray(_)
        | BattleEvent::Resupply(_)
        | BattleEvent::Unload(_)
        | BattleEvent::Suppression(_)
        | BattleEvent::Nerve(_)
        | BattleEvent::SmokeCleared(_)
        | BattleEvent::Push(_)
        | BattleEvent::Resist(_)
        | BattleEvent::StandingOrder(_)
        | BattleEvent::Spot(_)
        | BattleEvent::Collision(_)
        | BattleEvent::Jet(_)
        | BattleEvent::Sighted(_)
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
        | BattleEvent::Ability(_)
        | BattleEvent::Halt(_)
        | BattleEvent::Revive(_)
        | BattleEvent::Place(_)
        | BattleEvent::Give(_)
        | BattleEvent::Take(_)
        | BattleEvent::RefereeMove(_)
        | BattleEvent::RefereeHp(_) => return None,
    })
}
