//! Asking a defender, and carrying its answer out before the attack is rolled.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{check_reaction, choices};
use crate::battle::check::ensure;
use crate::battle::engine::{Known, On, Registry};
use crate::battle::event::{DeedDone, about_who};
use crate::battle::mechanics::attacks::Deliver;
use crate::battle::mechanics::darkness::{Search, ShareSightings};
use crate::battle::mechanics::dice::BattleDice;
use crate::battle::mechanics::initiative::PayForReaction;
use crate::battle::mechanics::movement::{LieDown, Place};
use crate::battle::schedule::{AnnounceSightings, LookAround, Stage};
use crate::battle::{Attack, Deed, Fighter, Mode, Order, Plan, Refusal, View};
use crate::grid::{Path, Square};
use crate::level::CombatantId;
use crate::rules::Number;
use crate::rules::field::Kind;

pub fn plugin(registry: &mut Registry) {
    let has_late_dive = |Deliver { attack, .. }: &Deliver, view: &View| {
        // A house rule may have moved it since it chose, or filled the square.
        let me = &view[attack.target];
        attack
            .late_dive
            .is_some_and(|to| !me.health.out && view.dive_squares(me).any(|square| square == to))
    };
    registry
        .register_resource("question", Known::Whole, |_| OpenQuestion(None))
        .add_invariant(|view| {
            view.question()
                .is_none_or(|&question| could_be_asked(view, question))
        })
        .add_system(Stage::Resolve, face_attack)
        .add_system(Stage::Resolve, ask)
        .add_system(Stage::Prepare, close_question)
        .add_system_if(Stage::Resolve, defend, |answer: &Answer, _| {
            answer.question.resist_needed.is_none()
        })
        .add_system(Stage::Resolve, dive)
        .add_system_if(Stage::React, dive_late, has_late_dive);
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub attack: Attack,
    /// For an Overbear that has hit, what the defender needs to stay up.
    pub resist_needed: Option<i32>,
}

/// While there is one, the battle waits for the defender's order.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OpenQuestion(Option<Question>);

fn could_be_asked(
    view: &View,
    Question {
        attack,
        resist_needed,
    }: Question,
) -> bool {
    let stands = |who| view.standing().any(|fighter| fighter.id() == who);
    let carries = |combatant: &crate::level::Combatant| combatant.carries(attack.arm).is_some();
    Some(attack.who) == view.active()
        && attack.who != attack.target
        && stands(attack.target)
        && view
            .level()
            .combatants
            .get(attack.who.index())
            .is_some_and(carries)
        && !matches!(attack.mode, Mode::Suppression | Mode::Throw)
        && resist_needed.is_some() == (attack.mode == Mode::Overbear)
        && (1..=Kind::MAX_SKILL).contains(&attack.rounds)
        && (0..=Kind::MAX_SKILL).contains(&attack.held_back)
        && attack.dodged == 0
        && attack.late_dive.is_none()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defence {
    Decline,
    Dodge,
    Dive(Square),
    Spot,
    CallOut,
    Resist,
}

impl From<Defence> for Order {
    fn from(defence: Defence) -> Self {
        match defence {
            Defence::Decline => Self::Decline,
            Defence::Dodge => Self::Dodge,
            Defence::Dive(to) => Self::Dive { to },
            Defence::Spot => Self::Spot,
            Defence::CallOut => Self::CallOut,
            Defence::Resist => Self::Resist,
        }
    }
}

/// The defender's standing order answers, or else its player is asked.
pub struct AskDefender(pub Question);

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub question: Question,
    pub defence: Defence,
}

