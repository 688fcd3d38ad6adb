//! Lists jets and scores rams. A jet that only travels is scored together with the walks.

use arrayvec::ArrayVec;

use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice};
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::DEED_JITTER;
use crate::battle::Mode;
use crate::battle::queries::{jets, pushes};
use crate::battle::steps::Jet;
use crate::grid::Offset;

/// Finds the jets that the decider can make, and scores those that ram something.
pub struct JetScorer<'a> {
    situation: &'a Situation<'a>,
    chains: ChainEstimator<'a>,
}

impl<'a> JetScorer<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self {
            situation,
            chains: ChainEstimator::new(situation),
        }
    }

    /// Lists the possible jets in these directions, each with the cost of its ammunition.
    pub fn jets(&self, ways: &[Offset]) -> impl Iterator<Item = (Jet, f32)> {
        let Situation { view, me, .. } = *self.situation;
        let guns = self
            .situation
            .usable_attacks()
            .filter(|gun| gun.mode() == Mode::Burst);
        guns.flat_map(|gun| {
            let priced = |jet: Jet| {
                let price = gun.round_cost * jet.burst.rounds as f32;
                (jet, price)
            };
            jets::all(view, me, gun.attack.weapon, ways)
                .into_iter()
                .map(priced)
        })
    }

    pub fn score_rams(&self, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        if !view.rules().collisions || !view.rules().jets {
            return;
        }
        let is_lined_up = |&direction: &Offset| self.situation.is_lined_up(me.at(), direction);
        let ways: ArrayVec<_, 8> = Offset::COMPASS.into_iter().filter(is_lined_up).collect();
        for (jet, price) in self.jets(&ways) {
            let motion = pushes::motion(view, &jet.push);
            if motion.and_then(|motion| motion.blocked?.by).is_some() {
                let score = self.chains.push_score(jet.push, MeanDice::default()) - price;
                choices.consider_with_jitter(score, DEED_JITTER, jet.order());
            }
        }
    }
}
