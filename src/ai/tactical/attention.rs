//! Describes what a player notices when it makes a decision.

/// The things that a decision takes into account. A weaker player overlooks some of them.
#[derive(Clone, Copy)]
pub struct Attention {
    /// Whether it considers the enemy fire that a square is exposed to.
    pub to_danger: bool,
    /// Whether it considers any enemy other than the nearest.
    pub to_other_foes: bool,
    /// Whether it considers using autofire and grenades.
    pub to_gear: bool,
    /// Whether it considers moving when it already has someone to shoot at.
    pub to_better_places: bool,
    /// Whether it considers reacting to an attack.
    pub to_defence: bool,
}

impl Attention {
    pub const FULL: Self = Self {
        to_danger: true,
        to_other_foes: true,
        to_gear: true,
        to_better_places: true,
        to_defence: true,
    };
}
