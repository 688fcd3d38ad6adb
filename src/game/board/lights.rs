//! Pools of lamplight, baked into one picture that lies over the deck. They depend only on the terrain, so they give
//! nothing away under fog.

use bevy::prelude::*;

use super::contents::ShownBoard;
use super::coordinates::{centre, square_at};
use super::picture::to_world;
use super::{Depth, tiling};
use crate::game::art;
use crate::game::frame::Phase;
use crate::grid::{Area, Map, Square, Terrain};
use crate::level::Theme;

/// How far a lamp's light reaches, in squares.
const REACH: i32 = 4;
/// The opacity of the gloom between pools, and of the glow at their middles.
const GLOOM: f32 = 0.42;
const GLOW: f32 = 0.04;

#[derive(Component)]
#[require(Sprite)]
struct Lighting(Option<(Map, Theme)>);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn(Lighting(None));
    })
    .add_systems(
        Update,
        light
            .run_if(resource_changed::<ShownBoard>)
            .in_set(Phase::Stage),
    );
}

fn lamp_colour(theme: Theme) -> Srgba {
    match theme {
        Theme::Freighter => Srgba::rgb_u8(255, 184, 92),
        Theme::Station => Srgba::rgb_u8(110, 190, 225),
        Theme::Derelict => Srgba::rgb_u8(255, 82, 64),
        Theme::Warship => Srgba::rgb_u8(255, 214, 140),
        Theme::Greenhouse => Srgba::rgb_u8(255, 180, 225),
    }
}

fn light(
    shown: Res<ShownBoard>,
    mut images: ResMut<Assets<Image>>,
    lighting: Single<(&mut Lighting, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let (mut lighting, mut sprite, mut transform, mut visibility) = lighting.into_inner();
    *visibility = shown.visibility();
    let Some(shown) = shown.contents() else {
        return;
    };
    let map = shown.board.map().deck();
    let theme = shown.board.level().header.theme;
    if lighting
        .0
        .as_ref()
        .is_some_and(|(lit, was)| *was == theme && lit.has_same_terrain(map))
    {
        return;
    }
    lighting.0 = Some((map.clone(), theme));
    let size = vec2(map.width() as f32, map.height() as f32);
    sprite.image = images.add(bake(map, lamp_colour(theme)));
    sprite.custom_size = Some(size);
    transform.translation = to_world(size / 2.0, Depth::Light.z());
}

struct Lamp {
    at: Vec2,
    /// The lamp lights whatever can be seen from this square.
    square: Square,
    strength: f32,
}

/// Returns a square's lamp, if it has one. There are lamps on the walls, and fainter ones overhead so that no hall is
/// wholly dark.
fn lamp(map: &Map, square: Square) -> Option<Lamp> {
    if let Some(lit) = tiling::lamp(map, square) {
        return Some(Lamp {
            at: centre(square).midpoint(centre(lit)),
            square: lit,
            strength: 1.0,
        });
    }
    let is_overhead = map.at(square) == Terrain::Floor && square.x % 6 == 3 && square.y % 6 == 1;
    is_overhead.then(|| Lamp {
        at: centre(square),
        square,
        strength: 0.7,
    })
}

fn bake(map: &Map, colour: Srgba) -> Image {
    /// This limit keeps a large map's picture quick to make.
    const MOST_PIXELS_ACROSS: i32 = 256;
    let detail = (MOST_PIXELS_ACROSS / map.width().max(map.height())).clamp(1, 6) as u32;
    let size = uvec2(map.width() as u32, map.height() as u32) * detail;
    let place = |pixel: UVec2| (pixel.as_vec2() + 0.5) / detail as f32;
    let index = |pixel: UVec2| (pixel.y * size.x + pixel.x) as usize;
    let mut light = vec![0.0; size.element_product() as usize];
    for lamp in map.squares().filter_map(|square| lamp(map, square)) {
        let is_lit = |square: &Square| match map.at(*square) {
            Terrain::Wall => square.distance(lamp.square) <= 1,
            Terrain::Dark | Terrain::Void => false,
            _ => map.is_in_blast(lamp.square, REACH, *square),
        };
        for square in Area::around(lamp.square, REACH)
            .within(map.area())
            .squares()
            .filter(is_lit)
        {
            let corner = uvec2(square.x as u32, square.y as u32) * detail;
            for pixel in (0..detail * detail).map(|n| corner + uvec2(n % detail, n / detail)) {
                let nearness = (1.0 - place(pixel).distance(lamp.at) / REACH as f32).max(0.0);
                light[index(pixel)] += lamp.strength * nearness * nearness * 1.5;
            }
        }
    }
    art::pixels(size, |pixel| {
        let light = light[index(pixel)].min(1.2);
        let gloom = match map.at(square_at(place(pixel))) {
            Terrain::Void => 0.0,
            Terrain::Wall => GLOOM * 0.7,
            _ => GLOOM,
        } * (1.0 - light).max(0.0);
        let glow = GLOW * light * light;
        let opacity = glow + gloom;
        (LinearRgba::from(colour) * (glow / opacity.max(1e-3)))
            .with_alpha(opacity)
            .into()
    })
}
