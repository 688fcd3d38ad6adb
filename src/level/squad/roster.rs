//! Defines a squad as a named list of members.

use serde::{Deserialize, Serialize};

use super::member::Member;
use crate::level::document::{Format, Node, Shape};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squad {
    pub name: String,
    pub about: String,
    /// The first member is the leader.
    pub members: Vec<Member>,
}

impl Squad {
    pub const MAX_MEMBERS: usize = 8;
    /// Each ready-made squad costs this many points.
    pub const USUAL_POINTS: i32 = 400;
    pub const BUDGETS: std::ops::RangeInclusive<i32> = 200..=800;

    pub fn to_node(&self) -> Node {
        let members = self.members.iter().map(Member::to_node);
        let mut fields = vec![
            Node::number(Format::VERSION).keyed("version"),
            Node::text(&self.name).keyed("name"),
            Node::text(&self.about).keyed("about"),
            Node::group(Shape::List, members).keyed("members"),
        ];
        fields.retain(|field| field.shape != Shape::Text || !field.text.is_empty());
        Node::record(Format::Squad.word(), fields)
    }

    pub fn names(&self) -> Vec<&str> {
        self.members.iter().map(|member| &*member.name).collect()
    }
}
