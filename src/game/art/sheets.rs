//! Loads the title's picture, and the sheets of figures, heads, marks, objects and portraits. A browser shows the title
//! screen while they download.

use bevy::prelude::*;
use strum::VariantArray;

use super::images::with_mips;
use super::{Art, CELL_SIZES, Sheet, decode, panel_pixels};
use crate::game::egui::TextureOptions;
use crate::game::frame::{Egui, Phase};
use crate::game::os;

/// The pictures that have not been loaded yet.
#[derive(Resource)]
struct Missing(Vec<Picture>);

#[derive(Clone, Copy)]
enum Picture {
    Title,
    ForBoard(Sheet),
    ForPanels(Sheet),
}

pub fn plugin(app: &mut App) {
    let on_board = Sheet::ON_BOARD.map(Picture::ForBoard);
    let in_panels = Sheet::VARIANTS.iter().copied().map(Picture::ForPanels);
    let is_any_missing = |missing: Res<Missing>| !missing.0.is_empty();
    app.insert_resource(Missing(
        [Picture::Title]
            .into_iter()
            .chain(on_board)
            .chain(in_panels)
            .collect(),
    ))
    .add_systems(Update, load.run_if(is_any_missing).in_set(Phase::Begin));
}

fn load(
    mut missing: ResMut<Missing>,
    mut art: ResMut<Art>,
    mut images: ResMut<Assets<Image>>,
    egui: Res<Egui>,
) {
    let mut loaded = 0;
    missing.0.retain(|&wanted| {
        if loaded == os::SHEETS_IN_A_FRAME {
            egui.request_repaint();
            return true;
        }
        let Some(files) = files(wanted) else {
            return true;
        };
        let pictures = files.iter().map(|png| decode(png));
        match wanted {
            Picture::Title => pictures.for_each(|picture| {
                art.title
                    .set(panel_pixels(&picture), TextureOptions::LINEAR)
            }),
            Picture::ForBoard(sheet) => images
                .insert(&art.for_board[sheet as usize], with_mips(pictures))
                .expect("the art keeps its images"),
            Picture::ForPanels(sheet) => {
                for (texture, picture) in art.for_panels[sheet as usize].iter_mut().zip(pictures) {
                    texture.set(panel_pixels(&picture), TextureOptions::LINEAR);
                }
            }
        }
        loaded += 1;
        false
    });
}

/// Returns the picture's file at each size that is needed, or `None` while any of them is being downloaded.
fn files(picture: Picture) -> Option<Vec<Vec<u8>>> {
    const MIPMAP_LEVELS: u32 = 4;
    let (sheet, cell_sizes) = match picture {
        Picture::Title => return Some(vec![os::art_file("scenes", "title.png")?]),
        Picture::ForBoard(sheet) => (
            sheet,
            (0..MIPMAP_LEVELS)
                .map(|level| Art::board_cell_size(sheet) >> level)
                .collect(),
        ),
        Picture::ForPanels(sheet) => (sheet, CELL_SIZES.to_vec()),
    };
    // Every file is asked for before any is found missing, so that they all download at once.
    let files: Vec<_> = cell_sizes
        .iter()
        .map(|size| os::art_file("sheets", &format!("{}-{size}.png", sheet.name())))
        .collect();
    files.into_iter().collect()
}
