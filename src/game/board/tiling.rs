//! Which cell of the tile sheet shows each square.

use crate::grid::{Map, Offset, Square, Terrain};

const DARK: u8 = 4;
const CRATE: u8 = 6;
const SHADOW: u8 = 8;
const HULL: u8 = 12;
const STARS: u8 = 13;
const WALL: u8 = 16;
const VOID: u8 = 32;

/// A bit for each of north, east, south and west whose neighbour passes the test.
fn sides(square: Square, test: impl Fn(Square) -> bool) -> u8 {
    Offset::COMPASS
        .into_iter()
        .step_by(2)
        .enumerate()
        .map(|(bit, step)| u8::from(test(square + step)) << bit)
        .sum()
}

/// A fixed number for each square, with no visible pattern.
pub fn speckle(square: Square) -> u32 {
    let mixed =
        (square.x as u32).wrapping_mul(0x9e37_79b1) ^ (square.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8
}

/// From -1 to 1, the same each time for the same two numbers.
pub fn wobble(a: i32, b: i32) -> f32 {
    (speckle(Square::new(a, b)) % 2001) as f32 / 1000.0 - 1.0
}

pub fn terrain(map: &Map, square: Square) -> u8 {
    let variant = |count: u32| (speckle(square) % count) as u8;
    let is_wall = |other| map.contains(other) && map.at(other) == Terrain::Wall;
    match map.at(square) {
        Terrain::Floor => [1, 2, 1, 2, 3]
            .get(usize::from(variant(22)))
            .copied()
            .unwrap_or(0),
        Terrain::Dark => DARK + variant(2),
        Terrain::Crate => CRATE + variant(2),
        Terrain::Wall if square.neighbours().all(is_wall) => HULL,
        Terrain::Wall => WALL + sides(square, is_wall),
        Terrain::Void => match sides(square, |other| map.at(other).is_walkable()) {
            0 => STARS + variant(3),
            edges => VOID + edges,
        },
    }
}

/// The light comes from the north-west.
pub fn shadow(map: &Map, square: Square) -> Option<u8> {
    let walls = [Offset(0, -1), Offset(-1, 0), Offset(-1, -1)]
        .map(|step| map.contains(square + step) && map.at(square + step) == Terrain::Wall);
    match walls {
        _ if !map.at(square).is_walkable() => None,
        [true, false, _] => Some(SHADOW),
        [false, true, _] => Some(SHADOW + 1),
        [true, true, _] => Some(SHADOW + 2),
        [false, false, corner] => corner.then_some(SHADOW + 3),
    }
}

/// A lone square of terrain, for a palette.
pub fn sample(terrain: Terrain) -> u8 {
    [0, WALL, CRATE, DARK, VOID + 15][terrain as usize]
}
