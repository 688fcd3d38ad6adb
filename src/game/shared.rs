//! What every screen shares.

use super::art::Art;
use super::board::PlacedTerrain;
use super::commands::Input;
use super::folders::Folders;
use super::settings::Settings;

pub struct Shared {
    pub art: Art,
    pub settings: Settings,
    pub folders: Folders,
    pub input: Input,
    /// The terrain to draw under this frame's panels, if a screen has shown a board.
    pub deck: Option<PlacedTerrain>,
    /// Messages that the player has yet to dismiss.
    pub notices: Vec<String>,
    /// Seconds since the last frame, kept short after a pause so that nothing jumps.
    pub elapsed: f32,
    /// Seconds of decorative motion so far. It stands still while the player does, to spare the processor.
    pub ambience: f32,
    /// Asks the host to move the mouse pointer to the middle of the window.
    pub centres_pointer: bool,
}

impl Shared {
    /// Shows the error, if there is one.
    pub fn report<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.tell(error)).ok()
    }

    pub fn tell(&mut self, message: impl ToString) {
        let message = crate::level::printable(&message.to_string());
        if !self.notices.contains(&message) {
            self.notices.push(message);
        }
    }
}
