//! Nothing that the server has acknowledged is lost.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Answer, Client, DUEL, FIRE, SERVE, Server, combatant, event_kinds};
use crate::program::{Folder, sample};

fn endless_duel() -> String {
    DUEL.replace("gravity: 0", "gravity: 0, round_limit: 1000")
        .replace("hp: 20", "hp: 20, action_cost: 20")
}

#[test]
fn a_hundred_kills_under_load_lose_no_order_and_repeat_none() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, "");
    let matches: Vec<_> = (0..8)
        .map(|_| server.red_and_blue(&endless_duel()))
        .collect();
    let (current, is_done, total) = (
        Mutex::new(server.client.clone()),
        AtomicBool::new(false),
        AtomicUsize::new(0),
    );
    let give = |token: &str, decision: usize| loop {
        // Wine sometimes keeps a killed server's connection open, and a player must then give up on it and try again.
        let client = Client {
            timeout: Duration::from_secs(2),
            ..current.lock().unwrap().clone()
        };
        let body = json!({"decision": decision, "order": "End"}).to_string();
        match client.try_request(&format!("POST /api/seats/{token}/orders"), "", &body) {
            // If an earlier order had been lost, this one would be refused as out of date.
            Ok(Answer { status: 200, .. }) => return total.fetch_add(1, SeqCst),
            // Another test's server may have taken the port of the one that was killed.
            Ok(Answer { status: 404, .. }) | Err(_) => std::thread::sleep(Duration::from_millis(2)),
            Ok(refusal) => {
                is_done.store(true, SeqCst);
                panic!("{refusal:?}")
            }
        }
    };
    let (rounds, server) = std::thread::scope(|scope| {
        let players = matches.iter().map(|seats| {
            scope.spawn(|| {
                let rounds = (0..990).take_while(|_| !is_done.load(SeqCst));
                rounds
                    .inspect(|&round| seats.iter().for_each(|seat| _ = give(&seat.token, round)))
                    .count()
            })
        });
        let players: Vec<_> = players.collect();
        for kill in 0..100 {
            let wanted = total.load(SeqCst) + 1 + kill % 7;
            while total.load(SeqCst) < wanted
                && !is_done.load(SeqCst)
                && !players.iter().all(|it| it.is_finished())
            {
                std::thread::sleep(Duration::from_micros(200));
            }
            drop(server);
            // The players wait on this lock. If they kept trying to connect, each start would take seconds under Wine.
            let mut client = current.lock().unwrap();
            server = Server::start(&folder, "");
            *client = server.client.clone();
        }
        is_done.store(true, SeqCst);
        (
            Vec::from_iter(players.into_iter().map(|player| player.join().unwrap())),
            server,
        )
    });
    assert!(total.into_inner() >= 400);
    for ([red, _], rounds) in matches.iter().zip(rounds) {
        let look = server.seat(&json!(red.token)).look();
        assert_eq!(
            [&look["decision"], &look["view"]["round"]],
            [rounds, rounds + 1]
        );
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_an_order_without_a_trace_and_play_goes_on_afterwards() {
    let folder = Folder::new();
    // No file may grow past 200 KiB, and a write that would is an error rather than a signal.
    let mut limited = std::process::Command::new("sh");
    limited
        .current_dir(folder.path(""))
        .stderr(std::process::Stdio::piped());
    limited.args([
        "-c",
        &format!("trap '' XFSZ; ulimit -f 400; exec \"$0\" {SERVE}"),
        crate::program::PROGRAM,
    ]);
    let server = Server::run(limited);
    let seats = server.red_and_blue(&endless_duel());
    let refused = (0..1900).find_map(|turn| {
        let (seat, before) = (&seats[turn % 2], seats[turn % 2].get("").text);
        let answer = seat.try_order("End");
        (answer.status != 200).then_some((seat, before, answer))
    });
    let (seat, before, answer) = refused.unwrap();
    answer.is_refused(503, "disk may be full");
    assert_eq!(seat.get("").text, before);
    let errors = server.errors();
    assert!(
        errors.contains("database") && seats.iter().all(|seat| !errors.contains(&seat.token)),
        "{errors}"
    );

    let server = Server::start(&folder, "");
    let seat = server.seat(&json!(seat.token));
    assert_eq!(seat.get("").text, before);
    seat.order("End");
}

#[test]
fn the_computer_plays_on_after_a_restart() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [blue] = server.seats(
        json!({"level": endless_duel().replace("hp: 20", "hp: 2000"), "seats": {"Red": "expert"}}),
        ["Blue"],
    );
    drop(server);
    let server = Server::start(&folder, "");
    assert_eq!(server.seat(&json!(blue.token)).next_turn()["yours"], true);
}

/// The sample has an unfinished duel, in which Ada has walked, undone that, and fired, and Bo has been asked to defend.
#[test]
fn the_first_version_of_the_database_opens_and_its_matches_play_on() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("data")).unwrap();
    folder.write(
        "data/driftfire.sqlite",
        sample("server-v1/driftfire.sqlite"),
    );
    let known: Value = serde_json::from_slice(&sample("server-v1/known.json")).unwrap();
    let server = Server::start(&folder, "");
    for seat in known["seats"].as_array().unwrap() {
        assert_eq!(server.seat(&seat["token"]).look()["events"], seat["events"]);
    }
    let blue = server.seat(&known["seats"][0]["token"]);
    assert!(event_kinds(&blue.look()).contains(&"undo"));
    blue.try_order(FIRE).is_refused(422, "");
    blue.order("Decline");
    assert_eq!(combatant(&blue.look(), "Bo")["out"], true);
    let results = server
        .get(&format!(
            "/api/results/{}",
            known["results"].as_str().unwrap()
        ))
        .json();
    assert_eq!(results["battles"][0]["notes"][0]["text"], "Too easy.");
}

#[test]
fn a_newer_database_and_a_second_server_are_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    folder.call(SERVE).fails_with(&["another server"]);
    drop(server);
    let database = rusqlite::Connection::open(folder.path("data/driftfire.sqlite")).unwrap();
    database.pragma_update(None, "user_version", 99).unwrap();
    folder.call(SERVE).fails_with(&["version 99", "newer"]);
}

#[test]
fn one_damaged_match_leaves_the_others_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let [[first, _], [second, _]] = [(); 2].map(|()| server.red_and_blue(DUEL));
    first.order("End");
    drop(server);
    let database = rusqlite::Connection::open(folder.path("data/driftfire.sqlite")).unwrap();
    database
        .execute(r#"UPDATE actions SET action = '{"join": 200}'"#, [])
        .unwrap();
    let server = Server::run({
        let mut command = folder.command(SERVE);
        command.stderr(std::process::Stdio::null());
        command
    });
    server
        .seat(&json!(first.token))
        .get("")
        .is_refused(500, "fault");
    server.seat(&json!(second.token)).order("End");
}

/// The sample is of a duel that was resigned before any order.
#[test]
fn a_save_from_a_server_opens_and_plays_on_with_the_server_s_dice() {
    let folder = Folder::new();
    folder.write("match.save", sample("server-v1/match.save"));
    folder.write_orders(&[FIRE, "Decline"]);
    let from_save = folder
        .call("run match.save --orders orders.ron --json")
        .log();
    let server = Server::start(&folder, "--test-dice sample");
    let [red, blue] = server.red_and_blue(DUEL);
    red.order(FIRE);
    blue.order("Decline");
    assert_eq!(json!(from_save.events), red.look()["events"]);
}
