//! Rounds, the initiative roll, who acts next, and the ticks that actions and shocks cost.

mod stun;
mod sure_action;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::stun::{LoseTicks, Shock, Stun, Stunned};
use self::sure_action::Loss;
pub use self::sure_action::{Delay, LostActions, actions_in};
use super::dice::BattleDice;
use crate::battle::engine::{ByCombatant, Id, Known, On, Registry};
use crate::battle::event::{DeedDone, Report, about_who};
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::{
    ActionEnd, ActionStart, AnnounceSightings, NextAction, RoundEnd, RoundStart, Stage,
};
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Deed, Fighter, Order, Plan, View};
use crate::level::{CombatantId, SideId};
use crate::rules::{Dice, Faces};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("initiative", |fighter| &mut fighter.initiative)
        .register_resource("turn", Known::Partly(Turn::known_part), |_| Turn::default())
        .add_invariant(is_sound)
        .add_check(|_, me, order| {
            matches!(order, Order::End).then_some(Ok(Plan::Pass(Pass { who: me.id() })))
        })
        .add_proposals(|_, _, _, orders| orders.push(Order::End))
        .add_system(Stage::Resolve, count_round)
        .add_system_if(Stage::RollInitiative, roll_initiative, |_, view| {
            view.outcome().is_none()
        })
        .add_system(Stage::Resolve, start_next_action)
        .add_system(Stage::Resolve, pass)
        .add_system(Stage::Resolve, pay_for_action)
        .add_system(Stage::Resolve, pay_for_reaction)
        .add_system(Stage::Resolve, pay_for_opening);
    stun::plugin(registry);
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Initiative {
    pub score: i32,
    /// Owed from next round's roll, for what there was no initiative left to pay for.
    pub debt: i32,
    /// Under `sure_action`, it has yet to act in this round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_sure_action: bool,
    /// Under `single_stun`, the action that is going on has stunned it already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stunned: bool,
    /// Under `opening_move`, this is round 1, in which it may do no deed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_opening_move: bool,
    /// Kept only under `sure_action`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost: Option<LostActions>,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    round: i32,
    tie_winner: SideId,
    active: Option<CombatantId>,
    actions: u64,
}

impl Turn {
    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        Some(Self {
            active: self.active.filter(|&who| viewer.sees(who)),
            actions: 0,
            ..*self
        })
    }
}

fn is_sound(view: &View) -> bool {
    /// More than any roll can give.
    const MOST_INITIATIVE: i32 = 5000;
    let turn = view.resource::<Turn>();
    let is_in_range = |Initiative { score, debt, .. }| {
        (i32::MIN / 2..=MOST_INITIATIVE).contains(&score) && (0..=i32::MAX / 2).contains(&debt)
    };
    view.fighters()
        .all(|fighter| is_in_range(fighter.initiative))
        && (1..=view.level().header.round_limit).contains(&turn.round)
        && turn.tie_winner.index() < view.level().sides.len()
        && turn.actions < u64::MAX / 2
        && turn.active.is_some() != view.outcome().is_some()
        && turn
            .active
            .is_none_or(|who| view.standing().any(|fighter| fighter.id() == who))
}

/// Ends the action with no deed.
#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    who: CombatantId,
}

/// Someone pays for an action outside its own.
pub struct PayForReaction {
    pub who: CombatantId,
}

struct PayForOpening {
    side: SideId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundBegan {
    pub round: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InitiativeRolled {
    pub rolls: Vec<InitiativeRoll>,
    /// Wins this round's ties.
    pub side: SideId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InitiativeRoll {
    pub who: CombatantId,
    pub dice: Faces,
    pub bonus: i32,
    pub debt: i32,
    pub score: i32,
}

/// A side goes first in the battle, and each of its combatants gives up ticks for that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpeningPaid {
    pub side: SideId,
    pub ticks: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activated {
    pub who: CombatantId,
    pub tick: i32,
}

about_who!(Activated);

impl Report for RoundBegan {}

impl Report for OpeningPaid {}

impl Report for InitiativeRolled {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        let rolls = self
            .rolls
            .iter()
            .filter(|roll| viewer.sees(roll.who))
            .cloned()
            .collect();
        Some(Self { rolls, ..*self }.into())
    }
}

fn count_round(
    On {
        mut log, agenda, ..
    }: On<RoundStart>,
    mut turn: ResMut<Turn>,
) {
    turn.round += 1;
    log.tell(RoundBegan { round: turn.round });
    agenda.add(AnnounceSightings);
}

fn roll_initiative(
    On { view, mut log, .. }: On<RoundStart>,
    mut initiatives: ByCombatant<Initiative>,
    mut turn: ResMut<Turn>,
    mut dice: ResMut<BattleDice>,
) {
    let level = view.level();
    // One die, with no more faces than an action costs, gives exactly one action.
    let is_opening_move = level.rules.opening_move && turn.round == 1;
    let mut rolls: Vec<InitiativeRoll> = Vec::with_capacity(level.combatants.len());
    // Beside each roll: its total and its bonus before any mechanic changed that.
    let mut plain: SmallVec<[(i32, i32); 16]> = SmallVec::new();
    for fighter in view.standing() {
        let who = fighter.id();
        let combatant = level.combatant(who);
        let is_of_group = |roll: &InitiativeRoll| {
            let other = level.combatant(roll.who);
            other.side == combatant.side && other.profile.group == combatant.profile.group
        };
        let leader = combatant
            .is_mook()
            .then(|| rolls.iter().position(is_of_group))
            .flatten();

        let (total, dice) = match leader {
            Some(leader) => (plain[leader].0, rolls[leader].dice.clone()),
            None if is_opening_move => {
                dice.roll(Dice::new(1, view.action_cost(fighter).min(Dice::MAX_FACES)))
            }
            None => dice.roll(level.rules.initiative_dice),
        };
        let bonus = leader.map_or_else(
            || combatant.profile.initiative_bonus(),
            |leader| plain[leader].1,
        );
        plain.push((total, bonus));
        let rolled = if is_opening_move {
            total.min(view.action_cost(fighter))
        } else {
            log.naming_rules(|| view.number(Number::Initiative, Case::of(fighter), total + bonus))
        };
        let debt = fighter.initiative.debt;
        let initiative = Initiative {
            is_opening_move,
            ..Initiative::for_new_round(view, fighter, rolled)
        };
        let score = initiative.score;
        initiatives[who] = initiative;
        rolls.push(InitiativeRoll {
            who,
            dice,
            bonus: rolled - total,
            debt,
            score,
        });
    }
    turn.tie_winner = SideId(dice.die(level.sides.len() as i32) as u8 - 1);
    log.tell(InitiativeRolled {
        rolls,
        side: turn.tie_winner,
    });
}

fn start_next_action(
    On {
        step: &NextAction { after },
        view,
        mut log,
        agenda,
        ..
    }: On<NextAction>,
    mut turn: ResMut<Turn>,
) {
    let squad = view.squad_still_acting(after);
    let ready = view
        .standing()
        .filter(|fighter| fighter.initiative.score > 0)
        .filter(|fighter| squad.is_none_or(|side| side == fighter.side()));
    let next = ready.map(|fighter| Activated {
        who: fighter.id(),
        tick: fighter.initiative.score,
    });
    match next.min_by_key(view.precedence()) {
        Some(action) => {
            turn.active = Some(action.who);
            if after.is_none() && view.round_opens_at_a_cost() {
                let side = view[action.who].side();
                agenda.add(PayForOpening { side });
            }
            agenda.add(ActionStart { who: action.who });
            log.tell(action);
        }
        None => agenda.add(RoundEnd),
    }
}

fn pass(
    On {
        step: &Pass { who },
        mut log,
        agenda,
        ..
    }: On<Pass>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Nothing,
    });
    agenda.add(ActionEnd { who });
}

