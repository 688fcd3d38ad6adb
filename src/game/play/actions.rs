//! The actions on the bar. Whether each is open, and why not, comes from the battle's own check.

use super::controls::{Controls, Tool};
use crate::battle::{Fighter, Order, Refusal, View};
use crate::game::art::Cell;
use crate::game::commands::Command;
use crate::grid::Square;
use crate::level::Object;

#[derive(Clone, Copy)]
pub enum Effect {
    Pick(Tool),
    Give(Order),
}

pub struct Action {
    pub command: Command,
    pub icon: Cell,
    pub label: &'static str,
    pub help: String,
    pub effect: Effect,
    pub refusal: Option<Refusal>,
    /// Whether it has a button on the bar, rather than under More.
    pub is_on_bar: bool,
}

/// With End, which is always there.
const MOST_ON_BAR: usize = 7;

pub fn all(view: &View, me: &Fighter, controls: &Controls) -> Vec<Action> {
    let mut actions = listed(view, me, controls);
    actions.retain(|action| match action.command {
        Command::Jet => view.rules().jets,
        Command::Use => view.level().objects.iter().any(Object::is_usable),
        _ => true,
    });
    let mut ranked: Vec<_> = (actions.iter_mut())
        .filter(|action| action.refusal.is_none())
        .filter_map(|action| Some((need_for(view, me, controls, action)?, action)))
        .collect();
    ranked.sort_by_key(|&(need, _)| need);
    for (_, action) in ranked.into_iter().take(MOST_ON_BAR) {
        action.is_on_bar = true;
    }
    actions
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Always,
    Pressing,
    Likely,
    Possible,
}

/// How much an open action makes sense now. `None` if it hardly does.
fn need_for(view: &View, me: &Fighter, controls: &Controls, action: &Action) -> Option<Need> {
    let gun = view.combatant(me).carries(controls.gun(view, me));
    let magazine = gun.and_then(|gun| {
        Some((
            view.magazine(gun).loaded,
            view.level().arm(gun.arm).gun()?.magazine,
        ))
    });
    let is_running_low = magazine.is_some_and(|(loaded, full)| 2 * loaded <= full);
    let someone_lurks = view.map().has_darkness()
        && (view.level().header.fog
            || view
                .enemies_of(me.side())
                .any(|enemy| !view.knows(me, enemy)));
    match action.command {
        _ if matches!(action.effect, Effect::Pick(tool) if tool == controls.tool) => {
            Some(Need::Always)
        }
        Command::End | Command::Move => Some(Need::Always),
        Command::Jet
        | Command::Use
        | Command::Fire
        | Command::Burst
        | Command::Strike
        | Command::Overbear
        | Command::DigIn => Some(Need::Pressing),
        Command::Prone if me.posture.prone => Some(Need::Pressing),
        Command::Reload if is_running_low => Some(Need::Pressing),
        Command::Throw | Command::Boots | Command::Hide => Some(Need::Likely),
        Command::Spot if someone_lurks => Some(Need::Likely),
        Command::Suppress if view.board().is_weightless(me.at()) && !view.rules().jets => {
            Some(Need::Likely)
        }
        Command::Aim if magazine.is_some() => Some(Need::Likely),
        Command::Suppress | Command::Reload | Command::Defend | Command::Prone => {
            Some(Need::Possible)
        }
        _ => None,
    }
}

