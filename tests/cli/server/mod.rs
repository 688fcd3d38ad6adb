//! `driftfire serve`, as a bot and a host meet it: a real process, over HTTP on loopback.

mod client;
mod durability;
mod guards;
mod matches;
mod playtests;
mod secrecy;
