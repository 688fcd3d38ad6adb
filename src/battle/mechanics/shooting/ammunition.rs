//! Rounds, spare magazines and grenades: spending them, and reloading.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, Known, On, Registry};
use crate::battle::event::about_who;
use crate::battle::mechanics::attacks::Declare;
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{Fighter, Mode, Order, Plan, Refusal, View};
use crate::level::{ArmId, Carried, CombatantId, Level};

pub fn plugin(registry: &mut Registry) {
    let is_spent = |mode: Mode| mode.is_gunfire() || mode == Mode::Throw;
    registry
        .register_combatant_component("ammunition", Known::Whole, Ammunition::full)
        .add_invariant(is_sound)
        .add_check(check)
        .add_proposals(|view, me, _, orders| {
            let carried = view.combatant(me).carried.iter();
            orders.extend(carried.map(|gun| Order::Reload { weapon: gun.arm }));
        })
        .add_system_if(Stage::Resolve, spend, move |declare: &Declare, _| {
            is_spent(declare.attack.mode)
        })
        .add_system(Stage::Resolve, reload)
        .add_system(Stage::Resolve, resupply)
        .add_system(Stage::Resolve, unload);
}

/// For grenades, `loaded` is how many are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Magazine {
    pub loaded: i32,
    pub spares: i32,
}

/// A magazine for each thing that the combatant carries, in the same order.
#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Ammunition(SmallVec<[Magazine; 6]>);

/// Written out, since the derived one copies item by item, and this is copied after every shot.
impl Clone for Ammunition {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Ammunition {
    fn full(level: &Level, who: CombatantId) -> Self {
        let carried = level.combatant(who).carried.iter();
        Self(
            carried
                .map(|carried| Magazine {
                    loaded: carried.loaded,
                    spares: carried.spares,
                })
                .collect(),
        )
    }

    fn of(&mut self, level: &Level, who: CombatantId, arm: ArmId) -> &mut Magazine {
        &mut self.0[level
            .combatant(who)
            .carries(arm)
            .expect("the order was checked")
            .slot]
    }
}

fn is_sound(view: &View) -> bool {
    let fits = |(now, full): (&Magazine, &Carried)| {
        (0..=full.loaded).contains(&now.loaded) && (0..=full.spares).contains(&now.spares)
    };
    view.all::<Ammunition>()
        .iter()
        .zip(&view.level().combatants)
        .all(|((_, ammunition), combatant)| {
            ammunition.0.len() == combatant.carried.len()
                && ammunition.0.iter().zip(&combatant.carried).all(fits)
        })
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reload {
    pub who: CombatantId,
    pub weapon: ArmId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reloaded {
    pub who: CombatantId,
    pub weapon: ArmId,
}

/// It has all the rounds and grenades that it began with. This and the next are also the steps that ask for them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resupplied {
    pub who: CombatantId,
}

/// The rounds in a gun are lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unloaded {
    pub who: CombatantId,
    pub weapon: ArmId,
}

about_who!(Reloaded, Resupplied, Unloaded);

impl View {
    /// Empty if its bearer is unseen.
    pub fn magazine(&self, carried: &Carried) -> Magazine {
        let stock = self.magazines(carried.bearer).get(carried.slot);
        stock.copied().unwrap_or_default()
    }

    /// One for each thing that someone carries, in the same order; none if it is unseen.
    pub fn magazines(&self, who: CombatantId) -> &[Magazine] {
        self.get::<Ammunition>(who).map_or(&[], |stock| &stock.0)
    }
}

pub fn stock(view: &View, me: &Fighter, arm: ArmId) -> Result<Magazine, Refusal> {
    view.combatant(me)
        .carries(arm)
        .map(|carried| view.magazine(carried))
        .ok_or(Refusal::NotCarried)
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Reload { weapon } = order else {
        return None;
    };
    Some(check_reload(view, me, weapon).and(Ok(Plan::Reload(Reload {
        who: me.id(),
        weapon,
    }))))
}

fn check_reload(view: &View, me: &Fighter, weapon: ArmId) -> Result<(), Refusal> {
    me.can_do_deed()?;
    let magazine = stock(view, me, weapon)?;
    let gun = view.level().arm(weapon).gun().ok_or(Refusal::NotAGun)?;
    ensure(magazine.loaded < gun.magazine, Refusal::Full)?;
    ensure(magazine.spares > 0, Refusal::NoSpares)
}

fn spend(
    On {
        step: &Declare { attack, .. },
        view,
        ..
    }: On<Declare>,
    mut ammunition: ByCombatant<Ammunition>,
) {
    ammunition[attack.who]
        .of(view.level(), attack.who, attack.arm)
        .loaded -= attack.rounds;
}

fn reload(
    On {
        step: &Reload { who, weapon },
        view,
        mut log,
        agenda,
    }: On<Reload>,
    mut ammunition: ByCombatant<Ammunition>,
) {
    let magazine = ammunition[who].of(view.level(), who, weapon);
    magazine.loaded = view.level().arm(weapon).gun().map_or(0, |gun| gun.magazine);
    magazine.spares -= 1;
    log.tell(Reloaded { who, weapon });
    agenda.add(ActionEnd { who });
}

fn resupply(
    On {
        step,
        view,
        mut log,
        ..
    }: On<Resupplied>,
    mut ammunition: ByCombatant<Ammunition>,
) {
    ammunition[step.who] = Ammunition::full(view.level(), step.who);
    log.tell(*step);
}

fn unload(
    On {
        step,
        view,
        mut log,
        ..
    }: On<Unloaded>,
    mut ammunition: ByCombatant<Ammunition>,
) {
    ammunition[step.who]
        .of(view.level(), step.who, step.weapon)
        .loaded = 0;
    log.tell(*step);
}
