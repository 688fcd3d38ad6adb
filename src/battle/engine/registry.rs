//! What the mechanics add to the game. Each has one `plugin` function, which is given this.

use std::any::TypeId;
use std::sync::OnceLock;

use bevy_ecs::prelude::*;

use super::run_order::RunOrder;
use super::state::{ComponentKind, FighterPartKind, Kind, Known, ResourceKind, State};
use super::steps::{Battles, Handler, On, Purpose, Step};
use super::type_table::TypeTable;
use crate::battle::check::{Check, Propose};
use crate::battle::mechanics::attacks::{AddModifiers, MakeVolley};
use crate::battle::numbers::{Adjuster, Number};
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::status::Status;
use crate::battle::{Fighter, View};
use crate::level::{CombatantId, Level};

#[derive(Default)]
pub struct Registry {
    /// Whether it is for the levels that have house rules or a scenario.
    is_for_scripts: bool,
    handlers: Vec<Handler>,
    /// By whether the battle is under fog, whether it has physics, and its purpose.
    run_orders: [[[OnceLock<RunOrder>; 4]; 2]; 2],
    /// Those that the systems now being added are for.
    battles: Battles,
    pub(in crate::battle) kinds: Vec<Box<dyn Kind>>,
    /// Where a view keeps each type.
    slots: TypeTable<u16>,
    pub(in crate::battle) set_ups: Vec<fn(&mut View)>,
    pub(in crate::battle) invariants: Vec<fn(&View) -> bool>,
    pub(in crate::battle) checks: Vec<Check>,
    pub(in crate::battle) proposals: Vec<Propose>,
    pub(in crate::battle) modifiers: Vec<AddModifiers>,
    pub(in crate::battle) volleys: Vec<MakeVolley>,
    pub(in crate::battle) adjusters: [Vec<Adjuster>; Number::COUNT],
    /// For each adjuster, the levels in which it can change its number.
    adjusted_in: Vec<(Number, LevelTest)>,
}

type LevelTest = fn(&Level) -> bool;

impl Registry {
    pub fn new(is_for_scripts: bool) -> Self {
        Self {
            is_for_scripts,
            ..Self::default()
        }
    }

    /// All that `add` registers, state too, is left out for a level that is not scripted.
    pub fn only_if_scripted(&mut self, add: impl FnOnce(&mut Self)) -> &mut Self {
        if self.is_for_scripts {
            add(self);
        }
        self
    }
}

/// State. Registering it once covers saves, undo, reseeding, forks and the digest.
/// `name` is what a save calls it, so it must never change.
impl Registry {
    /// A component that is a field of [`Fighter`]. Whoever sees the combatant knows it.
    pub fn register_fighter_part<T: State + Copy>(
        &mut self,
        name: &'static str,
        field: impl Fn(&mut Fighter) -> &mut T + Copy + Send + Sync + 'static,
    ) -> &mut Self {
        self.kinds.push(Box::new(FighterPartKind::new(name, field)));
        self
    }

    /// Any other component that every combatant has.
    pub fn register_combatant_component<T: State>(
        &mut self,
        name: &'static str,
        known: Known<T>,
        fresh: fn(&Level, CombatantId) -> T,
    ) -> &mut Self {
        let slot = self.new_slot::<T>();
        self.kinds.push(Box::new(ComponentKind {
            name,
            slot,
            known,
            fresh: Some(fresh),
        }));
        self
    }

    /// A component of things: entities that are not combatants, and may come and go.
    pub fn register_thing_component<T: State>(
        &mut self,
        name: &'static str,
        known: Known<T>,
    ) -> &mut Self {
        let slot = self.new_slot::<T>();
        self.kinds.push(Box::new(ComponentKind {
            name,
            slot,
            known,
            fresh: None,
        }));
        self
    }

    pub fn register_resource<T: State + Resource>(
        &mut self,
        name: &'static str,
        known: Known<T>,
        fresh: fn(&Level) -> T,
    ) -> &mut Self {
        if Status::default().get::<T>().is_none() {
            self.new_slot::<T>();
        }
        self.kinds
            .push(Box::new(ResourceKind { name, known, fresh }));
        self
    }

