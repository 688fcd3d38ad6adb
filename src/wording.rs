//! Small pieces of English that every layer needs.

/// "1 square", "3 squares".
pub fn count(number: impl Into<i64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
