//! RON text to a [`Node`] tree.

use ron2::ast::{self, Expr, StructBody, StructField, Trivia, TupleElement};

use super::node::{Node, Origin, Shape};
use super::problem::Problem;

fn origin(span: &ron2::Span) -> Origin {
    Origin::File(span.start_offset..span.end_offset)
}

impl Node {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let document = ast::parse_document(text).map_err(|error| {
            Problem::new(origin(error.span()), format!("this is not RON: {}", error.kind()))
        })?;
        let Some(value) = &document.value else {
            return Err(Problem::new(Origin::File(0..0), "there is nothing here"));
        };
        let mut node = convert(value)?;
        let before = [&document.leading].into_iter().chain(document.attributes.iter().map(|a| &a.leading));
        node.comments.above = before.chain([&document.pre_value]).flat_map(texts).collect();
        node.comments.beside = texts(&document.trailing).collect();
        Ok(node)
    }
}

fn texts(trivia: &Trivia) -> impl Iterator<Item = String> {
    trivia.comments.iter().map(|comment| comment.text.trim_end().to_owned())
}

fn convert(expr: &Expr) -> Result<Node, Problem> {
    let node = match expr {
        Expr::Bool(flag) => Node::scalar(Shape::Word, flag.value),
        Expr::Number(number) => Node::number(&number.raw),
        Expr::String(text) => Node::text(&text.value),
        Expr::Unit(_) => Node::default(),
        Expr::Option(option) => match &option.value {
            Some(some) => convert(&some.expr)?,
            None => Node::scalar(Shape::Word, "None"),
        },
        Expr::Seq(list) => {
            let mut group = Group::new(Shape::List, &list.leading);
            for item in &list.items {
                group.push(convert(&item.expr)?, &item.expr, &[&item.leading], &item.trailing);
            }
            group.close(&list.trailing)
        }
        Expr::Map(map) => {
            let mut group = Group::new(Shape::Map, &map.leading);
            for entry in &map.entries {
                let key_origin = origin(entry.key.span());
                let Expr::String(key) = &entry.key else {
                    return Err(Problem::new(key_origin, "a key between { and } is text in double quotes"));
                };
                let node = Node { key_origin, ..convert(&entry.value)?.keyed(&key.value) };
                group.push(
                    node,
                    &entry.value,
                    &[&entry.leading, &entry.pre_colon, &entry.post_colon],
                    &entry.trailing,
                );
            }
            group.close(&map.trailing)
        }
        Expr::Tuple(tuple) => elements(&tuple.leading, &tuple.elements, &tuple.trailing)?,
        Expr::AnonStruct(record) => fields(&record.leading, &record.fields, &record.trailing)?,
        Expr::Struct(named) => {
            let body = match &named.body {
                None => Node::scalar(Shape::Word, ""),
                Some(StructBody::Tuple(body)) => elements(&body.leading, &body.elements, &body.trailing)?,
                Some(StructBody::Fields(body)) => fields(&body.leading, &body.fields, &body.trailing)?,
            };
            Node { text: named.name.name.to_string(), ..body }
        }
        Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
            return Err(Problem::new(origin(expr.span()), "text goes in plain double quotes"));
        }
    };
    Ok(Node { origin: origin(expr.span()), ..node })
}

fn elements(leading: &Trivia, elements: &[TupleElement], trailing: &Trivia) -> Result<Node, Problem> {
    let mut group = Group::new(if elements.is_empty() { Shape::Record } else { Shape::Tuple }, leading);
    for element in elements {
        group.push(convert(&element.expr)?, &element.expr, &[&element.leading], &element.trailing);
    }
    Ok(group.close(trailing))
}

fn fields(leading: &Trivia, fields: &[StructField], trailing: &Trivia) -> Result<Node, Problem> {
    let mut group = Group::new(Shape::Record, leading);
    for field in fields {
        let node =
            Node { key_origin: origin(&field.name.span), ..convert(&field.value)?.keyed(&field.name.name) };
        group.push(
            node,
            &field.value,
            &[&field.leading, &field.pre_colon, &field.post_colon],
            &field.trailing,
        );
    }
    Ok(group.close(trailing))
}

/// Gathers items, giving each comment to the item whose line it shares or else to the next one.
struct Group {
    node: Node,
    waiting: Vec<String>,
    last_line: usize,
}

impl Group {
    fn new(shape: Shape, leading: &Trivia) -> Self {
        Self { node: Node::group(shape, []), waiting: texts(leading).collect(), last_line: 0 }
    }

    fn note(&mut self, trivia: &Trivia) {
        for (comment, text) in trivia.comments.iter().zip(texts(trivia)) {
            match self.node.items.last_mut() {
                Some(last) if comment.span.start.line == self.last_line => last.comments.beside.push(text),
                _ => self.waiting.push(text),
            }
        }
    }

    fn push(&mut self, mut item: Node, value: &Expr, before: &[&Trivia], after: &Trivia) {
        before.iter().for_each(|trivia| self.note(trivia));
        item.comments.above = std::mem::take(&mut self.waiting);
        self.node.items.push(item);
        self.last_line = value.span().end.line;
        self.note(after);
    }

    fn close(mut self, trailing: &Trivia) -> Node {
        self.note(trailing);
        self.node.comments.within = self.waiting;
        self.node
    }
}
