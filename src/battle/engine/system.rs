//! Lets one list hold systems that take different kinds of step, and systems that take no input.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::query::Access;
use bevy_ecs::system::RunSystemError;

use super::step_queue::StepVariant;

/// A Bevy system that can be run for a step of the enum `S`.
pub trait StepSystem<S>: Send + Sync {
    /// Prepares the system to run in a world, and returns what it may change there.
    fn initialize(&mut self, world: &mut World) -> Writes;

    fn run(&mut self, step: &S, world: &mut World) -> Result<(), RunSystemError>;
}

pub struct Writes {
    pub access: Access,
    /// A system with `Commands` may change anything.
    pub has_commands: bool,
}

impl Writes {
    fn of(system: &mut impl System, world: &mut World) -> Self {
        Self {
            access: system.initialize(world).combined_access().clone(),
            has_commands: system.has_deferred(),
        }
    }
}

/// Implemented for any function that is a system and takes `InRef<T>`, or takes no input.
pub trait IntoStepSystem<S, T, Marker> {
    fn into_step_system(self) -> Box<dyn StepSystem<S>>;
}

pub struct WithStep<T, Inner>(Inner, PhantomData<T>);

impl<S, T: StepVariant<S>, Inner: System<In = InRef<'static, T>, Out = ()>> StepSystem<S>
    for WithStep<T, Inner>
{
    fn initialize(&mut self, world: &mut World) -> Writes {
        Writes::of(&mut self.0, world)
    }

    fn run(&mut self, step: &S, world: &mut World) -> Result<(), RunSystemError> {
        self.0.run(T::inside(step), world)
    }
}

impl<S, T: StepVariant<S>, Marker, F: IntoSystem<InRef<'static, T>, (), Marker>>
    IntoStepSystem<S, T, WithStep<T, Marker>> for F
{
    fn into_step_system(self) -> Box<dyn StepSystem<S>> {
        Box::new(WithStep(IntoSystem::into_system(self), PhantomData))
    }
}

pub struct WithoutStep<Inner>(Inner);

impl<S, Inner: System<In = (), Out = ()>> StepSystem<S> for WithoutStep<Inner> {
    fn initialize(&mut self, world: &mut World) -> Writes {
        Writes::of(&mut self.0, world)
    }

    fn run(&mut self, _: &S, world: &mut World) -> Result<(), RunSystemError> {
        self.0.run((), world)
    }
}

impl<S, T, Marker, F: IntoSystem<(), (), Marker>> IntoStepSystem<S, T, WithoutStep<Marker>> for F {
    fn into_step_system(self) -> Box<dyn StepSystem<S>> {
        Box::new(WithoutStep(IntoSystem::into_system(self)))
    }
}
