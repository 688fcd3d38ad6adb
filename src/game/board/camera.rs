//! Pan and zoom.

use super::{Canvas, PlacedTerrain};
use crate::game::commands::Command;
use crate::game::egui::{Popup, Pos2, Rect, Sense, Ui, Vec2, vec2};
use crate::game::shared::Shared;
use crate::grid::{Map, Square};

const SMALLEST_SQUARE: f32 = 12.0;
const LARGEST_SQUARE: f32 = 128.0;

#[derive(Default)]
pub struct BoardCamera {
    /// The width of a square, or `None` to fit the map to the space.
    zoom: Option<f32>,
    /// The point of the map, in squares, at the middle of the space.
    centre: Vec2,
    /// A square that must be brought into view.
    sought: Option<Square>,
}

impl BoardCamera {
    pub fn seek(&mut self, square: Square) {
        self.sought = Some(square);
    }

    /// Gives the board what space is left in `ui`, and asks for its terrain to be drawn.
    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared, terrain: &Map) -> Canvas {
        let space = ui.available_rect_before_wrap();
        let hovered = ui.allocate_rect(space, Sense::hover()).contains_pointer()
            && !Popup::is_any_open(ui.ctx());
        let pointer = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| hovered && !ui.ctx().egui_is_using_pointer());
        let map = vec2(terrain.width() as f32, terrain.height() as f32);
        let fitted = ((space.size() - Vec2::splat(12.0)) / map)
            .min_elem()
            .clamp(SMALLEST_SQUARE, 72.0);
        self.steer(ui, shared, space, pointer, fitted);
        // Whole pixels keep the tiles crisp.
        let scale = ui.pixels_per_point();
        let size = (self.zoom.unwrap_or(fitted) * scale).floor().max(1.0) / scale;
        let half = space.size().max(Vec2::ZERO) / size / 2.0;
        if let Some(square) = self.sought.take() {
            let target = vec2(square.x as f32 + 0.5, square.y as f32 + 0.5);
            let slack = (half - Vec2::splat(2.5)).max(Vec2::ZERO);
            self.centre = self.centre.clamp(target - slack, target + slack);
        }
        let margin = (half - Vec2::splat(if self.zoom.is_some() { 3.0 } else { 0.0 }))
            .min(map / 2.0)
            .max(Vec2::ZERO);
        self.centre = self.centre.clamp(margin, map - margin);
        let corner = ((space.center() - self.centre * size) * scale).round();
        shared.deck = Some(PlacedTerrain {
            map: terrain.clone(),
            corner,
            square: size * scale,
        });
        let mut canvas = Canvas {
            painter: ui.painter_at(space),
            art: shared.art.clone(),
            corner: corner / scale,
            size,
            hovered: None,
        };
        canvas.hovered = pointer
            .map(|pointer| canvas.square_at(pointer))
            .filter(|&square| terrain.contains(square));
        canvas
    }

    fn steer(
        &mut self,
        ui: &Ui,
        shared: &mut Shared,
        space: Rect,
        pointer: Option<Pos2>,
        fitted: f32,
    ) {
        let size = self.zoom.unwrap_or(fitted);
        let keys = f32::from(shared.input.take(Command::ZoomIn))
            - f32::from(shared.input.take(Command::ZoomOut));
        let notches = keys + pointer.map_or(0.0, |_| shared.input.wheel.clamp(-5.0, 5.0));
        if notches != 0.0 {
            let zoomed = (size * 1.2_f32.powf(notches)).clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
            // What is under the pointer stays there.
            let anchor = pointer
                .filter(|_| keys == 0.0)
                .map_or(Vec2::ZERO, |pointer| pointer - space.center());
            self.centre += anchor / size - anchor / zoomed;
            self.zoom = Some(zoomed);
        }
        let dragged = ui.input(|input| input.pointer.delta());
        if shared.input.is_held(Command::Drag)
            && !shared.input.pressed.contains(&Command::Drag)
            && pointer.is_some()
            && dragged != Vec2::ZERO
        {
            self.centre -= dragged / size;
            self.zoom = Some(size);
        }
        if shared.input.take(Command::Fit) {
            self.zoom = None;
        }
    }
}
