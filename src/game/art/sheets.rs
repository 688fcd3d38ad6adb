//! Loads the sheets of figures, heads, marks, objects and portraits. The title screen does not need them, so a browser
//! shows it while they download.

use bevy::prelude::*;
use strum::VariantArray;

use super::images::with_mips;
use super::{Art, CELL_SIZES, Sheet, decode, panel_pixels};
use crate::game::egui::TextureOptions;
use crate::game::frame::{Egui, Phase};
use crate::game::os;

/// The sheets that have not been loaded yet.
#[derive(Resource)]
struct Missing(Vec<(Sheet, Purpose)>);

#[derive(Clone, Copy)]
enum Purpose {
    Board,
    Panels,
}

pub fn plugin(app: &mut App) {
    let on_board = Sheet::ON_BOARD.map(|sheet| (sheet, Purpose::Board));
    let in_panels = (Sheet::VARIANTS.iter()).map(|&sheet| (sheet, Purpose::Panels));
    let is_any_missing = |missing: Res<Missing>| !missing.0.is_empty();
    app.insert_resource(Missing(on_board.into_iter().chain(in_panels).collect()))
        .add_systems(Update, load.run_if(is_any_missing).in_set(Phase::Begin));
}

fn load(
    mut missing: ResMut<Missing>,
    mut art: ResMut<Art>,
    mut images: ResMut<Assets<Image>>,
    egui: Res<Egui>,
) {
    let mut loaded = 0;
    missing.0.retain(|&(sheet, purpose)| {
        if loaded == os::SHEETS_IN_A_FRAME {
            egui.request_repaint();
            return true;
        }
        let Some(files) = files(sheet, purpose) else {
            return true;
        };
        let pictures = files.iter().map(|png| decode(png));
        match purpose {
            Purpose::Board => images
                .insert(&art.for_board[sheet as usize], with_mips(pictures))
                .expect("the art keeps its images"),
            Purpose::Panels => {
                for (texture, picture) in art.for_panels[sheet as usize].iter_mut().zip(pictures) {
                    texture.set(panel_pixels(&picture), TextureOptions::LINEAR);
                }
            }
        }
        loaded += 1;
        false
    });
}

/// Returns the sheet's file at each cell size that is needed, or `None` while any of them is being downloaded.
fn files(sheet: Sheet, purpose: Purpose) -> Option<Vec<Vec<u8>>> {
    const MIPMAP_LEVELS: u32 = 4;
    let cell_sizes = match purpose {
        Purpose::Board => (0..MIPMAP_LEVELS)
            .map(|level| Art::board_cell_size(sheet) >> level)
            .collect(),
        Purpose::Panels => CELL_SIZES.to_vec(),
    };
    // Every file is asked for before any is found missing, so that they all download at once.
    let files: Vec<_> = cell_sizes
        .iter()
        .map(|size| os::art_file("sheets", &format!("{}-{size}.png", sheet.name())))
        .collect();
    files.into_iter().collect()
}
