//! Attacking objects, destroying them, and what a destroyed one sets off.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::panes::Breach;
use super::{ObjectChanged, ObjectState, Objects};
use crate::battle::check::ensure;
use crate::battle::engine::{Battles, Known, On, Registry, Step};
use crate::battle::event::Report;
use crate::battle::mechanics::attacks::{Deliver, attack_square, roll_volley};
use crate::battle::mechanics::dice::BattleDice;
use crate::battle::mechanics::grenades::Blast;
use crate::battle::mechanics::house_rules::Occasion;
use crate::battle::mechanics::wounds::{Credit, LandHits};
use crate::battle::schedule::{ActionEnd, RoundStart, Stage};
use crate::battle::view::Viewer;
use crate::battle::{Attack, BattleEvent, Fall, Fighter, Mode, Order, Plan, Refusal, View};
use crate::grid::Square;
use crate::level::{ArmId, Body, CombatantId, ObjectId, ObjectKind};
use crate::rules::armour::Protection;

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("broken", Known::Never, |_| Broken::default())
        .add_invariant(|view| view.resource::<Broken>().0.is_empty())
        .add_proposals(propose)
        .only_in(Battles::WithPhysics, add_systems);
}

fn add_systems(registry: &mut Registry) {
    registry
        .add_system(Stage::Resolve, take_aim)
        .add_system_if(Stage::Resolve, attack, |deliver: &Deliver, _| {
            deliver.attack.object.is_some()
        })
        .add_system(Stage::React, catch_fragments)
        .add_system_if(Stage::Resolve, land_hits, |step: &LandHits, view| {
            step.who.object().is_some() && !step.hits.is_empty() && view.hp_of(step.who) > 0
        })
        .add_system(Stage::Prepare, set_off::<ActionEnd>)
        .add_system(Stage::Aftermath, set_off::<RoundStart>)
        .add_system(Stage::Resolve, set_off::<NextSequel>);
}

/// A shot or strike at an object, which cannot answer it.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackObject {
    pub attack: Attack,
    pub object: ObjectId,
    pub at: Square,
}

/// The canisters and panes that have been destroyed, in order. Each goes off only once all that was
/// already moving has come to rest, so that no blast or breach happens in the middle of another.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Broken(VecDeque<(ObjectId, Credit)>);

/// Sets off all that is waiting.
pub struct NextSequel;

/// What a destroyed object sets off.
pub enum Sequel {
    Blast(Blast),
    Breach(Breach),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Destroyed {
    pub object: ObjectId,
    pub cause: Fall,
    pub by: Option<CombatantId>,
    pub weapon: Option<ArmId>,
    pub at: Square,
}

impl Destroyed {
    pub(super) fn new(object: ObjectId, at: Square, cause: Fall, credit: Option<Credit>) -> Self {
        let by = credit.and_then(Credit::author);
        let weapon = credit.and_then(Credit::weapon);
        Self {
            object,
            cause,
            by,
            weapon,
            at,
        }
    }
}

impl Report for Destroyed {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        let by = self.by.filter(|&by| viewer.sees(by));
        let weapon = by.and(self.weapon);
        Self {
            by,
            weapon,
            ..*self
        }
        .told_if(viewer.would_see(self.object, self.at))
    }
}

impl View {
    /// Of an object that is destroyed where it is.
    pub fn sequel(&self, object: ObjectId, credit: Credit) -> Option<Sequel> {
        let at = self.object_states()[object.index()].at;
        match self.level().object(object).kind {
            ObjectKind::Canister(_, arm) => Some(Sequel::Blast(Blast {
                attack: Credit { arm, ..credit }.as_attack(Mode::Throw),
                at,
                cause: Fall::Canister,
            })),
            ObjectKind::Pane(_) => Some(Sequel::Breach(Breach { object, at, credit })),
            _ => None,
        }
    }
}

