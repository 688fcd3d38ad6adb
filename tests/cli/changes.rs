//! House rules that change a number, and the formulas that they are written in.

use serde_json::{Value, json};

use crate::scene::*;

/// One degree, and no critical.
const HIT: i64 = 50;
const MISS: i64 = 100;

fn changing(scene: &Scene, fields: &str) -> Scene {
    scene.ruled(&[&format!("Change({fields})")])
}

fn duel(fields: &str) -> Scene {
    changing(&Scene::duel(), fields)
}

/// What a formula adds to the last attack among the orders.
#[track_caller]
fn worth(scene: &Scene, orders: &[&str], formula: &str) -> i64 {
    let scene = changing(scene, &format!("number: Needed, add: {formula:?}"));
    let log = scene.play(orders, &[MISS]);
    (log.last("attack")["modifiers"]["rule_1"].as_i64()).unwrap_or(0)
}

#[track_caller]
fn assert_exact(value: &Value, expected: f64) {
    let error = (value.as_f64().unwrap() - expected).abs();
    assert!(error < 1e-12, "{value} is not {expected}");
}

#[test]
fn add_goes_on_top_of_the_number_and_set_replaces_it() {
    for (fields, needed) in [
        ("add: 10", 60),
        ("add: -10", 40),
        ("set: 33", 33),
        (r#"add: "value / 5""#, 60),
        (r#"set: "value / 5""#, 10),
        (r#"add: 10, when: "distance == 6""#, 60),
        (r#"add: 10, when: "distance < 6""#, 50),
        ("add: 10, enabled: false", 50),
    ] {
        let scene = duel(&format!("number: Needed, {fields}"));
        assert_eq!(scene.needed(&[FIRE]), needed, "{fields}");
        assert_eq!(scene.odds("--weapon gun")["needed"], needed, "{fields}");
    }
}

#[test]
fn rules_apply_in_listed_order_and_each_result_is_rounded_down() {
    let needed = |rules: &[&str]| Scene::duel().ruled(rules).needed(&[FIRE]);
    let more = "Change(number: Needed, add: 10)";
    let third = r#"Change(number: Needed, set: "value / 3")"#;
    let triple = r#"Change(number: Needed, set: "value * 3")"#;
    assert_eq!(needed(&[more, third]), 20);
    assert_eq!(needed(&[third, more]), 26);
    assert_eq!(needed(&[third, triple]), 48);
    assert_eq!(needed(&["Change(number: Needed, add: -0.5)"]), 49);
}

#[test]
fn formulas_follow_the_usual_arithmetic_exactly() {
    for (formula, expected) in [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("10 / 3 * 3", 10),
        ("17 % 5", 2),
        ("7 + 1 / 0 + 1 % 0", 7),
        ("min(4, 9) + max(10, 20)", 24),
        ("abs(-7) + floor(2.9) * 10", 27),
        ("floor(-2.5) * 2", -6),
        ("if(0.1 + 0.2 == 0.3, 1, 2)", 1),
        ("if(1 < 2 or 1 > 2 and 2 <= 1, 1, 2)", 1),
        ("if(not 2 >= 2 and 'a' != 'a', 1, 2)", 2),
    ] {
        assert_eq!(
            worth(&Scene::duel(), &[FIRE], formula),
            expected,
            "{formula}"
        );
    }
}

#[test]
fn a_formula_reads_the_attacker_its_target_and_its_weapon() {
    let scene = Scene::duel()
        .with(
            "Ada",
            r#"hp: 41, mass: 62.5, skills: {"rifle": 3}, tags: ["keen"]"#,
        )
        .with("Bo", "agility: 9")
        .with("gun", r#"pen: 7, tags: ["hot"]"#)
        .armoured("Bo", r#"tags: ["sealed"]"#)
        .terrain('+', &[(15, 6)]);
    let orders = [
        r#"RefereeHp(who: "Ada", hp: 40)"#,
        "Move(to: (11, 6))",
        FIRE,
    ];
    for (formula, expected) in [
        ("actor.hp", 40),
        ("actor.max_hp", 41),
        ("actor.mass * 2", 125),
        ("actor.x * 10 + target.y", 116),
        ("actor.moved", 1),
        ("actor.gravity", 1),
        ("actor.skill('rifle')", 3),
        ("target.agility", 9),
        ("weapon.pen + weapon.range", 22),
        ("distance * 10 + round", 51),
    ] {
        assert_eq!(worth(&scene, &orders, formula), expected, "{formula}");
    }
    for (test, expected) in [
        ("actor.name == 'Ada' and target.side == 'Blue'", 1),
        ("weapon.id == 'gun' and mode == 'shot'", 1),
        ("actor.has('keen') and weapon.has('hot')", 1),
        ("target.has('sealed') and target.in_cover", 1),
        (
            "actor.has('sealed') or target.has('keen') or actor.has('hot')",
            2,
        ),
        ("actor.braced or target.prone or target.drifting", 2),
    ] {
        let formula = format!("if({test}, 1, 2)");
        assert_eq!(worth(&scene, &orders, &formula), expected, "{test}");
    }
}

#[test]
fn a_formula_reads_drift_bracing_and_posture() {
    // Her first burst throws her 3 squares.
    let adrift = Scene::weightless("");
    let formula = "if(actor.drifting, actor.drift, 0)";
    assert_eq!(worth(&adrift, &[BURST, FIRE], formula), 3);
    let braced = adrift.terrain('#', &[(9, 6)]);
    assert_eq!(worth(&braced, &[FIRE], "if(actor.braced, 1, 2)"), 1);
    let lying = ["DropProne", FIRE];
    assert_eq!(worth(&Scene::duel(), &lying, "if(actor.prone, 1, 2)"), 1);
}

#[test]
fn every_kind_of_attack_has_its_needed_number_changed() {
    let scene = Scene::duel()
        .with("gun", "burst: 3")
        .with("Ada", r#"skills: {"martial_arts": 4}"#);
    let split = r#"Strike(target: "Bo", weapon: "unarmed", split: 2)"#;
    let charge = ["Move(to: (15, 6))", r#"Overbear(target: "Bo")"#];
    for (mode, apart, orders) in [
        ("burst", 6, &[BURST][..]),
        ("suppression", 6, &[SUPPRESS]),
        ("strike", 1, &[PUNCH]),
        ("split", 1, &[split]),
        ("overbear", 6, &charge),
    ] {
        let formula = format!("if(mode == '{mode}', 7, 0)");
        assert_eq!(worth(&scene.apart(apart), orders, &formula), 7, "{mode}");
    }
    let more = duel("number: Needed, add: 10");
    assert_eq!(more.play(&[THROW], &[HIT]).last("throw")["needed"], 60);
    // Two points more for a shell, so 15 on its dice will do.
    assert_exact(&more.odds("--weapon shotgun")["hit"], 0.21);
}

#[test]
fn added_hits_are_plain_and_the_last_are_dropped_first() {
    // A roll of 2 is a critical with five degrees, and each later round has two fewer.
    let scene = Scene::duel()
        .with("gun", "burst: 5, recoil: 20")
        .with("rules", "leftover_die: false")
        .with("Bo", "hp: 99");
    let degrees = |fields: &str| {
        let log = changing(&scene, &format!("number: Hits, {fields}")).play(&[BURST], &[2]);
        let wounds = log.all("damage");
        let hits = wounds.iter().flat_map(|it| it["hits"].as_array().unwrap());
        hits.map(|hit| hit["degrees"].clone()).collect::<Value>()
    };
    assert_eq!(degrees("add: -1"), json!([5, 3]));
    assert_eq!(degrees("add: 1"), json!([5, 3, 1, null]));
    assert_eq!(degrees("add: 50"), json!([5, 3, 1, null, null]));
    assert_eq!(degrees("add: -50"), json!([]));
}

#[test]
fn no_rule_makes_a_miss_hit_or_a_shell_hold_more_flechettes() {
    let scene = duel("number: Hits, set: 50").with("Bo", "hp: 99");
    assert!(!scene.play(&[FIRE], &[MISS]).has("damage"));
    let shell = r#"Fire(target: "Bo", weapon: "shotgun")"#;
    assert_eq!(scene.play(&[shell], &[9, 8]).hits_on("Bo").len(), 10);
    assert!(!scene.play(&[shell], &[8, 8]).has("damage"));
}

#[test]
fn damage_is_changed_after_its_bonus_and_before_armour() {
    let scene = duel(r#"number: Damage, set: "value * 2""#)
        .with("gun", "bonus: 2")
        .armoured("Bo", "pv: 4");
    // Three degrees add the bonus once.
    assert_eq!(scene.play(&[FIRE], &[30]).hits_on("Bo"), [(5 + 2) * 2 - 4]);
    let by_degrees = duel(r#"number: Damage, add: "degrees""#);
    assert_eq!(by_degrees.play(&[FIRE], &[30]).hits_on("Bo"), [8]);
}

#[test]
fn fragments_are_changed_for_each_victim() {
    let scene =
        duel(r#"number: Fragments, when: "actor.name == 'Ada' and target.name == 'Bo'", add: 2"#)
            .join("Blue", "Cy", (17, 6));
    let log = scene.play(&[THROW], &[HIT]);
    assert_eq!([log.hits_on("Bo").len(), log.hits_on("Cy").len()], [9, 5]);
}

#[test]
fn a_push_is_changed_by_who_caused_it_and_who_is_pushed() {
    let pushed = |when: &str| {
        let fields = format!("number: Push, when: {when:?}, add: 2");
        let log = changing(&Scene::weightless("impact_push: true"), &fields).play(&[BURST], &[HIT]);
        [log.drift("Ada").0, log.drift("Bo").0]
    };
    assert_eq!(pushed("actor.name == 'Bo'"), [-3, 4]);
    assert_eq!(pushed("target.name == 'Bo'"), [-3, 6]);
    assert_eq!(pushed("actor.name == 'Ada'"), [-5, 6]);
}

#[test]
fn stun_is_changed_after_its_dice() {
    let scene = duel(
        r#"number: Stun, when: "actor.name == 'Ada' and target.name == 'Bo'", set: "value * 2""#,
    );
    assert_eq!(scene.play(&[FIRE], &[HIT, 4]).of("Bo")["initiative"], 5 - 8);
}

#[test]
fn initiative_speed_and_action_cost_are_changed_for_the_actor() {
    let eager = duel(r#"number: Initiative, when: "actor.side == 'Blue'", add: 16"#).play(&[], &[]);
    assert_eq!(eager.state["active"], "Bo");
    assert_eq!(eager.of("Bo")["initiative"], 21);
    let fast = duel("number: Speed, add: 2");
    assert_eq!(fast.play(&["Move(to: (2, 6))"], &[]).at("Ada"), (2, 6));
    fast.refuses(&["Move(to: (1, 6))"], &[], "too far");
    // Half of that speed is still a run.
    assert_eq!(fast.needed(&["Move(to: (10, 2))", FIRE]), 30);
    let quick = duel("number: ActionCost, set: 7").play(&[END; 3], &[]);
    assert_eq!(quick.numbers("activation", "tick"), [20, 13, 6, 5]);
}

#[test]
fn each_number_is_kept_within_its_limits() {
    let scene = Scene::weightless("").with("Bo", "hp: 10000");
    let hurting = scene.with("gun", r#"damage: "1""#);
    for (number, order, least, most) in [
        ("Damage", FIRE, 0, 10_000),
        ("Fragments", THROW, 0, 10_000),
        ("Stun", FIRE, 0, 10_000),
        ("Push", BURST, 0, 256),
        ("Initiative", END, -1000, 1000),
        ("ActionCost", END, 1, 1000),
    ] {
        for (sign, limit) in [(-1, least), (1, most)] {
            // Only Ada's, so that somebody can still act.
            let fields =
                format!(r#"number: {number}, when: "actor.name == 'Ada'", set: "{sign} * 99999""#);
            let log = changing(&hurting, &fields).play(&[order], &[5]);
            assert_eq!(log.numbers("change", "after")[0], limit, "{number}");
        }
    }
    assert_eq!(worth(&Scene::duel(), &[FIRE], "99999"), 1000 - 50);
    assert_eq!(worth(&Scene::duel(), &[FIRE], "-99999"), -1000 - 50);
    let fastest = duel("number: Speed, set: 99").place("Bo", (0, 0));
    assert_eq!(fastest.play(&["Move(to: (40, 6))"], &[]).at("Ada"), (40, 6));
    fastest.refuses(&["Move(to: (41, 6))"], &[], "too far");
    // A step needs no speed.
    duel("number: Speed, set: -9").refuses(&["Move(to: (12, 6))"], &[], "too far");
}

fn sitting_duck() -> Scene {
    let rule = r#"Change(number: Needed, when: "distance <= 6", add: "duck")"#;
    Scene::duel().with(
        "level",
        &format!(r#"parameters: {{"duck": 10}}, house_rules: {{"sitting_duck": {rule}}}"#),
    )
}

#[test]
fn set_reaches_a_parameter_and_any_field_of_a_rule() {
    for (change, needed) in [
        ("parameters.duck=25", 75),
        ("parameters.duck=-2.5", 47),
        ("house_rules.sitting_duck.enabled=false", 50),
        ("house_rules.sitting_duck.add=3", 53),
        ("house_rules.sitting_duck.when=\"distance>6\"", 50),
        ("house_rules.other=Change(number:Needed,add:1)", 61),
    ] {
        let odds = sitting_duck().odds(&format!("--weapon gun --set {change}"));
        assert_eq!(odds["needed"], needed, "{change}");
    }
    for (slip, meant) in [
        ("parameters.dcuk=1", "`duck`"),
        ("house_rules.siting_duck.enabled=false", "`sitting_duck`"),
        ("house_rules.sitting_duck.enbled=false", "`enabled`"),
    ] {
        let check = format!("check level.ron --set {slip}");
        sitting_duck().folder().call(&check).fails_with(&[meant]);
    }
}

#[test]
fn a_sweep_of_a_parameter_plays_what_set_would() {
    let folder = sitting_duck().folder();
    let sweep = folder
        .call("sweep level.ron --games 3 --vary parameters.duck=0..30 --step 30 --json")
        .json();
    let results = &sweep["results"];
    assert_ne!(results[0]["digest"], results[1]["digest"]);
    for (place, duck) in [0, 30].into_iter().enumerate() {
        let sim = format!("sim level.ron --games 3 --set parameters.duck={duck} --json");
        assert_eq!(results[place]["digest"], folder.call(&sim).json()["digest"]);
    }
}

#[test]
fn a_change_to_the_needed_number_is_a_modifier_with_the_rules_name() {
    let scene = sitting_duck();
    assert_eq!(scene.odds("--weapon gun")["modifiers"]["sitting_duck"], 10);
    let folder = scene.folder();
    folder.write_orders(&[FIRE]);
    for command in [
        "odds level.ron --attacker Ada --target Bo --weapon gun",
        "run level.ron --orders orders.ron --dice 10,10,2,3,1",
    ] {
        let text = folder.call(command).text().to_lowercase();
        assert!(text.contains("sitting duck +10"), "{text}");
        let renamed = format!("{command} --set house_rules.sitting_duck.name=\"Quack\"");
        let text = folder.call(&renamed).text();
        assert!(text.contains("Quack +10"), "{text}");
    }
}

#[test]
fn the_log_names_a_change_to_any_other_number() {
    let scene = Scene::weightless("").with("gun", r#"damage: "1""#);
    for (number, order) in [
        ("Hits", BURST),
        ("Damage", FIRE),
        ("Fragments", THROW),
        ("Push", BURST),
        ("Stun", FIRE),
        ("Initiative", END),
        ("Speed", "Move(to: (12, 6))"),
        ("ActionCost", END),
    ] {
        let fields = format!(r#"name: "Odd luck", number: {number}, add: -1"#);
        let folder = changing(&scene, &fields).folder();
        folder.write_orders(&[order]);
        let text = (folder.call("run level.ron --orders orders.ron --dice 10,10,2,3,1,5")).text();
        assert!(text.contains("Odd luck"), "{number}:\n{text}");
    }
}

#[test]
fn odds_name_each_rule_that_they_include() {
    let scene = Scene::weightless("impact_push: true, collisions: true")
        .with("gun", r#"damage: "1""#)
        .terrain('#', &[(18, 6)]);
    for (number, weapon) in [
        ("Hits", "gun --burst"),
        ("Damage", "gun"),
        ("Fragments", "grenade"),
        ("Push", "gun --burst"),
    ] {
        let fields = format!(r#"name: "Odd luck", number: {number}, add: -1"#);
        let command = format!("odds level.ron --attacker Ada --target Bo --weapon {weapon}");
        let text = changing(&scene, &fields).folder().call(&command).text();
        assert!(text.contains("Odd luck"), "{number}:\n{text}");
    }
}

#[test]
fn odds_include_a_change_that_waits_on_a_rule_of_the_battles_start() {
    let scene = Scene::duel().ruled(&[
        r#"On(event: BattleStart, then: [Tag(who: Named("Bo"), tag: "marked")])"#,
        r#"Change(number: Needed, when: "target.has('marked')", add: 20)"#,
    ]);
    assert_eq!(scene.needed(&[FIRE]), 70);
    assert_eq!(scene.odds("--weapon gun")["needed"], 70);
}

#[test]
fn odds_include_changes_to_fragments_and_to_a_push_into_the_void() {
    // Only the three squares' scatter on a diagonal leaves Bo out of reach.
    let odds = duel("number: Fragments, set: 2").odds("--weapon grenade");
    assert_exact(&odds["mean_damage"], 2.0 * (1.0 - 0.11 / 2.0));
    let brink = Scene::weightless("impact_push: true").terrain('~', &[(21, 6)]);
    let kill = |scene: &Scene| scene.odds("--weapon gun --burst")["kill"].clone();
    assert_exact(&kill(&brink), 0.0);
    assert_exact(&kill(&changing(&brink, "number: Push, add: 1")), 0.99);
}

#[test]
fn the_odds_under_changes_equal_every_roll_played_out() {
    // With flat damage and no leftover die, the attack roll decides everything.
    let scene = Scene::duel()
        .with("gun", "burst: 4, recoil: 12, bonus: 2, ad: 1")
        .with("rules", "leftover_die: false")
        .armoured("Bo", "pv: 3, integrity: 2")
        .ruled(&[
            "Change(number: Needed, add: -15)",
            r#"Change(number: Hits, add: "if(degrees == 2, -1, 1)")"#,
            r#"Change(number: Damage, add: "hits + degrees - target.hp / 10")"#,
        ]);
    let lost: Vec<i64> = (1..=35)
        .map(|roll| {
            scene
                .play(&[BURST], &[roll])
                .numbers("damage", "lost")
                .iter()
                .sum()
        })
        .collect();
    let odds = scene.odds("--weapon gun --burst");
    assert_exact(
        &odds["mean_damage"],
        lost.iter().sum::<i64>() as f64 / 100.0,
    );
    let kills = lost.iter().filter(|&&lost| lost == 30).count();
    assert_exact(&odds["kill"], kills as f64 / 100.0);
}
