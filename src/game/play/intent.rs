//! What a click would order, in words.

use super::controls::Controls;
use super::jets;
use crate::battle::{Defence, Mode, Pace, Plan, View};
use crate::game::commands::Command;
use crate::game::settings::Settings;
use crate::level::Body;

/// Returns the words that go before [`in_words`]: "Click to", or the equivalent for a finger or the keyboard.
pub fn lead(settings: &Settings, controls: &Controls) -> String {
    if controls.by_touch {
        "Tap again to".into()
    } else if controls.by_mouse {
        "Click to".into()
    } else {
        format!("Press {} to", settings.key_name(Command::Confirm))
    }
}

/// Describes a plan, as in "fire a burst at Kiss". Returns `None` for a plan that is not given by pointing.
pub fn in_words(view: &View, plan: &Plan) -> Option<String> {
    let level = view.level();
    let attack = |mode, target: Body| {
        let verb = match mode {
            Mode::Burst => "fire a burst at",
            Mode::Strike | Mode::Split => "strike",
            Mode::Overbear => "charge into",
            Mode::Shot | Mode::Suppression | Mode::Throw => "fire one shot at",
        };
        format!("{verb} {}", level.name_of(target))
    };
    Some(match plan {
        Plan::Attack(plan) => attack(plan.mode, plan.target.body()?),
        Plan::AttackObject(plan) => attack(plan.attack.mode, plan.object.into()),
        Plan::Suppress(_) => "spray that square with fire".into(),
        Plan::Throw(throw) => format!("throw the {} there", level.weapon(throw.attack.weapon).name),
        Plan::Walk(walk) => format!("{} there", gait(walk.end.pace).to_lowercase()),
        Plan::Jet(jet) => match jets::obstacle(view, jet).and_then(|at| view.body_at(at)) {
            Some(rammed) => format!("jet into {}", level.name_of(rammed)),
            None => "jet there".into(),
        },
        Plan::UseDoor(door) => {
            let is_open = view.object(door.object)?.open;
            format!(
                "{} {}",
                if is_open { "close" } else { "open" },
                level.name_of(door.object)
            )
        }
        Plan::UseConsole(console) => format!("use {}", level.name_of(console.object)),
        Plan::UseAbility(used) => {
            let place = match (used.target, used.at) {
                (Some(target), _) => format!(" on {}", level.name_of(target)),
                (None, Some(_)) => " there".into(),
                (None, None) => String::new(),
            };
            format!("use {}{place}", level.house_rules.rule(used.rule).name)
        }
        Plan::Pass(_)
        | Plan::StandUp(_)
        | Plan::DropProne(_)
        | Plan::Reload(_)
        | Plan::TakeAim(_)
        | Plan::DigIn(_)
        | Plan::UseBoots(_)
        | Plan::TotalDefence(_)
        | Plan::SetReaction(_)
        | Plan::StandingAnswerSet(_)
        | Plan::Answer(_)
        | Plan::Choose(_)
        | Plan::Spot(_)
        | Plan::CallOut(_)
        | Plan::Hide(_)
        | Plan::RefereeMove(_)
        | Plan::RefereeHp(_) => return None,
    })
}

pub fn gait(pace: Pace) -> &'static str {
    match pace {
        Pace::Sprint => "Sprint",
        Pace::Crouch => "Run",
        _ => "Step",
    }
}

pub fn defence_verb(defence: Defence) -> &'static str {
    if defence == Defence::Dodge {
        "dodges"
    } else {
        "dives"
    }
}
