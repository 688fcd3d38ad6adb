//! Numbers and text, in every spelling that RON has for them.

use ron::value::{Number, Value};

use crate::level::Node;
use crate::rules::Decimal;

/// `None` unless `token` is one whole number or string.
pub fn read(token: &str) -> Option<Node> {
    match ron::from_str(token).ok()? {
        Value::String(text) => Some(Node::text(text)),
        Value::Number(number) => Some(Node::number(decimal_digits(token, number))),
        _ => None,
    }
}

/// The designer's own digits wherever they are decimal, since a float would round them.
fn decimal_digits(token: &str, number: Number) -> String {
    match number {
        Number::F32(_) | Number::F64(_) => {
            token.trim_end_matches("f32").trim_end_matches("f64").into()
        }
        _ if Decimal::parse(token).is_some() => token.into(),
        whole => whole.into_f64().to_string(),
    }
}
