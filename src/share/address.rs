//! The text of a link: the site, and the fragment as people paste it.

use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::error::{ShareError, VERSION};
use crate::level::Source;

pub const SHARE_KEY: &str = "share=";
/// A share file begins with this sentence, and has its fragment on the next line.
pub const FILE_HEADING: &str = "This is a Driftfire share file.";
/// A link is held to the limit of any file, so that every link also fits in a share file.
const MAX_LINK_BYTES: usize = Source::MAX_BYTES;

/// The address at which the game can be played, without a fragment.
#[derive(Clone, Debug)]
pub struct Site(String);

impl FromStr for Site {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = text.trim().split('#').next().unwrap_or_default();
        let is_one_word = !address.contains(|c: char| c.is_whitespace() || c.is_control());
        if is_one_word && after_scheme(address).is_some_and(|rest| !rest.is_empty()) {
            Ok(Self(address.into()))
        } else {
            Err("a site is an address that begins with https:// or http://, and has no spaces")
        }
    }
}

impl Site {
    pub fn with_fragment(&self, fragment: &str) -> String {
        format!("{}{fragment}", self.0)
    }
}

fn after_scheme(address: &str) -> Option<&str> {
    let (scheme, rest) = address.split_once("://")?;
    matches!(&*scheme.to_ascii_lowercase(), "http" | "https").then_some(rest)
}

pub enum Fragment {
    BuiltIn {
        name: String,
        seed: Option<u64>,
    },
    /// The compressed contents, and whatever was pasted after them.
    Compressed(String),
}

/// Undoes what mail and chat programs do to a link.
pub fn cleaned(text: &str) -> String {
    let is_added =
        |c: char| c.is_whitespace() || matches!(c, '<' | '>' | '\u{ad}' | '\u{200b}' | '\u{feff}');
    let mut text = text.replace(is_added, "");
    // A link that has been forwarded may be encoded twice.
    for _ in 0..2 {
        text = percent_decode_str(&text)
            .decode_utf8_lossy()
            .replace(is_added, "");
    }
    text.replace("&amp;", "&")
}

/// Returns what follows the `#` of a link or a share file. Returns `None` for any other text, even if it quotes a link.
fn fragment_in(text: &str) -> Option<String> {
    let text = cleaned(text);
    let (before, fragment) = text.split_once('#').unwrap_or((&text, ""));
    let before = before.trim_start_matches(['(', '[', '"', '\'', '`', '“', '‘']);
    let is_address = after_scheme(before).is_some() || before.starts_with(&cleaned(FILE_HEADING));
    let is_code = before.starts_with('/') || before.contains(['(', '{', '"', ',']);
    let has_known_key = [SHARE_KEY, "level=", "seed="]
        .iter()
        .any(|key| fragment.starts_with(key));
    // A RON file may begin with `#![enable(…)]`.
    let is_bare_fragment = text.starts_with('#') && !fragment.contains('(');
    (is_address || is_bare_fragment || (has_known_key && !is_code)).then(|| fragment.into())
}

/// Returns whether a text is meant as a link or a share file, even if it is damaged.
pub fn is_link(text: &str) -> bool {
    /// The address and the beginning of the fragment are within this many bytes.
    const OPENING: usize = 4096;
    fragment_in(&text[..text.floor_char_boundary(OPENING)]).is_some()
}

pub fn check_length(text: &str) -> Result<(), ShareError> {
    match text.len() > MAX_LINK_BYTES {
        true => Err(ShareError::over(MAX_LINK_BYTES, "of text")),
        false => Ok(()),
    }
}

impl Fragment {
    pub fn parse(text: &str) -> Result<Self, ShareError> {
        check_length(text)?;
        let fragment = fragment_in(text).ok_or(ShareError::Empty)?;
        match fragment.strip_prefix(SHARE_KEY) {
            Some(rest) => Self::compressed(rest),
            None => Self::built_in(&fragment),
        }
    }

    fn compressed(text: &str) -> Result<Self, ShareError> {
        let (version, data) = text.split_once('.').unwrap_or((text, ""));
        match version.parse() {
            Ok(VERSION) => Ok(Self::Compressed(data.into())),
            Ok(newer) if newer > VERSION => Err(ShareError::Newer(newer)),
            _ if text.is_empty() => Err(ShareError::CutOff),
            _ => Err(ShareError::damaged("its version cannot be read")),
        }
    }

    fn built_in(text: &str) -> Result<Self, ShareError> {
        let text = text.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '=');
        let value = |key| text.split('&').find_map(|part| part.strip_prefix(key));
        let name = value("level=").ok_or(ShareError::Empty)?;
        let seed = value("seed=").map(str::parse).transpose().map_err(|_| {
            let most = u64::MAX;
            ShareError::damaged(format!("a seed is a whole number from 0 to {most}"))
        })?;
        Ok(Self::BuiltIn {
            name: name.into(),
            seed,
        })
    }
}
