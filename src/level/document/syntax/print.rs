//! Prints a [`Node`] tree as tidy RON text.

use crate::level::document::node::{Node, Shape};

const WIDTH: usize = 110;
const INDENT: &str = "    ";

impl Node {
    pub fn to_ron(&self) -> String {
        let mut out = String::new();
        for comment in &self.comments.above {
            line(&mut out, 0, comment);
        }
        self.print(&mut out, 0, "", "");
        for comment in &self.comments.beside {
            line(&mut out, 0, comment);
        }
        out
    }

    /// Prints the value on one line, without comments.
    pub fn inline(&self) -> String {
        match self.shape {
            Shape::Number | Shape::Word => self.text.clone(),
            Shape::Text => quoted(&self.text),
            _ => {
                let (open, close) = self.brackets();
                let items: Vec<_> = self
                    .items
                    .iter()
                    .map(|item| self.label(item) + &item.inline())
                    .collect();
                format!("{}{open}{}{close}", self.text, items.join(", "))
            }
        }
    }

    fn brackets(&self) -> (char, char) {
        match self.shape {
            Shape::List => ('[', ']'),
            Shape::Map => ('{', '}'),
            _ => ('(', ')'),
        }
    }

    fn label(&self, item: &Self) -> String {
        match self.shape {
            Shape::Record => format!("{}: ", item.key),
            Shape::Map => format!("{}: ", quoted(&item.key)),
            _ => String::new(),
        }
    }

    fn print(&self, out: &mut String, depth: usize, label: &str, tail: &str) {
        let commented = !self.comments.within.is_empty()
            || self.items.iter().any(|item| item.comment_count() > 0);
        let inline = self.inline();
        let fits = depth * INDENT.len() + label.len() + inline.len() < WIDTH;
        // The level's map is readable only with one row on each line.
        let stacked =
            depth == 0 || self.key == "map" || (self.shape == Shape::List && self.holds_records());
        if !commented && (self.items.is_empty() || (fits && !stacked)) {
            return line(out, depth, &format!("{label}{inline}{tail}"));
        }
        let (open, close) = self.brackets();
        line(out, depth, &format!("{label}{}{open}", self.text));
        for item in &self.items {
            for comment in &item.comments.above {
                line(out, depth + 1, comment);
            }
            let beside: String = item
                .comments
                .beside
                .iter()
                .flat_map(|comment| [" ", comment])
                .collect();
            item.print(out, depth + 1, &self.label(item), &format!(",{beside}"));
        }
        for comment in &self.comments.within {
            line(out, depth + 1, comment);
        }
        line(out, depth, &format!("{close}{tail}"));
    }

    fn holds_records(&self) -> bool {
        self.items.len() > 1 && self.items.iter().any(|item| item.shape == Shape::Record)
    }
}

fn quoted(text: &str) -> String {
    format!("{text:?}")
}

fn line(out: &mut String, depth: usize, text: &str) {
    out.extend([&INDENT.repeat(depth), text, "\n"]);
}
