//! The benchmarks: `cargo speed [lab|rules|forks|expert|limits|odds|chains|server|window]`. Each prints a checksum or a count
//! beside its time, so that skipped work would be noticed. `docs/speed.md` has the current figures.
//!
//! `cargo speed replay FOLDER` is not a benchmark. It checks that recorded battles still give the same events.

mod engine;
mod replay;
mod search;
mod server;
#[cfg(feature = "game")]
mod window;
mod workloads;

/// Runs the groups that the command line names, or all of them.
pub fn run_benchmarks() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    match &wanted[..] {
        [command, folder] if command == "replay" => return replay::compare(folder.as_ref()),
        [command, folder] if command == server::SERVE => return server::serve(folder.as_ref()),
        _ => {}
    }
    let groups: &[(&str, fn())] = &[
        ("lab", engine::lab),
        ("rules", engine::house_rules),
        ("forks", search::forks),
        ("expert", search::expert),
        ("limits", engine::limits),
        ("odds", engine::odds),
        ("chains", engine::chains),
        ("server", server::load),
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
