//! The actions on the bar. Whether each one is enabled, and why not, comes from the battle's own check.

use super::abilities;
use super::action::{Action, Effect};
use super::controls::{Controls, Tool};
use crate::battle::checks;
use crate::battle::queries::{defence, jets, modifiers, movement};
use crate::battle::{CombatantState, Order, Refusal, View};
use crate::game::art::Cell;
use crate::game::commands::Command;
use crate::grid::Square;
use crate::level::{Level, Object, SideId};
use crate::rules::Rules;

/// Returns the command by which a player gives an order, or picks the tool that gives it. A new kind of order also
/// needs a button, in [`listed`] or among the defender's choices.
pub fn command_for(order: Order) -> Command {
    match order {
        Order::Move { .. } => Command::Move,
        Order::StandUp | Order::DropProne => Command::Prone,
        Order::DigIn => Command::DigIn,
        Order::Boots => Command::Boots,
        Order::Jet { .. } => Command::Jet,
        Order::Use { .. } => Command::Use,
        Order::Fire { burst: false, .. } => Command::Fire,
        Order::Fire { burst: true, .. } => Command::Burst,
        Order::Suppress { .. } => Command::Suppress,
        Order::Throw { .. } => Command::Throw,
        Order::Strike { .. } => Command::Strike,
        Order::Overbear { .. } => Command::Overbear,
        Order::Aim => Command::Aim,
        Order::Reload { .. } => Command::Reload,
        Order::TotalDefence => Command::Defend,
        Order::Spot => Command::Spot,
        Order::CallOut => Command::CallOut,
        Order::Hide => Command::Hide,
        Order::End => Command::End,
        Order::Dodge | Order::Resist | Order::Accept => Command::Dodge,
        Order::Dive { .. } => Command::Dive,
        Order::Decline => Command::TakeHit,
        Order::SetReaction { .. } => Command::StandingOrder,
        Order::Ability { .. } => Command::NextAbility,
        // These have no key, and are given with the mouse.
        Order::SetAnswer { .. } | Order::RefereeMove { .. } | Order::RefereeHp { .. } => {
            Command::Select
        }
    }
}

pub fn all(view: &View, me: &CombatantState, controls: &Controls) -> Vec<Action> {
    let mut actions = listed(view, me, controls);
    actions.retain(|action| match action.command {
        Command::Jet => view.rules().jets,
        Command::Use => has_usable_objects(view.level()),
        _ => true,
    });
    let places = places(view.level(), me.side());
    for (place, commands) in places.iter().enumerate() {
        let find = |command| actions.iter().position(|action| action.command == command);
        let sharers = commands.iter().copied().filter_map(find);
        let is_wanted = |&index: &usize| {
            let action = &actions[index];
            action.refusal.is_none() && (action.command != Command::Prone || me.posture.prone)
        };
        if let Some(index) = sharers.clone().find(is_wanted).or(sharers.clone().next()) {
            actions[index].place = Some(place);
        }
    }
    let before_end = actions.len() - 1;
    actions.splice(
        before_end..before_end,
        abilities::actions(view, me, places.len()),
    );
    actions
}

fn has_usable_objects(level: &Level) -> bool {
    level.objects.iter().any(Object::is_usable)
}

/// Lists the slots on a side's bar, which stay the same for the whole battle. Commands that share a slot serve the same
/// purpose, and the first one that is enabled gets the slot.
fn places(level: &Level, side: SideId) -> Vec<&'static [Command]> {
    use Command::*;
    let mut carried = (level.members(side)).flat_map(|who| &level.combatant(who).carried);
    let has_grenades = carried.any(|carried| level.weapon(carried.weapon).grenade().is_some());
    let rules = &level.rules;
    let all: [(&[Command], bool); 12] = [
        (&[Move], true),
        (&[Jet], rules.jets),
        (&[Fire], true),
        (&[Burst], true),
        (&[Suppress], !rules.jets),
        (&[Throw], has_grenades),
        (&[Strike, Overbear], true),
        (&[Aim], rules.defensive_actions),
        (&[Defend], !rules.defensive_actions),
        (&[Reload], true),
        (&[DigIn, Prone], true),
        (&[Use], has_usable_objects(level)),
    ];
    let wanted = all.into_iter().filter(|&(_, is_wanted)| is_wanted);
    wanted.map(|(commands, _)| commands).collect()
}

fn jet_help(rules: &Rules) -> String {
    let mut help = String::from(
        "Fire in order to fly, as your move. Point at where to land, or at something to ram. You drift on unless something stops you.",
    );
    if rules.deed_after_ram {
        help += " You can still attack after a ram.";
    }
    if rules.jet_defence != 0 {
        help += &format!(" Attacks on you are at {:+}%.", rules.jet_defence);
    }
    help
}

