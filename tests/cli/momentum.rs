//! Hits that push, collisions and jets.

use serde_json::json;

use crate::scene::*;

const HIT: i64 = 50;
const MISS: i64 = 100;
const ALL: &str = "impact_push: true, collisions: true, jets: true";

fn impacts() -> Scene {
    Scene::weightless("impact_push: true")
}

fn collisions() -> Scene {
    Scene::weightless("collisions: true, stun_die: 1")
}

fn jet(direction: &str, rounds: i64) -> String {
    format!(r#"Jet(weapon: "gun", direction: {direction}, rounds: {rounds})"#)
}

#[test]
fn five_hits_push_sixty_kilos_four_squares_and_then_the_shooter_recoils_three() {
    let log = impacts().play(&[BURST], &[HIT]);
    assert_eq!(log.names("push", "cause"), ["impact", "recoil"]);
    assert_eq!([log.at("Bo"), log.drift("Bo")], [(20, 6), (4, 0)]);
    assert_eq!(log.at("Ada"), (7, 6));
}

#[test]
fn a_hit_s_push_is_rounded_to_the_nearest_square_with_halves_up() {
    // One hit moves 48 kg one square.
    let pushed = |mass| impacts().with("Bo", mass).play(&[FIRE], &[HIT]).at("Bo").0 - 16;
    assert_eq!(
        ["mass: 97", "mass: 96", "mass: 33", "mass: 32"].map(pushed),
        [0, 1, 1, 2]
    );
}

#[test]
fn nobody_is_pushed_by_a_miss_in_gravity_once_fallen_or_without_the_rule() {
    let stays = |scene: Scene, roll| scene.play(&[BURST], &[roll]).at("Bo") == (16, 6);
    assert!(stays(impacts(), MISS));
    assert!(stays(impacts().with("level", "gravity: 0.2"), HIT));
    assert!(stays(impacts().with("gun", r#"damage: "99""#), HIT));
    assert!(stays(collisions(), HIT));
    let unstated = Scene::duel().with("level", "gravity: 0").with("rules", ALL);
    assert!(stays(unstated.with("gun", "burst: 5"), 1));
}

#[test]
fn a_gun_that_spares_its_shooter_still_pushes_its_target() {
    let log = impacts()
        .with("gun", "micrograv: true")
        .play(&[BURST], &[HIT]);
    assert_eq!([log.at("Ada"), log.at("Bo")], [(10, 6), (20, 6)]);
}

#[test]
fn a_flechette_pushes_by_its_share_of_the_shell() {
    // The whole shell would move 60 kg 10 squares. 10 + 10 + 3 for spread lands 4 of its 10 flechettes.
    let shell = r#"damage: "0", micrograv: true, bullet_grams: 150, muzzle_velocity: 1000"#;
    let order = r#"Fire(target: "Bo", weapon: "shotgun")"#;
    let log = impacts().with("shotgun", shell).play(&[order], &[10, 10]);
    assert_eq!(log.last("attack")["hits"], 4);
    assert_eq!(log.at("Bo"), (20, 6));
}

#[test]
fn suppression_pushes_each_victim_that_it_hits_away_from_the_shooter() {
    let scene = impacts().join("Blue", "Cy", (17, 7)).with("Cy", "mass: 24");
    // Each is attacked, and then keeps its nerve.
    let log = scene.play(&[SUPPRESS], &[HIT, 1, HIT, 1]);
    assert_eq!([log.at("Bo"), log.at("Cy")], [(17, 6), (19, 7)]);
}

#[test]
fn recoil_into_a_light_enemy_hurts_only_the_enemy_and_sends_it_flying() {
    let scene = collisions()
        .join("Blue", "Cy", (8, 6))
        .with("Cy", "mass: 40");
    let log = scene.play(&[BURST], &[MISS, 3, 2]);
    let crash = log.last("collision");
    assert_eq!([&crash["who"], &crash["target"]], ["Ada", "Cy"]);
    assert_eq!(crash["speed"], 2);
    assert_eq!([log.hits_on("Ada"), log.hits_on("Cy")], [vec![], vec![5]]);
    assert_eq!([log.at("Ada"), log.at("Cy")], [(9, 6), (4, 6)]);
    assert_eq!([log.drift("Ada"), log.drift("Cy")], [(0, 0), (-4, 0)]);
}

#[test]
fn what_is_struck_flies_by_the_ratio_of_masses_and_at_most_twice_as_far() {
    let flown = |mass| {
        let scene = collisions().join("Blue", "Cy", (8, 6)).with("Cy", mass);
        8 - scene.play(&[BURST], &[MISS, 1, 1]).at("Cy").0
    };
    assert_eq!(
        ["mass: 10", "mass: 64", "mass: 320", "mass: 321"].map(flown),
        [4, 3, 1, 0]
    );
}

#[test]
fn being_shot_into_a_wall_is_one_wound_that_armour_does_not_lessen() {
    let scene = Scene::weightless(ALL)
        .terrain('#', &[(18, 6)])
        .armoured("Bo", "pv: 10, resistance: 50");
    let log = scene.play(&[BURST], &[HIT, 4, 3, 2]);
    let wound = log.last("damage");
    assert_eq!(
        [&wound["damage"], &wound["severity"]],
        [&json!(9), &json!("serious")]
    );
    assert_eq!(wound["by"], "Ada");
    assert_eq!(log.last("collision")["mover_dice"], 3);
}

#[test]
fn a_mover_lands_feet_first_from_its_own_motion_and_takes_ten_dice_at_most() {
    // Recoil throws 240 / mass squares, of which one is travelled.
    let dice = |mass| {
        let scene = collisions().terrain('#', &[(8, 6)]).with("Ada", mass);
        scene
            .play(&[BURST], &[MISS])
            .numbers("collision", "mover_dice")[0]
    };
    assert_eq!(["mass: 60", "mass: 40", "mass: 10"].map(dice), [0, 2, 10]);
}

#[test]
fn a_drift_is_one_s_own_doing_only_until_someone_else_adds_to_it() {
    let next_round = [2, 3, 2, 3, 1];
    // Ada recoils to 7, and her drift of 3 is stopped at once.
    let own = collisions().terrain('#', &[(6, 6)]);
    let log = own.play(&[BURST, END, END], &[&[MISS][..], &next_round].concat());
    assert_eq!(log.numbers("collision", "mover_dice"), [0]);
    // Bo is shot to 20, and his drift of 4 likewise.
    let shot = Scene::weightless(ALL).terrain('#', &[(21, 6)]);
    let log = shot.play(&[BURST, END, END], &[HIT]);
    assert_eq!(log.numbers("collision", "mover_dice"), [4]);
}

#[test]
fn a_chain_and_the_drift_that_it_leaves_are_credited_to_whoever_began_it() {
    // Ada hits Cy, who hits Di with 2 to go. Di flies to 4, and next round into the void at 2.
    let scene = (collisions().with("Ada", "mass: 60").terrain('~', &[(2, 6)]))
        .join("Blue", "Cy", (8, 6))
        .join("Blue", "Di", (6, 6))
        .with("Cy", "mass: 60")
        .with("Di", "mass: 60")
        .with("rules", r#"collision_damage: "0""#);
    let log = scene.play(&[BURST, END, END, END, END], &[MISS]);
    assert_eq!(log.numbers("collision", "speed"), [3, 2]);
    let fall = log.last("out");
    assert_eq!(
        [&fall["who"], &fall["cause"], &fall["by"]],
        ["Di", "void", "Ada"]
    );
}

#[test]
fn a_jet_is_a_move_that_spends_rounds_hits_nobody_and_leaves_a_deed() {
    let log = Scene::weightless(ALL).play(&[&jet("(-1, 1)", 4), "Aim"], &[]);
    // 4 rounds throw 80 kg 2.4 squares.
    assert_eq!([log.at("Ada"), log.drift("Ada")], [(8, 8), (-2, 2)]);
    assert_eq!(log.loaded("Ada", "gun"), 16);
    assert!(!log.has("attack"));
    assert_eq!(log.of("Ada")["aim"], 1);
    Scene::weightless(ALL).refuses(
        &[&jet("(0, 1)", 4), &jet("(0, 1)", 4)],
        &[],
        "move has been made",
    );
}

#[test]
fn a_jet_adds_to_a_drift() {
    let log = Scene::weightless(ALL).play(&[&jet("(1, 0)", 5), END, &jet("(0, -1)", 2)], &[]);
    assert_eq!([log.at("Ada"), log.drift("Ada")], [(13, 5), (3, -1)]);
}

#[test]
fn a_jet_that_collides_ends_the_action() {
    let log = Scene::weightless(ALL)
        .apart(3)
        .play(&[&jet("(1, 0)", 5)], &[]);
    assert_eq!(log.last("collision")["target"], "Bo");
    assert_eq!(log.of("Ada")["initiative"], 10);
}

#[test]
fn a_jet_needs_the_rule_microgravity_a_kick_a_direction_and_a_burst_s_rounds() {
    let scene = Scene::weightless(ALL);
    let east = jet("(1, 0)", 5);
    impacts().refuses(&[&east], &[], "`jets`");
    scene
        .with("level", "gravity: 0.2")
        .refuses(&[&east], &[], "microgravity");
    scene
        .with("gun", "micrograv: true")
        .refuses(&[&east], &[], "no kick");
    scene.refuses(&[&jet("(2, 0)", 5)], &[], "eight ways");
    for rounds in [1, 6] {
        scene.refuses(&[&jet("(1, 0)", rounds)], &[], "from 2 to 5 rounds");
    }
}
