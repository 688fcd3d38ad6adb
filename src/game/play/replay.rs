//! Showing part of a battle again. It is played afresh from its seed, for the views that lay between its orders.

use std::ops::RangeInclusive;

use super::playback::Chapter;
use crate::battle::{Battle, BattleEvent, Entry, Outcome, Victory, View};
use crate::level::SideId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replay {
    /// What a side saw while it was away from the screen.
    Recap,
    LastBlow,
}

pub struct Excerpt {
    pub opening: View,
    pub chapters: Vec<Chapter>,
}

/// Some steps of a battle as `viewer` saw them. `None` if there is nothing to see, or if an old save no longer
/// plays as it did.
pub fn excerpt(
    battle: &Battle,
    viewer: Option<SideId>,
    steps: RangeInclusive<usize>,
) -> Option<Excerpt> {
    let history = battle.history();
    let mut again =
        Battle::new(battle.level().clone(), history.seed, &history.opening_dice).ok()?;
    let mut opening = None;
    let mut chapters = Vec::new();
    for (step, given) in (1..=*steps.end()).zip(&history.steps) {
        if step == *steps.start() {
            opening = Some(again.view_for(viewer));
        }
        let heard = again.history().log(viewer).len();
        again.enter_dice(&given.dice);
        again.order(given.order).ok()?;
        let news = &again.history().log(viewer)[heard..];
        if steps.contains(&step) && !news.is_empty() {
            chapters.push(Chapter::new(news, again.view_for(viewer)));
        }
    }
    let is_faithful = history.log(viewer).starts_with(again.history().log(viewer));
    let opening = opening.filter(|_| is_faithful && chapters.iter().any(Chapter::takes_time))?;
    Some(Excerpt { opening, chapters })
}

/// The step that won the battle, or else the last in which anyone fell.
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
