//! Parses `PATH=FROM..TO` and `PATH=a,b,c`, which give the values to try in a field.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::level::{Node, Override, split_assignment};
use crate::rules::Decimal;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariedField {
    pub path: String,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Values {
    /// A range includes both of its ends, so its last step may be short.
    Range {
        from: Decimal,
        to: Decimal,
        step: Option<Decimal>,
    },
    /// Each value of a list is RON text.
    List(Vec<String>),
}

const HOW_TO_WRITE: &str = "write it as PATH=FROM..TO or PATH=a,b,c, such as weapons.g3a3.recoil=20..60 or \
    fog=false,true; text and dice need quotes that the shell leaves alone";

impl FromStr for VariedField {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, values) = split_assignment(text, |values| values.parse::<Values>().is_ok())
            .ok_or(HOW_TO_WRITE)?;
        Ok(Self {
            path: path.trim().into(),
            values: values.parse()?,
        })
    }
}

impl FromStr for Values {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((from, to)) = text.split_once("..").filter(|_| !text.contains('"')) {
            if to.starts_with('.') {
                return Err(
                    "three dots could be read in two ways; write two, as in 1..3 or 1..0.3",
                );
            }
            return Ok(Self::Range {
                from: Decimal::parse(from.trim()).ok_or(HOW_TO_WRITE)?,
                to: Decimal::parse(to.trim_start_matches('=').trim()).ok_or(HOW_TO_WRITE)?,
                step: None,
            });
        }
        let list = Node::parse(&format!("[{text}]")).map_err(|_| HOW_TO_WRITE)?;
        if list.items.len() < 2 {
            return Err(HOW_TO_WRITE);
        }
        Ok(Self::List(list.items.iter().map(Node::inline).collect()))
    }
}

impl fmt::Display for VariedField {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.values {
            Values::Range { from, to, .. } => write!(f, "{}={from}..{to}", self.path),
            Values::List(values) => write!(f, "{}={}", self.path, values.join(",")),
        }
    }
}

/// Gives a field's values by index, since there may be far too many to list.
pub struct ValueSequence<'a> {
    field: &'a VariedField,
    step: u64,
    pub value_count: u64,
}

impl VariedField {
    /// Makes the sequence of this field's values. If a range has no step of its own, `usual_step`
    /// computes one from its ends.
    pub fn sequence(
        &self,
        usual_step: impl FnOnce(Decimal, Decimal) -> Decimal,
    ) -> Result<ValueSequence<'_>, String> {
        let (step, value_count) = match self.values {
            Values::List(ref values) => (1, values.len() as u64),
            Values::Range { from, to, step } => {
                let step = step.unwrap_or_else(|| usual_step(from, to)).0.max(0) as u64;
                if step == 0 {
                    return Err("the step must be more than 0".into());
                }
                (step, from.0.abs_diff(to.0).div_ceil(step).saturating_add(1))
            }
        };
        if value_count == 0 {
            return Err(format!("there are no values to try in `{}`", self.path));
        }
        Ok(ValueSequence {
            field: self,
            step,
            value_count,
        })
    }

    pub fn check_distinct(fields: &[Self]) -> Result<(), String> {
        let is_repeat = |(place, field): &(usize, &Self)| {
            fields[..*place]
                .iter()
                .any(|other| other.path == field.path)
        };
        match fields.iter().enumerate().find(is_repeat) {
            Some((_, field)) => Err(format!("`{}` is varied twice", field.path)),
            None => Ok(()),
        }
    }
}

impl ValueSequence<'_> {
    pub fn is_list(&self) -> bool {
        matches!(self.field.values, Values::List(_))
    }

    /// Returns the index of the value of a range that is nearest to a number.
    pub fn index_near(&self, number: Decimal) -> Option<u64> {
        let Values::Range { from, to, .. } = self.field.values else {
            return None;
        };
        let travelled = number.clamp(from.min(to), from.max(to)).0.abs_diff(from.0);
        Some((travelled.saturating_add(self.step / 2) / self.step).min(self.value_count - 1))
    }

    pub fn change(&self, index: u64) -> Override {
        let value = match self.field.values {
            Values::List(ref values) => values[index as usize].clone(),
            Values::Range { from, to, .. } => {
                let travelled = index.saturating_mul(self.step).min(from.0.abs_diff(to.0));
                let value = if to >= from {
                    from.0.saturating_add_unsigned(travelled)
                } else {
                    from.0.saturating_sub_unsigned(travelled)
                };
                Decimal(value).to_string()
            }
        };
        Override {
            path: self.field.path.clone(),
            value,
        }
    }
}

/// Returns every way of taking one item from each list, with the last list changing fastest.
pub fn combinations<T: Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    lists.iter().fold(vec![Vec::new()], |begun, list| {
        let longer = |start: &Vec<T>, item: &T| [start, std::slice::from_ref(item)].concat();
        let all = begun
            .iter()
            .flat_map(|start| list.iter().map(|item| longer(start, item)));
        all.collect()
    })
}

/// Converts a change's value to JSON. Numbers, booleans and quoted text keep their type, and any
/// other RON becomes a string.
pub fn json_value(change: &Override) -> serde_json::Value {
    let number = Decimal::parse(&change.value).map(|number| number.to_string());
    let text = number.as_ref().unwrap_or(&change.value);
    text.parse()
        .unwrap_or_else(|_| change.value.as_str().into())
}
