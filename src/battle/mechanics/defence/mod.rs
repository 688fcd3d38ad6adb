//! Keeping up one's guard, and the defender's answer to an attack.

mod answers;
mod choices;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::answers::{
    Answer, AskDefender, Defence, Dived, Dodged, OpenQuestion, Question, check_answer,
};
pub use self::choices::by_standing_order;
use super::attacks::{Attempt, Declare};
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, On, Registry};
use crate::battle::event::{DeedDone, Report};
use crate::battle::schedule::{ActionEnd, ActionStart, Stage};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Deed, Fighter, Order, Plan, Refusal, View};
use crate::level::{Combatant, CombatantId, Reaction};
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    answers::plugin(registry);
    let is_guarding =
        |start: &ActionStart, view: &View| view[start.who].defending.guarding != Guarding::No;
    registry
        .register_fighter_part("defending", |fighter| &mut fighter.defending)
        .add_check(check)
        .add_proposals(propose)
        .add_modifiers(modifiers)
        .add_system_if(Stage::React, relax, is_guarding)
        .add_system_if(Stage::Resolve, fight_defensively, |declare: &Declare, _| {
            declare.attack.defensive
        })
        .add_system(Stage::Resolve, defend_totally)
        .add_system(Stage::Resolve, set_reaction);
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Defending {
    /// Lasts until its next action begins.
    pub guarding: Guarding,
    /// Its standing order.
    pub reaction: Reaction,
}

impl Defending {
    pub fn fresh(combatant: &Combatant) -> Self {
        Self {
            guarding: Guarding::No,
            reaction: combatant.profile.reaction,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guarding {
    No,
    Defensively,
    Totally,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TotalDefence {
    who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetReaction {
    who: CombatantId,
    reaction: Reaction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingOrderSet {
    pub who: CombatantId,
    pub reaction: Reaction,
}

impl Report for StandingOrderSet {
    fn subject(&self) -> Option<CombatantId> {
        Some(self.who)
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(viewer.is_friend(self.who))
    }
}

impl View {
    /// What guarding in this way does to attacks on someone.
    pub fn guarding_modifier(&self, fighter: &Fighter, guarding: Guarding) -> i32 {
        let rules = self.rules();
        let is_acrobat = || self.skill(fighter, self.combatant(fighter).skills.acrobatics) > 0;
        match guarding {
            Guarding::No => 0,
            Guarding::Defensively if is_acrobat() => rules.defensive_acrobat,
            Guarding::Defensively => rules.defensive_defence,
            Guarding::Totally if is_acrobat() => rules.total_defence_acrobat,
            Guarding::Totally => rules.total_defence,
        }
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    Some(match order {
        Order::TotalDefence => me
            .can_do_deed()
            .and(Ok(Plan::TotalDefence(TotalDefence { who: me.id() }))),
        Order::SetReaction { who, reaction } => check_reaction(view, me, who, reaction),
        Order::Dodge | Order::Dive { .. } | Order::Resist | Order::Decline => {
            Err(Refusal::NotAttacked)
        }
        _ => return None,
    })
}

fn propose(view: &View, me: &Fighter, _: &[Fighter], orders: &mut Vec<Order>) {
    orders.extend([Order::TotalDefence, Order::Dodge, Order::Resist]);
    orders.extend(view.dive_squares(me).map(|to| Order::Dive { to }));
}

fn check_reaction(
    view: &View,
    me: &Fighter,
    who: CombatantId,
    reaction: Reaction,
) -> Result<Plan, Refusal> {
    ensure(
        view.fighter(who)
            .is_some_and(|fighter| fighter.side() == me.side()),
        Refusal::NotYours,
    )?;
    Ok(Plan::SetReaction(SetReaction { who, reaction }))
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    modifiers.add_if(
        attempt.attack.defensive,
        Reason::FightingDefensively,
        rules.defensive_attack,
    );
    if let Some(target) = attempt.target {
        modifiers.add(
            Reason::TargetDefending,
            view.guarding_modifier(target, target.defending.guarding),
        );
        modifiers.add(
            Reason::Dodge,
            rules.dodge_per_degree * attempt.attack.dodged,
        );
    }
}

fn relax(On { step: start, .. }: On<ActionStart>, mut defending: ByCombatant<Defending>) {
    defending[start.who].guarding = Guarding::No;
}

fn fight_defensively(On { step: declare, .. }: On<Declare>, mut defending: ByCombatant<Defending>) {
    defending[declare.attack.who].guarding = Guarding::Defensively;
}

fn defend_totally(
    On {
        step: &TotalDefence { who },
        mut log,
        agenda,
        ..
    }: On<TotalDefence>,
    mut defending: ByCombatant<Defending>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::TotalDefence,
    });
    defending[who].guarding = Guarding::Totally;
    agenda.add(ActionEnd { who });
}

fn set_reaction(
    On {
        step: &SetReaction { who, reaction },
        mut log,
        ..
    }: On<SetReaction>,
    mut defending: ByCombatant<Defending>,
) {
    defending[who].reaction = reaction;
    log.tell(StandingOrderSet { who, reaction });
}
