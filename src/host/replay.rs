//! Finds a part of a battle to show again. The battle is played afresh from its seed, to recover what was known
//! between its orders.

use std::ops::RangeInclusive;

use super::protocol::{Excerpt, Update};
use crate::battle::events::Activated;
use crate::battle::{Battle, BattleEvent, Entry, Outcome, Victory};
use crate::level::SideId;

/// Returns some steps of a battle as `viewer` saw them. Returns `None` if there are no such steps, or if an old save
/// no longer plays as it did.
pub fn excerpt(
    battle: &Battle,
    viewer: Option<SideId>,
    steps: RangeInclusive<usize>,
) -> Option<Excerpt> {
    let history = battle.history();
    let mut again =
        Battle::new(battle.level().clone(), history.seed, &history.opening_dice).ok()?;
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
    }
    let is_faithful = history.log(viewer).starts_with(again.history().log(viewer));
    let opening = opening.filter(|_| is_faithful)?;
    Some(Excerpt { opening, updates })
}

/// Returns the step that won the battle, or else the last in which anyone fell.
pub fn last_blow(battle: &Battle) -> Option<usize> {
    let is_race = matches!(
        battle.outcome()?,
        Outcome::Won {
            how: Victory::Reach,
            ..
        }
    );
    let is_decisive = |entry: &&Entry| match entry.event {
        BattleEvent::Move(_) | BattleEvent::Push(_) => is_race,
        BattleEvent::Out(_) => !is_race,
        _ => false,
    };
    battle
        .history()
        .log(None)
        .iter()
        .rfind(is_decisive)
        .map(|entry| entry.step)
}

/// Returns how many orders had been given when one of a side's combatants last began an action that is now over.
pub fn last_decision(battle: &Battle, side: SideId) -> usize {
    let is_ours = |entry: &&Entry| match entry.event {
        BattleEvent::Activation(Activated { who, .. }) => {
            battle.level().combatant(who).side == side
        }
        _ => false,
    };
    let log = battle.history().log(Some(side));
    let earlier = &log[..log.len().saturating_sub(1)];
    earlier.iter().rfind(is_ours).map_or(0, |entry| entry.step)
}
