//! Components that a view keeps as fields of each [`Fighter`].

use std::any::TypeId;
use std::marker::PhantomData;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::{Kind, Link, Saved, State, to_json};
use crate::battle::engine::Id;
use crate::battle::engine::roster::Roster;
use crate::battle::{Fighter, View};

pub trait Field<T>: Fn(&mut Fighter) -> &mut T + Copy + Send + Sync + 'static {}

impl<T, F: Fn(&mut Fighter) -> &mut T + Copy + Send + Sync + 'static> Field<T> for F {}

pub struct FighterPartKind<T, F> {
    name: &'static str,
    field: F,
    part: PhantomData<T>,
}

impl<T, F> FighterPartKind<T, F> {
    pub fn new(name: &'static str, field: F) -> Self {
        Self {
            name,
            field,
            part: PhantomData,
        }
    }
}

impl<T: State + Copy, F: Field<T>> Kind for FighterPartKind<T, F> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn state_type(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn save(&self, view: &View, saved: &mut Saved) {
        for mut fighter in view.fighters().copied() {
            let entity = saved.entities.entry(fighter.id().into()).or_default();
            entity.insert(self.name.into(), to_json((self.field)(&mut fighter)));
        }
    }

    fn load(&self, saved: &Saved, view: &mut View) -> serde_json::Result<()> {
        for (id, fighter) in (0..).map(Id).zip(view.fighters.iter_mut().flatten()) {
            if let Some(value) = saved
                .entities
                .get(&id)
                .and_then(|entity| entity.get(self.name))
            {
                *(self.field)(fighter) = T::deserialize(value)?;
            }
        }
        Ok(())
    }

    fn link(&self, world: &mut World) -> (ComponentId, Box<dyn Link>) {
        let link = FighterPartLink {
            field: self.field,
            query: world.query(),
            roster: Roster::from_world(world),
        };
        (world.register_component::<T>(), Box::new(link))
    }
}

struct FighterPartLink<T: State, F> {
    field: F,
    query: QueryState<(&'static Id, &'static mut T)>,
    roster: Roster<T>,
}

impl<T: State + Copy, F: Field<T>> Link for FighterPartLink<T, F> {
    fn follow_archetypes(&mut self, world: &World) {
        self.query.update_archetypes(world);
        self.roster.take_touched();
    }

    fn read(&mut self, world: &World, view: &mut View) {
        let fighters = view.fighters.as_mut_slice();
        if let Some(who) = self.roster.take_touched()
            && let Some(fighter) = &mut fighters[who.index()]
        {
            *(self.field)(fighter) = *self.roster.read(world, who);
            return;
        }
        // Bevy runs `for_each` table by table, which is several times quicker than a loop.
        self.query.iter_manual(world).for_each(|(id, part)| {
            if let Some(fighter) = &mut fighters[id.0 as usize] {
                *(self.field)(fighter) = *part;
            }
        });
    }

    fn write(&mut self, world: &mut World, _: &View, wanted: &View) {
        for (id, mut part) in self.query.iter_mut(world) {
            if let Some(mut fighter) = wanted.fighters[id.0 as usize] {
                *part = *(self.field)(&mut fighter);
            };
        }
    }
}
