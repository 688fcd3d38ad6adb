//! The real window as a client of a real server.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::desktop::{Desktop, PROGRAM};

const INVITE: (i32, i32) = (962, 646);
const SERVER_FIELD: (i32, i32) = (700, 431);
const MAKE_THE_MATCH: (i32, i32) = (450, 471);

/// A process that is killed when the test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and Python"]
fn the_window_invites_a_bot_and_plays_it_to_the_end_under_fog() {
    let mut desktop = Desktop::new();
    let mut serve = desktop.command(PROGRAM);
    serve
        .args(["serve", "--listen", "127.0.0.1:0"])
        .stdout(Stdio::piped());
    let mut server = Running(serve.spawn().unwrap());
    let mut address = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap())
        .read_line(&mut address)
        .unwrap();

    // The battle is a draw after three rounds if the bot stays out of sight.
    let level = include_str!("../fog_duel.ron").replace("fog: true", "fog: true, round_limit: 3");
    fs::write(desktop.levels().join("duel.ron"), level).unwrap();
    desktop.launch(&[]);
    desktop.click((196, 254));
    desktop.wait_for_title("choose a battle");
    for place in [(100, 77), INVITE, SERVER_FIELD] {
        desktop.click(place);
    }
    desktop.keys(&["ctrl+a"]);
    desktop.xdotool(&["type", "--delay", "100", address.trim()]);
    desktop.click(MAKE_THE_MATCH);
    desktop.wait_for_title("Fog duel: lobby");

    let copied = desktop
        .command("xclip")
        .args(["-o", "-selection", "clipboard"])
        .output();
    let mut bot = desktop.command("python3");
    bot.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/bot.py"));
    bot.arg(String::from_utf8(copied.unwrap().stdout).unwrap())
        .stdout(Stdio::piped());
    let mut bot = Running(bot.spawn().unwrap());
    desktop.keys(&["Return"]);
    desktop.wait_for_title("round 1: Ada to decide");
    desktop.keys(&["space"]);
    desktop.wait_for_title("round 2: Ada to decide");
    // From the north row Ada sees nearly everywhere. She fires if she sees Bo, and otherwise ends her action.
    desktop.keys(&["Up", "Up", "Return"]);
    desktop.wait("the match is over", || {
        let is_deciding = || desktop.title().contains("Ada to decide");
        for keys in [&["e", "Return"][..], &["space"]] {
            if is_deciding() {
                desktop.keys(keys);
            }
        }
        ["wins", "draw"]
            .iter()
            .any(|word| desktop.title().to_lowercase().contains(word))
    });
    let winners = if desktop.title().contains("Red wins") {
        r#"["Red"]"#
    } else {
        "[]"
    };
    let last_line = BufReader::new(bot.0.stdout.as_mut().unwrap())
        .lines()
        .last();
    assert_eq!(
        last_line.unwrap().unwrap(),
        format!("The match is over. Winners: {winners}")
    );
}
