//! The steps that are still to be resolved.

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
#[derive(Clone, Debug, PartialEq)]
pub struct StepQueue<S> {
    /// The last of these is resolved first.
    pub(super) pending: Vec<PendingStep<S>>,
    /// This many of the pending steps are held back until a question is answered.
    pub(super) held_back: usize,
}

impl<S> Default for StepQueue<S> {
    fn default() -> Self {
        Self {
            pending: Vec::new(),
            held_back: 0,
        }
    }
}

impl<S> StepQueue<S> {
    /// Returns a queue that holds back one step until a question is answered.
    pub fn holding_back(step: impl Into<S>) -> Self {
        Self {
            pending: vec![PendingStep::new(step.into())],
            held_back: 1,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// Does what a system has asked for, and leaves `new` empty.
    #[inline]
    pub(super) fn take(&mut self, new: &mut NewSteps<S>) {
        match new.request.take() {
            Some(Request::Pause) => self.held_back = self.pending.len(),
            Some(Request::Resume) => self.held_back = 0,
            None => {}
        }
        while let Some(step) = new.steps.pop() {
            self.pending.push(PendingStep::new(step));
        }
    }
}

/// What the running system has asked for.
pub struct NewSteps<S> {
    steps: Vec<S>,
    request: Option<Request>,
}

enum Request {
    Pause,
    Resume,
}

impl<S> Default for NewSteps<S> {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            request: None,
        }
    }
}

impl<S> NewSteps<S> {
    pub(super) fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.request.is_none()
    }

    /// Asks for a step. The steps that one system asks for are resolved in the order that it adds them.
    #[inline]
    pub fn add(&mut self, step: impl Into<S>) {
        self.steps.push(step.into());
    }

    /// Asks for a step that is resolved before the others that the running system has asked for.
    pub fn add_first(&mut self, step: impl Into<S>) {
        self.steps.insert(0, step.into());
    }

    /// Holds back every step that is pending now. Steps that are added later, such as an answer, are still resolved.
    pub fn pause(&mut self) {
        self.request = Some(Request::Pause);
    }

    pub fn resume(&mut self) {
        self.request = Some(Request::Resume);
    }
}
