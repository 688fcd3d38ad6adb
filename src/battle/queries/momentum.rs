//! The pushes that recoil, hits, drift and a broken pane give.

use super::context::RuleContext;
use super::{pushes, weapons};
use crate::battle::model::{Attack, Credit, DamageSource, Force, Push, PushCause};
use crate::battle::state::{CombatantState, Impact, PushedBy, View};
use crate::battle::steps::Breach;
use crate::grid::{Offset, Square};
use crate::level::Body;
use crate::rules::recoil;

/// The push that an attack's recoil gives the shooter.
pub fn recoil(view: &View, attack: &Attack, shooter: &CombatantState, towards: Square) -> Offset {
    let is_loose = attack.mode.is_autofire() && view.board().is_weightless(shooter.at());
    if !is_loose || weapons::is_braced(view, shooter, towards, attack.boots) {
        return Offset::ZERO;
    }
    let squares = weapons::kick(view, shooter, attack.weapon)
        .map_or(0, |kick| kick.knockback(view.rules(), attack.rounds));
    pushes::vector(
        view,
        RuleContext::in_attack(attack, shooter, shooter),
        PushCause::Recoil,
        -shooter.at().direction(towards),
        squares,
    )
}

/// Returns the push from an attack's recoil, or `None` if the attack does not move its shooter.
pub fn recoil_push(view: &View, attack: &Attack, towards: Square) -> Option<Push> {
    let vector = recoil(view, attack, view.combatant(attack.who)?, towards);
    Push::along(attack.who, vector, PushCause::Recoil, *attack)
}

/// Returns the push that moves a drifting body at the start of a round.
pub fn drift_push(view: &View, who: Body) -> Push {
    let (credit, is_own) = match who {
        Body::Combatant(who) => match view.state.pushed_by[who.index()] {
            // The gun that began a drift is not recorded, so the combatant's first weapon is credited.
            PushedBy::Itself => (
                Credit::new(who, view.level().combatant(who).carried[0].weapon),
                true,
            ),
            PushedBy::Other(credit) => (credit, false),
            PushedBy::Unknown => (Credit::NOBODY, false),
        },
        Body::Object(object) => (
            view.object(object)
                .and_then(|state| state.pushed_by)
                .unwrap_or(Credit::NOBODY),
            false,
        ),
    };
    Push {
        who,
        force: Force::Drift,
        cause: PushCause::Drift,
        credit,
        is_own,
    }
}

/// Returns the push for each drifting body, in the order that they are resolved.
pub fn drift_pushes(view: &View) -> impl Iterator<Item = Push> {
    let bodies = view.loose_bodies().map(|(body, _)| body);
    bodies
        .filter(|&body| view.drift_of(body) != Offset::ZERO)
        .map(|body| drift_push(view, body))
}

/// Under the optional rule `impact_push`, gunfire pushes what it hits in microgravity. Returns `None` if it moves
/// nothing.
pub fn impact_push(
    view: &View,
    attack: &Attack,
    Impact { who, hits, cause }: Impact,
) -> Option<Push> {
    let at = view.place_of(who).filter(|_| view.rules().impact_push)?;
    let weapon = view.level().weapon(attack.weapon);
    let has_spread = matches!(cause, DamageSource::Flechettes | DamageSource::Suppression);
    let pieces = weapon
        .shell()
        .filter(|_| has_spread)
        .map_or(1, |shell| shell.flechettes);
    let squares = recoil::impact(
        view.rules(),
        weapon.gun()?,
        hits,
        pieces,
        view.level().mass_of(who)?,
    );
    let is_pushed = hits > 0 && view.board().is_weightless(at);
    let squares = is_pushed.then(|| {
        pushes::push_length(
            view,
            RuleContext::of_harm(view, attack, who),
            PushCause::Impact,
            squares,
        )
    })?;
    let direction = view.combatant(attack.who)?.at().direction(at);
    Push::along(who, direction * squares, PushCause::Impact, *attack)
}

/// Returns the pushes from an attack's hits in the order that they are resolved, which is the farthest body first.
pub fn impact_pushes(view: &View, attack: &Attack, impacts: &[Impact]) -> Vec<Push> {
    let from = view[attack.who].at();
    let pushes = impacts
        .iter()
        .filter_map(|&impact| impact_push(view, attack, impact));
    let mut pushes: Vec<_> = pushes.collect();
    pushes.sort_by_key(|push| view.place_of(push.who).map(|at| -from.distance(at)));
    pushes
}

impl Breach {
    /// Returns the pulls towards the hole in the order that they are resolved, which is the nearest body first.
    pub fn pulls(&self, view: &View) -> Vec<Push> {
        let hole = self.at;
        let mut caught: Vec<_> = view
            .loose_bodies()
            .filter(|&(_, at)| pushes::pull_at(view, hole, at) > 0)
            .collect();
        caught.sort_by_key(|&(_, at)| hole.distance(at));
        let pull = |(who, _)| Push {
            who,
            force: Force::Suction { hole },
            cause: PushCause::Breach,
            credit: self.credit,
            is_own: false,
        };
        caught.into_iter().map(pull).collect()
    }
}
