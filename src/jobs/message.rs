//! Jobs and their outputs as the text that passes between a page and its workers.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::job::Job;

/// A page and its workers run the same program, so they agree on the name of a type.
pub fn name_of<J: Job>() -> &'static str {
    std::any::type_name::<J>()
}

pub fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a job and its output can be written as JSON")
}

pub fn decode<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text)
        .unwrap_or_else(|error| panic!("a {} cannot be read: {error}", std::any::type_name::<T>()))
}

/// A kind of job that a worker can run.
pub struct JobKind {
    pub name: &'static str,
    /// Takes an encoded job, and returns its encoded output.
    pub run: fn(&str) -> String,
}

impl JobKind {
    pub fn of<J: Job>() -> Self {
        Self {
            name: name_of::<J>(),
            run: |job| encode(&decode::<J>(job).run()),
        }
    }
}
