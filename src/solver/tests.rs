//! These tests solve the built-in trick shots.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{MAX_WORK, SOLVER_SIDE, Verdict, plain_fire_wins, solve};
use crate::battle::BattleEvent;
use crate::level::Source;

#[test]
fn every_trick_shot_is_won_in_one_to_three_actions_and_not_by_plain_fire() {
    let mut ids: BTreeSet<_> = Source::built_in().map(|level| level.label).collect();
    let mut names = BTreeSet::new();
    for source in Source::trick_shots() {
        let id = &source.label;
        let loaded = source.load_and_warn(&[], &[]).unwrap();
        assert_eq!(loaded.warnings.reports().iter().next(), None, "{id}");
        let level = Arc::new(loaded.level);
        assert!(
            level.is_trick_shot() && !level.header.briefing.is_empty(),
            "{id}"
        );
        assert!(
            ids.insert(id.clone()) && names.insert(level.header.name.clone()),
            "{id}"
        );
        assert!(!plain_fire_wins(&level, 0), "{id}");
        let search = solve(&level, 0);
        // The full limit of work takes about two seconds, and trick shots must be solved sooner
        // than that even on a slower machine.
        assert!(search.work < MAX_WORK / 3, "{id} takes {}", search.work);
        let Verdict::Solved(battle) = search.verdict else {
            panic!("{id} cannot be won");
        };
        let actions = battle.history().log(None).iter().filter(|entry| {
            matches!(&entry.event, BattleEvent::Activation(action) if level.combatant(action.who).side == SOLVER_SIDE)
        });
        assert!((1..=3).contains(&actions.count()), "{id}");
    }
    assert!(names.len() >= 20);
}
