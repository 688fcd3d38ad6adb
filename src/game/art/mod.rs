//! The pictures under `assets/art`, as textures for the board and for the panels.

mod cells;
mod images;
pub mod looks;
mod patterns;
pub mod sheets;

use std::array::from_fn;

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use strum::VariantArray;

use self::cells::COLUMNS;
pub use self::cells::{Cell, Sheet};
pub use self::images::pixels;
pub use self::patterns::Pattern;
use super::egui::{self, Color32, ColorImage, Context, Painter, TextureHandle, TextureOptions};
use super::frame::Egui;
use super::os;
use crate::level::{Figure, Portrait, Theme};
use crate::voyage::script::Scene;

/// Tiles and the panels' pictures come in these cell sizes, so that one is always close to the size on screen.
const CELL_SIZES: [u32; 3] = [32, 64, 128];

#[derive(Resource)]
pub struct Art {
    /// The board's images, indexed by sheet. These and the panels' textures are blank until their sheet is loaded.
    for_board: [Handle<Image>; Sheet::ON_BOARD.len()],
    patterns: [Handle<Image>; Pattern::VARIANTS.len()],
    /// The panels' textures, indexed by sheet and then by cell size.
    for_panels: [[TextureHandle; CELL_SIZES.len()]; Sheet::VARIANTS.len()],
    tiles_for_panels: TextureHandle,
    pub logo: TextureHandle,
    /// This too is blank until it is loaded.
    pub title: TextureHandle,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Art>();
}

/// The cell size that suits a cell that covers this many pixels.
pub fn cell_size_for(pixels: f32) -> u32 {
    let [.., largest] = CELL_SIZES;
    CELL_SIZES
        .into_iter()
        .find(|&size| pixels <= size as f32 * 1.15)
        .unwrap_or(largest)
}

/// The tiles of this theme and cell size never have to be downloaded, so they stand in for any that do.
pub const STAND_IN_TILES: (Theme, u32) = (Theme::Freighter, 32);

pub fn stand_in_tiles() -> Image {
    decode(include_bytes!("../../../assets/art/decks/freighter-32.png"))
}

/// This and the next two functions return `None` while a browser is downloading the picture.
pub fn tiles(theme: Theme, cell_size: u32) -> Option<Image> {
    late_picture(
        "decks",
        &format!("{}-{cell_size}", theme.word().to_lowercase()),
    )
}

pub fn sky(theme: Theme) -> Option<Image> {
    late_picture("decks", &format!("{}-sky", theme.word().to_lowercase()))
}

/// Returns a scene's texture, which is decoded when it is first shown.
pub fn scene(ctx: &Context, scene: Scene) -> Option<TextureHandle> {
    let id = egui::Id::new(("scene", scene.word()));
    ctx.data(|data| data.get_temp(id)).or_else(|| {
        let texture = for_panels(ctx, late_picture("scenes", &scene.id())?);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        Some(texture)
    })
}

fn late_picture(folder: &str, name: &str) -> Option<Image> {
    os::art_file(folder, &format!("{name}.png")).map(|png| decode(&png))
}

fn decode(png: &[u8]) -> Image {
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

fn for_panels(ctx: &Context, image: Image) -> TextureHandle {
    ctx.load_texture("art", panel_pixels(&image), TextureOptions::LINEAR)
}

fn panel_pixels(image: &Image) -> ColorImage {
    let size = [image.width() as usize, image.height() as usize];
    ColorImage::from_rgba_unmultiplied(size, image.data.as_deref().unwrap_or_default())
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let ctx = world.resource::<Egui>().0.clone();
        let mut images = world.resource_mut::<Assets<Image>>();
        let blank = || pixels(UVec2::ONE, |_| Srgba::NONE);
        Self {
            for_board: from_fn(|_| images.add(blank())),
            patterns: from_fn(|index| images.add(Pattern::VARIANTS[index].image())),
            for_panels: from_fn(|_| from_fn(|_| for_panels(&ctx, blank()))),
            tiles_for_panels: for_panels(&ctx, stand_in_tiles()),
            logo: for_panels(&ctx, decode(include_bytes!("../../../assets/art/logo.png"))),
            title: for_panels(&ctx, blank()),
        }
    }
}

/// Art for the board.
impl Art {
    fn board_cell_size(sheet: Sheet) -> u32 {
        if matches!(sheet, Sheet::Figures | Sheet::Heads) {
            256
        } else {
            128
        }
    }

    /// Returns the image that holds a figure, mark or object, and its rectangle in that image.
    pub fn find(&self, cell: Cell) -> (Handle<Image>, Rect) {
        let image = &self.for_board[cell.sheet as usize];
        let size = Self::board_cell_size(cell.sheet) as f32;
        let [min, max] = cell.corners().map(|corner| Vec2::from(corner) * size);
        (image.clone(), Rect { min, max })
    }

    pub fn pattern(&self, pattern: Pattern) -> Handle<Image> {
        self.patterns[pattern as usize].clone()
    }
}

/// Art for the panels. A rectangle whose `min` is east of its `max` mirrors the picture.
impl Art {
    pub fn paint(&self, painter: &Painter, cell: Cell, rect: egui::Rect, tint: Color32) {
        let size = cell_size_for(rect.height() * painter.pixels_per_point());
        let textures = &self.for_panels[cell.sheet as usize];
        let texture = &textures[CELL_SIZES
            .iter()
            .position(|&known| known == size)
            .unwrap_or(0)];
        paint_part(painter, texture, cell.corners(), rect, tint);
    }

    /// Paints a figure or portrait with its trim.
    pub fn paint_trimmed(
        &self,
        painter: &Painter,
        [base, trim]: [Cell; 2],
        rect: egui::Rect,
        colour: Color32,
    ) {
        self.paint(painter, base, rect, Color32::WHITE);
        self.paint(painter, trim, rect, colour);
    }

    pub fn paint_figure(
        &self,
        painter: &Painter,
        (figure, face): (Figure, Portrait),
        rect: egui::Rect,
        colour: Color32,
    ) {
        self.paint_trimmed(painter, Cell::figure(figure), rect, colour);
        if figure.wears_portrait() {
            self.paint_trimmed(painter, Cell::head(face), rect, colour);
        }
    }

    pub fn paint_tile(&self, painter: &Painter, tile: u8, rect: egui::Rect) {
        const INSET: f32 = 0.02;
        let [x, y] = [tile % COLUMNS, tile / COLUMNS].map(f32::from);
        let corners = [INSET, 1.0 - INSET].map(|along| [x + along, y + along]);
        paint_part(
            painter,
            &self.tiles_for_panels,
            corners,
            rect,
            Color32::WHITE,
        );
    }
}

fn paint_part(
    painter: &Painter,
    texture: &TextureHandle,
    corners: [[f32; 2]; 2],
    rect: egui::Rect,
    tint: Color32,
) {
    let cells = egui::vec2(1.0, 1.0 / texture.aspect_ratio()) * f32::from(COLUMNS);
    let [min, max] = corners.map(|corner| (egui::Vec2::from(corner) / cells).to_pos2());
    painter.image(texture.id(), rect, egui::Rect { min, max }, tint);
}
