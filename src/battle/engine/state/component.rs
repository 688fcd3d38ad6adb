//! Components that a view keeps as a table, with a row for each entity that has one.

use std::any::TypeId;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::{Kind, Known, Link, Saved, State, to_json};
use crate::battle::View;
use crate::battle::engine::Id;
use crate::battle::engine::roster::Roster;
use crate::battle::view::Viewer;
use crate::level::{CombatantId, Level};

/// Sorted by id.
pub type Rows<T> = Vec<(Id, T)>;

pub struct ComponentKind<T> {
    pub name: &'static str,
    pub slot: usize,
    pub known: Known<T>,
    /// What each combatant begins with. `None` for a component of things.
    pub fresh: Option<fn(&Level, CombatantId) -> T>,
}

impl<T: State> Kind for ComponentKind<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn state_type(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn add_fresh(&self, view: &mut View) {
        assert!(
            !matches!(self.known, Known::Never),
            "systems read components through the view"
        );
        view.slots.push(Box::new(Rows::<T>::new()));
        self.fill_in(view);
    }

    fn redact(&self, viewer: &Viewer, view: &mut View) {
        let known_part = |(id, whole): &(Id, T)| {
            let part = match self.known {
                Known::Partly(part) => part(whole, Some(*id), viewer),
                Known::Whole | Known::Never => viewer.sees_entity(*id).then(|| whole.clone()),
            };
            Some((*id, part?))
        };
        let rows = view.slot_mut::<Rows<T>>(self.slot);
        rows.clear();
        rows.extend(
            viewer
                .whole
                .slot::<Rows<T>>(self.slot)
                .iter()
                .filter_map(known_part),
        );
    }

    fn fill_in(&self, view: &mut View) {
        let Some(fresh) = self.fresh else { return };
        let level = view.board().level().clone();
        let rows = view.slot_mut::<Rows<T>>(self.slot);
        for who in level.combatant_ids() {
            if rows
                .get(who.index())
                .is_none_or(|(id, _)| *id != who.into())
            {
                rows.insert(who.index(), (who.into(), fresh(&level, who)));
            }
        }
    }

    fn save(&self, view: &View, saved: &mut Saved) {
        for (id, component) in view.slot::<Rows<T>>(self.slot) {
            saved
                .entities
                .entry(*id)
                .or_default()
                .insert(self.name.into(), to_json(component));
        }
    }

    fn load(&self, saved: &Saved, view: &mut View) -> serde_json::Result<()> {
        let mut rows = Rows::new();
        for (&id, entity) in &saved.entities {
            let belongs = view.is_combatant(id) == self.fresh.is_some();
            if let Some(value) = entity.get(self.name).filter(|_| belongs) {
                rows.push((id, T::deserialize(value)?));
            }
        }
        *view.slot_mut(self.slot) = rows;
        self.fill_in(view);
        Ok(())
    }

    fn link(&self, world: &mut World) -> (ComponentId, Box<dyn Link>) {
        let link = ComponentLink::<T> {
            slot: self.slot,
            is_of_combatants: self.fresh.is_some(),
            query: world.query(),
            entities: world.query(),
            roster: Roster::from_world(world),
        };
        (world.register_component::<T>(), Box::new(link))
    }
}

struct ComponentLink<T: State> {
    slot: usize,
    is_of_combatants: bool,
    query: QueryState<(&'static Id, &'static mut T)>,
    entities: QueryState<(Entity, &'static Id)>,
    roster: Roster<T>,
}

fn row<T>(rows: &Rows<T>, id: Id) -> Option<&T> {
    rows.binary_search_by_key(&id, |row| row.0)
        .ok()
        .map(|place| &rows[place].1)
}

impl<T: State> Link for ComponentLink<T> {
    fn follow_archetypes(&mut self, world: &World) {
        self.query.update_archetypes(world);
        self.roster.take_touched();
    }

    fn read(&mut self, world: &World, view: &mut View) {
        let rows = view.slot_mut::<Rows<T>>(self.slot);
        if let Some(who) = self.roster.take_touched() {
            rows[who.index()].1.clone_from(self.roster.read(world, who));
            return;
        }
        let components = self.query.iter_manual(world);
        // Every combatant has one, at its own number.
        if self.is_of_combatants {
            let rows = rows.as_mut_slice();
            components.for_each(|(id, component)| rows[id.0 as usize].1.clone_from(component));
            return;
        }
        rows.clear();
        rows.extend(components.map(|(id, component)| (*id, component.clone())));
        rows.sort_unstable_by_key(|row| row.0);
    }

    fn write(&mut self, world: &mut World, current: &View, wanted: &View) {
        let current = current.slot::<Rows<T>>(self.slot);
        let wanted = wanted.slot::<Rows<T>>(self.slot);
        let is_filled = self.query.iter(world).len() == current.len();
        if is_filled && current == wanted {
            return;
        }
        // Changing a component in place is much quicker than inserting one.
        let has_same_entities = current.len() == wanted.len()
            && current
                .iter()
                .zip(wanted)
                .all(|(now, then)| now.0 == then.0);
        if is_filled && has_same_entities {
            for (&id, mut component) in self.query.iter_mut(world) {
                if let Some(value) = row(wanted, id) {
                    component.clone_from(value);
                }
            }
            return;
        }
        let entities: Vec<_> = self
            .entities
            .iter(world)
            .map(|(entity, &id)| (entity, id))
            .collect();
        for (entity, id) in entities {
            match row(wanted, id) {
                Some(value) => world.entity_mut(entity).insert(value.clone()),
                None => world.entity_mut(entity).remove::<T>(),
            };
        }
    }
}
