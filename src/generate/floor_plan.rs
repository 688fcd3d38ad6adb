//! Lays out a ship's outline and rooms, as a row of sections from the stern to the central room.
//! Port and starboard mirror each other, and the ship's [`Symmetry`] gives the rest of it.

use serde::Deserialize;

use super::symmetry::{ARM_REACH, Symmetry, SymmetryKind};
use crate::grid::{Area, Square};
use crate::level::Theme;
use crate::rules::DiceRoller;
use crate::rules::field::choice;

choice!(Size {
    Small,
    Medium,
    Large
});

/// The engines take this many columns behind the stern wall, and the nose takes as many ahead of the bow.
pub const ENGINE_LENGTH: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum RoomKind {
    /// The room is at the stern or the bow.
    End,
    /// The room is the large central one, where the sides meet.
    Heart,
    Hall,
    Cabin,
    /// The room is beside the central room, or at the end of an arm.
    Dock,
    /// The room runs along the hull.
    Gallery,
    /// The room runs along the keel.
    Corridor,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// One room fills the section from side to side.
    Open,
    /// A corridor has a cabin on each side.
    Cabins,
    /// A room has a gallery on each side.
    Core,
    /// A room has a dock on each side.
    Docks,
    /// A wall along the keel separates two rooms.
    Split,
    /// Two galleries have open space between them.
    Twin,
    /// Two galleries have open space between them, and a corridor runs through that space.
    Spoked,
}

/// Describes the outline of a hull. `narrowing` says by how many squares the ends, the wings and
/// the middle reach less far from the keel than the ship's widest section.
struct HullShape {
    narrowing: [i32; 3],
    /// The sections next to the central room use this layout. With `None`, they use any layout that fits.
    wings: Option<Layout>,
}

const fn hull_shape(narrowing: [i32; 3], wings: Option<Layout>) -> HullShape {
    HullShape { narrowing, wings }
}

const BARGE: HullShape = hull_shape([2, 0, 0], None);
const SPINDLE: HullShape = hull_shape([3, 1, 0], None);
const DIAMOND: HullShape = hull_shape([4, 2, 0], None);
const HAMMERHEAD: HullShape = hull_shape([0, 3, 1], None);
const WAISTED: HullShape = hull_shape([3, 0, 2], None);
const CATAMARAN: HullShape = hull_shape([1, 1, 0], Some(Layout::Twin));
const DUMBBELL: HullShape = hull_shape([2, 5, 0], None);
const WHEEL: HullShape = hull_shape([1, 0, 0], Some(Layout::Spoked));

fn hull_shapes(theme: Theme) -> &'static [HullShape] {
    match theme {
        Theme::Freighter => &[BARGE, BARGE, WAISTED, CATAMARAN, DUMBBELL],
        Theme::Station => &[WHEEL, WHEEL, DIAMOND, DUMBBELL, WAISTED],
        Theme::Warship => &[SPINDLE, SPINDLE, HAMMERHEAD, DIAMOND, CATAMARAN],
        Theme::Greenhouse => &[DIAMOND, DUMBBELL, WAISTED, WHEEL, BARGE],
        Theme::Derelict => &[BARGE, SPINDLE, DIAMOND, HAMMERHEAD, WAISTED],
    }
}

#[derive(Clone, Copy)]
pub struct Section {
    /// `aft` and `fore` are the section's first and last columns of floor.
    pub aft: i32,
    pub fore: i32,
    /// The section has this many rows of floor on each side of the keel.
    pub beam: i32,
    /// This many squares are cut off the section's aft corners and its fore corners.
    bevels: [i32; 2],
}

#[derive(Clone, Copy)]
pub struct Room {
    pub kind: RoomKind,
    /// The room fills this rectangle, except where the hull cuts off a corner.
    pub area: Area,
}

#[derive(Clone)]
pub struct FloorPlan {
    pub sections: Vec<Section>,
    pub rooms: Vec<Room>,
    /// The keel is the row that runs down the middle of the ship.
    pub keel: i32,
    /// This is the last column of the whole ship, including the parts that are copies.
    pub last_column: i32,
    pub symmetry: Symmetry,
}

impl Section {
    pub fn beam_at(self, x: i32) -> i32 {
        let [aft, fore] = self.bevels;
        self.beam - (aft - (x - self.aft)).max(fore - (self.fore - x)).max(0)
    }

    fn length(self) -> i32 {
        self.fore - self.aft + 1
    }
}

