//! Who knows of whom in the dark: noticing, spotting, calling out and hiding.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::{Attempt, Declare};
use super::dice::BattleDice;
use super::movement::Travel;
use crate::battle::check::ensure;
use crate::battle::engine::{Battles, ByCombatant, Id, Known, On, Registry};
use crate::battle::event::{DeedDone, Report, Tell};
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::{
    ActionEnd, AnnounceSightings, BattleStart, BoardChanged, LookAround, Stage,
};
use crate::battle::sets::CombatantSet;
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Deed, Fighter, Order, Plan, Refusal, View};
use crate::grid::{Square, Terrain};
use crate::level::CombatantId;
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("muzzle_flash", |fighter| &mut fighter.muzzle_flash)
        .register_combatant_component("awareness", Known::Partly(Awareness::known_part), |_, _| {
            Awareness::default()
        })
        .add_check(check)
        .add_proposals(|view, _, _, orders| {
            if view.map().has_darkness() {
                orders.extend([Order::Spot, Order::CallOut, Order::Hide]);
            }
        })
        .add_modifiers(modifiers)
        .add_adjuster(Number::Spot, muzzle_flash)
        .add_system_if(Stage::React, flash, |Declare { attack, .. }, view| {
            attack.mode.is_gunfire() && view[attack.who].muzzle_flash.round != Some(view.round())
        })
        .add_system_if(Stage::Sight, everyone_looks::<BattleStart>, has_secrets)
        .add_system_if(Stage::Sight, everyone_looks::<BoardChanged>, has_secrets)
        .add_system_if(Stage::Resolve, notice, has_secrets)
        .only_in(Battles::WithoutFog, |registry| {
            registry.add_system_if(Stage::Prepare, notice_on_the_way, has_secrets);
        })
        .add_system_if(Stage::React, slip_from_memory, |end: &ActionEnd, view| {
            let awareness = view.get::<Awareness>(end.who);
            awareness.is_some_and(|awareness| awareness.known_to != awareness.watched_by)
        })
        .add_system(Stage::Resolve, spot)
        .add_system(Stage::Resolve, search)
        .add_system(Stage::Resolve, call_out)
        .add_system(Stage::Resolve, share_sightings)
        .add_system(Stage::Resolve, hide);
}

/// What a combatant's enemies know of it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Awareness {
    /// Those who would know it even on a dark square.
    known_to: CombatantSet,
    /// Those who have it in sight and know it.
    pub watched_by: CombatantSet,
}

