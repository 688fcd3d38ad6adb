//! What is laid over a level's document before it is read.

use super::node::Origin;
use super::{Node, Pack, Problem, Squad};

#[derive(Clone, Debug)]
pub enum Layer {
    Pack(Pack),
    Squad { side: String, squad: Squad },
}

impl Layer {
    pub fn lay_over(&self, level: &mut Node) -> Result<(), Problem> {
        match self {
            Self::Pack(pack) => {
                pack.lay_over(level);
                Ok(())
            }
            Self::Squad { side, squad } => squad
                .take_over(level, side)
                .map_err(|cause| Problem::new(Origin::Made, format!("--squad: {cause}"))),
        }
    }
}
