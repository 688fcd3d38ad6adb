//! RON text to a [`Node`] tree.

use ron2::ast::{self, Expr, MapEntry, StructBody, StructField, TupleElement};

use super::node::{Node, Origin, Shape};
use super::problem::Problem;
use super::scan::scan;

fn origin(span: &ron2::Span) -> Origin {
    Origin::File(span.start_offset..span.end_offset)
}

impl Node {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let comments = scan(text)?;
        let document = ast::parse_document(text).map_err(|error| {
            Problem::new(origin(error.span()), format!("this is not RON: {}", error.kind()))
        })?;
        let Some(value) = &document.value else {
            return Err(Problem::new(Origin::File(0..0), "there is nothing here"));
        };
        let mut node = convert(value)?;
        comments.hang_on(&mut node);
        Ok(node)
    }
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
        Expr::Seq(list) => group(Shape::List, list.items.iter().map(|item| convert(&item.expr)))?,
        Expr::Map(map) => group(Shape::Map, map.entries.iter().map(entry))?,
        Expr::Tuple(tuple) => elements(&tuple.elements)?,
        Expr::AnonStruct(record) => fields(&record.fields)?,
        Expr::Struct(named) => {
            let body = match &named.body {
                None => Node::scalar(Shape::Word, ""),
                Some(StructBody::Tuple(body)) => elements(&body.elements)?,
                Some(StructBody::Fields(body)) => fields(&body.fields)?,
            };
            Node { text: named.name.name.to_string(), ..body }
        }
        Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
            return Err(Problem::new(origin(expr.span()), "text goes in plain double quotes"));
        }
    };
    Ok(Node { origin: origin(expr.span()), ..node })
}

fn group(shape: Shape, items: impl Iterator<Item = Result<Node, Problem>>) -> Result<Node, Problem> {
    Ok(Node { shape, items: items.collect::<Result<_, _>>()?, ..Node::default() })
}

fn entry(entry: &MapEntry) -> Result<Node, Problem> {
    let key_origin = origin(entry.key.span());
    let Expr::String(key) = &entry.key else {
        return Err(Problem::new(key_origin, "a key between { and } is text in double quotes"));
    };
    Ok(Node { key_origin, ..convert(&entry.value)?.keyed(&key.value) })
}

fn elements(elements: &[TupleElement]) -> Result<Node, Problem> {
    let shape = if elements.is_empty() { Shape::Record } else { Shape::Tuple };
    group(shape, elements.iter().map(|element| convert(&element.expr)))
}

fn fields(fields: &[StructField]) -> Result<Node, Problem> {
    let field = |field: &StructField| {
        Ok(Node { key_origin: origin(&field.name.span), ..convert(&field.value)?.keyed(&field.name.name) })
    };
    group(Shape::Record, fields.iter().map(field))
}