fn pay_for_action(
    On {
        step: &ActionEnd { who },
        view,
        mut log,
        ..
    }: On<ActionEnd>,
    mut initiatives: ByCombatant<Initiative>,
    mut turn: ResMut<Turn>,
) {
    turn.active = None;
    turn.actions += 1;
    let initiative = &mut initiatives[who];
    initiative.has_sure_action = false;
    initiative.score -= log.naming_rules_of(Number::ActionCost, || view.action_cost(&view[who]));
}

fn pay_for_reaction(
    On {
        step: &PayForReaction { who },
        view,
        mut log,
        ..
    }: On<PayForReaction>,
    mut initiatives: ByCombatant<Initiative>,
) {
    let cost = log.naming_rules_of(Number::ActionCost, || view.action_cost(&view[who]));
    let fighter = &view[who];
    let can_pay = fighter.initiative.score > 0 && !view.has_only_its_sure_action(fighter);
    let (now, owed) = if can_pay { (cost, 0) } else { (0, cost) };
    let cause = Delay::Defence;
    initiatives[who].lose(view, fighter, Loss { cause, now, owed });
}

fn pay_for_opening(
    On {
        step: &PayForOpening { side },
        view,
        mut log,
        ..
    }: On<PayForOpening>,
    mut initiatives: ByCombatant<Initiative>,
) {
    let ticks = view.rules().opening_cost;
    for fighter in view.standing().filter(|fighter| fighter.side() == side) {
        let loss = Loss {
            cause: Delay::Opening,
            now: ticks,
            owed: 0,
        };
        initiatives[fighter.id()].lose(view, fighter, loss);
    }
    log.tell(OpeningPaid { side, ticks });
}

impl View {
    pub fn round(&self) -> i32 {
        self.resource::<Turn>().round
    }

    pub(in crate::battle) fn tie_winner(&self) -> SideId {
        self.resource::<Turn>().tie_winner
    }

    /// Whose action it is, if that is known.
    pub fn active(&self) -> Option<CombatantId> {
        self.resource::<Turn>().active
    }

    /// How many have been finished. Under fog a side is not told.
    pub fn actions(&self) -> u64 {
        self.resource::<Turn>().actions
    }

    pub(in crate::battle) fn suppose_active(&mut self, who: CombatantId) {
        self.resource_mut::<Turn>().active = Some(who);
    }

    pub(in crate::battle) fn suppose_round(&mut self, round: i32) {
        self.resource_mut::<Turn>().round = round;
    }

    pub fn action_cost(&self, fighter: &Fighter) -> i32 {
        self.number(
            Number::ActionCost,
            Case::of(fighter),
            self.combatant(fighter).profile.action_cost,
        )
    }

    /// Whether it has the initiative for a defensive action.
    pub fn can_react(&self, fighter: &Fighter) -> bool {
        let rules = self.rules();
        let has_ticks = || {
            fighter.initiative.score >= rules.reaction_initiative
                || self.can_react_on_credit(fighter)
        };
        rules.defensive_actions && has_ticks() && !self.has_only_its_sure_action(fighter)
    }

    /// What it can expect to roll for a round.
    pub fn mean_initiative(&self, fighter: &Fighter) -> i32 {
        let mean = self.rules().initiative_dice.rounded_mean()
            + self.combatant(fighter).profile.initiative_bonus();
        self.number(Number::Initiative, Case::of(fighter), mean)
    }
}
