//! Squads: who is in one, what each member carries, and what that costs.

mod armoury;
mod enlist;
mod estimate;
mod member;
mod prices;
mod read;
mod scale;

use serde::{Deserialize, Serialize};

pub use self::armoury::{ARMOURY, Gear};
pub use self::enlist::unused_name;
pub use self::member::Member;
pub use self::prices::{Item, PRICES, Prices};
use super::{Format, Node, Shape};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squad {
    pub name: String,
    pub about: String,
    /// The first is the leader.
    pub members: Vec<Member>,
}

impl Squad {
    pub const MAX_MEMBERS: usize = 8;
    /// What each ready-made squad costs.
    pub const USUAL_POINTS: i32 = 400;
    pub const BUDGETS: std::ops::RangeInclusive<i32> = 200..=800;

    pub fn points(&self) -> i32 {
        PRICES.of_squad(self)
    }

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
