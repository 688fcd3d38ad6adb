//! Lets one list hold Bevy systems that take different kinds of input.

use bevy_ecs::prelude::*;
use bevy_ecs::query::Access;

use super::step_queue::NewSteps;

/// All that a system's input can be made from, besides its step. `V` is the view that copiers fill, and `L` is the log.
pub struct StepContext<'a, S, V, L> {
    pub view: &'a mut V,
    pub log: &'a mut L,
    pub agenda: &'a mut NewSteps<S>,
}

/// An input that a system may take when it is run for a step of type `T`.
pub trait StepInput<S, V, L, T>: SystemInput + 'static {
    fn new<'a>(step: &'a T, context: &'a mut StepContext<S, V, L>) -> Self::Inner<'a>;
}

impl<S, V, L, T> StepInput<S, V, L, T> for () {
    fn new(_: &T, _: &mut StepContext<S, V, L>) {}
}

impl<S, V, L, T: 'static> StepInput<S, V, L, T> for InRef<'static, T> {
    fn new<'a>(step: &'a T, _: &'a mut StepContext<S, V, L>) -> &'a T {
        step
    }
}

/// A Bevy system that can be run for a step of type `T`.
pub trait StepSystem<S, V, L, T>: Send + Sync {
    /// Prepares the system to run in a world, and returns what it may change there.
    fn prepare(&mut self, world: &mut World) -> Writes;

    fn run_for(&mut self, step: &T, context: &mut StepContext<S, V, L>, world: &mut World);
}

pub struct Writes {
    pub access: Access,
    /// A system with `Commands` may change anything.
    pub has_commands: bool,
}

impl<S, V, L, T, Inner> StepSystem<S, V, L, T> for Inner
where
    Inner: System<In: StepInput<S, V, L, T>, Out = ()>,
{
    fn prepare(&mut self, world: &mut World) -> Writes {
        Writes {
            access: self.initialize(world).combined_access().clone(),
            has_commands: self.has_deferred(),
        }
    }

    fn run_for(&mut self, step: &T, context: &mut StepContext<S, V, L>, world: &mut World) {
        self.run(Inner::In::new(step, context), world)
            .expect("the world has every resource that a system asks for");
    }
}
