//! The one place where the [`View`] resource is filled from the world.
//!
//! Each system here copies the changes to one component or resource. It runs straight after any system that can write
//! that component or resource, so every system sees the battle as the previous system left it.

use bevy_ecs::prelude::*;

use crate::battle::schedule::Schedule;
use crate::battle::state::{
    CarriedBy, Carrying, Cloud, CloudState, CombatantState, Discovered, EntityIndex, GravityZone,
    Identity, Magazine, ObjectIdentity, ObjectState, SpawnOrder, State, TerrainChanges, View,
    Weapon,
};
use crate::battle::steps::{Agenda, BoardChanged};

pub fn add_systems(schedule: &mut Schedule) {
    copy_component(schedule, |it| &mut it.posture);
    copy_component(schedule, |it| &mut it.initiative);
    copy_component(schedule, |it| &mut it.drift);
    copy_component(schedule, |it| &mut it.boots);
    copy_component(schedule, |it| &mut it.aim);
    copy_component(schedule, |it| &mut it.defending);
    copy_component(schedule, |it| &mut it.guard);
    copy_component(schedule, |it| &mut it.muzzle_flash);
    copy_component(schedule, |it| &mut it.pose);
    copy_component_and_occupants(schedule, |it| &mut it.position);
    copy_component_and_occupants(schedule, |it| &mut it.health);

    copy_to_list(schedule, |state| &mut state.pushed_by);
    copy_to_list(schedule, |state| &mut state.awareness);
    copy_to_list(schedule, |state| &mut state.contacts);

    copy_resource(schedule, |state| &mut state.turn);
    copy_resource(schedule, |state| &mut state.question);
    copy_resource(schedule, |state| &mut state.standings);
    copy_resource(schedule, |state| &mut state.door_used);
    copy_resource(schedule, |state| &mut state.object_memory);
    copy_resource(schedule, |state| &mut state.searched_squares);
    copy_resource(schedule, |state| &mut state.tags);
    copy_resource(schedule, |state| &mut state.rule_variables);
    copy_resource(schedule, |state| &mut state.counters);
    copy_resource(schedule, |state| &mut state.ability_uses);
    copy_resource(schedule, |state| &mut state.standing_answers);
    copy_resource(schedule, |state| &mut state.cascade);

    schedule.after_writes_to::<Magazine, _>(copy_magazines);
    schedule.after_writes_to::<Carrying, _>(copy_inventories);
    schedule.after_writes_to::<ObjectState, _>(copy_objects);
    schedule.after_writes_to::<TerrainChanges, _>(copy_terrain);
    schedule.after_writes_to::<GravityZone, _>(copy_zones);
    schedule.after_writes_to::<Discovered, _>(copy_clouds);
}

/// A query for the combatants whose component `T` has changed. Bevy's `Changed` filter is quicker than copying the
/// component of every combatant.
type Changes<'w, 's, T> =
    Query<'w, 's, (&'static Identity, &'static T), bevy_ecs::query::Changed<T>>;

fn copy_component<T: Component + Copy>(
    schedule: &mut Schedule,
    field: impl Fn(&mut CombatantState) -> &mut T + Send + Sync + 'static,
) {
    schedule.after_writes_to::<T, _>(move |changes: Changes<T>, mut view: ResMut<View>| {
        set_fields(&changes, &field, &mut view.state);
    });
}

/// Copies a component and then updates the board's occupants, which depend on where each combatant is and whether it is
/// out.
fn copy_component_and_occupants<T: Component + Copy>(
    schedule: &mut Schedule,
    field: impl Fn(&mut CombatantState) -> &mut T + Send + Sync + 'static,
) {
    schedule.after_writes_to::<T, _>(move |changes: Changes<T>, mut view: ResMut<View>| {
        set_fields(&changes, &field, &mut view.state);
        view.update_occupants();
    });
}

