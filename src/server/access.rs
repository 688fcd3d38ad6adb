//! Who may use the server, and how often.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::{limits, secrets};
use crate::online::{Refused, ServerAddress};

/// Where a request came from.
#[derive(Clone)]
pub struct Caller {
    client: IpAddr,
    /// The address that links for this caller begin with.
    pub server: ServerAddress,
}

pub struct Access {
    /// A server that others can reach has this.
    key: Option<secrets::Hash>,
    url: Option<ServerAddress>,
    requests: Rate<IpAddr>,
    creations: Rate<IpAddr>,
    seats: Rate<secrets::Hash>,
    /// Each open socket holds a clone of its client's entry.
    sockets: Mutex<HashMap<IpAddr, Arc<()>>>,
}

/// Counts against the limits on sockets until it is dropped.
pub type SocketPermit = Arc<()>;

struct Rate<Key: Clone + Eq + Hash>(DefaultKeyedRateLimiter<Key>);

impl<Key: Clone + Eq + Hash> Rate<Key> {
    fn new(each_second: u32, burst: u32) -> Self {
        let [rate, burst] =
            [each_second, burst].map(|it| NonZeroU32::new(it).expect("a rate is above 0"));
        Self(RateLimiter::keyed(
            Quota::per_second(rate).allow_burst(burst),
        ))
    }

    fn take(&self, key: &Key) -> Result<(), Refused> {
        const FORGET_ABOVE: usize = 50_000;
        if self.0.len() > FORGET_ABOVE {
            self.0.retain_recent();
        }
        let reason = "these requests are too frequent; wait a moment, and then try again";
        Refused::unless(self.0.check_key(key).is_ok(), Refused::TOO_MANY, reason)
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let last = headers.get_all(name).iter().next_back()?;
    Some(last.to_str().unwrap_or_default())
}

impl Access {
    pub fn new(key: Option<String>, url: Option<ServerAddress>) -> Self {
        // On loopback every client has the same address.
        let (requests, creations) = match key {
            Some(_) => (Rate::new(100, 500), Rate::new(1, 30)),
            None => (Rate::new(10_000, 20_000), Rate::new(1000, 20_000)),
        };
        Self {
            key: key.as_deref().map(secrets::hash),
            url,
            requests,
            creations,
            seats: Rate::new(200, 1000),
            sockets: Mutex::default(),
        }
    }

    /// Refuses a request that another site's page has made.
    pub fn admit(&self, peer: IpAddr, headers: &HeaderMap) -> Result<Caller, Refused> {
        let host = header(headers, "host").and_then(|host| host.parse::<ServerAddress>().ok());
        let host = host.ok_or(Refused::new(
            Refused::MALFORMED,
            "the request has no valid Host header",
        ))?;
        // Another site can point its own name at this machine, and its pages then have the same origin as the server.
        let reason = "this server answers only to localhost; behind a proxy, start it with --url";
        Refused::unless(
            self.key.is_some() || host.is_loopback(),
            Refused::FORBIDDEN,
            reason,
        )?;
        let server = self.url.clone().unwrap_or(host.clone());
        let is_ours = |origin: &str| {
            let origin = origin.parse::<ServerAddress>();
            origin.is_ok_and(|origin| {
                [&host, &server]
                    .iter()
                    .any(|it| it.authority() == origin.authority())
            })
        };
        let is_from_own_page = header(headers, "origin").is_none_or(is_ours)
            && header(headers, "sec-fetch-site")
                .is_none_or(|site| ["same-origin", "none"].contains(&site));
        let reason = "a page of another site cannot use this server; open the game at the server's own address";
        Refused::unless(is_from_own_page, Refused::FORBIDDEN, reason)?;
        Ok(Caller {
            client: self.client(peer, headers),
            server,
        })
    }

    /// Returns the address that a client's limits are counted under.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        // A proxy on this machine puts the client's address last. Anything before that came from the client.
        let is_proxied = self.url.is_some() && peer.to_canonical().is_loopback();
        let forwarded = header(headers, "x-forwarded-for").filter(|_| is_proxied);
        let forwarded = forwarded.and_then(|list| list.rsplit(',').next()?.trim().parse().ok());
        match forwarded.unwrap_or(peer).to_canonical() {
            // One customer has every address that shares the first 64 bits.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }

    pub fn count_request(&self, caller: &Caller) -> Result<(), Refused> {
        self.requests.take(&caller.client)
    }

    pub fn count_creation(&self, caller: &Caller) -> Result<(), Refused> {
        self.creations.take(&caller.client)
    }

    pub fn count_for_seat(&self, token: &secrets::Hash) -> Result<(), Refused> {
        self.seats.take(token)
    }

    pub fn check_key(&self, given: Option<&str>) -> Result<(), Refused> {
        let given = given.map(|key| secrets::hash(key.trim()));
        let reason = "this server needs its host's key for that, which is in the file host-key in its data folder";
        Refused::unless(
            self.key.is_none() || self.key == given,
            Refused::NEEDS_KEY,
            reason,
        )
    }

    pub fn open_socket(&self, caller: &Caller) -> Result<SocketPermit, Refused> {
        let open = |entry: &SocketPermit| Arc::strong_count(entry) - 1;
        let mut sockets = self.sockets.lock().unwrap_or_else(PoisonError::into_inner);
        sockets.retain(|_, entry| open(entry) > 0);
        let total: usize = sockets.values().map(open).sum();
        let own = sockets.entry(caller.client).or_default();
        let has_room = total < limits::MAX_SOCKETS
            && (self.key.is_none() || open(own) < limits::MAX_SOCKETS_OF_A_CLIENT);
        Refused::unless(has_room, Refused::TOO_MANY, "too many connections are open")?;
        Ok(own.clone())
    }
}
