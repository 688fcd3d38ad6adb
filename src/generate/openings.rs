//! Cuts the doors and archways between rooms.

use std::collections::BTreeMap;

use super::deck::{Deck, ORTHOGONAL_STEPS, object};
use super::floor_plan::{FloorPlan, RoomKind};
use crate::grid::{Offset, Square, Terrain};
use crate::level::{Node, Shape};
use crate::rules::DiceRoller;

/// Describes a wall that has a room on each side.
struct Partition {
    rooms: [RoomKind; 2],
    /// The wall's squares run from west to east, or from north to south.
    squares: Vec<Square>,
}

pub fn cut(dice: &mut DiceRoller, deck: &mut Deck, plan: &FloorPlan) {
    for partition in partitions(deck, plan) {
        let gaps = gaps(dice, &partition, deck.keel);
        let gaps: Vec<_> = gaps
            .into_iter()
            .flat_map(|gap| deck.with_mirror_image(gap))
            .collect();
        let is_open = !partition.rooms.contains(&RoomKind::Cabin) && dice.chance(50);
        for &gap in &gaps {
            let beside = ORTHOGONAL_STEPS.map(|step| gap + step);
            deck.kept_clear.extend(beside.into_iter().chain([gap]));
            deck.set(gap, Terrain::Floor);
            if !beside.iter().any(|next| gaps.contains(next)) {
                let mut door = object("Door", &[]);
                door.items
                    .extend(is_open.then(|| Node::scalar(Shape::Word, true).keyed("open")));
                deck.add(gap, door);
            }
        }
    }
}

/// Finds the inner walls that lie to port or cross the keel. All the others are mirror images of these.
fn partitions(deck: &Deck, plan: &FloorPlan) -> Vec<Partition> {
    let mut walls = BTreeMap::<_, Vec<_>>::new();
    for square in deck
        .area
        .squares()
        .filter(|&square| deck.at(square) == Terrain::Wall)
    {
        for across in [Offset(1, 0), Offset(0, 1)] {
            if let (Some(a), Some(b)) = (
                deck.room_at(square + -across),
                deck.room_at(square + across),
            ) {
                walls.entry([a, b]).or_default().push(square);
            }
        }
    }
    walls.retain(|_, squares| squares[0].y <= deck.keel);
    let partition = |(rooms, squares): ([usize; 2], _)| Partition {
        rooms: rooms.map(|room| plan.rooms[room].kind),
        squares,
    };
    walls.into_iter().map(partition).collect()
}

fn gaps(dice: &mut DiceRoller, Partition { rooms, squares }: &Partition, keel: i32) -> Vec<Square> {
    let first = squares[0];
    let length = squares.len();
    let is_bulkhead = squares[length - 1].x == first.x;
    if is_bulkhead && squares[length - 1].y >= keel {
        let rows = rows_off_the_keel(dice, keel - first.y);
        return rows
            .into_iter()
            .map(|row| Square::new(first.x, keel - row))
            .collect();
    }
    let middle = (length - 1) / 2;
    if rooms.contains(&RoomKind::Cabin) {
        // A second door gives an alternative route through a cabin.
        let is_wanted = !is_bulkhead || rooms.contains(&RoomKind::Heart) || dice.chance(60);
        return Vec::from_iter(is_wanted.then_some(squares[middle]));
    }
    match length {
        ..=2 => squares.clone(),
        3..=4 if !is_bulkhead => vec![squares[middle]],
        3..=4 => squares[length - 2..].into(),
        5..=6 => squares[middle - 1..=length - middle].into(),
        _ if dice.chance(50) => squares[middle - 1..=length - middle].into(),
        _ => [1, 2, length - 3, length - 2]
            .map(|place| squares[place])
            .into(),
    }
}

/// Chooses the rows for the gaps in a bulkhead that extends `reach` rows to either side of the keel.
fn rows_off_the_keel(dice: &mut DiceRoller, reach: i32) -> Vec<i32> {
    let patterns = match reach {
        ..=0 => vec![vec![0]],
        1 => vec![vec![0, 1], vec![0, 1], vec![0]],
        2 => vec![vec![0, 1], vec![1, 2], vec![1, 2]],
        3 => vec![vec![0, 1], vec![1, 2], vec![0, 2, 3], vec![0, 1, 3]],
        _ => vec![
            vec![0, 1, reach - 1],
            vec![reach - 2, reach - 1],
            vec![0, reach - 2, reach - 1],
        ],
    };
    dice.pick(&patterns).clone()
}
