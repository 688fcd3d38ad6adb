//! A ship's outline and rooms: a row of sections from stern to bow, alike to port and starboard.

use serde::Deserialize;

use super::Size;
use crate::grid::{Area, Square};
use crate::level::Theme;
use crate::rules::Roller;

/// Columns behind the stern wall, for the engines.
pub const ENGINE_LENGTH: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum RoomKind {
    Engine,
    Bridge,
    /// The large room amidships, where the sides meet.
    Heart,
    Hall,
    Cabin,
    Dock,
    /// Along the hull.
    Gallery,
    /// Along the keel.
    Corridor,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// One room from side to side.
    Open,
    /// A corridor with a cabin to either hand.
    Cabins,
    /// A room with a gallery to either hand.
    Core,
    /// A room with a dock to either hand.
    Docks,
    /// Two rooms with a wall along the keel.
    Split,
    /// Two galleries with space between them.
    Twin,
    /// As `Twin`, with a corridor through the space.
    Spoked,
}

/// How far the floor reaches from the keel at the stern, aft, amidships, fore and at the bow: each as squares less
/// than the ship's widest.
struct Class {
    narrowing: [i32; 5],
    /// For the sections either side of the heart. With none, any that fits.
    wings: Option<Layout>,
}

const fn class(narrowing: [i32; 5], wings: Option<Layout>) -> Class {
    Class { narrowing, wings }
}

const BARGE: Class = class([2, 0, 0, 0, 3], None);
const WEDGE: Class = class([1, 0, 1, 2, 4], None);
const DIAMOND: Class = class([4, 2, 0, 2, 4], None);
const HAMMERHEAD: Class = class([3, 2, 1, 4, 0], None);
const WAISTED: Class = class([3, 0, 2, 0, 3], None);
const CATAMARAN: Class = class([1, 1, 0, 1, 2], Some(Layout::Twin));
const DUMBBELL: Class = class([2, 5, 0, 5, 2], None);
const WHEEL: Class = class([1, 0, 0, 0, 1], Some(Layout::Spoked));

fn classes(theme: Theme) -> &'static [Class] {
    match theme {
        Theme::Freighter => &[BARGE, BARGE, WAISTED, CATAMARAN, DUMBBELL],
        Theme::Station => &[WHEEL, WHEEL, DIAMOND, DUMBBELL, WAISTED],
        Theme::Warship => &[WEDGE, WEDGE, HAMMERHEAD, DIAMOND, CATAMARAN],
        Theme::Greenhouse => &[DIAMOND, DUMBBELL, WAISTED, WHEEL, BARGE],
        Theme::Derelict => &[BARGE, WEDGE, DIAMOND, HAMMERHEAD, WAISTED],
    }
}

#[derive(Clone, Copy)]
pub struct Section {
    /// Its first and last columns of floor.
    pub aft: i32,
    pub fore: i32,
    /// The rows of floor to either side of the keel.
    pub beam: i32,
    /// How many squares are cut off its aft and fore corners.
    bevels: [i32; 2],
}

#[derive(Clone, Copy)]
pub struct Room {
    pub kind: RoomKind,
    /// The hull may cut its corners off.
    pub area: Area,
}

pub struct Plan {
    pub sections: Vec<Section>,
    pub rooms: Vec<Room>,
    /// The row down the middle.
    pub keel: i32,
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

impl Plan {
    /// With `needs_docks`, there is one to port and one to starboard of the heart.
    pub fn new(dice: &mut Roller, size: Size, theme: Theme, needs_docks: bool) -> Self {
        let class = dice.pick(classes(theme));
        let least_widest = match size {
            Size::Small => 5,
            Size::Medium => 6,
            Size::Large => 8,
        };
        let widest = least_widest + dice.within(0..=1);
        let mut sections = sections(dice, size, class, widest);
        let heart = sections.len() / 2;
        if needs_docks {
            sections[heart].beam = sections[heart].beam.max(DOCKED_BEAM + 1);
        }
        bevel(dice, &mut sections);
        let mut plan = Self {
            keel: sections
                .iter()
                .map(|section| section.beam)
                .max()
                .unwrap_or_default()
                + 1,
            rooms: Vec::new(),
            sections: sections.clone(),
        };
        for (place, &section) in sections.iter().enumerate() {
            let (kind, layout) = match place {
                0 => (RoomKind::Engine, Layout::Open),
                _ if place == sections.len() - 1 => (RoomKind::Bridge, Layout::Open),
                _ if place == heart && needs_docks => (RoomKind::Heart, Layout::Docks),
                _ if place == heart => (RoomKind::Heart, heart_layout(dice, section.beam)),
                _ => {
                    let own = class.wings.filter(|_| place.abs_diff(heart) == 1);
                    (
                        RoomKind::Hall,
                        own.unwrap_or_else(|| wing_layout(dice, section.beam)),
                    )
                }
            };
            plan.divide(dice, section, kind, layout);
        }
        plan
    }

