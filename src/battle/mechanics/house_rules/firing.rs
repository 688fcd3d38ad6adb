//! Trying the `On` rules against each occasion, in listed order.
//!
//! What a rule's effects set off waits until every rule has been tried for the occasion in hand.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Occasion;
use super::effects::{Firing, Perform};
use super::facts::Reading;
use super::ledger::Spend;
use crate::battle::engine::{Known, On, Registry};
use crate::battle::event::{Report, Tell};
use crate::battle::mechanics::dice::BattleDice;
use crate::battle::mechanics::objects::NextSequel;
use crate::battle::schedule::{Settle, Stage};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Fighter, View};
use crate::level::formula::Role;
use crate::level::house_rules::{Event, Trigger, Who};
use crate::level::{Body, CombatantId, RuleId, SideSet};

pub fn plugin(registry: &mut Registry) {
    let has_fired = |_: &Settle, view: &View| view.have_rules_been_tried();
    registry
        .register_resource("cascade", Known::Partly(|_, _, _| None), |_| {
            Cascade::default()
        })
        .register_resource("waiting", Known::Never, |_| Waiting::default())
        .add_system_if(Stage::Resolve, take_up, |occasion: &Occasion, view| {
            could_fire_any(view, occasion)
        })
        .add_system(Stage::Resolve, try_rules)
        .add_system_if(
            Stage::Aftermath,
            |On { agenda, .. }: On<Settle>| agenda.add(NextSequel),
            move |step, view| has_fired(step, view) && !view.level().objects.is_empty(),
        )
        .add_system_if(
            Stage::Continue,
            |_: On<Settle>, mut cascade: ResMut<Cascade>| *cascade = Cascade::default(),
            has_fired,
        );
}

/// What the rules have done in this order. It is empty between orders.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cascade {
    #[serde(skip)]
    effects: u32,
    #[serde(skip)]
    tries: u32,
    #[serde(skip)]
    is_busy: bool,
    #[serde(skip)]
    has_run_away: bool,
}

/// What they have yet to hear of. No view needs these, so they are not copied after every rule.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Waiting {
    #[serde(skip)]
    occasions: VecDeque<Occasion>,
}

/// Goes on from one of the rules for the occasion's event and, if that is tried for each, from one combatant.
struct TryRules {
    occasion: Occasion,
    trigger: usize,
    combatant: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleFired {
    pub rule: RuleId,
    pub who: Option<CombatantId>,
    pub target: Option<Body>,
    /// Both are absent for a rule with no `chance`.
    pub needed: Option<i32>,
    pub roll: Option<i32>,
}

/// A rule would have fired, but for its `chance`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChanceFailed(pub RuleFired);

/// An order's limit was reached in this rule, and no more fire until the next order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RanAway {
    pub rule: RuleId,
}

impl RuleFired {
    fn is_all_seen(&self, viewer: &Viewer) -> bool {
        self.who.is_none_or(|who| viewer.sees(who))
            && self.target.is_none_or(|body| viewer.sees_body(body))
    }
}

/// Only its `witnesses` are told at all.
impl Report for RuleFired {
    fn subject(&self) -> Option<CombatantId> {
        self.who.or(self.target.and_then(Body::combatant))
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        let who = self.who.filter(|&who| viewer.sees(who));
        let target = self.target.filter(|&body| viewer.sees_body(body));
        Some(
            Self {
                who,
                target,
                ..*self
            }
            .into(),
        )
    }
}

impl Report for ChanceFailed {
    fn subject(&self) -> Option<CombatantId> {
        self.0.subject()
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(self.0.is_all_seen(viewer))
    }
}

impl Report for RanAway {}

impl View {
    fn have_rules_been_tried(&self) -> bool {
        self.resource::<Cascade>().tries > 0
    }

    /// Whether the order just carried out may have decided the battle in the middle of an action.
    #[inline]
    pub(in crate::battle) fn needs_settling(&self) -> bool {
        self.level().has_staged_goals || self.have_rules_been_tried() || self.may_have_rammed()
    }
}

pub fn could_fire_any(view: &View, occasion: &Occasion) -> bool {
    let mut triggers = view.level().house_rules.triggers(occasion.event).iter();
    triggers.any(|trigger| {
        let is_ruled_out = || {
            view.rules_out(trigger.guard, |role| {
                Some(&view[occasion.find(Who::Role(role))?])
            })
        };
        (trigger.each.is_some() || (!is_ruled_out() && holds(view, trigger, occasion)))
            && is_for(view, trigger, occasion)
    })
}

fn is_for(view: &View, trigger: &Trigger, occasion: &Occasion) -> bool {
    let is_attack_on_object =
        matches!(occasion.event, Event::Hit | Event::Miss) && occasion.details.object.is_some();
    let mut entries = trigger.area.zip(occasion.passage.as_ref()).into_iter();
    (trigger.reads.object || !is_attack_on_object)
        && entries.all(|(area, passage)| passage.enters(area))
        && !(trigger.once && view.is_spent(trigger.rule))
}

fn holds(view: &View, trigger: &Trigger, occasion: &Occasion) -> bool {
    trigger
        .when
        .holds(&Reading::new(view, &occasion.case(view)))
        == Some(true)
}

