//! Packs the sight and cover between two squares into one byte.

/// Records how the terrain affects a shot from one square at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sightline(pub(super) u8);

impl Sightline {
    pub(super) const CLEAR: u8 = 1;
    const TARGET_COVERED: u8 = 2;
    const SHOOTER_COVERED: u8 = 4;
    const TARGET_BACKED: u8 = 8;
    const SHOOTER_BACKED: u8 = 16;

    pub fn is_clear(self) -> bool {
        self.0 & Self::CLEAR != 0
    }

    pub fn target_has_cover(self) -> bool {
        self.0 & Self::TARGET_COVERED != 0
    }

    /// Returns whether a wall or crate stands behind the shooter to brace against.
    pub fn has_backstop(self) -> bool {
        self.0 & Self::SHOOTER_BACKED != 0
    }

    /// Returns the same line with the shooter and the target swapped.
    pub fn reversed(self) -> Self {
        let of_target = self.0 & (Self::TARGET_COVERED | Self::TARGET_BACKED);
        let of_shooter = self.0 & (Self::SHOOTER_COVERED | Self::SHOOTER_BACKED);
        Self(self.0 & Self::CLEAR | of_target << 1 | of_shooter >> 1)
    }
}
