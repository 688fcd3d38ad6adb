//! Smoke grenades.

use serde_json::json;

use crate::scene::*;

/// Lands between Ada and Bo, and reaches from x = 12 to x = 14.
const SCREEN: &str = r#"Throw(grenade: "grenade", at: (13, 6))"#;

fn smoky() -> Scene {
    Scene::duel().with("grenade", "radius: 1, fragments: 0, smoke: 2")
}

#[test]
fn smoke_fills_the_squares_that_the_blast_reaches() {
    let cloud = |scene: Scene| {
        scene.play(&[SCREEN], &[1]).last("smoke")["squares"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(cloud(smoky()), 9);
    // The wall's own square, and none behind it: the radius ends there.
    assert_eq!(cloud(smoky().terrain('#', &[(14, 5), (14, 6), (14, 7)])), 6);
}

#[test]
fn it_blocks_sight_through_it_into_it_and_out_of_it() {
    smoky().refuses(&[SCREEN, FIRE], &[1], "not in sight");
    smoky()
        .apart(4)
        .refuses(&[SCREEN, FIRE], &[1], "not in sight");
    smoky()
        .apart(4)
        .refuses(&[SCREEN, END, FIRE_BACK], &[1], "not in sight");
    let aside = smoky().place("Bo", (10, 12));
    assert_eq!(
        aside.play(&[SCREEN, FIRE], &[1, 100]).last("attack")["needed"],
        50
    );
}

#[test]
fn it_hides_nobody_from_the_next_square_and_stops_no_walk() {
    let log = smoky()
        .apart(4)
        .play(&[SCREEN, "Move(to: (13, 6))", PUNCH], &[1, 100]);
    assert_eq!(log.last("attack")["target"], "Bo");
}

#[test]
fn it_stops_no_fragments() {
    let scene = smoky()
        .with("grenade", "fragments: 3, falloff: 0")
        .with("rules", "stun_die: 1")
        .with("Ada", r#"grenades: ["grenade", "grenade"]"#);
    // The second throw is at the square before the cloud, and scatters one square east, into it.
    let second = r#"Throw(grenade: "grenade", at: (11, 6))"#;
    let log = scene.apart(3).play(&[SCREEN, second], &[1, 99, 3]);
    assert_eq!(log.last("throw")["lands"], json!([12, 6]));
    assert_eq!(log.names("damage", "who"), ["Bo", "Bo"]);
}

#[test]
fn it_clears_at_the_end_of_its_last_round() {
    // Everyone rolls 5 after the first round, and so has one action in each.
    let scene = smoky().with("level", "round_limit: 9");
    let next_round = [2, 3, 2, 3, 1];
    let dice = [&[1][..], &next_round, &next_round].concat();
    let to_second_round = [SCREEN, END, END];
    scene.refuses(
        &[&to_second_round[..], &[FIRE]].concat(),
        &dice,
        "not in sight",
    );
    let log = scene.play(&[&to_second_round[..], &[END, END, FIRE]].concat(), &dice);
    assert_eq!(log.last("smoke")["last_round"], 2);
    assert_eq!(log.last("smoke_cleared")["at"], log.last("smoke")["at"]);
    assert_eq!(log.last("attack")["target"], "Bo");
}

#[test]
fn the_catalogue_has_a_smoke_grenade_that_hurts_nobody() {
    let scene = Scene::duel().with("Ada", r#"grenades: ["smoke"]"#);
    let log = scene.play(&[r#"Throw(grenade: "smoke", at: (16, 6))"#], &[1]);
    // Five squares across, without the corners, which are three away.
    assert_eq!(log.last("smoke")["squares"].as_array().unwrap().len(), 21);
    assert_eq!(log.hits_on("Bo").len(), 0);
}
