//! Text on the board. Each label is placed where it covers no figure and no other label.

use bevy::prelude::*;

use super::BoardView;
use super::figures::Figure;
use super::pieces::Piece;
use crate::game::egui::{self, Color32, LayerId, Pos2, Rect, Stroke, StrokeKind};
use crate::game::frame::{Egui, Phase};
use crate::game::theme::{self, Faded, SPACE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Above,
    Below,
    On,
}

#[derive(Component, Clone, Debug, PartialEq)]
#[require(LabelRect)]
pub struct Label {
    pub text: String,
    /// The point that the label is about.
    at: Vec2,
    /// The side of that point where the label goes if there is room.
    side: Side,
    colour: Color32,
    rank: Rank,
}

/// Labels are placed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The label has dark text on a background of its colour.
    Bold,
    Usual,
    /// The label keeps clear of objects too, and is left out if there is no room near its point.
    Minor,
}

/// Where a label was drawn, if it was.
#[derive(Component, Default)]
pub struct LabelRect(pub Option<Rect>);

impl Label {
    pub fn new(at: Vec2, side: Side, text: impl ToString, colour: Color32) -> Self {
        Self {
            text: text.to_string(),
            at,
            side,
            colour,
            rank: Rank::Usual,
        }
    }

    pub fn minor(self) -> Self {
        Self {
            rank: Rank::Minor,
            ..self
        }
    }

    pub fn bold(self) -> Self {
        Self {
            rank: Rank::Bold,
            ..self
        }
    }

    fn is_minor(&self) -> bool {
        self.rank == Rank::Minor
    }

    /// Lists the centres that a label of this size could have, with the best first.
    fn places(&self, view: &BoardView, size: egui::Vec2) -> impl Iterator<Item = Pos2> + use<> {
        let anchor = view.to_screen(self.at);
        let square = view.square;
        // A figure stands taller than its square.
        let above = -(0.85 * square + size.y / 2.0 + 2.0);
        let below = 0.55 * square + size.y / 2.0 + 2.0;
        let beside = 0.55 * square + size.x / 2.0 + 2.0;
        let rows = match self.side {
            Side::Above => [above, below, above],
            Side::Below => [below, above, below],
            Side::On => [0.0, above, below],
        };
        let rings = if self.is_minor() { 1 } else { 8 };
        (0..rings).flat_map(move |ring| {
            let further = ring as f32 * (size.y + 2.0);
            let rows = rows.map(|y| y + further * y.signum());
            let centred = rows.map(|y| egui::vec2(0.0, y));
            let level = [1.0, -1.0].map(|way| egui::vec2(way * (beside + further), 0.0));
            let shifted = [0.5, -0.5, 1.0, -1.0].into_iter();
            let shifted = shifted.flat_map(move |way| rows.map(|y| egui::vec2(way * beside, y)));
            centred
                .into_iter()
                .chain(level)
                .chain(shifted)
                .map(move |offset| anchor + offset)
        })
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Draw));
}

/// Moves a label's rectangle by the least distance that brings it within the space.
fn kept_within(plate: Rect, space: Rect) -> Rect {
    let zero = egui::Vec2::ZERO;
    plate.translate((space.min - plate.min).max(zero) + (space.max - plate.max).min(zero))
}

fn show(
    egui: Res<Egui>,
    view: Res<BoardView>,
    figures: Query<&Figure>,
    pieces: Query<&Piece>,
    mut labels: Query<(&Label, &mut LabelRect)>,
) {
    let space = view.space.shrink(2.0);
    let painter = egui
        .layer_painter(LayerId::background())
        .with_clip_rect(view.space);
    let font = theme::font((view.square * 0.38).clamp(13.5, 15.0).round());
    let small_font = theme::font(12.0);
    let mut taken: Vec<_> = figures
        .iter()
        .filter(|figure| !figure.combatant.health.out)
        .map(|figure| figure.screen_rect(&view))
        .filter(|rect| rect.intersects(space))
        .collect();
    let object_size = egui::Vec2::splat(0.7 * view.square);
    let objects: Vec<_> = pieces
        .iter()
        .filter(|piece| !piece.state.gone)
        .map(|piece| Rect::from_center_size(view.to_screen(piece.place()), object_size))
        .filter(|rect| rect.intersects(space))
        .collect();
    let mut labels: Vec<_> = labels.iter_mut().collect();
    // The order of a query may change from frame to frame, so the labels are sorted to keep them from moving.
    labels.sort_by(|(a, _), (b, _)| {
        let key = |label: &Label| (label.rank, label.at.y as i32, label.at.x as i32);
        key(a).cmp(&key(b)).then_with(|| a.text.cmp(&b.text))
    });
    for (label, mut plate) in labels {
        let anchor = view.to_screen(label.at);
        plate.0 = None;
        if !view.is_showing() || !space.expand(view.square).contains(anchor) {
            continue;
        }
        let (fill, ink) = match label.rank {
            Rank::Bold => (label.colour, SPACE),
            Rank::Usual | Rank::Minor => (SPACE.faded(0.9), label.colour),
        };
        let text = painter.layout(
            label.text.clone(),
            if label.is_minor() {
                small_font.clone()
            } else {
                font.clone()
            },
            ink,
            (space.width() / 2.0).max(120.0),
        );
        let padding = egui::vec2(4.0, 1.0);
        let size = text.size() + 2.0 * padding;
        let mut places = label
            .places(&view, size)
            .map(|middle| kept_within(Rect::from_center_size(middle, size), space));
        let spared = if label.is_minor() { &objects[..] } else { &[] };
        let is_clear = |place: &Rect| {
            !taken
                .iter()
                .chain(spared)
                .any(|other| other.intersects(*place))
        };
        let Some(place) = places.find(is_clear) else {
            continue;
        };
        let edge = Stroke::new(
            1.0,
            label.colour.faded(if label.is_minor() { 0.3 } else { 0.7 }),
        );
        let nearest = place.clamp(anchor);
        if !label.is_minor() && nearest.distance(anchor) > view.square {
            painter.line_segment(
                [
                    nearest,
                    anchor + (nearest - anchor).normalized() * view.square * 0.45,
                ],
                edge,
            );
        }
        painter.rect(place, 3.0, fill, edge, StrokeKind::Inside);
        painter.galley(place.min + padding, text, ink);
        taken.push(place);
        plate.0 = Some(place);
    }
}
