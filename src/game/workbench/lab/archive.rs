//! The variants and results that are kept for one level, each in a file of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use crate::files;
use crate::game::folders::{listing, store};
use crate::lab::{Experiment, Results, Variant};
use crate::sealed::{FileError, FileFormat};

const FILE_FORMAT: FileFormat = FileFormat {
    key: "driftfire_lab",
    version: 1,
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Contents {
    Variant(Variant),
    Result {
        experiment: Arc<Experiment>,
        results: Results,
    },
}

/// A stored item, whose file is named after its number.
pub struct Numbered<T> {
    pub number: u64,
    pub item: T,
}

pub struct LabArchive {
    folder: PathBuf,
    /// The variants and the results are both listed with the oldest first.
    pub variants: Vec<Numbered<Variant>>,
    pub results: Vec<Numbered<Entry>>,
    /// Why some files could not be read. Those files are left as they are.
    pub unread: Vec<String>,
}

fn read(path: &Path) -> Result<Contents, Box<dyn std::error::Error>> {
    if !files::is_file(path) {
        return Err("it is not a plain file".into());
    }
    let text = String::from_utf8(files::read(path)?)?;
    let (_, contents) = FILE_FORMAT
        .open(text.trim_start_matches('\u{feff}'))
        .map_err(|broken| match broken {
            FileError::Damaged(_) => "it is damaged",
            FileError::Newer(_) => "it is from a later version of Driftfire",
        })?;
    Ok(serde_json::from_str(contents)?)
}

/// Lists the files in order of their numbers.
fn numbered_files(folder: &Path) -> Vec<Numbered<PathBuf>> {
    let numbered = |path: PathBuf| {
        let number: u32 = path
            .file_name()?
            .to_str()?
            .strip_suffix(".json")?
            .parse()
            .ok()?;
        Some(Numbered {
            number: number.into(),
            item: path,
        })
    };
    let mut files: Vec<_> = listing(folder).into_iter().filter_map(numbered).collect();
    files.sort_by_key(|file| file.number);
    files
}

impl LabArchive {
    pub fn open(folder: PathBuf) -> Self {
        let mut archive = Self {
            variants: Vec::new(),
            results: Vec::new(),
            unread: Vec::new(),
            folder,
        };
        for Numbered { number, item: path } in numbered_files(&archive.folder) {
            match read(&path) {
                Ok(contents) => archive.hold(number, contents),
                Err(cause) => archive
                    .unread
                    .push(format!("Cannot read {}: {cause}", path.display())),
            }
        }
        archive
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn hold(&mut self, number: u64, contents: Contents) {
        match contents {
            Contents::Variant(item) => self.variants.push(Numbered { number, item }),
            Contents::Result {
                experiment,
                results,
            } => {
                let item = Entry::new(experiment, results);
                self.results.push(Numbered { number, item });
            }
        }
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number}.json"))
    }

    /// Adds an item. It is kept in memory even if it cannot be written.
    fn add(&mut self, contents: Contents) -> Result<(), String> {
        // Another window may have added files too.
        let on_disk = numbered_files(&self.folder)
            .into_iter()
            .map(|file| file.number);
        let held = self
            .variants
            .iter()
            .map(|it| it.number)
            .chain(self.results.iter().map(|it| it.number));
        let number = on_disk.chain(held).max().unwrap_or(0) + 1;
        let text = FILE_FORMAT.close(&contents);
        self.hold(number, contents);
        store(&self.path(number), &text)
    }

    pub fn add_variant(&mut self, variant: Variant) -> Result<(), String> {
        self.add(Contents::Variant(variant))
    }

    pub fn add_result(
        &mut self,
        experiment: Arc<Experiment>,
        results: Results,
    ) -> Result<(), String> {
        self.add(Contents::Result {
            experiment,
            results,
        })
    }

    pub fn remove(&mut self, number: u64) -> Result<(), String> {
        let path = self.path(number);
        if files::exists(&path) {
            files::remove(&path)
                .map_err(|error| format!("Cannot delete {}: {error}", path.display()))?;
        }
        self.variants.retain(|it| it.number != number);
        self.results.retain(|it| it.number != number);
        Ok(())
    }

    /// Copies everything to a new folder when the level gets another file. The old folder keeps its copies unless
    /// `is_moving` is set.
    pub fn carry_to(&mut self, folder: PathBuf, is_moving: bool) -> Result<(), String> {
        let mut old = std::mem::replace(self, Self::open(folder));
        let mut outcome = Ok(());
        let variants = old
            .variants
            .drain(..)
            .map(|it| (it.number, Contents::Variant(it.item)));
        let results = old.results.drain(..).map(|it| {
            let Entry {
                experiment,
                results,
                ..
            } = it.item;
            (
                it.number,
                Contents::Result {
                    experiment,
                    results,
                },
            )
        });
        for (number, mut contents) in variants.chain(results).collect::<Vec<_>>() {
            if let Contents::Variant(variant) = &mut contents {
                variant.name = self.unused_name(&variant.name);
            }
            let added = self.add(contents);
            outcome = outcome.and(added.and_then(|()| {
                if is_moving {
                    old.remove(number)
                } else {
                    Ok(())
                }
            }));
        }
        outcome
    }

    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants
            .iter()
            .map(|it| &it.item)
            .find(|variant| variant.name == name)
    }

    /// Returns `wanted`, with a number after it if that name is taken.
    pub fn unused_name(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        names
            .find(|name| self.variant(name).is_none())
            .unwrap_or_default()
    }
}
