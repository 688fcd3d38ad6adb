//! A temporary stand-in for what one side knows. It cannot really be serialised yet.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Battle, View};
use crate::level::SideId;

#[derive(Clone, Debug, PartialEq)]
pub struct SideKnowledge(View);

impl Serialize for SideKnowledge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for SideKnowledge {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(serde::de::Error::custom("the stand-in cannot be read"))
    }
}

impl Battle {
    /// Returns what a side knows. `None` is an onlooker, who sees everything.
    pub fn knowledge(&self, side: Option<SideId>) -> SideKnowledge {
        SideKnowledge(self.view_for(side))
    }
}

impl View {
    /// Returns a view of this knowledge, on the same level as `self`.
    pub fn with_knowledge(&self, knowledge: &SideKnowledge) -> Self {
        knowledge.0.clone()
    }
}
