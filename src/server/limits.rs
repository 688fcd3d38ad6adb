//! What one client, one level and one match may ask of the server. `docs/hosting.md` lists these.

use std::time::Duration;

use crate::level::{Level, Source};
use crate::online::Refused;

pub const MAX_REQUEST_BYTES: usize = 512 << 10;
const MAX_TEXT_BYTES: usize = 256 << 10;
const MAX_SQUARES: usize = 10_000;
const MAX_COMBATANTS: usize = 64;
const MAX_OBJECTS: usize = 256;
pub const MAX_ORDER_BYTES: usize = 1000;
pub const MAX_NOTE_CHARACTERS: usize = 1000;
pub const MAX_NOTES_OF_A_SIDE: usize = 50;
pub const CLOCK_SECONDS: std::ops::RangeInclusive<u32> = 5..=3600;

/// A match that reaches either of these ends with no winner.
pub const MAX_ORDERS: usize = 20_000;
pub const MAX_EVENTS: usize = 50_000;
/// A side that has made this many requests can only resign, so nobody can force that ending by giving idle orders.
pub const MAX_ACTIONS_OF_A_SIDE: usize = 2400;
/// Once the computer has taken this long over one decision, it only ends its actions in that match.
pub const LONGEST_DECISION: Duration = Duration::from_secs(30);

pub const MAX_REMATCHES: u32 = 50;
pub const MAX_PLAYTESTS: i64 = 1000;
pub const MAX_VERSIONS: usize = 50;
pub const MAX_MATCHES_OF_A_PLAYTEST: i64 = 2000;

pub const MAX_SOCKETS: usize = 10_000;
pub const MAX_SOCKETS_OF_A_CLIENT: usize = 64;
pub const MAX_FOLLOWS_OF_A_SOCKET: usize = 32;
pub const MAX_FOLLOWERS_OF_A_SEAT: usize = 16;
pub const MAX_REQUEST_THREADS: usize = 128;
/// No more requests than this wait for one match, so a slow match cannot take all those threads.
pub const MAX_WAITING_REQUESTS: usize = 16;

/// Checks the size and the encoding of a level or a squad, as a file's would be checked.
pub fn source(label: &str, text: &str) -> Result<Source, Refused> {
    let reason = format!(
        "{label} is too large: the limit on a server is {} KiB",
        MAX_TEXT_BYTES >> 10
    );
    Refused::unless(text.len() <= MAX_TEXT_BYTES, Refused::TOO_LARGE, reason)?;
    Source::decode(label, text.as_bytes()).map_err(|error| Refused::new(Refused::ILLEGAL, error))
}

/// Reads a stranger's level, which must be small enough for each of its orders to be quick.
pub fn read_level(text: &str) -> Result<Level, Refused> {
    let loaded = source("the level", text)?.load_document(&[], &[]);
    let (level, _) = loaded.map_err(|problems| Refused::new(Refused::ILLEGAL, problems))?;
    let sizes = [
        ("squares", level.map.square_count(), MAX_SQUARES),
        ("combatants", level.combatants.len(), MAX_COMBATANTS),
        ("objects", level.objects.len(), MAX_OBJECTS),
    ];
    for (things, count, most) in sizes {
        let reason = format!("the level has {count} {things}, and the limit on a server is {most}");
        Refused::unless(count <= most, Refused::TOO_LARGE, reason)?;
    }
    Ok(level)
}
