//! The list of systems for one kind of step.
//!
//! A list is one nested type, as a chain of iterator adapters is. An action tests about thirty conditions, most of which
//! are false, and this way none of them costs a call.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;

use super::copiers::{CopierSet, Copiers};
use super::system::{StepContext, StepInput, StepSystem};

/// All that running a system needs.
pub struct Runner<'a, S, V, L> {
    pub world: &'a mut World,
    pub copiers: &'a mut Copiers<S, V, L>,
    pub context: StepContext<'a, S, V, L>,
}

/// Some systems for steps of type `T`. They are numbered from 0, and the numbers count the systems that this battle leaves
/// out too. A pending step therefore resumes at the same point in a fork that leaves out different systems.
pub trait Systems<S, V, L, T>: Send + Sync + 'static {
    fn count(&self) -> usize;

    /// Returns the number after that of the last system that this battle keeps.
    fn end(&self) -> usize;

    /// Runs the systems from number `first` on. If one adds to the agenda, this stops and returns the next number.
    fn run(&mut self, first: usize, step: &T, runner: &mut Runner<S, V, L>) -> Option<usize>;

    /// Prepares every system that is kept, so that the world knows of each component and resource that they use.
    #[cfg(test)]
    fn prepare(&mut self, world: &mut World, copiers: &mut Copiers<S, V, L>);
}

impl<S, V, L, T> Systems<S, V, L, T> for () {
    fn count(&self) -> usize {
        0
    }

    fn end(&self) -> usize {
        0
    }

    fn run(&mut self, _: usize, _: &T, _: &mut Runner<S, V, L>) -> Option<usize> {
        None
    }

    #[cfg(test)]
    fn prepare(&mut self, _: &mut World, _: &mut Copiers<S, V, L>) {}
}

/// One more system, after the earlier ones.
pub struct Added<Earlier, Action, Condition> {
    earlier: Earlier,
    action: Action,
    condition: Condition,
    is_kept: bool,
}

impl<S, V, L, T, Earlier, A, Condition> Systems<S, V, L, T> for Added<Earlier, A, Condition>
where
    Earlier: Systems<S, V, L, T>,
    A: Action<S, V, L, T>,
    Condition: Fn(&T, &V) -> bool + Send + Sync + 'static,
{
    fn count(&self) -> usize {
        self.earlier.count() + 1
    }

    fn end(&self) -> usize {
        match self.is_kept {
            true => self.count(),
            false => self.earlier.end(),
        }
    }

    #[inline(always)]
    fn run(&mut self, first: usize, step: &T, runner: &mut Runner<S, V, L>) -> Option<usize> {
        if let Some(next) = self.earlier.run(first, step, runner) {
            return Some(next);
        }
        let number = self.earlier.count();
        if number < first || !self.is_kept || !(self.condition)(step, runner.context.view) {
            return None;
        }
        self.action.run(step, runner);
        (!runner.context.agenda.is_empty()).then_some(number + 1)
    }

    #[cfg(test)]
    fn prepare(&mut self, world: &mut World, copiers: &mut Copiers<S, V, L>) {
        self.earlier.prepare(world, copiers);
        if self.is_kept {
            self.action.prepare(world, copiers);
        }
    }
}

pub trait Action<S, V, L, T>: Send + Sync + 'static {
    fn run(&mut self, step: &T, runner: &mut Runner<S, V, L>);

    #[cfg(test)]
    fn prepare(&mut self, _: &mut World, _: &mut Copiers<S, V, L>) {}
}

/// A function that changes nothing, and only returns the next step.
pub struct FollowUp<F>(F);

impl<S, V, L, T, Next: Into<S>, F> Action<S, V, L, T> for FollowUp<F>
where
    F: Fn(&T, &V) -> Next + Send + Sync + 'static,
{
    fn run(&mut self, step: &T, runner: &mut Runner<S, V, L>) {
        let context = &mut runner.context;
        context.agenda.add((self.0)(step, context.view));
    }
}

/// A system that is prepared when it first runs, because most battles never need most systems.
pub struct LazySystem<S, V, L, T> {
    system: Box<dyn StepSystem<S, V, L, T>>,
    /// These run after the system.
    copiers: Option<CopierSet>,
}

impl<S: 'static, V: 'static, L: 'static, T: 'static> Action<S, V, L, T> for LazySystem<S, V, L, T> {
    #[inline]
    fn run(&mut self, step: &T, runner: &mut Runner<S, V, L>) {
        let Runner {
            world,
            copiers,
            context,
        } = runner;
        let needed = *(self.copiers)
            .get_or_insert_with(|| copiers.prepare_for(self.system.prepare(world), world));
        self.system.run_for(step, context, world);
        copiers.run(needed, context, world);
    }

    #[cfg(test)]
    fn prepare(&mut self, world: &mut World, copiers: &mut Copiers<S, V, L>) {
        self.copiers = Some(copiers.prepare_for(self.system.prepare(world), world));
    }
}

/// Builds a list of systems for the steps of type `T`. They run in the order that they are added.
#[must_use]
pub struct SystemList<S, V, L, T, List = ()>(pub(super) List, PhantomData<(S, V, L, T)>);

impl<S, V, L, T> SystemList<S, V, L, T> {
    pub const EMPTY: Self = Self((), PhantomData);
}

/// A list with one more action, which has no condition yet.
macro_rules! extended {
    ($action:ty) => {
        SystemList<S, V, L, T, Added<List, $action, impl Fn(&T, &V) -> bool>>
    };
}

impl<S, V, L, T, List> SystemList<S, V, L, T, List> {
    pub fn run<Input: StepInput<S, V, L, T>, Marker>(
        self,
        system: impl IntoSystem<Input, (), Marker>,
    ) -> extended!(LazySystem<S, V, L, T>) {
        self.push(LazySystem {
            system: Box::new(IntoSystem::into_system(system)),
            copiers: None,
        })
    }

    /// Adds a follow-up step. This is quicker than a system that would only ask for that step.
    pub fn then<Next: Into<S>, F: Fn(&T, &V) -> Next>(self, next: F) -> extended!(FollowUp<F>) {
        self.push(FollowUp(next))
    }

    fn push<A>(self, action: A) -> extended!(A) {
        let added = Added {
            earlier: self.0,
            action,
            condition: |_: &T, _: &V| true,
            is_kept: true,
        };
        SystemList(added, PhantomData)
    }
}

impl<S, V, L, T, Earlier, A, C> SystemList<S, V, L, T, Added<Earlier, A, C>> {
    /// Runs the system that was added last only for the steps that meet this condition.
    pub fn when<Condition: Fn(&T, &V) -> bool>(
        self,
        condition: Condition,
    ) -> SystemList<S, V, L, T, Added<Earlier, A, Condition>> {
        let added = Added {
            earlier: self.0.earlier,
            action: self.0.action,
            condition,
            is_kept: self.0.is_kept,
        };
        SystemList(added, PhantomData)
    }

    /// Leaves out the system that was added last, unless this battle needs it.
    pub fn only_if(mut self, is_needed: bool) -> Self {
        self.0.is_kept &= is_needed;
        self
    }
}
