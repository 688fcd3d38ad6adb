//! Checks that this build gives the same battles as another build recorded with `benches/record-battles`.

use std::path::Path;

use rayon::prelude::*;

use crate::battle::{Battle, Save};
use crate::level::Source;

/// Replays the orders of every save in a folder. The process fails if any side's events differ.
pub fn compare(folder: &Path) {
    let entries = std::fs::read_dir(folder).expect("the folder can be read");
    let saves: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    let faults: Vec<_> = (saves.par_iter())
        .filter_map(|path| Some(format!("{}: {}", path.display(), replay(path).err()?)))
        .collect();
    for fault in &faults {
        println!("{fault}");
    }
    println!("{} of {} battles differ", faults.len(), saves.len());
    if !faults.is_empty() {
        std::process::exit(1);
    }
}

fn replay(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let recorded = Save::read(&Source::read(path)?)?.battle;
    let (level, history) = (recorded.level(), recorded.history());
    let mut battle = Battle::new(level.clone(), history.full_seed(), &history.opening_dice)?;
    let refusal = history.steps.iter().find_map(|given| {
        battle.enter_dice(&given.dice);
        battle.order(given.order).err()
    });
    for side in level.side_ids().map(Some).chain([None]) {
        let mut pairs = history.log(side).iter().zip(battle.history().log(side));
        if let Some((then, now)) = pairs.find(|(then, now)| then != now) {
            return Err(format!("for {side:?}, {then:?} has become {now:?}").into());
        }
    }
    match refusal {
        Some(refusal) => Err(refusal.into()),
        None if battle.history() != history => Err("a log has another length".into()),
        None if battle.whole() != recorded.whole() => Err("it ends in another state".into()),
        None => Ok(()),
    }
}
