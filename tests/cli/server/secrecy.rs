//! Twin matches, which differ only in what Red cannot know, must give Red the same bytes.

use serde_json::{Value, json};

use super::client::{Seat, Server, combatant};
use crate::program::Folder;

/// A wall parts the sides. Ada acts first, and Bo second.
const APART: &str = r#"Level(
    version: 1, name: "Apart", fog: true, round_limit: 4,
    map: ["....#.....", "....#.....", "....#....."],
    rules: (initiative_dice: "10"),
    house_rules: {},
    sides: [
        (name: "Red", combatants: [(name: "Ada", at: (1, 1), xyber: 5, action_cost: 20)]),
        (name: "Blue", combatants: [(name: "Bo", at: (6, 1), action_cost: 20)]),
    ],
)"#;

/// Plays three rounds, in each of which Red ends its action and Blue gives some orders. Returns all that Red was sent.
fn reds_bytes(server: &Server, level: &str, blues_orders: &[&str]) -> Vec<String> {
    let [red, blue] = server.red_and_blue(level);
    let mut socket = red.follow();
    let mut bytes = vec![socket.text()];
    for _ in 0..3 {
        bytes.extend(["", "?after=2", "/level", "/options"].map(|rest| red.get(rest).text));
        for wrong in [
            r#"Strike(target: "Bo", weapon: "unarmed")"#,
            "Move(to: (6, 1))",
            r#"Ability(id: "mime")"#,
        ] {
            bytes.push(red.try_order(wrong).text);
        }
        bytes.push(red.try_order("End").text);
        bytes.extend([socket.text(), red.try_order("End").text, red.get("").text]);
        for order in blues_orders {
            blue.order(order);
        }
        // A new connection brings a recap.
        bytes.extend([socket.text(), red.follow().text()]);
    }
    bytes
}

#[test]
fn unseen_starts_orders_and_secret_rules_change_nothing_that_a_side_is_sent() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--test-dice twins");
    let with_mine = |id: &str, x: i32, tag: &str| {
        let rule = format!(
            r#""{id}": On(event: Enter(from: ({x}, 0), to: ({x}, 0)), secret: true, then: [Say("{tag}!"), Tag(who: Actor, tag: "{tag}")]),
            "open": On(event: RoundStart, then: [Say("Again."), Tag(who: Named("Ada"), tag: "awake")])"#
        );
        APART.replace("house_rules: {}", &format!("house_rules: {{{rule}}}"))
    };
    let plain = reds_bytes(&server, APART, &["End"]);
    assert!(plain[0].contains("Ada") && plain.iter().any(|text| text.contains("recap\":{")));
    let busy = [
        r#"SetReaction(who: "Bo", reaction: Dodge)"#,
        r#"SetReaction(who: "Bo", reaction: Never)"#,
        "TotalDefence",
    ];
    assert_eq!(reds_bytes(&server, APART, &busy), plain);
    assert_eq!(
        reds_bytes(&server, &APART.replace("(6, 1)", "(9, 2)"), &["End"]),
        plain
    );
    let mined = reds_bytes(&server, &with_mine("mine", 0, "burnt"), &["End"]);
    assert_eq!(
        reds_bytes(&server, &with_mine("trap", 3, "stuck"), &["End"]),
        mined
    );
    assert_ne!(
        reds_bytes(&server, &APART.replace("(1, 1)", "(1, 2)"), &["End"]),
        plain
    );
}

#[test]
fn a_secret_rule_is_sent_once_it_has_been_seen_to_fire() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let rule = r#""mine": On(event: Enter(from: (2, 1), to: (2, 1)), secret: true, then: [Hurt(who: Actor, damage: 3)])"#;
    let [red, blue] =
        server.red_and_blue(&APART.replace("house_rules: {}", &format!("house_rules: {{{rule}}}")));
    let knows = |seat: &Seat| seat.get("/level").text.contains("Hurt");
    assert!(!knows(&red));
    red.order("Move(to: (2, 1))");
    assert_eq!([knows(&red), knows(&blue)], [true, false]);
}

#[test]
fn a_secret_rule_that_asks_is_sent_to_the_side_that_it_asks() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let rule = r#""locker": On(event: Enter(from: (2, 1), to: (2, 1)), secret: true, ask: Actor, then: [Heal(who: Actor, hp: 3)])"#;
    let [red, blue] =
        server.red_and_blue(&APART.replace("house_rules: {}", &format!("house_rules: {{{rule}}}")));
    let knows = |seat: &Seat| seat.get("/level").text.contains("locker");
    assert!(!knows(&red));
    red.order("Move(to: (2, 1))");
    assert_eq!([knows(&red), knows(&blue)], [true, false]);
}

#[test]
fn starting_squares_are_secret_until_everyone_is_ready() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--test-dice twins");
    let level = (APART.replace("fog: true", "fog: false"))
        .replace(
            r#"name: "Red","#,
            r#"name: "Red", deployment: (from: (0, 0), to: (3, 2)),"#,
        )
        .replace(
            r#"name: "Blue","#,
            r#"name: "Blue", deployment: (from: (5, 0), to: (9, 2)),"#,
        );
    let play = |square: Value| {
        let [red, blue] = server.red_and_blue(&level);
        blue.post("ready", json!({"squares": [[0, 0]]}))
            .is_refused(422, "your area");
        blue.post("ready", json!({"squares": [square]})).json();
        red.try_order("End").is_refused(409, "not begun");
        let before = [
            red.get("").text,
            red.get("/level").text,
            red.follow().text(),
        ];
        red.post("ready", json!({"squares": [[0, 2]]})).json();
        let look = red.look();
        assert_eq!(
            [
                &combatant(&look, "Ada")["at"],
                &combatant(&look, "Bo")["at"]
            ],
            [&json!([0, 2]), &square]
        );
        before
    };
    assert_eq!(play(json!([5, 0])), play(json!([9, 2])));
}

#[test]
fn each_match_has_its_own_dice_and_nothing_tells_of_them_before_the_end() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let level = APART
        .replace(r#""10""#, r#""10d100""#)
        .replace("fog: true", "fog: false");
    let play = || {
        let [red, _] = server.red_and_blue(&level);
        let told = [
            red.get("").text,
            red.get("/level").text,
            red.follow().text(),
        ]
        .concat();
        assert!(
            ["seed", "\"key", "digest"]
                .iter()
                .all(|word| !told.contains(word)),
            "{told}"
        );
        red.look()["events"].clone()
    };
    assert_ne!(play(), play());
}
