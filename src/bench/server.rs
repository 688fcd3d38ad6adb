//! Load on a server. It runs as a process of its own, so that its memory can be read from Linux's `/proc`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::online::PROTOCOL;
use crate::rules::DiceRoller;
use crate::server::{Options, Server};

/// The benchmark starts itself again with this argument.
pub const SERVE: &str = "serve-for-benchmark";
const OPEN_MATCHES: u32 = 1000;
const SLEEPING_MATCHES: u32 = 10 * OPEN_MATCHES;
/// Before anything is measured, each match is given up to this many orders, so that they are at all stages of a battle.
const EARLIER_ORDERS: u32 = 100;
/// Each open match gives one order in this time, which makes 200 orders a second although some have ended.
const PERIOD: Duration = Duration::from_millis(4300);
const TIMED_ORDERS: u32 = 6;
const LEVEL: &str = include_str!("../../levels/billiards.ron");
const SIDES: [&str; 2] = ["Day shift", "Night shift"];

pub fn serve(folder: &Path) {
    let options = Options {
        listen: "127.0.0.1:0".into(),
        data: folder.into(),
        site: None,
        url: None,
        max_matches: 100_000,
        test_dice: None,
    };
    let server = Server::open(options).unwrap();
    println!("{}", server.address);
    server.run().unwrap();
}

struct Client(WebSocketStream<MaybeTlsStream<TcpStream>>);

/// Only the id of an update is read, so that the clients take little of the machine.
#[derive(Deserialize)]
struct Heading {
    id: Option<u64>,
}

impl Client {
    const FOLLOW: u64 = 1;
    const REQUEST: u64 = 2;

    async fn connect(url: &str) -> Self {
        Self(connect_async_with_config(url, None, true).await.unwrap().0)
    }

    async fn send(&mut self, id: u64, request: Value) -> String {
        let message = json!({"id": id, "protocol": PROTOCOL, "request": request});
        self.0
            .send(Message::text(message.to_string()))
            .await
            .unwrap();
        loop {
            let text = self.0.next().await.unwrap().unwrap().into_text().unwrap();
            if serde_json::from_str::<Heading>(&text).unwrap().id == Some(id) {
                return text.to_string();
            }
        }
    }

    async fn ask(&mut self, request: Value) -> Value {
        let mut answer: Value =
            serde_json::from_str(&self.send(Self::REQUEST, request).await).unwrap();
        assert_eq!(answer["status"], 200, "{answer}");
        answer["body"].take()
    }

    /// Makes a match under fog, and returns its tokens. The second side is the computer's in every fourth.
    async fn create(&mut self, number: u32) -> Vec<Value> {
        let level = LEVEL.replacen("version: 1,", "version: 1, fog: true,", 1);
        let second = if number.is_multiple_of(4) {
            "tactical"
        } else {
            "person"
        };
        let seats = json!({SIDES[0]: "person", SIDES[1]: second});
        let created = self
            .ask(json!({"matches": {"level": level, "seats": seats}}))
            .await;
        created["seats"]
            .as_object()
            .unwrap()
            .values()
            .cloned()
            .collect()
    }
}

struct Player {
    client: Client,
    token: Value,
    decision: Value,
}

struct OpenMatch {
    players: Vec<Player>,
    dice: DiceRoller,
}

impl Player {
    async fn ask(&mut self, request: Value) -> Value {
        self.client
            .ask(json!({"seats": [self.token, request]}))
            .await
    }
}

impl OpenMatch {
    async fn begin(url: &str, number: u32) -> Self {
        let mut players = Vec::new();
        for token in Client::connect(url).await.create(number).await {
            let mut client = Client::connect(url).await;
            client
                .send(Client::FOLLOW, json!({"seats": [token, {"follow": {}}]}))
                .await;
            players.push(Player {
                client,
                token,
                decision: json!(0),
            });
        }
        Self {
            players,
            dice: DiceRoller::new(number.into()),
        }
    }

