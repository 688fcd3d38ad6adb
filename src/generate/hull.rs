//! Builds the outside of a ship: engines, fins, windows, hatches and battle damage.

use serde::Deserialize;

use super::deck::{Deck, object};
use super::floor_plan::{ENGINE_LENGTH, FloorPlan, Room, RoomKind};
use super::symmetry::SymmetryKind;
use crate::grid::{Area, Offset, Square, Terrain};
use crate::level::Theme;
use crate::rules::DiceRoller;

/// Says what a room has in its outer wall.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum OuterWall {
    #[default]
    Plating,
    Windows,
    /// The wall has gaps that are open to space.
    Hatches,
}

fn plate(deck: &mut Deck, x: i32, rows_off_the_keel: i32) {
    for square in deck.with_mirror_image(Square::new(x, deck.keel - rows_off_the_keel)) {
        if deck.at(square) == Terrain::Void {
            deck.set(square, Terrain::Wall);
        }
    }
}

pub fn add_engines(dice: &mut DiceRoller, deck: &mut Deck, plan: &FloorPlan, theme: Theme) {
    let stern = plan.sections[0];
    let edge = stern.beam_at(stern.aft);
    if theme == Theme::Station {
        // A station has a mast with a dish instead of engines.
        plate(deck, 1, 0);
        return (0..=2).for_each(|row| plate(deck, 0, row));
    }
    let nozzles = match edge {
        ..=2 => vec![vec![0, 1], vec![1, 2]],
        3 => vec![vec![0, 1], vec![2, 3], vec![0, 2, 3]],
        _ => vec![
            vec![edge - 1, edge],
            vec![0, 1, edge - 1, edge],
            vec![1, 2, edge],
        ],
    };
    for &row in dice.pick(&nozzles) {
        (0..ENGINE_LENGTH).for_each(|x| plate(deck, x, row));
    }
    if theme == Theme::Warship || dice.chance(40) {
        // This adds a swept fin with an engine at its tip.
        let tip = (stern.beam + 3).min(plan.keel);
        for row in stern.beam + 1..=tip {
            let sweep = row - stern.beam - 1;
            let aft = if row == tip { 0 } else { stern.aft - sweep };
            (aft..=stern.fore - sweep).for_each(|x| plate(deck, x, row));
        }
    }
}

/// Adds solid plating ahead of the bow, so that the ship has a visible front even though its two ends match inside.
pub fn add_nose(deck: &mut Deck, plan: &FloorPlan) {
    let end = plan.sections[0];
    let tip = deck.area.to.x;
    for (step, x) in (1..).zip(tip + 1 - ENGINE_LENGTH..=tip) {
        let beam = end.beam_at(end.aft) * (ENGINE_LENGTH + 1 - step) / (ENGINE_LENGTH + 1);
        (0..=beam).for_each(|row| plate(deck, x, row));
    }
}

/// Plates over any gap in the hull that is only one square wide, except between the engines.
pub fn fill_cracks(deck: &mut Deck) {
    let is_between_walls = |square: Square, step: Offset| {
        deck.at(square + step) == Terrain::Wall && deck.at(square + -step) == Terrain::Wall
    };
    let is_crack = |&square: &Square| {
        deck.at(square) == Terrain::Void
            && square.x > ENGINE_LENGTH
            && is_between_walls(square, Offset(1, 0))
    };
    let cracks: Vec<_> = deck.area.squares().filter(is_crack).collect();
    for crack in cracks {
        deck.set(crack, Terrain::Wall);
    }
}

/// Cuts windows or hatches into the middle of a room's straight outer walls.
pub fn cut_openings(
    dice: &mut DiceRoller,
    deck: &mut Deck,
    plan: &FloorPlan,
    room: &Room,
    wall_kind: OuterWall,
) {
    const WINDOW_HP: i32 = 24;
    if wall_kind == OuterWall::Plating {
        return;
    }
    let widest = dice.within(2..=3) as usize;
    let outwards: &[Offset] = match room.kind {
        // Only the aft wall is cut, since the port and starboard walls will be copied from it.
        RoomKind::Heart if plan.symmetry.form == SymmetryKind::FourArms => &[Offset(-1, 0)],
        RoomKind::Heart if plan.symmetry.has_arms() => &[],
        _ => &[Offset(0, -1), Offset(0, 1)],
    };
    for &outward in outwards {
        let wall = outer_wall(deck, room.area, outward);
        for place in spaced(wall.len(), widest) {
            deck.kept_clear.insert(wall[place] + -outward);
            match wall_kind {
                OuterWall::Hatches => deck.set(wall[place], Terrain::Void),
                _ => deck.add(wall[place], object("Pane", &[("hp", WINDOW_HP)])),
            }
        }
    }
}

/// Returns the squares of one wall of a room that have floor on the inside and space on the outside.
fn outer_wall(deck: &Deck, room: Area, outward: Offset) -> Vec<Square> {
    let edge = room
        .squares()
        .filter(|&square| !room.contains(square + outward));
    edge.filter(|&inside| {
        deck.at(inside) == Terrain::Floor && deck.at(inside + outward) == Terrain::Wall
    })
    .map(|inside| inside + outward)
    .filter(|&wall| deck.at(wall + outward) == Terrain::Void)
    .collect()
}

/// Chooses indices for openings along a wall. A short wall gets one group in the middle, and a long
/// wall gets one near each end.
fn spaced(length: usize, widest: usize) -> Vec<usize> {
    if length >= 2 * widest + 3 {
        return (1..=widest)
            .chain(length - 1 - widest..length - 1)
            .collect();
    }
    let margin = length
        .saturating_sub(widest)
        .div_ceil(2)
        .min(length.saturating_sub(2) / 2);
    (margin..length - margin).collect()
}

/// Cuts holes in the hull, away from the keel and from the teams' starting areas.
pub fn add_holes(dice: &mut DiceRoller, deck: &mut Deck, plan: &FloorPlan) {
    const MAX_HOLE_RADIUS: i32 = 2;
    let clear_of_spawn = plan.spawn_section().fore + MAX_HOLE_RADIUS + 1;
    for _ in 0..dice.within(1..=2) {
        let x = dice.within(clear_of_spawn..=plan.centre().x);
        let Some(section) = plan.sections.iter().find(|section| x <= section.fore) else {
            continue;
        };
        let rows = section.beam_at(x) + 1;
        let centre = Square::new(x, deck.keel + rows * dice.pick(&[-1, 1]));
        let radius = dice.within(1..=MAX_HOLE_RADIUS);
        for square in Area::around(centre, radius).squares() {
            if square.distance(centre) <= radius && (square.y - deck.keel).abs() > 2 {
                deck.set(square, Terrain::Void);
            }
        }
    }
}
