//! Where everything adrift will be at the start of the next round.

use serde::{Deserialize, Serialize};

use super::chain::{Chain, FixedCasualties, Link, suppose_link};
use crate::battle::events::{Collided, Pushed};
use crate::battle::model::{Blocked, PushCause};
use crate::battle::queries::{momentum, pushes};
use crate::battle::state::View;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriftPath {
    pub pushed: Pushed,
    pub blocked: Option<Blocked>,
    /// The collision that stops the body, under the rule `collisions`.
    pub collided: Option<Collided>,
}

/// Returns the path of each drifting body and of each push that it passes on, in the order that they will happen. It
/// assumes that no collision is fatal.
pub fn drift_paths(view: &View) -> Vec<DriftPath> {
    let mut survival = FixedCasualties(&[]);
    let mut chain = Chain::new(view, &mut survival);
    chain.push_all(momentum::drift_pushes(view));
    let links = chain.finish();
    let mut paths: Vec<DriftPath> = Vec::new();
    let mut later = view.clone();
    for link in links {
        match (link, paths.last_mut()) {
            (Link::Push(pushed), _) => {
                let is_drift = pushed.cause == PushCause::Drift;
                let motion = is_drift
                    .then(|| pushes::motion(&later, &momentum::drift_push(&later, pushed.who)))
                    .flatten();
                paths.push(DriftPath {
                    pushed,
                    blocked: motion.and_then(|motion| motion.blocked),
                    collided: None,
                });
            }
            (Link::Collision(collided), Some(path)) => path.collided = Some(collided),
            _ => {}
        }
        suppose_link(&mut later, &link);
    }
    paths
}
