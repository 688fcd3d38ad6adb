//! Defines how a level and its combatants look. None of this affects the rules.

use super::side_id::{MAX_SIDES, SideId};
use crate::rules::field::choice;

choice!(
    /// Selects the style of the decks and the view outside.
    Theme { Freighter, Station, Derelict, Warship, Greenhouse }
);

choice!(
    /// Selects the body that is drawn for a combatant on the board.
    Figure {
        Crew, Rigger, Rifleman, Marine, Gunner, Breacher, Sniper, Officer,
        Brawler, Civilian, Mook, Powersuit, Drone, Turret, Brute, Critter
    }
);

choice!(
    /// Selects the face that is shown on a combatant's card and on the initiative track.
    Portrait {
        Beard, Bob, Braids, Buzzcut, Cap, Curls, Eyepatch, Glasses,
        Goggles, Grizzled, Headscarf, Headset, Hood, Mohawk, Ponytail, Scar,
        Shaved, Turban, Mask, Helmet, Lens, Sensor, Tusks, Mandibles
    }
);

impl Portrait {
    /// The human faces come first among the variants.
    const HUMAN_FACES: usize = Self::Mask as usize;

    /// Chooses a face for a person who was given none. The same name always gets the same face.
    pub fn for_name(name: &str) -> Self {
        let sum: usize = name.bytes().map(usize::from).sum();
        Self::ALL[sum % Self::HUMAN_FACES]
    }
}

impl Figure {
    /// Returns whether the figure is drawn with its portrait's head. Machines and creatures have
    /// their own heads.
    pub fn wears_portrait(self) -> bool {
        self as usize <= Self::Mook as usize
    }
}

choice!(
    /// Selects the picture that is drawn for a console.
    Machine { Terminal, Reactor, Generator, Beacon }
);

pub struct SideColour {
    pub name: &'static str,
    rgb: [u8; 3],
}

const fn colour(name: &'static str, rgb: [u8; 3]) -> SideColour {
    SideColour { name, rgb }
}

/// Gives each side a colour. Colour-blind players can tell these apart, and each side also has its
/// own shape.
pub const SIDE_COLOURS: [SideColour; MAX_SIDES] = [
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
    /// Returns the side's colour as red, green and blue.
    pub fn colour(self) -> [u8; 3] {
        SIDE_COLOURS[self.index() % SIDE_COLOURS.len()].rgb
    }
}
