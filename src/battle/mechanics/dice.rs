//! The battle's dice, which nobody can see.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::battle::engine::{Battles, Known, On, Purpose, Registry};
use crate::battle::schedule::{ActionStart, RoundStart, Stage};
use crate::rules::{Roller, Rules};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleDice(Roller);

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("dice", Known::Never, |_| BattleDice(Roller::new(0)))
        .add_invariant(|view| view.resource::<BattleDice>().rolled() < u64::MAX / 2)
        .only_in(Battles::For(Purpose::Search), |registry| {
            registry
                .add_system(Stage::Prepare, deal_for_round)
                .add_system(Stage::Prepare, deal_for_action);
        });
}

// In a search, each round and each action has dice of its own. Two plans that are tried on one seed then
// meet the same luck wherever their battles agree, and not just until one of them rolls an extra die.

fn deal_for_round(On { view, log, .. }: On<RoundStart>, mut dice: ResMut<BattleDice>) {
    dice.deal(view.rules(), log.seed(), &[view.round()]);
}

fn deal_for_action(
    On {
        step, view, log, ..
    }: On<ActionStart>,
    mut dice: ResMut<BattleDice>,
) {
    let tick = view[step.who].initiative.score;
    dice.deal(
        view.rules(),
        log.seed(),
        &[view.round(), step.who.0.into(), tick],
    );
}

impl BattleDice {
    fn deal<const N: usize>(&mut self, rules: &Rules, seed: u64, occasion: &[i32; N]) {
        let bytes = occasion.map(i32::to_le_bytes);
        self.0 = Roller::under(rules, XxHash64::oneshot(seed, bytes.as_flattened()));
    }
}

impl Deref for BattleDice {
    type Target = Roller;

    fn deref(&self) -> &Roller {
        &self.0
    }
}

impl DerefMut for BattleDice {
    fn deref_mut(&mut self) -> &mut Roller {
        &mut self.0
    }
}
