//! Provides small pieces of English that every layer needs.

/// Writes a number with its noun in the singular or plural, as in "1 square" or "3 squares".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
