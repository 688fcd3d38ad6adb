//! A WebSocket on a thread of its own.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Message;

/// A server sends something more often than this, so a longer silence means that the connection is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(45);
const LONGEST_CONNECTING: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub fn random_bytes<const N: usize>() -> [u8; N] {
    use ring::rand::{SecureRandom, SystemRandom};
    let mut bytes = [0; N];
    (SystemRandom::new().fill(&mut bytes)).expect("every system has secure random numbers");
    bytes
}

#[derive(Default)]
struct Mailbox {
    /// The messages that are sent on every new connection, by their ids.
    standing: BTreeMap<u64, String>,
    received: Vec<String>,
    problem: Option<String>,
}

#[derive(Clone, Default)]
struct SharedMailbox(Arc<Mutex<Mailbox>>);

impl SharedMailbox {
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The connection is closed when this is dropped.
pub struct Socket {
    mailbox: SharedMailbox,
    /// Tells the thread that there is more to send.
    bell: UnboundedSender<()>,
}

impl Socket {
    /// Starts connecting. `wake` is called whenever a message arrives, and whenever the connection is made or lost.
    pub fn open(url: String, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let mailbox = SharedMailbox::default();
        let (bell, mut rings) = unbounded_channel();
        let shared = mailbox.clone();
        let stay_connected = async move {
            let mut pause = FIRST_PAUSE;
            while !rings.is_closed() {
                let began = tokio::time::Instant::now();
                let Err(problem) = converse(&url, &shared, &mut rings, &wake).await else {
                    break;
                };
                shared.lock().problem = Some(problem.to_string());
                wake();
                pause = if began.elapsed() > LONGEST_PAUSE {
                    FIRST_PAUSE
                } else {
                    pause
                };
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(2 * pause);
            }
        };
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build();
            (runtime.expect("a thread can have a runtime")).block_on(stay_connected);
        });
        Self { mailbox, bell }
    }

    /// Sends a message now, and again on every new connection until it is forgotten. Each id must be higher than the last.
    pub fn send(&self, id: u64, message: String) {
        self.mailbox.lock().standing.insert(id, message);
        // The thread runs for as long as the bell exists.
        let _ = self.bell.send(());
    }

    pub fn forget(&self, id: u64) {
        self.mailbox.lock().standing.remove(&id);
    }

    pub fn take_received(&self) -> Vec<String> {
        std::mem::take(&mut self.mailbox.lock().received)
    }

    /// Says why there is no connection, if the last one failed or was lost.
    pub fn problem(&self) -> Option<String> {
        self.mailbox.lock().problem.clone()
    }
}

/// Runs one connection. It ends without an error only once the [`Socket`] has been dropped.
async fn converse(
    url: &str,
    mailbox: &SharedMailbox,
    rings: &mut UnboundedReceiver<()>,
    wake: &impl Fn(),
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let connecting = timeout(
        LONGEST_CONNECTING,
        connect_async_with_config(url, None, true),
    );
    let (mut stream, _) = connecting.await.map_err(|_| "it does not answer")??;
    mailbox.lock().problem = None;
    wake();
    let mut first_unsent = 0;
    loop {
        let unsent: Vec<_> = (mailbox.lock().standing.range(first_unsent..))
            .map(|(&id, message)| (id, Message::text(message)))
            .collect();
        for (id, message) in unsent {
            stream.send(message).await?;
            first_unsent = id + 1;
        }
        tokio::select! {
            ring = rings.recv() => if ring.is_none() {
                return Ok(());
            },
            next = timeout(LONGEST_SILENCE, stream.next()) => {
                let next = next.map_err(|_| "it has stopped answering")?;
                if let Message::Text(text) = next.ok_or("it closed the connection")?? {
                    mailbox.lock().received.push(text.to_string());
                    wake();
                }
            }
        }
    }
}