impl FloorPlan {
    /// Lays out a ship. With three or four teams, each team has an arm, and the arms meet at the central room.
    pub fn new(dice: &mut DiceRoller, size: Size, theme: Theme, teams: usize) -> Self {
        let hull_shape = dice.pick(hull_shapes(theme));
        let has_arms = teams > 2;
        let mut sections = if has_arms {
            weapon_sections(dice, size, teams)
        } else {
            hull_sections(dice, size, hull_shape)
        };
        bevel(dice, &mut sections);
        let last = sections.len() - 1;
        let heart = sections[last];
        let middle = heart.aft.midpoint(heart.fore);
        let widest = sections.iter().map(|section| section.beam).max();
        let (form, keel, last_column) = match teams {
            ..=2 => (
                SymmetryKind::Hull,
                widest.unwrap_or_default() + 1,
                2 * middle,
            ),
            3 => {
                // The central room keeps square corners, because the side arms reach them.
                sections[last].bevels = [0, 0];
                let heart_beam = heart.beam;
                (
                    SymmetryKind::ThreeArms { heart_beam },
                    heart.aft + heart_beam,
                    heart.fore + 1,
                )
            }
            _ => (SymmetryKind::FourArms, middle, 2 * middle),
        };
        let mut plan = Self {
            keel,
            last_column,
            symmetry: Symmetry {
                centre: Square::new(middle, keel),
                form,
            },
            rooms: Vec::new(),
            sections: sections.clone(),
        };
        for (place, &section) in sections.iter().enumerate() {
            let (kind, layout) = match place {
                0 if has_arms => (RoomKind::Dock, Layout::Open),
                0 => (RoomKind::End, Layout::Open),
                _ if place == last && has_arms => (RoomKind::Heart, Layout::Open),
                _ if place == last => (RoomKind::Heart, heart_layout(dice, section.beam)),
                _ => {
                    let own = hull_shape.wings.filter(|_| place + 1 == last && !has_arms);
                    let layout = own.unwrap_or_else(|| wing_layout(dice, section.beam));
                    (RoomKind::Hall, layout)
                }
            };
            plan.divide(dice, section, kind, layout);
        }
        plan
    }

    pub fn centre(&self) -> Square {
        self.symmetry.centre
    }

    /// Returns the section where the first team starts.
    pub fn spawn_section(&self) -> Section {
        /// If teams started farther from the central room than this, the first rounds would be nothing but walking.
        const SECTIONS_FROM_HEART: usize = 2;
        self.sections[(self.sections.len() - 1).saturating_sub(SECTIONS_FROM_HEART)]
    }

    /// Returns whether a square is inside the ship's outline.
    pub fn holds(&self, Square { x, y }: Square) -> bool {
        let mut sections = self.sections.iter();
        let section = sections.find(|section| (section.aft..=section.fore).contains(&x));
        section.is_some_and(|section| (y - self.keel).abs() <= section.beam_at(x))
    }

    fn divide(&mut self, dice: &mut DiceRoller, section: Section, kind: RoomKind, layout: Layout) {
        let beam = section.beam;
        match layout {
            Layout::Open => self.add_middle(section, kind, beam),
            Layout::Cabins => {
                self.add_middle(section, RoomKind::Corridor, 1);
                self.add_pair(section, RoomKind::Cabin, 3);
            }
            Layout::Core => {
                self.add_middle(section, kind, beam - 3);
                self.add_pair(section, RoomKind::Gallery, beam - 1);
            }
            Layout::Docks => {
                self.add_middle(section, kind, beam - 4);
                let inset = dice
                    .within(1..=(section.length() - 5) / 2)
                    .min((section.length() - 5) / 2);
                let narrower = Section {
                    aft: section.aft + inset,
                    fore: section.fore - inset,
                    ..section
                };
                self.add_pair(narrower, RoomKind::Dock, beam - 2);
            }
            Layout::Split => self.add_pair(section, RoomKind::Hall, 1),
            Layout::Twin => self.add_pair(section, RoomKind::Gallery, (beam - 2).max(2)),
            Layout::Spoked => {
                self.add_middle(section, RoomKind::Corridor, i32::from(beam > 6));
                self.add_pair(section, RoomKind::Gallery, beam - 1);
            }
        }
    }

    fn add_middle(&mut self, section: Section, kind: RoomKind, beam: i32) {
        self.add(section, kind, -beam, beam);
    }

