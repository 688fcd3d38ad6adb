//! Packs, `like`, and what a designer is told of a bad house rule.

use crate::program::{Folder, Reply};
use crate::scene::*;

const KEEN: &str = r#"Pack(
    name: "Keen",
    rules: (per_size: 7),
    parameters: {"edge": 20},
    house_rules: {
        "keen": Change(number: Needed, when: "actor.side == 'Red'", add: "edge"),
    },
)
"#;
const ODDS: &str = "odds level.ron --attacker Ada --target Bo --weapon gun --json";

fn with_pack(scene: &Scene, pack: impl AsRef<[u8]>) -> Folder {
    let folder = scene.folder();
    folder.write("pack.ron", pack);
    folder
}

#[track_caller]
fn needed(folder: &Folder, arguments: &str) -> i64 {
    folder.call(&format!("{ODDS} {arguments}")).json()["needed"]
        .as_i64()
        .unwrap()
}

/// A pack whose one rule is on its third line.
fn check(rule: &str) -> Reply {
    let pack = format!(
        "Pack(name: \"P\", parameters: {{\"duck\": 1}},\nhouse_rules: {{\n\"r\": {rule},\n}})"
    );
    with_pack(&Scene::duel(), pack).call("check level.ron --with pack.ron")
}

fn check_when(formula: &str) -> Reply {
    check(&format!(
        "Change(number: Needed, add: 1, when: {formula:?})"
    ))
}

/// The characters that the first row of carets points at.
#[track_caller]
fn underlined(reply: &Reply) -> String {
    let lines: Vec<_> = reply.err.lines().collect();
    let Some(pair) = lines.windows(2).find(|pair| pair[1].contains('^')) else {
        panic!("no caret in:\n{}", reply.err)
    };
    let marked = pair[0].chars().zip(pair[1].chars());
    marked
        .filter(|&(_, mark)| mark == '^')
        .map(|(c, _)| c)
        .collect()
}

#[test]
fn a_pack_brings_rules_parameters_and_house_rules_and_set_comes_after_it() {
    let folder = with_pack(&Scene::duel().with("Bo", "size: 5"), KEEN);
    assert_eq!(needed(&folder, ""), 55);
    assert_eq!(needed(&folder, "--with pack.ron"), 77);
    assert_eq!(
        needed(&folder, "--set parameters.edge=1 --with pack.ron"),
        58
    );
    assert_eq!(
        needed(
            &folder,
            "--with pack.ron --set house_rules.keen.enabled=false"
        ),
        57
    );
}

