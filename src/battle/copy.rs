//! The one place where the battle's [`View`] is filled from the world.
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
use crate::level::CombatantId;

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
    copy_component_then(schedule, |it| &mut it.position, View::update_occupant);
    copy_component_then(schedule, |it| &mut it.health, View::update_occupant);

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

    schedule.after_writes_to::<Magazine, _, _>(copy_magazines);
    schedule.after_writes_to::<Carrying, _, _>(copy_inventories);
    schedule.after_writes_to::<ObjectState, _, _>(copy_objects);
    schedule.after_writes_to::<TerrainChanges, _, _>(copy_terrain);
    schedule.after_writes_to::<GravityZone, _, _>(copy_zones);
    schedule.after_writes_to::<Discovered, _, _>(copy_clouds);
}

/// The input of a copier that may add the step [`BoardChanged`].
type ViewAndAgenda<'a> = (InMut<'a, View>, InMut<'a, Agenda>);

/// A query for the combatants whose component `T` has changed. Bevy's `Changed` filter is quicker than copying the
/// component of every combatant.
type Changes<'w, 's, T> =
    Query<'w, 's, (&'static Identity, &'static T), bevy_ecs::query::Changed<T>>;

fn copy_component<T: Component + Copy>(
    schedule: &mut Schedule,
    field: impl Fn(&mut CombatantState) -> &mut T + Send + Sync + 'static,
) {
    copy_component_then(schedule, field, |_, _| {});
}

/// Copies a component, and then calls `follow` for each combatant whose component has changed.
fn copy_component_then<T: Component + Copy>(
    schedule: &mut Schedule,
    field: impl Fn(&mut CombatantState) -> &mut T + Send + Sync + 'static,
    follow: impl Fn(&mut View, CombatantId) + Send + Sync + 'static,
) {
    schedule.after_writes_to::<T, _, _>(move |InMut(view): InMut<View>, changes: Changes<T>| {
        changes.iter().for_each(|(identity, &component)| {
            if let Some(copy) = &mut view.state.combatants[identity.id.index()] {
                *field(copy) = component;
            }
            follow(view, identity.id);
        });
    });
}

fn copy_to_list<T: Component + Copy>(
    schedule: &mut Schedule,
    list: impl Fn(&mut State) -> &mut Vec<T> + Send + Sync + 'static,
) {
    schedule.after_writes_to::<T, _, _>(move |InMut(view): InMut<View>, changes: Changes<T>| {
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
    schedule.after_writes_to::<T, _, _>(move |InMut(view): InMut<View>, resource: Res<T>| {
        field(&mut view.state).clone_from(&resource);
    });
}

fn copy_magazines(
    InMut(view): InMut<View>,
    changes: Query<(Entity, &Magazine, &CarriedBy), bevy_ecs::query::Changed<Magazine>>,
    carriers: Query<(&Identity, &Carrying)>,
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
    InMut(view): InMut<View>,
    carriers: Query<(&Identity, Option<&Carrying>)>,
    weapons: Query<(&Weapon, &Magazine)>,
) {
    for (identity, carrying) in &carriers {
        let carried = weapons.iter_many(carrying.into_iter().flat_map(Carrying::iter));
        view.state.inventories[identity.id.index()] = carried
            .map(|(weapon, &magazine)| (weapon.kind, magazine))
            .collect();
    }
}

fn copy_objects(
    (InMut(view), InMut(agenda)): ViewAndAgenda,
    changes: Query<(&ObjectIdentity, &ObjectState), bevy_ecs::query::Changed<ObjectState>>,
) {
    let objects = &mut view.state.objects;
    changes
        .iter()
        .for_each(|(identity, &state)| objects[identity.0.index()] = state);
    if view.update_objects() {
        agenda.add_first(BoardChanged);
    }
}

fn copy_terrain((InMut(view), InMut(agenda)): ViewAndAgenda, changes: Res<TerrainChanges>) {
    view.state.terrain_changes.clone_from(&changes);
    update_layout(view, agenda);
}

fn copy_zones(
    (InMut(view), InMut(agenda)): ViewAndAgenda,
    index: Res<EntityIndex>,
    zones: Query<&GravityZone>,
) {
    view.state.zones = zones.iter_many(&*index.zones).cloned().collect();
    update_layout(view, agenda);
}

fn copy_clouds(
    (InMut(view), InMut(agenda)): ViewAndAgenda,
    clouds: Query<(&Cloud, &Discovered, &SpawnOrder)>,
) {
    let in_order = clouds.iter().sort::<&SpawnOrder>();
    view.state.clouds = in_order
        .map(|(cloud, &discovered, _)| CloudState {
            cloud: cloud.clone(),
            discovered,
        })
        .collect();
    update_layout(view, agenda);
}

fn update_layout(view: &mut View, agenda: &mut Agenda) {
    if view.update_layout() {
        agenda.add_first(BoardChanged);
    }
}
