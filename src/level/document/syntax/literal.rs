//! Reads numbers and strings in every form that RON allows.

use ron::value::{Number, Value};

use crate::level::document::node::Node;
use crate::rules::Decimal;

/// Returns `None` unless `token` is exactly one number or string.
pub fn read(token: &str) -> Option<Node> {
    match ron::from_str(token).ok()? {
        Value::String(text) => Some(Node::text(text)),
        Value::Number(number) => Some(Node::number(decimal_digits(token, number))),
        _ => None,
    }
}

/// Keeps the designer's own digits if they are decimal, because converting to a float would round
/// them.
fn decimal_digits(token: &str, number: Number) -> String {
    match number {
        Number::F32(_) | Number::F64(_) => {
            token.trim_end_matches("f32").trim_end_matches("f64").into()
        }
        _ if Decimal::parse(token).is_some() => token.into(),
        whole => whole.into_f64().to_string(),
    }
}
