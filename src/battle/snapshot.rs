//! Snapshots of a battle's changing state, and restoring a world from one.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::BoxedSystem;

use crate::battle::events::Mark;
use crate::battle::state::{
    AbilityUses, Aim, Awareness, BattleDice, Boots, BrokenObjects, ById, CarriedBy, Carrying,
    Cascade, Cloud, CombatantState, Contacts, Counters, CurrentWalk, Defending, DoorUsed, Drift,
    EntityIndex, GravityZone, Guard, Health, Identity, Impacts, Initiative, LastChoice, Magazine,
    MuzzleFlash, ObjectIdentity, ObjectMemory, ObjectState, OpenQuestion, Overrulings, Pose,
    Position, Posture, PushedBy, QueuedTriggers, RuleVariables, SearchedSquares, SpawnOrder,
    StandingAnswers, Standings, State, Tags, TerrainChanges, Trail, Turn, View, Weapon, ZoneNumber,
};
use crate::battle::steps::PendingSteps;
use crate::level::ObjectId;

/// A copy of everything about a battle that changes, except its history.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub(super) view: View,
    pub(super) hidden: Hidden,
    /// In the middle of an order, this holds the battle and the length of its history from before that order.
    pub(super) order_start: Option<Arc<(Snapshot, Mark)>>,
}

impl Snapshot {
    /// Makes a snapshot of a battle that is between orders.
    pub(super) fn new(view: View, dice: BattleDice) -> Self {
        Self {
            view,
            hidden: Hidden {
                dice,
                ..Hidden::default()
            },
            order_start: None,
        }
    }
}

macro_rules! hidden_resources {
    ($($field:ident: $resource:ty,)+) => {
        /// The pending steps, and the resources that no view holds. All but the dice are empty between orders.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(super) struct Hidden {
            pub pending: PendingSteps,
            $(pub $field: $resource,)+
        }

        impl Hidden {
            pub fn of(world: &World, pending: &PendingSteps) -> Self {
                Self { pending: pending.clone(), $($field: world.resource::<$resource>().clone(),)+ }
            }

            fn insert_defaults(world: &mut World) {
                $(world.init_resource::<$resource>();)+
            }

            fn write(&self, world: &mut World) {
                $(world.resource_mut::<$resource>().clone_from(&self.$field);)+
            }
        }
    };
}

hidden_resources! {
    dice: BattleDice,
    walk: CurrentWalk,
    trail: Trail,
    impacts: Impacts,
    broken: BrokenObjects,
    queued_triggers: QueuedTriggers,
    last_choice: LastChoice,
    overrulings: Overrulings,
}

