//! The battle's dice, which nobody can see.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::engine::{Known, Registry};
use crate::rules::Roller;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleDice(Roller);

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("dice", Known::Never, |_| BattleDice(Roller::new(0)))
        .add_invariant(|view| view.resource::<BattleDice>().rolled() < u64::MAX / 2);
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
