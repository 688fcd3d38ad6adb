//! Works out exact odds with the same arithmetic as the real roll. `sampling.rs` handles the cases
//! that are too slow for that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::armour::{DamageSpec, Protection};
use super::attack::{self, AttackAdjuster, HitModel, Hits, Quality, Volley};
use super::{Rules, autofire, flechettes};

/// Holds the chance of each result of one attack on one target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// `hits[k]` is the chance of exactly `k` hits.
    pub hits: Vec<f64>,
    /// `damage[n]` is the chance of losing exactly `n` hit points. The loss is capped at the
    /// target's hit points.
    pub damage: Vec<f64>,
    /// This is the chance that the target is put out, by damage or by void.
    pub kill: f64,
    /// This is the chance that the target is knocked down.
    pub knockdown: f64,
    /// Counts the trials that `damage` and `kill` were estimated from, and is `None` if they are
    /// exact.
    pub samples: Option<u32>,
    /// The hits are sampled too only if an `On` rule takes part.
    pub are_hits_sampled: bool,
}

impl Odds {
    pub fn hit(&self) -> f64 {
        self.hits
            .iter()
            .skip(1)
            .fold(0.0, |sum, chance| sum + chance)
            .min(1.0)
    }

    #[cfg(feature = "game")]
    pub fn mean_hits(&self) -> f64 {
        mean(&self.hits)
    }

    pub fn mean_damage(&self) -> f64 {
        mean(&self.damage)
    }

    /// Adds a case of this `weight` in which the target takes `hits` and has these odds of `damage`.
    pub fn add(&mut self, weight: f64, hits: usize, damage: &Damage) {
        self.hits.resize(self.hits.len().max(hits + 1), 0.0);
        self.hits[hits] += weight * damage.total();
        self.damage.resize(
            self.damage.len().max(damage.least + damage.chances.len()),
            0.0,
        );
        for (sum, chance) in self.damage[damage.least..].iter_mut().zip(&damage.chances) {
            *sum += weight * chance;
        }
        self.kill += weight * damage.kill();
    }

    /// Adds a case of this `weight` in which the target loses exactly `lost` hit points.
    pub fn add_loss(&mut self, weight: f64, lost: usize) {
        self.damage.resize(self.damage.len().max(lost + 1), 0.0);
        self.damage[lost] += weight;
    }

    /// Adds a case that happens with the chance `weight`.
    pub fn mix_in(&mut self, weight: f64, case: &Self) {
        for (sums, chances) in [
            (&mut self.hits, &case.hits),
            (&mut self.damage, &case.damage),
        ] {
            sums.resize(sums.len().max(chances.len()), 0.0);
            for (sum, chance) in sums.iter_mut().zip(chances) {
                *sum += weight * chance;
            }
        }
        self.kill += weight * case.kill;
        self.knockdown += weight * case.knockdown;
        self.samples = self.samples.or(case.samples);
        self.are_hits_sampled |= case.are_hits_sampled;
    }
}

fn mean(chances: &[f64]) -> f64 {
    chances
        .iter()
        .enumerate()
        .fold(0.0, |sum, (n, chance)| sum + n as f64 * chance)
}

/// Holds the probability distribution of the damage that a target has taken so far, and the state
/// of its armour.
#[derive(Clone, Debug)]
pub struct Damage {
    /// `chances[n]` is the chance of `least + n` damage.
    chances: Vec<f64>,
    least: usize,
    hp: usize,
    pub armour: Protection,
}

impl Damage {
    /// Tails below this are dropped. They cannot show in an `f64` sum, and they make most of the work.
    const NEGLIGIBLE: f64 = 1e-22;

    pub fn unhurt(hp: i32, armour: Protection) -> Self {
        Self {
            chances: vec![1.0],
            least: 0,
            hp: hp as usize,
            armour,
        }
    }

    /// Returns the sum of the chances, which is 1 only if the distribution covers every case.
    pub fn total(&self) -> f64 {
        self.chances.iter().sum()
    }

    pub fn kill(&self) -> f64 {
        self.chances
            .get(self.hp - self.least)
            .copied()
            .unwrap_or(0.0)
    }

    /// Merges several cases into one, and returns it with their total chance. Every case must leave
    /// the same armour.
    pub fn blend(cases: &[(f64, Self)]) -> Option<(f64, Self)> {
        let mut sum = Odds::default();
        for (weight, damage) in cases {
            sum.add(*weight, 0, damage);
        }
        let least = sum.damage.iter().position(|&chance| chance > 0.0)?;
        let total = sum.hits[0];
        let chances = sum.damage[least..].iter().map(|chance| chance / total);
        Some((
            total,
            Self {
                chances: chances.collect(),
                least,
                ..cases[0].1
            },
        ))
    }

