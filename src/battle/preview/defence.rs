//! What a defence would do to an attack.

use crate::battle::mechanics::defence::by_standing_order;
use crate::battle::{Attack, Defence, Engagement, Mode, Question, View};
use crate::level::Reaction;
use crate::rules::odds::Odds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestDefence {
    pub defence: Defence,
    /// Of a hit in spite of it.
    pub chance: f64,
}

impl View {
    /// `None` if the target cannot or will not do anything that helps.
    pub fn best_defence(&self, attack: &Attack) -> Option<BestDefence> {
        let attacker = self.fighter(attack.who)?;
        let target = self.fighter(attack.target)?;
        let may_defend = attack.mode != Mode::Overbear
            && target.defending.reaction != Reaction::Never
            && self.can_react(target)
            && self.knows(target, attacker);
        let engagement = may_defend.then(|| Engagement::new(attack, attacker, target))?;
        let defence = engagement.best_defence(self)?;
        (defence != Defence::Decline).then(|| BestDefence {
            defence,
            chance: engagement.chance_against(self, defence),
        })
    }

    /// The defence that the target's standing order takes or, if its player would be asked, its best.
    pub fn likely_defence(&self, attack: &Attack) -> Option<BestDefence> {
        let best = self.best_defence(attack)?;
        let question = Question {
            attack: *attack,
            resist_needed: None,
        };
        match by_standing_order(self, &question) {
            None => Some(best),
            Some(defence @ (Defence::Dodge | Defence::Dive(_))) => {
                let engagement = Engagement::new(attack, &self[attack.who], &self[attack.target]);
                Some(BestDefence {
                    defence,
                    chance: engagement.chance_against(self, defence),
                })
            }
            Some(_) => None,
        }
    }

    /// The odds of a shot or strike that is answered in this way. While the attack waits for its answer, they count
    /// what a shove would lead to as well.
    pub fn odds_against(&self, attack: &Attack, defence: Defence) -> Option<Odds> {
        let attacker = self.fighter(attack.who)?;
        let target = self.fighter(attack.target)?;
        // A defence against someone unknown comes too late.
        let defence = if self.knows(target, attacker) {
            defence
        } else {
            Defence::Decline
        };
        let mut odds = Odds::default();
        let engagement = Engagement::new(attack, attacker, target);
        engagement.for_each_result_of(self, defence, |weight, engagement| {
            match engagement.volley(self) {
                Ok(volley) => odds.mix_in(weight, &engagement.odds(self, volley)),
                Err(_) => odds.add(weight, 0, &target.unhurt(self)),
            }
        });
        let may_be_shoved = self.rules().impact_push
            && attack.mode.is_gunfire()
            && self.board().is_weightless(target.at());
        if may_be_shoved && let Ok(answer) = self.check(defence.into()) {
            let trials = self.sample(|agenda| answer.clone().add_to(agenda));
            odds = Odds {
                hits: odds.hits,
                ..trials.harm_to(target.id().into())
            };
        }
        Some(odds)
    }
}
