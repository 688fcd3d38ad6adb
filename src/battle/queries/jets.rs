//! The optional rule `jets`: firing a gun in order to fly.

use super::context::RuleContext;
use super::{pushes, weapons};
use crate::battle::model::{Attack, Mode, Motion, Pace, PushCause, Refusal, Stop, Target, ensure};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::Jet;
use crate::grid::Offset;
use crate::level::WeaponId;
use crate::rules::autofire;

/// Returns the most rounds that a jet with this gun could fire now, or the reason why the combatant cannot jet.
pub fn most_rounds(view: &View, me: &CombatantState, weapon: WeaponId) -> Result<i32, Refusal> {
    ensure(view.rules().jets, Refusal::NoJets)?;
    me.can_move()?;
    ensure(view.board().is_weightless(me.at()), Refusal::NotWeightless)?;
    let loaded = weapons::stock(view, me, weapon)?.loaded;
    let gun = view.level().weapon(weapon).gun().ok_or(Refusal::NotAGun)?;
    ensure(weapons::kick(view, me, weapon).is_some(), Refusal::NoKick)?;
    ensure(gun.burst > 1, Refusal::NoBurst)?;
    autofire::burst_rounds(view.rules(), gun.burst, loaded).ok_or(Refusal::TooFewRounds)
}

/// Returns every jet with this gun in these directions, the shortest first. Each uses the fewest rounds that cover its
/// distance.
pub fn all(view: &View, me: &CombatantState, weapon: WeaponId, ways: &[Offset]) -> Vec<Jet> {
    let mut jets = Vec::new();
    let most = most_rounds(view, me, weapon)
        .ok()
        .filter(|_| !ways.is_empty());
    let mut last_length = 0;
    for rounds in view.rules().least_burst..=most.unwrap_or(0) {
        let (burst, squares) = thrust(view, me, weapon, rounds);
        if squares != last_length {
            jets.extend(ways.iter().filter_map(|&way| Jet::new(burst, way, squares)));
        }
        last_length = squares;
    }
    jets
}

/// Whether a jet that is stopped in this way ends the action, so that no deed can follow.
pub fn ends_action(view: &View, stop: Option<Stop>) -> bool {
    match stop {
        Some(Stop::Void) => true,
        Some(Stop::Obstacle) => !view.rules().deed_after_ram,
        Some(Stop::Gravity) | None => false,
    }
}

/// Returns the pace that a jet counts as. A jet that goes no farther than a step does not make the shooter harder to
/// hit.
pub fn pace(view: &View, motion: &Motion) -> Pace {
    let is_short = (motion.slide.to - motion.from).steps() <= view.rules().step_squares;
    if is_short && view.rules().jet_defence != 0 {
        Pace::Step
    } else {
        Pace::Jet
    }
}

/// Whether the active combatant has moved and is still acting. Its move may have been a ram that put someone out.
#[inline]
pub fn may_have_rammed(view: &View) -> bool {
    view.rules().deed_after_ram && view.active().is_some_and(|who| view[who].has_moved())
}

/// The burst of a jet, and how many squares it pushes.
pub fn thrust(view: &View, me: &CombatantState, weapon: WeaponId, rounds: i32) -> (Attack, i32) {
    let burst = Attack {
        rounds,
        ..Attack::new(me.id(), Target::Nothing, weapon, Mode::Burst)
    };
    let kick = weapons::kick(view, me, weapon);
    let squares = kick.map_or(0, |kick| kick.knockback(view.rules(), rounds));
    let context = RuleContext::in_attack(&burst, me, me);
    (
        burst,
        pushes::push_length(view, context, PushCause::Jet, squares),
    )
}
