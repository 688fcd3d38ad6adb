//! Most rules wait for a state that is rare. Looking for that first spares working the whole formula out.

use super::{Role, TagId, Test, TruthName};

/// Someone's state, without which a test is false.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub role: Role,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Prone,
    Drifting,
    Tagged(TagId),
}

impl Test {
    pub fn guard(&self) -> Option<Guard> {
        let (role, state) = match *self {
            Self::Read(TruthName::Prone(role)) => (role, State::Prone),
            Self::Read(TruthName::Drifting(role)) => (role, State::Drifting),
            Self::Read(TruthName::Has(role, tag)) => (role, State::Tagged(tag)),
            Self::And(ref pair) => return pair[0].guard().or_else(|| pair[1].guard()),
            _ => return None,
        };
        Some(Guard { role, state })
    }
}
