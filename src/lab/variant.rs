//! A variant is a named, immutable copy of a whole level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::files::file_stem;
use crate::level::{Layer, Level, Node, Override, Problems, Source};

/// Holds the command-line arguments that load a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelArguments {
    /// The level is given as a path, or as the name of a built-in level.
    pub level: String,
    pub with: Vec<String>,
    /// Each squad is written as SIDE=SQUAD.
    pub squads: Vec<String>,
    pub set: Vec<Override>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Variant {
    pub name: String,
    pub level: Arc<Level>,
    pub recipe: LevelArguments,
    source: Arc<Source>,
    /// This is the source's document after the packs and changes in `recipe` have been applied.
    document: Arc<Node>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    level: String,
}

impl From<Variant> for Stored {
    fn from(variant: Variant) -> Self {
        Self {
            level: variant.text(),
            name: variant.name,
        }
    }
}

impl TryFrom<Stored> for Variant {
    type Error = Problems;

    fn try_from(stored: Stored) -> Result<Self, Problems> {
        Self::from_text(&stored.name, &stored.level)
    }
}

impl Variant {
    /// Loads a variant. `layers` must be the packs and squads that `recipe` names.
    pub fn load(
        source: Source,
        layers: &[Layer],
        recipe: LevelArguments,
    ) -> Result<Self, Problems> {
        let (level, document) = source.load_document(layers, &recipe.set)?;
        Ok(Self {
            name: recipe.name(),
            level: Arc::new(level),
            recipe,
            source: Arc::new(source),
            document: Arc::new(document),
        })
    }

    /// Makes a variant of a level that has no file yet. Its arguments name the file that a report
    /// will write the level to.
    pub fn from_text(name: &str, text: &str) -> Result<Self, Problems> {
        let mut variant = Self::load(Source::new(name, text), &[], LevelArguments::default())?;
        let digest = XxHash64::oneshot(0, variant.text().as_bytes()) as u32;
        variant.recipe.level = format!(
            "{}-{digest:08x}.ron",
            file_stem(name).trim_start_matches('-')
        );
        variant.name = name.into();
        Ok(variant)
    }

    #[cfg(feature = "game")]
    pub fn document(&self) -> &Node {
        &self.document
    }

    pub fn text(&self) -> String {
        self.document.to_ron()
    }

    pub fn with(&self, changes: &[Override]) -> Result<Self, Problems> {
        let (level, document) = self
            .source
            .read_changed((*self.document).clone(), changes)?;
        let mut recipe = self.recipe.clone();
        recipe.set.extend_from_slice(changes);
        Ok(Self {
            name: self.name.clone(),
            level: Arc::new(level),
            recipe,
            source: self.source.clone(),
            document: Arc::new(document),
        })
    }

    pub fn warnings(&self) -> Problems {
        self.source.warnings(&self.level, &self.document)
    }
}

impl LevelArguments {
    fn name(&self) -> String {
        let changes = self
            .with
            .iter()
            .chain(&self.squads)
            .cloned()
            .chain(self.set.iter().map(Override::to_string));
        match changes.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => self.level.clone(),
            changes => format!("{} with {changes}", self.level),
        }
    }
}
