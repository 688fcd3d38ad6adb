//! The attack roll, and its events.

use serde::{Deserialize, Serialize};

use super::{Attack, Engagement, Mode};
use crate::battle::engine::Agenda;
use crate::battle::event::{Log, Report};
use crate::battle::mechanics::house_rules::{Occasion, RuleModifier};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, View};
use crate::grid::Square;
use crate::level::house_rules::Event;
use crate::level::{ArmId, Body, CombatantId};
use crate::rules::Number;
use crate::rules::attack::{Delivery, Rolled, Volley};
use crate::rules::{Faces, Modifiers, Roller};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRoll {
    pub who: CombatantId,
    pub target: Body,
    pub weapon: ArmId,
    pub mode: Mode,
    pub from: Square,
    pub at: Square,
    pub rounds: i32,
    pub modifiers: Modifiers,
    /// What makes up the house rules' modifier.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<RuleModifier>,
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
        let gives_away = self.mode == Mode::Suppression && !viewer.sees_body(self.target);
        ends_seen(self, self.who, self.target, viewer).filter(|_| !gives_away)
    }
}

impl Report for Evaded {
    fn subject(&self) -> Option<CombatantId> {
        Some(self.who)
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        ends_seen(self, self.who, self.target.into(), viewer)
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
    target: Body,
    viewer: &Viewer,
) -> Option<BattleEvent> {
    let half = match (viewer.sees(who), viewer.sees_body(target)) {
        (true, true) => return event.told_if(true),
        (true, false) => HalfSeen {
            who: Some(who),
            target: None,
        },
        (false, true) => HalfSeen {
            who: None,
            target: Some(target.combatant()?),
        },
        (false, false) => return None,
    };
    Some(half.into())
}

/// Works the attack out afresh, rolls it and tells of it. `None` if the target has dived out of sight or reach.
pub fn roll_attack(
    view: &View,
    engagement: Engagement,
    dice: &mut Roller,
    log: &mut Log,
    agenda: &mut Agenda,
) -> Option<(Volley, Rolled)> {
    let Attack {
        who,
        arm: weapon,
        rounds,
        ..
    } = *engagement.attack;
    let target = engagement.target.id();
    // A house rule may have put either out since the attack was ordered.
    if engagement.attacker.health.out || engagement.target.has_fallen() {
        return None;
    }
    let (volley, house_rules) = view.with_rule_modifiers(|| engagement.volley(view));
    let Some(volley) = volley.ok().filter(|_| !engagement.target.health.out) else {
        log.tell(Evaded {
            who,
            target,
            weapon,
            rounds,
        });
        agenda.announce(view, || {
            Occasion::of_attack(Event::Miss, engagement.attack, None).upon(target.into())
        });
        return None;
    };
    let victim = (target.into(), engagement.target.at());
    Some((
        volley,
        roll_volley(
            view,
            engagement.attack,
            victim,
            &volley,
            house_rules,
            dice,
            log,
        ),
    ))
}

/// Rolls against a body on a square, and tells of it.
pub fn roll_volley(
    view: &View,
    attack: &Attack,
    (target, at): (Body, Square),
    volley: &Volley,
    house_rules: Vec<RuleModifier>,
    dice: &mut Roller,
    log: &mut Log,
) -> Rolled {
    let Attack {
        who,
        arm: weapon,
        mode,
        rounds,
        held_back,
        boots,
        ..
    } = *attack;
    let rolled = log.naming_rules_of(Number::Hits, || {
        volley.roll(view.rules(), dice, &view.adjustments(attack, target))
    });
    log.tell(AttackRoll {
        who,
        target,
        weapon,
        mode,
        from: view[who].at(),
        at,
        rounds: if mode == Mode::Suppression { 1 } else { rounds },
        modifiers: volley.modifiers,
        house_rules,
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
    rolled
}
