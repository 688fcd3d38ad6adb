//! Words for pushes, collisions and objects: as they happen, and as a preview foresees them.

use super::{count, heading};
#[cfg(feature = "game")]
use crate::battle::Link;
use crate::battle::events::{Collided, Damaged, Destroyed, DoorMoved, Pushed};
use crate::battle::{DamageSource, PushCause, Stop};
use crate::grid::Offset;
use crate::level::{Body, Level};
use crate::rules::collision;

/// Describes a distance, as in "3 west". An object's name ends in a number, so for an object it is "by 3 west".
fn distance(who: Body, offset: Offset) -> String {
    match who {
        Body::Combatant(_) => heading(offset),
        Body::Object(_) => format!("by {}", heading(offset)),
    }
}

pub fn push(
    level: &Level,
    &Pushed {
        who,
        cause,
        from,
        to,
        stop,
        drift,
    }: &Pushed,
) -> String {
    let way = if from == to {
        String::new()
    } else {
        format!(" {}", distance(who, to - from))
    };
    let who = level.name_of(who);
    let start = match cause {
        PushCause::Recoil => format!("Recoil pushes {who}{way}"),
        PushCause::Blast => format!("The blast pushes {who}{way}"),
        PushCause::Overbear => format!("The charge pushes {who}{way}"),
        PushCause::Drift => format!("{who} drifts{way}"),
        PushCause::Impact => format!("The gunfire pushes {who}{way}"),
        PushCause::Collision => format!("The collision pushes {who}{way}"),
        PushCause::HouseRule => format!("The house rule pushes {who}{way}"),
        PushCause::Jet => format!("The jet pushes {who}{way}"),
        PushCause::Breach => format!("The rushing air pulls {who}{way}"),
    };
    match stop {
        Some(Stop::Obstacle) => format!("{start} against an obstacle"),
        Some(Stop::Gravity) if cause == PushCause::Breach => start,
        Some(Stop::Gravity) => format!("{start}, back into gravity"),
        Some(Stop::Void) => format!("{start}, off the deck"),
        None if drift == Offset::ZERO => format!("{start}, which cancels the drift"),
        None if cause == PushCause::Drift => start,
        None => format!("{start}; now drifting {} a round", heading(drift)),
    }
}

fn struck<'a>(level: &'a Level, collided: &Collided) -> &'a str {
    collided
        .target
        .map_or("an obstacle", |target| level.name_of(target))
}

/// Describes a collision, as in "Ada slams into Mabel".
pub fn slam(level: &Level, collided: &Collided) -> String {
    format!(
        "{} slams into {}",
        level.name_of(collided.who),
        struck(level, collided)
    )
}

pub fn collision(level: &Level, collided: &Collided) -> String {
    let landing = match collided.mover_dice {
        0 if collided.who.combatant().is_some() => ", and lands feet first",
        _ => "",
    };
    let speed = count(collided.speed, "square");
    format!(
        "{}, {speed} short of where the push would end{landing}",
        slam(level, collided)
    )
}

/// Describes a collision's damage dice, as in "3d4".
pub fn collision_dice(level: &Level, dice: i32) -> String {
    collision::harm(&level.rules, dice).damage.to_string()
}

/// Returns a phrase such as "Bo takes 3d4" for each body that a collision damages.
pub fn collision_costs(level: &Level, collided: &Collided) -> Vec<String> {
    costs(level, collided, "")
}

fn costs(level: &Level, collided: &Collided, up_to: &str) -> Vec<String> {
    let cost = |(who, dice)| {
        format!(
            "{} takes {up_to}{}",
            level.name_of(who),
            collision_dice(level, dice)
        )
    };
    collided.injuries().map(cost).collect()
}

/// Describes damage to an object, which has no wounds to mention.
pub fn damage(
    level: &Level,
    &Damaged {
        who, damage, hp, ..
    }: &Damaged,
) -> String {
    format!(
        "{} takes {damage} damage, and has {hp} left",
        level.name_of(who)
    )
}

pub fn door(
    level: &Level,
    &DoorMoved {
        who, object, open, ..
    }: &DoorMoved,
) -> String {
    let door = level.name_of(object);
    let verb = if open { "opens" } else { "closes" };
    match who {
        Some(who) => format!("{} {verb} {door}", level.name_of(who)),
        None => format!("{door} {verb}"),
    }
}

pub fn destruction(level: &Level, &Destroyed { object, cause, .. }: &Destroyed) -> String {
    let fate = match cause {
        DamageSource::Void => "is lost to the void",
        _ if level.object(object).is_pane() => "shatters",
        _ => "is destroyed",
    };
    format!("{} {fate}", level.name_of(object))
}

/// Describes a link in one short line of a preview. If `is_most` is set, the link is the strongest of several, and its
/// figures are given as "up to".
#[cfg(feature = "game")]
pub fn link(level: &Level, link: &Link, is_most: bool) -> String {
    match *link {
        Link::Push(Pushed {
            who,
            from,
            to,
            stop,
            ..
        }) => {
            let way = distance(who, to - from);
            let who = level.name_of(who);
            match stop {
                _ if from == to => format!("{who} cannot give way"),
                Some(Stop::Void) => format!("Pushes {who} {way}, into the void"),
                _ if is_most => format!("Pushes {who} up to {}", heading(to - from)),
                _ => format!("Pushes {who} {way}"),
            }
        }
        Link::Collision(collided) => {
            let costs = costs(level, &collided, if is_most { "up to " } else { "" });
            let costs = if costs.is_empty() {
                "no harm".into()
            } else {
                costs.join(", ")
            };
            format!(
                "{} hits {}: {costs}",
                level.name_of(collided.who),
                struck(level, &collided)
            )
        }
        Link::Out(who @ Body::Combatant(_)) => format!("{} is out", level.name_of(who)),
        Link::Out(who @ Body::Object(_)) => format!("{} is destroyed", level.name_of(who)),
        Link::Blast(blast) => format!("The {} goes off", level.weapon(blast.weapon).name),
        Link::Breach(breach) => format!(
            "The air rushes out through {}",
            level.name_of(breach.object)
        ),
    }
}
