//! The ways that an order can go, each with its chance.

use std::collections::BTreeMap;
#[cfg(any(test, feature = "game"))]
use std::collections::HashMap;

use super::chain::Link;
use crate::level::{Body, RuleId};
use crate::rules::odds::{Damage, Odds};

#[derive(Clone, Debug, Default)]
pub struct Consequences {
    /// No two branches have the same links. The likeliest branch is first.
    pub branches: Vec<Branch>,
    /// How many trials the chances were counted from, or `None` if they are exact.
    pub samples: Option<u32>,
    /// The damage to each body that may be injured, summed over all the branches.
    pub(super) harm: BTreeMap<Body, Odds>,
    /// The chance that each house rule fires. Only trials find these.
    pub rules: BTreeMap<RuleId, f64>,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub chance: f64,
    pub links: Vec<Link>,
}

impl Consequences {
    /// Returns each link that any branch has, with the chance that it happens, in roughly the order that they would
    /// happen.
    #[cfg(any(test, feature = "game"))]
    pub fn links(&self) -> Vec<(Link, f64)> {
        let mut order: Vec<Link> = Vec::new();
        let mut chances = HashMap::<Link, f64>::new();
        for branch in &self.branches {
            for (index, link) in branch.links.iter().enumerate() {
                let earlier = &branch.links[..index];
                if !chances.contains_key(link) {
                    let place = order.iter().rposition(|known| earlier.contains(known));
                    order.insert(place.map_or(0, |place| place + 1), *link);
                }
                if !earlier.contains(link) {
                    *chances.entry(*link).or_default() += branch.chance;
                }
            }
        }
        order
            .into_iter()
            .map(|link| (link, chances[&link]))
            .collect()
    }

    pub fn chance_of(&self, link: &Link) -> f64 {
        self.chance_of_any(|other| other == link)
    }

    /// Returns the chance that at least one link passes the test.
    pub fn chance_of_any(&self, test: impl Fn(&Link) -> bool) -> f64 {
        let with_it = self
            .branches
            .iter()
            .filter(|branch| branch.links.iter().any(&test));
        with_it.fold(0.0, |sum, branch| sum + branch.chance)
    }

    /// The damage to a body and its chance of being put out, from the whole chain. Hits are not counted.
    pub fn harm_to(&self, who: Body) -> Odds {
        let mut odds = self.harm.get(&who).cloned().unwrap_or_default();
        odds.damage.resize(odds.damage.len().max(1), 0.0);
        odds.damage[0] = (1.0 - odds.damage[1..].iter().sum::<f64>()).max(0.0);
        Odds {
            hits: Vec::new(),
            kill: self.chance_of(&Link::Out(who)),
            samples: self.samples,
            ..odds
        }
    }

    /// Does the same as [`Consequences::harm_to`], with the hits that trials counted.
    pub(super) fn hits_and_harm_to(&self, who: Body) -> Odds {
        let mut hits = self
            .harm
            .get(&who)
            .map(|odds| odds.hits.clone())
            .unwrap_or_default();
        hits.resize(hits.len().max(1), 0.0);
        hits[0] = (1.0 - hits[1..].iter().sum::<f64>()).max(0.0);
        Odds {
            hits,
            are_hits_sampled: self.samples.is_some(),
            ..self.harm_to(who)
        }
    }

    /// Each body that may be injured or lost.
    #[cfg(feature = "game")]
    pub fn casualties(&self) -> Vec<Body> {
        let links = self.branches.iter().flat_map(|branch| &branch.links);
        let lost = links.filter_map(|link| {
            if let Link::Out(who) = link {
                Some(*who)
            } else {
                None
            }
        });
        let mut bodies: Vec<_> = self.harm.keys().copied().chain(lost).collect();
        bodies.sort();
        bodies.dedup();
        bodies
    }

    pub fn add(&mut self, chance: f64, links: Vec<Link>, harm: &BTreeMap<Body, Damage>) {
        for (&who, damage) in harm {
            self.harm.entry(who).or_default().add(chance, 0, damage);
        }
        match self
            .branches
            .iter_mut()
            .find(|branch| branch.links == links)
        {
            Some(alike) => alike.chance += chance,
            None => self.branches.push(Branch { chance, links }),
        }
    }
}
