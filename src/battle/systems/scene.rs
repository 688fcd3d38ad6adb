//! The parts of the world that every battle system works on.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

use super::Agenda;
use crate::battle::components::{Exposure, Identity, Initiative, Motion, Roll, Stance, Vitals};
use crate::battle::turn::Turn;
use crate::battle::{Arena, Board, Fighter, History, Magazine};
use crate::level::{ArmId, CombatantId, Level};
use crate::rules::{Roller, Rules};

/// The level, and the entity of each thing that it lists.
#[derive(Resource)]
pub struct Roster {
    pub arena: Arc<Arena>,
    pub combatants: Vec<Entity>,
    /// By slot.
    pub weapons: Vec<Entity>,
    /// The members of each side.
    pub sides: Vec<Roll>,
}

#[derive(Resource)]
pub struct BattleDice(pub Roller);

#[derive(QueryData)]
pub struct Body {
    pub identity: &'static Identity,
    motion: &'static Motion,
    vitals: &'static Vitals,
    initiative: &'static Initiative,
    stance: &'static Stance,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct BodyMut {
    pub identity: &'static Identity,
    pub motion: &'static mut Motion,
    pub vitals: &'static mut Vitals,
    pub initiative: &'static mut Initiative,
    pub stance: &'static mut Stance,
    pub exposure: &'static mut Exposure,
}

macro_rules! copy_fighter {
    ($($item:ident),+) => {$(
        impl $item<'_, '_> {
            pub fn copy(&self) -> Fighter {
                let Self { identity, motion, vitals, initiative, stance, .. } = self;
                Fighter { identity: **identity, motion: **motion, vitals: **vitals, initiative: **initiative, stance: **stance }
            }
        }
    )+};
}
copy_fighter!(BodyItem, BodyMutReadOnlyItem);

#[derive(SystemParam)]
pub struct Scene<'w, 's> {
    roster: Res<'w, Roster>,
    pub turn: ResMut<'w, Turn>,
    pub agenda: ResMut<'w, Agenda>,
    pub dice: ResMut<'w, BattleDice>,
    pub history: ResMut<'w, History>,
    pub bodies: Query<'w, 's, BodyMut>,
    magazines: Query<'w, 's, &'static mut Magazine>,
}

const SPAWNED: &str = "the level's combatants and weapons are never despawned";

impl<'w, 's> Scene<'w, 's> {
    /// These borrow from the world, not from the scene, so they can be held while it is changed.
    pub fn roster(&self) -> &'w Roster {
        Res::clone(&self.roster).into_inner()
    }

    pub fn arena(&self) -> &'w Arena {
        &self.roster().arena
    }

    pub fn level(&self) -> &'w Level {
        &self.arena().level
    }

    pub fn rules(&self) -> &'w Rules {
        &self.level().rules
    }

    #[inline]
    pub fn body(&self, id: CombatantId) -> BodyMutReadOnlyItem<'_, 's> {
        self.bodies.get(self.roster.combatants[id.index()]).expect(SPAWNED)
    }

    pub fn get(&self, id: CombatantId) -> Fighter {
        self.body(id).copy()
    }

    #[inline(always)]
    pub fn edit(&mut self, id: CombatantId) -> BodyMutItem<'_, 's> {
        self.bodies.get_mut(self.roster.combatants[id.index()]).expect(SPAWNED)
    }

    /// The magazine of something that a check has found `who` to carry.
    pub fn magazine(&mut self, who: CombatantId, arm: ArmId) -> Mut<'_, Magazine> {
        let carried = self.level().combatant(who).carries(arm).expect("the order was checked");
        self.magazines.get_mut(self.roster.weapons[carried.slot]).expect(SPAWNED)
    }
}

impl Board for Scene<'_, '_> {
    fn arena(&self) -> &Arena {
        &self.roster.arena
    }

    fn standing(&self) -> impl Iterator<Item = Fighter> {
        self.bodies.iter().filter(|body| !body.vitals.out).map(|body| body.copy())
    }
}