    /// Returns the distribution after some hits that have no degrees of success.
    pub fn after_plain_hits(
        &self,
        rules: &Rules,
        harm: &DamageSpec,
        hits: i32,
        adjust: &impl AttackAdjuster,
    ) -> Self {
        let totals: Vec<_> = rules.totals_of(harm.damage).collect();
        let adjust = &adjust.with_hits(hits as usize);
        let mut after = self.clone();
        for _ in 0..hits {
            after.take_hit(rules, harm, &totals, Quality::PLAIN, adjust);
        }
        after
    }

    /// Splits the distribution into one part for each possible amount of damage.
    pub fn split_by_amount(&self) -> impl Iterator<Item = Self> {
        let amounts = (self.least..).zip(&self.chances);
        amounts
            .filter(|(_, chance)| **chance > 0.0)
            .map(|(least, &chance)| Self {
                chances: vec![chance],
                least,
                ..*self
            })
    }

    /// Returns the most hit points that the target can have left.
    pub fn hp_left(&self) -> i32 {
        (self.hp - self.least) as i32
    }

    /// Splits the distribution into the part where the target is out and the part where it still
    /// stands.
    pub fn split_at_kill(&self) -> (Self, Self) {
        let mut standing = self.clone();
        standing.chances.truncate(self.hp - self.least);
        (
            Self {
                chances: vec![self.kill()],
                least: self.hp,
                ..*self
            },
            standing,
        )
    }

    /// Applies one hit. `totals` lists each total of the damage dice with its chance.
    fn take_hit(
        &mut self,
        rules: &Rules,
        harm: &DamageSpec,
        totals: &[(i32, f64)],
        quality: Quality,
        adjust: &impl AttackAdjuster,
    ) {
        let armour = self.armour;
        self.armour = armour.after_hit(harm);
        if self.least == self.hp {
            return;
        }
        let lost =
            |rolled| (harm.damage(rules, rolled, quality, armour, adjust) as usize).min(self.hp);
        let losses = || totals.iter().map(|&(rolled, _)| lost(rolled));
        let least = (self.least + losses().min().unwrap_or(0)).min(self.hp);
        let most = (self.least + self.chances.len() + losses().max().unwrap_or(0)).min(self.hp);
        let mut next = vec![0.0; most - least + 1];
        // `beyond[n]` is the chance of `self.least + n` damage or more.
        let mut beyond = vec![0.0; self.chances.len() + 1];
        for (n, chance) in self.chances.iter().enumerate().rev() {
            beyond[n] = beyond[n + 1] + chance;
        }
        for &(rolled, weight) in totals {
            let start = (self.least + lost(rolled)).min(self.hp);
            let survived = (self.hp - start).min(self.chances.len());
            for (sum, chance) in next[start - least..]
                .iter_mut()
                .zip(&self.chances[..survived])
            {
                *sum += weight * chance;
            }
            next[most - least] += weight * beyond[survived];
        }
        let matters = |chance: &f64| *chance > Self::NEGLIGIBLE;
        next.truncate(next.iter().rposition(matters).map_or(0, |last| last + 1));
        let first = next.iter().position(matters).unwrap_or(0);
        self.chances = next.split_off(first);
        self.least = least + first;
    }
}

/// Groups the attack rolls that give the same `first` hits, followed by any number of `further`
/// ones.
pub struct HitSequence {
    pub first: Hits,
    pub further: Quality,
    /// `chances[k]` is the chance of this sequence with exactly `k` further hits.
    pub chances: Vec<f64>,
}

impl HitSequence {
    /// Builds a sequence of hits with no degrees of success, from each number of hits and its
    /// chance.
    pub fn plain(counts: impl IntoIterator<Item = (i32, f64)>) -> Self {
        let mut chances = Vec::new();
        for (count, chance) in counts {
            chances.resize(chances.len().max(count as usize + 1), 0.0);
            chances[count as usize] += chance;
        }
        Self {
            first: Hits::new(),
            further: Quality::PLAIN,
            chances,
        }
    }

    /// Calls `each` with the chance, the number of hits and the damage of every way that the
    /// sequence can end.
    pub fn land(
        &self,
        rules: &Rules,
        harm: &DamageSpec,
        adjust: &impl AttackAdjuster,
        before: &Damage,
        mut each: impl FnMut(f64, usize, &Damage),
    ) {
        let totals: Vec<_> = rules.totals_of(harm.damage).collect();
        // If the number of hits affects damage, the sequence has only one possible length.
        let adjust = &adjust.with_hits(self.first.len());
        let mut damage = before.clone();
        for &quality in &self.first {
            damage.take_hit(rules, harm, &totals, quality, adjust);
        }
        for (further, &chance) in self.chances.iter().enumerate() {
            if further > 0 {
                damage.take_hit(rules, harm, &totals, self.further, adjust);
            }
            if chance > 0.0 {
                each(chance, self.first.len() + further, &damage);
            }
        }
    }
}

