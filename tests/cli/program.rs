//! Runs the built program in a scratch folder and reads what it prints.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_driftfire");

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/samples")
            .join(name),
    )
    .unwrap()
}

/// The working directory of every command that a test gives.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `level.ron`.
    pub fn with_level(text: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("level.ron", text);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn write_orders(&self, orders: &[&str]) {
        self.write("orders.ron", format!("[{}]", orders.join(", ")));
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `arguments` are separated by blanks.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .current_dir(&self.0)
            .args(arguments.split_whitespace());
        command
    }

    pub fn call(&self, arguments: &str) -> Reply {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs a line of `sh` in which `driftfire` is the program under test.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Reply {
        let script = format!("driftfire() {{ \"$PROGRAM\" \"$@\"; }}; {line}");
        let mut shell = Command::new("sh");
        shell
            .current_dir(&self.0)
            .env("PROGRAM", PROGRAM)
            .args(["-c", &script])
            .output()
            .unwrap()
            .into()
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Reply {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Reply {
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    pub fn log(self) -> Log {
        let mut events: Vec<Value> = self
            .text()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let state = events.pop().unwrap();
        assert_eq!(state["event"], "state");
        Log { events, state }
    }

    /// Asserts exit status 1 and an error that has all of `words`.
    #[track_caller]
    pub fn fails_with(&self, words: &[&str]) {
        assert_eq!(
            self.status,
            Some(1),
            "wanted an error with {words:?}, got:\n{}",
            self.err
        );
        for word in words {
            assert!(self.err.contains(word), "no {word:?} in:\n{}", self.err);
        }
    }
}

/// What `run --json` printed.
pub struct Log {
    pub events: Vec<Value>,
    pub state: Value,
}

impl Log {
    pub fn all(&self, event: &str) -> Vec<&Value> {
        self.events
            .iter()
            .filter(|line| line["event"] == event)
            .collect()
    }

    pub fn has(&self, event: &str) -> bool {
        !self.all(event).is_empty()
    }

    #[track_caller]
    pub fn last(&self, event: &str) -> &Value {
        let Some(line) = self.all(event).pop() else {
            panic!("no {event} in {:#?}", self.events)
        };
        line
    }

    /// One field of every event of a kind.
    pub fn numbers(&self, event: &str, field: &str) -> Vec<i64> {
        self.all(event)
            .iter()
            .map(|line| line[field].as_i64().unwrap())
            .collect()
    }

    pub fn names(&self, event: &str, field: &str) -> Vec<&str> {
        self.all(event)
            .iter()
            .map(|line| line[field].as_str().unwrap())
            .collect()
    }

    /// The damage of each hit that a combatant took.
    pub fn hits_on(&self, name: &str) -> Vec<i64> {
        let wounds = self
            .all("damage")
            .into_iter()
            .filter(|wound| wound["who"] == name);
        let hits = wounds.flat_map(|wound| wound["hits"].as_array().unwrap());
        hits.map(|hit| hit["damage"].as_i64().unwrap()).collect()
    }

    /// A combatant in the final state.
    pub fn of(&self, name: &str) -> &Value {
        self.state["combatants"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["name"] == name)
            .unwrap()
    }

    /// An object in the final state.
    pub fn object(&self, name: &str) -> &Value {
        let objects = self.state["objects"].as_array().unwrap();
        objects.iter().find(|one| one["name"] == name).unwrap()
    }

    pub fn at(&self, name: &str) -> (i64, i64) {
        pair(&self.of(name)["at"])
    }

    pub fn drift(&self, name: &str) -> (i64, i64) {
        pair(&self.of(name)["drift"])
    }

    pub fn loaded(&self, name: &str, weapon: &str) -> i64 {
        let stock = self.of(name)["ammo"].as_array().unwrap();
        stock.iter().find(|one| one["weapon"] == weapon).unwrap()["loaded"]
            .as_i64()
            .unwrap()
    }

    pub fn digest(&self) -> String {
        self.state["digest"].as_str().unwrap().into()
    }
}

pub fn pair(value: &Value) -> (i64, i64) {
    (value[0].as_i64().unwrap(), value[1].as_i64().unwrap())
}
