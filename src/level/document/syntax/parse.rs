//! Parses RON text into a [`Node`] tree.

use ron2::ast::{self, Expr, MapEntry, StructBody, StructField, TupleElement};

use super::errors::explain;
use super::scan::{Scan, scan};
use crate::level::document::node::{Node, Origin, Shape};
use crate::level::document::problem::Problem;

fn origin(span: &ron2::Span) -> Origin {
    Origin::File(span.start_offset..span.end_offset)
}

impl Node {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let scan = scan(text)?;
        let document = ast::parse_document(&scan.masked).map_err(|error| explain(&scan, &error))?;
        let Some(value) = &document.value else {
            return Err(Problem::new(Origin::File(0..0), "there is nothing here"));
        };
        let mut node = convert(&scan, value)?;
        scan.comments().attach_to(&mut node);
        Ok(node)
    }
}

fn convert(scan: &Scan, expr: &Expr) -> Result<Node, Problem> {
    if let Some(literal) = scan.literal_at(expr.span().start_offset) {
        return Ok(Node {
            origin: origin(expr.span()),
            ..literal.clone()
        });
    }
    let node = match expr {
        Expr::Bool(flag) => Node::scalar(Shape::Word, flag.value),
        Expr::Number(number) => Node::number(&number.raw),
        Expr::String(text) => Node::text(&text.value),
        Expr::Unit(_) => Node::default(),
        Expr::Option(option) => match &option.value {
            Some(some) => convert(scan, &some.expr)?,
            None => Node::scalar(Shape::Word, "None"),
        },
        Expr::Seq(list) => group(
            Shape::List,
            list.items.iter().map(|item| convert(scan, &item.expr)),
        )?,
        Expr::Map(map) => group(Shape::Map, map.entries.iter().map(|item| entry(scan, item)))?,
        Expr::Tuple(tuple) => elements(scan, &tuple.elements)?,
        Expr::AnonStruct(record) => fields(scan, &record.fields)?,
        Expr::Struct(named) => {
            let body = match &named.body {
                None => Node::scalar(Shape::Word, ""),
                Some(StructBody::Tuple(body)) => elements(scan, &body.elements)?,
                Some(StructBody::Fields(body)) => fields(scan, &body.fields)?,
            };
            Node {
                text: plain(&named.name.name).into(),
                ..body
            }
        }
        Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
            return Err(Problem::new(
                origin(expr.span()),
                "text goes in plain double quotes",
            ));
        }
    };
    Ok(Node {
        origin: origin(expr.span()),
        ..node
    })
}

fn group(
    shape: Shape,
    items: impl Iterator<Item = Result<Node, Problem>>,
) -> Result<Node, Problem> {
    Ok(Node {
        shape,
        items: items.collect::<Result<_, _>>()?,
        ..Node::default()
    })
}

fn entry(scan: &Scan, entry: &MapEntry) -> Result<Node, Problem> {
    let key = convert(scan, &entry.key)?;
    if key.shape != Shape::Text {
        return Err(Problem::new(
            key.origin,
            "a key between { and } is text in double quotes",
        ));
    }
    Ok(Node {
        key_origin: key.origin,
        ..convert(scan, &entry.value)?.keyed(&key.text)
    })
}

fn elements(scan: &Scan, elements: &[TupleElement]) -> Result<Node, Problem> {
    let shape = if elements.is_empty() {
        Shape::Record
    } else {
        Shape::Tuple
    };
    group(
        shape,
        elements.iter().map(|element| convert(scan, &element.expr)),
    )
}

fn fields(scan: &Scan, fields: &[StructField]) -> Result<Node, Problem> {
    let field = |field: &StructField| {
        Ok(Node {
            key_origin: origin(&field.name.span),
            ..convert(scan, &field.value)?.keyed(plain(&field.name.name))
        })
    };
    group(Shape::Record, fields.iter().map(field))
}

/// Strips the prefix of a raw identifier, since `r#name` means the same as `name`.
fn plain(identifier: &str) -> &str {
    identifier.strip_prefix("r#").unwrap_or(identifier)
}
