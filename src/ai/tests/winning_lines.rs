//! Small levels that a person would always win, each by a line of play that its first comment gives.

use std::path::PathBuf;

use super::{count, is_won_by};
use crate::battle::Seat;
use crate::battle::tests::RED;
use crate::level::tests::load;

/// Lists the levels of a folder on which `tactical` wins fewer than 9 battles in 10, with the number of levels.
fn failures(folder: &str) -> (Vec<PathBuf>, usize) {
    let folder = format!(
        "{}/tests/levels/winning_lines/{folder}",
        env!("CARGO_MANIFEST_DIR")
    );
    let paths: Vec<_> = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    let is_failed = |path: &&PathBuf| {
        let level = load(&std::fs::read_to_string(path).unwrap(), &[]);
        count(&level, [Seat::Tactical; 2], 30, is_won_by(RED)) < 27
    };
    (
        paths.iter().filter(is_failed).cloned().collect(),
        paths.len(),
    )
}

#[test]
fn tactical_wins_every_level_that_it_was_tuned_on() {
    let (failed, levels) = failures("tuning");
    assert!(failed.is_empty() && levels >= 20, "{failed:?}");
}

#[test]
fn tactical_wins_nine_in_ten_of_the_levels_that_were_held_out() {
    let (failed, levels) = failures("held_out");
    assert!(
        10 * failed.len() <= levels && levels >= 10,
        "{} of {levels}",
        failed.len()
    );
}
