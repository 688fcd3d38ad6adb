//! Marks that a system draws on the board: regions, lines, icons, ghosts and labels.
//!
//! Each mark becomes an entity. A system's markers are replaced when it draws different ones, and removed when it draws
//! none.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::coordinates::centre;
use super::figures::FigureSprite;
use super::labels::{Label, Side};
use super::{Depth, Picture};
use crate::battle::CombatantState;
use crate::game::art::{Cell, Pattern};
use crate::game::egui::Color32;
use crate::game::frame::Phase;
use crate::game::theme::SPACE;
use crate::grid::{Area, Offset, Square};
use crate::level::{Level, ObjectId};

#[derive(Component)]
#[require(Transform, Visibility)]
pub struct MarkerGroup {
    marks: Pen,
    is_wanted: bool,
}

#[derive(SystemParam)]
pub struct Markers<'w, 's> {
    commands: Commands<'w, 's>,
    groups: Query<'w, 's, &'static mut MarkerGroup>,
    own: Local<'s, Option<Entity>>,
}

impl Markers<'_, '_> {
    /// Draws markers. It must be called once in every frame for as long as they are to stay.
    pub fn lay(&mut self, depth: Depth, draw: impl FnOnce(&mut Pen)) {
        self.lay_if(true, depth, draw);
    }

    /// Draws markers as [`Markers::lay`] does, for those that take long to work out and seldom change.
    pub fn lay_if(&mut self, may_differ: bool, depth: Depth, draw: impl FnOnce(&mut Pen)) {
        let mut group = self.own.and_then(|own| self.groups.get_mut(own).ok());
        if let Some(group) = group.as_mut().filter(|_| !may_differ) {
            group.is_wanted = true;
            return;
        }
        let mut marks = Pen {
            depth,
            pictures: Vec::new(),
            labels: Vec::new(),
        };
        draw(&mut marks);
        if let Some(group) = group.as_mut().filter(|group| group.marks == marks) {
            group.is_wanted = true;
            return;
        }
        let children = (
            SpawnIter(marks.pictures.clone().into_iter()),
            SpawnIter(marks.labels.clone().into_iter()),
        );
        let group = MarkerGroup {
            marks,
            is_wanted: true,
        };
        *self.own = Some(self.commands.spawn((group, Children::spawn(children))).id());
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sweep.after(Phase::Act).before(Phase::Draw));
}

fn sweep(mut commands: Commands, mut groups: Query<(Entity, &mut MarkerGroup)>) {
    for (entity, mut group) in &mut groups {
        if !std::mem::take(&mut group.is_wanted) {
            commands.entity(entity).despawn();
        }
    }
}

/// Collects the markers that a system draws. All widths are in squares.
#[derive(PartialEq)]
pub struct Pen {
    pub depth: Depth,
    pictures: Vec<Picture>,
    labels: Vec<Label>,
}

fn area_rect(area: Area) -> Rect {
    Rect::from_corners(centre(area.from), centre(area.to)).inflate(0.5)
}

/// Returns the longest unbroken lines of squares that pass the test. `step` says whether they run east or south.
fn runs(area: Area, step: Offset, test: impl Fn(Square) -> bool) -> Vec<Area> {
    let passes = |square: Square| area.contains(square) && test(square);
    let starts = area
        .squares()
        .filter(|&square| test(square) && !passes(square + -step));
    let run = |from: Square| {
        let mut to = from;
        while passes(to + step) {
            to = to + step;
        }
        Area { from, to }
    };
    starts.map(run).collect()
}

impl Pen {
    /// Adds a picture, which lies over those that were added before it.
    pub fn add(&mut self, picture: Picture) {
        let z = self.depth.z() + (self.pictures.len() as f32 * 1e-4).min(9.0);
        self.pictures.push(Picture { z, ..picture });
    }

    pub fn icon(&mut self, cell: Cell, at: Vec2, width: f32, colour: Color32) {
        self.add(Picture::new(cell, at, width).tinted(colour));
    }

    pub fn fill(&mut self, area: Area, pattern: Pattern, colour: Color32, opacity: f32) {
        self.add(
            Picture::filling(pattern, area_rect(area))
                .tinted(colour)
                .faded(opacity),
        );
    }

    /// Fills the squares of `area` that are inside the region.
    pub fn region(
        &mut self,
        area: Area,
        is_inside: impl Fn(Square) -> bool,
        pattern: Pattern,
        colour: Color32,
        opacity: f32,
    ) {
        for run in runs(area, Offset(1, 0), is_inside) {
            self.fill(run, pattern, colour, opacity);
        }
    }

