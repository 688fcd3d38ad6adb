//! Defines the kinds of terrain, and how each affects movement and cover.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Terrain {
    Floor,
    Wall,
    Crate,
    Dark,
    Void,
    /// This acts like a crate, but cannot be entered. Only objects create this terrain or `Pane`.
    Block,
    /// A pane stops walking and pushes, but nothing else.
    Pane,
}

impl Terrain {
    /// A level's map can be drawn with these terrains, which are all those declared before `Block`.
    pub const ALL: [Self; Self::Block as usize] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Crate => '+',
            Self::Dark => ':',
            Self::Void => '~',
            Self::Block => 'o',
            Self::Pane => '=',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Crate => "crate",
            Self::Dark => "dark floor",
            Self::Void => "void",
            Self::Block => "object",
            Self::Pane => "pane",
        }
    }

    /// Lists each map symbol with its meaning, for use in a message.
    pub fn legend() -> String {
        Self::ALL
            .map(|terrain| format!("`{}` {}", terrain.symbol(), terrain.name()))
            .join(", ")
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|terrain| terrain.symbol() == symbol)
    }

    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Crate | Self::Dark)
    }

    /// Returns whether the terrain gives cover and can brace a shooter.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Crate | Self::Block)
    }

    pub fn stops_pushes(self) -> bool {
        self.is_solid() || self == Self::Pane
    }

    /// Returns whether the terrain blocks diagonal movement past its corners.
    pub fn has_corners(self) -> bool {
        matches!(self, Self::Wall | Self::Pane)
    }
}
