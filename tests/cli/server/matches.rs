//! Playing a match from its making to its rematch.

use serde_json::{Value, json};

use super::client::{DUEL, FIRE, Seat, Server, combatant, event_kinds, quick_duel};
use crate::program::Folder;

#[test]
fn two_people_play_to_the_end_and_download_the_battle() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, blue] = server.red_and_blue(DUEL);
    let opening = red.look();
    assert_eq!(
        [&opening["yours"], &blue.look()["yours"], &opening["over"]],
        [true, false, false]
    );
    red.get("/save").is_refused(409, "over");
    red.order("Move(to: (2, 1))");
    let seen = opening["events"].as_array().unwrap().len();
    assert_eq!(
        event_kinds(&blue.get(&format!("?after={seen}")).json()),
        ["move"]
    );
    red.order(FIRE);
    assert_eq!(blue.look()["view"]["deciding"], "Bo");
    blue.order("Decline");
    let end = blue.look();
    assert_eq!(
        (&end["over"], &end["winners"]),
        (&json!(true), &json!(["Red"]))
    );
    red.try_order("End").is_refused(409, "over");

    folder.write("match.save", blue.get("/save").text);
    assert_eq!(
        json!(folder.call("run match.save --json").log().events),
        end["events"]
    );
    let link = folder
        .call("share match.save --site https://example.org/")
        .text();
    assert_eq!(
        json!(folder.call(&format!("run {link} --json")).log().events),
        end["events"]
    );
}

#[test]
fn a_repeated_order_does_nothing_and_a_wrong_one_is_refused_with_its_reason() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, blue] = server.red_and_blue(DUEL);
    let order = |decision, order: &str| json!({"decision": decision, "order": order});
    blue.post("orders", order(0, "End"))
        .is_refused(409, "not your decision");
    red.post("orders", order(1, "End"))
        .is_refused(409, "decision 0");
    red.try_order("Move(to: (99, 1))").is_refused(422, "");
    red.try_order(r#"Fire(target: "Bob", weapon: "gun")"#)
        .is_refused(422, "`Bo`");
    red.try_order("End, End").is_refused(422, "exactly one");
    red.try_order(r#"RefereeHp(who: "Bo", hp: 0)"#)
        .is_refused(403, "referee");
    red.try_order(r#"SetReaction(who: "Bo", reaction: Never)"#)
        .is_refused(422, "");

    let first = red.post("orders", order(0, "End")).json();
    blue.order("End");
    let before = red.get("").text;
    assert_eq!(red.post("orders", order(0, "End")).json(), first);
    red.post("orders", order(0, "Aim"))
        .is_refused(409, "out of date");
    assert_eq!(red.get("").text, before);
}

#[test]
fn of_two_tabs_that_give_one_decision_only_one_succeeds_and_both_hear_of_it() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    for _ in 0..10 {
        let [red, _] = server.red_and_blue(DUEL);
        let mut tabs = [red.follow(), red.follow()];
        tabs.iter_mut().for_each(|tab| drop(tab.text()));
        let mut statuses = std::thread::scope(|scope| {
            let red = &red;
            let give = |order| {
                scope.spawn(move || {
                    red.post("orders", json!({"decision": 0, "order": order}))
                        .status
                })
            };
            ["Move(to: (2, 1))", "Move(to: (2, 2))"]
                .map(give)
                .map(|thread| thread.join().unwrap())
        });
        statuses.sort();
        assert_eq!(statuses, [200, 409]);
        let [first, second] = tabs.map(|mut tab| tab.json());
        assert_eq!(
            (&first, &first["body"]["status"]["decision"]),
            (&second, &json!(1))
        );
    }
}

#[test]
fn only_the_side_whose_turn_it_still_is_can_undo_and_only_what_rolled_no_die() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, blue] = server.red_and_blue(
        &quick_duel()
            .replace("hp: 20", "hp: 2000")
            .replace("action_cost: 20", "action_cost: 1"),
    );
    let undo = |seat: &Seat| seat.post("undo", json!({"decision": seat.look()["decision"]}));
    undo(&red).is_refused(422, "no order");
    red.order("Move(to: (2, 1))");
    undo(&blue).is_refused(409, "not your decision");
    undo(&red).json();
    red.post("undo", json!({"decision": 1})).json();
    let look = blue.look();
    assert_eq!(
        look["events"].as_array().unwrap().last(),
        Some(&json!({"event": "undo", "events": 1}))
    );
    assert_eq!(combatant(&look, "Ada")["at"], json!([3, 1]));
    red.order(FIRE);
    let seen = look["events"].as_array().unwrap().len();
    let since = blue.get(&format!("?after={}", seen - 2)).json();
    assert_eq!(event_kinds(&since)[..3], ["move", "undo", "attack"]);
    undo(&red).is_refused(422, "no order");

    let [red, blue] = server.red_and_blue(DUEL);
    red.order("End");
    undo(&red).is_refused(409, "not your decision");
    undo(&blue).is_refused(422, "no order");
}

#[test]
fn people_and_computers_share_a_match_of_four_sides() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let level = include_str!("../../../levels/tumbler.ron");
    let request =
        json!({"level": level, "seats": {"South": "recruit", "West": "rush"}, "pace": "slow"});
    let seats = server.seats(request, ["North", "East"]);
    for seat in seats.iter().filter(|seat| seat.look()["begun"] == false) {
        seat.post("ready", json!({})).json();
    }
    seats[0].until(|look| look["yours"] == true || seats[1].look()["yours"] == true);
    for seat in &seats {
        seat.post("player", json!({"player": "tactical"}));
    }
    let end = seats[0].until(|look| look["over"] == true);
    assert_eq!(event_kinds(&end).last(), Some(&"over"));
}

