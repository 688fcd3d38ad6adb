//! Steps, and the loop that resolves them.
//!
//! A step is a value, such as `Push { who, .. }`, that asks for something to be done. A system takes
//! its step as `InRef<Push>`, and may add further steps to the [`Agenda`]. Those are resolved, depth
//! first, before anything else goes on, which is what fixes the order of the dice.
//!
//! Bevy's observers work much like this. But several that watch one event run in no promised order,
//! and a seed has to give the same battle in every release.

use std::any::{Any, TypeId};
use std::ops::Range;

use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccessSet;

use super::Registry;
use super::mirror::{Mirror, Written};
use crate::battle::View;
use crate::battle::schedule::{BoardChanged, Stage};

pub trait Step: Any + Send + Sync {}

impl<T: Any + Send + Sync> Step for T {}

/// The steps that the running system has asked for.
#[derive(Resource, Default)]
pub struct Agenda(Vec<Box<dyn Step>>);

impl Agenda {
    /// Steps are resolved in the order that they are added.
    pub fn add(&mut self, step: impl Step) {
        self.0.push(Box::new(step));
    }
}

type Condition = Box<dyn Fn(&dyn Any, &View) -> bool + Send + Sync>;
type Run = Box<dyn FnMut(&dyn Any, &mut World) + Send + Sync>;

/// A system as it is registered, from which each battle makes its own.
pub struct Handler {
    pub step: TypeId,
    pub stage: Stage,
    condition: Option<Condition>,
    initialise: Box<dyn Fn(&mut World) -> Initialised + Send + Sync>,
}

struct Initialised {
    run: Run,
    access: FilteredAccessSet,
    has_commands: bool,
}

impl Handler {
    pub fn new<S: Step, Marker>(
        stage: Stage,
        system: impl IntoSystem<InRef<'static, S>, (), Marker> + Copy + Send + Sync + 'static,
    ) -> Self {
        let initialise = move |world: &mut World| {
            let mut system = IntoSystem::into_system(system);
            Initialised {
                access: system.initialize(world),
                has_commands: system.has_deferred(),
                run: Box::new(move |step, world| {
                    let result = system.run(downcast::<S>(step), world);
                    result.expect("a battle's resources are never removed");
                }),
            }
        };
        Self {
            step: TypeId::of::<S>(),
            stage,
            condition: None,
            initialise: Box::new(initialise),
        }
    }

    pub fn only_if<S: Step>(
        self,
        condition: impl Fn(&S, &View) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            condition: Some(Box::new(move |step, view| condition(downcast(step), view))),
            ..self
        }
    }

    fn applies(&self, step: &dyn Any, view: &View) -> bool {
        self.condition
            .as_ref()
            .is_none_or(|condition| condition(step, view))
    }
}

fn downcast<S: Step>(step: &dyn Any) -> &S {
    step.downcast_ref()
        .expect("a system is given only its own kind of step")
}

/// A system that is ready to run in one world.
struct Prepared {
    run: Run,
    written: Written,
}

/// A step, and those of its systems that have yet to run.
struct Pending {
    step: Box<dyn Any + Send + Sync>,
    handlers: Range<usize>,
}

/// Runs one world's systems.
pub struct Resolver {
    registry: &'static Registry,
    /// By handler. Each is made on first use, which keeps a new fork cheap.
    systems: Vec<Option<Prepared>>,
    stack: Vec<Pending>,
}

impl Resolver {
    pub fn new(registry: &'static Registry, world: &mut World) -> Self {
        world.init_resource::<Agenda>();
        let systems = registry.handlers().iter().map(|_| None).collect();
        Self {
            registry,
            systems,
            stack: Vec::new(),
        }
    }

    /// Resolves a step, and all that follows from it.
    pub fn resolve(&mut self, world: &mut World, mirror: &mut Mirror, step: Box<dyn Step>) {
        let handlers = self.registry.handlers();
        self.push(step);
        while let Some(pending) = self.stack.last_mut() {
            let view = world.resource::<View>();
            let applies = |&index: &usize| handlers[index].applies(&*pending.step, view);
            let Some(index) = pending.handlers.find(applies) else {
                self.stack.pop();
                continue;
            };
            let system =
                self.systems[index].get_or_insert_with(|| prepare(&handlers[index], world, mirror));
            (system.run)(&*pending.step, world);
            let board_changed = mirror.update(world, &system.written);
            if pending.handlers.is_empty() {
                self.stack.pop();
            }
            for step in world.resource_mut::<Agenda>().0.drain(..).rev() {
                self.push(step);
            }
            if board_changed {
                self.push(Box::new(BoardChanged));
            }
        }
    }

    fn push(&mut self, step: Box<dyn Step>) {
        let step: Box<dyn Any + Send + Sync> = step;
        let handlers = self.registry.handlers_of((*step).type_id());
        self.stack.push(Pending { step, handlers });
    }

    /// Has every system declare what it uses, so that the world knows of all their components.
    #[cfg(test)]
    pub fn prepare_all(&mut self, world: &mut World, mirror: &Mirror) {
        let handlers = self.registry.handlers().iter();
        self.systems = handlers
            .map(|handler| Some(prepare(handler, world, mirror)))
            .collect();
    }
}

fn prepare(handler: &Handler, world: &mut World, mirror: &Mirror) -> Prepared {
    let Initialised {
        run,
        access,
        has_commands,
    } = (handler.initialise)(world);
    let written = if has_commands {
        mirror.everything()
    } else {
        mirror.written_by(access.combined_access())
    };
    Prepared { run, written }
}
