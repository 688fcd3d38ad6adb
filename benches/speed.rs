//! The benchmarks: `cargo speed [lab|forks|expert|limits|odds|chains|window]`. Each prints a checksum or a count beside
//! its time, so that work cannot be skipped unseen. `docs/speed.md` has the current figures.

// The crate's modules are compiled in here, so that measuring them adds nothing to its public surface.
#![allow(dead_code, unused_imports)]

#[path = "../src/ai/mod.rs"]
mod ai;
#[path = "../src/battle/mod.rs"]
mod battle;
#[path = "../src/exit_status.rs"]
mod exit_status;
#[path = "../src/files.rs"]
mod files;
#[cfg(feature = "game")]
#[path = "../src/game/mod.rs"]
mod game;
#[path = "../src/generate/mod.rs"]
mod generate;
#[path = "../src/grid/mod.rs"]
mod grid;
#[path = "../src/lab/mod.rs"]
mod lab;
#[path = "../src/level/mod.rs"]
mod level;
#[path = "../src/rules/mod.rs"]
mod rules;
#[path = "../src/sealed.rs"]
mod sealed;
#[path = "../src/table.rs"]
mod table;
#[path = "../src/voyage/mod.rs"]
mod voyage;
#[path = "../src/wording.rs"]
mod wording;

#[path = "speed/engine.rs"]
mod engine;
#[path = "speed/search.rs"]
mod search;
#[cfg(feature = "game")]
#[path = "speed/window.rs"]
mod window;
#[path = "speed/workloads.rs"]
mod workloads;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let groups: &[(&str, fn())] = &[
        ("lab", engine::lab),
        ("rules", engine::house_rules),
        ("forks", search::forks),
        ("expert", search::expert),
        ("limits", engine::limits),
        ("odds", engine::odds),
        ("chains", engine::chains),
        #[cfg(feature = "game")]
        ("window", window::frames),
    ];
    for (name, run) in groups
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|want| want == name))
    {
        println!("== {name}");
        run();
    }
}
