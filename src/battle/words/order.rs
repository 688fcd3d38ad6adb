//! An order in words, for saying which one was refused.

use crate::battle::{NamedOrder, Order};

/// Returns the words that follow "Ada cannot". They use the order's own names and ids, which the level may no longer
/// have.
pub fn order(order: &NamedOrder) -> String {
    match order {
        Order::Move { to, .. } => format!("move to {to}"),
        Order::Fire {
            target,
            weapon,
            burst: false,
            ..
        } => format!("fire `{weapon}` at {target}"),
        Order::Fire { target, weapon, .. } => format!("fire a burst from `{weapon}` at {target}"),
        Order::Suppress { weapon, at, .. } => format!("suppress {at} with `{weapon}`"),
        Order::Throw { grenade, at, .. } => format!("throw `{grenade}` at {at}"),
        Order::Strike { target, weapon, .. } => format!("strike {target} with `{weapon}`"),
        Order::Overbear { target, .. } => format!("overbear {target}"),
        Order::Reload { weapon } => format!("reload `{weapon}`"),
        Order::Jet {
            weapon,
            direction,
            rounds,
        } => {
            format!(
                "jet ({}, {}) with {} from `{weapon}`",
                direction.0,
                direction.1,
                crate::wording::count(*rounds, "round")
            )
        }
        Order::Ability {
            id,
            target: Some(target),
            ..
        } => format!("use `{id}` on {target}"),
        Order::Ability {
            id, at: Some(at), ..
        } => format!("use `{id}` at {at}"),
        Order::Ability { id, .. } => format!("use `{id}`"),
        Order::SetAnswer { rule, .. } => format!("change the standing answer to `{rule}`"),
        Order::Use { object } => format!("use {object}"),
        Order::Dive { to } => format!("dive to {to}"),
        Order::SetReaction { who, .. } => format!("change {who}'s standing order"),
        Order::RefereeMove { who, to } => format!("have the referee move {who} to {to}"),
        Order::RefereeHp { who, hp } => format!(
            "have the referee give {who} {}",
            crate::wording::count(*hp, "hit point")
        ),
        Order::StandUp => "stand up".into(),
        Order::DigIn => "dig in".into(),
        Order::Boots => "stop with rocket boots".into(),
        Order::Aim => "aim".into(),
        Order::TotalDefence => "go into total defence".into(),
        Order::DropProne => "drop prone".into(),
        Order::Spot => "spot".into(),
        Order::CallOut => "call out".into(),
        Order::Hide => "hide".into(),
        Order::End => "end the action".into(),
        Order::Dodge => "dodge".into(),
        Order::Resist => "resist".into(),
        Order::Accept => "accept".into(),
        Order::Decline => "decline".into(),
    }
}
