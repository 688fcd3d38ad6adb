//! Attaches the comments of a text to the nodes that they describe.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use crate::level::document::node::{Node, Origin, Shape};

/// Holds, in order, the comments that have not yet been attached to a node.
pub struct UnattachedComments<'a> {
    pub text: &'a str,
    pub spans: Peekable<IntoIter<Range<usize>>>,
}

fn span(node: &Node) -> Range<usize> {
    if let Origin::File(span) = &node.origin {
        span.clone()
    } else {
        0..0
    }
}

impl UnattachedComments<'_> {
    /// Attaches each comment to the item on the same line, or else to the next item.
    pub fn attach_to(mut self, root: &mut Node) {
        root.comments.above = self.before(span(root).start);
        self.attach_within(root);
        root.comments.beside = self.before(usize::MAX);
    }

    fn attach_within(&mut self, node: &mut Node) {
        let end = span(node).end;
        for place in 0..node.items.len() {
            let next = node
                .items
                .get(place + 1)
                .map_or(end, |next| span(next).start);
            let item = &mut node.items[place];
            item.comments.above = self.before(span(item).start);
            self.attach_within(item);
            item.comments.beside = self.on_line(span(item).end, next);
        }
        match node.shape {
            // A scalar can contain a comment only inside `Some(…)`, which is not written back.
            Shape::Number | Shape::Text | Shape::Word => {
                node.comments.above.extend(self.before(end))
            }
            _ => node.comments.within = self.before(end),
        }
    }

    fn before(&mut self, limit: usize) -> Vec<String> {
        let spans = std::iter::from_fn(|| self.spans.next_if(|span| span.start < limit));
        spans
            .map(|span| self.text[span].trim_end().to_owned())
            .collect()
    }

    fn on_line(&mut self, mut from: usize, limit: usize) -> Vec<String> {
        let text = self.text;
        let mut found = Vec::new();
        while let Some(span) = self
            .spans
            .next_if(|span| span.start < limit && !text[from..span.start].contains('\n'))
        {
            from = span.end;
            found.push(text[span].trim_end().to_owned());
        }
        found
    }
}