fn listed(view: &View, me: &CombatantState, controls: &Controls) -> Vec<Action> {
    let rules = view.rules();
    let tool = |command, icon, label: &str, tool, help: String| Action {
        command,
        icon,
        label: label.into(),
        help,
        effect: Effect::Pick(tool),
        refusal: refusal(view, me, controls, tool),
        place: None,
    };
    let deed = |icon, label: &str, order, help: String| Action {
        command: command_for(order),
        icon,
        label: label.into(),
        help,
        effect: Effect::Give(order),
        refusal: checks::check(view, order).err(),
        place: None,
    };
    let (lie, posture) = if me.posture.prone {
        ("Stand", Order::StandUp)
    } else {
        ("Prone", Order::DropProne)
    };
    let total_defence = modifiers::guarding_modifier(view, me, crate::battle::Guarding::Totally);
    vec![
        tool(Command::Move, Cell::MOVE, "Move", Tool::Move, format!(
            "In each action you may move once, and then do one deed, such as an attack. A run is {:+}% to your attack and {:+}% to attacks on you. A sprint allows no attack, and is {:+}% to attacks on you.",
            rules.crouch_attack, rules.crouch_defence, rules.sprint_defence)),
        tool(Command::Jet, Cell::JET, "Jet", Tool::Jet, jet_help(rules)),
        tool(Command::Use, Cell::USE, "Use", Tool::Use, "Open or close a door beside you, which is free once an action. Using a console takes the place of an attack.".into()),
        tool(Command::Fire, Cell::FIRE, "Fire", Tool::Fire, "Fire one round. A single shot never kicks you back.".into()),
        tool(Command::Burst, Cell::BURST, "Burst", Tool::Burst,
            "Fire several rounds, of which more than one may hit. In microgravity the kick throws you back, unless a wall or a crate is behind you.".into()),
        tool(Command::Suppress, Cell::SUPPRESS, "Suppress", Tool::Suppress, format!(
            "Fire a burst at a square. Everyone on it or next to it is attacked at {:+}%, cannot dodge, and may lose time.", rules.suppression_attack)),
        tool(Command::Throw, Cell::THROW, "Throw", Tool::Throw, "Throw a grenade at a square. It hurts friends as well as enemies, and a miss lands nearby.".into()),
        tool(Command::Strike, Cell::STRIKE, "Strike", Tool::Strike, "Hit an enemy who is next to you.".into()),
        tool(Command::Overbear, Cell::OVERBEAR, "Overbear", Tool::Overbear,
            "After a run, knock an adjacent enemy down. In microgravity that pushes it too.".into()),
        deed(Cell::AIM, "Aim", Order::Aim, format!("Your next shot is at {:+}%, unless you move or are wounded first.", rules.aim_bonus)),
        deed(Cell::RELOAD, "Reload", Order::Reload { weapon: controls.gun(view, me) }, "Load a spare magazine.".into()),
        deed(Cell::DEFEND, "Defend", Order::TotalDefence,
            format!("Give up your attack. Attacks on you are at {total_defence:+}% until your next action.")),
        deed(Cell::LIE, lie, posture, format!(
            "While you lie prone, attacks on you are at {:+}% from afar and {:+}% from beside you. Standing up takes your move.", rules.prone_target_far, rules.prone_target_near)),
        deed(Cell::DIG_IN, "Dig in", Order::DigIn,
            format!("Stop drifting. It takes your move, and your attack is then at {:+}%.", rules.recover_attack)),
        deed(Cell::DIG_IN, "Boots", Order::Boots, "Spend a use of your rocket boots to stop drifting. You keep your move.".into()),
        deed(Cell::SPOT, "Spot", Order::Spot, format!(
            "Look for enemies on dark squares: {}% for each, more if it has just fired.", defence::spot_needed(view, me, None))),
        deed(Cell::CALL_OUT, "Call out", Order::CallOut, "Tell your whole side of the enemies that you have spotted.".into()),
        deed(Cell::HIDE, "Hide", Order::Hide, "On a dark square, become unknown again to all but the nearest enemies.".into()),
        deed(Cell::END, "End", Order::End, "End this action without doing any more.".into()),
    ]
}

/// Returns why the tool cannot be used on the nearest target, or `None` if it can be used on something.
fn refusal(view: &View, me: &CombatantState, controls: &Controls, tool: Tool) -> Option<Refusal> {
    let check = |at, target| checks::check(view, controls.attack(tool, view, me, at, target)).err();
    let beside = me
        .at()
        .neighbours()
        .find(|&square| view.map().in_sight(me.at(), square))
        .unwrap_or(me.at());
    match tool {
        Tool::Move => me.can_walk().err().or_else(|| {
            let steps = me
                .at()
                .neighbours()
                .map(|to| checks::check(view, Order::walk(to)).err());
            let forbidden = steps
                .flatten()
                .find(|refusal| matches!(refusal, Refusal::Forbidden(_)));
            forbidden.filter(|_| movement::moves(view).is_empty())
        }),
        Tool::Suppress | Tool::Throw => check(beside, me.id().into()),
        Tool::Jet => {
            let gun = controls.jet_gun(view, me);
            jets::most_rounds(view, me, gun).err().or_else(|| {
                let jets = jets::all(view, me, gun, &crate::grid::Offset::COMPASS);
                jets.is_empty().then_some(Refusal::TooFeeble)
            })
        }
        Tool::Use => {
            let usable = view
                .objects()
                .filter(|(id, _)| view.level().object(*id).is_usable());
            let verdicts = usable.map(|(object, state)| {
                (checks::check(view, Order::Use { object }).err(), state.at)
            });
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

/// Returns the result of the check for a legal square if there is one, and otherwise for the nearest square. Returns
/// `None` if there are no squares.
fn least_refusal(
    me: &CombatantState,
    verdicts: impl Iterator<Item = (Option<Refusal>, Square)>,
) -> Option<Option<Refusal>> {
    let best = verdicts.min_by_key(|&(refusal, at)| (refusal.is_some(), at.distance(me.at())));
    best.map(|(refusal, _)| refusal)
}
