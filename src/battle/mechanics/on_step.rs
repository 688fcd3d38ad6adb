//! The input of a system that reads the battle, logs events or asks for further steps.

use bevy_ecs::prelude::*;

use super::log::Log;
use crate::battle::engine::{StepContext, StepInput, StepVariant};
use crate::battle::events::History;
use crate::battle::state::View;
use crate::battle::steps::{Agenda, Step};

/// A system's input, as `On<E>` is an observer's. It holds the step, the view of the whole battle, the log and the agenda.
///
/// Nearly every system needs some of these. As resources, finding them would take a tenth of the lab's time.
pub struct OnStep<'a, T = AnyStep>(pub &'a T, pub &'a View, pub Log<'a>, pub &'a mut Agenda);

/// A system that does not read its step can be run for any.
pub struct AnyStep;

impl<T: 'static> SystemInput for OnStep<'_, T> {
    type Param<'i> = OnStep<'i, T>;
    type Inner<'i> = OnStep<'i, T>;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

type Context<'a> = StepContext<'a, Step, View, History>;

impl<'a, T> OnStep<'a, T> {
    fn with_step(step: &'a T, context: &'a mut Context) -> Self {
        let log = Log::new(context.log, context.view);
        Self(step, context.view, log, context.agenda)
    }
}

impl<T: StepVariant<Step>> StepInput<Step, View, History, T> for OnStep<'static, T> {
    fn new<'a>(step: &'a T, context: &'a mut Context) -> OnStep<'a, T> {
        OnStep::with_step(step, context)
    }
}

impl<T> StepInput<Step, View, History, T> for OnStep<'static, AnyStep> {
    fn new<'a>(_: &'a T, context: &'a mut Context) -> OnStep<'a> {
        OnStep::with_step(&AnyStep, context)
    }
}
