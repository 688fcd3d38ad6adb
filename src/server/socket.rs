//! A WebSocket, which carries the same requests as HTTP and can also follow matches.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use serde_json::Value;
use tokio::sync::mpsc::channel;
use tokio::time::{Instant, interval_at, timeout};

use super::access::Caller;
use super::follower::ReplyTo;
use super::limits;
use super::service::Service;
use crate::online::{ClientMessage, PROTOCOL, Refused};

/// An empty object is sent this often, so that a proxy keeps the connection and the client can tell that it is alive.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// A client that reads nothing for this long is dropped.
const LONGEST_SEND: Duration = Duration::from_secs(30);
const QUEUED_UPDATES: usize = 32;

pub fn open(
    service: Arc<Service>,
    caller: Caller,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refused> {
    let permit = service.access.open_socket(&caller)?;
    let upgrade = upgrade
        // The usual buffers take 128 KiB each, which thousands of connections cannot afford.
        .read_buffer_size(4096)
        .write_buffer_size(0)
        .max_message_size(limits::MAX_REQUEST_BYTES)
        .max_frame_size(limits::MAX_REQUEST_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        converse(socket, service, caller).await;
        drop(permit);
    }))
}

fn check_protocol(theirs: u32) -> Result<(), Refused> {
    let advice = match theirs < PROTOCOL {
        true => {
            "your Driftfire is older than this server's; reload the page, open the link in a browser, or install the new release"
        }
        false => {
            "your Driftfire is newer than this server's; open the link in a browser, or ask the host to upgrade"
        }
    };
    Refused::unless(theirs == PROTOCOL, Refused::OTHER_VERSION, advice)
}

/// Answers requests one at a time, in order, until the connection ends.
async fn converse(mut socket: WebSocket, service: Arc<Service>, caller: Caller) -> Option<()> {
    let (outbox, mut updates) = channel(QUEUED_UPDATES);
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    let mut follows = 0;
    loop {
        let text = tokio::select! {
            biased;
            update = updates.recv() => update?,
            _ = heartbeat.tick() => "{}".into(),
            message = socket.recv() => {
                let Message::Text(text) = message?.ok()? else { continue };
                let message: Option<ClientMessage> = serde_json::from_str(&text).ok();
                let reply_to = ReplyTo {
                    id: message.as_ref().map_or(0, |message| message.id),
                    outbox: outbox.clone(),
                };
                let may_follow = follows < limits::MAX_FOLLOWS_OF_A_SOCKET;
                match answer(&service, &caller, message, may_follow.then(|| reply_to.clone())).await {
                    Ok(Value::Null) => {
                        follows += 1;
                        continue;
                    }
                    answer => reply_to.message(answer),
                }
            }
        };
        timeout(LONGEST_SEND, socket.send(Message::text(text)))
            .await
            .ok()?
            .ok()?;
    }
}

async fn answer(
    service: &Arc<Service>,
    caller: &Caller,
    message: Option<ClientMessage>,
    reply_to: Option<ReplyTo>,
) -> Result<Value, Refused> {
    service.access.count_request(caller)?;
    let message = message.ok_or(Refused::new(
        Refused::MALFORMED,
        "a message is JSON with `id`, `protocol` and `request`",
    ))?;
    check_protocol(message.protocol)?;
    service
        .clone()
        .answer(caller.clone(), message.request, reply_to)
        .await
}
