//! The variants and results that are kept for one level, each in a file of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::Entry;
use crate::files;
use crate::game::folders::{listing, store};
use crate::lab::{Experiment, LabFile, Results, Variant};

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

fn read(path: &Path) -> Result<LabFile, String> {
    let label = path.display().to_string();
    let failed = |cause: &dyn std::fmt::Display| format!("Cannot read {label}: {cause}");
    if !files::is_file(path) {
        return Err(failed(&"it is not a plain file"));
    }
    let bytes = files::read(path).map_err(|error| failed(&error))?;
    let text = String::from_utf8(bytes).map_err(|error| failed(&error))?;
    LabFile::read(&label, &text)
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
                Err(cause) => archive.unread.push(cause),
            }
        }
        archive
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn hold(&mut self, number: u64, contents: LabFile) {
        match contents {
            LabFile::Variant(item) => self.variants.push(Numbered { number, item }),
            LabFile::Result {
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
    fn add(&mut self, contents: LabFile) -> Result<(), String> {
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
        let text = contents.text();
        self.hold(number, contents);
        store(&self.path(number), &text)
    }

    /// Adds an item from elsewhere, unless it is here already. Returns the item's number if it is a result.
    pub fn import(&mut self, mut file: LabFile) -> Result<Option<u64>, String> {
        if let LabFile::Variant(variant) = &mut file {
            let text = variant.text();
            if self.variants.iter().any(|kept| kept.item.text() == text) {
                return Ok(None);
            }
            variant.name = self.unused_name(&variant.name);
            return self.add(file).map(|()| None);
        }
        let text = file.text();
        let mut numbers = self.results.iter().map(|result| result.number);
        let same =
            numbers.find(|&number| read(&self.path(number)).is_ok_and(|kept| kept.text() == text));
        if same.is_some() {
            return Ok(same);
        }
        self.add(file)?;
        Ok(self.results.last().map(|result| result.number))
    }

    pub fn add_variant(&mut self, variant: Variant) -> Result<(), String> {
        self.add(LabFile::Variant(variant))
    }

    pub fn add_result(
        &mut self,
        experiment: Arc<Experiment>,
        results: Results,
    ) -> Result<(), String> {
        self.add(LabFile::Result {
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
            .map(|it| (it.number, LabFile::Variant(it.item)));
        let results = old.results.drain(..).map(|it| {
            let Entry {
                experiment,
                results,
                ..
            } = it.item;
            (
                it.number,
                LabFile::Result {
                    experiment,
                    results,
                },
            )
        });
        for (number, mut contents) in variants.chain(results).collect::<Vec<_>>() {
            if let LabFile::Variant(variant) = &mut contents {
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
