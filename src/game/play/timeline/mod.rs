//! A battle as a list of orders that can be stepped through, branched, and replayed under other rules.

mod orders;
mod panel;

use bevy::prelude::*;

pub use self::orders::Timeline;
use super::LocalPlay;
use super::layout::is_showing;
use crate::game::frame::Phase;

/// A screen's own panels must be drawn before this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimelinePanel;

/// Puts the battle on screen on a timeline, and leaves it where it is.
pub fn follow(mut commands: Commands, play: LocalPlay) {
    commands.insert_resource(Timeline::following(&play));
}

/// Puts the battle on screen on a timeline, and plays it from its start.
pub fn watch(mut commands: Commands, mut play: LocalPlay) {
    commands.insert_resource(Timeline::watching(&mut play));
}

/// Goes to the moment that a row of the log has asked for, if there is one.
pub fn seek_requested_step(mut timeline: ResMut<Timeline>, mut play: LocalPlay) {
    if let Some(step) = timeline.requested_step.take() {
        timeline.seek(&mut play, step);
    }
}

pub fn plugin(app: &mut App) {
    let show = panel::show.run_if(resource_exists::<Timeline>.and_then(is_showing));
    app.add_systems(
        Update,
        show.in_set(TimelinePanel).in_set(Phase::ScreenPanels),
    );
}
