//! Finds the moments of a battle that are worth showing again.

use crate::battle::events::Activated;
use crate::battle::{Battle, BattleEvent, Entry, Outcome, Victory};
use crate::level::SideId;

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
