//! The board changes during a battle, and all that asks about it follows.

use bevy_ecs::prelude::*;

use super::{
    ADA, BLUE, Match, RED, assert_sound, events, give, orders, saved_and_resumed, with_mechanic,
};
use crate::battle::checks;
use crate::battle::events::{LostSight, Sighted};
use crate::battle::schedule::on;
use crate::battle::state::{Cloud, Discovered, GravityZone, SpawnOrder, TerrainChanges};
use crate::battle::steps::Pass;
use crate::battle::{Battle, Order, Seat, SightCache, Undo};
use crate::grid::{Square, Terrain};
use crate::level::CombatantId;
use crate::level::tests::{Chance, for_seeds, staged};
use crate::rules::Decimal;

const ED: CombatantId = CombatantId(1);
const MIDDLE: Square = Square::new(5, 0);
const FIRE: &str = r#"Fire(target: "Ed", weapon: "thompson")"#;
const BURST: &str = r#"Fire(target: "Ed", weapon: "thompson", burst: true)"#;

fn corridor(sets: &[&str]) -> Battle {
    let ada = r#"(name: "Ada", at: (3, 0), weapons: ["thompson"], mass: 60)"#;
    let ed = r#"(name: "Ed", at: (6, 0), hp: 999, reaction: Never)"#;
    Battle::seeded(staged(&["........"], ada, ed, sets), 0)
}

fn set_terrain(battle: &mut Battle, square: Square, terrain: Terrain) {
    battle.edit(move |world| {
        world
            .resource_mut::<TerrainChanges>()
            .0
            .push((square, terrain))
    });
}

fn allows(battle: &Battle, order: &str) -> bool {
    checks::check(battle.view(), orders(battle.level(), order)[0]).is_ok()
}

fn spawn_cloud(world: &mut World) {
    let cloud = Cloud {
        at: MIDDLE,
        squares: [MIDDLE].into(),
        last_round: 9,
    };
    world.spawn((
        cloud,
        Discovered([RED, BLUE].into_iter().collect()),
        SpawnOrder(0),
    ));
}

#[test]
fn sight_walking_and_cover_follow_the_terrain() {
    let mut battle = corridor(&[]);
    let has_cover = |battle: &Battle| {
        battle
            .view()
            .map()
            .sightline(Square::new(3, 0), Square::new(6, 0))
            .target_has_cover()
    };
    assert!(allows(&battle, FIRE) && allows(&battle, "Move(to: (5, 0))") && !has_cover(&battle));
    set_terrain(&mut battle, MIDDLE, Terrain::Wall);
    assert!(!allows(&battle, FIRE) && !allows(&battle, "Move(to: (5, 0))"));
    set_terrain(&mut battle, MIDDLE, Terrain::Crate);
    assert!(allows(&battle, FIRE) && has_cover(&battle));
}

#[test]
fn a_cloud_blocks_sight_from_when_it_is_spawned_until_it_is_removed() {
    let mut battle = corridor(&["fog=true"]);
    let mut sight = SightCache::default();
    let mut squares_seen = |battle: &Battle| sight.of_side(battle.view()).unwrap()[6..].to_vec();
    assert_eq!(squares_seen(&battle), [true, true]);
    let at = Square::new(6, 0);

    battle.edit(spawn_cloud);
    assert_eq!(squares_seen(&battle), [false, false]);
    assert_eq!(
        events(&battle, Some(RED)).last(),
        Some(&LostSight { who: ED, at }.into())
    );

    battle.edit(move |world| {
        let mut clouds = world.query_filtered::<Entity, With<Cloud>>();
        let cloud = clouds.single(world).unwrap();
        world.despawn(cloud);
    });
    assert_eq!(squares_seen(&battle), [true, true]);
    assert_eq!(
        events(&battle, Some(RED)).last(),
        Some(&Sighted { who: ED, at }.into())
    );
}

#[test]
fn changing_a_zone_s_entity_changes_the_gravity() {
    let mut battle =
        corridor(&[r#"gravity_zones=[(name: "Hub", from: (0, 0), to: (4, 0), g: 1)]"#]);
    let set_gravity = |battle: &mut Battle, g| {
        battle.edit(move |world| {
            world
                .query::<&mut GravityZone>()
                .single_mut(world)
                .unwrap()
                .0
                .g = g
        });
    };
    set_gravity(&mut battle, Decimal(0));
    assert!(battle.view().board().is_weightless(Square::new(4, 0)));
    assert!(!battle.view().board().is_weightless(MIDDLE));
    give(&mut battle, BURST);
    assert!(battle.view()[ADA].at().x < 3 && battle.view()[ADA].is_drifting());
    set_gravity(&mut battle, Decimal::thousandths(1000));
    assert!(!battle.view()[ADA].is_drifting());
}

#[test]
fn someone_whose_floor_becomes_void_is_out() {
    let mut battle = corridor(&[]);
    set_terrain(&mut battle, Square::new(6, 0), Terrain::Void);
    assert!(battle.view()[ED].health.out);
    assert_sound(battle.view());
}

#[test]
fn a_changed_board_is_in_saves_and_forks_and_not_in_the_next_battle() {
    let mut battle = corridor(&[]);
    set_terrain(&mut battle, Square::new(0, 0), Terrain::Void);
    battle.edit(spawn_cloud);
    let row = |battle: &Battle| {
        (
            battle.view().map().rows().collect::<String>(),
            allows(battle, FIRE),
        )
    };
    assert_eq!(row(&saved_and_resumed(&battle)), ("~.......".into(), false));
    assert_eq!(row(&battle.fork(1)), ("~.......".into(), false));
    battle.reseed(0);
    assert_eq!(row(&battle), ("........".into(), true));
}

#[test]
fn undo_takes_back_what_a_system_spawned() {
    let mut battle = with_mechanic(corridor(&[]).level().clone(), |schedule| {
        schedule.add(on::<Pass>().run(|mut commands: Commands| commands.queue(spawn_cloud)));
    });
    let mut undo = Undo::default();
    undo.order(&mut battle, Order::End).unwrap();
    assert!(!allows(&battle, FIRE));
    assert!(undo.take_back(&mut battle));
    assert!(allows(&battle, FIRE));
}

#[test]
fn a_computer_that_has_studied_the_old_board_chooses_as_a_new_one_would() {
    for_seeds(60, |seed| {
        let mut chance = Chance::new(seed);
        let mut game = Match::random(seed);
        game.seats.fill(chance.pick(&[Seat::Tactical, Seat::Rush]));
        for _ in 0..20 {
            let whole = game.battle.view_for(None);
            let square = chance.pick(&whole.map().squares().collect::<Vec<_>>());
            // A save in the middle of an order gives that order again, which would not repeat an edit made since.
            if whole.outcome().is_none()
                && !game.battle.is_in_mid_order()
                && whole.combatants().all(|combatant| combatant.at() != square)
            {
                set_terrain(&mut game.battle, square, chance.pick(&Terrain::ALL));
            }
            let fresh_choice =
                Match::new(saved_and_resumed(&game.battle), game.seats.clone()).choice();
            assert_eq!(game.step(), fresh_choice);
        }
    });
}
