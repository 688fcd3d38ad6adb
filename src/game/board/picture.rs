//! A sprite, placed in squares.

use bevy::prelude::*;

use crate::game::art::{Art, Cell, Pattern};
use crate::game::egui::Color32;
use crate::game::frame::Phase;

/// The layers of the board, from the bottom to the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    Sky,
    Terrain,
    Props,
    Shadows,
    Stains,
    Light,
    Goals,
    Gravity,
    Objects,
    Fog,
    Threats,
    Smoke,
    Ground,
    Bases,
    Figures,
    Badges,
    Above,
    Effects,
}

impl Depth {
    /// Returns the layer's z coordinate. The layers are spaced out, so that pictures can be ordered within each.
    pub fn z(self) -> f32 {
        self as u8 as f32 * 10.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Texture {
    Cell(Cell),
    Pattern(Pattern),
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Sprite)]
pub struct Picture {
    pub texture: Texture,
    pub at: Vec2,
    /// The picture's size. A negative width or height mirrors it.
    pub size: Vec2,
    /// The clockwise rotation, in radians.
    pub angle: f32,
    pub colour: Color32,
    pub opacity: f32,
    pub z: f32,
}

impl Picture {
    pub const HIDDEN: Self = Self {
        opacity: 0.0,
        ..Self::new(Cell::SOLID, Vec2::ZERO, 0.0)
    };

    pub const fn new(cell: Cell, at: Vec2, width: f32) -> Self {
        Self {
            texture: Texture::Cell(cell),
            at,
            size: Vec2::splat(width),
            angle: 0.0,
            colour: Color32::WHITE,
            opacity: 1.0,
            z: 0.0,
        }
    }

    /// Makes a picture of a cell that is stretched along a line.
    pub fn between(cell: Cell, from: Vec2, to: Vec2, width: f32) -> Self {
        let picture = Self::new(cell, from.midpoint(to), width);
        picture
            .sized(vec2(from.distance(to), width))
            .turned((to - from).to_angle())
    }

    pub fn filling(pattern: Pattern, rect: Rect) -> Self {
        Self {
            texture: Texture::Pattern(pattern),
            ..Self::new(Cell::SOLID, rect.center(), 0.0).sized(rect.size())
        }
    }

    pub fn sized(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn tinted(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self {
            opacity: self.opacity * opacity,
            ..self
        }
    }

    pub fn at_depth(self, depth: Depth) -> Self {
        Self {
            z: depth.z(),
            ..self
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, update_sprites.in_set(Phase::Draw));
}

/// Converts a position to Bevy's coordinates, in which y grows to the north.
pub fn to_world(place: Vec2, z: f32) -> Vec3 {
    vec3(place.x, -place.y, z)
}

pub(super) fn update_sprites(
    art: Res<Art>,
    mut pictures: Query<(&Picture, &mut Sprite, &mut Transform, &mut Visibility), Changed<Picture>>,
) {
    for (picture, mut sprite, mut transform, mut visibility) in &mut pictures {
        if picture.opacity <= 0.0 {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        }
        visibility.set_if_neq(Visibility::Inherited);
        let (image, rect) = match picture.texture {
            Texture::Cell(cell) => art.find(cell),
            Texture::Pattern(pattern) => {
                let repeats = Rect::from_corners(Vec2::ZERO, picture.size * Pattern::SIZE as f32);
                (art.pattern(pattern), repeats)
            }
        };
        let [red, green, blue, _] = picture.colour.to_array();
        *sprite = Sprite {
            image,
            rect: Some(rect),
            color: Color::srgb_u8(red, green, blue).with_alpha(picture.opacity.min(1.0)),
            custom_size: Some(picture.size.abs()),
            flip_x: picture.size.x < 0.0,
            flip_y: picture.size.y < 0.0,
            ..default()
        };
        transform.translation = to_world(picture.at, picture.z);
        transform.rotation = Quat::from_rotation_z(-picture.angle);
    }
}
