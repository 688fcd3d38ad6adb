//! The optional rules that make up the deck rules, one by one, and the set as a whole.

use crate::program::Folder;
use crate::scene::*;

const HIT: i64 = 50;
const MISS: i64 = 100;
/// Two dice each for Ada and Bo, and the die for ties.
const NEXT_ROUND: [i64; 5] = [9, 9, 10, 10, 1];
const JET_EAST: &str = r#"Jet(weapon: "gun", direction: (1, 0), rounds: 5)"#;

fn under(rules: &str) -> Scene {
    Scene::duel().with("rules", rules)
}

#[test]
fn stun_takes_every_action_but_the_sure_one() {
    // Bo has 15 ticks, for two actions, and the critical wound costs 30.
    let actors = |rules| {
        let scene = under(rules)
            .with("gun", r#"damage: "16""#)
            .rolling("Bo", 15);
        let log = scene.play(
            &[FIRE, END],
            &[&[HIT, 10, 10, 10][..], &NEXT_ROUND].concat(),
        );
        let lost = log.numbers("stun", "lost");
        (log.numbers("activation", "tick")[2], lost)
    };
    assert_eq!(actors("sure_action: true"), (1, vec![14]));
    assert_eq!(actors("sure_action: false"), (20, vec![30]));
}

#[test]
fn a_roll_of_nothing_or_a_debt_still_leaves_the_sure_action() {
    let log = under("sure_action: true")
        .with("Bo", "cool: -100")
        .play(&[END, END], &[]);
    assert_eq!(log.names("activation", "who"), ["Ada", "Ada", "Bo"]);

    // Bo has 5 ticks and loses 30. He owes 25 of them, from a roll of 20.
    let scene = under("sure_action: true, squad_turns: true").with("gun", r#"damage: "16""#);
    let log = scene.play(
        &[FIRE, END, END],
        &[&[HIT, 10, 10, 10][..], &NEXT_ROUND].concat(),
    );
    assert_eq!(log.of("Bo")["initiative"], 1);
}

#[test]
fn sure_actions_can_come_before_anyone_s_second() {
    let order = |rules| {
        let log = under(rules).play(&[END, END], &[]);
        log.numbers("activation", "tick")
    };
    assert_eq!(
        order("sure_action: true, sure_actions_first: true"),
        [20, 5, 10]
    );
    assert_eq!(order("sure_action: true"), [20, 10, 5]);
    assert_eq!(order("sure_actions_first: true"), [20, 10, 5]);
}

#[test]
fn a_defence_needs_an_action_besides_the_sure_one() {
    let dodges = |roll| {
        let scene = under("sure_action: true").with("Bo", "reaction: Dodge");
        scene
            .rolling("Bo", roll)
            .play(&[FIRE], &[MISS, MISS])
            .has("dodge")
    };
    assert_eq!([10, 11].map(dodges), [false, true]);
}

#[test]
fn an_attack_and_its_collision_stun_once_and_the_next_attack_stuns_again() {
    let stuns = |rule| {
        let scene = Scene::weightless("impact_push: true, collisions: true, stun_die: 1")
            .with("rules", rule)
            .with("rules", r#"collision_damage: "1""#)
            .with("gun", r#"damage: "1", micrograv: true"#)
            .terrain('#', &[(17, 6)]);
        let dice = [&[HIT, HIT][..], &NEXT_ROUND].concat();
        scene.play(&[BURST, BURST], &dice).all("stun").len()
    };
    assert_eq!(
        ["single_stun: true", "single_stun: false"].map(stuns),
        [2, 4]
    );
}

#[test]
fn without_defensive_actions_nobody_is_asked_or_charged() {
    for reaction in ["reaction: Ask", "reaction: Dodge", "reaction: Dive"] {
        let log = under("defensive_actions: false")
            .with("Bo", reaction)
            .play(&[FIRE], &[MISS]);
        assert!(log.has("attack") && !log.has("dodge") && !log.has("dive"));
        assert_eq!(log.of("Bo")["initiative"], 5);
    }
    // The charge hits by 0, so Bo stays up on 50.
    let scene = under("defensive_actions: false")
        .apart(4)
        .with("Bo", "reaction: Ask");
    let log = scene.play(
        &["Move(to: (13, 6))", r#"Overbear(target: "Bo")"#],
        &[50, 50],
    );
    assert!(log.has("resist") && !log.has("knockdown"));
    assert_eq!(log.of("Bo")["initiative"], 5);
}

#[test]
fn the_opening_move_is_one_action_each_with_no_deed() {
    let scene = under("opening_move: true").with("Ada", "xyber: 30");
    // One die each, and the die for ties.
    let opening = [10, 3, 1];
    let orders = ["Move(to: (11, 6))", END, END, FIRE];
    let dice = [&opening[..], &NEXT_ROUND, &[MISS]].concat();
    let log = scene.run_from_the_first_die(&orders, &dice).log();
    assert_eq!(log.numbers("activation", "tick")[..3], [10, 3, 18 + 30]);
    assert!(log.has("attack"));

    let charge = ["Move(to: (13, 6))", r#"Overbear(target: "Bo")"#];
    for orders in [&[FIRE][..], &[THROW], &["Aim"], &charge] {
        (scene.apart(4).run_from_the_first_die(orders, &opening)).fails_with(&["only for moving"]);
    }
}

#[test]
fn opening_moves_go_by_squads_only_under_fog() {
    let order = |fog| {
        let scene = under("opening_move: true, squad_turns: true")
            .with("level", fog)
            .join("Red", "Cy", (10, 2));
        // Ada, Cy and Bo roll, in that order.
        let log = scene.run_from_the_first_die(&[END], &[9, 2, 5, 1]).log();
        log.names("activation", "who")[1].to_owned()
    };
    assert_eq!(["fog: false", "fog: true"].map(order), ["Bo", "Cy"]);
}

fn ramming(rules: &str) -> Scene {
    // Ada's jet is 3 squares long, and meets Bo with 2 to go. Each die of a collision is 1.
    Scene::weightless(r#"collisions: true, jets: true, stun_die: 1, collision_damage: "1""#)
        .with("rules", rules)
        .apart(2)
}

#[test]
fn a_ram_does_its_extra_dice_to_the_one_who_is_struck_and_can_leave_the_deed() {
    let log = ramming("ram_dice: 2, deed_after_ram: true").play(&[JET_EAST, FIRE], &[MISS]);
    assert_eq!(log.numbers("collision", "target_dice"), [2 + 2]);
    assert_eq!(log.numbers("collision", "mover_dice"), [0]);
    assert_eq!(log.numbers("activation", "tick"), [20, 10]);
    assert!(log.has("attack"));

    let log = ramming("ram_dice: 0").play(&[JET_EAST], &[]);
    assert_eq!(log.numbers("collision", "target_dice"), [2]);
    assert_eq!(log.numbers("activation", "tick"), [20, 10]);
}

#[test]
fn a_ram_that_decides_the_battle_or_breaks_a_canister_does_so_before_the_deed() {
    let scene = ramming("deed_after_ram: true");
    assert!(scene.with("Bo", "hp: 2").play(&[JET_EAST], &[]).has("over"));
    let canister = r#"Canister(at: (12, 6), hp: 1, grenade: "grenade")"#;
    let log = scene.apart(20).furnished(canister).play(&[JET_EAST], &[]);
    assert!(log.has("blast"));
    assert_eq!(log.all("activation").len(), 1);
}

#[test]
fn a_jet_makes_one_harder_to_hit_only_if_it_goes_somewhere() {
    let scene =
        Scene::weightless("jets: true, deed_after_ram: true, drifting_target: 0").bo_first();
    let orders = [
        r#"Jet(weapon: "gun", direction: (0, -1), rounds: 5)"#,
        END,
        FIRE,
    ];
    let gain = |scene: Scene| {
        scene.with("rules", "jet_defence: -45").needed(&orders) - scene.needed(&orders)
    };
    assert_eq!(gain(scene.clone()), -45);
    assert_eq!(gain(scene.terrain('#', &[(16, 4)])), 0);
}

/// A window from wall to wall of a blast, between (14, 6) and Bo.
fn glazed(rule: &str) -> Scene {
    let panes: String = (2..=10)
        .map(|y| format!("Pane(at: (15, {y}), hp: 500),"))
        .collect();
    under(rule).with("rules", "stun_die: 1").furnished(&panes)
}

#[test]
fn a_whole_pane_stops_a_throw_its_scatter_its_fragments_and_its_smoke() {
    let short = r#"Throw(grenade: "grenade", at: (14, 6))"#;
    let [sealed, open] = ["sealed_panes: true", "sealed_panes: false"].map(glazed);
    sealed.refuses(&[THROW], &[], "a pane is in the way");
    assert!(open.play(&[THROW], &[1]).has("blast"));

    assert!(sealed.play(&[short], &[1]).hits_on("Bo").is_empty());
    assert!(!open.play(&[short], &[1]).hits_on("Bo").is_empty());

    // The third face of the scatter die is east.
    let lands = |scene: &Scene| scene.play(&[short], &[MISS, 3]).last("throw")["lands"][0].clone();
    assert_eq!(lands(&sealed), 14);
    assert!(lands(&open).as_i64() > Some(14));

    let farthest_smoke = |scene: &Scene| {
        let log = scene
            .with("grenade", "smoke: 2, fragments: 0")
            .play(&[short], &[1]);
        let squares = log.last("smoke")["squares"].as_array().unwrap();
        squares.iter().filter_map(|square| square[0].as_i64()).max()
    };
    assert_eq!([&sealed, &open].map(farthest_smoke), [Some(14), Some(17)]);
}

#[test]
fn like_deck_is_the_pack_and_the_level_s_own_rules_come_on_top() {
    let folder = Folder::new();
    let digest = |arguments: &str| {
        let sim = folder.call(&format!("sim reference --games 20 --json {arguments}"));
        sim.json()["digest"].clone()
    };
    let like = r#"--set rules.like="deck""#;
    assert_eq!(digest(like), digest("--with deck"));
    assert_ne!(digest(like), digest(""));
    assert_eq!(digest(r#"--set rules.like="classic""#), digest(""));
    let own = "--set rules.opening_move=false";
    assert_ne!(digest(&format!("{like} {own}")), digest(like));
    assert_eq!(
        digest(&format!("{like} {own}")),
        digest(&format!("--with deck {own}"))
    );

    under(r#"like: "dek""#)
        .check()
        .fails_with(&["`dek`", "deck"]);
    under("like: deck").check().fails_with(&["in quotes"]);
}
