//! The server that `driftfire serve` runs. It owns every match, and tells each seat only what its side knows.
//!
//! A match is stored as its [`terms`] and its list of [`action`]s, and `match_state` is the result of applying those. A
//! `room` holds a match for as long as it is awake. `service` answers requests, which `http` and `socket` carry.

mod access;
mod action;
mod computers;
mod feed;
mod follower;
mod http;
mod limits;
mod lobby;
mod match_state;
mod player;
mod playtests;
mod room;
mod rooms;
mod seat_view;
mod seats;
mod secrets;
mod service;
mod socket;
mod store;
mod terms;
#[cfg(test)]
pub mod tests;
mod turn_clock;

use std::error::Error;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use self::access::Access;
use self::rooms::Rooms;
use self::service::Service;
use self::store::Store;
use crate::online::ServerAddress;

pub struct Options {
    pub listen: String,
    pub data: PathBuf,
    /// The folder that `web/build` wrote.
    pub site: Option<PathBuf>,
    /// The address at which players reach the server, if there is a proxy in front of it.
    pub url: Option<ServerAddress>,
    pub max_matches: u32,
    /// Every match's dice come from this text, in place of the system's entropy.
    pub test_dice: Option<String>,
}

/// A server that has opened its data and taken its address.
pub struct Server {
    listener: TcpListener,
    service: Arc<Service>,
    site: Option<PathBuf>,
    pub address: SocketAddr,
    /// The file that holds the host's key, if making a match needs one.
    pub key_file: Option<PathBuf>,
}

impl Server {
    pub fn open(options: Options) -> Result<Self, Box<dyn Error>> {
        let Options {
            listen,
            data,
            site,
            url,
            ..
        } = options;
        if let Some(site) = site
            .as_ref()
            .filter(|site| !site.join("index.html").is_file())
        {
            return Err(format!(
                "--site: {} has no index.html; `web/build` makes the site",
                site.display()
            )
            .into());
        }
        let listener = TcpListener::bind(&listen)
            .map_err(|error| format!("cannot listen on {listen}: {error}"))?;
        let address = listener.local_addr()?;
        let is_public = url.is_some() || !address.ip().is_loopback();
        if is_public && options.test_dice.is_some() {
            return Err(
                "--test-dice makes the dice predictable, so it is allowed only on loopback".into(),
            );
        }
        let in_data = |error: Box<dyn Error>| format!("cannot use {}: {error}", data.display());
        let store = Store::open(&data).map_err(in_data)?;
        let key_file = is_public.then(|| data.join("host-key"));
        let key = key_file.as_deref().map(secrets::host_key).transpose();
        let service = Service {
            access: Access::new(key.map_err(|error| in_data(error.into()))?, url),
            rooms: Rooms::new(store),
            max_matches: options.max_matches,
            test_dice: options.test_dice,
        };
        Ok(Self {
            listener,
            service: Arc::new(service),
            site,
            address,
            key_file,
        })
    }

    /// Serves until the process ends. Whatever has been acknowledged is on the disk, so it can be stopped at any moment.
    pub fn run(self) -> std::io::Result<()> {
        // Each player's connection is an open file, and the usual limit is only 1,024.
        rlimit::increase_nofile_limit(2 * limits::MAX_SOCKETS as u64)?;
        computers::start(&self.service.rooms);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(limits::MAX_REQUEST_THREADS)
            .enable_all()
            .build()?;
        runtime.block_on(http::serve(self.listener, self.service, self.site))
    }
}