    /// Adds the things that a level starts with.
    pub fn add_set_up(&mut self, set_up: fn(&mut View)) -> &mut Self {
        self.set_ups.push(set_up);
        self
    }

    /// What must hold of the state whenever an order is awaited. A save that breaks it is refused:
    /// a tool that edits saves can mend the checksum, and systems index and add without looking.
    pub fn add_invariant(&mut self, holds: fn(&View) -> bool) -> &mut Self {
        self.invariants.push(holds);
        self
    }

    fn new_slot<T: State>(&mut self) -> usize {
        let slot = self.slots.len();
        let earlier = self.slots.get(TypeId::of::<T>());
        assert!(earlier.is_none(), "a type is registered only once");
        self.slots.insert(TypeId::of::<T>(), slot as u16);
        slot
    }

    #[inline]
    pub(in crate::battle) fn slot_of<T: 'static>(&self) -> usize {
        let slot = self.slots.get(TypeId::of::<T>());
        slot.expect("state must be registered before a view can hold it")
            .into()
    }
}

/// Rules.
impl Registry {
    /// Runs a system for each step of the kind that it takes.
    /// Systems of one stage run in the order that they were added, which must matter only within a mechanic.
    pub fn add_system<S: Step, Marker>(
        &mut self,
        stage: Stage,
        system: impl IntoSystem<On<'static, S>, (), Marker> + Copy + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_handler(Handler::new(stage, system))
    }

    /// As [`Registry::add_system`]. Skipping a system is several times cheaper than running it.
    pub fn add_system_if<S: Step, Marker>(
        &mut self,
        stage: Stage,
        system: impl IntoSystem<On<'static, S>, (), Marker> + Copy + Send + Sync + 'static,
        condition: impl Fn(&S, &View) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_handler(Handler::new(stage, system).only_if(condition))
    }

    /// The systems that `add` adds run only in some battles, and cost the others nothing.
    pub fn only_in(&mut self, battles: Battles, add: impl FnOnce(&mut Self)) -> &mut Self {
        self.battles = battles;
        add(self);
        self.battles = Battles::All;
        self
    }

    pub fn add_check(&mut self, check: Check) -> &mut Self {
        self.checks.push(check);
        self
    }

    pub fn add_proposals(&mut self, propose: Propose) -> &mut Self {
        self.proposals.push(propose);
        self
    }

    pub fn add_modifiers(&mut self, modifiers: AddModifiers) -> &mut Self {
        self.modifiers.push(modifiers);
        self
    }

    pub fn add_volley(&mut self, volley: MakeVolley) -> &mut Self {
        self.volleys.push(volley);
        self
    }

    pub fn add_adjuster(&mut self, number: Number, adjuster: Adjuster) -> &mut Self {
        self.add_adjuster_if(number, adjuster, |_| true)
    }

    /// For one that changes nothing in other levels, which are then spared the call.
    pub fn add_adjuster_if(
        &mut self,
        number: Number,
        adjuster: Adjuster,
        matters: LevelTest,
    ) -> &mut Self {
        self.adjusters[number as usize].push(adjuster);
        self.adjusted_in.push((number, matters));
        self
    }

    /// By number: whether anything can change it.
    pub(in crate::battle) fn adjusted_numbers(&self, level: &Level) -> [bool; Number::COUNT] {
        let mut adjusted = [false; Number::COUNT];
        for &(number, matters) in &self.adjusted_in {
            adjusted[number as usize] |= matters(level);
        }
        adjusted
    }

    fn add_handler(&mut self, handler: Handler) -> &mut Self {
        self.handlers.push(handler.only_in(self.battles));
        self
    }

    pub(super) fn handlers(&self) -> &[Handler] {
        &self.handlers
    }

    pub(super) fn run_order(&self, level: &Level, purpose: Purpose) -> &RunOrder {
        let is_wanted = |handler: &Handler| {
            let is_past_a_trial =
                purpose == Purpose::Trial && handler.step == TypeId::of::<ActionEnd>();
            handler.battles.include(level, purpose) && !is_past_a_trial
        };
        self.run_orders[usize::from(level.header.fog)][usize::from(level.has_physics())]
            [purpose as usize]
            .get_or_init(|| RunOrder::new(&self.handlers, is_wanted))
    }
}
