//! Places furniture in a ship's rooms.

use serde::Deserialize;

use super::deck::{Deck, object};
use super::floor_plan::Room;
use crate::grid::{Area, Offset, Square, Terrain};
use crate::level::Node;
use crate::rules::DiceRoller;

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Furniture {
    /// Loose cargo is scattered over the floor.
    Cargo,
    /// Crates are lashed down in the corners.
    Stacks,
    /// Crates stand in rows.
    Beds,
    Bunks,
    Table,
    Tanks,
    Pillars,
    Consoles,
    Machinery,
    /// The deck has holes in it.
    Wells,
    Gloom,
}

#[derive(Clone)]
enum Piece {
    Terrain(Terrain),
    Object(Box<Node>),
}

const CRATE: Piece = Piece::Terrain(Terrain::Crate);
const WALL: Piece = Piece::Terrain(Terrain::Wall);

struct FurniturePlacer<'a> {
    deck: &'a mut Deck,
    area: Area,
    /// A room that spans the keel gets the same furniture on both sides.
    is_mirrored: bool,
    /// This step leads from the room's outer wall towards the keel.
    inward: Offset,
    /// This is the room's row of floor along its outer wall.
    outer: i32,
}

pub fn furnish(dice: &mut DiceRoller, deck: &mut Deck, room: &Room, furniture: Furniture) {
    let Area { from, to } = room.area;
    let is_to_port = from.y < deck.keel;
    let mut placer = FurniturePlacer {
        area: room.area,
        is_mirrored: is_to_port && to.y > deck.keel,
        inward: Offset(0, if is_to_port { 1 } else { -1 }),
        outer: if is_to_port { from.y } else { to.y },
        deck,
    };
    match furniture {
        Furniture::Cargo => placer.cargo(dice),
        Furniture::Stacks => placer.in_each_quarter(dice, &[Offset::ZERO, Offset(1, 0)], &CRATE),
        Furniture::Pillars => placer.in_each_quarter(dice, &[Offset::ZERO], &WALL),
        Furniture::Wells => placer.in_each_quarter(
            dice,
            &[Offset::ZERO, Offset(0, 1)],
            &Piece::Terrain(Terrain::Void),
        ),
        Furniture::Beds => placer.beds(),
        Furniture::Bunks => placer.along_the_hull(2, 3, &CRATE),
        Furniture::Table => placer.table(),
        Furniture::Tanks => placer.tanks(dice),
        Furniture::Consoles => placer.along_the_hull(1, 1, &console()),
        Furniture::Machinery => placer.machinery(),
        Furniture::Gloom => placer.gloom(),
    }
}

fn console() -> Piece {
    Piece::Object(object("Console", &[]).into())
}

