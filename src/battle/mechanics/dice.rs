//! When the computer looks ahead, each round and each action has its own dice. Two plans that are tried on one seed
//! then have the same luck wherever their battles agree, and not just until one of them rolls an extra die.

use bevy_ecs::prelude::*;
use twox_hash::XxHash64;

use super::on_step::OnStep;
use crate::battle::state::BattleDice;
use crate::battle::steps::ActionStart;
use crate::rules::{DiceRoller, Rules};

pub fn reseed_for_round(OnStep(_, view, log, _): OnStep, mut dice: ResMut<BattleDice>) {
    *dice = dice_for_moment(view.rules(), log.seed(), [view.round()]);
}

pub fn reseed_for_action(
    OnStep(&ActionStart { who }, view, log, _): OnStep<ActionStart>,
    mut dice: ResMut<BattleDice>,
) {
    let moment = [view.round(), who.0.into(), view[who].initiative.score];
    *dice = dice_for_moment(view.rules(), log.seed(), moment);
}

fn dice_for_moment<const N: usize>(rules: &Rules, seed: u64, moment: [i32; N]) -> BattleDice {
    let bytes = moment.map(i32::to_le_bytes);
    BattleDice(DiceRoller::under(
        rules,
        XxHash64::oneshot(seed, bytes.as_flattened()),
    ))
}
