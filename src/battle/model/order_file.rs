//! Reads a file of orders.

use ron::extensions::Extensions;

use super::order::NamedOrder;
use crate::level::{Node, Source, suggestion, with_plain_blanks};

/// Reads a RON list of orders.
pub fn read_orders(source: &Source) -> Result<Vec<NamedOrder>, String> {
    use ron::error::Error::{NoSuchEnumVariant, NoSuchStructField};
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = with_plain_blanks(&source.text);
    options
        .from_str(&text)
        .map_err(|error: ron::error::SpannedError| {
            // The parser for levels has better messages for common mistakes, so it is tried first.
            if let Err(slip) = Node::parse(&text)
                && let Some(line) = slip.line(&text)
                && !slip.cause.starts_with("this is not RON")
            {
                return format!("{}:{line}: {}", source.label, slip.cause);
            }
            let cause = match &error.code {
                NoSuchEnumVariant {
                    expected, found, ..
                }
                | NoSuchStructField {
                    expected, found, ..
                } => {
                    format!(
                        "`{found}` is not known here{}",
                        suggestion(found, expected.iter().copied())
                    )
                }
                other => other.to_string(),
            };
            format!("{}:{}: {cause}", source.label, error.span.end.line)
        })
}
