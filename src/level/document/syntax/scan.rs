//! Scans RON text before it is parsed, to make up for three faults of the parser. It drops some
//! comments, it rejects some valid literals, and its nesting limit is deep enough to overflow a
//! thread's stack.

use std::collections::BTreeMap;
use std::ops::Range;

use super::comments::UnattachedComments;
use super::literal;
use crate::level::document::node::{Node, Origin};
use crate::level::document::problem::Problem;

/// A level needs only eight levels of nesting.
const MAX_DEPTH: usize = 20;
/// A level that reaches every other limit has fewer values than this. The limit exists because a
/// file full of short values is slow to parse.
const MAX_VALUES: usize = 150_000;

pub struct Scan<'a> {
    pub text: &'a str,
    /// The parser is given this text, in which zeros replace each literal that the scan has read.
    pub masked: String,
    /// Maps the first byte of each literal to its value.
    literals: BTreeMap<usize, Node>,
    comments: Vec<Range<usize>>,
    unusual_spaces: Vec<Range<usize>>,
}

impl Scan<'_> {
    pub fn literal_at(&self, start: usize) -> Option<&Node> {
        self.literals.get(&start)
    }

    pub fn comments(&self) -> UnattachedComments<'_> {
        UnattachedComments {
            text: self.text,
            spans: self.comments.clone().into_iter().peekable(),
        }
    }

    /// Returns where the last token before `at` ends, skipping whitespace and comments.
    pub fn end_of_code_before(&self, at: usize) -> usize {
        let mut end = self.text[..at].trim_end().len();
        for comment in self.comments.iter().rev() {
            if comment.start < end && end <= comment.end {
                end = self.text[..comment.start].trim_end().len();
            }
        }
        end
    }

    /// Hides a no-break space or similar character from the parser. Text pasted from a web page has
    /// these between its values.
    fn mask_unusual_space(&mut self, at: usize) {
        let is_blank = |c: &char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        if let Some(blank) = self.text[at..].chars().next().filter(is_blank) {
            let length = blank.len_utf8();
            self.masked
                .replace_range(at..at + length, &" ".repeat(length));
            self.unusual_spaces.push(at..at + length);
        }
    }

    /// Returns the text with plain spaces in place of any unusual whitespace outside strings and
    /// comments.
    pub fn with_plain_blanks(&self) -> String {
        let mut plain = self.text.to_owned();
        for span in &self.unusual_spaces {
            plain.replace_range(span.clone(), &" ".repeat(span.len()));
        }
        plain
    }

    /// Reads a literal and hides it from the parser. One that `ron` cannot read is left for the
    /// parser to accept or reject.
    fn mask_literal(&mut self, span: Range<usize>) {
        let token = &self.text[span.clone()];
        let before = self.text[..span.start].bytes().next_back();
        let after = self.text[span.end..].bytes().next();
        // If no comma separates the literal from its neighbour, the zeros would merge with that
        // neighbour.
        let touches = [before, after]
            .into_iter()
            .flatten()
            .any(|byte| is_word(byte) || byte == b'"');
        let is_plain_text = token.starts_with('"') && !token.contains('\\');
        if touches || is_plain_text || self.literals.len() > 2 * MAX_VALUES {
            return;
        }
        if let Some(node) = literal::read(token) {
            self.masked
                .replace_range(span.clone(), &"0".repeat(span.len()));
            self.literals.insert(span.start, node);
        }
    }
}

/// Finds the comments and literals, and rejects text that nests too deeply or has too many values.
/// Other mistakes are left to the parser.
pub fn scan(text: &str) -> Result<Scan<'_>, Problem> {
    let mut scan = Scan {
        text,
        masked: text.into(),
        literals: BTreeMap::new(),
        comments: Vec::new(),
        unusual_spaces: Vec::new(),
    };
    let mut at = 0;
    let mut depth = 0_usize;
    let mut values = 0;
    let mut in_attribute = false;
    while let rest @ [first, ..] = &text.as_bytes()[at..] {
        let span = at..at + token_length(rest);
        at = span.end;
        match first {
            b'/' if span.len() > 1 => scan.comments.push(span),
            b'(' | b'[' | b'{' if depth == MAX_DEPTH => {
                let cause = format!("brackets nest too deeply here; the limit is {MAX_DEPTH}");
                return Err(Problem::new(Origin::File(span), cause));
            }
            b',' if values == MAX_VALUES => {
                let cause = format!(
                    "there are too many values by here; the limit is {MAX_VALUES} in a file"
                );
                return Err(Problem::new(Origin::File(span), cause));
            }
            b',' => values += 1,
            0x80.. if text.is_char_boundary(span.start) => scan.mask_unusual_space(span.start),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => {
                depth = depth.saturating_sub(1);
                in_attribute &= depth > 0;
            }
            // The parser needs the text of `#![type = "…"]` unchanged.
            b'!' => in_attribute = true,
            _ if in_attribute => {}
            _ if is_literal(&rest[..span.len()]) => scan.mask_literal(span),
            _ => {}
        }
    }
    Ok(scan)
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte)
}

fn is_literal(token: &[u8]) -> bool {
    matches!(
        token,
        [b'0'..=b'9' | b'.' | b'+' | b'-' | b'"', ..] | [b'b', b'\'', ..] | [b'r', .., b'"' | b'#']
    )
}

fn token_length(bytes: &[u8]) -> usize {
    let word = || bytes.iter().take_while(|&&byte| is_word(byte)).count();
    match bytes {
        [b'/', b'/', ..] => bytes.iter().take_while(|&&byte| byte != b'\n').count(),
        [b'/', b'*', ..] => block_comment(bytes),
        [b'"' | b'\'', ..] => quotation(bytes),
        [b'b', b'\'', ..] => 1 + quotation(&bytes[1..]),
        [b'r', b'"' | b'#', ..] => raw_string(bytes),
        _ => word().max(1),
    }
}

fn block_comment(bytes: &[u8]) -> usize {
    let mut at = 2;
    let mut open = 1;
    while open > 0 && at < bytes.len() {
        (at, open) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, open + 1),
            [b'*', b'/', ..] => (at + 2, open - 1),
            _ => (at + 1, open),
        };
    }
    at
}

fn quotation(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != bytes[0]) {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// Returns the length of a raw string such as `r#"…"#`. If no quote follows the hashes, the `r`
/// only begins a name.
fn raw_string(bytes: &[u8]) -> usize {
    let hashes = |from: usize| {
        bytes[from..]
            .iter()
            .take_while(|&&byte| byte == b'#')
            .count()
    };
    let fence = hashes(1);
    if bytes.get(1 + fence) != Some(&b'"') {
        return 1;
    }
    let closing = (2 + fence..bytes.len()).find(|&at| bytes[at] == b'"' && hashes(at + 1) >= fence);
    closing.map_or(bytes.len(), |at| at + 1 + fence)
}

/// Replaces no-break spaces and similar characters between RON values with plain spaces, so that
/// another parser can read the text.
pub fn with_plain_blanks(text: &str) -> String {
    scan(text).map_or_else(|_| text.into(), |scan| scan.with_plain_blanks())
}
