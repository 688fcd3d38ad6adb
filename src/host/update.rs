//! What a host tells a client of the battle, as it goes on or afterwards.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Entry, SideKnowledge};
use crate::level::SideId;

/// Some events as one side saw them, and what that side knows after them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub events: Vec<Entry>,
    pub knowledge: SideKnowledge,
}

/// A part of a battle, to be shown again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    /// What the viewer knew before the first update.
    pub opening: SideKnowledge,
    pub updates: Vec<Update>,
}

/// Returns some steps of a battle as `viewer` saw them, or the last of them if there are too many.
/// Returns `None` if there are no such steps, or if an old save
/// no longer plays as it did. The battle is played afresh from its seed, to recover what was known between its orders.
pub fn excerpt(
    battle: &Battle,
    viewer: Option<SideId>,
    steps: RangeInclusive<usize>,
    most_updates: usize,
) -> Option<Excerpt> {
    let history = battle.history();
    let mut again = Battle::new(
        battle.level().clone(),
        history.full_seed(),
        &history.opening_dice,
    )
    .ok()?;
    let mut opening = None;
    let mut updates = Vec::new();
    for (step, given) in (1..=*steps.end()).zip(&history.steps) {
        if step == *steps.start() {
            opening = Some(again.knowledge(viewer));
        }
        let heard = again.history().log(viewer).len();
        again.enter_dice(&given.dice);
        again.order(given.order).ok()?;
        let events = &again.history().log(viewer)[heard..];
        if steps.contains(&step) && !events.is_empty() {
            updates.push(Update {
                events: events.to_vec(),
                knowledge: again.knowledge(viewer),
            });
        }
        if updates.len() > most_updates {
            opening = Some(updates.remove(0).knowledge);
        }
    }
    let is_faithful = history.log(viewer).starts_with(again.history().log(viewer));
    let opening = opening.filter(|_| is_faithful)?;
    Some(Excerpt { opening, updates })
}
