//! The app is built in steps, because a web page must not be held up for as long as all of them take.

use bevy::prelude::App;

pub type BuildStep = Box<dyn FnOnce(&mut App)>;
