//! A client's requests to a server, and their answers. A request is repeated on each new connection until it is answered.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::address::ServerAddress;
use super::request::{Refused, Request, SeatRequest};
use super::socket::Socket;
use crate::level::printable;

/// This must rise whenever a client and a server could misread each other, as they do if the state or the events change.
pub const PROTOCOL: u32 = 1;

/// The first two fields never change, so any server can tell any client that its version is wrong.
#[derive(Serialize, Deserialize)]
pub struct ClientMessage {
    pub id: u64,
    pub protocol: u32,
    #[serde(default)]
    pub request: Value,
}

#[derive(Serialize, Deserialize)]
pub struct ServerMessage<Body = Value> {
    pub id: u64,
    /// The status that the answer would have over HTTP.
    pub status: u16,
    pub body: Body,
}

/// Collects the answer to one request.
pub struct Ticket<Answer> {
    id: u64,
    /// A request to follow a match has many answers.
    is_standing: bool,
    answer: PhantomData<fn() -> Answer>,
}

pub struct Connection {
    server: ServerAddress,
    socket: Socket,
    last_id: u64,
    uncollected: Vec<ServerMessage>,
}

impl Connection {
    /// Starts connecting. `wake` is called whenever there may be something to collect.
    pub fn open(server: &ServerAddress, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            server: server.clone(),
            socket: Socket::open(server.socket_url(), wake),
            last_id: 0,
            uncollected: Vec::new(),
        }
    }

    pub fn send<Answer>(&mut self, request: &Request) -> Ticket<Answer> {
        self.last_id += 1;
        let message = ClientMessage {
            id: self.last_id,
            protocol: PROTOCOL,
            request: json!(request),
        };
        self.socket.send(message.id, json!(message).to_string());
        Ticket {
            id: message.id,
            is_standing: matches!(request, Request::Seats(_, SeatRequest::Follow { .. })),
            answer: PhantomData,
        }
    }

    /// Returns the next answer to a request, if it has come.
    pub fn collect<Answer: DeserializeOwned>(
        &mut self,
        ticket: &Ticket<Answer>,
    ) -> Option<Result<Answer, Refused>> {
        // A heartbeat is not an answer, and does not parse as one.
        let received = self.socket.take_received();
        let answers = received.iter().flat_map(|text| serde_json::from_str(text));
        self.uncollected.extend(answers);
        let place = self.uncollected.iter().position(|it| it.id == ticket.id)?;
        let ServerMessage { status, body, .. } = self.uncollected.remove(place);
        if !ticket.is_standing || status != 200 {
            self.socket.forget(ticket.id);
        }
        Some(match status {
            200 => serde_json::from_value(body).map_err(|_| unreadable()),
            _ => Err(Refused::new(
                status,
                printable(body["error"].as_str().unwrap_or_default()),
            )),
        })
    }

    /// Says why the server cannot be reached, for as long as it cannot. The connection keeps trying meanwhile.
    pub fn problem(&self) -> Option<String> {
        let cause = printable(&self.socket.problem()?);
        Some(format!(
            "the server at {} cannot be reached: {cause}",
            self.server
        ))
    }
}

pub fn unreadable() -> Refused {
    let reason =
        "the server's answer cannot be read; it may be running another version of Driftfire";
    Refused::new(Refused::MALFORMED, reason)
}

/// One request on a connection of its own, which fails if the server cannot be reached.
pub struct Call<Answer> {
    connection: Connection,
    ticket: Ticket<Answer>,
}

impl<Answer: DeserializeOwned> Call<Answer> {
    pub fn start(
        server: &ServerAddress,
        request: &Request,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let mut connection = Connection::open(server, wake);
        Self {
            ticket: connection.send(request),
            connection,
        }
    }

    pub fn answer(&mut self) -> Option<Result<Answer, Refused>> {
        let problem = self.connection.problem();
        let failure = problem.map(|problem| Err(Refused::new(Refused::UNAVAILABLE, problem)));
        self.connection.collect(&self.ticket).or(failure)
    }
}
