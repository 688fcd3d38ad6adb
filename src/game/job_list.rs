//! Every kind of background job, so that a browser's worker can run one by its name.

use super::play::defending::FindDefenceOdds;
use super::play::markers::threats::FindThreats;
use super::play::preview_jobs::{FindChain, FindOdds};
use super::screens::skirmish::ship_generator::{CheckShip, DrawFirstDraft};
use super::screens::voyage::ship_preview::PreviewShip;
use super::workbench::dice_plot::PlotDice;
use super::workbench::lab::replay::ReplayBattle;
use super::workbench::range::PlotCurves;
use super::workbench::solving::Solve;
use super::workbench::testers::results::ReportOnVersion;
use crate::host::search::OrderSearch;
use crate::jobs::message::JobKind;
use crate::lab::parts::StudyPart;

pub fn job_kinds() -> Vec<JobKind> {
    vec![
        JobKind::of::<CheckShip>(),
        JobKind::of::<DrawFirstDraft>(),
        JobKind::of::<OrderSearch>(),
        JobKind::of::<FindChain>(),
        JobKind::of::<FindDefenceOdds>(),
        JobKind::of::<FindOdds>(),
        JobKind::of::<FindThreats>(),
        JobKind::of::<PlotCurves>(),
        JobKind::of::<PlotDice>(),
        JobKind::of::<PreviewShip>(),
        JobKind::of::<ReplayBattle>(),
        JobKind::of::<ReportOnVersion>(),
        JobKind::of::<Solve>(),
        JobKind::of::<StudyPart>(),
    ]
}

/// Takes an encoded job, and returns its encoded output. `web/site/worker.js` calls this.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen(js_name = runJob))]
pub fn run_job(name: &str, job: &str) -> String {
    match job_kinds().iter().find(|kind| kind.name == name) {
        Some(kind) => (kind.run)(job),
        None => panic!("{name} is not in the list of jobs"),
    }
}
