//! Every way that a chain can go, each with its exact chance. Where there are too many, `trials.rs` takes over.
//!
//! A chain forks wherever the number of hits, or a body's fall, is in doubt. Along one branch the bodies' dice are
//! independent, so each keeps the odds of its own damage, given all that the branch has said of it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::chain::{Chain, Fate, Injury, Landed, Link};
use crate::battle::{Engagement, Plan, View};
use crate::level::Body;
use crate::rules::armour::Protection;
use crate::rules::attack::Unadjusted;
use crate::rules::odds::{Damage, Odds};
use crate::rules::{collision, sampling};

/// Following ways exactly is given up once they come to this many injuries and links in all.
const MOST_WORK: usize = 20_000;

/// What is left of [`MOST_WORK`].
pub(super) struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(MOST_WORK)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Consequences {
    /// No two have the same links. The likeliest is first.
    pub branches: Vec<Branch>,
    /// How many trials the chances were counted from, or `None` if they are exact.
    pub samples: Option<u32>,
    /// For each body that may be injured, over all the branches.
    pub(super) harm: BTreeMap<Body, Odds>,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub chance: f64,
    pub links: Vec<Link>,
}

impl Consequences {
    /// Each link that any branch has, with the chance that it happens, in about the order that they would.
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

    /// That at least one link passes the test.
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

    /// Each body that may be injured or lost.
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

    fn add(&mut self, chance: f64, links: Vec<Link>, harm: &BTreeMap<Body, Damage>) {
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

impl View {
    /// Nobody defends, and a grenade lands where it is aimed.
    pub fn consequences(&self, plan: &Plan) -> Consequences {
        let may_stray = matches!(plan, Plan::Attack(attack)
            if !self.bystanders(Engagement::new(attack, &self[attack.who], &self[attack.target])).is_empty());
        let exact = || self.every_way(&mut Budget::default(), |chain| chain.carry_out(plan));
        let sampled = || {
            self.sample(|agenda| match plan {
                Plan::Throw(throw) => agenda.add(throw.on_target()),
                plan => plan.clone().add_to(agenda),
            })
        };
        // With fixed dice a single trial is exact, and counts what house rules do as well.
        let needs_trials = may_stray || self.rules().fixed_dice;
        (!needs_trials)
            .then(exact)
            .flatten()
            .unwrap_or_else(sampled)
    }

    /// `None` if that is too much work.
    pub(super) fn every_way(
        &self,
        budget: &mut Budget,
        start: impl Fn(&mut Chain<Explorer>),
    ) -> Option<Consequences> {
        let mut consequences = Consequences::default();
        let mut untried = vec![Way {
            chance: 1.0,
            cases: Vec::new(),
        }];
        while let Some(way) = untried.pop() {
            let mut explorer = Explorer {
                way,
                next: 0,
                harm: BTreeMap::new(),
                others: Vec::new(),
                has_given_up: false,
            };
            let mut chain = Chain::new(self, &mut explorer);
            start(&mut chain);
            let links = chain.finish();
            let work = 1 + explorer.next + links.len();
            untried.append(&mut explorer.others);
            // Each of the untried ways is likely to be as much work as this one.
            if explorer.has_given_up || work * (1 + untried.len()) > budget.0 {
                return None;
            }
            budget.0 -= work;
            consequences.add(explorer.way.chance, links, &explorer.harm);
        }
        consequences
            .branches
            .sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Some(consequences)
    }
}

/// One way that an injury can turn out.
struct Case {
    landed: Landed,
    /// All that the body has taken by then.
    damage: Damage,
}

/// How each injury of a chain has turned out so far.
struct Way {
    chance: f64,
    cases: Vec<Rc<Case>>,
}

/// Follows a way as far as it is known, and then the likeliest cases, noting the others.
pub(super) struct Explorer {
    way: Way,
    next: usize,
    harm: BTreeMap<Body, Damage>,
    others: Vec<Way>,
    has_given_up: bool,
}

impl Explorer {
    fn choose(&mut self, mut cases: Vec<(f64, Case)>) {
        cases.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (chance, likeliest) = cases.pop().expect("an injury turns out somehow");
        for (chance, case) in cases {
            let cases = self.way.cases.iter().cloned().chain([Rc::new(case)]);
            self.others.push(Way {
                chance: self.way.chance * chance,
                cases: cases.collect(),
            });
        }
        self.way.chance *= chance;
        self.way.cases.push(Rc::new(likeliest));
    }
}

impl Fate for Explorer {
    fn injure(&mut self, view: &View, who: Body, injury: Injury) -> Landed {
        self.has_given_up |=
            injury.is_too_slow_to_sum(view, who) || self.others.len() * self.next > MOST_WORK;
        if self.has_given_up {
            return Landed::default();
        }
        if self.next == self.way.cases.len() {
            let before = self.harm.remove(&who).unwrap_or_else(|| view.unhurt(who));
            self.choose(cases(view, who, injury, &before));
        }
        let case = &self.way.cases[self.next];
        self.next += 1;
        self.harm.insert(who, case.damage.clone());
        case.landed
    }
}

impl Injury<'_> {
    pub(super) fn is_too_slow_to_sum(self, view: &View, who: Body) -> bool {
        let hp = view.hp_of(who);
        match self {
            Self::Volley { volley, .. } => volley.is_too_slow_to_sum(hp),
            Self::Fragments { blast, count } => {
                /// A grenade that misses can come down on about this many squares that matter.
                const LANDINGS: u64 = 20;
                sampling::is_too_slow(&blast.grenade(view).harm(), count, LANDINGS, hp)
            }
            Self::Collision { .. } => false,
        }
    }
}

fn cases(view: &View, who: Body, injury: Injury, before: &Damage) -> Vec<(f64, Case)> {
    let rules = view.rules();
    let counts_hp = view.chains_count_hp();
    let mut ends = BTreeMap::<Landed, Vec<(f64, Damage)>>::new();
    let mut note = |chance, hits: usize, damage: &Damage| {
        let (fallen, standing) = damage.split_at_kill();
        let mut end = |is_fatal, damage: Damage| {
            let landed = Landed {
                hits: hits as i32,
                is_fatal,
                hp: counts_hp.then(|| damage.hp_left()),
            };
            ends.entry(landed).or_default().push((chance, damage));
        };
        end(true, fallen);
        if counts_hp {
            standing.split_by_amount().for_each(|part| end(false, part));
        } else {
            end(false, standing);
        }
    };
    match injury {
        Injury::Volley { attack, volley } => {
            volley.land(rules, &view.adjustments(attack, who), before, note)
        }
        Injury::Fragments { blast, count } => {
            let adjust = view.adjustments(&blast.attack, who);
            note(
                1.0,
                0,
                &before.after_plain_hits(rules, &blast.grenade(view).harm(), count, &adjust),
            );
        }
        Injury::Collision { dice } => {
            let mut bare = before.clone();
            bare.armour = Protection::default();
            let mut after =
                bare.after_plain_hits(rules, &collision::harm(rules, dice), 1, &Unadjusted);
            after.armour = before.armour;
            note(1.0, 0, &after);
        }
    }
    let case = |(landed, ends): (_, Vec<_>)| {
        let (chance, damage) = Damage::blend(&ends)?;
        Some((chance, Case { landed, damage }))
    };
    ends.into_iter().filter_map(case).collect()
}
