//! Drawing on the board in squares.

use crate::game::art::{Art, Sprite};
use crate::game::egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use crate::game::theme::{self, Faded, SPACE};
use crate::grid::{Area, Map, Offset, Square};

pub struct Canvas {
    pub painter: Painter,
    pub art: Art,
    /// Where the map's top left corner is.
    pub corner: Pos2,
    /// The width of a square.
    pub size: f32,
    pub hovered: Option<Square>,
}

impl Canvas {
    pub fn centre(&self, square: Square) -> Pos2 {
        self.corner + vec2(square.x as f32 + 0.5, square.y as f32 + 0.5) * self.size
    }

    pub fn rect(&self, square: Square) -> Rect {
        Rect::from_center_size(self.centre(square), Vec2::splat(self.size))
    }

    pub fn area_rect(&self, area: Area) -> Rect {
        self.rect(area.from).union(self.rect(area.to))
    }

    pub fn square_at(&self, point: Pos2) -> Square {
        let squares = ((point - self.corner) / self.size).floor();
        Square::new(squares.x as i32, squares.y as i32)
    }

    /// The part of the map that is on screen.
    pub fn showing(&self, map: &Map) -> Area {
        let clip = self.painter.clip_rect();
        let whole = map.area();
        let from = self.square_at(clip.min);
        let to = self.square_at(clip.max);
        Area {
            from: Square::new(from.x.max(0), from.y.max(0)),
            to: Square::new(to.x.min(whole.to.x), to.y.min(whole.to.y)),
        }
    }

    pub fn fill(&self, squares: impl IntoIterator<Item = (Square, Color32)>) {
        let mut mesh = Mesh::default();
        for (square, colour) in squares {
            mesh.add_colored_rect(self.rect(square), colour);
        }
        self.painter.add(mesh);
    }

    /// Draws the border of the region that `inside` describes, along the given squares of it.
    pub fn outline(
        &self,
        squares: impl IntoIterator<Item = Square>,
        inside: impl Fn(Square) -> bool,
        stroke: Stroke,
    ) {
        let mut mesh = Mesh::default();
        for square in squares {
            let rect = self.rect(square);
            let width = stroke.width;
            let edges = [
                (Offset(0, -1), rect.with_max_y(rect.top() + width)),
                (Offset(0, 1), rect.with_min_y(rect.bottom() - width)),
                (Offset(-1, 0), rect.with_max_x(rect.left() + width)),
                (Offset(1, 0), rect.with_min_x(rect.right() - width)),
            ];
            for edge in edges.into_iter().filter(|edge| !inside(square + edge.0)) {
                mesh.add_colored_rect(edge.1, stroke.color);
            }
        }
        self.painter.add(mesh);
    }

    pub fn frame(&self, area: Area, stroke: Stroke) {
        self.painter
            .rect_stroke(self.area_rect(area), 2.0, stroke, StrokeKind::Inside);
    }

    /// Corner brackets round a square.
    pub fn brackets(&self, square: Square, colour: Color32) {
        let rect = self.rect(square);
        for corner in [
            rect.left_top(),
            rect.right_top(),
            rect.left_bottom(),
            rect.right_bottom(),
        ] {
            let inward = (rect.center() - corner) * 0.5;
            self.painter.line(
                vec![
                    corner + vec2(inward.x, 0.0),
                    corner,
                    corner + vec2(0.0, inward.y),
                ],
                Stroke::new(2.0, colour),
            );
        }
    }

    pub fn dashes(&self, from: Pos2, to: Pos2, stroke: Stroke) {
        self.painter
            .extend(Shape::dashed_line(&[from, to], stroke, 7.0, 5.0));
    }

    pub fn arrow(&self, from: Pos2, to: Pos2, colour: Color32) {
        let along = (to - from).normalized();
        let head = (self.size * 0.26).max(6.0);
        let base = to - along * head;
        self.painter
            .line_segment([from, base], Stroke::new(2.5, colour));
        let wing = along.rot90() * head * 0.6;
        self.painter.add(Shape::convex_polygon(
            vec![to, base - wing, base + wing],
            colour,
            Stroke::NONE,
        ));
    }

    /// `scale` is in squares.
    pub fn sprite(&self, sprite: Sprite, centre: Pos2, scale: f32, angle: f32, tint: Color32) {
        self.art.paint(
            &self.painter,
            sprite,
            centre,
            scale * self.size,
            angle,
            tint,
        );
    }

    /// A label on a dark plate, kept on screen.
    pub fn tag(&self, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) -> Rect {
        let galley = self.painter.layout_no_wrap(
            text.to_string(),
            theme::font((self.size * 0.36).clamp(11.0, 14.0).round()),
            colour,
        );
        let plate = anchor.anchor_size(at, galley.size() + vec2(8.0, 2.0));
        let clip = self.painter.clip_rect();
        if !clip.intersects(plate) {
            return plate;
        }
        let plate = plate.translate(
            (clip.min - plate.min).max(Vec2::ZERO) + (clip.max - plate.max).min(Vec2::ZERO),
        );
        self.painter.rect(
            plate,
            3.0,
            SPACE.faded(0.9),
            Stroke::new(1.0, colour.faded(0.55)),
            StrokeKind::Inside,
        );
        self.painter
            .galley(plate.min + vec2(4.0, 1.0), galley, colour);
        plate
    }

    pub fn tag_above(&self, square: Square, text: impl ToString, colour: Color32) -> Rect {
        self.tag(
            self.rect(square).center_top() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            text,
            colour,
        )
    }

    pub fn tag_below(&self, square: Square, text: impl ToString, colour: Color32) -> Rect {
        self.tag(
            self.rect(square).center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            text,
            colour,
        )
    }
}
