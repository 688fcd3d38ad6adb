//! The systems that take each kind of step, and the loop that runs them.
//!
//! `World::run_system_cached` would do the same with less code, but it takes about 230 ns to run a system that takes 50
//! ns here.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;

use super::copiers::{Copiers, Copying};
use super::step_queue::{NewSteps, PendingStep, StepEnum, StepQueue, StepVariant};
use super::system::{StepContext, StepInput};
use super::system_list::{Runner, SystemList, Systems};

/// All the systems of one variant of the enum `S`.
type VariantSystems<S, V, L> = Box<dyn Systems<S, V, L, S>>;

/// Gives a list the step inside the enum, after the systems that an earlier list added for the same variant.
struct ForVariant<S, V, L, T, List> {
    earlier: Option<VariantSystems<S, V, L>>,
    /// This is the number of the list's first system.
    offset: usize,
    list: List,
    step: PhantomData<T>,
}

impl<S: 'static, V: 'static, L: 'static, T, List> Systems<S, V, L, S>
    for ForVariant<S, V, L, T, List>
where
    T: StepVariant<S>,
    List: Systems<S, V, L, T>,
{
    fn count(&self) -> usize {
        self.offset + self.list.count()
    }

    fn end(&self) -> usize {
        match self.list.end() {
            0 => self.earlier.as_ref().map_or(0, |earlier| earlier.end()),
            end => self.offset + end,
        }
    }

    fn run(&mut self, first: usize, step: &S, runner: &mut Runner<S, V, L>) -> Option<usize> {
        if let Some(earlier) = &mut self.earlier
            && let Some(next) = earlier.run(first, step, runner)
        {
            return Some(next);
        }
        let first = first.saturating_sub(self.offset);
        Some(self.offset + self.list.run(first, T::inside(step), runner)?)
    }

    #[cfg(test)]
    fn prepare(&mut self, world: &mut World, copiers: &mut Copiers<S, V, L>) {
        if let Some(earlier) = &mut self.earlier {
            earlier.prepare(world, copiers);
        }
        self.list.prepare(world, copiers);
    }
}

struct Variant<S, V, L> {
    systems: Option<VariantSystems<S, V, L>>,
    /// This is a copy of [`Systems::end`].
    end: usize,
}

/// The systems that take each kind of step. `S` is the enum of steps, `V` is the view that copiers fill and everything
/// else reads, and `L` is the log.
pub struct StepSchedule<S, V, L> {
    /// There is one entry for each variant of `S`.
    variants: Vec<Variant<S, V, L>>,
    copiers: Copiers<S, V, L>,
    /// This is empty except while a system runs, and is kept for its memory.
    agenda: NewSteps<S>,
}

impl<S: StepEnum, V, L> Default for StepSchedule<S, V, L> {
    fn default() -> Self {
        let empty = |_| Variant {
            systems: None,
            end: 0,
        };
        Self {
            variants: (0..S::VARIANTS).map(empty).collect(),
            copiers: Copiers::NONE,
            agenda: NewSteps::default(),
        }
    }
}

impl<S: StepEnum, V: 'static, L: 'static> StepSchedule<S, V, L> {
    /// Adds systems after any that their step already has.
    pub fn add<T: StepVariant<S>>(
        &mut self,
        list: SystemList<S, V, L, T, impl Systems<S, V, L, T>>,
    ) {
        let variant = &mut self.variants[T::VARIANT];
        let earlier = variant.systems.take();
        let systems = ForVariant {
            offset: earlier.as_ref().map_or(0, |earlier| earlier.count()),
            earlier,
            list: list.0,
            step: PhantomData,
        };
        variant.end = systems.end();
        variant.systems = Some(Box::new(systems));
    }

    pub fn has_systems_for<T: StepVariant<S>>(&self) -> bool {
        self.variants[T::VARIANT].end > 0
    }

    /// Runs `copier` after each system that can write the component or resource `C`.
    pub fn after_writes_to<C: Component, Input: StepInput<S, V, L, Copying>, Marker>(
        &mut self,
        copier: impl IntoSystem<Input, (), Marker>,
    ) {
        self.copiers
            .add::<C>(Box::new(IntoSystem::into_system(copier)));
    }

    /// Resolves a step and all that follows from it, until no step is left or the rest are held back for a question.
    pub fn resolve(
        &mut self,
        first: S,
        queue: &mut StepQueue<S>,
        world: &mut World,
        view: &mut V,
        log: &mut L,
    ) {
        let agenda = &mut self.agenda;
        let mut runner = Runner {
            world,
            copiers: &mut self.copiers,
            context: StepContext { view, log, agenda },
        };
        queue.pending.push(PendingStep::new(first));
        while let Some(PendingStep { step, next_system }) =
            queue.pending[queue.held_back..].last_mut()
        {
            let Variant { systems, end } = &mut self.variants[step.variant()];
            let next = (systems.as_mut()).and_then(|it| it.run(*next_system, step, &mut runner));
            match next.filter(|next| next < end) {
                Some(next) => *next_system = next,
                None => queue.pending.truncate(queue.pending.len() - 1),
            }
            queue.take(runner.context.agenda);
        }
    }

    /// Prepares every system, so that the world knows of each component and resource that any of them uses.
    #[cfg(test)]
    pub fn initialize_all(&mut self, world: &mut World) {
        for systems in self.variants.iter_mut().flat_map(|it| &mut it.systems) {
            systems.prepare(world, &mut self.copiers);
        }
    }
}
