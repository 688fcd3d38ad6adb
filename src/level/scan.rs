//! One pass over RON text for what the parser cannot be trusted with: it drops some comments, and its
//! own limit on nesting is deeper than a thread's stack.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use super::node::{Node, Origin, Shape};
use super::problem::Problem;

/// A level needs eight.
const MAX_DEPTH: usize = 20;
/// More than a level at every other limit has. A file of nothing but short values is slow to parse.
const MAX_VALUES: usize = 150_000;

/// The comments of a text that have yet to be given to a node, in order.
pub struct LooseComments<'a> {
    text: &'a str,
    spans: Peekable<IntoIter<Range<usize>>>,
}

/// Finds the comments, and refuses text too deep or too dense. Other mistakes are left to the parser.
pub fn scan(text: &str) -> Result<LooseComments<'_>, Problem> {
    let (mut at, mut depth, mut values, mut spans) = (0, 0_usize, 0, Vec::new());
    while let rest @ [first, ..] = &text.as_bytes()[at..] {
        let length = match rest {
            [b'/', b'/', ..] => rest.iter().take_while(|&&byte| byte != b'\n').count(),
            [b'/', b'*', ..] => block_comment(rest),
            [b'"' | b'\'', ..] => quotation(rest),
            [b'r', b'"' | b'#', ..] => raw_string(rest),
            _ => 1,
        };
        match first {
            b'/' if length > 1 => spans.push(at..at + length),
            b'(' | b'[' | b'{' if depth == MAX_DEPTH => {
                let cause = format!("brackets nest too deeply here; the limit is {MAX_DEPTH}");
                return Err(Problem::new(Origin::File(at..at + 1), cause));
            }
            b',' if values == MAX_VALUES => {
                let cause = format!("there are too many values by here; the limit is {MAX_VALUES} in a file");
                return Err(Problem::new(Origin::File(at..at + 1), cause));
            }
            b',' => values += 1,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += length;
    }
    Ok(LooseComments { text, spans: spans.into_iter().peekable() })
}

fn block_comment(bytes: &[u8]) -> usize {
    let (mut at, mut open) = (2, 1);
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

/// `r#"…"#`. With no quote after the hashes it is only the start of a name.
fn raw_string(bytes: &[u8]) -> usize {
    let hashes = |from: usize| bytes[from..].iter().take_while(|&&byte| byte == b'#').count();
    let fence = hashes(1);
    if bytes.get(1 + fence) != Some(&b'"') {
        return 1;
    }
    let closing = (2 + fence..bytes.len()).find(|&at| bytes[at] == b'"' && hashes(at + 1) >= fence);
    closing.map_or(bytes.len(), |at| at + 1 + fence)
}

fn span(node: &Node) -> Range<usize> {
    if let Origin::File(span) = &node.origin { span.clone() } else { 0..0 }
}

impl LooseComments<'_> {
    /// Gives each comment to the item whose line it shares, or else to the next one.
    pub fn hang_on(mut self, root: &mut Node) {
        root.comments.above = self.before(span(root).start);
        self.hang_within(root);
        root.comments.beside = self.before(usize::MAX);
    }

    fn hang_within(&mut self, node: &mut Node) {
        let end = span(node).end;
        for place in 0..node.items.len() {
            let next = node.items.get(place + 1).map_or(end, |next| span(next).start);
            let item = &mut node.items[place];
            item.comments.above = self.before(span(item).start);
            self.hang_within(item);
            item.comments.beside = self.on_line(span(item).end, next);
        }
        match node.shape {
            // Inside `Some(…)`, which is not written back.
            Shape::Number | Shape::Text | Shape::Word => node.comments.above.extend(self.before(end)),
            _ => node.comments.within = self.before(end),
        }
    }

    fn before(&mut self, limit: usize) -> Vec<String> {
        let spans = std::iter::from_fn(|| self.spans.next_if(|span| span.start < limit));
        spans.map(|span| self.text[span].trim_end().to_owned()).collect()
    }

    fn on_line(&mut self, mut from: usize, limit: usize) -> Vec<String> {
        let (text, mut found) = (self.text, Vec::new());
        while let Some(span) =
            self.spans.next_if(|span| span.start < limit && !text[from..span.start].contains('\n'))
        {
            from = span.end;
            found.push(text[span].trim_end().to_owned());
        }
        found
    }
}