#[test]
fn a_slow_match_asks_nobody_to_defend() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, _] = server.seats(json!({"level": DUEL, "pace": "slow"}), ["Red", "Blue"]);
    red.order(FIRE);
    assert!(
        event_kinds(&red.until(|look| look["view"]["active"] != "Ada" || look["yours"] == true))
            .contains(&"attack")
    );
}

#[test]
fn the_clock_ends_an_action_that_takes_too_long() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, blue] = server.seats(json!({"level": DUEL, "clock": 5}), ["Red", "Blue"]);
    assert_eq!(
        red.look()["seconds_left"],
        Value::Null,
        "nobody is timed before joining"
    );
    let red = red.claimed();
    assert_eq!(blue.look()["seconds_left"], Value::Null);
    blue.next_turn();
    red.post("orders", json!({"decision": 0, "order": "Aim"}))
        .is_refused(409, "out of date");
}

#[test]
fn a_resignation_ends_a_duel_and_a_rematch_has_the_same_seats() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, blue] = server.red_and_blue(DUEL);
    red.post("rematch", json!({})).is_refused(409, "not over");
    blue.post("resign", json!({})).json();
    assert_eq!(red.look()["winners"], json!(["Red"]));
    let granted = blue.post("rematch", json!({})).json();
    assert_eq!(blue.post("rematch", json!({})).json(), granted);
    assert_eq!(red.look()["rematch"], true);
    let [new_red, new_blue] =
        [red.post("rematch", json!({})).json(), granted].map(|it| server.seat(&it["token"]));
    new_red.order("End");
    assert_eq!(
        (&new_blue.look()["side"], &new_blue.look()["yours"]),
        (&json!("Blue"), &json!(true))
    );
}

#[test]
fn a_side_with_nobody_left_neither_wins_by_resignations_nor_keeps_the_match_going() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let third = r#"sides: [(name: "Green", combatants: [(name: "Cy", at: (10, 2))]),"#;
    let level = quick_duel().replace("sides: [", third);
    let [red, green] = server.seats(json!({"level": level}), ["Red", "Green"]);
    red.order(FIRE);
    red.post("resign", json!({})).json();
    assert_eq!(green.look()["winners"], json!(["Green"]));
}

#[test]
fn a_side_that_was_reassigned_to_the_computer_stays_with_it_in_the_rematch() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, _] = server.red_and_blue(&quick_duel());
    red.post("reassign", json!({"side": "Blue", "player": "recruit"}))
        .json();
    red.order(FIRE);
    let again = server.seat(&red.post("rematch", json!({})).json()["token"]);
    assert_eq!(again.look()["players"][1]["player"], "recruit");
}

#[test]
fn a_claim_shuts_out_whoever_sent_the_invitation() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, invitation] = server.red_and_blue(DUEL);
    let mut sender = invitation.follow();
    sender.text();
    invitation
        .post("watchers", json!({}))
        .is_refused(409, "claim");
    let private = json!({"token": "0123456789abcdef0123456789abcdef"});
    assert_eq!(
        invitation.post("claim", private.clone()).json()["was_used"],
        true
    );
    assert_eq!(sender.json()["status"], 404);
    invitation.get("").is_refused(404, "claimed");
    // The first answer may have been lost.
    let again = invitation.post("claim", private).json();
    assert_eq!(again["was_used"], true);
    let blue = server.seat(&again["token"]);
    assert_eq!(blue.look()["side"], "Blue");
    red.post("reassign", json!({"side": "Blue", "player": "person"}))
        .is_refused(409, "10 minutes");
}

#[test]
fn only_the_host_invites_anew_and_the_old_link_then_stops_working() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, blue] = server.red_and_blue(DUEL);
    blue.look();
    let granted = red
        .post("reassign", json!({"side": "Blue", "player": "person"}))
        .json();
    blue.get("").is_refused(404, "reassigned");
    let new = server.seat(&granted["token"]);
    // The host could have looked through the first invitation, as this one was.
    let claimed = new.post("claim", json!({"token": "1".repeat(32)})).json();
    assert_eq!(claimed["was_used"], true);
    let new = server.seat(&claimed["token"]);
    assert_eq!(red.look()["players"][1]["reassigned"], true);
    let ask = |player| new.post("reassign", json!({"side": "Red", "player": player}));
    ask("person").is_refused(403, "host");
    ask("tactical").is_refused(409, "10 minutes");
}

#[test]
fn a_watcher_sees_what_the_side_sees_and_can_do_nothing() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [red, _] = server
        .red_and_blue(&quick_duel())
        .map(|seat| seat.claimed());
    let watcher = server.seat(&red.post("watchers", json!({})).json()["token"]);
    assert_eq!(watcher.look()["view"], red.look()["view"]);
    watcher.try_order("End").is_refused(403, "watcher");
    for request in ["resign", "watchers", "rematch"] {
        watcher.post(request, json!({})).is_refused(403, "watcher");
    }
    red.order(FIRE);
    assert_eq!(watcher.get("/save").text, red.get("/save").text);
}

#[test]
fn the_example_bot_plays_a_whole_match_against_the_computer() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let request = json!({"level": include_str!("../../../levels/billiards.ron"), "seats": {"Day shift": "person"}});
    let created = server.post("/api/matches", &request).json();
    let mut bot = std::process::Command::new("python3");
    bot.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/bot.py"))
        .arg(created["links"]["Day shift"].as_str().unwrap());
    let printed = crate::program::Reply::from(bot.output().unwrap()).text();
    let (_, token) = printed
        .lines()
        .next()
        .unwrap()
        .split_once("#seat=")
        .unwrap();
    let end = server.seat(&json!(token)).look();
    assert!(
        end["over"] == true && end["decision"].as_u64() > Some(5),
        "{end}"
    );
}
