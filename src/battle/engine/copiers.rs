//! Copiers, which are the systems that copy one component or resource from the world into the view.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::step_queue::NewSteps;
use super::system::{StepContext, StepInput, StepSystem, Writes};

/// A copier is run for this step. Only its inputs allow writing to the view.
pub struct Copying;

impl<S, V: 'static, L> StepInput<S, V, L, Copying> for InMut<'static, V> {
    fn new<'a>(_: &'a Copying, context: &'a mut StepContext<S, V, L>) -> &'a mut V {
        context.view
    }
}

impl<S: 'static, V: 'static, L> StepInput<S, V, L, Copying>
    for (InMut<'static, V>, InMut<'static, NewSteps<S>>)
{
    fn new<'a>(_: &'a Copying, context: &'a mut StepContext<S, V, L>) -> Self::Inner<'a> {
        (context.view, context.agenda)
    }
}

struct Copier<S, V, L> {
    source: fn(&mut World) -> ComponentId,
    system: Box<dyn StepSystem<S, V, L, Copying>>,
    is_prepared: bool,
}

pub struct Copiers<S, V, L>(Vec<Copier<S, V, L>>);

/// A set of copiers, with one bit for each.
#[derive(Clone, Copy)]
pub struct CopierSet(u64);

impl<S, V, L> Copiers<S, V, L> {
    pub const NONE: Self = Self(Vec::new());

    pub fn add<C: Component>(&mut self, system: Box<dyn StepSystem<S, V, L, Copying>>) {
        assert!(self.0.len() < 64, "there are at most 64 copiers");
        self.0.push(Copier {
            source: World::register_component::<C>,
            system,
            is_prepared: false,
        });
    }

    /// Prepares the copier of each component or resource that a system can write, and returns the set of them.
    #[cold]
    pub fn prepare_for(&mut self, writes: Writes, world: &mut World) -> CopierSet {
        let mut needed = 0;
        for (place, copier) in self.0.iter_mut().enumerate() {
            if writes.has_commands || writes.access.has_write((copier.source)(world)) {
                needed |= 1 << place;
                if !std::mem::replace(&mut copier.is_prepared, true) {
                    copier.system.prepare(world);
                }
            }
        }
        CopierSet(needed)
    }

    #[inline]
    pub fn run(&mut self, set: CopierSet, context: &mut StepContext<S, V, L>, world: &mut World) {
        let CopierSet(mut left) = set;
        while left != 0 {
            let copier = &mut self.0[left.trailing_zeros() as usize];
            copier.system.run_for(&Copying, context, world);
            left &= left - 1;
        }
    }
}
