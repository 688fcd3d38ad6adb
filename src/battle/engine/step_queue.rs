//! The steps that are still to be resolved.

use bevy_ecs::prelude::*;

/// The enum of all steps.
pub trait StepEnum: Send + Sync + 'static {
    const VARIANTS: usize;

    /// The number of this step's variant, counting from 0.
    fn variant(&self) -> usize;
}

/// The type that one variant of the enum `S` holds.
pub trait StepVariant<S>: Send + Sync + 'static {
    const VARIANT: usize;

    /// Panics if the step is of another variant.
    fn inside(step: &S) -> &Self;
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PendingStep<S> {
    pub step: S,
    /// The number of the next system to run for this step.
    pub next_system: usize,
}

impl<S> PendingStep<S> {
    pub fn new(step: S) -> Self {
        Self {
            step,
            next_system: 0,
        }
    }
}

/// The steps that are still to be resolved. They are ordinary state, so a snapshot that is taken in the middle of an
/// order can go on from there.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct StepQueue<S: StepEnum> {
    /// The last of these is resolved first. The schedule borrows the list while it is resolving steps.
    pending: Vec<PendingStep<S>>,
    /// The steps that the running system has asked for, in the order that it asked.
    new_steps: Vec<S>,
    pause: Pause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pause {
    Requested,
    /// This many of the pending steps are held back until a question is answered.
    Holding(usize),
}

impl<S: StepEnum> Default for StepQueue<S> {
    fn default() -> Self {
        Self {
            pending: Vec::new(),
            new_steps: Vec::new(),
            pause: Pause::Holding(0),
        }
    }
}

impl<S: StepEnum> StepQueue<S> {
    /// Returns a queue that holds back one step until a question is answered.
    pub fn holding_back(step: impl Into<S>) -> Self {
        Self {
            pending: vec![PendingStep::new(step.into())],
            new_steps: Vec::new(),
            pause: Pause::Holding(1),
        }
    }

    /// Asks for a step. The steps that one system asks for are resolved in the order that it adds them.
    #[inline]
    pub fn add(&mut self, step: impl Into<S>) {
        self.new_steps.push(step.into());
    }

    /// Asks for a step that is resolved before the others that the running system has asked for.
    pub fn add_first(&mut self, step: impl Into<S>) {
        self.new_steps.insert(0, step.into());
    }

    /// Holds back every step that is pending now. Steps that are added later, such as an answer, are still resolved.
    pub fn pause(&mut self) {
        self.pause = Pause::Requested;
    }

    pub fn resume(&mut self) {
        self.pause = Pause::Holding(0);
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty() && self.new_steps.is_empty()
    }

    /// Moves the pending steps to the schedule's list. Returns how many of them are held back.
    pub(super) fn lend(&mut self, list: &mut Vec<PendingStep<S>>) -> usize {
        list.append(&mut self.pending);
        self.hand_over(list)
    }

    /// Adds the new steps to the schedule's list. Returns how many steps of that list are held back.
    #[inline]
    pub(super) fn hand_over(&mut self, list: &mut Vec<PendingStep<S>>) -> usize {
        let held_back = match self.pause {
            Pause::Requested => list.len(),
            Pause::Holding(count) => count,
        };
        self.pause = Pause::Holding(held_back);
        while let Some(step) = self.new_steps.pop() {
            list.push(PendingStep::new(step));
        }
        held_back
    }

    pub(super) fn take_back(&mut self, list: &mut Vec<PendingStep<S>>) {
        self.pending.append(list);
    }
}
