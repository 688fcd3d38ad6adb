//! The loop that resolves steps. Those that a system asks for are resolved, depth first, before
//! anything else goes on, which is what fixes the order of the dice.

use std::slice;

use bevy_ecs::prelude::*;

use super::mirror::{Mirror, Written};
use super::registry::RunOrder;
use super::steps::{Agenda, AnyStep, Handler, Run};
use crate::battle::schedule::BoardChanged;
use crate::battle::{History, View};

/// A system that is ready to run in one world.
struct Prepared {
    run: Run,
    written: Written,
}

/// A step, and those of its systems that have yet to run.
struct Pending {
    step: AnyStep,
    handlers: slice::Iter<'static, usize>,
}

/// Runs one world's systems.
pub struct Resolver {
    handlers: &'static [Handler],
    run_order: &'static RunOrder,
    /// By handler. Each is made on first use, which keeps a new fork cheap.
    systems: Vec<Option<Prepared>>,
    stack: Vec<Pending>,
    agenda: Agenda,
}

impl Resolver {
    pub fn new(opening: &View, is_shown: bool) -> Self {
        let handlers = opening.registry.handlers();
        Self {
            handlers,
            run_order: opening.registry.run_order(opening.level(), is_shown),
            systems: handlers.iter().map(|_| None).collect(),
            stack: Vec::new(),
            agenda: Agenda::default(),
        }
    }

    /// Resolves a step, and all that follows from it.
    pub fn resolve(
        &mut self,
        step: AnyStep,
        world: &mut World,
        mirror: &mut Mirror,
        history: &mut History,
    ) {
        let handlers = self.handlers;
        self.push(step);
        while let Some(pending) = self.stack.last_mut() {
            let Some(&index) = pending.handlers.next() else {
                self.stack.pop();
                continue;
            };
            if !handlers[index].applies(&pending.step, &mirror.view) {
                continue;
            }
            let system =
                self.systems[index].get_or_insert_with(|| prepare(&handlers[index], world, mirror));
            (system.run)(
                &pending.step,
                &mirror.view,
                history,
                &mut self.agenda,
                world,
            );
            let board_changed = mirror.update(world, &system.written);
            // Dropped now, so that the stack does not grow with each step that leads to the next.
            if pending.handlers.len() == 0 {
                self.stack.pop();
            }
            while let Some(step) = self.agenda.0.pop() {
                self.push(step);
            }
            if board_changed {
                self.push(AnyStep::new(BoardChanged));
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, step: AnyStep) {
        if let Some(handlers) = self.run_order.get(&step.kind) {
            let handlers = handlers.iter();
            self.stack.push(Pending { step, handlers });
        }
    }

    /// Has every system declare what it uses, so that the world knows of all their components.
    #[cfg(test)]
    pub fn prepare_all(&mut self, world: &mut World, mirror: &Mirror) {
        let handlers = self.handlers.iter();
        self.systems = handlers
            .map(|handler| Some(prepare(handler, world, mirror)))
            .collect();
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
