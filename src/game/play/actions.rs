//! The actions on the bar. Whether each is open, and why not, comes from the battle's own check.

use super::controls::{Controls, Tool};
use crate::battle::{Fighter, Order, Refusal, View};
use crate::game::art::Sprite;
use crate::game::commands::Command;

#[derive(Clone, Copy)]
pub enum Effect {
    Pick(Tool),
    Give(Order),
}

pub struct Action {
    pub command: Command,
    pub icon: Sprite,
    pub label: &'static str,
    pub help: String,
    pub effect: Effect,
    pub refusal: Option<Refusal>,
}

pub fn all(view: &View, me: &Fighter, controls: &Controls) -> Vec<Action> {
    let rules = view.rules();
    let tool = |command, icon, label, tool, help: String| Action {
        command,
        icon,
        label,
        help,
        effect: Effect::Pick(tool),
        refusal: refusal(view, me, controls, tool),
    };
    let deed = |command, icon, label, order, help: String| Action {
        command,
        icon,
        label,
        help,
        effect: Effect::Give(order),
        refusal: view.check(order).err(),
    };
    let (lie, posture) = if me.posture.prone {
        ("Stand", Order::StandUp)
    } else {
        ("Prone", Order::DropProne)
    };
    let total_defence = view.guarding_modifier(me, crate::battle::Guarding::Totally);
    vec![
        tool(Command::Move, Sprite::MOVE, "Move", Tool::Move, format!(
            "One move, then one deed. A step is free, a crouched run is {:+} to your attack, and a sprint allows none.", rules.crouch_attack)),
        tool(Command::Fire, Sprite::FIRE, "Fire", Tool::Fire, "One round. It never knocks you back.".into()),
        tool(Command::Burst, Sprite::BURST, "Burst", Tool::Burst,
            "Several rounds, and several chances to hit. In microgravity it throws you back unless you are braced.".into()),
        tool(Command::Suppress, Sprite::SUPPRESS, "Suppress", Tool::Suppress, format!(
            "A burst at a square. Everyone on or next to it is attacked at {:+}, cannot dodge, and may lose initiative.", rules.suppression_attack)),
        tool(Command::Throw, Sprite::THROW, "Throw", Tool::Throw, "A grenade at a square. It reaches friend and foe, and a miss scatters.".into()),
        tool(Command::Strike, Sprite::STRIKE, "Strike", Tool::Strike, "A blow at an adjacent enemy.".into()),
        tool(Command::Overbear, Sprite::OVERBEAR, "Overbear", Tool::Overbear,
            "After a run, knock an adjacent enemy down. In microgravity that pushes it too.".into()),
        deed(Command::Aim, Sprite::AIM, "Aim", Order::Aim, format!("{:+} to your next shot, unless you move or are wounded first.", rules.aim_bonus)),
        deed(Command::Reload, Sprite::RELOAD, "Reload", Order::Reload { weapon: controls.gun(view, me) }, "Uses a spare magazine.".into()),
        deed(Command::Defend, Sprite::DEFEND, "Defend", Order::TotalDefence,
            format!("Total defence: attacks on you are at {total_defence:+} until your next action.")),
        deed(Command::Prone, Sprite::LIE, lie, posture, format!(
            "Prone, you are {:+} to be hit from afar and {:+} from beside you. Standing up is a move.", rules.prone_target_far, rules.prone_target_near)),
        deed(Command::DigIn, Sprite::DIG_IN, "Dig in", Order::DigIn,
            format!("Stops a drift. It is your move, and {:+} to your attack.", rules.recover_attack)),
        deed(Command::Boots, Sprite::DIG_IN, "Boots", Order::Boots, "A use of rocket boots stops a drift at no cost in time.".into()),
        deed(Command::Spot, Sprite::SPOT, "Spot", Order::Spot, format!(
            "Look for enemies on dark squares: {}% for each, more if it has just fired.", view.spot_needed(me, None))),
        deed(Command::CallOut, Sprite::CALL_OUT, "Call out", Order::CallOut, "Tell your whole side of the enemies that you have spotted.".into()),
        deed(Command::Hide, Sprite::HIDE, "Hide", Order::Hide, "On a dark square, become unknown again to all but the nearest enemies.".into()),
        deed(Command::End, Sprite::END, "End", Order::End, "End this action with no deed.".into()),
    ]
}

/// `None` if the tool can be used on something; otherwise why it cannot be used on the nearest thing.
fn refusal(view: &View, me: &Fighter, controls: &Controls, tool: Tool) -> Option<Refusal> {
    let check = |at, target| {
        view.check(controls.attack(tool, view, me, at, target))
            .err()
    };
    let beside = me
        .at()
        .neighbours()
        .find(|&square| view.map().in_sight(me.at(), square))
        .unwrap_or(me.at());
    match tool {
        Tool::Move => me.can_walk().err(),
        Tool::Suppress | Tool::Throw => check(beside, me.id()),
        _ => {
            let verdicts = view
                .enemies_of(me.side())
                .map(|enemy| (check(enemy.at(), enemy.id()), enemy.at().distance(me.at())));
            let best = verdicts.min_by_key(|&(refusal, distance)| (refusal.is_some(), distance));
            best.map_or(Some(Refusal::OutOfSight), |(refusal, _)| refusal)
        }
    }
}
