//! Lets the player choose, in port, who rests and who commands each crew member.

use super::Voyage;

impl Voyage {
    /// Returns whether a crew member may start or stop resting. At least one member must board the next ship.
    pub fn can_rest(&self, hand: usize) -> bool {
        self.is_in_port() && (self.crew[hand].is_resting || self.party().count() > 1)
    }

    pub fn toggle_rest(&mut self, hand: usize) {
        self.crew[hand].is_resting ^= self.can_rest(hand);
    }

    #[cfg(feature = "game")]
    pub fn toggle_player(&mut self, hand: usize) {
        self.crew[hand].is_seconds ^= self.is_in_port() && self.is_for_two;
    }
}
