//! The loop that resolves steps. Those that a system asks for are resolved, depth first, before
//! anything else goes on, which is what fixes the order of the dice.

use bevy_ecs::prelude::*;

use super::mirror::{Mirror, Written};
use super::run_order::RunOrder;
use super::steps::{Agenda, AnyStep, Condition, Handler, Purpose, Run};
use crate::battle::schedule::BoardChanged;
use crate::battle::{History, View};

/// One world's copy of a system.
struct Prepared {
    run: Run,
    written: Written,
}

/// All that steps act on.
pub struct Target<'a> {
    pub world: &'a mut World,
    pub mirror: &'a mut Mirror,
    pub history: &'a mut History,
}

/// Runs one world's systems.
pub struct Resolver {
    handlers: &'static [Handler],
    order: &'static RunOrder,
    /// By place in the order. They are kept apart from the systems, since most are asked in vain.
    conditions: Vec<Option<&'static Condition>>,
    /// Likewise. Each is made on first use, which keeps a new fork cheap.
    systems: Vec<Option<Prepared>>,
}

/// Empty agendas, one for each depth of steps within steps, which are kept for their memory.
pub type Agendas = [Agenda; 8];

impl Resolver {
    pub fn new(opening: &View, purpose: Purpose) -> Self {
        let handlers = opening.registry.handlers();
        let order = opening.registry.run_order(opening.level(), purpose);
        let condition = |&handler: &usize| handlers[handler].condition.as_deref();
        Self {
            handlers,
            order,
            conditions: order.handlers.iter().map(condition).collect(),
            systems: order.handlers.iter().map(|_| None).collect(),
        }
    }

    /// Resolves the steps of the first agenda, and all that follows from them. The rest must be empty.
    pub fn resolve(&mut self, agendas: &mut [Agenda], target: &mut Target) {
        let [agenda, deeper @ ..] = agendas else {
            return;
        };
        if deeper.is_empty() {
            return self.resolve_with_more_room(agenda, target);
        }
        while !agenda.0.is_empty() {
            for step in &agenda.0 {
                for place in self.order.places_for(step) {
                    if !deeper[0].0.is_empty() {
                        self.resolve(deeper, target);
                    }
                    self.run(place, step, &mut deeper[0], target);
                }
            }
            // What the last system asked for needs no recursion, so rounds can follow one another without end.
            agenda.0.clear();
            std::mem::swap(agenda, &mut deeper[0]);
        }
    }

    #[cold]
    fn resolve_with_more_room(&mut self, agenda: &mut Agenda, target: &mut Target) {
        let mut agendas = Agendas::default();
        agendas[0] = std::mem::take(agenda);
        self.resolve(&mut agendas, target);
    }

    #[inline(always)]
    fn run(&mut self, place: usize, step: &AnyStep, asked: &mut Agenda, target: &mut Target) {
        let Target {
            world,
            mirror,
            history,
        } = target;
        if self.conditions[place].is_some_and(|applies| !applies(step, &mirror.view)) {
            return;
        }
        let handler = || &self.handlers[self.order.handlers[place]];
        let system = self.systems[place].get_or_insert_with(|| prepare(handler(), world, mirror));
        (system.run)(step, &mirror.view, history, asked, world);
        if mirror.update(world, &system.written) {
            asked.0.insert(0, AnyStep::new(BoardChanged));
        }
    }

    /// Has every system declare what it uses, so that the world knows of all their components.
    #[cfg(test)]
    pub fn prepare_all(&self, world: &mut World, mirror: &Mirror) {
        for handler in self.handlers {
            prepare(handler, world, mirror);
        }
    }
}

#[cold]
fn prepare(handler: &Handler, world: &mut World, mirror: &Mirror) -> Prepared {
    let system = (handler.initialise)(world);
    let written = if system.has_commands {
        mirror.everything()
    } else {
        mirror.written_by(system.access.combined_access())
    };
    Prepared {
        run: system.run,
        written,
    }
}