    /// Adds a room on each side of the keel, reaching from `inner` rows off the keel out to the hull.
    fn add_pair(&mut self, section: Section, kind: RoomKind, inner: i32) {
        self.add(section, kind, -section.beam, -inner);
        self.add(section, kind, inner, section.beam);
    }

    fn add(&mut self, section: Section, kind: RoomKind, port: i32, starboard: i32) {
        let area = Area {
            from: Square::new(section.aft, self.keel + port),
            to: Square::new(section.fore, self.keel + starboard),
        };
        self.rooms.push(Room { kind, area });
    }
}

/// This is the smallest beam that leaves a central room of useful size between two docks.
const DOCKED_BEAM: i32 = 6;
const MIN_BEAM: i32 = 2;

/// Lines up sections from the length and beam of each, starting at the column `aft`.
fn in_a_row(mut aft: i32, shapes: impl IntoIterator<Item = (i32, i32)>) -> Vec<Section> {
    let section = |(length, beam)| {
        let fore = aft + length - 1;
        Section {
            aft: std::mem::replace(&mut aft, fore + 2),
            fore,
            beam,
            bevels: [0, 0],
        }
    };
    shapes.into_iter().map(section).collect()
}

fn hull_sections(dice: &mut DiceRoller, size: Size, hull_shape: &HullShape) -> Vec<Section> {
    let (widest, wings, end, wing, heart) = match size {
        Size::Small => (5..=6, 0, 4..=5, 0..=0, 9..=11),
        Size::Medium => (6..=7, 1, 3..=3, 3..=4, 7..=9),
        Size::Large => (8..=9, 2, 3..=4, 3..=5, 9..=11),
    };
    let [widest, end, wing, heart] = [widest, end, wing, heart].map(|range| dice.within(range));
    let [end_beam, wing_beam, heart_beam] = hull_shape.narrowing.map(|less| widest - less);
    let outer_beam = wing_beam - dice.within(1..=2);
    let both_wings = [outer_beam, wing_beam].map(|beam| (wing, beam.max(MIN_BEAM)));
    let mut shapes = vec![(end, end_beam.max(MIN_BEAM + 1))];
    shapes.extend(&both_wings[both_wings.len() - wings..]);
    // The central room has an odd length, so that it has a middle column.
    shapes.push((heart | 1, heart_beam.max(MIN_BEAM + 1)));
    in_a_row(ENGINE_LENGTH + 1, shapes)
}

/// Makes the sections of one arm. An arm must be narrower than the central room, or it would overlap the next arm.
fn weapon_sections(dice: &mut DiceRoller, size: Size, weapons: usize) -> Vec<Section> {
    let (heart_beam, wing, end) = match size {
        Size::Small => (5, None, 4),
        Size::Medium => (5, Some(3), 3),
        Size::Large => (6, Some(4), 3),
    };
    let mut shapes = vec![(end, dice.within(3..=ARM_REACH - 1))];
    shapes.extend(wing.map(|length| (length, dice.within(MIN_BEAM..=heart_beam - 2))));
    let stretch = if weapons == 3 { 4 } else { 0 };
    shapes.push((2 * heart_beam + 1 + stretch, heart_beam));
    in_a_row(1, shapes)
}

/// Cuts each section's corners towards any narrower neighbour. The central room has the same neighbour fore and aft.
fn bevel(dice: &mut DiceRoller, sections: &mut [Section]) {
    let beams: Vec<_> = sections.iter().map(|section| section.beam).collect();
    let steepest = dice.within(1..=2);
    for (place, section) in sections.iter_mut().enumerate() {
        let most = steepest.min((section.length() - 2) / 2);
        let towards = |beam: i32| (section.beam - beam).clamp(0, most);
        let aft = place
            .checked_sub(1)
            .map_or(1, |before| towards(beams[before]));
        let fore = beams.get(place + 1).map_or(aft, |&next| towards(next));
        section.bevels = [aft, fore];
    }
}

fn heart_layout(dice: &mut DiceRoller, beam: i32) -> Layout {
    use Layout::*;
    match beam {
        ..DOCKED_BEAM => Open,
        DOCKED_BEAM => *dice.pick(&[Open, Open, Core]),
        _ => *dice.pick(&[Open, Core, Docks]),
    }
}

fn wing_layout(dice: &mut DiceRoller, beam: i32) -> Layout {
    use Layout::*;
    match beam {
        ..=3 => Open,
        4 => *dice.pick(&[Open, Split, Cabins]),
        _ => *dice.pick(&[Cabins, Cabins, Cabins, Split, Open]),
    }
}
