//! The message that brings a link or a file into the game.

use bevy::prelude::*;

/// A link or a file from outside the game. `name` is what messages call it.
#[derive(Message)]
pub struct Received {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Received {
    pub fn text(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            bytes: text.into(),
        }
    }
}
