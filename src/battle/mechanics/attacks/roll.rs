//! The attack roll, and its events.

use serde::{Deserialize, Serialize};

use super::{Attack, Engagement, Mode};
use crate::battle::event::{Log, Report};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, View};
use crate::grid::Square;
use crate::level::{ArmId, CombatantId};
use crate::rules::attack::{Delivery, Rolled, Volley};
use crate::rules::{Faces, Modifiers, Roller};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRoll {
    pub who: CombatantId,
    pub target: CombatantId,
    pub weapon: ArmId,
    pub mode: Mode,
    pub from: Square,
    pub at: Square,
    pub rounds: i32,
    pub modifiers: Modifiers,
    /// Absent for a shotgun shell, whose `roll` is a total on the flechette dice.
    pub needed: Option<i32>,
    pub roll: i32,
    /// Added to the roll for each further round; absent unless the attack is a burst of bullets.
    pub recoil: Option<i32>,
    /// The leftover die, or the flechette dice.
    pub dice: Faces,
    /// How many of `hits` came from the leftover die.
    pub leftover: i32,
    pub hits: i32,
    pub critical: bool,
    /// Whether a use of rocket boots braced the shot.
    #[serde(default)]
    pub boots: bool,
    /// The ranks of skill held back from a strike.
    #[serde(default)]
    pub guard: i32,
}

/// The target's dive took it out of sight or reach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaded {
    pub who: CombatantId,
    pub target: CombatantId,
    pub weapon: ArmId,
    pub rounds: i32,
}

/// Under fog, an attack of which only one end was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HalfSeen {
    pub who: Option<CombatantId>,
    pub target: Option<CombatantId>,
}

impl Report for AttackRoll {
    fn subject(&self) -> Option<CombatantId> {
        Some(self.who)
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        // That a suppressing round found someone to attack would give a hidden enemy away.
        let gives_away = self.mode == Mode::Suppression && !viewer.sees(self.target);
        ends_seen(self, self.who, self.target, viewer).filter(|_| !gives_away)
    }
}

impl Report for Evaded {
    fn subject(&self) -> Option<CombatantId> {
        Some(self.who)
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        ends_seen(self, self.who, self.target, viewer)
    }
}

impl Report for HalfSeen {
    fn subject(&self) -> Option<CombatantId> {
        self.who.or(self.target)
    }
}

fn ends_seen(
    event: &impl Report,
    who: CombatantId,
    target: CombatantId,
    viewer: &Viewer,
) -> Option<BattleEvent> {
    let [who, target] = [who, target].map(|end| viewer.sees(end).then_some(end));
    if who.is_some() == target.is_some() {
        event.told_if(who.is_some())
    } else {
        Some(HalfSeen { who, target }.into())
    }
}

/// Works the attack out afresh, rolls it and tells of it. `None` if the target has dived out of sight or reach.
pub fn roll_attack(
    view: &View,
    engagement: Engagement,
    dice: &mut Roller,
    log: &mut Log,
) -> Option<(Volley, Rolled)> {
    let Attack {
        who,
        arm: weapon,
        mode,
        rounds,
        held_back,
        boots,
        ..
    } = *engagement.attack;
    let target = engagement.target.id();
    let Ok(volley) = engagement.volley(view) else {
        log.tell(Evaded {
            who,
            target,
            weapon,
            rounds,
        });
        return None;
    };
    let rolled = volley.roll(view.rules(), dice, &engagement.adjust(view));
    log.tell(AttackRoll {
        who,
        target,
        weapon,
        mode,
        from: engagement.attacker.at(),
        at: engagement.target.at(),
        rounds: if mode == Mode::Suppression { 1 } else { rounds },
        modifiers: volley.modifiers,
        needed: volley.needed(view.rules()),
        roll: rolled.roll,
        recoil: match volley.delivery {
            Delivery::Rounds {
                rounds: 2..,
                recoil,
            } => Some(recoil),
            _ => None,
        },
        dice: rolled.dice.clone(),
        leftover: rolled.leftover,
        hits: rolled.hits.len() as i32,
        critical: rolled.hits.first().is_some_and(|hit| hit.critical),
        boots,
        guard: if mode == Mode::Strike { held_back } else { 0 },
    });
    Some((volley, rolled))
}
