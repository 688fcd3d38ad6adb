//! Battles and saves that the first release recorded, which every later one must play the same.
//!
//! In `tests/samples/release-1`, `LEVEL.ron` has the orders of a battle on that built-in level, and
//! `LEVEL.json` the events and the last state that commit 36ef185 printed for them.
//! `LEVEL.save` was saved part of the way through, and `LEVEL.rest.ron` has the orders that were left.

use serde_json::Value;

use crate::program::{Folder, sample};

/// Each level, and the arguments that its battle was played with.
const BATTLES: [(&str, &str); 4] = [
    ("reference", "--seed 284 --set gravity=0"),
    ("blackout", "--seed 0"),
    ("spindle", "--seed 288 --set fog=true"),
    ("menagerie", "--seed 36"),
];

/// The built-in level has changed, so `LEVEL.level.ron` has it as it was released.
const REWORKED: &str = "menagerie";

/// The digest is of the state as a version stores it, so it is no part of the promise.
/// Nor are `winners`, which the first release did not print.
fn lines(text: &str) -> Vec<Value> {
    let as_promised = |line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        let fields = line.as_object_mut().unwrap();
        if fields["event"] == "state" {
            fields.remove("digest");
            fields.remove("winners");
        }
        line
    };
    text.lines().map(as_promised).collect()
}

fn recorded(level: &str) -> Vec<Value> {
    lines(str::from_utf8(&sample(&format!("release-1/{level}.json"))).unwrap())
}

fn folder_with(names: &[String]) -> Folder {
    let folder = Folder::new();
    for name in names {
        folder.write(name, sample(&format!("release-1/{name}")));
    }
    folder
}

#[test]
fn the_same_seed_and_orders_give_the_same_events() {
    for (level, arguments) in BATTLES {
        let kept = (level == REWORKED).then(|| format!("{level}.level.ron"));
        let folder = folder_with(&Vec::from_iter(
            kept.iter().cloned().chain([format!("{level}.ron")]),
        ));
        let source = kept.as_deref().unwrap_or(level);
        let reply = folder.call(&format!(
            "run {source} {arguments} --orders {level}.ron --json"
        ));
        assert_eq!(lines(&reply.text()), recorded(level), "{level}");
    }
}

#[test]
fn a_save_goes_on_as_the_battle_did() {
    for (level, _) in BATTLES {
        let folder = folder_with(&[format!("{level}.save"), format!("{level}.rest.ron")]);
        let reply = folder.call(&format!(
            "run {level}.save --orders {level}.rest.ron --json"
        ));
        assert_eq!(lines(&reply.text()), recorded(level), "{level}");
    }
}