struct Dive {
    who: CombatantId,
    to: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dodged {
    pub who: CombatantId,
    pub needed: i32,
    pub roll: i32,
    pub degrees: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dived {
    pub who: CombatantId,
    pub from: Square,
    pub to: Square,
}

about_who!(Dodged, Dived);

impl View {
    /// An attack that waits for its defender.
    pub fn question(&self) -> Option<&Question> {
        self.resource::<OpenQuestion>().0.as_ref()
    }

    pub(in crate::battle) fn suppose_no_question(&mut self) {
        self.resource_mut::<OpenQuestion>().0 = None;
    }
}

pub fn check_answer(
    view: &View,
    me: &Fighter,
    &question: &Question,
    order: Order,
) -> Result<Plan, Refusal> {
    let is_known = view
        .fighter(question.attack.who)
        .is_some_and(|attacker| view.knows(me, attacker));
    let defence = match (order, question.resist_needed) {
        (Order::SetReaction { who, reaction }, _) => {
            return check_reaction(view, me, who, reaction);
        }
        (Order::Decline | Order::End, _) => Ok(Defence::Decline),
        (Order::Resist, Some(_)) => Ok(Defence::Resist),
        (_, Some(_)) => Err(Refusal::MustResist),
        (Order::Dodge, None) => ensure(is_known, Refusal::UnknownAttacker).and(Ok(Defence::Dodge)),
        (Order::Spot, None) => ensure(!is_known, Refusal::KnownAttacker).and(Ok(Defence::Spot)),
        (Order::CallOut, None) => Ok(Defence::CallOut),
        (Order::Dive { to }, None) => ensure(
            view.dive_squares(me).any(|square| square == to),
            Refusal::BadDive,
        )
        .and(Ok(Defence::Dive(to))),
        (_, None) => Err(Refusal::MustDefend),
    }?;
    Ok(Plan::Answer(Answer { question, defence }))
}

fn face_attack(
    On {
        step: &attack,
        agenda,
        ..
    }: On<Attack>,
) {
    if attack.mode != Mode::Overbear {
        agenda.add(AskDefender(Question {
            attack,
            resist_needed: None,
        }));
    }
}

fn ask(
    On {
        step: &AskDefender(question),
        view,
        agenda,
        ..
    }: On<AskDefender>,
    mut open: ResMut<OpenQuestion>,
) {
    match choices::by_standing_order(view, &question) {
        Some(defence) => agenda.add(Answer { question, defence }),
        None => open.0 = Some(question),
    }
}

fn close_question(
    On {
        step: answer,
        view,
        agenda,
        ..
    }: On<Answer>,
    mut open: ResMut<OpenQuestion>,
) {
    open.0 = None;
    if answer.defence != Defence::Decline && view.rules().defensive_actions {
        agenda.add(PayForReaction {
            who: answer.question.attack.target,
        });
    }
}

fn defend(
    On {
        step:
            &Answer {
                question: Question { mut attack, .. },
                defence,
            },
        view,
        mut log,
        agenda,
    }: On<Answer>,
    mut dice: ResMut<BattleDice>,
) {
    let who = attack.target;
    let mut towards = view[who].at();
    match defence {
        Defence::Dodge => {
            let needed = log.naming_rules_of(Number::Dodge, || view.dodge_needed(&view[who]));
            let roll = dice.d100();
            attack.dodged = choices::dodge_degrees(view.rules(), needed, roll);
            log.tell(Dodged {
                who,
                needed,
                roll,
                degrees: attack.dodged,
            });
        }
        Defence::Dive(to) if view.knows(&view[who], &view[attack.who]) => {
            towards = to;
            agenda.add(Dive { who, to });
        }
        Defence::Dive(to) => attack.late_dive = Some(to),
        Defence::Spot => {
            log.tell(DeedDone {
                who,
                deed: Deed::Spot,
            });
            agenda.add(Search {
                who,
                only: Some(attack.who),
            });
        }
        Defence::CallOut => {
            log.tell(DeedDone {
                who,
                deed: Deed::CallOut,
            });
            agenda.add(ShareSightings { who });
        }
        Defence::Decline | Defence::Resist => {}
    }
    agenda.add(Deliver { attack, towards });
}

fn dive(
    On {
        step: &Dive { who, to },
        view,
        mut log,
        agenda,
    }: On<Dive>,
) {
    log.tell(Dived {
        who,
        from: view[who].at(),
        to,
    });
    agenda.add(LieDown { who });
    agenda.add(Place { who, at: to });
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
    agenda.announce_passage(view, who, || Path::from([to]));
}

/// Makes the dive that had to wait for an unknown attacker's roll.
fn dive_late(
    On {
        step: &Deliver { attack, .. },
        agenda,
        ..
    }: On<Deliver>,
) {
    if let Some(to) = attack.late_dive {
        agenda.add(Dive {
            who: attack.target,
            to,
        });
    }
}
