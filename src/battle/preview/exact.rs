//! Follows every way that a chain can go, for exact chances. Where there are too many, `trials.rs` takes over.
//!
//! A chain branches wherever the dice decide the number of hits, or whether a body falls. Within one branch, the
//! bodies' dice are independent, so each body keeps the odds of its own damage, given what has happened to it in that
//! branch.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::chain::{Chain, DiceModel, Injury, InjuryOutcome, chains_count_hp};
use super::consequences::Consequences;
use super::volley_odds::unhurt;
use crate::battle::queries::numbers;
use crate::battle::state::View;
use crate::level::Body;
use crate::rules::armour::Protection;
use crate::rules::attack::NoAdjustment;
use crate::rules::odds::Damage;
use crate::rules::{collision, sampling};

/// The exact calculation gives up once its branches total this many injuries and links.
const MOST_WORK: usize = 20_000;

/// What is left of [`MOST_WORK`].
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(MOST_WORK)
    }
}

/// Follows every branch of the chain that `start` begins. Returns `None` if that would exceed the budget.
pub fn every_way(
    view: &View,
    budget: &mut Budget,
    start: impl Fn(&mut Chain<Explorer>),
) -> Option<Consequences> {
    let mut consequences = Consequences::default();
    let mut untried = vec![InjuryHistory {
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
        let mut chain = Chain::new(view, &mut explorer);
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

/// One way that an injury can turn out.
struct InjuryResult {
    landed: InjuryOutcome,
    /// The total damage that the body has taken, including this injury.
    damage: Damage,
}

/// How each injury of a chain has turned out so far.
struct InjuryHistory {
    chance: f64,
    cases: Vec<Rc<InjuryResult>>,
}

/// A dice model that replays the results that are already chosen for one branch. After those, it takes the likeliest
/// result of each injury, and records the others as branches to try later.
pub struct Explorer {
    way: InjuryHistory,
    next: usize,
    harm: BTreeMap<Body, Damage>,
    others: Vec<InjuryHistory>,
    has_given_up: bool,
}

impl Explorer {
    fn choose(&mut self, mut cases: Vec<(f64, InjuryResult)>) {
        cases.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (chance, likeliest) = cases.pop().expect("an injury turns out somehow");
        for (chance, case) in cases {
            let cases = self.way.cases.iter().cloned().chain([Rc::new(case)]);
            self.others.push(InjuryHistory {
                chance: self.way.chance * chance,
                cases: cases.collect(),
            });
        }
        self.way.chance *= chance;
        self.way.cases.push(Rc::new(likeliest));
    }
}

impl DiceModel for Explorer {
    fn injure(&mut self, view: &View, who: Body, injury: Injury) -> InjuryOutcome {
        self.has_given_up |=
            injury.is_too_slow_to_sum(view, who) || self.others.len() * self.next > MOST_WORK;
        if self.has_given_up {
            return InjuryOutcome::default();
        }
        if self.next == self.way.cases.len() {
            let before = self.harm.remove(&who).unwrap_or_else(|| unhurt(view, who));
            self.choose(injury_outcomes(view, who, injury, &before));
        }
        let case = &self.way.cases[self.next];
        self.next += 1;
        self.harm.insert(who, case.damage.clone());
        case.landed
    }
}

impl Injury<'_> {
    pub fn is_too_slow_to_sum(self, view: &View, who: Body) -> bool {
        let hp = view.hp_of(who);
        match self {
            Self::Volley { volley, .. } => volley.is_too_slow_to_sum(hp),
            Self::Fragments { blast, count } => {
                /// A grenade that misses can come down on about this many squares that matter.
                const LANDINGS: u64 = 20;
                sampling::is_too_slow(&blast.harm_to(view, who), count, LANDINGS, hp)
            }
            Self::Collision { .. } => false,
        }
    }
}

fn injury_outcomes(
    view: &View,
    who: Body,
    injury: Injury,
    before: &Damage,
) -> Vec<(f64, InjuryResult)> {
    let rules = view.rules();
    let counts_hp = chains_count_hp(view);
    let mut ends = BTreeMap::<InjuryOutcome, Vec<(f64, Damage)>>::new();
    let mut note = |chance, hits: usize, damage: &Damage| {
        let (fallen, standing) = damage.split_at_kill();
        let mut end = |is_fatal, damage: Damage| {
            let landed = InjuryOutcome {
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
        Injury::Volley { attack, volley } => volley.land(
            rules,
            &numbers::adjustments(view, attack.into(), who),
            before,
            note,
        ),
        Injury::Fragments { blast, count } => {
            let adjust = numbers::adjustments(view, blast.origin, who);
            note(
                1.0,
                0,
                &before.after_plain_hits(rules, &blast.harm_to(view, who), count, &adjust),
            );
        }
        Injury::Collision { dice } => {
            let mut bare = before.clone();
            bare.armour = Protection::default();
            let mut after =
                bare.after_plain_hits(rules, &collision::harm(rules, dice), 1, &NoAdjustment);
            after.armour = before.armour;
            note(1.0, 0, &after);
        }
    }
    let case = |(landed, ends): (_, Vec<_>)| {
        let (chance, damage) = Damage::blend(&ends)?;
        Some((chance, InjuryResult { landed, damage }))
    };
    ends.into_iter().filter_map(case).collect()
}
