//! Loads a level: parses its text, applies packs, squads and `--set`, and reads the result.

use super::document::{Node, Origin, Problem, Problems, Source};
use super::edit::Override;
use super::model::Level;
use super::read::Pack;
use super::squad::Squad;

/// A layer is a pack or a squad that is applied to a level's document before it is read.
#[derive(Clone, Debug)]
pub enum Layer {
    Pack(Pack),
    Squad { side: String, squad: Squad },
}

impl Layer {
    pub fn apply_to(&self, level: &mut Node) -> Result<(), Problem> {
        match self {
            Self::Pack(pack) => {
                pack.apply_to(level);
                Ok(())
            }
            Self::Squad { side, squad } => squad
                .take_over(level, side)
                .map_err(|cause| Problem::new(Origin::Made, format!("--squad: {cause}"))),
        }
    }
}

/// Holds a playable level together with any warnings about it.
pub struct Loaded {
    pub level: Level,
    pub warnings: Problems,
}

impl Source {
    #[cfg(any(feature = "game", feature = "bench", test))]
    pub fn load(&self, overrides: &[Override]) -> Result<Level, Problems> {
        self.load_document(&[], overrides).map(|(level, _)| level)
    }

    /// Loads a level with its warnings. The layers are applied first, so that the overrides can
    /// change what they add.
    pub fn load_and_warn(
        &self,
        layers: &[Layer],
        overrides: &[Override],
    ) -> Result<Loaded, Problems> {
        let (level, document) = self.load_document(layers, overrides)?;
        let warnings = self.warnings(&level, &document);
        Ok(Loaded { level, warnings })
    }

    pub fn warnings(&self, level: &Level, document: &Node) -> Problems {
        Problems::new(self, level.warnings(document))
    }

    pub fn load_document(
        &self,
        layers: &[Layer],
        overrides: &[Override],
    ) -> Result<(Level, Node), Problems> {
        let mut document = self.parse()?;
        for layer in layers {
            layer
                .apply_to(&mut document)
                .map_err(|problem| Problems::new(self, vec![problem]))?;
        }
        self.read_changed(document, overrides)
    }

    /// Applies the overrides and reads the level. `document` was parsed from this source, and may
    /// have been edited since.
    pub fn read_changed(
        &self,
        mut document: Node,
        overrides: &[Override],
    ) -> Result<(Level, Node), Problems> {
        let mut problems: Vec<_> = overrides
            .iter()
            .filter_map(|change| change.apply(&mut document).err())
            .collect();
        let (level, found) = Level::read(&document);
        problems.extend(found);
        if problems.is_empty() {
            Ok((level, document))
        } else {
            Err(Problems::new(self, problems))
        }
    }
}