/// The systems that put one world into a given state.
pub(super) struct Restorer([BoxedSystem<InRef<'static, State>>; 4]);

impl Restorer {
    /// Fills an empty world with the entities and resources of a battle that has yet to begin.
    pub fn new(world: &mut World, opening: &View) -> Self {
        let state = &opening.state;
        let hidden_components = (
            PushedBy::default(),
            Awareness::default(),
            Contacts::default(),
        );
        let objects = (0..)
            .map(|id| ObjectIdentity(ObjectId(id)))
            .zip(state.objects.iter().copied());
        let index = EntityIndex {
            combatants: opening
                .combatants()
                .map(|&combatant| world.spawn((combatant, hidden_components)).id())
                .collect(),
            objects: objects.map(|object| world.spawn(object).id()).collect(),
            zones: state
                .zones
                .iter()
                .map(|zone| world.spawn(zone.clone()).id())
                .collect(),
        };
        world.insert_resource(index);
        world.init_resource::<TerrainChanges>();
        world.init_resource::<Turn>();
        world.init_resource::<OpenQuestion>();
        world.init_resource::<Standings>();
        world.init_resource::<DoorUsed>();
        world.init_resource::<ObjectMemory>();
        world.init_resource::<SearchedSquares>();
        world.init_resource::<Tags>();
        world.init_resource::<RuleVariables>();
        world.init_resource::<Counters>();
        world.init_resource::<AbilityUses>();
        world.init_resource::<StandingAnswers>();
        world.init_resource::<Cascade>();
        Hidden::insert_defaults(world);

        let mut restorer = Self([
            Box::new(IntoSystem::into_system(write_combatants)),
            Box::new(IntoSystem::into_system(write_weapons)),
            Box::new(IntoSystem::into_system(write_objects_and_zones)),
            Box::new(IntoSystem::into_system(write_resources)),
        ]);
        for system in &mut restorer.0 {
            system.initialize(world);
        }
        restorer.restore(world, opening, &Hidden::default());
        restorer
    }

    /// Puts the world into the given state. The view must be of the whole battle, and of the world's own level.
    pub fn restore(&mut self, world: &mut World, view: &View, hidden: &Hidden) {
        for system in &mut self.0 {
            system
                .run(&view.state, world)
                .expect("the world has every resource");
        }
        hidden.write(world);
        // Bevy records every removal of a component, and the records pile up unless they are cleared.
        world.clear_trackers();
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
struct CombatantComponents {
    identity: &'static Identity,
    position: &'static mut Position,
    posture: &'static mut Posture,
    health: &'static mut Health,
    initiative: &'static mut Initiative,
    drift: &'static mut Drift,
    boots: &'static mut Boots,
    aim: &'static mut Aim,
    defending: &'static mut Defending,
    guard: &'static mut Guard,
    muzzle_flash: &'static mut MuzzleFlash,
    pose: &'static mut Pose,
    pushed_by: &'static mut PushedBy,
    awareness: &'static mut Awareness,
    contacts: &'static mut Contacts,
}

fn write_combatants(InRef(state): InRef<State>, mut combatants: Query<CombatantComponents>) {
    for mut it in &mut combatants {
        let row = it.identity.id.index();
        let wanted = state.combatants[row].expect("only a side's view leaves anyone out");
        CombatantState {
            identity: _,
            position: *it.position,
            posture: *it.posture,
            health: *it.health,
            initiative: *it.initiative,
            drift: *it.drift,
            boots: *it.boots,
            aim: *it.aim,
            defending: *it.defending,
            guard: *it.guard,
            muzzle_flash: *it.muzzle_flash,
            pose: *it.pose,
        } = wanted;
        *it.pushed_by = state.pushed_by[row];
        *it.awareness = state.awareness[row];
        *it.contacts = state.contacts[row];
    }
}

/// Restores every magazine. If a combatant's weapons differ from those in the state, they are all replaced.
fn write_weapons(
    InRef(state): InRef<State>,
    carriers: Query<(Entity, &Identity, Option<&Carrying>)>,
    mut weapons: Query<(&Weapon, &mut Magazine)>,
    mut commands: Commands,
) {
    for (carrier, identity, carrying) in &carriers {
        let wanted = &state.inventories[identity.id.index()];
        let carried = carrying.map_or(&[][..], |carrying| carrying.collection());
        let mut has_right_weapons = carried.len() == wanted.kinds.len();
        for (&entity, (&kind, &wanted)) in carried
            .iter()
            .zip(wanted.kinds.iter().zip(&wanted.magazines))
        {
            match weapons.get_mut(entity) {
                Ok((weapon, mut magazine)) if weapon.kind == kind => *magazine = wanted,
                _ => has_right_weapons = false,
            }
        }
        if !has_right_weapons {
            commands.entity(carrier).despawn_related::<Carrying>();
            for (&kind, &magazine) in wanted.kinds.iter().zip(&wanted.magazines) {
                commands.spawn((Weapon { kind }, magazine, CarriedBy(carrier)));
            }
        }
    }
}

fn write_objects_and_zones(
    InRef(state): InRef<State>,
    mut objects: Query<(&ObjectIdentity, &mut ObjectState)>,
    mut zones: ById<GravityZone>,
    clouds: Query<Entity, With<Cloud>>,
    mut commands: Commands,
) {
    for (identity, mut object) in &mut objects {
        *object = state.objects[identity.0.index()];
    }
    for (number, GravityZone(zone)) in state.zones.iter().enumerate() {
        zones[ZoneNumber(number)].0.g = zone.g;
    }
    for cloud in &clouds {
        commands.entity(cloud).despawn();
    }
    for (order, cloud) in (0..).map(SpawnOrder).zip(&state.clouds) {
        commands.spawn((cloud.clone(), order));
    }
}

#[derive(bevy_ecs::system::SystemParam)]
struct Resources<'w> {
    terrain_changes: ResMut<'w, TerrainChanges>,
    turn: ResMut<'w, Turn>,
    question: ResMut<'w, OpenQuestion>,
    standings: ResMut<'w, Standings>,
    door_used: ResMut<'w, DoorUsed>,
    object_memory: ResMut<'w, ObjectMemory>,
    searched_squares: ResMut<'w, SearchedSquares>,
    tags: ResMut<'w, Tags>,
    rule_variables: ResMut<'w, RuleVariables>,
    counters: ResMut<'w, Counters>,
    ability_uses: ResMut<'w, AbilityUses>,
    standing_answers: ResMut<'w, StandingAnswers>,
    cascade: ResMut<'w, Cascade>,
}

fn write_resources(InRef(state): InRef<State>, mut resources: Resources) {
    resources.terrain_changes.clone_from(&state.terrain_changes);
    resources.turn.clone_from(&state.turn);
    resources.question.clone_from(&state.question);
    resources.standings.clone_from(&state.standings);
    resources.door_used.clone_from(&state.door_used);
    resources.object_memory.clone_from(&state.object_memory);
    resources
        .searched_squares
        .clone_from(&state.searched_squares);
    resources.tags.clone_from(&state.tags);
    resources.rule_variables.clone_from(&state.rule_variables);
    resources.counters.clone_from(&state.counters);
    resources.ability_uses.clone_from(&state.ability_uses);
    resources
        .standing_answers
        .clone_from(&state.standing_answers);
    *resources.cascade = state.cascade;
}
