//! Draws a level's map and its heat maps as SVG.

use std::collections::BTreeMap;

use maud::Markup;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Canvas, DrawResult, TEXT, font, rgb, svg};
use super::charts;
use crate::grid::{Area, Square, Terrain};
use crate::lab::heat_colour;
use crate::level::{Level, ObjectKind};

pub const KEY: &str = "Grey squares are walls, brown ones are crates, dim ones are dark floor and black ones are void. Small squares are objects. A violet \
    area has a gravity of its own, and an area outlined in a side's colour is its goal. A hollow combatant is in reserve.";

const WIDEST: i32 = 820;
const LARGEST_SQUARE: i32 = 30;
/// Names are not drawn on squares smaller than this many pixels, since they would hide the map.
const MIN_LABELLED: i32 = 14;
const SCALE_HEIGHT: u32 = 48;
const ZONE: RGBColor = RGBColor(176, 140, 255);

pub fn looks_alike(a: &Level, b: &Level) -> bool {
    deck(a).0 == deck(b).0
}

struct MapPainter<'a> {
    level: &'a Level,
    /// Each square is this many pixels wide.
    square: i32,
}

impl<'a> MapPainter<'a> {
    fn new(level: &'a Level, width: i32) -> Self {
        let longest = level.map.width().max(level.map.height());
        Self {
            level,
            square: (width / longest).clamp(3, LARGEST_SQUARE),
        }
    }

    fn size(&self) -> (u32, u32) {
        let map = &self.level.map;
        (
            (map.width() * self.square) as u32,
            (map.height() * self.square) as u32,
        )
    }

    fn corners(&self, area: Area, inset: i32) -> [(i32, i32); 2] {
        [
            (
                area.from.x * self.square + inset,
                area.from.y * self.square + inset,
            ),
            (
                (area.to.x + 1) * self.square - inset,
                (area.to.y + 1) * self.square - inset,
            ),
        ]
    }

    fn centre(&self, at: Square) -> (i32, i32) {
        (
            at.x * self.square + self.square / 2,
            at.y * self.square + self.square / 2,
        )
    }

    /// Draws one rectangle for each run of identical squares, which keeps the picture of a large map small.
    fn terrain(&self, canvas: &Canvas) -> DrawResult {
        let map = &self.level.map;
        let squares: Vec<_> = map.squares().collect();
        for run in squares.chunk_by(|&a, &b| a.y == b.y && map.at(a) == map.at(b)) {
            let colour = match map.at(run[0]) {
                Terrain::Wall => RGBColor(104, 120, 148),
                Terrain::Crate => RGBColor(140, 104, 64),
                Terrain::Dark => RGBColor(20, 26, 42),
                Terrain::Void => BLACK,
                _ => RGBColor(34, 48, 72),
            };
            let area = Area::between(run[0], run[run.len() - 1]);
            canvas.draw(&Rectangle::new(self.corners(area, 0), colour.filled()))?;
        }
        Ok(())
    }

    fn areas(&self, canvas: &Canvas) -> DrawResult {
        for zone in self
            .level
            .zones
            .iter()
            .filter(|zone| zone.g != self.level.header.gravity)
        {
            let corners = self.corners(zone.area, 0);
            canvas.draw(&Rectangle::new(corners, ZONE.mix(0.16).filled()))?;
            canvas.draw_text(
                &format!("{} g", zone.g),
                &font(&ZONE),
                (corners[0].0 + 4, corners[0].1 + 4),
            )?;
        }
        for (side, goal) in self.level.goals() {
            if let Some(area) = goal.area() {
                // Sides often share a goal area, so each side's outline is inset by a different amount.
                let inset = (1 + 3 * i32::from(side.0)).min(self.square / 3);
                canvas.draw(&Rectangle::new(
                    self.corners(area, inset),
                    rgb(side.colour()).stroke_width(2),
                ))?;
            }
        }
        Ok(())
    }

    fn bodies(&self, canvas: &Canvas) -> DrawResult {
        for object in &self.level.objects {
            let colour = match object.kind {
                ObjectKind::Door(_) => RGBColor(190, 200, 215),
                ObjectKind::Console(_) => RGBColor(112, 226, 170),
                ObjectKind::Cargo(_) => RGBColor(205, 160, 100),
                ObjectKind::Canister(..) => RGBColor(255, 104, 104),
                ObjectKind::Pane(_) => RGBColor(150, 220, 255),
            };
            let corners = self.corners(Area::around(object.start, 0), self.square / 4);
            canvas.draw(&Rectangle::new(corners, colour.filled()))?;
        }
        for combatant in &self.level.combatants {
            let colour = rgb(combatant.side.colour());
            let style = match combatant.profile.reserve {
                Some(_) => colour.stroke_width(2),
                None => colour.filled(),
            };
            canvas.draw(&Circle::new(
                self.centre(combatant.start),
                (self.square / 3).max(2),
                style,
            ))?;
        }
        let name_style = font(&TEXT).pos(Pos::new(HPos::Center, VPos::Top));
        let is_named = |at: Square| self.square >= MIN_LABELLED && self.level.map.contains(at);
        for combatant in self.level.combatants.iter().filter(|it| is_named(it.start)) {
            let (x, y) = self.centre(combatant.start);
            canvas.draw_text(&combatant.name, &name_style, (x, y + self.square / 3 + 2))?;
        }
        Ok(())
    }
}

pub fn deck(level: &Level) -> Markup {
    let painter = MapPainter::new(level, WIDEST);
    svg(painter.size(), |canvas| {
        painter.terrain(canvas)?;
        painter.areas(canvas)?;
        painter.bodies(canvas)
    })
}

/// Draws one heat map. `rates` is keyed by square index, and `most` is the top of the colour scale.
pub fn heat(level: &Level, rates: &BTreeMap<usize, f64>, most: f64) -> Markup {
    const MIN_WIDTH: u32 = 300;
    let painter = MapPainter::new(level, WIDEST / 2);
    let (width, height) = painter.size();
    svg((width.max(MIN_WIDTH), height + SCALE_HEIGHT), |canvas| {
        painter.terrain(canvas)?;
        for square in level.map.squares() {
            if let Some(rate) = rates.get(&level.map.index(square)) {
                let corners = painter.corners(Area::around(square, 0), 0);
                canvas.draw(&Rectangle::new(
                    corners,
                    rgb(heat_colour(rate / most)).filled(),
                ))?;
            }
        }
        let labels = [
            "0".into(),
            "times in 100 battles".into(),
            format!("{most:.1}"),
        ];
        charts::scale(&canvas.margin(height + 8, 0, 0, 0), heat_colour, labels)
    })
}
