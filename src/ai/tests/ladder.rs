//! Tests the players against one another.

use std::sync::Arc;

use super::{count, is_won_by};
use crate::battle::tests::{BLUE, RED};
use crate::battle::{Battle, Seat};
use crate::level::Level;
use crate::level::tests::{load, reference};

/// Returns the percentage of battles that `player` wins, playing equally many from each side.
fn win_rate(level: &Arc<Level>, player: Seat, rival: Seat, battles_a_side: u64) -> u64 {
    let as_red = count(level, [player, rival], battles_a_side, is_won_by(RED));
    let as_blue = count(level, [rival, player], battles_a_side, is_won_by(BLUE));
    50 * (as_red + as_blue) / battles_a_side
}

#[test]
fn tactical_beats_each_weaker_player() {
    let level = load(&reference().text, &[]);
    let expected = [
        (Seat::Recruit, 65..=85),
        (Seat::Rush, 70..=100),
        (Seat::Random, 97..=100),
    ];
    for (rival, range) in expected {
        let rate = win_rate(&level, Seat::Tactical, rival, 100);
        assert!(range.contains(&rate), "{rate}% against {rival:?}");
    }
}

#[test]
fn a_recruit_still_beats_those_that_do_not_think() {
    let level = load(&reference().text, &[]);
    for rival in [Seat::Rush, Seat::Random] {
        let rate = win_rate(&level, Seat::Recruit, rival, 50);
        assert!(rate >= 70, "{rate}% against {rival:?}");
    }
}

#[test]
fn every_trial_level_is_played_to_an_end_by_legal_orders() {
    let folders = ["even", "varied"]
        .map(|name| format!("{}/tests/levels/{name}", env!("CARGO_MANIFEST_DIR")));
    for file in folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
    {
        let path = file.unwrap().path();
        let level = load(&std::fs::read_to_string(&path).unwrap(), &[]);
        if level.sides.len() == 2 && !path.ends_with("sealed_cell.ron") {
            let is_drawn = |battle: &Battle| battle.outcome().unwrap().winner().is_none();
            let draws = count(&level, [Seat::Tactical; 2], 10, is_drawn);
            assert!(draws <= 2, "{draws} of 10 drawn on {}", path.display());
        }
    }
}
