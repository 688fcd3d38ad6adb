//! Who knows of whom in the dark: noticing, spotting, calling out and hiding.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Deed, DeedDone, SpotRolled};
use crate::battle::model::Action;
use crate::battle::model::{CombatantSet, Refusal, ensure};
use crate::battle::queries::{defence, sight};
use crate::battle::state::{Awareness, BattleDice, ById, CombatantState, MuzzleFlash, View};
use crate::battle::steps::{
    ActionEnd, AnnounceSightings, CallOut, Declare, Hide, Journey, LookAround, Plan, Search,
    ShareSightings, Spot, Tell,
};
use crate::grid::{Square, Terrain};

pub fn check_hide(view: &View, me: &CombatantState) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    ensure(view.map().at(me.at()) == Terrain::Dark, Refusal::NotDark)?;
    Ok(Plan::Hide(Hide { who: me.id() }))
}

pub fn is_first_flash_of_round(Declare { attack, .. }: &Declare, view: &View) -> bool {
    attack.mode.is_gunfire() && view[attack.who].muzzle_flash.round != Some(view.round())
}

pub fn flash(OnStep(declare, view, ..): OnStep<Declare>, mut flashes: ById<MuzzleFlash>) {
    flashes[declare.attack.who].round = Some(view.round());
}

pub fn everyone_looks(OnStep(_, view, _, agenda): OnStep) {
    for who in view.level().combatant_ids() {
        agenda.add(LookAround { who });
    }
}

pub fn notice(OnStep(step, view, ..): OnStep<LookAround>, mut awareness: ById<Awareness>) {
    let me = &view[step.who];
    look_from(view, me, &[me.at()], &mut awareness);
}

/// Without fog, a traveller does not stop to look around, so one look covers its whole path.
pub fn notice_on_the_way<S: Journey>(
    OnStep(step, view, ..): OnStep<S>,
    mut awareness: ById<Awareness>,
) {
    let (who, path) = step.traveller_and_path();
    look_from(view, &view[who], path, &mut awareness);
}

/// Updates what a combatant and each of its enemies know of one another, as the combatant passes through `squares`.
fn look_from(
    view: &View,
    me: &CombatantState,
    squares: &[Square],
    awareness: &mut ById<Awareness>,
) {
    let Some((&last, earlier)) = squares.split_last() else {
        return;
    };
    let outlook = view.map().outlook(last);
    let before = &view.state.awareness;
    let mut mine = before[me.id().index()];

    let team = view.level().team(me.side());
    for enemy in view
        .combatants()
        .filter(|other| !team.contains(other.side()))
    {
        let is_present = me.health.away.is_none() & enemy.health.away.is_none();
        let is_in_sight = is_present & outlook.towards(enemy.at()).is_clear();
        let theirs = &before[enemy.id().index()];
        // Usually the two already know of each other, and the darkness need not be looked up.
        let mut sees_enemy = theirs.known_to.contains(me.id())
            || is_in_sight && !sight::conceals(view, enemy.at(), last);
        let mut is_seen = mine.known_to.contains(enemy.id())
            || is_in_sight && !sight::conceals(view, last, enemy.at());
        if is_present && !(sees_enemy && is_seen || earlier.is_empty()) {
            let their_outlook = view.map().outlook(enemy.at());
            for &at in earlier
                .iter()
                .filter(|&&at| their_outlook.towards(at).is_clear())
            {
                sees_enemy |= !sight::conceals(view, enemy.at(), at);
                is_seen |= !sight::conceals(view, at, enemy.at());
            }
        }
        note_observer(&mut mine, enemy, is_seen, is_in_sight);
        let is_watched = sees_enemy && is_in_sight && !me.health.out;
        if theirs.watched_by.contains(me.id()) != is_watched
            || theirs.known_to.contains(me.id()) != sees_enemy
        {
            note_observer(&mut awareness[enemy.id()], me, sees_enemy, is_in_sight);
        }
    }
    if mine != before[me.id().index()] {
        awareness[me.id()] = mine;
    }
}

