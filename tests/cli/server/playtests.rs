//! Publishing a level, and reading what comes back on the command line.

use serde_json::{Value, json};

use super::client::{FIRE, Server, quick_duel};
use crate::program::Folder;

fn token(link: &Value) -> &str {
    link.as_str().unwrap().split_once('=').unwrap().1
}

#[test]
fn battles_and_notes_come_back_to_the_designer_alone_under_their_own_version() {
    let folder = Folder::with_level(quick_duel());
    let server = Server::start(&folder, "");
    let published = folder
        .call(&format!(
            "publish level.ron --server {} --json",
            server.address
        ))
        .json();
    let (testers, link) = (
        token(&published["testers_link"]),
        published["results_link"].as_str().unwrap(),
    );
    let begin = || server.seats(json!({"playtest": testers}), ["Red"])[0].clone();
    let [winner, loser, leaver, _unplayed] = [(); 4].map(|()| begin());
    assert_eq!(winner.look()["recorded"], true);

    let update = |flags| {
        folder
            .call(&format!("publish level.ron --update {link} --json {flags}"))
            .json()
    };
    assert_eq!(update(""), published, "the same level is not a new version");
    assert_eq!(update("--set round_limit=9")["version"], 2);
    winner.order("Move(to: (2, 1))");
    winner
        .post("notes", json!({"text": "=SUM(A1) <b>\u{1b}[2J"}))
        .json();
    winner.order(FIRE);
    loser.order("Move(to: (2, 1))");
    loser.post("resign", json!({})).json();
    leaver.order("Move(to: (2, 1))");
    let mut series = begin();
    for _ in 0..30 {
        series.order(FIRE);
        series = server.seat(&series.post("rematch", json!({})).json()["token"]);
    }

    for other in [testers, &winner.token] {
        server
            .get(&format!("/api/results/{other}"))
            .is_refused(404, "no playtest");
    }
    let results = folder
        .call(&format!("results {link} --games 20 --json --saves battles"))
        .json();
    let [second, first] = [0, 1].map(|place| &results["versions"][place]);
    let figures = |it: &Value| {
        json!([
            it["people"][0]["battles"],
            it["people"][0]["win_rates"][0]["value"],
            it["unfinished"]
        ])
    };
    assert_eq!(
        [figures(first), figures(second)],
        [json!([2, 0.5, 1]), json!([30, 1.0, 0])]
    );
    // Thirty rematches are one trial, and one win leaves any chance above 2.5% possible.
    let least = second["people"][0]["win_rates"][0]["interval"][0]
        .as_f64()
        .unwrap();
    assert!((least - 0.025).abs() < 0.0001, "{least}");
    assert_eq!(
        (
            &first["computer"]["battles"],
            &results["battles"][2]["ending"]
        ),
        (&json!(20), &Value::Null)
    );

    let page = folder.call(&format!("results {link} --games 20")).text();
    assert!(
        page.contains("Battle 1, order 1, Red: =SUM(A1) <b>\\u{1b}[2J")
            && page.contains("1 unfinished battle"),
        "{page}"
    );
    let replayed = folder
        .call("run battles/version-1-battle-1.save --json")
        .log();
    assert_eq!(json!(replayed.events), winner.look()["events"]);
}

#[test]
fn a_rival_s_notes_are_held_back_until_the_battle_is_over() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let published = server
        .post("/api/playtests", &json!({"level": quick_duel()}))
        .json();
    let [red, blue] = server.seats(
        json!({"playtest": token(&published["testers_link"])}),
        ["Red", "Blue"],
    );
    let notes = || {
        let results = server
            .get(&format!(
                "/api/results/{}",
                token(&published["results_link"])
            ))
            .json();
        results["battles"][0]["notes"].as_array().unwrap().len()
    };
    blue.post("notes", json!({"text": "I shall wait for her."}))
        .json();
    assert_eq!(notes(), 0);
    red.order(FIRE);
    for _ in 0..2 {
        red.post("notes", json!({"text": "That was short."})).json();
    }
    assert_eq!(notes(), 2);
}

/// Publishes the duel. Returns the testers' token, and the link to the results.
fn published_duel(server: &Server) -> (String, String) {
    let published = server
        .post("/api/playtests", &json!({"level": quick_duel()}))
        .json();
    let results = published["results_link"].as_str().unwrap();
    (token(&published["testers_link"]).into(), results.into())
}

#[test]
fn a_battle_that_is_lost_before_the_first_order_counts() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let (testers, link) = published_duel(&server);
    let [blue] = server.seats(json!({"playtest": testers}), ["Blue"]);
    assert_eq!(blue.until(|look| look["over"] == true)["decision"], 0);
    let results = folder
        .call(&format!("results {link} --games 1 --json"))
        .json();
    let people = &results["versions"][0]["people"][0];
    assert_eq!(
        json!([people["battles"], people["win_rates"][1]["value"]]),
        json!([1, 0.0])
    );
}

#[test]
fn a_run_of_rematches_weighs_as_much_as_one_battle() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let (testers, link) = published_duel(&server);
    let [mut keen, quitter] =
        [(); 2].map(|()| server.seats(json!({"playtest": testers}), ["Red"])[0].clone());
    quitter.post("resign", json!({})).json();
    for _ in 0..3 {
        keen.order(FIRE);
        keen = server.seat(&keen.post("rematch", json!({})).json()["token"]);
    }
    let results = folder
        .call(&format!("results {link} --games 1 --json"))
        .json();
    let people = &results["versions"][0]["people"][0];
    assert_eq!(
        json!([people["battles"], people["win_rates"][0]["value"]]),
        json!([4, 0.5])
    );
}

#[test]
fn the_same_words_after_another_order_are_another_note() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let (testers, link) = published_duel(&server);
    let [red] = server.seats(json!({"playtest": testers}), ["Red"]);
    for order in ["Move(to: (2, 1))", FIRE] {
        red.post("notes", json!({"text": "Why?"})).json();
        red.order(order);
    }
    let results = server
        .get(&format!("/api/results/{}", token(&json!(link))))
        .json();
    assert_eq!(results["battles"][0]["notes"].as_array().unwrap().len(), 2);
}

#[test]
fn a_wrong_link_and_an_absent_server_are_named() {
    let folder = Folder::new();
    let address = Server::start(&folder, "").address.clone();
    folder
        .call("results https://example.org/#level=reference")
        .fails_with(&["#results="]);
    folder
        .call("results https://example.org/#results=0123")
        .fails_with(&["cut short"]);
    // No server answers under this path, even if another test's has taken the port since.
    folder
        .call(&format!("publish reference --server {address}/gone"))
        .fails_with(&["cannot be reached", &address]);
}
