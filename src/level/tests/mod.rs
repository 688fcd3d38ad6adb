//! Tests the level format, and provides the helpers that the tests of every higher layer share.

mod descriptions;
mod differences;
mod editing;
pub mod formulas;
mod fuzz;
mod grammar;
mod loading;
mod mechanics;
pub mod random;
mod reference;
pub mod scripts;
mod sight;
mod squads;

use std::sync::Arc;

use proptest::prelude::any;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub use self::fuzz::mutated;
pub use self::random::Chance;
use super::{Level, Override, Source};

/// Runs a property on `cases` fixed seeds, or on `DRIFTFIRE_SOAK` times as many. A failure names its seed.
pub fn for_seeds(cases: u32, property: impl Fn(u64) + Sync) {
    // The number of threads is fixed, so that every machine tries the same seeds.
    const LANES: u8 = 4;
    let soak = std::env::var("DRIFTFIRE_SOAK")
        .map_or(1, |n| n.parse().expect("DRIFTFIRE_SOAK is a number"));
    let lane = |lane: u8| {
        let cases = (cases * soak).div_ceil(LANES.into());
        let config = Config {
            cases,
            failure_persistence: None,
            max_shrink_iters: 0,
            ..Config::default()
        };
        let mut runner = TestRunner::new_with_rng(
            config,
            TestRng::from_seed(RngAlgorithm::XorShift, &[lane + 1; 16]),
        );
        let result = runner.run(&any::<u64>(), |seed| {
            property(seed);
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("{failure}"));
    };
    std::thread::scope(|scope| {
        for index in 0..LANES {
            scope.spawn(move || lane(index));
        }
    });
}

pub fn changes(sets: &[&str]) -> Vec<Override> {
    sets.iter().map(|set| set.parse().unwrap()).collect()
}

/// Loads a level after applying `--set` changes to it, and panics if the level is invalid.
pub fn load(text: &str, sets: &[&str]) -> Arc<Level> {
    let loaded = Source::new("test", text).load(&changes(sets));
    Arc::new(loaded.unwrap_or_else(|problems| panic!("{problems}\n{text}")))
}

pub fn reference() -> Source {
    Source::built_in()
        .find(|level| level.label == "reference")
        .unwrap()
}

/// Builds a level of Red against Blue on a drawn map. Initiative is not rolled, and Red's Ada has
/// the first two actions.
pub fn staged(map: &[&str], red: &str, blue: &str, sets: &[&str]) -> Arc<Level> {
    let text = format!(
        r#"Level(version: 1, name: "Stage", map: {map:?}, rules: (initiative_dice: "25"),
            sides: [(name: "Red", combatants: [{red}]), (name: "Blue", combatants: [{blue}])])"#
    );
    load(&text, &[&["combatants.Ada.xyber=15"], sets].concat())
}
