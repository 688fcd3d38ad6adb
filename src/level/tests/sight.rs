//! Tests sight on random maps against an independent calculation of the same geometry.

use super::{Chance, for_seeds, random};
use crate::grid::{Map, Square, Terrain};

fn random_map(seed: u64, width: usize, height: usize) -> Map {
    let rows = random::map(&mut Chance::new(seed), width, height);
    Map::drawn(
        &rows
            .iter()
            .map(|row| str::from_utf8(row).unwrap())
            .collect::<Vec<_>>(),
    )
}

/// This works in doubled coordinates, where square centres are even and corners are odd.
fn segment_is_clear(map: &Map, a: Square, b: Square) -> bool {
    let wall = |x, y| map.at(Square::new(x, y)) == Terrain::Wall;
    let dx = b.x - a.x;
    let dy = b.y - a.y;
    let side_of = |x: i32, y: i32| (dx * (y - 2 * a.y) - dy * (x - 2 * a.x)).signum();
    let xs = a.x.min(b.x)..=a.x.max(b.x);
    let ys = a.y.min(b.y)..=a.y.max(b.y);
    let blocks = |x: i32, y: i32| {
        let corners =
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(i, j)| side_of(2 * x + i, 2 * y + j));
        let enters = a == b || (corners.contains(&1) && corners.contains(&-1));
        let on_corner = x < *xs.end() && y < *ys.end() && corners[3] == 0;
        let pinched = if dx * dy > 0 {
            wall(x + 1, y) && wall(x, y + 1)
        } else {
            wall(x, y) && wall(x + 1, y + 1)
        };
        (enters && wall(x, y)) || (on_corner && pinched)
    };
    !xs.clone().any(|x| ys.clone().any(|y| blocks(x, y)))
}

#[test]
fn sight_is_mutual_and_follows_the_segment_between_centres() {
    for_seeds(40, |seed| {
        let map = random_map(seed, 11, 8);
        for (a, b) in map
            .squares()
            .flat_map(|a| map.squares().map(move |b| (a, b)))
        {
            assert_eq!(
                map.in_sight(a, b),
                segment_is_clear(&map, a, b),
                "{a} to {b}"
            );
            assert_eq!(map.in_sight(a, b), map.in_sight(b, a), "{a} and {b}");
        }
    });
}

#[test]
fn a_map_too_large_for_a_table_is_seen_alike() {
    for_seeds(8, |seed| {
        let map = random_map(seed, 70, 70);
        let mut chance = Chance::new(!seed);
        for _ in 0..1000 {
            let [a, b] =
                [(); 2].map(|()| Square::new(chance.between(55, 69), chance.between(55, 69)));
            assert_eq!(
                map.in_sight(a, b),
                segment_is_clear(&map, a, b),
                "{a} to {b}"
            );
        }
    });
}
