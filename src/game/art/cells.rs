//! Which cell holds each picture in the sheets under `assets/art`.

use strum::{IntoStaticStr, VariantArray};

use crate::level::{Figure, Portrait, SideId};

pub const COLUMNS: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Sheet {
    Figures,
    Heads,
    Marks,
    Objects,
    Portraits,
}

impl Sheet {
    /// The board draws only these sheets, which are the first of the enum.
    pub const ON_BOARD: [Self; 4] = [Self::Figures, Self::Heads, Self::Marks, Self::Objects];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One picture of a sheet. A picture that has a direction points east.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub sheet: Sheet,
    pub index: u8,
}

macro_rules! cells {
    ($sheet:ident: $($name:ident = $index:literal),+) => {
        impl Cell {
            $(pub const $name: Self = Self { sheet: Sheet::$sheet, index: $index };)+
        }
    };
}

cells!(Figures: PISTOL = 32, SMG = 33, RIFLE = 34, HEAVY = 35, SHOTGUN = 36, ENERGY = 37, BLADE = 38, FISTS = 39);
cells!(Objects:
    DOOR = 0, OPEN_DOOR = 1, LOCKED_DOOR = 2, CONSOLE = 3, LIGHT_CARGO = 4, HEAVY_CARGO = 5, CANISTER = 6, PANE = 7,
    CRACKS = 8, BROKEN_PANE = 9, WRECKAGE = 10, GLASS = 11, JET = 12, USE = 13, PLUME = 14, LOCKED_DOOR_NORTH_SOUTH = 15,
    REACTOR = 16, GENERATOR = 17, BEACON = 18, SCRAP = 19, ARMOUR = 20, MEDICAL_KIT = 21, EXPERIENCE = 22, SIREN = 23,
    SPARE_DRIVE = 24, INJURY = 25
);
cells!(Marks: SOLID = 0, GLOW = 1, SHADOW = 2, DISC = 3, RING = 4, BEAM = 5, ARROWHEAD = 6, BRACKETS = 7,
    FLASH = 8, GRENADE = 9, FIREBALL = 10, SPARK = 11, STREAK = 12, CASING = 13, SHARD = 14, PUFF = 15,
    SCORCH = 16, POCK = 17, SLASH = 18, SHOCKWAVE = 19, IMPACT = 20, QUESTION = 21, CHEVRON = 22, CHEVRONS = 23,
    SHIELD = 32, SKULL = 33, CROSSHAIR = 34, FLAG = 35, MORE = 37, SKIP = 39,
    MOVE = 40, FIRE = 41, BURST = 42, SUPPRESS = 43, THROW = 44, STRIKE = 45, OVERBEAR = 46, AIM = 47,
    RELOAD = 48, DEFEND = 49, LIE = 50, SPOT = 51, CALL_OUT = 52, HIDE = 53, DIG_IN = 54, END = 55
);

impl Cell {
    /// Returns a figure's picture, and the layer over it that takes the side's colour.
    pub fn figure(figure: Figure) -> [Self; 2] {
        Self::with_trim(Sheet::Figures, figure as usize, Figure::ALL.len())
    }

    /// Returns a portrait's picture and its coloured layer, as [`Cell::figure`] does.
    pub fn portrait(portrait: Portrait) -> [Self; 2] {
        Self::with_trim(Sheet::Portraits, portrait as usize, Portrait::ALL.len())
    }

    /// Returns the head that a figure with this portrait wears. It is drawn in the same place as the figure.
    pub fn head(portrait: Portrait) -> [Self; 2] {
        Self::with_trim(Sheet::Heads, portrait as usize, Portrait::ALL.len())
    }

    fn with_trim(sheet: Sheet, index: usize, count: usize) -> [Self; 2] {
        [index, count + index].map(|index| Self {
            sheet,
            index: index as u8,
        })
    }

    pub fn side_outline(side: SideId) -> Self {
        const FIRST: u8 = 24;
        Self {
            sheet: Sheet::Marks,
            index: FIRST + side.0 % COLUMNS,
        }
    }

    /// Returns the cell's least and greatest corners, measured in cells. A picture that fills its cell is inset, to
    /// keep clear of its neighbours.
    pub fn corners(self) -> [[f32; 2]; 2] {
        let [x, y] = [self.index % COLUMNS, self.index / COLUMNS].map(f32::from);
        let [across, down] = match self {
            Self::SOLID => [0.4, 0.4],
            Self::BEAM => [0.4, 0.0],
            _ => [0.0, 0.0],
        };
        [[x + across, y + down], [x + 1.0 - across, y + 1.0 - down]]
    }
}
