//! What a defence would do to an attack.

use super::draft::Draft;
use super::trials::sample;
use super::volley_odds::unhurt_combatant;
use crate::battle::checks;
#[cfg(feature = "game")]
use crate::battle::model::DefenceQuestion;
use crate::battle::model::{Attack, Defence, Mode};
use crate::battle::queries::attacks::Engagement;
#[cfg(feature = "game")]
use crate::battle::queries::defence;
use crate::battle::queries::{initiative, sight};
use crate::battle::state::View;
use crate::battle::steps::Plan;
use crate::level::Reaction;
use crate::rules::odds::Odds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestDefence {
    pub defence: Defence,
    /// The chance that the attack hits in spite of this defence.
    pub chance: f64,
}

/// Returns the target's best defence, or `None` if it cannot or will not do anything that helps.
pub fn best_defence(view: &View, attack: &Attack) -> Option<BestDefence> {
    best_at_roll(&Draft::at_roll_of(&Plan::Attack(*attack), view), attack)
}

/// `view` must be of the moment at which the attack is rolled.
fn best_at_roll(view: &View, attack: &Attack) -> Option<BestDefence> {
    let attacker = view.combatant(attack.who)?;
    let target = view.combatant(attack.target.combatant()?)?;
    let may_defend = attack.mode != Mode::Overbear
        && target.defending.reaction != Reaction::Never
        && initiative::can_react(view, target)
        && sight::knows(view, target, attacker);
    let engagement = may_defend.then(|| Engagement::new(attack, attacker, target))?;
    let defence = engagement.best_defence(view)?;
    (defence != Defence::Decline).then(|| BestDefence {
        defence,
        chance: engagement.chance_against(view, defence),
    })
}

/// Returns the defence that the target's standing order takes or, if its player would be asked, its best defence.
#[cfg(feature = "game")]
pub fn likely_defence(view: &View, attack: &Attack) -> Option<BestDefence> {
    let view = &*Draft::at_roll_of(&Plan::Attack(*attack), view);
    let best = best_at_roll(view, attack)?;
    let engagement = Engagement::in_view(view, attack)?;
    let question = DefenceQuestion {
        defender: engagement.target.id(),
        attack: *attack,
        resist_needed: None,
    };
    match defence::by_standing_order(view, &question) {
        None => Some(best),
        Some(defence @ (Defence::Dodge | Defence::Dive(_))) => Some(BestDefence {
            defence,
            chance: engagement.chance_against(view, defence),
        }),
        Some(_) => None,
    }
}

/// Returns the odds of a shot or strike that is answered with this defence. If the attack is waiting for its answer
/// now, the odds also include whatever a shove would lead to.
pub fn odds_against(view: &View, attack: &Attack, defence: Defence) -> Option<Odds> {
    let attacker = view.combatant(attack.who)?;
    let target = view.combatant(attack.target.combatant()?)?;
    // A defence against an unknown attacker comes too late to affect the attack.
    let defence = if sight::knows(view, target, attacker) {
        defence
    } else {
        Defence::Decline
    };
    let mut odds = Odds::default();
    let engagement = Engagement::new(attack, attacker, target);
    engagement.for_each_result_of(view, defence, |weight, engagement| {
        match engagement.volley(view) {
            Ok(volley) => odds.mix_in(weight, &engagement.odds(view, volley)),
            Err(_) => odds.add(weight, 0, &unhurt_combatant(view, target)),
        }
    });
    let may_be_shoved = view.rules().impact_push
        && attack.mode.is_gunfire()
        && view.board().is_weightless(target.at());
    if may_be_shoved && let Ok(answer) = checks::check(view, defence.into()) {
        let trials = sample(view, answer.into());
        odds = Odds {
            hits: odds.hits,
            ..trials.harm_to(target.id().into())
        };
    }
    Some(odds)
}
