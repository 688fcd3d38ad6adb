//! Rounds, the initiative roll, who acts next, and the ticks that actions cost.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::on_step::OnStep;
use super::ticks;
use super::ticks::Loss;
use crate::battle::events::{
    Activated, Deed, DeedDone, InitiativeRoll, InitiativeRolled, OpeningPaid, RoundBegan,
};
use crate::battle::model::Action;
use crate::battle::model::Delay;
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::{initiative, numbers, squad_turns, track};
use crate::battle::state::{BattleDice, ById, Initiative, Turn};
use crate::battle::steps::{
    ActionEnd, ActionStart, AnnounceSightings, ComeBack, NextAction, Pass, PayForOpening,
    PayForReaction, RoundEnd,
};
use crate::level::SideId;
use crate::level::house_rules::Roll;
use crate::rules::{Dice, Number};

pub fn count_round(OnStep(_, _, mut log, agenda): OnStep, mut turn: ResMut<Turn>) {
    turn.round += 1;
    log.tell(RoundBegan { round: turn.round });
    agenda.add(AnnounceSightings);
}

pub fn roll_initiative(
    OnStep(_, view, mut log, _): OnStep,
    mut initiatives: ById<Initiative>,
    mut turn: ResMut<Turn>,
    mut dice: ResMut<BattleDice>,
) {
    let level = view.level();
    // The opening move rolls one die with no more faces than an action costs, which gives exactly one action.
    let is_opening_move = level.rules.opening_move && turn.round == 1;
    let mut rolls: Vec<InitiativeRoll> = Vec::with_capacity(level.combatants.len());
    // For each entry in `rolls`, this holds the dice total and the bonus before any house rule changed them.
    let mut plain: SmallVec<[(i32, i32); 16]> = SmallVec::new();
    for combatant in view.standing() {
        let who = combatant.id();
        let spec = level.combatant(who);
        let is_of_group = |roll: &InitiativeRoll| {
            let other = level.combatant(roll.who);
            other.side == spec.side && other.profile.group == spec.profile.group
        };
        let leader = spec
            .is_mook()
            .then(|| rolls.iter().position(is_of_group))
            .flatten();

        let (total, dice) = match leader {
            Some(leader) => (plain[leader].0, rolls[leader].dice.clone()),
            None if is_opening_move => dice.roll(Dice::new(
                1,
                initiative::action_cost(view, combatant).min(Dice::MAX_FACES),
            )),
            None => {
                log.tell_of_dice_rule(Roll::Initiative, RuleContext::of(combatant));
                dice.roll(initiative::dice(view, combatant))
            }
        };
        let bonus =
            leader.map_or_else(|| spec.profile.initiative_bonus(), |leader| plain[leader].1);
        plain.push((total, bonus));
        let rolled = if is_opening_move {
            total.min(initiative::action_cost(view, combatant))
        } else {
            log.logging_rule_changes(|| {
                numbers::adjusted(
                    view,
                    Number::Initiative,
                    RuleContext::of(combatant),
                    total + bonus,
                )
            })
        };
        let debt = combatant.initiative.debt;
        let initiative = Initiative {
            is_opening_move,
            ..ticks::for_new_round(view, combatant, rolled)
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

pub fn start_next_action(
    OnStep(&NextAction { after }, view, mut log, agenda): OnStep<NextAction>,
    mut turn: ResMut<Turn>,
) {
    let squad = squad_turns::squad_still_acting(view, after);
    let ready = view
        .standing()
        .filter(|combatant| combatant.initiative.score > 0)
        .filter(|combatant| squad.is_none_or(|side| side == combatant.side()));
    let next = ready.map(|combatant| Activated {
        who: combatant.id(),
        tick: combatant.initiative.score,
    });
    match next.min_by_key(track::precedence(view)) {
        Some(action) => {
            turn.active = Some(action.who);
            if after.is_none() && squad_turns::round_opens_at_a_cost(view) {
                let side = view[action.who].side();
                agenda.add(PayForOpening { side });
            }
            agenda.add(ActionStart { who: action.who });
            log.tell(action);
        }
        None => agenda.add(RoundEnd),
    }
}

pub fn pass(OnStep(&Pass { who }, _, mut log, agenda): OnStep<Pass>) {
    log.tell(DeedDone {
        who,
        deed: Deed::Nothing,
    });
    agenda.add(ActionEnd {
        who,
        action: Action::Nothing,
    });
}

/// Logs each house rule that changes the cost of the action.
pub fn log_cost_rules(OnStep(end, view, mut log, _): OnStep<ActionEnd>) {
    log.logging_rule_changes(|| initiative::cost_of(view, &view[end.who], Some(end.action)));
}

pub fn pay_for_action(
    OnStep(&ActionEnd { who, action }, view, ..): OnStep<ActionEnd>,
    mut initiatives: ById<Initiative>,
    mut turn: ResMut<Turn>,
) {
    turn.active = None;
    turn.actions += 1;
    let initiative = &mut initiatives[who];
    initiative.has_sure_action = false;
    initiative.score -= initiative::cost_of(view, &view[who], Some(action));
}

pub fn pay_for_reaction(
    OnStep(&PayForReaction { who }, view, mut log, _): OnStep<PayForReaction>,
    mut initiatives: ById<Initiative>,
) {
    let cost =
        log.logging_rule_changes(|| initiative::cost_of(view, &view[who], Some(Action::Defence)));
    let combatant = &view[who];
    let can_pay =
        combatant.initiative.score > 0 && !initiative::has_only_its_sure_action(view, combatant);
    let (now, owed) = if can_pay { (cost, 0) } else { (0, cost) };
    let cause = Delay::Defence;
    ticks::lose(
        &mut initiatives[who],
        view,
        combatant,
        Loss { cause, now, owed },
    );
}

pub fn pay_for_opening(
    OnStep(&PayForOpening { side }, view, mut log, _): OnStep<PayForOpening>,
    mut initiatives: ById<Initiative>,
) {
    let ticks = view.rules().opening_cost;
    for combatant in view.standing().filter(|combatant| combatant.side() == side) {
        let loss = Loss {
            cause: Delay::Opening,
            now: ticks,
            owed: 0,
        };
        ticks::lose(&mut initiatives[combatant.id()], view, combatant, loss);
    }
    log.tell(OpeningPaid { side, ticks });
}

/// A combatant that has been revived acts no more in this round.
pub fn wait_for_next_round(InRef(step): InRef<ComeBack>, mut initiatives: ById<Initiative>) {
    initiatives[step.who] = Initiative {
        is_opening_move: initiatives[step.who].is_opening_move,
        ..Initiative::default()
    };
}
