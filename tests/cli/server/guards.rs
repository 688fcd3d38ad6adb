//! What the server refuses, under its defaults and behind a proxy.

use serde_json::json;

use super::client::{DUEL, SERVE, Server, quick_duel};
use crate::program::Folder;

#[test]
fn another_site_s_page_cannot_use_a_server_on_loopback() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let body = json!({"level": DUEL, "seats": {"Red": "person"}}).to_string();
    let create = |headers: &str| {
        server
            .try_request("POST /api/matches", headers, &body)
            .unwrap()
    };
    for origin in ["https://example.org", "null", "http://127.0.0.1:1"] {
        create(&format!("Origin: {origin}\r\n")).is_refused(403, "another site");
        let upgrade = server.try_request("GET /api/socket", &format!("Origin: {origin}\r\n"), "");
        upgrade.unwrap().is_refused(403, "another site");
    }
    create("Host: example.org\r\nOrigin: http://example.org\r\n").is_refused(403, "localhost");
    create("Sec-Fetch-Site: cross-site\r\n").is_refused(403, "another site");
    let own = create(&format!("Origin: http://{}\r\n", server.address));
    assert!(
        ["referrer-policy: no-referrer", "no-store", "nosniff"]
            .iter()
            .all(|it| own.headers.contains(it))
    );
    let created = own.json();
    let token = created["seats"]["Red"].as_str().unwrap();
    assert_eq!(
        created["links"]["Red"],
        format!("http://{}/#seat={token}", server.address)
    );
    let stored = ["", "-wal"]
        .map(|end| folder.read(&format!("data/driftfire.sqlite{end}")))
        .concat();
    assert!(!String::from_utf8_lossy(&stored).contains(token));
}

#[test]
fn a_server_that_others_can_reach_needs_its_key_but_not_for_a_playtest_or_a_rematch() {
    let folder = Folder::new();
    folder
        .call(&format!("{SERVE} --url https://example.org --test-dice 1"))
        .fails_with(&["loopback"]);
    let server = Server::start(&folder, "--url https://example.org/df");
    let key = String::from_utf8(folder.read("data/host-key")).unwrap();
    for wrong in [json!(null), json!(""), json!(key[1..])] {
        let request = json!({"level": DUEL, "seats": {"Red": "person"}, "key": wrong});
        server
            .post("/api/matches", &request)
            .is_refused(401, "host-key");
        server
            .post("/api/playtests", &json!({"level": DUEL, "key": wrong}))
            .is_refused(401, "host-key");
    }
    let published = server
        .post(
            "/api/playtests",
            &json!({"level": quick_duel(), "key": key}),
        )
        .json();
    let token = published["testers_link"]
        .as_str()
        .unwrap()
        .strip_prefix("https://example.org/df/#playtest=");
    let [red] = server.seats(json!({"playtest": token.unwrap()}), ["Red"]);
    red.post("resign", json!({})).json();
    red.post("rematch", json!({})).json();
    let request = json!({"playtest": token, "seats": {"Red": "person"}});
    let mut answers = (0..1000).map(|_| server.post("/api/matches", &request));
    answers
        .find(|answer| answer.status != 200)
        .unwrap()
        .is_refused(429, "too frequent");
    let from_elsewhere = server.try_request(
        "POST /api/matches",
        "X-Forwarded-For: 192.0.2.1\r\n",
        &request.to_string(),
    );
    from_elsewhere.unwrap().json();
}

#[test]
fn malformed_oversized_and_costly_requests_are_refused_with_the_cause() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--max-matches 2");
    let create =
        |level: &str, seats| server.post("/api/matches", &json!({"level": level, "seats": seats}));
    let red = || json!({"Red": "person"});
    server.get("/api/matches").is_refused(405, "method");
    for body in [
        "{",
        "[]",
        "\"level\"",
        "{}",
        r#"{"levle": ""}"#,
        &"[".repeat(10_000),
    ] {
        server
            .try_request("POST /api/matches", "", body)
            .unwrap()
            .is_refused(400, "error");
    }
    create(&DUEL.replace("gravity", "gravty"), red()).is_refused(422, "did you mean `gravity`");
    create(DUEL, json!({"Rod": "person"})).is_refused(422, "`Red`");
    create(DUEL, json!({"Red": "wizard"})).is_refused(400, "tactical");
    create(DUEL, json!({})).is_refused(422, "person");
    create(&format!("{DUEL}{}", " ".repeat(300 << 10)), red()).is_refused(413, "256 KiB");
    let rows = format!("{:?}", vec![".".repeat(200); 200]);
    create(
        &DUEL.replace(r#"["...........", "...........", "..........."]"#, &rows),
        red(),
    )
    .is_refused(413, "40000 squares");

    let [red_seat, _] = server.red_and_blue(&format!("\u{feff}{}", DUEL.replace('\n', "\r\n")));
    red_seat.get("?after=-1").is_refused(400, "whole number");
    assert_eq!(red_seat.get("?after=99999").json()["events"], json!([]));
    red_seat.get("/resign").is_refused(405, "POST");
    red_seat.try_order(&"(".repeat(999)).is_refused(422, "");
    red_seat
        .try_order(&" ".repeat(2000))
        .is_refused(413, "long");
    server.get("/api/seats/nonsense").is_refused(404, "no seat");
    create(DUEL, red()).json();
    create(DUEL, red()).is_refused(429, "all the matches");
    red_seat.order("End");
}

#[test]
fn a_client_of_another_version_is_told_what_to_do() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let mut socket = server.socket();
    for (message, status, advice) in [
        (
            r#"{"id": 1, "protocol": 0, "request": 5}"#,
            426,
            "install the new release",
        ),
        (
            r#"{"id": 2, "protocol": 99, "hello": []}"#,
            426,
            "ask the host to upgrade",
        ),
        ("nonsense", 400, "JSON"),
    ] {
        socket.send(message);
        let answer = socket.json();
        assert!(
            answer["status"] == status
                && answer["body"]["error"].as_str().unwrap().contains(advice),
            "{answer}"
        );
    }
}

#[test]
fn the_site_is_served_and_nothing_beside_it() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("site")).unwrap();
    folder
        .call(&format!("{SERVE} --site site"))
        .fails_with(&["index.html", "web/build"]);
    folder.write("site/index.html", "The page.");
    let server = Server::start(&folder, "--site site");
    assert_eq!(server.get("/").text, "The page.");
    assert_eq!(server.get("/../data/driftfire.sqlite").status, 404);
}