/// Records what an observer knows of a combatant. `was_glimpsed` says whether it saw the combatant at any point during
/// the latest move, and `is_in_sight` says whether it has a clear line to it now.
#[inline(always)]
fn note_observer(
    awareness: &mut Awareness,
    observer: &CombatantState,
    was_glimpsed: bool,
    is_in_sight: bool,
) {
    let can_see = !observer.health.out;
    let is_known = awareness.known_to.contains(observer.id()) | (can_see & was_glimpsed);
    awareness.known_to.set(observer.id(), is_known);
    awareness
        .watched_by
        .set(observer.id(), can_see & is_known & is_in_sight);
}

pub fn is_remembered_unseen(end: &ActionEnd, view: &View) -> bool {
    let awareness = &view.state.awareness[end.who.index()];
    awareness.known_to != awareness.watched_by
}

/// At the end of a combatant's action, each enemy that has lost sight of it forgets it.
pub fn forget_if_out_of_sight(
    InRef(&ActionEnd { who, .. }): InRef<ActionEnd>,
    mut awareness: ById<Awareness>,
) {
    let awareness = &mut awareness[who];
    awareness.known_to = awareness.watched_by;
}

pub fn spot(OnStep(&Spot { who }, _, mut log, agenda): OnStep<Spot>) {
    log.tell(DeedDone {
        who,
        deed: Deed::Spot,
    });
    agenda.add(Search { who, only: None });
    agenda.add(ActionEnd {
        who,
        action: Action::Spot,
    });
}

pub fn search(
    OnStep(&Search { who, only }, view, mut log, agenda): OnStep<Search>,
    mut awareness: ById<Awareness>,
    mut dice: ResMut<BattleDice>,
) {
    let me = &view[who];
    let is_sought = |enemy: &&CombatantState| {
        only.is_none_or(|only| only == enemy.id())
            && view.map().in_sight(me.at(), enemy.at())
            && !sight::knows(view, me, enemy)
    };
    agenda.add(LookAround { who });
    for enemy in view.enemies_of(me.side()).filter(is_sought) {
        let needed = log.logging_rule_changes(|| defence::spot_needed(view, me, Some(enemy)));
        let roll = dice.d100();
        awareness[enemy.id()].known_to.set(who, roll <= needed);
        // The roll is logged after `LookAround`, because a side learns of it only if the side now sees the enemy.
        agenda.add(Tell(
            SpotRolled {
                who,
                target: enemy.id(),
                needed,
                roll,
            }
            .into(),
        ));
    }
    agenda.add(AnnounceSightings);
}

pub fn call_out(OnStep(&CallOut { who }, _, mut log, agenda): OnStep<CallOut>) {
    log.tell(DeedDone {
        who,
        deed: Deed::CallOut,
    });
    agenda.add(ShareSightings { who });
    agenda.add(ActionEnd {
        who,
        action: Action::CallOut,
    });
}

pub fn share_sightings(
    OnStep(&ShareSightings { who }, view, _, agenda): OnStep<ShareSightings>,
    mut awareness: ById<Awareness>,
) {
    let friends = view.party(|combatant| view.are_friends(&view[who], combatant));
    for enemy in view
        .level()
        .combatant_ids()
        .filter(|&enemy| sight::has_noticed(view, who, enemy))
    {
        for friend in friends.iter() {
            awareness[enemy].known_to.set(friend.id(), true);
        }
    }
    for friend in friends.iter() {
        agenda.add(LookAround { who: friend.id() });
    }
    agenda.add(AnnounceSightings);
}

pub fn hide(
    OnStep(&Hide { who }, _, mut log, agenda): OnStep<Hide>,
    mut awareness: ById<Awareness>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Hide,
    });
    awareness[who].known_to = CombatantSet::default();
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
    agenda.add(ActionEnd {
        who,
        action: Action::Hide,
    });
}