impl FurniturePlacer<'_> {
    /// Places a piece of furniture. Returns false if the square is taken, or if the piece would block a route.
    fn place(&mut self, square: Square, piece: &Piece) -> bool {
        let count = if self.is_mirrored && square.y != self.deck.keel {
            2
        } else {
            1
        };
        let mut is_placed = false;
        for square in self.deck.with_mirror_image(square).into_iter().take(count) {
            if self.area.contains(square)
                && self.deck.is_free(square)
                && self.deck.can_block(square)
            {
                is_placed = true;
                match piece {
                    Piece::Terrain(terrain) => self.deck.set(square, *terrain),
                    Piece::Object(object) => self.deck.add(square, Node::clone(object)),
                }
            }
        }
        is_placed
    }

    /// Counts the rows from the room's outer wall to its inner wall, or to the keel if the room spans it.
    fn depth(&self) -> i32 {
        let rows = self.area.to.y - self.area.from.y + 1;
        if self.is_mirrored { rows / 2 } else { rows }
    }

    fn square(&self, x: i32, rows_in: i32) -> Square {
        Square::new(x, self.outer) + self.inward * rows_in
    }

    fn cargo(&mut self, dice: &mut DiceRoller) {
        const SQUARES_FOR_EACH: usize = 14;
        let floor = self
            .area
            .squares()
            .filter(|&square| self.deck.is_free(square));
        let spots =
            dice.shuffled(floor.filter(|square| !self.is_mirrored || square.y < self.deck.keel));
        let mut wanted = spots.len().div_ceil(SQUARES_FOR_EACH);
        for spot in spots {
            let neighbours = spot
                .neighbours()
                .filter(|&next| self.deck.is_vacant(next))
                .count();
            let (mass, hp) = *dice.pick(&[(50, 40), (50, 40), (140, 60)]);
            let piece = Piece::Object(object("Cargo", &[("mass", mass), ("hp", hp)]).into());
            let has_space = neighbours
                >= if self.depth() > 3 && self.is_mirrored {
                    7
                } else {
                    5
                };
            if wanted > 0 && has_space && self.place(spot, &piece) {
                wanted -= 1;
            }
        }
    }

    /// Places `shape` in the aft port quarter of the room, and mirrors it into the other quarters.
    fn in_each_quarter(&mut self, dice: &mut DiceRoller, shape: &[Offset], piece: &Piece) {
        let Area { from, to } = self.area;
        let is_long = to.x - from.x >= 6;
        let inset = if is_long {
            dice.within(1..=(to.x - from.x) / 4)
        } else {
            1
        };
        let rows_in = dice.within(self.depth() / 3..=self.depth() / 2).max(1);
        for &Offset(along, inward) in shape {
            self.place(self.square(from.x + inset + along, rows_in + inward), piece);
            if is_long {
                self.place(self.square(to.x - inset - along, rows_in + inward), piece);
            }
        }
    }

    fn beds(&mut self) {
        let Area { from, to } = self.area;
        for rows_in in (1..self.depth() - 1).step_by(3) {
            let is_path = |x: i32| to.x - from.x >= 6 && (2 * x - from.x - to.x).abs() <= 2;
            for x in (from.x + 1..to.x).filter(|&x| !is_path(x)) {
                self.place(self.square(x, rows_in), &CRATE);
            }
        }
    }

    /// Places up to `most` pieces along the outer wall, starting at the aft end and `stride` squares apart.
    fn along_the_hull(&mut self, stride: usize, most: usize, piece: &Piece) {
        let mut left = most;
        for x in (self.area.from.x..=self.area.to.x).step_by(stride) {
            let mut column = (0..self.depth()).map(|rows_in| self.square(x, rows_in));
            let outermost = column.find(|&square| self.deck.room_at(square).is_some());
            if left > 0 && outermost.is_some_and(|square| self.place(square, piece)) {
                left -= 1;
            }
        }
    }

    fn table(&mut self) {
        let x = self.area.from.x.midpoint(self.area.to.x);
        self.place(self.square(x, self.depth() / 2), &CRATE);
        self.place(self.square(x + 1, self.depth() / 2), &CRATE);
    }

    fn tanks(&mut self, dice: &mut DiceRoller) {
        let mut canister = object("Canister", &[]);
        canister.put(
            Node::text(dice.pick(&["fuel_charge", "air_charge", "air_charge"])).keyed("grenade"),
        );
        let stride = (self.area.to.x - self.area.from.x).max(1) as usize;
        self.along_the_hull(
            if dice.chance(50) { stride } else { 1 },
            2,
            &Piece::Object(canister.into()),
        );
    }

    fn machinery(&mut self) {
        let x = self.area.from.x;
        let rows_in = self.depth() / 2;
        if self.place(self.square(x, rows_in), &WALL) {
            self.place(self.square(x, rows_in + 1), &console());
        }
    }

    fn gloom(&mut self) {
        for square in self.area.squares() {
            if self.deck.is_vacant(square) {
                self.deck.set(square, Terrain::Dark);
            }
        }
    }
}
