//! What each lesson says, and what passes it.

use super::PUPIL;
use crate::battle::events::{Collided, DeedDone, Destroyed, DoorMoved, Moved, Pushed};
use crate::battle::{BattleEvent, Deed, Mode, PushCause};
use crate::game::commands::Command;
use crate::game::settings::Settings;
use crate::grid::{Map, Offset, Square, Terrain};
use crate::level::{Body, Level, ObjectKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    Moving,
    Track,
    Defending,
    Cover,
    Burst,
    Knockback,
    DigIn,
    Grenade,
    Door,
    Shove,
    Jet,
    Ram,
    Cargo,
    Canister,
    Pane,
    Finish,
}

/// Each with its built-in level.
pub const COURSES: [(&str, &[Lesson]); 2] = {
    use Lesson::*;
    [
        (
            "tutorial",
            &[
                Moving, Track, Defending, Cover, Burst, Knockback, DigIn, Grenade, Finish,
            ],
        ),
        (
            "flight_school",
            &[Door, Shove, Jet, Ram, Cargo, Canister, Pane, Finish],
        ),
    ]
};

pub fn is_beside_crate(map: &Map, square: Square) -> bool {
    map.at(square) != Terrain::Crate
        && square
            .neighbours()
            .any(|next| map.at(next) == Terrain::Crate)
}

impl Lesson {
    pub fn is_passed_by(self, level: &Level, event: &BattleEvent) -> bool {
        let is_pupil = event
            .subject()
            .is_some_and(|who| level.combatant(who).side == PUPIL);
        match (self, event) {
            // No drone can push or break anything, so these are the pupil's doing.
            (
                Self::Shove,
                BattleEvent::Push(Pushed {
                    cause: PushCause::Impact,
                    ..
                }),
            )
            | (
                Self::Cargo,
                BattleEvent::Push(Pushed {
                    who: Body::Object(_),
                    ..
                }),
            )
            | (Self::Pane, BattleEvent::Breach(_)) => true,
            (Self::Canister, &BattleEvent::Destroyed(Destroyed { object, .. })) => {
                matches!(level.object(object).kind, ObjectKind::Canister(..))
            }
            _ if !is_pupil => false,
            (Self::Moving, BattleEvent::Move(_))
            | (Self::Track, BattleEvent::Activation(_))
            | (Self::Defending, BattleEvent::Dodge(_) | BattleEvent::Dive(_))
            | (
                Self::DigIn,
                BattleEvent::Deed(DeedDone {
                    deed: Deed::DigIn, ..
                }),
            )
            | (Self::Grenade, BattleEvent::Throw(_))
            | (Self::Door, BattleEvent::Door(DoorMoved { open: true, .. }))
            | (Self::Jet, BattleEvent::Jet(_))
            | (
                Self::Ram,
                BattleEvent::Collision(Collided {
                    target: Some(Body::Combatant(_)),
                    ..
                }),
            ) => true,
            (Self::Cover, BattleEvent::Move(Moved { path, .. })) => path
                .last()
                .is_some_and(|&end| is_beside_crate(&level.map, end)),
            (Self::Burst, BattleEvent::Attack(roll)) => roll.mode == Mode::Burst,
            (Self::Knockback, BattleEvent::Push(Pushed { cause, drift, .. })) => {
                *cause == PushCause::Recoil && *drift != Offset::ZERO
            }
            _ => false,
        }
    }

    pub fn words(self, settings: &Settings, is_drifting: bool) -> (&'static str, String) {
        let key = |command| settings.key_name(command);
        match self {
            Self::Moving => ("Move", "You are Wren, in orange, against five practice drones. Click a square with a dot, \
                which is a free step, or with one arrow, which is a crouched run. Two arrows are a sprint, which takes the whole action.".into()),
            Self::Track => ("The tick track", format!("The track shows who acts next: the highest score goes, and each action \
                costs 10. Press {} to end an action, and watch your score drop.", key(Command::End))),
            Self::Defending => ("Defending", format!("Stay where Pip can see you, and end actions until it fires. If you have ticks \
                left you are asked: each choice shows its cost, and the damage to expect. Press {} to dodge or {} to dive.",
                key(Command::Dodge), key(Command::Dive))),
            Self::Cover => ("Cover", format!("Move to a flag beside a crate. Point before you click: a shield shows when the crate \
                lies between you and an enemy, whose odds then fall. {} shows every square under threat.", key(Command::Threats))),
            Self::Burst => ("Bursts", format!("Press {} for a burst, point at an enemy in sight to see your odds, and click. \
                A low roll lands several rounds.", key(Command::Burst))),
            Self::Knockback => ("Knockback", "Go to a flag in the purple, weightless room, and fire a burst with nothing at your \
                back. Point at each enemy first: the ghost shows where the recoil will throw you.".into()),
            Self::DigIn if is_drifting => ("Drift", format!("You are drifting. The dashed arrow shows where that takes you at the \
                start of the next round. Press {} to dig in and stop.", key(Command::DigIn))),
            Self::DigIn => ("Drift", format!("Your drift has run out. Fire another burst from a flag, then press {} to dig in \
                before it does.", key(Command::DigIn))),
            Self::Grenade => ("Grenades", format!("Press {} and point at a square among the enemy. Each victim shows the \
                fragments that it would take. Keep out of the blast, and click.", key(Command::Throw))),
Self::Door => ("Doors", format!("You are Wren, in orange. Walk to the flag, and click the door to open it. That is free, \
                 once an action. {} ends an action.", key(Command::End))),
Self::Shove => ("Shoves", format!("Nothing has weight in the next room. Press {} for a burst and point at Pip: each ring is where \
                 it may land, with the chance. Fire, and let the wall do the work.", key(Command::Burst))),
Self::Jet => ("Jets", format!("Your gun is also an engine. On the purple deck press {}, point at a square to land on, and click. \
                 A jet is your move, so you may still attack.", key(Command::Jet))),
Self::Ram => ("Rams", format!("Get in line with a drone, one or two squares off. Press {} and click the drone. You land feet first, \
                 and it takes a die for each square that you still had to go.", key(Command::Jet))),
Self::Cargo => ("Cargo", "Violet cargo is loose. In the next room, point at some with a drone behind it to see the whole \
                 chain, and fire.".into()),
Self::Canister => ("Canisters", "A broken canister goes off as a grenade, and sets off its neighbours. Point at a red one, \
                 check that you are outside the outline, and fire.".into()),
Self::Pane => ("Panes", "The last room has a window. Break it, and everything in the red outline is pulled to the hole. \
                 Stay well back, and fire at the pane.".into()),
            Self::Finish => ("Finish them", format!("That is the game. Put the rest out to win; {} reloads, and {} has the rules.",
                key(Command::Reload), key(Command::Help))),
        }
    }
}
