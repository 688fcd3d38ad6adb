//! Conversions between squares and positions on the board.

use bevy::prelude::*;

use crate::grid::{Offset, Square};

pub fn centre(square: Square) -> Vec2 {
    vec2(square.x as f32 + 0.5, square.y as f32 + 0.5)
}

pub fn square_at(place: Vec2) -> Square {
    Square::new(place.x.floor() as i32, place.y.floor() as i32)
}

pub fn vector(Offset(x, y): Offset) -> Vec2 {
    vec2(x as f32, y as f32)
}