impl Awareness {
    /// What it is like after an observer has gone along some squares, or it has.
    #[inline(always)]
    fn be_looked_at(&mut self, observer: &Fighter, was_glimpsed: bool, is_in_sight: bool) {
        let can_see = !observer.health.out;
        let is_known = self.known_to.contains(observer.id()) | (can_see & was_glimpsed);
        self.known_to.set(observer.id(), is_known);
        self.watched_by
            .set(observer.id(), can_see & is_known & is_in_sight);
    }
    /// A side learns only what passes between its own members and the enemies that it sees.
    fn known_part(&self, id: Option<Id>, viewer: &Viewer) -> Option<Self> {
        let who = id.filter(|&id| viewer.sees_entity(id))?.combatant();
        let known = if viewer.is_friend(who) {
            viewer.seen
        } else {
            viewer.whole.board().team(viewer.side)
        };
        Some(Self {
            known_to: self.known_to & known,
            watched_by: self.watched_by & known,
        })
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MuzzleFlash {
    /// When it last fired.
    round: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    who: CombatantId,
}

/// Rolls to spot each unknown enemy in sight, or `only` that one.
pub struct Search {
    pub who: CombatantId,
    pub only: Option<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallOut {
    who: CombatantId,
}

/// Someone's whole team comes to know the enemies that it knows.
pub struct ShareSightings {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hide {
    who: CombatantId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpotRolled {
    pub who: CombatantId,
    pub target: CombatantId,
    pub needed: i32,
    pub roll: i32,
}

impl Report for SpotRolled {
    fn subject(&self) -> Option<CombatantId> {
        Some(self.who)
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(viewer.sees(self.who) && viewer.sees(self.target))
    }
}

impl View {
    /// With neither fog nor darkness everyone knows everyone, and no track of that need be kept.
    pub fn has_secrets(&self) -> bool {
        self.level().header.fog || self.map().has_darkness()
    }

    /// Whether darkness keeps someone on `square` from being noticed from `observer`.
    pub fn conceals(&self, square: Square, observer: Square) -> bool {
        self.map().at(square) == Terrain::Dark
            && observer.distance(square) > self.rules().dark_sight
    }

    /// Whether the observer knows this enemy in spite of any darkness.
    pub fn knows(&self, observer: &Fighter, enemy: &Fighter) -> bool {
        !self.conceals(enemy.at(), observer.at()) || self.has_noticed(observer.id(), enemy.id())
    }

    /// Whether the observer would know this enemy even on a dark square.
    pub fn has_noticed(&self, observer: CombatantId, enemy: CombatantId) -> bool {
        self.get::<Awareness>(enemy)
            .is_some_and(|awareness| awareness.known_to.contains(observer))
    }

    /// With no `hidden` combatant, the chance against one that has not fired.
    pub fn spot_needed(&self, spotter: &Fighter, hidden: Option<&Fighter>) -> i32 {
        let rules = self.rules();
        let needed =
            rules.spot_base + rules.spot_per_perception * self.combatant(spotter).skills.perception;
        self.number(
            Number::Spot,
            Case {
                target: hidden,
                ..Case::of(spotter)
            },
            needed,
        )
    }
}

fn has_secrets<S>(_: &S, view: &View) -> bool {
    view.has_secrets()
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let who = me.id();
    let plan = match order {
        Order::Spot => Ok(Plan::Spot(Spot { who })),
        Order::CallOut => Ok(Plan::CallOut(CallOut { who })),
        Order::Hide => ensure(view.map().at(me.at()) == Terrain::Dark, Refusal::NotDark)
            .and(Ok(Plan::Hide(Hide { who }))),
        _ => return None,
    };
    Some(me.can_do_deed().and(plan))
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    modifiers.add_if(
        attempt.surroundings.dark,
        Reason::Darkness,
        view.rules().dark_target,
    );
}

/// Someone who fired this round or last is easier to spot.
fn muzzle_flash(view: &View, case: &Case, needed: i32) -> i32 {
    let fired = case.target.and_then(|hidden| hidden.muzzle_flash.round);
    let is_recent = fired.is_some_and(|round| round >= view.round() - 1);
    needed
        + if is_recent {
            view.rules().spot_muzzle_flash
        } else {
            0
        }
}

fn flash(
    On {
        step: declare,
        view,
        ..
    }: On<Declare>,
    mut flashes: ByCombatant<MuzzleFlash>,
) {
    flashes[declare.attack.who].round = Some(view.round());
}

fn everyone_looks<S: Send + Sync>(On { view, agenda, .. }: On<S>) {
    for who in view.level().combatant_ids() {
        agenda.add(LookAround { who });
    }
}

fn notice(On { step, view, .. }: On<LookAround>, mut awareness: ByCombatant<Awareness>) {
    let me = &view[step.who];
    look_from(view, me, &[me.at()], &mut awareness);
}

/// Without fog, a traveller does not stop to look around, so one look covers its whole path.
fn notice_on_the_way(On { step, view, .. }: On<Travel>, mut awareness: ByCombatant<Awareness>) {
    look_from(view, &view[step.who], &step.path, &mut awareness);
}

/// Updates what someone and each of its enemies know of one another, as it stands on each square in turn.
fn look_from(
    view: &View,
    me: &Fighter,
    squares: &[Square],
    awareness: &mut ByCombatant<Awareness>,
) {
    let Some((&last, earlier)) = squares.split_last() else {
        return;
    };
    let outlook = view.map().outlook(last);
    let before = view.all::<Awareness>();
    let mut mine = before[me.id().index()].1;

    let team = view.level().team(me.side());
    for enemy in view.fighters().filter(|other| !team.contains(other.side())) {
        let is_present = me.health.away.is_none() & enemy.health.away.is_none();
        let is_in_sight = is_present & outlook.towards(enemy.at()).is_clear();
        let theirs = &before[enemy.id().index()].1;
        let mut sees_enemy =
            theirs.known_to.contains(me.id()) | is_in_sight & !view.conceals(enemy.at(), last);
        let mut is_seen =
            mine.known_to.contains(enemy.id()) | is_in_sight & !view.conceals(last, enemy.at());
        if is_present && !(sees_enemy && is_seen || earlier.is_empty()) {
            let their_outlook = view.map().outlook(enemy.at());
            for &at in earlier
                .iter()
                .filter(|&&at| their_outlook.towards(at).is_clear())
            {
                sees_enemy |= !view.conceals(enemy.at(), at);
                is_seen |= !view.conceals(at, enemy.at());
            }
        }
        mine.be_looked_at(enemy, is_seen, is_in_sight);
        let is_watched = sees_enemy && is_in_sight && !me.health.out;
        if theirs.watched_by.contains(me.id()) != is_watched
            || theirs.known_to.contains(me.id()) != sees_enemy
        {
            awareness[enemy.id()].be_looked_at(me, sees_enemy, is_in_sight);
        }
    }
    awareness[me.id()] = mine;
}

/// At the end of its action, someone is forgotten by each enemy that has lost sight of it.
fn slip_from_memory(
    On {
        step: &ActionEnd { who },
        ..
    }: On<ActionEnd>,
    mut awareness: ByCombatant<Awareness>,
) {
    let awareness = &mut awareness[who];
    awareness.known_to = awareness.watched_by;
}

fn spot(
    On {
        step: &Spot { who },
        mut log,
        agenda,
        ..
    }: On<Spot>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Spot,
    });
    agenda.add(Search { who, only: None });
    agenda.add(ActionEnd { who });
}

fn search(
    On {
        step: &Search { who, only },
        view,
        agenda,
        mut log,
    }: On<Search>,
    mut awareness: ByCombatant<Awareness>,
    mut dice: ResMut<BattleDice>,
) {
    let me = &view[who];
    let is_sought = |enemy: &&Fighter| {
        only.is_none_or(|only| only == enemy.id())
            && view.map().in_sight(me.at(), enemy.at())
            && !view.knows(me, enemy)
    };
    agenda.add(LookAround { who });
    for enemy in view.enemies_of(me.side()).filter(is_sought) {
        let needed = log.naming_rules_of(Number::Spot, || view.spot_needed(me, Some(enemy)));
        let roll = dice.d100();
        awareness[enemy.id()].known_to.set(who, roll <= needed);
        // Told after the looking, since a side hears of the roll only if it now sees the enemy.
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

fn call_out(
    On {
        step: &CallOut { who },
        mut log,
        agenda,
        ..
    }: On<CallOut>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::CallOut,
    });
    agenda.add(ShareSightings { who });
    agenda.add(ActionEnd { who });
}

fn share_sightings(
    On {
        step: &ShareSightings { who },
        view,
        agenda,
        ..
    }: On<ShareSightings>,
    mut awareness: ByCombatant<Awareness>,
) {
    let friends = view.party(|fighter| view.are_friends(&view[who], fighter));
    for enemy in view
        .level()
        .combatant_ids()
        .filter(|&enemy| view.has_noticed(who, enemy))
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

fn hide(
    On {
        step: &Hide { who },
        mut log,
        agenda,
        ..
    }: On<Hide>,
    mut awareness: ByCombatant<Awareness>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Hide,
    });
    awareness[who].known_to = CombatantSet::default();
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
    agenda.add(ActionEnd { who });
}
