//! Explains the common mistakes that make text invalid RON.

use std::ops::Range;

use ron2::error::{Error, ErrorKind};

use super::scan::Scan;
use crate::level::document::node::Origin;
use crate::level::document::problem::Problem;
use crate::level::document::text::excerpt;
use crate::rules::{Decimal, Dice};

/// Turns the parser's first error into a problem to report.
pub fn explain(scan: &Scan, error: &Error) -> Problem {
    let span = error.span().start_offset..error.span().end_offset;
    let mistake = curly_quote(scan.text, span.start)
        .or_else(|| decimal_comma(scan.text, span.start))
        .or_else(|| number_with_letters(scan.text, span.start))
        .or_else(|| missing_comma(scan, error, span.start));
    mistake.unwrap_or_else(|| problem(span, format!("this is not RON: {}", error.kind())))
}

fn problem(span: Range<usize>, cause: String) -> Problem {
    Problem::new(Origin::File(span), cause)
}

/// Returns the range of consecutive characters around `at` that all satisfy `belongs`.
fn run_around(text: &str, at: usize, belongs: impl Fn(char) -> bool + Copy) -> Range<usize> {
    let start = text[..at].trim_end_matches(belongs).len();
    let end = text.len() - text[at..].trim_start_matches(belongs).len();
    start..end
}

/// Detects a curly quote where the parser stopped, or an earlier one that was meant to close a
/// string.
fn curly_quote(text: &str, at: usize) -> Option<Problem> {
    const CURLY: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
    let at = text.floor_char_boundary(at);
    /// Checking each quote takes a pass over its line, so only this many are checked.
    const MAX_QUOTES_CHECKED: usize = 200;
    let mut quotes = text
        .match_indices(CURLY)
        .take_while(|&(start, _)| start <= at)
        .take(MAX_QUOTES_CHECKED);
    let closes_a_string = |start: usize, quote: &str| {
        let is_in_a_string = text[..start]
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.matches('"').count() % 2 == 1);
        let rest = &text[start + quote.len()..];
        let line = rest.lines().next().unwrap_or_default();
        is_in_a_string
            && rest.starts_with([',', ')', ']'])
            && line.matches('"').count().is_multiple_of(2)
    };
    let (start, quote) = quotes
        .find(|&(start, quote)| start + quote.len() >= at || closes_a_string(start, quote))?;
    let cause = format!("{quote} is a curly quote; text goes in plain double quotes (\")");
    Some(problem(start..start + quote.len(), cause))
}

/// Detects a decimal written with a comma, such as `0,5`.
fn decimal_comma(text: &str, at: usize) -> Option<Problem> {
    let span = run_around(text, at, |c| c.is_ascii_digit() || c == ',');
    let typed = text[span.clone()].trim_end_matches(',');
    let (whole, fraction) = typed.split_once(',')?;
    if whole.is_empty() || fraction.contains(',') {
        return None;
    }
    let number = excerpt(&format!("{whole}.{fraction}"));
    let cause = format!(
        "a comma ends a value; write a decimal with a point, as in {number}, and thousands without a comma"
    );
    Some(problem(span.start..span.start + typed.len(), cause))
}

/// Detects unquoted dice or a number with a unit, such as `2d6`, `0.25g` or `80 kg`.
fn number_with_letters(text: &str, at: usize) -> Option<Problem> {
    let span = run_around(text, at, |c| c.is_alphanumeric() || ".+-_%/ ".contains(c));
    let typed = text[span.clone()].split("//").next()?.trim();
    let start = span.start + text[span.clone()].find(typed)?;
    // In `hp: 30 speed: 4` the letters name the next field, and the real mistake is a missing
    // comma.
    if text[span.end..].starts_with(':') {
        return None;
    }
    let cause = if typed.contains(['d', 'D']) && typed.parse::<Dice>().is_ok() {
        format!("dice go in quotes: \"{}\"", excerpt(typed))
    } else {
        let (number, unit) = typed.split_at(typed.find(|c: char| c.is_alphabetic() || c == '%')?);
        let number =
            Decimal::parse(number.trim_end()).filter(|_| !unit.contains(char::is_numeric))?;
        format!(
            "a number is written without its unit: {number}, with no `{}`",
            excerpt(unit)
        )
    };
    Some(problem(start..start + typed.len(), cause))
}

/// Points at the value that lacks its comma, which may be lines above where the parser stopped.
fn missing_comma(scan: &Scan, error: &Error, at: usize) -> Option<Problem> {
    let ErrorKind::Expected { expected, .. } = error.kind() else {
        return None;
    };
    let lacks_comma = expected == "comma" || expected.starts_with("closing");
    let next = scan.text[at..].chars().next()?;
    let value_follows = next.is_alphanumeric() || "\"([{_-+.".contains(next);
    let end = scan.end_of_code_before(at);
    let last = scan.text.floor_char_boundary(end.saturating_sub(1));
    (lacks_comma && value_follows)
        .then(|| problem(last..end, "a comma is missing after this".into()))
}