fn listed(view: &View, me: &Fighter, controls: &Controls) -> Vec<Action> {
    let rules = view.rules();
    let tool = |command, icon, label, tool, help: String| Action {
        command,
        icon,
        label,
        help,
        effect: Effect::Pick(tool),
        refusal: refusal(view, me, controls, tool),
        is_on_bar: false,
    };
    let deed = |command, icon, label, order, help: String| Action {
        command,
        icon,
        label,
        help,
        effect: Effect::Give(order),
        refusal: view.check(order).err(),
        is_on_bar: false,
    };
    let (lie, posture) = if me.posture.prone {
        ("Stand", Order::StandUp)
    } else {
        ("Prone", Order::DropProne)
    };
    let total_defence = view.guarding_modifier(me, crate::battle::Guarding::Totally);
    vec![
        tool(Command::Move, Cell::MOVE, "Move", Tool::Move, format!(
            "One move, then one deed. A step is free, a crouched run is {:+} to your attack, and a sprint allows none.", rules.crouch_attack)),
        tool(Command::Jet, Cell::JET, "Jet", Tool::Jet, "Fire in order to fly, as your move. Point at where to land, or at something to ram. It leaves you drifting.".into()),
tool(Command::Use, Cell::USE, "Use", Tool::Use, "Open or close a door beside you, which is free once an action. Working a console is a deed.".into()),
tool(Command::Fire, Cell::FIRE, "Fire", Tool::Fire, "One round. It never knocks you back.".into()),
        tool(Command::Burst, Cell::BURST, "Burst", Tool::Burst,
            "Several rounds, and several chances to hit. In microgravity it throws you back unless you are braced.".into()),
        tool(Command::Suppress, Cell::SUPPRESS, "Suppress", Tool::Suppress, format!(
            "A burst at a square. Everyone on or next to it is attacked at {:+}, cannot dodge, and may lose initiative.", rules.suppression_attack)),
        tool(Command::Throw, Cell::THROW, "Throw", Tool::Throw, "A grenade at a square. It reaches friend and foe, and a miss scatters.".into()),
        tool(Command::Strike, Cell::STRIKE, "Strike", Tool::Strike, "A blow at an adjacent enemy.".into()),
        tool(Command::Overbear, Cell::OVERBEAR, "Overbear", Tool::Overbear,
            "After a run, knock an adjacent enemy down. In microgravity that pushes it too.".into()),
        deed(Command::Aim, Cell::AIM, "Aim", Order::Aim, format!("{:+} to your next shot, unless you move or are wounded first.", rules.aim_bonus)),
        deed(Command::Reload, Cell::RELOAD, "Reload", Order::Reload { weapon: controls.gun(view, me) }, "Uses a spare magazine.".into()),
        deed(Command::Defend, Cell::DEFEND, "Defend", Order::TotalDefence,
            format!("Total defence: attacks on you are at {total_defence:+} until your next action.")),
        deed(Command::Prone, Cell::LIE, lie, posture, format!(
            "Prone, you are {:+} to be hit from afar and {:+} from beside you. Standing up is a move.", rules.prone_target_far, rules.prone_target_near)),
        deed(Command::DigIn, Cell::DIG_IN, "Dig in", Order::DigIn,
            format!("Stops a drift. It is your move, and {:+} to your attack.", rules.recover_attack)),
        deed(Command::Boots, Cell::DIG_IN, "Boots", Order::Boots, "A use of rocket boots stops a drift at no cost in time.".into()),
        deed(Command::Spot, Cell::SPOT, "Spot", Order::Spot, format!(
            "Look for enemies on dark squares: {}% for each, more if it has just fired.", view.spot_needed(me, None))),
        deed(Command::CallOut, Cell::CALL_OUT, "Call out", Order::CallOut, "Tell your whole side of the enemies that you have spotted.".into()),
        deed(Command::Hide, Cell::HIDE, "Hide", Order::Hide, "On a dark square, become unknown again to all but the nearest enemies.".into()),
        deed(Command::End, Cell::END, "End", Order::End, "End this action with no deed.".into()),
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
        Tool::Suppress | Tool::Throw => check(beside, me.id().into()),
        Tool::Jet => {
            let gun = controls.jet_gun(view, me);
            view.longest_jet(me, gun).err().or_else(|| {
                let jets = view.jets(me, gun, &crate::grid::Offset::COMPASS);
                jets.is_empty().then_some(Refusal::TooFeeble)
            })
        }
        Tool::Use => {
            let usable = view
                .objects()
                .filter(|(id, _)| view.level().object(*id).is_usable());
            let verdicts =
                usable.map(|(object, state)| (view.check(Order::Use { object }).err(), state.at));
            least_refusal(me, verdicts).unwrap_or(Some(Refusal::ObjectGone))
        }
        _ => {
            let enemies = view
                .enemies_of(me.side())
                .map(|enemy| (check(enemy.at(), enemy.id().into()), enemy.at()));
            let objects = view
                .objects()
                .map(|(id, state)| (check(state.at, id.into()), state.at));
            let open_objects = objects.filter(|(refusal, _)| refusal.is_none());
            least_refusal(me, enemies.chain(open_objects)).unwrap_or(Some(Refusal::OutOfSight))
        }
    }
}

/// The verdict on a square that is open, or else on the nearest. `None` if there are no squares.
fn least_refusal(
    me: &Fighter,
    verdicts: impl Iterator<Item = (Option<Refusal>, Square)>,
) -> Option<Option<Refusal>> {
    let best = verdicts.min_by_key(|&(refusal, at)| (refusal.is_some(), at.distance(me.at())));
    best.map(|(refusal, _)| refusal)
}