#[test]
fn a_pack_keeps_the_levels_own_rules_and_comes_after_them() {
    let halved = r#"Change(number: Needed, set: "value / 2")"#;
    let scene = Scene::duel()
        .with("rules", "per_skill: 10")
        .with("Ada", r#"skills: {"rifle": 1}"#);
    let folder = with_pack(&scene.ruled(&[halved]), KEEN);
    assert_eq!(needed(&folder, "--with pack.ron"), 60 / 2 + 20);
    // An entry of the same id is replaced, so the last pack has its way.
    folder.write("more.ron", r#"Pack(name: "More", parameters: {"edge": 3})"#);
    assert_eq!(needed(&folder, "--with pack.ron --with more.ron"), 33);
    assert_eq!(
        needed(&folder, "--with more.ron --with pack.ron --with pack.ron"),
        50
    );
}

#[test]
fn every_command_plays_a_pack_as_if_the_level_had_it() {
    let packed = with_pack(&Scene::duel(), KEEN);
    let rule = r#""keen": Change(number: Needed, when: "actor.side == 'Red'", add: "edge")"#;
    let own = Scene::duel()
        .with("rules", "per_size: 7")
        .with(
            "level",
            &format!(r#"parameters: {{"edge": 20}}, house_rules: {{{rule}}}"#),
        )
        .folder();
    for command in [
        "check level.ron",
        "run level.ron --json",
        ODDS,
        "sim level.ron --games 9 --csv",
        "sweep level.ron --games 9 --vary combatants.Bo.hp=29..30 --csv",
    ] {
        let laid = packed.call(&format!("{command} --with pack.ron")).text();
        assert_eq!(laid, own.call(command).text(), "{command}");
        assert_ne!(laid, packed.call(command).text(), "{command}");
    }
}

#[test]
fn compare_counts_the_pack_as_the_change_and_its_replays_name_it() {
    let folder = with_pack(&Scene::duel(), KEEN);
    let lab = |command: &str| {
        folder
            .call(&format!("{command} level.ron --games 4 --json"))
            .json()
    };
    let both = lab("compare --with pack.ron");
    assert_eq!(both["base"]["digest"], lab("sim")["digest"]);
    assert_eq!(
        both["changed"]["digest"],
        lab("sim --with pack.ron")["digest"]
    );
    assert_ne!(both["base"]["digest"], both["changed"]["digest"]);
    let replay = |version: &str| both[version]["notable"][0]["command"].to_string();
    assert!(replay("changed").contains("--with pack.ron"));
    assert!(!replay("base").contains("--with"));
}

#[test]
fn a_save_needs_no_pack_and_takes_none() {
    let like = r#"weapons: {"gun": Gun(like: "gun", accuracy: 61)}, rules:"#;
    let folder = with_pack(&Scene::duel(), KEEN.replacen("rules:", like, 1));
    folder.write_orders(&[]);
    folder.call("run level.ron --with pack.ron --orders orders.ron --dice 10,10,2,3,1 --save battle.save").text();
    folder
        .call("run battle.save --with pack.ron")
        .fails_with(&["--with"]);
    for file in ["pack.ron", "level.ron"] {
        std::fs::remove_file(folder.path(file)).unwrap();
    }
    folder.write_orders(&[FIRE]);
    let log = folder
        .call("run battle.save --orders orders.ron --json")
        .log();
    assert_eq!(log.last("attack")["needed"], 81);
}

#[test]
fn a_pack_may_have_a_byte_order_mark_or_crlf_and_its_faults_keep_their_place() {
    let windows = |pack: &str| format!("\u{feff}{}", pack.replace('\n', "\r\n"));
    assert_eq!(
        needed(&with_pack(&Scene::duel(), windows(KEEN)), "--with pack.ron"),
        70
    );
    let utf16: Vec<_> = windows(KEEN)
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        needed(&with_pack(&Scene::duel(), utf16), "--with pack.ron"),
        70
    );
    let slip = windows(&KEEN.replace("actor.side", "actor.sdie"));
    let reply = with_pack(&Scene::duel(), slip).call("check level.ron --with pack.ron");
    reply.fails_with(&["pack.ron:6", "`actor.side`"]);
    assert_eq!(underlined(&reply), "actor.sdie");
}

#[test]
fn a_pack_that_is_missing_misshapen_or_a_level_is_refused_by_name() {
    for (pack, words) in [
        (r#"Pack(name: "P", house_rule: {})"#, "`house_rules`"),
        ("Pack(parameters: {})", "name"),
        (r#"Pack(name: "P", fog: true)"#, "fog"),
        (r#"Pack(name: "P", rules: (cover: "x"))"#, "cover"),
        (r#"Pack(name: "P", parameters: {"round": 1})"#, "round"),
        (
            r#"Pack(name: "P", weapons: {"gun": Gun(like: "gun", pen: -1)})"#,
            "pen",
        ),
        (r#"Level(name: "P")"#, "Pack("),
        (r#"Pack(name: "P""#, ""),
    ] {
        let reply = with_pack(&Scene::duel(), pack).call("check level.ron --with pack.ron");
        reply.fails_with(&["pack.ron:1", words]);
    }
    let folder = with_pack(&Scene::duel(), KEEN);
    folder
        .call("check level.ron --with nowhere.ron")
        .fails_with(&["nowhere.ron"]);
}

#[test]
fn like_gives_only_what_differs_and_may_keep_the_id() {
    let odds = |weapons: &str, id: &str| {
        let pack = format!(r#"Pack(name: "P", weapons: {{{weapons}}})"#);
        let scene = Scene::duel().with("Ada", &format!("weapons: [{id:?}]"));
        let command = format!(
            "odds level.ron --with pack.ron --attacker Ada --target Bo --burst --json --weapon {id}"
        );
        with_pack(&scene, pack).call(&command).json()
    };
    let own = odds(r#""g3a3": Gun(like: "g3a3", accuracy: 70)"#, "g3a3");
    // The built-in one has 45, and bursts of ten.
    assert_eq!(own["needed"], 70);
    assert_eq!(own["hits"].as_array().unwrap().len(), 11);
    assert_eq!(odds(r#""mine": (like: "g3a3", accuracy: 70)"#, "mine"), own);
    let chain = r#""mine": Gun(like: "g3a3"), "g3a3": Gun(like: "g3a3", accuracy: 70)"#;
    assert_eq!(odds(chain, "mine"), own);
}

#[test]
fn armour_grenades_and_templates_can_be_like_others_too() {
    let pack = r#"Pack(name: "P", armour: {"thick": (like: "plate", pv: 2)},
        grenades: {"grenade": (like: "grenade", damage: "3")}, templates: {"giant": (like: "big", hp: 90)})"#;
    let scene = Scene::duel()
        .with("level", r#"templates: {"big": (size: 5)}"#)
        .with("Bo", r#"template: "giant", armour: "thick""#);
    let folder = with_pack(&scene, pack);
    folder.write_orders(&[THROW]);
    let log = folder
        .call("run level.ron --with pack.ron --orders orders.ron --json --dice 10,10,2,3,1,50")
        .log();
    assert_eq!(log.hits_on("Bo"), [3 - 2; 8]);
    assert_eq!([&log.of("Bo")["hp"], &log.of("Bo")["integrity"]], [82, 100]);
}

#[test]
fn like_is_refused_for_a_slip_a_circle_or_another_kind() {
    for (weapons, words) in [
        (r#""a": Gun(like: "g3a4")"#, "`g3a3`"),
        (r#""a": Gun(like: "b"), "b": Gun(like: "a")"#, "circle"),
        (r#""a": Melee(like: "g3a3")"#, "is a Gun"),
    ] {
        let folder = with_pack(
            &Scene::duel(),
            format!(r#"Pack(name: "P", weapons: {{{weapons}}})"#),
        );
        folder
            .call("check level.ron --with pack.ron")
            .fails_with(&["pack.ron:1", words]);
    }
}

#[test]
fn a_fault_in_a_formula_has_its_file_its_line_a_caret_and_a_hint() {
    for (formula, fault, hint) in [
        ("distnce < 6", "distnce", "`distance`"),
        ("1 < dcuk", "dcuk", "`duck`"),
        ("target.driftng", "target.driftng", "`target.drifting`"),
        (
            "actor.name == 'Zoë' and taget.prone",
            "taget.prone",
            "`target.prone`",
        ),
        ("mode == 'brust'", "'brust'", "`burst`"),
        ("actor.skill('rifel') > 1", "'rifel'", "`rifle`"),
        ("distance + 1", "distance + 1", "true or false"),
        ("2 * actor.prone > 1", "actor.prone", "a number"),
        ("actor.name == 3", "3", "text"),
        ("hits > 1", "hits", "`Needed`"),
        ("round = 3", "=", "`==`"),
        ("actor.prone && target.prone", "&", "`and`"),
        ("(round > 1", "(", "never closed"),
        ("actor.name == \"Ada\"", "\"", "single quotes"),
        ("2d6 > 7", "2d6", "no dice"),
        ("min(1) > 0", "min(1)", "min(a, b)"),
    ] {
        let reply = check_when(formula);
        reply.fails_with(&["pack.ron:3", hint]);
        assert_eq!(underlined(&reply), fault, "{}", reply.err);
    }
}

#[test]
fn a_formula_in_a_level_or_an_argument_has_its_caret_too() {
    let scene = Scene::duel().ruled(&[r#"Change(number: Speed, add: "1 + rond")"#]);
    let line = scene
        .text()
        .lines()
        .position(|line| line.contains("rond"))
        .unwrap()
        + 1;
    let reply = scene.check();
    reply.fails_with(&[&format!("level.ron:{line}"), "`round`"]);
    assert_eq!(underlined(&reply), "rond");
    let reply = scene
        .folder()
        .call("check level.ron --set house_rules.rule_1.add=\"2*valeu\"");
    reply.fails_with(&["--set", "`value`"]);
    assert_eq!(underlined(&reply), "valeu");
}

#[test]
fn a_bad_rule_or_effect_is_refused_with_what_was_meant() {
    let doing = |effect: &str| format!("On(event: Hit, then: [{effect}])");
    for (rule, words) in [
        ("Chnage(number: Needed, add: 1)".into(), "`Change`"),
        ("Change(number: Neded, add: 1)".into(), "`Needed`"),
        ("Change(number: Needed)".into(), "`add` or `set`"),
        (
            "Change(number: Needed, add: 1, set: 1)".into(),
            "`add` or `set`",
        ),
        ("On(event: RoundStrat, then: [])".into(), "`RoundStart`"),
        ("On(event: Enter, then: [])".into(), "Enter(from:"),
        ("On(event: Hit, chance: 101, then: [])".into(), "100"),
        (
            r#"On(event: Hit, when: "value > 1", then: [])"#.into(),
            "`Hit` has no `value`",
        ),
        (
            "On(event: RoundEnd, then: [KnockDown(who: Actor)])".into(),
            "`RoundEnd` has no `Actor`",
        ),
        (doing("Hrut(who: Actor, damage: 1)"), "`Hurt`"),
        (doing("Heal(who: Actor)"), "`hp`"),
        (doing(r#"KnockDown(who: Named("Boo"))"#), "`Bo`"),
        (doing("Push(who: Actor, squares: 1)"), "`direction`"),
        (doing(r#"Blast(grenade: "frg", at: Target)"#), "`frag`"),
        (doing(r#"Set(parameter: "dcuk", to: 1)"#), "`duck`"),
        (doing(r#"Arrive("relief")"#), "relief"),
        (doing(r#"Gravity(zone: "Deck", g: 0)"#), "Deck"),
        (
            doing(r#"Terrain(from: (0, 0), to: (0, 13), terrain: ".")"#),
            "13",
        ),
        (doing(r#"Win("Rde")"#), "`Red`"),
    ] {
        check(&rule).fails_with(&["pack.ron:3", words]);
    }
}

#[test]
fn a_tag_that_nothing_has_is_a_warning_since_a_pack_must_fit_any_level() {
    let reply = check_when("target.has('burning')");
    assert_eq!(reply.status, Some(0));
    assert_eq!(underlined(&reply), "'burning'");
}

#[test]
fn a_formula_has_at_most_500_characters_and_20_brackets() {
    // Letters of two bytes, since the limit is of characters.
    let long = |length: usize| check_when(&format!("'' != '{}'", "é".repeat(length - 8)));
    long(500).text();
    long(501).fails_with(&["pack.ron:3", "500"]);
    let deep = |depth| check_when(&format!("{}1{} > 0", "(".repeat(depth), ")".repeat(depth)));
    deep(20).text();
    deep(21).fails_with(&["pack.ron:3", "20"]);
    // Depth without brackets must not exhaust the stack.
    check_when(&format!("{}1 > 0", "-".repeat(495))).text();
}

#[test]
fn a_level_has_at_most_256_rules_those_of_its_packs_included() {
    let ruled = |count| Scene::duel().ruled(&vec!["Change(number: Needed, add: 1)"; count]);
    assert_eq!(ruled(256).needed(&[FIRE]), 306);
    ruled(257).check().fails_with(&["level.ron", "256"]);
    assert_eq!(
        needed(&with_pack(&ruled(255), KEEN), "--with pack.ron"),
        325
    );
    with_pack(&ruled(256), KEEN)
        .call("check level.ron --with pack.ron")
        .fails_with(&["256"]);
}
