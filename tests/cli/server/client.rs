//! A server in a scratch folder, and a plain client of it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::program::Folder;

/// Ada acts first and Bo second, once each a round. One hit from Ada's gun puts Bo out.
pub const DUEL: &str = include_str!("../../duel.ron");
pub const FIRE: &str = r#"Fire(target: "Bo", weapon: "gun")"#;
pub const SERVE: &str = "serve --listen 127.0.0.1:0 --data data";

/// The duel, in which Bo is never asked to defend.
pub fn quick_duel() -> String {
    DUEL.replace("hp: 20", "hp: 20, reaction: Never")
}

pub struct Server {
    process: Child,
    pub client: Client,
}

#[derive(Clone)]
pub struct Client {
    pub address: String,
    /// How long the client waits for an answer.
    pub timeout: Duration,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: String,
    pub text: String,
}

#[derive(Clone)]
pub struct Seat {
    pub client: Client,
    pub token: String,
}

impl Server {
    pub fn start(folder: &Folder, flags: &str) -> Self {
        Self::run(folder.command(&format!("{SERVE} {flags}")))
    }

    pub fn run(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line
            .trim()
            .strip_prefix("http://")
            .expect("its first line is its address")
            .into();
        let timeout = Duration::from_secs(60);
        Self {
            process,
            client: Client { address, timeout },
        }
    }

    /// Kills the server, and returns what it wrote to a piped `stderr`.
    #[cfg(unix)]
    pub fn errors(mut self) -> String {
        let mut stderr = self.process.stderr.take().unwrap();
        drop(self);
        let mut text = String::new();
        stderr.read_to_string(&mut text).unwrap();
        text
    }
}

/// This is `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        self.process
            .kill()
            .and_then(|()| self.process.wait())
            .unwrap();
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Client {
    fn connect(&self) -> io::Result<TcpStream> {
        let stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(self.timeout))?;
        Ok(stream)
    }

    /// `headers` are whole lines, and take the place of the usual `Host`.
    pub fn try_request(&self, line: &str, headers: &str, body: &str) -> io::Result<Answer> {
        let mut stream = self.connect()?;
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let length = body.len();
        let request =
            format!("{line} HTTP/1.0\r\n{host}{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes())?;
        let mut text = String::new();
        stream.read_to_string(&mut text)?;
        let (headers, text) = text
            .split_once("\r\n\r\n")
            .ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(Answer {
            status: headers[9..12].parse().unwrap(),
            headers: headers.into(),
            text: text.into(),
        })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.try_request(&format!("GET {path}"), "", "").unwrap()
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.try_request(&format!("POST {path}"), "", &body.to_string())
            .unwrap()
    }

    pub fn seat(&self, token: &Value) -> Seat {
        Seat {
            client: self.clone(),
            token: token.as_str().unwrap().into(),
        }
    }

    /// Makes a match, and returns its seats in the order of their sides' names here.
    #[track_caller]
    pub fn seats<const N: usize>(&self, mut request: Value, sides: [&str; N]) -> [Seat; N] {
        for side in sides {
            request["seats"][side] = json!("person");
        }
        let created = self.post("/api/matches", &request).json();
        sides.map(|side| self.seat(&created["seats"][side]))
    }

    #[track_caller]
    pub fn red_and_blue(&self, level: &str) -> [Seat; 2] {
        self.seats(json!({"level": level}), ["Red", "Blue"])
    }

    pub fn socket(&self) -> Socket {
        let stream = self.connect().unwrap();
        let url = format!("ws://{}/api/socket", self.address);
        Socket(tungstenite::client(url, stream).unwrap().0)
    }
}

impl Answer {
    #[track_caller]
    pub fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn is_refused(&self, status: u16, words: &str) {
        assert!(
            self.status == status && self.text.contains(words),
            "wanted {status} with {words:?}, got {self:?}"
        );
    }
}

impl Seat {
    pub fn get(&self, rest: &str) -> Answer {
        self.client.get(&format!("/api/seats/{}{rest}", self.token))
    }

    pub fn post(&self, request: &str, body: Value) -> Answer {
        self.client
            .post(&format!("/api/seats/{}/{request}", self.token), &body)
    }

    #[track_caller]
    pub fn look(&self) -> Value {
        self.get("").json()
    }

    pub fn try_order(&self, order: &str) -> Answer {
        self.post(
            "orders",
            json!({"decision": self.look()["decision"], "order": order}),
        )
    }

    #[track_caller]
    pub fn order(&self, order: &str) {
        self.try_order(order).json();
    }

    /// Swaps the invitation for a token that is made from it.
    pub fn claimed(&self) -> Self {
        let private: String = self.token.chars().rev().collect();
        self.client
            .seat(&self.post("claim", json!({"token": private})).json()["token"])
    }

    /// The deadline only keeps a failure from hanging.
    #[track_caller]
    pub fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let look = self.look();
            if holds(&look) {
                return look;
            }
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "gave up at {look}"
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until it is the seat's turn, or the match is over.
    #[track_caller]
    pub fn next_turn(&self) -> Value {
        self.until(|look| look["yours"] == true || look["over"] == true)
    }

    pub fn follow(&self) -> Socket {
        let mut socket = self.client.socket();
        socket.send(
            &json!({"id": 1, "protocol": 1, "request": {"seats": [self.token, {"follow": {}}]}})
                .to_string(),
        );
        socket
    }
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    /// Returns the next message that is not a heartbeat.
    pub fn text(&mut self) -> String {
        loop {
            let text = self.0.read().unwrap().into_text().unwrap();
            if text != "{}" {
                return text.to_string();
            }
        }
    }

    pub fn json(&mut self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }
}

pub fn event_kinds(look: &Value) -> Vec<&str> {
    let events = look["events"].as_array().unwrap().iter();
    events
        .map(|event| event["event"].as_str().unwrap())
        .collect()
}

/// Returns a combatant in a seat's view, or null.
pub fn combatant<'a>(look: &'a Value, name: &str) -> &'a Value {
    let mut combatants = look["view"]["combatants"].as_array().unwrap().iter();
    combatants
        .find(|one| one["name"] == name)
        .unwrap_or(&Value::Null)
}