#[inline]
fn set_fields<T: Component + Copy>(
    changes: &Changes<T>,
    field: &impl Fn(&mut CombatantState) -> &mut T,
    state: &mut State,
) {
    changes.iter().for_each(|(identity, &component)| {
        if let Some(copy) = &mut state.combatants[identity.id.index()] {
            *field(copy) = component;
        }
    });
}

fn copy_to_list<T: Component + Copy>(
    schedule: &mut Schedule,
    list: impl Fn(&mut State) -> &mut Vec<T> + Send + Sync + 'static,
) {
    schedule.after_writes_to::<T, _>(move |changes: Changes<T>, mut view: ResMut<View>| {
        let list = list(&mut view.state);
        changes
            .iter()
            .for_each(|(identity, &component)| list[identity.id.index()] = component);
    });
}

fn copy_resource<T: Resource + Clone>(
    schedule: &mut Schedule,
    field: impl Fn(&mut State) -> &mut T + Send + Sync + 'static,
) {
    schedule.after_writes_to::<T, _>(move |resource: Res<T>, mut view: ResMut<View>| {
        field(&mut view.state).clone_from(&resource);
    });
}

fn copy_magazines(
    changes: Query<(Entity, &Magazine, &CarriedBy), bevy_ecs::query::Changed<Magazine>>,
    carriers: Query<(&Identity, &Carrying)>,
    mut view: ResMut<View>,
) {
    changes.iter().for_each(|(weapon, &magazine, carried_by)| {
        // A weapon that has just changed hands may not be in the copied inventory yet. `copy_inventories` copies its
        // magazine instead.
        if let Ok((identity, carrying)) = carriers.get(carried_by.0)
            && let Some(place) = carrying.iter().position(|carried| carried == weapon)
            && let Some(copy) = view.state.inventories[identity.id.index()]
                .magazines
                .get_mut(place)
        {
            *copy = magazine;
        }
    });
}

fn copy_inventories(
    carriers: Query<(&Identity, Option<&Carrying>)>,
    weapons: Query<(&Weapon, &Magazine)>,
    mut view: ResMut<View>,
) {
    for (identity, carrying) in &carriers {
        let carried = weapons.iter_many(carrying.into_iter().flat_map(Carrying::iter));
        view.state.inventories[identity.id.index()] = carried
            .map(|(weapon, &magazine)| (weapon.kind, magazine))
            .collect();
    }
}

fn copy_objects(
    changes: Query<(&ObjectIdentity, &ObjectState), bevy_ecs::query::Changed<ObjectState>>,
    mut view: ResMut<View>,
    mut agenda: ResMut<Agenda>,
) {
    let objects = &mut view.state.objects;
    changes
        .iter()
        .for_each(|(identity, &state)| objects[identity.0.index()] = state);
    if view.update_objects() {
        agenda.add_first(BoardChanged);
    }
}

fn copy_terrain(changes: Res<TerrainChanges>, mut view: ResMut<View>, mut agenda: ResMut<Agenda>) {
    view.state.terrain_changes.clone_from(&changes);
    update_layout(&mut view, &mut agenda);
}

fn copy_zones(
    index: Res<EntityIndex>,
    zones: Query<&GravityZone>,
    mut view: ResMut<View>,
    mut agenda: ResMut<Agenda>,
) {
    view.state.zones = zones.iter_many(&*index.zones).cloned().collect();
    update_layout(&mut view, &mut agenda);
}

fn copy_clouds(
    clouds: Query<(&Cloud, &Discovered, &SpawnOrder)>,
    mut view: ResMut<View>,
    mut agenda: ResMut<Agenda>,
) {
    let in_order = clouds.iter().sort::<&SpawnOrder>();
    view.state.clouds = in_order
        .map(|(cloud, &discovered, _)| CloudState {
            cloud: cloud.clone(),
            discovered,
        })
        .collect();
    update_layout(&mut view, &mut agenda);
}

fn update_layout(view: &mut View, agenda: &mut Agenda) {
    if view.update_layout() {
        agenda.add_first(BoardChanged);
    }
}
