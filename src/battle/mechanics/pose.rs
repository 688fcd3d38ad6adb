//! Which way each combatant faces, and what it holds. This is for the picture: no rule reads it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::Declare;
use super::movement::Travel;
use super::shooting::Reload;
use crate::battle::engine::{Battles, ByCombatant, On, Purpose, Registry};
use crate::battle::schedule::Stage;
use crate::battle::{BattleEvent, Mode, View};
use crate::grid::{Map, Offset, Square};
use crate::level::{ArmId, Combatant, Level};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("pose", |fighter| &mut fighter.pose)
        .add_invariant(is_sound)
        .only_in(Battles::For(Purpose::Play), add_systems);
}

fn add_systems(registry: &mut Registry) {
    registry
        .add_system_if(Stage::Prepare, face_onward, |travel: &Travel, _| {
            matches!(travel.event, BattleEvent::Move(_))
        })
        .add_system(Stage::React, face_target)
        .add_system(Stage::React, take_up_gun);
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub in_hand: ArmId,
    pub facing: Offset,
}

impl Pose {
    pub fn fresh(level: &Level, combatant: &Combatant) -> Self {
        let middle = Square::new(level.map.width() / 2, level.map.height() / 2);
        Self {
            in_hand: combatant.carried[0].arm,
            facing: combatant.start.direction(middle),
        }
    }
}

fn is_sound(view: &View) -> bool {
    view.fighters().all(|fighter| {
        fighter.pose.in_hand.index() < view.level().arms.len()
            && fighter.pose.facing.is_within(Map::MAX_SIDE as i32)
    })
}

fn face_onward(
    On {
        step: travel, view, ..
    }: On<Travel>,
    mut poses: ByCombatant<Pose>,
) {
    if let Some((&last, earlier)) = travel.path.split_last() {
        poses[travel.who].facing = last - earlier.last().copied().unwrap_or(view[travel.who].at());
    }
}

fn face_target(
    On {
        step: &Declare { attack, towards },
        view,
        ..
    }: On<Declare>,
    mut poses: ByCombatant<Pose>,
) {
    let pose = &mut poses[attack.who];
    pose.facing = towards - view[attack.who].at();
    if !matches!(attack.mode, Mode::Overbear | Mode::Throw) {
        pose.in_hand = attack.arm;
    }
}

fn take_up_gun(
    On {
        step: &Reload { who, weapon },
        ..
    }: On<Reload>,
    mut poses: ByCombatant<Pose>,
) {
    poses[who].in_hand = weapon;
}
