//! Distance, walking, sight and cover.

use crate::scene::*;

#[test]
fn distance_is_the_long_side_plus_half_the_short_one() {
    // Short range, at +20, ends at five squares.
    for (at, needed) in [((14, 9), 70), ((15, 7), 70), ((15, 8), 50), ((14, 10), 50)] {
        assert_eq!(
            Scene::duel().place("Bo", at).needed(&[FIRE]),
            needed,
            "{at:?}"
        );
    }
}

#[test]
fn a_diagonal_step_costs_one_and_a_half_squares() {
    assert_eq!(
        Scene::duel().play(&["Move(to: (6, 2))"], &[]).at("Ada"),
        (6, 2)
    );
    Scene::duel().refuses(&["Move(to: (5, 1))"], &[], "too far");
}

#[test]
fn entering_a_crate_costs_double() {
    let scene = Scene::duel().terrain('+', &[(9, 6)]);
    assert_eq!(
        scene.needed(&["Move(to: (9, 6))", FIRE]),
        30,
        "two squares are a run"
    );
    scene
        .with("Ada", "speed: 1")
        .refuses(&["Move(to: (9, 6))"], &[], "too far");
}

#[test]
fn nobody_walks_onto_wall_void_or_another_combatant() {
    let scene = Scene::duel()
        .terrain('#', &[(9, 6)])
        .terrain('~', &[(11, 6)])
        .join("Red", "Cy", (10, 5));
    for to in ["(9, 6)", "(11, 6)", "(10, -1)"] {
        scene.refuses(&[&format!("Move(to: {to})")], &[], "stand on");
    }
    scene.refuses(&["Move(to: (10, 5))"], &[], "standing there");
}

#[test]
fn a_friend_can_be_passed_in_a_doorway_and_an_enemy_cannot() {
    let wall: Vec<_> = (0..13).filter(|&y| y != 6).map(|y| (11, y)).collect();
    let scene = Scene::duel().terrain('#', &wall);
    assert_eq!(
        scene
            .join("Red", "Cy", (11, 6))
            .play(&["Move(to: (12, 6))"], &[])
            .at("Ada"),
        (12, 6)
    );
    scene
        .join("Blue", "Cy", (11, 6))
        .refuses(&["Move(to: (12, 6))"], &[], "Cy is in the way");
}

#[test]
fn a_walk_does_not_cut_a_corner() {
    for (wall, way_round) in [((11, 6), [10, 5]), ((10, 5), [11, 6])] {
        let log = Scene::duel()
            .terrain('#', &[wall])
            .play(&["Move(to: (11, 5))"], &[]);
        assert_eq!(
            log.last("move")["path"],
            serde_json::json!([way_round, [11, 5]])
        );
    }
}

#[test]
fn only_walls_block_sight() {
    Scene::duel()
        .terrain('#', &[(13, 6)])
        .refuses(&[FIRE], &[], "not in sight");
    let clutter = Scene::duel()
        .terrain('+', &[(12, 6)])
        .terrain('~', &[(13, 6)])
        .join("Blue", "Cy", (14, 6));
    assert_eq!(clutter.needed(&[FIRE]), 50);
}

#[test]
fn a_corner_blocks_sight_only_with_a_wall_on_both_sides() {
    let scene = Scene::duel().place("Bo", (14, 10)).terrain('#', &[(12, 7)]);
    assert_eq!(scene.needed(&[FIRE]), 50);
    let shut = scene.terrain('#', &[(11, 8)]);
    shut.refuses(&[FIRE], &[], "not in sight");
    shut.bo_first().refuses(&[FIRE_BACK], &[], "not in sight");
}

#[test]
fn cover_is_the_first_step_towards_the_attacker_with_halves_rounded_outwards() {
    let scene = Scene::duel().place("Bo", (16, 9));
    assert_eq!(scene.terrain('+', &[(15, 8)]).needed(&[FIRE]), 25);
    assert_eq!(scene.terrain('+', &[(15, 9), (17, 10)]).needed(&[FIRE]), 50);
}

#[test]
fn an_adjacent_target_has_no_cover() {
    assert_eq!(
        Scene::duel()
            .apart(1)
            .terrain('+', &[(10, 6)])
            .needed(&[FIRE]),
        90
    );
    assert_eq!(
        Scene::duel()
            .apart(2)
            .terrain('+', &[(11, 6)])
            .needed(&[FIRE]),
        45
    );
}
