//! Events as someone watching would tell them, with no coordinates or dice, and where they happened.

use super::{count, heading, sentence};
use crate::battle::BattleEvent;
#[cfg(feature = "game")]
use crate::battle::Entry;
use crate::battle::events::*;
#[cfg(feature = "game")]
use crate::grid::Square;
use crate::level::{Body, Level};
use crate::rules::stun::Severity;

/// Describes an event without coordinates or dice. It falls back on [`sentence()`] where that is already plain.
pub fn plain(level: &Level, event: &BattleEvent) -> String {
    let weapon_name = |id| &level.weapon(id).name;
    let who = event.subject().map_or("", |id| &level.combatant(id).name);
    match *event {
        BattleEvent::Move(Moved {
            from,
            ref path,
            pace,
            halted,
            ..
        }) => match path.last() {
            Some(&to) if to != from => {
                let halt = if halted {
                    ", and finds the way blocked"
                } else {
                    ""
                };
                format!(
                    "{who} {} {}{halt}",
                    super::sentence::gait(pace),
                    heading(to - from)
                )
            }
            _ => format!("{who} finds the way blocked"),
        },
        BattleEvent::Dodge(Dodged { degrees: 1, .. }) => format!("{who} ducks a little"),
        BattleEvent::Dodge(Dodged { degrees: 2, .. }) => format!("{who} dodges"),
        BattleEvent::Dodge(Dodged { degrees: 3.., .. }) => format!("{who} dodges well"),
        BattleEvent::Dive(Dived { from, to, .. }) if from != to => {
            format!("{who} dives {}", heading(to - from))
        }
        BattleEvent::Suppression(Suppressed { weapon, .. }) => {
            format!("{who} lays down fire with the {}", weapon_name(weapon))
        }
        BattleEvent::Throw(Thrown {
            weapon, at, lands, ..
        }) => {
            let result = if at == lands {
                "on target"
            } else {
                "and it goes wide"
            };
            format!("{who} throws a {}, {result}", weapon_name(weapon))
        }
        BattleEvent::Blast(Exploded { weapon, .. }) => {
            format!("The {} goes off", weapon_name(weapon))
        }
        BattleEvent::Damage(Damaged {
            who: Body::Object(object),
            damage,
            hp,
            ..
        }) => {
            let object = level.name_of(object);
            match hp {
                _ if damage == 0 => format!("{object} is unmarked"),
                ..=0 => format!("{object} gives way"),
                _ => format!(
                    "{object} is dented, and has {} left",
                    count(hp, "hit point")
                ),
            }
        }
        BattleEvent::Damage(Damaged { severity: None, .. }) => format!("{who} is unhurt"),
        BattleEvent::Damage(Damaged { hp: ..=0, .. }) => format!("{who} is cut down"),
        BattleEvent::Damage(Damaged {
            severity: Some(severity),
            hp,
            ..
        }) => {
            let hurt = match severity {
                Severity::Flesh => "grazed",
                Severity::Serious => "wounded",
                Severity::Critical => "badly wounded",
                Severity::Mortal => "gravely wounded",
            };
            format!("{who} is {hurt}, and has {} left", count(hp, "hit point"))
        }
        BattleEvent::Stun(Stunned { lost: 0, .. }) => format!("{who} shrugs off the shock"),
        BattleEvent::Stun(_) => format!("{who} reels, and loses time"),
        BattleEvent::Place(_) => format!("{who} is moved"),
        BattleEvent::Ability(used) => sentence(level, &AbilityUsed { at: None, ..used }.into()),
        BattleEvent::Arrive(_) => format!("{who} arrives"),
        BattleEvent::Terrain(changed) => {
            format!("Part of the deck becomes {}", changed.terrain.name())
        }
        BattleEvent::Smoke(_) => "Smoke fills the air".into(),
        BattleEvent::SmokeCleared(_) => "The smoke clears".into(),
        BattleEvent::Sighted(_) => format!("{who} comes into sight"),
        BattleEvent::LostSight(_) => format!("{who} is out of sight"),
        _ => sentence(level, event),
    }
}

/// Returns where the last entry of a log happened: one square, or the squares that it went from and to. It reads only
/// that log, so under fog it gives nothing away.
#[cfg(feature = "game")]
pub fn places(level: &Level, log: &[Entry]) -> Vec<Square> {
    let Some(Entry { event, .. }) = log.last() else {
        return Vec::new();
    };
    let place_of = |who: Body| {
        let told = log
            .iter()
            .rev()
            .find_map(|entry| arrival(&entry.event, who));
        told.unwrap_or(match who {
            Body::Combatant(who) => level.combatant(who).start,
            Body::Object(object) => level.object(object).start,
        })
    };
    match *event {
        BattleEvent::Move(Moved { who, from, .. }) | BattleEvent::Dive(Dived { who, from, .. }) => {
            vec![from, place_of(who.into())]
        }
        BattleEvent::Push(Pushed { from, to, .. })
        | BattleEvent::Terrain(TerrainChanged { from, to, .. }) => vec![from, to],
        BattleEvent::Damage(Damaged { who, .. }) => vec![place_of(who)],
        BattleEvent::Attack(ref roll) => vec![roll.from, roll.at],
        BattleEvent::Evaded(Evaded { who, target, .. }) => {
            vec![place_of(who.into()), place_of(target.into())]
        }
        BattleEvent::Suppression(Suppressed { who, at, .. })
        | BattleEvent::Throw(Thrown { who, lands: at, .. }) => vec![place_of(who.into()), at],
        BattleEvent::Collision(Collided { at, .. })
        | BattleEvent::Door(DoorMoved { at, .. })
        | BattleEvent::Use(ConsoleUsed { at, .. })
        | BattleEvent::Destroyed(Destroyed { at, .. })
        | BattleEvent::Breach(Breached { at, .. })
        | BattleEvent::Blast(Exploded { at, .. })
        | BattleEvent::Smoke(SmokeSpread { at, .. })
        | BattleEvent::SmokeCleared(SmokeCleared { at, .. }) => vec![at],
        _ => event
            .subject()
            .map(Body::from)
            .map(place_of)
            .into_iter()
            .collect(),
    }
}

/// Returns the square that an event leaves a body on, if the event says.
#[cfg(feature = "game")]
fn arrival(event: &BattleEvent, who: Body) -> Option<Square> {
    let place = match *event {
        BattleEvent::Push(pushed) => return (pushed.who == who).then_some(pushed.to),
        BattleEvent::Move(Moved { from, ref path, .. }) => *path.last().unwrap_or(&from),
        BattleEvent::Dive(Dived { to: at, .. })
        | BattleEvent::Sighted(Sighted { at, .. })
        | BattleEvent::LostSight(LostSight { at, .. })
        | BattleEvent::Arrive(Arrived { at, .. })
        | BattleEvent::Place(Placed { at, .. })
        | BattleEvent::Revive(Revived { at, .. })
        | BattleEvent::RefereeMove(MovedByReferee { to: at, .. })
        | BattleEvent::Out(Fell { at, .. }) => at,
        _ => return None,
    };
    (event.subject().map(Body::from) == Some(who)).then_some(place)
}
