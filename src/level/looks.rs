//! How a level and its combatants look. No rule reads any of it.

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