    /// Draws the border of a region that lies within `area`.
    pub fn outline(&mut self, area: Area, is_inside: impl Fn(Square) -> bool, stroke: Stroke) {
        for outward in Offset::COMPASS
            .into_iter()
            .filter(|step| !step.is_diagonal())
        {
            let along = Offset(outward.1.abs(), outward.0.abs());
            let is_edge = |square| {
                is_inside(square)
                    && !(area.contains(square + outward) && is_inside(square + outward))
            };
            let shift = super::vector(outward) * (0.5 - stroke.width / 2.0);
            let reach = super::vector(along) / 2.0;
            for run in runs(area, along, is_edge) {
                self.line(
                    centre(run.from) + shift - reach,
                    centre(run.to) + shift + reach,
                    stroke,
                );
            }
        }
    }

    pub fn frame(&mut self, area: Area, stroke: Stroke) {
        let Rect { min, max } = area_rect(area).inflate(-stroke.width / 2.0);
        self.path(
            [min, min.with_x(max.x), max, min.with_y(max.y), min],
            stroke,
        );
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, stroke: Stroke) {
        /// The beam's soft edges take the rest of its cell.
        const SOLID_SHARE: f32 = 0.7;
        let dashes = if stroke.is_dashed {
            (from.distance(to) * 3.0).round().max(1.0)
        } else {
            1.0
        };
        let gap = if stroke.is_dashed { 0.2 } else { 0.0 };
        for dash in 0..dashes as u32 {
            let [start, end] =
                [gap, 1.0 - gap].map(|part| from.lerp(to, (dash as f32 + part) / dashes));
            let beam = Picture::between(Cell::BEAM, start, end, stroke.width / SOLID_SHARE);
            self.add(beam.tinted(stroke.colour).faded(stroke.opacity));
        }
    }

    pub fn path(&mut self, places: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        let places: Vec<_> = places.into_iter().collect();
        for leg in places.windows(2) {
            self.line(leg[0], leg[1], stroke);
        }
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, stroke: Stroke) {
        const HEAD: f32 = 0.34;
        let base = to - (to - from).normalize_or_zero() * HEAD;
        self.line(from, base, stroke);
        self.add(Picture::between(Cell::ARROWHEAD, base, to, HEAD).tinted(stroke.colour));
    }

    /// Draws an icon on a dark disc, so that it can be seen over anything.
    pub fn badge(&mut self, cell: Cell, at: Vec2, width: f32, colour: Color32) {
        self.icon(Cell::DISC, at, width * 1.2, SPACE);
        self.icon(cell, at, width, colour);
    }

    /// Draws a combatant as it would look on a square.
    pub fn ghost(&mut self, level: &Level, combatant: &CombatantState, square: Square) {
        for part in FigureSprite::of(level, combatant).parts() {
            self.add(Picture {
                at: part.at + centre(square),
                ..part.faded(0.5)
            });
        }
    }

    pub fn object_ghost(&mut self, level: &Level, object: ObjectId, square: Square) {
        self.add(Picture {
            at: centre(square),
            ..super::pieces::object_picture(level, object).faded(0.5)
        });
    }

    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn label_above(&mut self, square: Square, text: impl ToString, colour: Color32) {
        self.label(Label::new(centre(square), Side::Above, text, colour));
    }

    /// Adds a label that gives way to the others.
    pub fn minor_label_below(&mut self, square: Square, text: impl ToString, colour: Color32) {
        self.label(Label::new(centre(square), Side::Below, text, colour).minor());
    }

    pub fn label_below(&mut self, square: Square, text: impl ToString, colour: Color32) {
        self.label(Label::new(centre(square), Side::Below, text, colour));
    }
}

#[derive(Clone, Copy)]
pub struct Stroke {
    width: f32,
    colour: Color32,
    opacity: f32,
    is_dashed: bool,
}

impl Stroke {
    pub fn thin(colour: Color32) -> Self {
        Self {
            width: 0.045,
            colour,
            opacity: 1.0,
            is_dashed: false,
        }
    }

    pub fn bold(colour: Color32) -> Self {
        Self {
            width: 0.085,
            ..Self::thin(colour)
        }
    }

    pub fn dashed(self) -> Self {
        Self {
            is_dashed: true,
            ..self
        }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}