    pub fn heart(&self) -> Section {
        self.sections[self.sections.len() / 2]
    }

    pub fn centre(&self) -> Square {
        Square::new(self.heart().aft.midpoint(self.heart().fore), self.keel)
    }

    /// Whether a square is within the outline.
    pub fn holds(&self, Square { x, y }: Square) -> bool {
        let mut sections = self.sections.iter();
        let section = sections.find(|section| (section.aft..=section.fore).contains(&x));
        section.is_some_and(|section| (y - self.keel).abs() <= section.beam_at(x))
    }

    fn divide(&mut self, dice: &mut Roller, section: Section, kind: RoomKind, layout: Layout) {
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

    /// From `inner` rows off the keel out to the hull, on both sides.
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

/// The least that leaves a heart of some size between two docks.
const DOCKED_BEAM: i32 = 6;
const LEAST_BEAM: i32 = 2;

fn sections(dice: &mut Roller, size: Size, class: &Class, widest: i32) -> Vec<Section> {
    // Places in a class's `narrowing`.
    let (places, end, wing, heart): (&[usize], _, _, _) = match size {
        Size::Small => (&[0, 2, 4], 4..=5, 0..=0, 7..=9),
        Size::Medium => (&[0, 1, 2, 3, 4], 3..=3, 3..=4, 7..=9),
        Size::Large => (&[0, 1, 1, 2, 3, 3, 4], 3..=4, 3..=5, 9..=11),
    };
    // The same fore and aft, so that the ends are equally far from the middle. The heart has a middle column.
    let [end, wing, heart] = [dice.within(end), dice.within(wing), dice.within(heart) | 1];
    let mut aft = ENGINE_LENGTH + 1;
    let section = |(order, &place): (usize, &usize)| {
        let length = [end, wing, heart, wing, end + 1][place];
        let is_outer_wing = place % 2 == 1 && order.abs_diff(places.len() / 2) > 1;
        let narrowing = class.narrowing[place] + if is_outer_wing { dice.within(1..=2) } else { 0 };
        let least = if place % 2 == 0 {
            LEAST_BEAM + 1
        } else {
            LEAST_BEAM
        };
        let section = Section {
            aft,
            fore: aft + length - 1,
            beam: (widest - narrowing).max(least),
            bevels: [0, 0],
        };
        aft += length + 1;
        section
    };
    places.iter().enumerate().map(section).collect()
}

/// Slopes each section towards any narrower neighbour, and the bow to a nose.
fn bevel(dice: &mut Roller, sections: &mut [Section]) {
    let beams: Vec<_> = sections.iter().map(|section| section.beam).collect();
    let steepest = dice.within(1..=2);
    for (place, section) in sections.iter_mut().enumerate() {
        let most = steepest.min((section.length() - 2) / 2);
        let towards = |beam: i32| (section.beam - beam).clamp(0, most);
        let aft = place
            .checked_sub(1)
            .map_or(1, |before| towards(beams[before]));
        let nose = (section.beam - 1).min(section.length() - 1);
        let fore = beams.get(place + 1).map_or(nose, |&next| towards(next));
        section.bevels = [aft, fore];
    }
}

fn heart_layout(dice: &mut Roller, beam: i32) -> Layout {
    use Layout::*;
    match beam {
        ..DOCKED_BEAM => Open,
        DOCKED_BEAM => *dice.pick(&[Open, Open, Core]),
        _ => *dice.pick(&[Open, Core, Docks]),
    }
}

fn wing_layout(dice: &mut Roller, beam: i32) -> Layout {
    use Layout::*;
    match beam {
        ..=3 => Open,
        4 => *dice.pick(&[Open, Split, Cabins]),
        _ => *dice.pick(&[Cabins, Cabins, Cabins, Split, Open]),
    }
}
