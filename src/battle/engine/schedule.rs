//! The systems that take each kind of step, and the loop that runs them.
//!
//! `World::run_system_cached` would do the same with less code, but it takes about 230 ns to run a system that takes 50
//! ns here.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy_ecs::component::{ComponentId, Mutable};
use bevy_ecs::prelude::*;

use super::conditions::{AddedCondition, AnyConditions, Conditions, SystemMask};
use super::handle::ResourceHandle;
use super::step_queue::PendingStep;
use super::step_queue::{StepEnum, StepQueue, StepVariant};
use super::system::{IntoStepSystem, StepSystem};

/// The systems of one variant. Each has a number, which counts the systems that this battle leaves out too. A pending
/// step therefore resumes at the same point in a fork that leaves out different systems.
struct VariantSystems<S, V> {
    /// These are indexed by number.
    actions: Vec<Action<S, V>>,
    kept: SystemMask,
    conditional: SystemMask,
    conditions: AnyConditions<S, V>,
}

impl<S, V> VariantSystems<S, V> {
    /// Returns the number of the first of the `candidates` that applies to a step.
    #[inline]
    fn first_to_run<'w>(
        &self,
        candidates: SystemMask,
        step: &S,
        view: impl FnOnce() -> &'w V,
    ) -> Option<u32>
    where
        V: 'w,
    {
        // A system with no condition always applies, so only the conditions that come before the first such are tested.
        let first_certain = (candidates & !self.conditional).trailing_zeros();
        let earlier = SystemMask::MAX.unbounded_shl(first_certain) ^ SystemMask::MAX;
        if candidates & earlier != 0
            && let Some(met) = self
                .conditions
                .first_met(candidates & earlier, step, view())
        {
            return Some(met);
        }
        (first_certain < SystemMask::BITS).then_some(first_certain)
    }
}

type FollowUp<S, V> = Box<dyn Fn(&S, &V) -> S + Send + Sync>;

enum Action<S, V> {
    System(LazySystem<S>),
    /// A function that changes nothing, and only returns the next step.
    FollowUp(FollowUp<S, V>),
}

struct LazySystem<S> {
    system: Box<dyn StepSystem<S>>,
    /// This is `None` until the system first runs. Systems are initialized late because most battles never need most of
    /// them.
    effects: Option<Effects>,
}

/// What may need doing after a system has run.
struct Effects {
    /// This has a bit for each copier that must run after the system.
    copiers: u64,
    may_add_steps: bool,
}

/// A system that copies one component or resource out of the world.
struct Copier<S> {
    source: fn(&mut World) -> ComponentId,
    system: Box<dyn StepSystem<S>>,
    may_add_steps: Option<bool>,
}

/// The systems that take each kind of step. `S` is the enum of steps, and `V` is the resource that conditions read.
pub struct StepSchedule<S, V> {
    /// There is one entry for each variant of `S`.
    variants: Vec<VariantSystems<S, V>>,
    copiers: Vec<Copier<S>>,
    /// The queue's pending steps, while they are being resolved. It is empty otherwise, and kept for its memory.
    pending: Vec<PendingStep<S>>,
}

/// The resources of one world that the schedule uses most often.
pub struct Handles<S: StepEnum, V: Resource<Mutability = Mutable>> {
    pub queue: ResourceHandle<StepQueue<S>>,
    pub view: ResourceHandle<V>,
}

impl<S: StepEnum, V: Resource<Mutability = Mutable>> Handles<S, V> {
    pub fn new(world: &mut World) -> Self {
        Self {
            queue: ResourceHandle::new(world),
            view: ResourceHandle::new(world),
        }
    }
}

impl<S: StepEnum, V> Default for StepSchedule<S, V> {
    fn default() -> Self {
        Self {
            variants: (0..S::VARIANTS)
                .map(|_| VariantSystems {
                    actions: Vec::new(),
                    kept: 0,
                    conditional: 0,
                    conditions: None,
                })
                .collect(),
            copiers: Vec::new(),
            pending: Vec::new(),
        }
    }
}

/// Adds systems for the steps of type `T`. They run in the order that they are added.
pub struct SystemList<'a, S, V, T, C = AnyConditions<S, V>> {
    systems: &'a mut VariantSystems<S, V>,
    conditions: C,
    step: PhantomData<T>,
}

impl<'a, S: StepEnum, V: 'static, T: StepVariant<S>, C> SystemList<'a, S, V, T, C>
where
    C: Conditions<S, V> + Clone + 'static,
{
    pub fn run<Marker>(self, system: impl IntoStepSystem<S, T, Marker>) -> Self {
        self.push(Action::System(LazySystem {
            system: system.into_step_system(),
            effects: None,
        }))
    }

    /// Adds a follow-up step. This is quicker than a system that would only ask for that step.
    pub fn then<Next: Into<S>>(
        self,
        next: impl Fn(&T, &V) -> Next + Send + Sync + 'static,
    ) -> Self {
        self.push(Action::FollowUp(Box::new(move |step, view| {
            next(T::inside(step), view).into()
        })))
    }

    fn push(self, action: Action<S, V>) -> Self {
        self.systems.actions.push(action);
        let number = self.last_number();
        assert!(number + 1 < SystemMask::BITS, "a step has too many systems");
        self.systems.kept |= 1 << number;
        self
    }

    fn last_number(&self) -> u32 {
        self.systems.actions.len() as u32 - 1
    }

    /// Runs the system that was added last only for the steps that meet this condition.
    pub fn when(
        self,
        condition: impl Fn(&T, &V) -> bool + Clone + Send + Sync + 'static,
    ) -> SystemList<'a, S, V, T, impl Conditions<S, V> + Clone + 'static> {
        let number = self.last_number();
        let conditions = AddedCondition {
            earlier: self.conditions,
            number,
            condition: move |step: &S, view: &V| condition(T::inside(step), view),
        };
        self.systems.conditional |= 1 << number;
        self.systems.conditions = Some(Arc::new(conditions.clone()));
        SystemList {
            systems: self.systems,
            conditions,
            step: PhantomData,
        }
    }

    /// Leaves out the system that was added last, unless this battle needs it.
    pub fn only_if(self, is_needed: bool) -> Self {
        if !is_needed {
            self.systems.kept &= !(1 << self.last_number());
        }
        self
    }
}

