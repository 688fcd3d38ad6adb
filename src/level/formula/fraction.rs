//! Formulas calculate with fractions, so that `10 / 3 * 3` is 10 on every machine.

use std::cmp::Ordering;
use std::num::NonZeroU32;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use crate::rules::Decimal;

/// A fraction is kept in lowest terms. Results are clamped to plus or minus a million million, and
/// a result whose denominator would exceed a million is rounded down to six decimal places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    numerator: i64,
    denominator: NonZeroU32,
}

const MAX_MAGNITUDE: i64 = 1_000_000_000_000;

impl Fraction {
    pub const ZERO: Self = Self::whole(0);

    #[inline]
    pub const fn whole(number: i32) -> Self {
        Self {
            numerator: number as i64,
            denominator: NonZeroU32::MIN,
        }
    }

    /// This is the fast path for two whole numbers, which need no reducing. Most formulas use
    /// nothing else.
    #[inline(always)]
    fn if_whole(self, other: Self, operation: fn(i64, i64) -> i64) -> Option<Self> {
        (self.denominator == NonZeroU32::MIN && other.denominator == NonZeroU32::MIN).then(|| {
            Self {
                numerator: operation(self.numerator, other.numerator)
                    .clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE),
                ..Self::ZERO
            }
        })
    }

    /// Dividing by zero gives 0.
    fn new(numerator: i128, denominator: i128) -> Self {
        Self::reduced(numerator * denominator.signum(), denominator.abs())
    }

    fn reduced(numerator: i128, denominator: i128) -> Self {
        const MAX_DENOMINATOR: i128 = Decimal::SCALE as i128;
        if denominator == 0 || numerator.abs() >= denominator * i128::from(MAX_MAGNITUDE) {
            let numerator = numerator.signum() as i64 * MAX_MAGNITUDE;
            return Self {
                numerator,
                ..Self::ZERO
            };
        }
        let common = common_divisor(numerator.abs(), denominator);
        if denominator / common > MAX_DENOMINATOR {
            let whole = numerator.div_euclid(denominator);
            let millionths = numerator.rem_euclid(denominator) * MAX_DENOMINATOR / denominator;
            return Self::reduced(whole * MAX_DENOMINATOR + millionths, MAX_DENOMINATOR);
        }
        Self {
            numerator: (numerator / common) as i64,
            denominator: NonZeroU32::new((denominator / common) as u32).unwrap_or(NonZeroU32::MIN),
        }
    }

    #[inline]
    fn wide_numerator(self) -> i128 {
        self.numerator.into()
    }

    #[inline]
    fn wide_denominator(self) -> i128 {
        self.denominator.get().into()
    }

    #[inline]
    pub fn floor(self) -> Self {
        let numerator = match self.denominator.get() {
            1 => self.numerator,
            denominator => self.numerator.div_euclid(denominator.into()),
        };
        Self {
            numerator,
            ..Self::ZERO
        }
    }

    pub fn abs(self) -> Self {
        self.max(-self)
    }

    /// Rounds down to a whole number and clamps it to the limits.
    #[inline]
    pub fn whole_within(self, least: i32, most: i32) -> i32 {
        self.floor().numerator.clamp(least.into(), most.into()) as i32
    }

    pub fn to_f32(self) -> f32 {
        self.numerator as f32 / self.denominator.get() as f32
    }

    /// Rounds down to six decimal places and clamps the result between 0 and `most`.
    pub fn decimal_up_to(self, most: Decimal) -> Decimal {
        let millionths =
            self.wide_numerator() * i128::from(Decimal::SCALE) / self.wide_denominator();
        Decimal(millionths.clamp(0, most.0.into()) as i64)
    }
}

fn common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl From<Decimal> for Fraction {
    #[inline]
    fn from(decimal: Decimal) -> Self {
        let general = || Self::new(decimal.0.into(), Decimal::SCALE.into());
        decimal.as_whole().map_or_else(general, Self::whole)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        (self.wide_numerator() * other.wide_denominator())
            .cmp(&(other.wide_numerator() * self.wide_denominator()))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Fraction {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            numerator: -self.numerator,
            ..self
        }
    }
}

impl Add for Fraction {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.if_whole(other, i64::saturating_add)
            .unwrap_or_else(|| {
                Self::new(
                    self.wide_numerator() * other.wide_denominator()
                        + other.wide_numerator() * self.wide_denominator(),
                    self.wide_denominator() * other.wide_denominator(),
                )
            })
    }
}

impl Sub for Fraction {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Fraction {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.if_whole(other, i64::saturating_mul)
            .unwrap_or_else(|| {
                Self::new(
                    self.wide_numerator() * other.wide_numerator(),
                    self.wide_denominator() * other.wide_denominator(),
                )
            })
    }
}

impl Div for Fraction {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(
            self.wide_numerator() * other.wide_denominator(),
            self.wide_denominator() * other.wide_numerator(),
        )
    }
}

/// The remainder has the sign of the divisor, to match division that rounds down.
impl Rem for Fraction {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        if other == Self::ZERO {
            return Self::ZERO;
        }
        let divisor = other.wide_numerator() * self.wide_denominator();
        let left = (self.wide_numerator() * other.wide_denominator() % divisor + divisor) % divisor;
        Self::new(left, self.wide_denominator() * other.wide_denominator())
    }
}
