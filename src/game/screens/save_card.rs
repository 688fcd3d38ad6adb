//! A save as the Load list shows it: which battle it is, and how far that has got.

use std::path::Path;

use crate::battle::{Battle, Save, Seat, View, words};
use crate::game::egui::text::{LayoutJob, TextFormat};
use crate::game::egui::{
    Button, Color32, ColorImage, Context, Image, Response, TextureHandle, TextureOptions, Ui, Vec2,
    vec2,
};
use crate::game::theme::{self, DIM, SPACE, TEXT};
use crate::game::widgets::Player;
use crate::grid::Terrain;
use crate::level::{SideId, Source};

pub const HEIGHT: f32 = 62.0;
const THUMBNAIL: Vec2 = vec2(88.0, 54.0);

pub struct SaveCard {
    level: String,
    state: String,
    /// Each side's name, with who plays it.
    sides: Vec<(SideId, String)>,
    thumbnail: TextureHandle,
    /// Whether the battle is unfinished and under fog, so that reviewing it would spoil it.
    pub has_secrets: bool,
}

impl SaveCard {
    pub fn read(ctx: &Context, path: &Path) -> Result<Self, String> {
        let source = Source::read(path).map_err(|error| error.to_string())?;
        let Save { battle, table } = Save::read(&source).map_err(|error| error.to_string())?;
        let level = battle.level();
        let view = battle.view_for(None);
        let state = match view.outcome() {
            Some(outcome) => format!(
                "{}, in round {}",
                words::outcome(level, outcome),
                view.round()
            ),
            None => format!("Round {} of {}", view.round(), level.header.round_limit),
        };
        let side = |side: SideId| {
            let seat = table
                .seats
                .get(side.index())
                .copied()
                .unwrap_or(Seat::Person);
            let player = Player::of(seat).label;
            (side, format!("{} ({player})", level.side(side).name))
        };
        Ok(Self {
            level: level.header.name.clone(),
            state,
            sides: level.side_ids().map(side).collect(),
            thumbnail: ctx.load_texture("save", picture(&battle), TextureOptions::NEAREST),
            has_secrets: battle.has_secrets(),
        })
    }

    /// Draws the card as a button. `note` says what kind of save it is, and how old.
    pub fn button(&self, ui: &mut Ui, note: &str, width: f32) -> Response {
        let format = |size, colour| TextFormat::simple(theme::font(size), colour);
        let mut text = LayoutJob::default();
        text.append(&self.level, 0.0, format(16.0, TEXT));
        text.append(
            &format!("\n{} · {note}\n", self.state),
            0.0,
            format(12.5, DIM),
        );
        for (side, label) in &self.sides {
            if side.index() > 0 {
                text.append(" against ", 0.0, format(12.5, DIM));
            }
            text.append(label, 0.0, format(12.5, theme::side_colour(*side)));
        }
        let picture = Image::new(&self.thumbnail).fit_to_exact_size(THUMBNAIL);
        ui.add(
            Button::new((picture, text))
                .right_text("")
                .gap(10.0)
                .wrap()
                .min_size(vec2(width, HEIGHT)),
        )
    }
}

/// Draws the battle's picture. A battle with secrets is shown as its level was written, with nobody on it, because
/// every side knows that much.
pub fn picture(battle: &Battle) -> ColorImage {
    match battle.has_secrets() {
        true => thumbnail(&battle.whole().at_opening(), false),
        false => thumbnail(battle.whole(), true),
    }
}

/// Draws a pixel for each square, with a margin that gives every map the same shape.
fn thumbnail(view: &View, shows_combatants: bool) -> ColorImage {
    let map = view.map();
    let squares = vec2(map.width() as f32, map.height() as f32);
    let size = (THUMBNAIL * (squares / THUMBNAIL).max_elem()).ceil();
    let margin = (size - squares) / 2.0;
    let mut image = ColorImage::filled([size.x as usize, size.y as usize], SPACE);
    for square in map.squares() {
        let ground = match map.at(square) {
            Terrain::Wall => Color32::from_rgb(108, 126, 156),
            Terrain::Crate | Terrain::Block => Color32::from_rgb(128, 100, 62),
            Terrain::Pane => Color32::from_rgb(120, 190, 220),
            Terrain::Dark => Color32::from_rgb(20, 28, 44),
            Terrain::Void => SPACE,
            Terrain::Floor if view.board().is_weightless(square) => Color32::from_rgb(66, 58, 112),
            Terrain::Floor => Color32::from_rgb(40, 56, 84),
        };
        let occupant = view.occupant(square).filter(|_| shows_combatants);
        let pixel = (
            square.x as usize + margin.x as usize,
            square.y as usize + margin.y as usize,
        );
        image[pixel] = occupant.map_or(ground, |combatant| theme::side_colour(combatant.side()));
    }
    image
}