impl Volley {
    /// Returns every possible result of [`Volley::roll`].
    pub fn runs(&self, rules: &Rules, adjust: &impl AttackAdjuster) -> Vec<HitSequence> {
        self.unadjusted_sequences(rules)
            .into_iter()
            .flat_map(|run| self.adjusted_sequences(run, adjust))
            .collect()
    }

    /// Splits a sequence into one for each number of hits, if any number is adjusted or affects the
    /// damage. Otherwise the sequence is returned unchanged.
    fn adjusted_sequences(
        &self,
        run: HitSequence,
        adjust: &impl AttackAdjuster,
    ) -> Vec<HitSequence> {
        let mut counts = run.first.len()..run.first.len() + run.chances.len();
        let best = run.first.first().copied().unwrap_or(run.further);
        if !adjust.counts_hits()
            && counts.all(|count| self.adjusted_hits(count, best, adjust) == count)
        {
            return vec![run];
        }
        let ending = |(further, &chance): (usize, &f64)| {
            let mut first = run.first.clone();
            first.resize(first.len() + further, run.further);
            first.resize(
                self.adjusted_hits(first.len(), best, adjust),
                Quality::PLAIN,
            );
            HitSequence {
                first,
                further: run.further,
                chances: vec![chance],
            }
        };
        run.chances
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0)
            .map(ending)
            .collect()
    }

    fn unadjusted_sequences(&self, rules: &Rules) -> Vec<HitSequence> {
        let needed = attack::needed(rules, self.modifiers.total());
        let hit = self.dice.chance(rules, needed);
        let totals = || rules.totals_of(rules.flechette_dice);
        let miss = (0, 1.0 - hit);
        match self.delivery {
            HitModel::Flechette => vec![HitSequence::plain([miss, (1, hit)])],
            HitModel::Shell { plus, flechettes } => {
                vec![HitSequence::plain(totals().map(|(n, p)| {
                    (flechettes::from_shell(rules, n + plus, flechettes), p)
                }))]
            }
            HitModel::Cloud { plus, flechettes } => {
                let counts = totals()
                    .map(|(n, p)| (flechettes::from_burst(rules, n + plus, flechettes), p * hit));
                vec![HitSequence::plain(counts.chain([miss]))]
            }
            HitModel::Rounds { rounds, recoil } => {
                let mut rolls = BTreeMap::<Hits, f64>::new();
                let all = self.dice.rolls(rules);
                for (roll, chance) in all.filter(|&(roll, _)| self.dice.is_hit(rules, needed, roll))
                {
                    let hits = autofire::burst_hits(rules, needed, roll, self.luck, rounds, recoil);
                    *rolls.entry(hits.collect()).or_default() += chance;
                }
                let runs = rolls.into_iter().map(|(first, chance)| {
                    let faces = autofire::leftover_faces(rules, rounds, first.len());
                    let shown = rules.faces_of(faces);
                    let each = chance / shown.clone().count() as f64;
                    let chances =
                        (1..=*shown.end()).map(|face| each * f64::from(shown.contains(&face)));
                    let chances = chances.collect();
                    HitSequence {
                        first,
                        further: autofire::LEFTOVER,
                        chances,
                    }
                });
                runs.chain([HitSequence::plain([miss])]).collect()
            }
        }
    }

    /// Returns the chance of each number of hits, as in [`Odds::hits`].
    pub fn hit_chances(&self, rules: &Rules, adjust: &impl AttackAdjuster) -> Vec<f64> {
        let mut all = Vec::new();
        for run in self.runs(rules, adjust) {
            all.resize(all.len().max(run.first.len() + run.chances.len()), 0.0);
            for (sum, chance) in all[run.first.len()..].iter_mut().zip(&run.chances) {
                *sum += chance;
            }
        }
        all
    }

    /// Calls [`HitSequence::land`] for each of the volley's sequences.
    pub fn land(
        &self,
        rules: &Rules,
        adjust: &impl AttackAdjuster,
        before: &Damage,
        mut each: impl FnMut(f64, usize, &Damage),
    ) {
        for run in self.runs(rules, adjust).iter() {
            run.land(rules, &self.harm, adjust, before, &mut each);
        }
    }
}
