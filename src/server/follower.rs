//! A connection that is sent an update whenever its side learns something, and at no other time.

use serde::Serialize;
use serde_json::json;
use tokio::sync::mpsc::Sender;

use super::seat_view::{LevelVersion, SeatView};
use super::secrets::Hash;
use super::store::SeatRow;
use crate::battle::SideKnowledge;
use crate::online::{Refused, SeatStatus, SeatUpdate, ServerMessage};

/// Where the answers to one request on a WebSocket go.
#[derive(Clone)]
pub struct ReplyTo {
    pub id: u64,
    pub outbox: Sender<String>,
}

impl ReplyTo {
    pub fn message(&self, answer: Result<impl Serialize, Refused>) -> String {
        let id = self.id;
        let text = match answer {
            Ok(body) => serde_json::to_string(&ServerMessage {
                id,
                status: 200,
                body,
            }),
            Err(Refused { status, reason }) => {
                let body = json!({"error": reason});
                serde_json::to_string(&ServerMessage { id, status, body })
            }
        };
        text.expect("it is plain data")
    }
}

pub struct Follower {
    pub token: Hash,
    pub seat: SeatRow,
    reply_to: ReplyTo,
    is_brief: bool,
    told: Option<Told>,
    /// Whether the connection's queue was full when it last had something to be told.
    pub is_behind: bool,
}

/// What a follower has been sent so far.
#[derive(PartialEq)]
struct Told {
    status: SeatStatus,
    events: usize,
    knowledge: Option<SideKnowledge>,
    level: Option<LevelVersion>,
}

impl Follower {
    pub fn new(token: Hash, seat: SeatRow, reply_to: ReplyTo, is_brief: bool) -> Self {
        Self {
            token,
            seat,
            reply_to,
            is_brief,
            told: None,
            is_behind: false,
        }
    }

    pub fn has_gone(&self) -> bool {
        self.reply_to.outbox.is_closed()
    }

    /// Whether it shows the battle, and not just whose turn it is.
    pub fn is_in_battle(&self) -> bool {
        !self.is_brief
    }

    pub fn dismiss(self, why: Refused) {
        // If the queue is full, the client finds out at its next request.
        let _ = self
            .reply_to
            .outbox
            .try_send(self.reply_to.message(Err::<(), _>(why)));
    }

    pub fn bring_up_to_date(&mut self, view: &SeatView) {
        let is_full = !self.is_brief;
        let status = view.status();
        let now = Told {
            // The passing of time is no news.
            status: SeatStatus {
                seconds_left: status.seconds_left.map(|_| 0),
                ..status.clone()
            },
            events: if is_full { view.event_count() } else { 0 },
            knowledge: is_full.then(|| view.knowledge()).flatten(),
            level: is_full.then(|| view.level_version()),
        };
        let before = self.told.as_ref();
        if before == Some(&now) {
            return;
        }
        let Ok(room_in_queue) = self.reply_to.outbox.try_reserve() else {
            self.is_behind = true;
            return;
        };
        let after = before.map_or(0, |told| told.events);
        let has_new_level = is_full && before.is_none_or(|told| told.level != now.level);
        let update = has_new_level
            .then(|| view.level())
            .transpose()
            .map(|level| SeatUpdate {
                status,
                after,
                events: if is_full {
                    view.events_after(after)
                } else {
                    Vec::new()
                },
                knowledge: now.knowledge.clone(),
                level,
                recap: (is_full && before.is_none())
                    .then(|| view.recap())
                    .flatten(),
            });
        room_in_queue.send(self.reply_to.message(update));
        (self.told, self.is_behind) = (Some(now), false);
    }
}
