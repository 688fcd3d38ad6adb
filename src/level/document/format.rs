//! Defines the kinds of RON file, and checks how each must begin.

use super::node::{Node, Shape};
use super::reader::Reader;
use super::text::suggestion;
use crate::rules::field::choice;

choice!(Format {
    Level,
    Pack,
    Squad,
    Voyage
});

impl Format {
    /// Every format is still at its first version.
    pub const VERSION: i32 = 1;

    /// Returns the format that a document declares.
    pub fn of(document: &Node) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|format| format.word() == document.text)
    }

    pub fn noun(self) -> String {
        self.word().to_lowercase()
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Level => "play it with `driftfire play`",
            Self::Pack => "lay it over one with --with, or open it with `driftfire edit`",
            Self::Squad => "give it to a side with --squad",
            Self::Voyage => "try it with `driftfire voyage`",
        }
    }

    /// Checks that a document has this format and a readable version. If it does not, reporting its
    /// other problems would only be noise.
    pub fn check_header(self, reader: &mut Reader, document: &Node) -> bool {
        let noun = self.noun();
        let word = self.word();
        if document.shape != Shape::Record {
            let cause = format!("a {noun} is written as {word}(version: 1, name: …)");
            reader.report(&document.origin, cause);
            return false;
        }
        if let Some(other) = Self::of(document).filter(|&other| other != self) {
            let advice = other.advice();
            let cause = format!("this is a {}, and not a {noun}; {advice}", other.noun());
            reader.report(&document.origin, cause);
            return false;
        }
        if !["", word].contains(&document.text.as_str()) {
            let hint = suggestion(&document.text, [word]);
            reader.report(
                &document.origin,
                format!("a {noun} begins with `{word}`{hint}"),
            );
        }
        let Some(node) = reader.required(document, "version") else {
            return true;
        };
        let known = Self::VERSION;
        let newer = reader
            .whole(node, "version", 1, 1_000_000)
            .filter(|&version| version > known);
        if let Some(version) = newer {
            let cause = format!(
                "version {version} needs a newer Driftfire; this one reads version {known}"
            );
            reader.report(&node.origin, cause);
        }
        newer.is_none()
    }
}
