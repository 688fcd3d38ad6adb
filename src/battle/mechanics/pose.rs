//! Which way each combatant faces, and what it holds. This is only for drawing, and no rule reads it.

use bevy_ecs::prelude::*;

use crate::battle::model::Mode;
use crate::battle::state::{ById, Pose, View};
use crate::battle::steps::{Declare, Reload, Travel};

pub fn face_onward(InRef(travel): InRef<Travel>, view: Res<View>, mut poses: ById<Pose>) {
    if let Some((&last, earlier)) = travel.path.split_last() {
        poses[travel.who].facing = last - earlier.last().copied().unwrap_or(view[travel.who].at());
    }
}

pub fn face_target(
    InRef(&Declare { attack, towards }): InRef<Declare>,
    view: Res<View>,
    mut poses: ById<Pose>,
) {
    let pose = &mut poses[attack.who];
    pose.facing = towards - view[attack.who].at();
    if !matches!(attack.mode, Mode::Overbear | Mode::Throw) {
        pose.in_hand = attack.weapon;
    }
}

pub fn take_up_gun(InRef(&Reload { who, weapon }): InRef<Reload>, mut poses: ById<Pose>) {
    poses[who].in_hand = weapon;
}
