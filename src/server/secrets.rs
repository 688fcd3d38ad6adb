//! Hashes of tokens, tokens that follow from others, and the host's key.

use std::io;
use std::path::Path;

use ring::digest::{SHA256, digest};

use crate::files;
use crate::online::Token;

pub type Hash = [u8; 32];

pub fn hash(text: &str) -> Hash {
    let hashed = digest(&SHA256, text.as_bytes());
    hashed.as_ref().try_into().expect("SHA-256 gives 32 bytes")
}

/// The database holds only this, so a copy of the database gives nobody a seat.
pub fn token_hash(token: Token) -> Hash {
    hash(&token.to_string())
}

/// Returns a token that only the holder of another can work out. A repeated request therefore gets the same answer.
pub fn derived(token: Token, purpose: &str) -> Token {
    let hashed = hash(&format!("{purpose} {token}"));
    Token::from_bytes(*hashed.first_chunk().expect("a hash is longer than a token"))
}

/// Reads the host's key, after making one up if there is none.
pub fn host_key(path: &Path) -> io::Result<String> {
    if !path.exists() {
        files::write_atomically(path, &format!("{}\n", Token::random()))?;
        keep_private(path)?;
    }
    let text = std::fs::read_to_string(path)?;
    let key = text.trim_start_matches('\u{feff}').trim();
    match key.len() >= 16 {
        true => Ok(key.into()),
        false => Err(io::Error::other(
            "the key in host-key must have at least 16 characters",
        )),
    }
}

/// Keeps the other users of this machine from reading a file.
pub fn keep_private(path: &Path) -> io::Result<()> {
    let permissions = std::fs::metadata(path)?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        std::fs::Permissions::from_mode(permissions.mode() & 0o700)
    };
    std::fs::set_permissions(path, permissions)
}
