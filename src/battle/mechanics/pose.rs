//! Which way each combatant faces, and what it holds. This is only for drawing, and no rule reads it.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::model::Mode;
use crate::battle::state::{ById, Pose};
use crate::battle::steps::{Declare, Journey, Reload, TakeWeapon};

pub fn face_onward<S: Journey>(OnStep(step, view, ..): OnStep<S>, mut poses: ById<Pose>) {
    let (who, path) = step.traveller_and_path();
    if let Some((&last, earlier)) = path.split_last() {
        poses[who].facing = last - earlier.last().copied().unwrap_or(view[who].at());
    }
}

pub fn face_target(
    OnStep(&Declare { attack, towards }, view, ..): OnStep<Declare>,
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
    OnStep(&TakeWeapon { who, weapon, .. }, view, ..): OnStep<TakeWeapon>,
    mut poses: ById<Pose>,
) {
    if poses[who].in_hand == weapon
        && let Some(first) = view.weapons_of(who).next()
    {
        poses[who].in_hand = first;
    }
}
