//! Words that rise from a figure and fade, and the banner of a new round.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::actors::BoardActors;
use super::stage::{EffectStage, TransientEffect};
use crate::battle::events::{Changed, *};
use crate::battle::{BattleEvent, DamageSource, Deed};
use crate::game::board::{BoardView, centre};
use crate::game::egui::{self, Align2, Color32, LayerId};
use crate::game::frame::{Egui, Phase};
use crate::game::play::{EventBegan, Session};
use crate::game::settings::Settings;
use crate::game::theme::{self, ACCENT, BAD, DIM, Faded, GOOD, SPACE, TEXT};
use crate::level::{Body, Level};
use crate::rules::Number;

const SECONDS: f32 = 1.2;

#[derive(Component)]
#[require(TransientEffect)]
struct Caption {
    /// Where the caption starts, or `None` for a banner across the board.
    at: Option<Vec2>,
    text: String,
    colour: Color32,
    size: f32,
    seconds: f32,
    /// This runs from 0 to 1. While it is negative, the caption is waiting for its turn.
    age: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tick.in_set(EffectStage::Tick))
        .add_systems(Update, say.in_set(EffectStage::Spawn))
        .add_systems(Update, show.in_set(Phase::Store));
}

fn tick(mut commands: Commands, time: Res<Time>, captions: Query<(Entity, &mut Caption)>) {
    for (entity, mut caption) in captions {
        caption.age += time.delta_secs() / caption.seconds;
        if caption.age >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn say(
    mut commands: Commands,
    mut events: MessageReader<EventBegan>,
    actors: BoardActors,
    session: Res<Session>,
    captions: Query<&Caption>,
) {
    /// The delay between two captions that are near each other, as a fraction of a caption's life.
    const GAP: f32 = 0.4;
    let mut others: Vec<_> = captions
        .iter()
        .filter_map(|caption| Some((caption.at?, caption.age)))
        .collect();
    for began in events.read() {
        if let BattleEvent::Round(RoundBegan { round }) = began.event {
            let text = format!("Round {round}");
            commands.spawn(Caption {
                at: None,
                text,
                colour: TEXT,
                size: 32.0,
                seconds: began.seconds,
                age: 0.0,
            });
        }
        let Some((text, colour)) = words(session.view.level(), &began.event) else {
            continue;
        };
        let (at, delay) = match &began.event {
            BattleEvent::Attack(roll) => (Some(centre(roll.at)), began.seconds * 0.7),
            BattleEvent::Arrive(Arrived { at, .. }) | BattleEvent::Escape(Escaped { at, .. }) => {
                (Some(centre(*at)), 0.0)
            }
            event => (actors.place_of(event), 0.0),
        };
        let Some(at) = at else { continue };
        let near = others
            .iter()
            .filter(|other| (other.0 - at).abs().cmple(vec2(3.0, 2.0)).all());
        let age = near
            .map(|other| other.1 - GAP)
            .fold(-delay / SECONDS, f32::min);
        // A caption that would appear too late is left out.
        if age > -1.5 {
            let is_wound = matches!(
                began.event,
                BattleEvent::Damage(Damaged {
                    who: Body::Combatant(_),
                    severity: Some(_),
                    ..
                })
            );
            let size = if is_wound { 28.0 } else { 16.0 };
            commands.spawn(Caption {
                at: Some(at),
                text,
                colour,
                size,
                seconds: SECONDS,
                age,
            });
            others.push((at, age));
        }
    }
}

fn words(level: &Level, event: &BattleEvent) -> Option<(String, Color32)> {
    let (text, colour) = match *event {
        BattleEvent::HouseRule(RuleFired { rule, .. })
        | BattleEvent::Change(Changed {
            rule,
            number: Number::Hits | Number::Damage | Number::Fragments | Number::Push,
            ..
        }) => (level.house_rules.rule(rule).name.as_str(), theme::RULE),
        BattleEvent::Heal(Healed { gained, .. }) => return Some((format!("+{gained}"), GOOD)),
        BattleEvent::Ability(used) if used.has_failed() => ("Fails", DIM),
        BattleEvent::Ability(used) => {
            (level.house_rules.rule(used.rule).name.as_str(), theme::RULE)
        }
        BattleEvent::Halt(_) => ("Stopped", TEXT),
        BattleEvent::Revive(_) => ("Revived", GOOD),
        BattleEvent::Give(given) => {
            return Some((format!("+ {}", level.weapon(given.weapon).name), GOOD));
        }
        BattleEvent::Take(taken) => {
            return Some((format!("- {}", level.weapon(taken.weapon).name), TEXT));
        }
        BattleEvent::Arrive(_) => ("Arrives", TEXT),
        BattleEvent::Escape(_) => ("Escapes", GOOD),
        BattleEvent::Damage(Damaged {
            who: Body::Object(_),
            damage,
            ..
        }) => return Some((format!("-{damage}"), TEXT)),
        BattleEvent::Damage(Damaged {
            severity: Some(_),
            damage,
            ..
        }) => return Some((format!("-{damage}"), BAD)),
        BattleEvent::Stun(Stunned { lost: 1.., .. }) => ("Stunned", TEXT),
        BattleEvent::Attack(ref roll) if roll.critical => ("Critical!", ACCENT),
        BattleEvent::Attack(ref roll) if roll.hits == 0 => ("Miss", DIM),
        BattleEvent::Damage(_) => ("No damage", DIM),
        BattleEvent::Dodge(Dodged { degrees: 0, .. }) => ("Dodge fails", DIM),
        BattleEvent::Dodge(_) => ("Dodge", GOOD),
        BattleEvent::Dive(_) => ("Dive", GOOD),
        BattleEvent::ArmourWrecked(_) => ("Armour wrecked", ACCENT),
        BattleEvent::Knockdown(_) => ("Knocked down", ACCENT),
        BattleEvent::Resist(ResistRolled { needed, roll, .. }) if roll <= needed => {
            ("Resists", GOOD)
        }
        BattleEvent::Collision(Collided {
            who: Body::Combatant(_),
            mover_dice: 0,
            ..
        }) => ("Feet first", GOOD),
        BattleEvent::Breach(_) => ("Hull breach!", BAD),
        BattleEvent::Reload(_) => ("Reload", TEXT),
        BattleEvent::Unseen(HalfSeen { who: None, .. }) => ("Under fire!", BAD),
        BattleEvent::Out(Fell {
            cause: DamageSource::Void,
            ..
        }) => ("Lost to the void", BAD),
        BattleEvent::Deed(DeedDone { deed, .. }) => match deed {
            Deed::Aim => ("Aim", TEXT),
            Deed::DigIn => ("Digs in", TEXT),
            Deed::Boots => ("Boots", TEXT),
            Deed::TotalDefence => ("Defends", TEXT),
            Deed::Spot => ("Searches", TEXT),
            Deed::CallOut => ("Calls out", TEXT),
            Deed::Hide => ("Hides", TEXT),
            Deed::StandUp | Deed::DropProne | Deed::Nothing => return None,
        },
        BattleEvent::Round(_)
        | BattleEvent::Initiative(_)
        | BattleEvent::Opening(_)
        | BattleEvent::Activation(_)
        | BattleEvent::Stun(_)
        | BattleEvent::Move(_)
        | BattleEvent::Attack(_)
        | BattleEvent::Evaded(_)
        | BattleEvent::Unseen(_)
        | BattleEvent::Out(_)
        | BattleEvent::Stray(_)
        | BattleEvent::Resupply(_)
        | BattleEvent::Unload(_)
        | BattleEvent::Suppression(_)
        | BattleEvent::Nerve(_)
        | BattleEvent::Throw(_)
        | BattleEvent::Blast(_)
        | BattleEvent::Smoke(_)
        | BattleEvent::SmokeCleared(_)
        | BattleEvent::Push(_)
        | BattleEvent::Resist(_)
        | BattleEvent::StandingOrder(_)
        | BattleEvent::Spot(_)
        | BattleEvent::Collision(_)
        | BattleEvent::Jet(_)
        | BattleEvent::Door(_)
        | BattleEvent::Use(_)
        | BattleEvent::Destroyed(_)
        | BattleEvent::Sighted(_)
        | BattleEvent::LostSight(_)
        | BattleEvent::Tag(_)
        | BattleEvent::Untag(_)
        | BattleEvent::Hold(_)
        | BattleEvent::Goal(_)
        | BattleEvent::Over(_)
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
        | BattleEvent::Place(_)
        | BattleEvent::RefereeMove(_)
        | BattleEvent::RefereeHp(_) => return None,
    };
    Some((text.into(), colour))
}

fn show(egui: Res<Egui>, view: Res<BoardView>, settings: Res<Settings>, captions: Query<&Caption>) {
    /// The least distance from the edge of the board to the middle of a caption.
    const MARGIN: egui::Vec2 = egui::vec2(60.0, 16.0);
    let painter = egui
        .layer_painter(LayerId::background())
        .with_clip_rect(view.space);
    for caption in &captions {
        egui.request_repaint();
        if caption.age < 0.0 {
            continue;
        }
        let (at, opacity) = match caption.at {
            Some(at) => {
                let rise = if settings.reduced_motion {
                    2.3 - caption.size / 24.0
                } else {
                    1.0 + 1.6 * caption.age
                };
                let at = view.to_screen(at) - egui::vec2(0.0, rise * view.square.max(34.0));
                (
                    at.max(view.space.min + MARGIN).min(view.space.max - MARGIN),
                    (4.0 * (1.0 - caption.age)).min(1.0),
                )
            }
            None => {
                let opacity = ((caption.age * PI).sin() * 2.5).min(1.0);
                let band = egui::Rect::from_center_size(
                    view.space.center(),
                    egui::vec2(view.space.width(), 60.0),
                );
                painter.rect_filled(band, 0.0, SPACE.faded(0.85 * opacity));
                (band.center(), opacity)
            }
        };
        let outline =
            [[-1.5, -1.0], [1.5, -1.0], [-1.5, 1.5], [1.5, 1.5]].map(|shift| (shift, SPACE));
        let bold = [[0.0, 0.0], [0.7, 0.0]].map(|shift| (shift, caption.colour));
        for (shift, colour) in outline.into_iter().chain(bold) {
            let font = theme::font(caption.size);
            painter.text(
                at + shift.into(),
                Align2::CENTER_CENTER,
                &caption.text,
                font,
                colour.faded(opacity),
            );
        }
    }
}
