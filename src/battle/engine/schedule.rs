//! The systems that take each kind of step, and the loop that runs them.
//!
//! `World::run_system_cached` would do the same with less code, but it takes about 230 ns to run a system that takes 50
//! ns here.

use std::marker::PhantomData;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;

use super::reader::ResourceReader;
use super::step_queue::PendingStep;
use super::step_queue::{StepEnum, StepQueue, StepVariant};
use super::system::{IntoStepSystem, StepSystem};

type Condition<S, V> = Box<dyn Fn(&S, &V) -> bool + Send + Sync>;

struct ScheduledSystem<S, V> {
    /// The system's index among the systems of its step, counting those that this battle leaves out. A pending step
    /// therefore resumes at the same point in a fork that leaves out different systems.
    number: usize,
    condition: Option<Condition<S, V>>,
    action: Action<S>,
}

enum Action<S> {
    System(LazySystem<S>),
    /// A function that only returns the next step, and needs nothing from the world.
    FollowUp(Box<dyn Fn(&S) -> S + Send + Sync>),
}

struct LazySystem<S> {
    system: Box<dyn StepSystem<S>>,
    /// This is `None` until the system first runs. Systems are initialized late because most battles never need most of
    /// them.
    effects: Option<Effects>,
}

/// What may need doing after a system has run.
struct Effects {
    /// The indices of the copiers that must run after the system.
    copiers: Vec<usize>,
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
    /// There is one list for each variant of `S`.
    systems: Vec<Vec<ScheduledSystem<S, V>>>,
    /// How many systems have been listed for each variant, including those that were left out.
    listed: Vec<usize>,
    copiers: Vec<Copier<S>>,
    /// The queue's pending steps, while they are being resolved. It is empty otherwise, and kept for its memory.
    pending: Vec<PendingStep<S>>,
}

/// The resources of one world that the schedule reads most often.
pub struct Readers<S: StepEnum, V: Resource> {
    pub queue: ResourceReader<StepQueue<S>>,
    pub view: ResourceReader<V>,
}

impl<S: StepEnum, V: Resource> Readers<S, V> {
    pub fn new(world: &mut World) -> Self {
        Self {
            queue: ResourceReader::new(world),
            view: ResourceReader::new(world),
        }
    }
}

impl<S: StepEnum, V> Default for StepSchedule<S, V> {
    fn default() -> Self {
        Self {
            systems: (0..S::VARIANTS).map(|_| Vec::new()).collect(),
            listed: vec![0; S::VARIANTS],
            copiers: Vec::new(),
            pending: Vec::new(),
        }
    }
}

/// Adds systems for the steps of type `T`. They run in the order that they are added.
pub struct SystemList<'a, S, V, T> {
    systems: &'a mut Vec<ScheduledSystem<S, V>>,
    listed: &'a mut usize,
    step: PhantomData<T>,
}

impl<S: StepEnum, V, T: StepVariant<S>> SystemList<'_, S, V, T> {
    pub fn run<Marker>(self, system: impl IntoStepSystem<S, T, Marker>) -> Self {
        self.push(Action::System(LazySystem {
            system: system.into_step_system(),
            effects: None,
        }))
    }

    /// Adds a follow-up step. This is quicker than a system that would only ask for that step.
    pub fn then<Next: Into<S>>(self, next: impl Fn(&T) -> Next + Send + Sync + 'static) -> Self {
        self.push(Action::FollowUp(Box::new(move |step| {
            next(T::inside(step)).into()
        })))
    }

    fn push(self, action: Action<S>) -> Self {
        self.systems.push(ScheduledSystem {
            number: *self.listed,
            condition: None,
            action,
        });
        *self.listed += 1;
        self
    }

    /// Runs the system that was added last only for the steps that meet this condition.
    pub fn when(self, condition: impl Fn(&T, &V) -> bool + Send + Sync + 'static) -> Self {
        if let Some(last) = self.systems.last_mut() {
            last.condition = Some(Box::new(move |step, view| condition(T::inside(step), view)));
        }
        self
    }

    /// Leaves out the system that was added last, unless this battle needs it. Call this after any `when` for that
    /// system.
    pub fn only_if(self, is_needed: bool) -> Self {
        if !is_needed {
            self.systems.pop();
        }
        self
    }
}

