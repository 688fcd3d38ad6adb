//! State cannot be forgotten: what is registered is covered, and what is not registered is found.

use std::any::TypeId;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ADA, BLUE, RED, give, orders, with_mechanic};
use crate::battle::engine::{ByCombatant, Id, Known, On, Registry, Touches};
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{Battle, Snapshot, Undo};
use crate::level::tests::staged;

/// A mechanic that counts each combatant's actions.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally(u32);

#[derive(Resource, Default)]
struct Forgotten;

fn count(On { step: end, .. }: On<ActionEnd>, mut tallies: ByCombatant<Tally>) {
    tallies[end.who].0 += 1;
}

fn duel(plugin: impl FnOnce(&mut Registry)) -> Battle {
    let level = staged(
        &["....."],
        r#"(name: "Ada", at: (0, 0))"#,
        r#"(name: "Ed", at: (4, 0))"#,
        &["fog=true"],
    );
    with_mechanic(level, plugin)
}

fn counted(known: Known<Tally>) -> Battle {
    duel(|registry| {
        registry
            .register_combatant_component("tally", known, |_, _| Tally(0))
            .add_system(Stage::React, count);
    })
}

fn tally(battle: &Battle) -> Option<u32> {
    Some(battle.view_for(None).get::<Tally>(ADA)?.0)
}

/// The components and resources that the world holds or any system asks for, but no mechanic has registered.
fn unregistered(battle: &mut Battle) -> Vec<TypeId> {
    let registered: Vec<_> = battle
        .opening
        .registry
        .kinds
        .iter()
        .map(|kind| kind.state_type())
        .collect();
    let bevy_s_own = World::new();
    let mut found = battle.types_in_use();
    found.retain(|&found| {
        !registered.contains(&found)
            && ![TypeId::of::<Id>(), TypeId::of::<Touches>()].contains(&found)
            && bevy_s_own.components().get_id(found).is_none()
    });
    found
}

#[test]
fn every_component_and_resource_is_registered() {
    assert_eq!(
        unregistered(&mut duel(|_| {})),
        [],
        "a mechanic's `plugin` must register its state"
    );
}

#[test]
fn state_that_is_not_registered_is_found_even_if_its_system_has_never_run() {
    let mut battle = duel(|registry| {
        registry.add_system(Stage::React, count);
    });
    assert_eq!(unregistered(&mut battle), [TypeId::of::<Tally>()]);
    let mut battle = duel(|_| {});
    battle.edit(|world| world.insert_resource(Forgotten));
    assert_eq!(unregistered(&mut battle), [TypeId::of::<Forgotten>()]);
}

#[test]
fn registering_covers_undo_reseeding_and_forks() {
    let mut battle = counted(Known::Whole);
    let mut undo = Undo::default();
    undo.any = true;
    for order in orders(&battle.level().clone(), "End, End") {
        undo.order(&mut battle, order).unwrap();
    }
    assert_eq!(tally(&battle), Some(2));
    assert_eq!(tally(&battle.fork(1)), Some(2));
    undo.take_back(&mut battle);
    assert_eq!(tally(&battle), Some(1));
    battle.reseed(0);
    assert_eq!(tally(&battle), Some(0));
}

#[test]
fn registering_covers_saves_and_the_digest() {
    let mut battle = counted(Known::Whole);
    give(&mut battle, "End");
    let snapshot = battle.snapshot();
    assert_eq!(
        Snapshot::load(&snapshot.saved(), &battle.opening),
        Some(snapshot)
    );
    let digest = battle.digest();
    battle.edit(|world| {
        for mut tally in world.query::<&mut Tally>().iter_mut(world) {
            tally.0 += 1;
        }
    });
    assert_ne!(battle.digest(), digest);
}

#[test]
fn registering_says_who_may_know() {
    let knowers = |known| {
        let mut battle = counted(known);
        give(&mut battle, "End");
        [RED, BLUE].map(|side| battle.view_for(Some(side)).get::<Tally>(ADA) == Some(&Tally(1)))
    };
    let own_side = Known::Partly(|tally: &Tally, id, viewer| {
        viewer.is_friend(id?.combatant()).then(|| tally.clone())
    });
    assert_eq!(knowers(Known::Whole), [true, true]);
    assert_eq!(knowers(own_side), [true, false]);
    assert_eq!(knowers(Known::Partly(|_, _, _| None)), [false, false]);
}
