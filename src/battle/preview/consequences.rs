//! Every way that a chain can go, each with its exact chance.
//!
//! A chain forks wherever the number of hits, or a body's fall, is in doubt. Along one branch the bodies' dice are
//! independent, so each keeps the odds of its own damage, given all that the branch has said of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::chain::{Chain, Fate, Injury, Landed, Link};
use crate::battle::{Engagement, Plan, View};
use crate::level::Body;
use crate::rules::armour::Protection;
use crate::rules::attack::Unadjusted;
use crate::rules::collision;
use crate::rules::odds::{Damage, Odds};

/// Past this many branches, or this many links in all, a chain takes only the likeliest way at each fork.
const MOST_BRANCHES: usize = 400;
const MOST_LINKS: usize = 20_000;
/// How many times more branches are allowed where each amount of damage is a fork of its own.
const AMOUNTS_FACTOR: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Consequences {
    /// No two have the same links. The likeliest is first.
    pub branches: Vec<Branch>,
    /// Whether some ways were left out, for being too many or for turning on stray flechettes.
    pub is_rough: bool,
    /// For each body that may be injured, over all the branches.
    harm: BTreeMap<Body, Odds>,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub chance: f64,
    pub links: Vec<Link>,
}

impl Consequences {
    /// Each link that any branch has, with the chance that it happens, in about the order that they would.
    pub fn links(&self) -> Vec<(Link, f64)> {
        let mut all: Vec<(Link, f64)> = Vec::new();
        for branch in &self.branches {
            let mut place = 0;
            for (index, link) in branch.links.iter().enumerate() {
                match all.iter().position(|(known, _)| known == link) {
                    Some(_) if branch.links[..index].contains(link) => {}
                    Some(known) => {
                        all[known].1 += branch.chance;
                        place = place.max(known + 1);
                    }
                    None => {
                        all.insert(place, (*link, branch.chance));
                        place += 1;
                    }
                }
            }
        }
        all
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
    /// As [`Chain::carry_out`] has it. On the largest numbers allowed this takes a while.
    pub fn consequences(&self, plan: &Plan) -> Consequences {
        let mut consequences = self.every_way(|chain| chain.carry_out(plan));
        if let Plan::Attack(attack) = plan {
            let engagement = Engagement::new(attack, &self[attack.who], &self[attack.target]);
            consequences.is_rough |= !self.bystanders(engagement).is_empty();
        }
        consequences
    }

    pub(super) fn every_way(&self, start: impl Fn(&mut Chain<Explorer>)) -> Consequences {
        let mut consequences = Consequences::default();
        let mut untried = vec![Way {
            chance: 1.0,
            cases: Vec::new(),
        }];
        let mut forks_left = MOST_BRANCHES
            * if self.chains_count_hp() {
                AMOUNTS_FACTOR
            } else {
                1
            }
            - 1;
        while let Some(place) =
            (0..untried.len()).max_by(|&a, &b| untried[a].chance.total_cmp(&untried[b].chance))
        {
            let mut explorer = Explorer {
                way: untried.swap_remove(place),
                next: 0,
                harm: BTreeMap::new(),
                others: Vec::new(),
                forks_left,
                is_rough: false,
            };
            let mut chain = Chain::new(self, &mut explorer);
            start(&mut chain);
            let links = chain.finish();
            forks_left = explorer.forks_left;
            if links.len() * (untried.len() + explorer.others.len()) > MOST_LINKS {
                explorer.give_up_others();
            }
            untried.append(&mut explorer.others);
            consequences.is_rough |= explorer.is_rough;
            consequences.add(explorer.way.chance, links, &explorer.harm);
        }
        consequences
            .branches
            .sort_by(|a, b| b.chance.total_cmp(&a.chance));
        consequences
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
    forks_left: usize,
    is_rough: bool,
}

impl Explorer {
    fn give_up_others(&mut self) {
        self.is_rough |= !self.others.is_empty();
        self.way.chance += self.others.drain(..).map(|way| way.chance).sum::<f64>();
    }

    fn choose(&mut self, mut cases: Vec<(f64, Case)>) {
        cases.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (chance, likeliest) = cases.pop().expect("an injury turns out somehow");
        if cases.len() > self.forks_left {
            self.is_rough = true;
        } else {
            self.forks_left -= cases.len();
            for (chance, case) in cases {
                let cases = self
                    .way
                    .cases
                    .iter()
                    .cloned()
                    .chain([Rc::new(case)])
                    .collect();
                self.others.push(Way {
                    chance: self.way.chance * chance,
                    cases,
                });
            }
            self.way.chance *= chance;
        }
        self.way.cases.push(Rc::new(likeliest));
    }
}

impl Fate for Explorer {
    fn injure(&mut self, view: &View, who: Body, injury: Injury) -> Landed {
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