    /// Gives a random legal order, and returns how long its answer took. Returns `None` if no person has one to give.
    async fn give_order(&mut self) -> Option<Duration> {
        for player in &mut self.players {
            let options = player.ask(json!({"options": {}})).await;
            let Some(options) = options["options"].as_array().filter(|it| !it.is_empty()) else {
                continue;
            };
            let order =
                json!({"orders": {"decision": player.decision, "order": self.dice.pick(options)}});
            let began = Instant::now();
            player.decision = player.ask(order).await["decision"].take();
            return Some(began.elapsed());
        }
        None
    }
}

/// Returns the present and the peak memory of a process, as Linux reports them.
fn memory_of(process: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let memory = status
        .lines()
        .filter(|line| line.starts_with("VmRSS") || line.starts_with("VmHWM"));
    Vec::from_iter(memory.flat_map(str::split_whitespace)).join(" ")
}

/// Has every match give its timed orders, evenly spread. It prints the times of the answers, and the server's memory.
async fn measure(title: &str, matches: Vec<OpenMatch>, server: u32) -> Vec<OpenMatch> {
    let (began, mut tasks) = (Instant::now(), JoinSet::new());
    for (number, mut game) in (0..).zip(matches) {
        tasks.spawn(async move {
            let mut times = Vec::new();
            for turn in 0..TIMED_ORDERS {
                sleep_until(began + PERIOD * turn + PERIOD * number / OPEN_MATCHES).await;
                times.extend(game.give_order().await);
            }
            (game, times)
        });
    }
    let (matches, times): (Vec<_>, Vec<_>) = tasks.join_all().await.into_iter().unzip();
    let mut times = times.concat();
    times.sort();
    println!(
        "{title}: {:.0} orders a second; median {:.1?}, 99th percentile {:.1?}, worst {:.1?}; {}",
        times.len() as f64 / began.elapsed().as_secs_f64(),
        times[times.len() / 2],
        times[times.len() * 99 / 100],
        times[times.len() - 1],
        memory_of(server)
    );
    matches
}

async fn run(url: Arc<str>, server: u32) {
    const AT_ONCE: u32 = 4;
    let mut tasks = JoinSet::new();
    for first in 0..AT_ONCE {
        let url = url.clone();
        tasks.spawn(async move {
            let mut matches = Vec::new();
            for number in (first..OPEN_MATCHES).step_by(AT_ONCE as usize) {
                let mut game = OpenMatch::begin(&url, number).await;
                for _ in 0..number % EARLIER_ORDERS {
                    game.give_order().await;
                }
                matches.push(game);
            }
            matches
        });
    }
    let matches = tasks.join_all().await.into_iter().flatten().collect();
    let matches = measure(&format!("{OPEN_MATCHES} open matches"), matches, server).await;
    let mut client = Client::connect(&url).await;
    for number in 0..SLEEPING_MATCHES {
        client.create(number).await;
    }
    println!(
        "after making {SLEEPING_MATCHES} more: {}",
        memory_of(server)
    );
    measure(&format!("and {SLEEPING_MATCHES} asleep"), matches, server).await;
}

pub fn load() {
    rlimit::increase_nofile_limit(u64::from(4 * OPEN_MATCHES)).unwrap();
    // A folder for temporary files may be in memory, which would make every write look quick.
    let program = std::env::current_exe().unwrap();
    let folder = program.with_file_name(format!("server-benchmark-{}", std::process::id()));
    let mut server = Command::new(program)
        .arg(SERVE)
        .arg(&folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut address = String::new();
    BufReader::new(server.stdout.as_mut().unwrap())
        .read_line(&mut address)
        .unwrap();
    let url = format!("ws://{}/api/socket", address.trim());
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let ending = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        runtime.block_on(run(url.into(), server.id()))
    }));
    server.kill().and_then(|()| server.wait()).unwrap();
    std::fs::remove_dir_all(folder).unwrap();
    ending.unwrap();
}
