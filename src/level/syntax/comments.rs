//! Gives a text's comments to the nodes that they are about.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use crate::level::node::{Node, Origin, Shape};

/// The comments of a text that have yet to be given to a node, in order.
pub struct LooseComments<'a> {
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
            let next = node
                .items
                .get(place + 1)
                .map_or(end, |next| span(next).start);
            let item = &mut node.items[place];
            item.comments.above = self.before(span(item).start);
            self.hang_within(item);
            item.comments.beside = self.on_line(span(item).end, next);
        }
        match node.shape {
            // Inside `Some(…)`, which is not written back.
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
