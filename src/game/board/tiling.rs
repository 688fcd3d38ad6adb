//! Which cell of the tile sheet shows each square.

use crate::grid::{Map, Offset, Square, Terrain};
use crate::level::{Goal, Level};

const DARK: u8 = 4;
const CRATE: u8 = 6;
const SHADOW: u8 = 8;
const HULL: u8 = 12;
const RARE_FLOORS: [u8; 8] = [1, 2, 1, 2, 3, 13, 14, 15];
const WALL: u8 = 16;
const VOID: u8 = 32;
/// The chevrons and the corner marks are left out, because they would be mistaken for a sprint and the cursor.
const FLOOR_PROPS: [u8; 6] = [48, 50, 51, 53, 54, 55];
const LAMP: u8 = 56;
const WALL_PROP: u8 = 58;
const SEAT: u8 = 64;
const AISLE: u8 = 65;
pub const HATCH: u8 = 66;
const CIRCUIT: u8 = 67;
pub const COMMAND_TABLE: u8 = 68;

/// Returns a bit for each of north, east, south and west, which is set if that neighbour passes the test.
fn sides(square: Square, test: impl Fn(Square) -> bool) -> u8 {
    Offset::COMPASS
        .into_iter()
        .step_by(2)
        .enumerate()
        .map(|(bit, step)| u8::from(test(square + step)) << bit)
        .sum()
}

/// Returns a fixed number for each square, with no visible pattern.
pub fn speckle(square: Square) -> u32 {
    let mixed =
        (square.x as u32).wrapping_mul(0x9e37_79b1) ^ (square.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8
}

/// Returns a number from -1 to 1, which is always the same for the same two inputs.
pub fn wobble(a: i32, b: i32) -> f32 {
    (speckle(Square::new(a, b)) % 2001) as f32 / 1000.0 - 1.0
}

pub fn terrain(map: &Map, square: Square) -> u8 {
    let variant = |count: u32| (speckle(square) % count) as u8;
    let is_wall = |other| map.contains(other) && map.at(other) == Terrain::Wall;
    match map.at(square) {
        Terrain::Floor | Terrain::Block => RARE_FLOORS
            .get(usize::from(variant(32)))
            .copied()
            .unwrap_or(0),
        Terrain::Dark => DARK + variant(2),
        Terrain::Crate => CRATE + variant(2),
        Terrain::Wall if square.neighbours().all(is_wall) => HULL,
        Terrain::Wall => WALL + sides(square, is_wall),
        Terrain::Void | Terrain::Pane => VOID + sides(square, |other| map.at(other).is_walkable()),
    }
}

/// Returns the square that this wall's lamp shines on, if the wall has a lamp.
pub fn lamp(map: &Map, square: Square) -> Option<Square> {
    // A slanting grid spaces the lamps out along walls that run either way.
    if map.at(square) != Terrain::Wall || (square.x + 2 * square.y) % 5 != 0 {
        return None;
    }
    let beside = Offset::COMPASS
        .into_iter()
        .step_by(2)
        .map(|step| square + step);
    beside
        .into_iter()
        .find(|&next| map.at(next) == Terrain::Floor)
}

/// Returns a square's decoration, if it has one. No decoration gives cover.
pub fn prop(level: &Level, map: &Map, square: Square) -> Option<u8> {
    // This uses different bits from those that chose the tile underneath.
    let variant = |count: u32| ((speckle(square) >> 8) % count) as u8;
    let goal = level
        .goals()
        .map(|(_, goal)| goal)
        .find(|goal| goal.area().is_some_and(|area| area.contains(square)));
    match (map.at(square), goal) {
        (Terrain::Floor | Terrain::Dark, Some(Goal::Reach(area) | Goal::Escape { area, .. })) => {
            Some(if square.y == area.from.y || square.y == area.to.y {
                SEAT
            } else {
                AISLE
            })
        }
        (Terrain::Floor | Terrain::Dark, Some(_)) => Some(CIRCUIT),
        (Terrain::Floor, None) => FLOOR_PROPS.get(usize::from(variant(80))).copied(),
        (Terrain::Wall, _) if lamp(map, square).is_some() => Some(LAMP + variant(2)),
        (Terrain::Wall, _) => Some(variant(26))
            .filter(|&kind| kind < 6)
            .map(|kind| WALL_PROP + kind),
        _ => None,
    }
}

/// Returns the shadow on a square. The light comes from the north-west.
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

/// Returns the cell for a lone square of terrain, to be shown in a palette.
pub fn sample(terrain: Terrain) -> u8 {
    [0, WALL, CRATE, DARK, VOID + 15, 0, VOID + 15][terrain as usize]
}