impl<S: StepEnum, V: Resource> StepSchedule<S, V> {
    pub fn on<T: StepVariant<S>>(&mut self) -> SystemList<'_, S, V, T> {
        SystemList {
            systems: &mut self.systems[T::VARIANT],
            listed: &mut self.listed[T::VARIANT],
            step: PhantomData,
        }
    }

    pub fn has_systems_for<T: StepVariant<S>>(&self) -> bool {
        !self.systems[T::VARIANT].is_empty()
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
    pub fn resolve(&mut self, first: S, world: &mut World, readers: &Readers<S, V>) {
        let pending = &mut self.pending;
        let mut held_back = 0;
        if !readers.queue.get(world).is_empty() {
            held_back = world.resource_mut::<StepQueue<S>>().lend(pending);
        }
        pending.push(PendingStep::new(first));
        while pending.len() > held_back {
            let below = pending.len() - 1;
            let PendingStep { step, next_system } = &mut pending[below];
            let systems = &mut self.systems[step.variant()];
            let finished = systems
                .iter()
                .take_while(|system| system.number < *next_system)
                .count();
            let mut rest = systems[finished..].iter_mut();
            let Some(scheduled) = next_that_applies(&mut rest, step, || readers.view.get(world))
            else {
                pending.truncate(below);
                continue;
            };
            *next_system = scheduled.number + 1;
            let unfinished = below + usize::from(rest.len() > 0);
            match &mut scheduled.action {
                Action::FollowUp(follow_up) => {
                    let next = PendingStep::new(follow_up(step));
                    pending.truncate(unfinished);
                    pending.push(next);
                }
                Action::System(system) => {
                    let may_have_asked = system.run(step, &mut self.copiers, world);
                    pending.truncate(unfinished);
                    if may_have_asked {
                        held_back = world.resource_mut::<StepQueue<S>>().hand_over(pending);
                    }
                }
            }
        }
        if !pending.is_empty() {
            world.resource_mut::<StepQueue<S>>().take_back(pending);
        }
    }

    /// Prepares every system, so that the world knows of each component and resource that any of them uses.
    #[cfg(test)]
    pub fn initialize_all(&mut self, world: &mut World) {
        for scheduled in self.systems.iter_mut().flatten() {
            if let Action::System(lazy) = &mut scheduled.action {
                lazy.effects = Some(initialize(&mut *lazy.system, &mut self.copiers, world));
            }
        }
    }
}

/// The view is looked up only if there is a condition to try, and then only once.
#[inline]
fn next_that_applies<'a, 'v, S, V: 'v>(
    systems: &mut std::slice::IterMut<'a, ScheduledSystem<S, V>>,
    step: &S,
    view: impl FnOnce() -> &'v V,
) -> Option<&'a mut ScheduledSystem<S, V>> {
    let first = systems.next()?;
    let Some(applies) = &first.condition else {
        return Some(first);
    };
    let view = view();
    if applies(step, view) {
        return Some(first);
    }
    systems.find(|system| (system.condition.as_ref()).is_none_or(|applies| applies(step, view)))
}

impl<S: StepEnum> LazySystem<S> {
    /// Runs the system and then its copiers. Returns whether any of them may have added steps.
    #[inline]
    fn run(&mut self, step: &S, copiers: &mut [Copier<S>], world: &mut World) -> bool {
        const COMPLETE: &str = "the world has every resource that a system asks for";
        let effects =
            (self.effects).get_or_insert_with(|| initialize(&mut *self.system, copiers, world));
        self.system.run(step, world).expect(COMPLETE);
        for &copier in &effects.copiers {
            copiers[copier].system.run(step, world).expect(COMPLETE);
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
        copiers: Vec::new(),
        may_add_steps: writes.access.has_write(queue),
    };
    for (place, copier) in copiers.iter_mut().enumerate() {
        if writes.has_commands || writes.access.has_write((copier.source)(world)) {
            effects.copiers.push(place);
            effects.may_add_steps |= *(copier.may_add_steps)
                .get_or_insert_with(|| copier.system.initialize(world).access.has_write(queue));
        }
    }
    effects
}
