//! Opening and closing doors, and using consoles.

use bevy_ecs::prelude::*;

use super::log::Log;
use super::on_step::OnStep;
use crate::battle::events::{ConsoleUsed, DoorMoved};
use crate::battle::model::Action;
use crate::battle::model::{Refusal, ensure};
use crate::battle::queries::triggers;
use crate::battle::state::{ById, CombatantState, DoorUsed, ObjectState, View};
use crate::battle::steps::{
    ActionEnd, Agenda, CountUse, MoveDoor, ObjectChanged, Plan, Tell, Trigger, UseConsole, UseDoor,
};
use crate::grid::Square;
use crate::level::house_rules::Event;
use crate::level::{CombatantId, ObjectId, ObjectKind};

pub fn check_use(view: &View, me: &CombatantState, object: ObjectId) -> Result<Plan, Refusal> {
    let who = me.id();
    let state = view.object(object).ok_or(Refusal::ObjectGone)?;
    let is_beside =
        me.at().distance(state.at) <= 1 && view.map().has_clear_line_to_object(me.at(), state.at);
    match &view.level().object(object).kind {
        ObjectKind::Door(door) => {
            ensure(is_beside, Refusal::NotAdjacent)?;
            ensure(!door.locked, Refusal::Locked)?;
            ensure(!view.state.door_used.0, Refusal::DoorUsed)?;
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

/// Whether a door has room to close. Even a fallen combatant blocks the doorway.
fn is_doorway_clear(view: &View, door: ObjectId, at: Square) -> bool {
    view.object_at(at) == Some(door)
        && view
            .combatants()
            .all(|combatant| combatant.at() != at || combatant.health.away.is_some())
}

pub fn use_door(
    OnStep(&UseDoor { who, object }, view, mut log, agenda): OnStep<UseDoor>,
    mut objects: ById<ObjectState>,
    mut used: ResMut<DoorUsed>,
) {
    let door = &mut objects[object];
    used.0 = true;
    // Under fog, someone unseen may be in the doorway, in which case the door stays open.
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

pub fn move_door(
    OnStep(&MoveDoor { object, open }, view, mut log, agenda): OnStep<MoveDoor>,
    mut objects: ById<ObjectState>,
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
    // The event is logged while the door is open, because that is when the most sides can see it.
    if moved.open {
        agenda.add(Tell(moved.into()));
    } else {
        log.tell(moved);
    }
    agenda.add(ObjectChanged(object));
}

/// Reports the use of an object to the goals and the house rules.
fn tell_of_use(view: &View, who: CombatantId, object: ObjectId, agenda: &mut Agenda) {
    agenda.add(CountUse { who, object });
    triggers::announce(agenda, view, || {
        Trigger::new(Event::Use, Some(who)).upon(object.into())
    });
}

pub fn forget_door(mut used: ResMut<DoorUsed>) {
    used.0 = false;
}

pub fn use_console(OnStep(&UseConsole { who, object }, view, mut log, agenda): OnStep<UseConsole>) {
    let at = view.level().object(object).start;
    log.tell(ConsoleUsed { who, object, at });
    tell_of_use(view, who, object, agenda);
    agenda.add(ActionEnd {
        who,
        action: Action::Use,
    });
}
