//! Writes a result to the reports folder.

use std::path::{Path, PathBuf};

use super::entry::Entry;
use crate::game::folders::{store, unused_path};
use crate::game::os;
use crate::lab::html;
use crate::lab::page::csv;

fn path(folder: &Path, entry: &Entry, extension: &str) -> PathBuf {
    let experiment = &entry.experiment;
    let stem = format!(
        "{} {}",
        experiment.subject.level.header.name,
        experiment.question.title()
    );
    unused_path(folder, &stem, extension)
}

/// Writes the report. The levels are written beside it, where the command that the report gives will find them.
pub fn report(folder: &Path, entry: &Entry) -> Result<PathBuf, String> {
    for variant in entry.experiment.variants() {
        store(&folder.join(&variant.recipe.level), &variant.text())?;
    }
    let path = path(folder, entry, "html");
    store(&path, &html::report(&entry.experiment, &entry.results))?;
    os::hand_over(&path);
    Ok(path)
}

pub fn spreadsheet(folder: &Path, entry: &Entry) -> Result<PathBuf, String> {
    let mut bytes = Vec::new();
    let table = csv::table(&entry.experiment, &entry.results);
    table.csv(&mut bytes).map_err(|error| error.to_string())?;
    let path = path(folder, entry, "csv");
    store(&path, &String::from_utf8_lossy(&bytes))?;
    os::hand_over(&path);
    Ok(path)
}
