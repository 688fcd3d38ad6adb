//! Opening and closing doors, and using consoles.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ObjectChanged, Objects};
use crate::battle::check::ensure;
use crate::battle::engine::{Agenda, Battles, Id, Known, On, Registry};
use crate::battle::event::{Log, Report, Tell};
use crate::battle::mechanics::goals::CountUse;
use crate::battle::mechanics::house_rules::Occasion;
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Fighter, Order, Plan, Refusal, View};
use crate::grid::Square;
use crate::level::house_rules::Event;
use crate::level::{CombatantId, ObjectId, ObjectKind};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("door_used", Known::Partly(DoorUsed::known_part), |_| {
            DoorUsed(false)
        })
        .add_check(check)
        .add_proposals(propose)
        .only_in(Battles::WithPhysics, |registry| {
            registry
                .add_system(Stage::Resolve, use_door)
                .add_system(Stage::Resolve, use_console)
                .add_system(Stage::Resolve, move_door)
                .add_system_if(Stage::React, forget_door, |_, view| {
                    view.resource::<DoorUsed>().0
                });
        });
}

/// In this action.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct DoorUsed(bool);

impl DoorUsed {
    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        viewer
            .is_friend(viewer.whole.active()?)
            .then_some(Self(self.0))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct UseDoor {
    pub who: CombatantId,
    pub object: ObjectId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UseConsole {
    pub who: CombatantId,
    pub object: ObjectId,
}

/// By a house rule, which no lock stops.
pub struct MoveDoor {
    pub object: ObjectId,
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoorMoved {
    /// Absent if only the door was seen.
    pub who: Option<CombatantId>,
    pub object: ObjectId,
    pub at: Square,
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConsoleUsed {
    pub who: CombatantId,
    pub object: ObjectId,
    pub at: Square,
}

crate::battle::event::about_who!(ConsoleUsed);

impl Report for DoorMoved {
    fn subject(&self) -> Option<CombatantId> {
        self.who
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        let who = self.who.filter(|&who| viewer.sees(who));
        Self { who, ..*self }.told_if(viewer.sees_object(self.object))
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Use { object } = order else {
        return None;
    };
    Some(check_use(view, me, object))
}

fn check_use(view: &View, me: &Fighter, object: ObjectId) -> Result<Plan, Refusal> {
    let who = me.id();
    let state = view.object(object).ok_or(Refusal::ObjectGone)?;
    let is_beside = me.at().distance(state.at) <= 1 && view.map().is_facing(me.at(), state.at);
    match &view.level().object(object).kind {
        ObjectKind::Door(door) => {
            ensure(is_beside, Refusal::NotAdjacent)?;
            ensure(!door.locked, Refusal::Locked)?;
            ensure(!view.resource::<DoorUsed>().0, Refusal::DoorUsed)?;
            ensure(
                is_doorway_clear(view, object, state.at),
                Refusal::DoorwayBlocked,
            )?;
            Ok(Plan::UseDoor(UseDoor { who, object }))
        }
        ObjectKind::Console(_) => {
            ensure(is_beside, Refusal::NotAdjacent)?;
            me.can_do_deed()?;
            Ok(Plan::UseConsole(UseConsole { who, object }))
        }
        _ => Err(Refusal::NotUsable),
    }
}

/// Even the fallen keep a door from closing.
fn is_doorway_clear(view: &View, door: ObjectId, at: Square) -> bool {
    view.object_at(at) == Some(door)
        && view
            .fighters()
            .all(|fighter| fighter.at() != at || fighter.health.away.is_some())
}

fn propose(view: &View, me: &Fighter, _: &[Fighter], orders: &mut Vec<Order>) {
    let beside = view
        .objects()
        .filter(|(_, state)| state.at.distance(me.at()) == 1);
    orders.extend(beside.map(|(object, _)| Order::Use { object }));
}

fn use_door(
    On {
        step: &UseDoor { who, object },
        view,
        mut log,
        agenda,
    }: On<UseDoor>,
    mut objects: ResMut<Objects>,
    mut used: ResMut<DoorUsed>,
) {
    let door = &mut objects[object];
    used.0 = true;
    // Under fog, someone unseen may be in the way.
    door.open = !door.open || !is_doorway_clear(view, object, door.at);
    let moved = DoorMoved {
        who: Some(who),
        object,
        at: door.at,
        open: door.open,
    };
    tell_of_door(moved, &mut log, agenda);
    tell_of_use(view, who, object, agenda);
}

fn move_door(
    On {
        step: &MoveDoor { object, open },
        view,
        mut log,
        agenda,
    }: On<MoveDoor>,
    mut objects: ResMut<Objects>,
) {
    let door = &mut objects[object];
    if !door.gone && door.open != open && (open || is_doorway_clear(view, object, door.at)) {
        door.open = open;
        tell_of_door(
            DoorMoved {
                who: None,
                object,
                at: door.at,
                open,
            },
            &mut log,
            agenda,
        );
    }
}

fn tell_of_door(moved: DoorMoved, log: &mut Log, agenda: &mut Agenda) {
    let object = moved.object;
    // It is told while the door is open, when most can be seen.
    if moved.open {
        agenda.add(Tell(moved.into()));
    } else {
        log.tell(moved);
    }
    agenda.add(ObjectChanged(object));
}

/// To the goals and house rules.
fn tell_of_use(view: &View, who: CombatantId, object: ObjectId, agenda: &mut Agenda) {
    agenda.add(CountUse { who, object });
    agenda.announce(view, || {
        Occasion::new(Event::Use, Some(who)).upon(object.into())
    });
}

fn forget_door(_: On<ActionEnd>, mut used: ResMut<DoorUsed>) {
    used.0 = false;
}

fn use_console(
    On {
        step: &UseConsole { who, object },
        view,
        mut log,
        agenda,
    }: On<UseConsole>,
) {
    let at = view.level().object(object).start;
    log.tell(ConsoleUsed { who, object, at });
    tell_of_use(view, who, object, agenda);
    agenda.add(ActionEnd { who });
}
