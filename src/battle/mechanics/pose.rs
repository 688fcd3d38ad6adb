//! Which way each combatant faces, and what it holds. This is only for drawing, and no rule reads it.

use bevy_ecs::prelude::*;

use crate::battle::model::Mode;
use crate::battle::state::{ById, Pose, View};
use crate::battle::steps::{Declare, Journey, Reload, TakeWeapon};

pub fn face_onward<S: Journey>(InRef(step): InRef<S>, view: Res<View>, mut poses: ById<Pose>) {
    let (who, path) = step.traveller_and_path();
    if let Some((&last, earlier)) = path.split_last() {
        poses[who].facing = last - earlier.last().copied().unwrap_or(view[who].at());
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

/// A combatant that has lost the weapon in its hand shows the first that it still has.
pub fn drop_lost_weapon(
    InRef(&TakeWeapon { who, weapon, .. }): InRef<TakeWeapon>,
    view: Res<View>,
    mut poses: ById<Pose>,
) {
    if poses[who].in_hand == weapon
        && let Some(first) = view.weapons_of(who).next()
    {
        poses[who].in_hand = first;
    }
}