fn take_up(
    On {
        step,
        view,
        log,
        agenda,
    }: On<Occasion>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<Waiting>,
    dice: ResMut<BattleDice>,
) {
    if cascade.has_run_away {
        return;
    }
    if std::mem::replace(&mut cascade.is_busy, true) {
        waiting.occasions.push_back(step.clone());
    } else {
        let step = &TryRules {
            occasion: step.clone(),
            trigger: 0,
            combatant: 0,
        };
        try_rules(
            On {
                step,
                view,
                log,
                agenda,
            },
            cascade,
            waiting,
            dice,
        );
    }
}

/// The next rule that holds, with the occasion as that rule has it, and where to go on from.
fn next_to_hold<'a>(
    view: &'a View,
    from: &TryRules,
    tries: &mut u32,
) -> Option<(&'a Trigger, Occasion, TryRules)> {
    let triggers = view
        .level()
        .house_rules
        .triggers(from.occasion.event)
        .iter()
        .enumerate();
    let limit = view.level().house_rules.order_limit;
    let resume = |trigger, combatant| TryRules {
        occasion: from.occasion.clone(),
        trigger,
        combatant,
    };
    for (place, trigger) in triggers.skip(from.trigger) {
        *tries += 1;
        if !is_for(view, trigger, &from.occasion) {
            continue;
        }
        let Some(role) = trigger.each else {
            if *tries > limit.tries || holds(view, trigger, &from.occasion) {
                return Some((trigger, from.occasion.clone(), resume(place + 1, 0)));
            }
            continue;
        };
        let first = if place == from.trigger {
            from.combatant
        } else {
            0
        };
        let mut occasion = Occasion {
            passage: None,
            ..from.occasion
        };
        for who in view
            .standing()
            .map(Fighter::id)
            .filter(|who| who.0 >= first)
        {
            *tries += 1;
            match role {
                Role::Actor => occasion.actor = Some(who),
                Role::Target => occasion.target = Some(who),
            }
            if *tries > limit.tries || holds(view, trigger, &occasion) {
                return Some((trigger, occasion, resume(place, who.0 + 1)));
            }
        }
    }
    None
}

fn try_rules(
    On {
        step,
        view,
        mut log,
        agenda,
    }: On<TryRules>,
    mut cascade: ResMut<Cascade>,
    mut waiting: ResMut<Waiting>,
    mut dice: ResMut<BattleDice>,
) {
    let next = (!cascade.has_run_away).then(|| next_to_hold(view, step, &mut cascade.tries));
    let Some((trigger, occasion, rest)) = next.flatten() else {
        match waiting.occasions.pop_front() {
            Some(occasion) => agenda.add(TryRules {
                occasion,
                trigger: 0,
                combatant: 0,
            }),
            None => cascade.is_busy = false,
        }
        return;
    };
    let rule = trigger.rule;
    let limit = view.level().house_rules.order_limit;
    let room = if cascade.tries > limit.tries {
        0
    } else {
        (limit.effects - cascade.effects) as usize
    };
    if room > 0
        && let Some(fired) = roll_for(view, trigger, &occasion, &mut dice)
    {
        if fired.roll > fired.needed {
            log.tell(ChanceFailed(fired));
            return agenda.add(rest);
        }
        let witnesses = witnesses(view, trigger, &occasion, &fired);
        log.tell_as(fired.into(), |event, viewer| {
            event
                .witnessed(viewer)
                .filter(|_| witnesses.contains(viewer.side))
        });
        if trigger.once {
            agenda.add(Spend { rule, witnesses });
        }
        let firing = Firing {
            occasion,
            witnesses,
            trigger: rest.trigger - usize::from(trigger.each.is_none()),
        };
        for effect in 0..trigger.then.len().min(room) {
            cascade.effects += 1;
            agenda.add(Perform {
                firing: firing.clone(),
                effect,
            });
        }
    }
    if room < trigger.then.len().max(1) {
        cascade.has_run_away = true;
        waiting.occasions.clear();
        agenda.add(Tell(RanAway { rule }.into()));
    }
    agenda.add(rest);
}

/// `None` if its chance reads something that is not there.
fn roll_for(
    view: &View,
    trigger: &Trigger,
    occasion: &Occasion,
    dice: &mut BattleDice,
) -> Option<RuleFired> {
    let needed = match &trigger.chance {
        Some(chance) => Some(
            chance
                .value(&Reading::new(view, &occasion.case(view)))?
                .whole_within(0, 100),
        ),
        None => None,
    };
    Some(RuleFired {
        rule: trigger.rule,
        who: occasion.actor,
        target: occasion
            .target
            .map(Body::from)
            .or(occasion.details.object.map(Body::from)),
        needed,
        roll: needed.map(|_| dice.d100()),
    })
}

/// The sides that see someone whom the rule acts on or, if it does more than that, all that set it off.
fn witnesses(view: &View, trigger: &Trigger, occasion: &Occasion, fired: &RuleFired) -> SideSet {
    let is_personal =
        !trigger.then.is_empty() && trigger.then.iter().all(|effect| effect.who().is_some());
    let is_witness = |&side: &_| {
        let viewer = Viewer::new(view, side);
        let mut subjects = trigger
            .then
            .iter()
            .filter_map(|effect| occasion.find(effect.who()?));
        subjects.any(|who| viewer.sees(who)) || (!is_personal && fired.is_all_seen(&viewer))
    };
    let level = view.level();
    level
        .side_ids()
        .filter(|side| !level.header.fog || is_witness(side))
        .collect()
}
