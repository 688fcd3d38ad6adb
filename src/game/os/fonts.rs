//! Borrows the system's fonts for letters that the built-in ones lack.

use std::collections::BTreeSet;

use bevy::tasks::{IoTaskPool, Task};
use skrifa::{FontRef, MetadataProvider};

use crate::game::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use crate::game::egui::{Context, FontData, FontFamily, FontId, FullOutput, Plugin, Shape};

/// An egui plugin that looks for missing letters in whatever is drawn. That covers text from any source, and costs
/// nothing until a letter is missing.
#[derive(Default)]
pub struct SystemFonts {
    met: BTreeSet<char>,
    searching: Option<Task<()>>,
    /// Missing letters that were seen while a search was under way. That search may well find them too.
    waiting: Vec<char>,
}

impl Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for clipped in &output.shapes {
            self.meet(&clipped.shape);
        }
        if self.waiting.is_empty() {
            return;
        }
        // A font takes effect only in the frame after it is added.
        if self.searching.is_some() {
            self.searching.take_if(|search| search.is_finished());
            return ctx.request_repaint();
        }
        let mut missing = std::mem::take(&mut self.waiting);
        ctx.fonts_mut(|fonts| {
            missing.retain(|&letter| !fonts.has_glyph(&FontId::proportional(14.0), letter))
        });
        if !missing.is_empty() {
            let ctx = ctx.clone();
            self.searching =
                Some(IoTaskPool::get().spawn(async move { borrow_fonts(&ctx, missing) }));
        }
    }
}

impl SystemFonts {
    fn meet(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => {
                for shape in shapes.iter() {
                    self.meet(shape);
                }
            }
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let letters = text
                    .galley
                    .text()
                    .chars()
                    .filter(|letter| !letter.is_ascii());
                self.waiting
                    .extend(letters.filter(|&letter| self.met.insert(letter)));
            }
            _ => {}
        }
    }
}

fn borrow_fonts(ctx: &Context, mut missing: Vec<char>) {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    // The fonts that are most like the built-in one are tried first.
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans");
        let boldness = face.weight.0.abs_diff(fontdb::Weight::NORMAL.0);
        (
            face.style != fontdb::Style::Normal,
            boldness,
            face.monospaced,
            !is_sans,
            &face.post_script_name,
        )
    });
    for face in faces {
        let borrow = |bytes: &[u8], index| {
            // A font made of pictures, such as colour emoji, has no outlines for egui to draw.
            let font = FontRef::from_index(bytes, index)
                .ok()
                .filter(|font| font.outline_glyphs().format().is_some())?;
            let lacked = missing.len();
            missing.retain(|&letter| font.charmap().map(letter).is_none());
            (missing.len() < lacked).then(|| FontData {
                index,
                ..FontData::from_owned(bytes.to_vec())
            })
        };
        if let Some(data) = database.with_face_data(face.id, borrow).flatten() {
            let families =
                [FontFamily::Proportional, FontFamily::Monospace].map(|family| InsertFontFamily {
                    family,
                    priority: FontPriority::Lowest,
                });
            ctx.add_font(FontInsert::new(
                &face.post_script_name,
                data,
                families.into(),
            ));
            ctx.request_repaint();
        }
        if missing.is_empty() {
            return;
        }
    }
}
