//! The pictures under `assets/art`, and what is where in their sheets.

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, Image, ImageSampler, ImageType};

use super::egui::emath::Rot2;
use super::egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2,
    pos2, vec2,
};

/// Each sheet is drawn at these cell sizes, so that one is always close to the size on screen.
pub const CELL_SIZES: [f32; 3] = [32.0, 64.0, 128.0];
pub const TILE_SHEETS: [&[u8]; 3] = [
    include_bytes!("../../assets/art/tiles-32.png"),
    include_bytes!("../../assets/art/tiles-64.png"),
    include_bytes!("../../assets/art/tiles-128.png"),
];
const FIGURE_SHEETS: [&[u8]; 3] = [
    include_bytes!("../../assets/art/figures-32.png"),
    include_bytes!("../../assets/art/figures-64.png"),
    include_bytes!("../../assets/art/figures-128.png"),
];
const COLUMNS: u8 = 8;
const ROWS: u8 = 6;

/// A cell of the figure sheet. Figures face east.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite(u8);

macro_rules! sprites {
    ($($name:ident = $cell:literal),+) => { impl Sprite { $(pub const $name: Self = Self($cell);)+ } };
}
sprites!(
    CREW = 0,
    SOLDIER = 1,
    POWERSUIT = 2,
    MOOK = 3,
    PRONE = 4,
    PRONE_POWERSUIT = 5,
    FALLEN = 6,
    SHADOW = 7,
    GLOW = 15,
    PISTOL = 16,
    SMG = 17,
    RIFLE = 18,
    HEAVY = 19,
    SHOTGUN = 20,
    ENERGY = 21,
    BLADE = 22,
    FISTS = 23,
    FLASH = 24,
    GRENADE = 25,
    FIREBALL = 26,
    SPARK = 27,
    SHIELD = 28,
    SKULL = 29,
    CROSSHAIR = 30,
    FLAG = 31,
    MOVE = 32,
    FIRE = 33,
    BURST = 34,
    SUPPRESS = 35,
    THROW = 36,
    STRIKE = 37,
    OVERBEAR = 38,
    AIM = 39,
    RELOAD = 40,
    DEFEND = 41,
    LIE = 42,
    SPOT = 43,
    CALL_OUT = 44,
    HIDE = 45,
    DIG_IN = 46,
    END = 47
);

impl Sprite {
    /// The layer of a body that takes its side's colour.
    pub fn trim(self) -> Self {
        Self(self.0 + COLUMNS)
    }
}

/// Which of a sheet's sizes suits a cell that covers this many pixels.
pub fn sheet_for(pixels: f32) -> usize {
    CELL_SIZES
        .iter()
        .position(|&size| pixels <= size)
        .unwrap_or(CELL_SIZES.len() - 1)
}

pub fn decode(png: &[u8]) -> Image {
    let kind = ImageType::Extension("png");
    let usage = RenderAssetUsages::default();
    Image::from_buffer(
        png,
        kind,
        CompressedImageFormats::NONE,
        true,
        ImageSampler::linear(),
        usage,
    )
    .expect("the art is built in")
}

fn cell(index: u8) -> Rect {
    let size = vec2(1.0 / f32::from(COLUMNS), 1.0 / f32::from(ROWS));
    Rect::from_min_size(
        pos2(
            f32::from(index % COLUMNS) * size.x,
            f32::from(index / COLUMNS) * size.y,
        ),
        size,
    )
}

#[derive(Clone)]
pub struct Art {
    figures: [TextureHandle; 3],
    small_tiles: TextureHandle,
    pub logo: TextureHandle,
    pub title: TextureHandle,
}

impl Art {
    pub fn load(ctx: &Context) -> Self {
        let texture = |png: &[u8]| {
            let image = decode(png);
            let size = [image.width() as usize, image.height() as usize];
            let pixels =
                ColorImage::from_rgba_unmultiplied(size, image.data.as_deref().unwrap_or_default());
            ctx.load_texture("art", pixels, TextureOptions::LINEAR)
        };
        Self {
            figures: FIGURE_SHEETS.map(texture),
            small_tiles: texture(TILE_SHEETS[0]),
            logo: texture(include_bytes!("../../assets/art/logo.png")),
            title: texture(include_bytes!("../../assets/art/title.png")),
        }
    }

    /// Draws a sprite `size` points wide, turned clockwise by `angle` radians.
    pub fn paint(
        &self,
        painter: &Painter,
        sprite: Sprite,
        centre: Pos2,
        size: f32,
        angle: f32,
        tint: Color32,
    ) {
        let mut mesh =
            Mesh::with_texture(self.figures[sheet_for(size * painter.pixels_per_point())].id());
        mesh.add_rect_with_uv(
            Rect::from_center_size(centre, Vec2::splat(size)),
            cell(sprite.0),
            tint,
        );
        mesh.rotate(Rot2::from_angle(angle), centre);
        painter.add(mesh);
    }

    /// Draws tiles where there is no tilemap: in a level's preview and on the editor's palette.
    pub fn paint_tiles(&self, painter: &Painter, tiles: impl Iterator<Item = (Rect, u8)>) {
        let mut mesh = Mesh::with_texture(self.small_tiles.id());
        for (rect, index) in tiles {
            mesh.add_rect_with_uv(rect, cell(index).shrink(0.002), Color32::WHITE);
        }
        painter.add(mesh);
    }
}
