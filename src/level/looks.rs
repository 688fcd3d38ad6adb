//! How a level and its combatants look. No rule reads any of it.

use super::{Level, SideId};
use crate::rules::field::choice;

choice!(
    /// The style of the decks, and the view outside.
    Theme { Freighter, Station, Derelict, Warship, Greenhouse }
);

choice!(
    /// A combatant's body on the board.
    Figure {
        Crew, Rigger, Rifleman, Marine, Gunner, Breacher, Sniper, Officer,
        Brawler, Civilian, Mook, Powersuit, Drone, Turret, Brute, Critter
    }
);

choice!(
    /// A combatant's face on its card and on the track.
    Portrait {
        Beard, Bob, Braids, Buzzcut, Cap, Curls, Eyepatch, Glasses,
        Goggles, Grizzled, Headscarf, Headset, Hood, Mohawk, Ponytail, Scar,
        Shaved, Turban, Mask, Helmet, Lens, Sensor, Tusks, Mandibles
    }
);

impl Portrait {
    /// They come first.
    const HUMAN_FACES: usize = Self::Mask as usize;

    /// The face of a person who is given none. One name has one face, wherever it turns up.
    pub fn for_name(name: &str) -> Self {
        let sum: usize = name.bytes().map(usize::from).sum();
        Self::ALL[sum % Self::HUMAN_FACES]
    }
}

impl Figure {
    /// Whether it is drawn with the head of its portrait. Machines and creatures have their own.
    pub fn wears_portrait(self) -> bool {
        self as usize <= Self::Mook as usize
    }
}

choice!(
    /// What a console is drawn as.
    Machine { Terminal, Reactor, Generator, Beacon }
);

pub struct SideColour {
    pub name: &'static str,
    rgb: [u8; 3],
}

const fn colour(name: &'static str, rgb: [u8; 3]) -> SideColour {
    SideColour { name, rgb }
}

/// By side. Told apart by those who are colour-blind too, and backed by a shape.
pub const SIDE_COLOURS: [SideColour; Level::MAX_SIDES] = [
    colour("Red", [255, 122, 69]),
    colour("Blue", [77, 184, 255]),
    colour("Gold", [240, 228, 66]),
    colour("Green", [47, 214, 163]),
    colour("Rose", [226, 143, 192]),
    colour("White", [235, 235, 235]),
    colour("Violet", [157, 140, 255]),
    colour("Sand", [196, 160, 110]),
];

impl SideId {
    /// Red, green and blue.
    pub fn colour(self) -> [u8; 3] {
        SIDE_COLOURS[self.index() % SIDE_COLOURS.len()].rgb
    }
}