pub fn check_attack(
    view: &View,
    me: &Fighter,
    attack: Attack,
    object: ObjectId,
) -> Result<Plan, Refusal> {
    let &ObjectState { at, hp, .. } = view.object(object).ok_or(Refusal::ObjectGone)?;
    ensure(hp > 0, Refusal::Indestructible)?;
    ensure(attack.mode != Mode::Split, Refusal::SplitOnObject)?;
    view.volley_at(&attack, me, object)?;
    Ok(Plan::AttackObject(AttackObject { attack, object, at }))
}

/// At the objects that are near enough to a target to do it some harm.
fn propose(view: &View, me: &Fighter, targets: &[Fighter], orders: &mut Vec<Order>) {
    const NEAR: i32 = 4;
    const MOST: usize = 4;
    let is_useful = |&(id, state): &(ObjectId, &ObjectState)| {
        let object = view.level().object(id);
        (object.is_dangerous() || object.mass().is_some())
            && targets
                .iter()
                .any(|target| target.at().distance(state.at) <= NEAR)
            && view.map().is_object_in_sight(me.at(), state.at)
    };
    for (object, _) in view.objects().filter(is_useful).take(MOST) {
        for carried in &view.combatant(me).carried {
            orders.extend([false, true].map(|burst| Order::fire(object, carried.arm, burst)));
        }
    }
}

fn take_aim(On { step, agenda, .. }: On<AttackObject>) {
    attack_square(agenda, step.attack, step.at);
}

fn attack(
    On {
        step: &Deliver { attack, towards },
        view,
        mut log,
        agenda,
    }: On<Deliver>,
    mut dice: ResMut<BattleDice>,
) {
    let Some(object) = attack.object else { return };
    // Under fog, a door that the side does not know to be closed may be in the way.
    let (Ok(volley), house_rules) =
        view.with_rule_modifiers(|| view.volley_at(&attack, &view[attack.who], object))
    else {
        return;
    };
    let who = object.into();
    let rolled = roll_volley(
        view,
        &attack,
        (who, towards),
        &volley,
        house_rules,
        &mut dice,
        &mut log,
    );
    agenda.add(LandHits {
        who,
        attack,
        cause: Fall::of(attack.mode, &volley),
        harm: volley.harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    });
}

fn catch_fragments(
    On {
        step: blast,
        view,
        agenda,
        mut log,
    }: On<Blast>,
) {
    for (object, fragments) in log.naming_rules(|| blast.fragments_on_objects(view)) {
        agenda.add(blast.hits(view, object, fragments));
    }
}

fn land_hits(
    On {
        step,
        view,
        mut log,
        agenda,
    }: On<LandHits>,
    mut objects: ResMut<Objects>,
    mut broken: ResMut<Broken>,
    mut dice: ResMut<BattleDice>,
) {
    let Body::Object(object) = step.who else {
        return;
    };
    let state = &mut objects[object];
    let damaged =
        log.naming_rules(|| step.roll(view, state.hp, &mut Protection::default(), &mut dice));
    let lost = damaged.lost;
    state.hp = damaged.hp;
    log.tell(damaged);
    if state.hp == 0 {
        let credit = step.attack.into();
        *state = state.removed();
        broken.0.push_back((object, credit));
        log.tell(Destroyed::new(object, state.at, step.cause, Some(credit)));
    }
    agenda.add(ObjectChanged(object));
    if state.gone {
        agenda.announce(view, || {
            Occasion::of_fall(step.who, step.cause, Some(step.attack.into()))
        });
    }
    step.announce(view, agenda, lost);
}

fn set_off<S: Step>(On { view, agenda, .. }: On<S>, mut broken: ResMut<Broken>) {
    let Some((object, credit)) = broken.0.pop_front() else {
        return;
    };
    match view.sequel(object, credit) {
        Some(Sequel::Blast(blast)) => agenda.add(blast),
        Some(Sequel::Breach(breach)) => agenda.add(breach),
        None => {}
    }
    agenda.add(NextSequel);
}
