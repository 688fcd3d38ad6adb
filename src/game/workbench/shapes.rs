//! Which squares a stroke of terrain covers.

use strum::{Display, EnumIter};

use crate::grid::{Map, Offset, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Display, EnumIter)]
pub enum Shape {
    #[default]
    Brush,
    Rectangle,
    Fill,
}

/// Whether each stroke is repeated across the middle of the map.
#[derive(Clone, Copy, Default)]
pub struct Mirror {
    pub east_west: bool,
    pub north_south: bool,
}

impl Mirror {
    /// Returns a square and its reflections.
    pub fn images(self, map: &Map, Square { x, y }: Square) -> [Square; 4] {
        let across = if self.east_west {
            map.width() - 1 - x
        } else {
            x
        };
        let down = if self.north_south {
            map.height() - 1 - y
        } else {
            y
        };
        [(x, y), (across, y), (x, down), (across, down)].map(|(x, y)| Square::new(x, y))
    }
}

/// Returns the squares of the same terrain that are connected to one square, edge to edge.
pub fn flood(map: &Map, start: Square) -> Vec<Square> {
    let mut is_taken = vec![false; map.square_count()];
    let mut frontier = vec![start];
    while let Some(here) = frontier.pop() {
        if map.contains(here)
            && map.at(here) == map.at(start)
            && !std::mem::replace(&mut is_taken[map.index(here)], true)
        {
            frontier.extend(
                Offset::COMPASS
                    .into_iter()
                    .filter(|step| !step.is_diagonal())
                    .map(|step| here + step),
            );
        }
    }
    map.squares()
        .filter(|&square| is_taken[map.index(square)])
        .collect()
}