impl<S: StepEnum, V: Resource<Mutability = Mutable>> StepSchedule<S, V> {
    pub fn on<T: StepVariant<S>>(&mut self) -> SystemList<'_, S, V, T> {
        let systems = &mut self.variants[T::VARIANT];
        SystemList {
            conditions: systems.conditions.clone(),
            systems,
            step: PhantomData,
        }
    }

    pub fn has_systems_for<T: StepVariant<S>>(&self) -> bool {
        self.variants[T::VARIANT].kept != 0
    }

    /// Runs `copier` after each system that can write the component or resource `C`.
    pub fn after_writes_to<C: Component, Marker>(
        &mut self,
        copier: impl IntoStepSystem<S, (), Marker>,
    ) {
        self.copiers.push(Copier {
            source: World::register_component::<C>,
            system: copier.into_step_system(),
            may_add_steps: None,
        });
    }

    /// Resolves a step and all that follows from it, until no step is left or the rest are held back for a question.
    pub fn resolve(&mut self, first: S, world: &mut World, handles: &mut Handles<S, V>) {
        let pending = &mut self.pending;
        let mut held_back = 0;
        if !handles.queue.get(world).is_empty() {
            held_back = handles.queue.get_mut(world).lend(pending);
        }
        pending.push(PendingStep::new(first));
        while pending.len() > held_back {
            let below = pending.len() - 1;
            let PendingStep { step, next_system } = &mut pending[below];
            let systems = &mut self.variants[step.variant()];
            let candidates = systems.kept & SystemMask::MAX << *next_system;
            let mut looked_up = None;
            let mut view = || *looked_up.get_or_insert_with(|| handles.view.get(world));
            let Some(number) = systems.first_to_run(candidates, step, &mut view) else {
                pending.truncate(below);
                continue;
            };
            *next_system = number as usize + 1;
            let unfinished = below + usize::from(candidates >> *next_system != 0);
            match &mut systems.actions[number as usize] {
                Action::FollowUp(follow_up) => {
                    let next = PendingStep::new(follow_up(step, view()));
                    pending.truncate(unfinished);
                    pending.push(next);
                }
                Action::System(system) => {
                    let may_have_asked = system.run(step, &mut self.copiers, world);
                    pending.truncate(unfinished);
                    if may_have_asked {
                        held_back = handles.queue.get_mut(world).hand_over(pending);
                    }
                }
            }
        }
        if !pending.is_empty() {
            handles.queue.get_mut(world).take_back(pending);
        }
    }

    /// Prepares every system, so that the world knows of each component and resource that any of them uses.
    #[cfg(test)]
    pub fn initialize_all(&mut self, world: &mut World) {
        let actions = self.variants.iter_mut().flat_map(|variant| {
            let kept = variant.kept;
            let numbered = variant.actions.iter_mut().enumerate();
            numbered.filter(move |(number, _)| kept >> number & 1 == 1)
        });
        for (_, action) in actions {
            if let Action::System(lazy) = action {
                lazy.effects = Some(initialize(&mut *lazy.system, &mut self.copiers, world));
            }
        }
    }
}

impl<S: StepEnum> LazySystem<S> {
    /// Runs the system and then its copiers. Returns whether any of them may have added steps.
    #[inline]
    fn run(&mut self, step: &S, copiers: &mut [Copier<S>], world: &mut World) -> bool {
        const COMPLETE: &str = "the world has every resource that a system asks for";
        let effects =
            (self.effects).get_or_insert_with(|| initialize(&mut *self.system, copiers, world));
        self.system.run(step, world).expect(COMPLETE);
        let mut to_run = effects.copiers;
        while to_run != 0 {
            let copier = &mut copiers[to_run.trailing_zeros() as usize];
            copier.system.run(step, world).expect(COMPLETE);
            to_run &= to_run - 1;
        }
        effects.may_add_steps
    }
}

/// Initializes a system, and the copier of each component or resource that it can write.
#[cold]
fn initialize<S: StepEnum>(
    system: &mut dyn StepSystem<S>,
    copiers: &mut [Copier<S>],
    world: &mut World,
) -> Effects {
    let queue = world.register_component::<StepQueue<S>>();
    let writes = system.initialize(world);
    let mut effects = Effects {
        copiers: 0,
        may_add_steps: writes.access.has_write(queue),
    };
    for (place, copier) in copiers.iter_mut().enumerate() {
        if writes.has_commands || writes.access.has_write((copier.source)(world)) {
            effects.copiers |= 1_u64
                .checked_shl(place as u32)
                .expect("there are at most 64 copiers");
            effects.may_add_steps |= *(copier.may_add_steps)
                .get_or_insert_with(|| copier.system.initialize(world).access.has_write(queue));
        }
    }
    effects
}
