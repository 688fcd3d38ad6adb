//! `PATH=FROM..TO`: the values that a sweep tries.

use std::str::FromStr;

use crate::level::Override;
use crate::rules::Decimal;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub path: String,
    pub from: Decimal,
    pub to: Decimal,
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text
            .split_once('=')
            .is_some_and(|(_, range)| range.contains("..."))
        {
            return Err("three dots could be read in two ways; write two, as in 1..3 or 1..0.3");
        }
        let parts = text.split_once('=').and_then(|(path, range)| {
            let (from, to) = range.split_once("..")?;
            let from = Decimal::parse(from.trim())?;
            let to = Decimal::parse(to.trim_start_matches('=').trim())?;
            Some(Self {
                path: path.trim().into(),
                from,
                to,
            })
        });
        parts.ok_or("write it as PATH=FROM..TO, such as weapons.g3a3.recoil=20..60")
    }
}

impl Sweep {
    pub const MOST_VALUES: u64 = 101;

    /// A change for each value. Both ends are included, so the last step may be short.
    /// The step is by default 1 between whole numbers, and otherwise a tenth of the range.
    pub fn changes(&self, step: Option<Decimal>) -> Result<Vec<Override>, String> {
        let span = self.from.0.abs_diff(self.to.0);
        let whole = self.from.as_whole().and(self.to.as_whole()).is_some();
        let step = step.map_or(
            if whole {
                Decimal::SCALE as u64
            } else {
                span.div_ceil(10).max(1)
            },
            |step| step.0.max(0) as u64,
        );
        if step == 0 {
            return Err("the step must be more than 0".into());
        }
        let steps = span.div_ceil(step);
        if steps >= Self::MOST_VALUES {
            return Err(format!(
                "that is more than the limit of {} values; take a larger step",
                Self::MOST_VALUES
            ));
        }
        let value = |n: u64| {
            let travelled = n.saturating_mul(step).min(span);
            if self.to >= self.from {
                self.from.0.saturating_add_unsigned(travelled)
            } else {
                self.from.0.saturating_sub_unsigned(travelled)
            }
        };
        Ok((0..=steps)
            .map(|n| Override {
                path: self.path.clone(),
                value: Decimal(value(n)).to_string(),
            })
            .collect())
    }
}
