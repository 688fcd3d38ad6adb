//! Where everything adrift will be at the start of the next round.

use super::chain::{Chain, Link, OnlyFalls};
use crate::battle::events::{Collided, Pushed};
use crate::battle::mechanics::gravity::Blocked;
use crate::battle::{PushCause, View};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriftPath {
    pub pushed: Pushed,
    pub blocked: Option<Blocked>,
    /// What it costs to be stopped, under the rule `collisions`.
    pub collided: Option<Collided>,
}

impl View {
    /// In the order that they will be travelled, with the pushes that they pass on, if no collision is fatal.
    pub fn drift_paths(&self) -> Vec<DriftPath> {
        let mut survival = OnlyFalls(&[]);
        let mut chain = Chain::new(self, &mut survival);
        chain.push_all(self.drift_pushes());
        let links = chain.finish();
        let mut paths: Vec<DriftPath> = Vec::new();
        let mut view = self.clone();
        for link in links {
            match (link, paths.last_mut()) {
                (Link::Push(pushed), _) => {
                    let is_drift = pushed.cause == PushCause::Drift;
                    let motion = is_drift
                        .then(|| view.motion(&view.drift_push(pushed.who)))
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
            view.suppose_link(&link);
        }
        paths
    }
}
