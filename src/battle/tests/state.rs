//! The world is the one owner of the state, and a snapshot covers all of it.

use std::any::TypeId;

use bevy_ecs::prelude::*;

use super::{ADA, Match, give, orders};

use crate::battle::snapshot::{Hidden, Restorer};
use crate::battle::state::{
    CarriedBy, Carrying, Discovered, EntityIndex, Magazine, SpawnOrder, Weapon,
};
use crate::battle::{Battle, Cloud, Refusal, View};
use crate::level::CombatantId;
use crate::level::tests::{for_seeds, staged};

const ED: CombatantId = CombatantId(1);

/// It has fog, an object, a zone and a house rule, so that no system is left out of it.
fn duel() -> Battle {
    let sets = [
        "fog=true",
        "objects=[Cargo(at: (2, 1))]",
        r#"gravity_zones=[(name: "Hub", from: (0, 0), to: (0, 0), g: 1)]"#,
        r#"house_rules={"hello": On(event: BattleStart, then: [Say("Hello.")])}"#,
    ];
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["pistol"])"#;
    Battle::seeded(
        staged(
            &[".....", "....."],
            ada,
            r#"(name: "Ed", at: (4, 0), hp: 999)"#,
            &sets,
        ),
        0,
    )
}

/// The components and resources that the world holds or any system asks for, but that a restored world would lack.
fn not_restored(battle: &mut Battle) -> Vec<TypeId> {
    let mut restored = World::new();
    Restorer::new(&mut restored, battle.whole());
    // Clouds are spawned when there are any.
    restored.register_bundle::<(Cloud, Discovered, SpawnOrder)>();
    let used = battle
        .world_with_every_system()
        .components()
        .iter_registered();
    (used.filter_map(|info| info.type_id()))
        .filter(|&used| restored.components().get_valid_id(used).is_none())
        .collect()
}

#[test]
fn a_snapshot_covers_every_component_and_resource() {
    assert_eq!(
        not_restored(&mut duel()),
        [],
        "`snapshot.rs` must restore new state"
    );
}

#[test]
fn state_that_a_snapshot_would_miss_is_found() {
    #[derive(Resource)]
    struct Forgotten;
    let mut battle = duel();
    battle.edit(|world| world.insert_resource(Forgotten));
    assert_eq!(not_restored(&mut battle), [TypeId::of::<Forgotten>()]);
}

/// `edit` runs every system of `copy.rs` as if for the first time, so it reads the whole world afresh.
#[test]
fn the_view_is_always_equal_to_the_world() {
    for_seeds(40, |seed| {
        let mut game = Match::random(seed);
        for _ in 0..6 {
            game.play(10);
            let before: (View, Hidden) = (game.battle.whole().clone(), game.battle.hidden());
            game.battle.edit(|_| {});
            assert_eq!((game.battle.whole().clone(), game.battle.hidden()), before);
        }
    });
}

#[test]
fn a_weapon_changes_hands_with_its_ammunition_and_goes_back_at_a_restart() {
    let mut battle = duel();
    let level = battle.level().clone();
    let pistol = &level.combatant(ADA).carried[0];
    let [at_ed, at_ada] = ["Ed", "Ada"].map(|target| {
        orders(
            &level,
            &format!(r#"Fire(target: "{target}", weapon: "pistol")"#),
        )[0]
    });
    battle.order(at_ed).unwrap();
    let kind = pistol.weapon;
    battle.edit(move |world| {
        let [ada, ed] =
            [ADA, ED].map(|who| world.resource::<EntityIndex>().combatants[who.index()]);
        let mut carried = world.get::<Carrying>(ada).unwrap().iter();
        let gun = carried
            .find(|&gun| world.get::<Weapon>(gun).unwrap().kind == kind)
            .unwrap();
        world.entity_mut(gun).insert(CarriedBy(ed));
    });
    assert_eq!(battle.order(at_ed), Err(Refusal::NotCarried));
    while battle.view().active() != Some(ED) {
        give(&mut battle, "End");
    }
    battle.order(at_ada).unwrap();
    let left = Magazine {
        loaded: pistol.loaded - 2,
        spares: pistol.spares,
    };
    assert_eq!(battle.whole().magazines(ED).last(), Some(&left));

    battle.reseed(0);
    assert_eq!(battle.order(at_ed), Ok(()));
    assert_eq!(battle.whole().magazine(pistol).loaded, pistol.loaded - 1);
}
