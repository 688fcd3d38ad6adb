//! The address of a server, and the links to what it holds.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::token::Token;
use crate::share::cleaned;

/// It begins with `http://` or `https://`, and ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ServerAddress(String);

impl ServerAddress {
    /// Where `driftfire serve` listens by default.
    pub const USUAL: &str = "127.0.0.1:7878";

    pub fn socket_url(&self) -> String {
        format!("{}api/socket", self.0.replacen("http", "ws", 1))
    }

    /// Returns the host's name, and the port if there is one.
    pub fn authority(&self) -> &str {
        self.0.split('/').nth(2).unwrap_or_default()
    }

    /// Whether the address leads each machine back to itself.
    pub fn is_loopback(&self) -> bool {
        let authority = self.authority();
        let port = authority
            .rsplit_once(':')
            .filter(|(_, port)| !port.ends_with(']'));
        let host = port.map_or(authority, |(host, _)| host);
        let address = host.trim_matches(['[', ']']).parse::<std::net::IpAddr>();
        host == "localhost" || address.is_ok_and(|address| address.is_loopback())
    }

    pub fn link(&self, kind: LinkKind, token: Token) -> ServerLink {
        ServerLink {
            server: self.clone(),
            kind,
            token,
        }
    }
}

impl FromStr for ServerAddress {
    type Err = &'static str;

    /// Takes an address as people type or paste it. Without a scheme, it means `http://`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = text.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = address.split_once("://").unwrap_or(("http", address));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (scheme, authority) = (scheme.to_lowercase(), authority.to_lowercase());
        let is_in_a_host = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
        let is_valid = ["http", "https"].contains(&&*scheme)
            && !authority.is_empty()
            && authority.chars().all(is_in_a_host)
            && path.chars().all(|c| c.is_ascii_graphic());
        if !is_valid {
            return Err("a server's address is like https://example.org or 127.0.0.1:7878");
        }
        let whole = format!(
            "{scheme}://{authority}/{}",
            path.trim_end_matches("index.html")
        );
        Ok(Self(format!("{}/", whole.trim_end_matches('/'))))
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<ServerAddress> for String {
    fn from(address: ServerAddress) -> Self {
        address.0
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum LinkKind {
    /// A player's or a watcher's place in a match.
    Seat,
    /// A published level, for its testers.
    Playtest,
    /// What has come back from a playtest, for its designer.
    Results,
}

/// The token is in the fragment, which a browser never sends to a server or puts in a referrer.
#[derive(Clone, Debug, PartialEq)]
pub struct ServerLink {
    pub server: ServerAddress,
    pub kind: LinkKind,
    pub token: Token,
}

impl ServerLink {
    /// Returns `None` unless the text is meant as a link to a server. The error is worded for the player.
    pub fn parse(text: &str) -> Option<Result<Self, String>> {
        const LONGEST: usize = 4096;
        let text = cleaned(Some(text).filter(|text| text.len() <= LONGEST)?);
        let (address, fragment) = text.split_once('#')?;
        let address = address.trim_start_matches(|c: char| !c.is_alphanumeric());
        let server = address.parse().ok().filter(|_| address.contains("://"))?;
        let (key, rest) = fragment.split_once('=')?;
        let &kind = LinkKind::VARIANTS
            .iter()
            .find(|kind| kind.to_string() == key)?;
        let token = rest
            .get(..Token::DIGITS)
            .and_then(|digits| digits.parse().ok());
        let damaged = "this link is cut short or has been altered; ask for it again";
        Some(
            token
                .map(|token| Self {
                    server,
                    kind,
                    token,
                })
                .ok_or(damaged.into()),
        )
    }

    /// Reads a link that must be of one kind.
    pub fn parse_as(kind: LinkKind, text: &str) -> Result<Self, String> {
        match Self::parse(text).transpose()? {
            Some(link) if link.kind == kind => Ok(link),
            _ => Err(format!("this needs a link that has `#{kind}=` in it")),
        }
    }
}

impl fmt::Display for ServerLink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}#{}={}", self.server, self.kind, self.token)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIGITS: &str = "00112233445566778899aabbccddeeff";

    #[test]
    fn a_link_is_read_as_people_paste_it() {
        let clean = format!("https://example.org/df/#seat={DIGITS}");
        for pasted in [
            format!(" <{clean}>.\n"),
            format!("(\"{clean}\")"),
            clean.replace("#seat=", "%23seat%3D"),
            clean.replace("df/", "df/index.html?from=chat"),
            clean.replace("7788", "77\r\n88"),
        ] {
            let link = ServerLink::parse(&pasted).unwrap().unwrap();
            assert_eq!(link.to_string(), clean);
            assert_eq!(link.server.socket_url(), "wss://example.org/df/api/socket");
        }
        assert!(
            ServerLink::parse(&clean[..clean.len() - 1])
                .unwrap()
                .is_err()
        );
        assert_eq!(
            ServerLink::parse("https://example.org/#level=reference"),
            None
        );
    }

    #[test]
    fn only_this_machine_s_own_names_are_loopback() {
        let is_loopback = |text: &str| text.parse::<ServerAddress>().unwrap().is_loopback();
        assert!(
            ["LocalHost", "127.0.0.1:80", "[::1]", "[::1]:80"]
                .into_iter()
                .all(is_loopback)
        );
        assert!(
            ![
                "localhost.example.org",
                "127.0.0.1.example.org:80",
                "10.0.0.1"
            ]
            .into_iter()
            .any(is_loopback)
        );
    }
}
