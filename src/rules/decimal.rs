//! Stores decimals as scaled integers, so that no result depends on floating-point error.

use std::fmt;

/// A decimal is stored as a whole number of millionths.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Decimal(pub i64);

impl Decimal {
    pub const SCALE: i64 = 1_000_000;
    const PLACES: i32 = 6;

    pub const fn whole(n: i32) -> Self {
        Self(n as i64 * Self::SCALE)
    }

    pub const fn thousandths(n: i32) -> Self {
        Self(n as i64 * 1000)
    }

    /// Reads `12`, `9.5`, `.5` or `8e2` exactly. Returns `None` for more than six decimal places,
    /// or more than twelve digits before the point.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.replace('_', "");
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let (sign, whole) = match whole.strip_prefix('-') {
            Some(size) => (-1, size),
            None => (1, whole.strip_prefix('+').unwrap_or(whole)),
        };
        let digits = format!("{whole}{fraction}");
        let exponent: i16 = exponent.parse().ok()?;
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(Self(0));
        }
        let shift = i64::from(Self::PLACES) + i64::from(exponent) + whole.len() as i64
            - significant.len() as i64;
        let mantissa: i64 = significant.parse().ok()?;
        mantissa
            .checked_mul(sign * 10_i64.checked_pow(shift.try_into().ok()?)?)
            .map(Self)
    }

    pub fn as_whole(self) -> Option<i32> {
        (self.0 % Self::SCALE == 0)
            .then(|| (self.0 / Self::SCALE).try_into().ok())
            .flatten()
    }

    /// Converts to a float for display and sliders. The rules never use floats.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }

    #[cfg(feature = "game")]
    pub fn nearest(value: f64) -> Self {
        Self((value * Self::SCALE as f64).round() as i64)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let scale = Self::SCALE as u64;
        let text = format!(
            "{}{}.{:06}",
            if self.0 < 0 { "-" } else { "" },
            size / scale,
            size % scale
        );
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_number_is_exact() {
        for (text, millionths) in [
            ("1", 1_000_000),
            ("1.0", 1_000_000),
            ("0.1", 100_000),
            (".5", 500_000),
        ] {
            assert_eq!(Decimal::parse(text), Some(Decimal(millionths)));
        }
        assert_eq!(Decimal::parse("8e2"), Some(Decimal::whole(800)));
        assert_eq!(Decimal::parse("-0.25").unwrap().to_string(), "-0.25");
        assert_eq!(Decimal::whole(100).to_string(), "100");
    }

    #[test]
    fn what_cannot_be_held_exactly_is_refused() {
        for text in [
            "0.0000001",
            "1e99",
            "NaN",
            "inf",
            "",
            ".",
            "99999999999999999999",
        ] {
            assert_eq!(Decimal::parse(text), None, "{text}");
        }
    }
}
