//! Steps, and the systems that take them.
//!
//! A step is a value, such as `Push { who, .. }`, that asks for something to be done. A system takes
//! its step as `On<Push>`, and may add further steps to the [`Agenda`].
//!
//! Bevy's observers work much like this. But several that watch one event run in no promised order,
//! and a seed has to give the same battle in every release.

use std::any::{Any, TypeId};

use bevy_ecs::prelude::*;
use bevy_ecs::query::FilteredAccessSet;

use smallbox::space::S8;
use smallbox::{SmallBox, smallbox};

use crate::battle::event::Log;
use crate::battle::schedule::Stage;
use crate::battle::{History, View};
use crate::level::Level;

pub trait Step: Any + Send + Sync {}

impl<T: Any + Send + Sync> Step for T {}

/// A system's input, from which it picks what it uses. None of it can change the battle's state:
/// for that a system asks for components and resources, as in any Bevy program.
///
/// These are handed in, and are not resources, because fetching one costs as much as most systems do.
pub struct On<'a, S> {
    pub step: &'a S,
    /// The whole battle, as the system found it.
    pub view: &'a View,
    pub log: Log<'a>,
    pub agenda: &'a mut Agenda,
}

impl<S: Step> SystemInput for On<'_, S> {
    type Param<'i> = On<'i, S>;
    type Inner<'i> = On<'i, S>;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

/// A step of any kind.
pub struct AnyStep {
    /// Kept beside it, since asking a trait object is slow.
    kind: TypeId,
    /// Most steps are small enough to need no allocation.
    value: SmallBox<dyn Any + Send + Sync, S8>,
}

impl AnyStep {
    pub fn new<S: Step>(step: S) -> Self {
        Self {
            kind: TypeId::of::<S>(),
            value: smallbox!(step),
        }
    }

    pub(super) fn kind(&self) -> TypeId {
        self.kind
    }

    fn downcast<S: Step>(&self) -> &S {
        assert!(
            self.kind == TypeId::of::<S>(),
            "a system is given only its own kind of step"
        );
        // SAFETY: `new` is the only way to make one, and it sets `kind` to the type of `value`.
        // This is `downcast_ref` without its indirect call, of which an action would make some forty.
        unsafe { &*std::ptr::from_ref(&*self.value).cast::<S>() }
    }
}

/// The steps that the running system has asked for.
#[derive(Default)]
pub struct Agenda(pub(super) Vec<AnyStep>);

impl Agenda {
    /// Steps are resolved in the order that they are added.
    #[inline]
    pub fn add(&mut self, step: impl Step) {
        self.0.push(AnyStep::new(step));
    }
}

/// What a battle is played for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It keeps its history, and may be shown.
    Play,
    /// Only the events of the last order are kept, as in the lab.
    Count,
    /// As `Count`, in a copy that the computer looks ahead in.
    Search,
    /// As `Count`, in a copy that tries one order many times. It stops where the action would end.
    Trial,
}

/// Which battles a system runs in.
#[derive(Clone, Copy, Default)]
pub enum Battles {
    #[default]
    All,
    UnderFog,
    WithoutFog,
    /// As [`Level::has_physics`] says.
    WithPhysics,
    For(Purpose),
}

impl Battles {
    pub(super) fn include(self, level: &Level, purpose: Purpose) -> bool {
        match self {
            Self::All => true,
            Self::UnderFog => level.header.fog,
            Self::WithoutFog => !level.header.fog,
            Self::WithPhysics => level.has_physics(),
            Self::For(wanted) => purpose == wanted,
        }
    }
}

pub type Condition = dyn Fn(&AnyStep, &View) -> bool + Send + Sync;
pub type Run = Box<dyn FnMut(&AnyStep, &View, &mut History, &mut Agenda, &mut World) + Send + Sync>;

/// A system as it is registered, from which each battle makes its own.
pub struct Handler {
    pub step: TypeId,
    pub stage: Stage,

    pub battles: Battles,
    pub condition: Option<Box<Condition>>,
    pub initialise: Box<dyn Fn(&mut World) -> Initialised + Send + Sync>,
}

pub struct Initialised {
    pub run: Run,
    pub access: FilteredAccessSet,
    pub has_commands: bool,
}

impl Handler {
    pub fn new<S: Step, Marker>(
        stage: Stage,
        system: impl IntoSystem<On<'static, S>, (), Marker> + Copy + Send + Sync + 'static,
    ) -> Self {
        let initialise = move |world: &mut World| {
            let mut system = IntoSystem::into_system(system);
            Initialised {
                access: system.initialize(world),
                has_commands: system.has_deferred(),
                run: Box::new(move |step, view, history, agenda, world| {
                    let input = On {
                        step: step.downcast(),
                        view,
                        log: Log::new(history, view),
                        agenda,
                    };
                    let result = system.run(input, world);
                    result.expect("a battle's resources are never removed");
                }),
            }
        };
        Self {
            step: TypeId::of::<S>(),
            stage,

            battles: Battles::All,
            condition: None,
            initialise: Box::new(initialise),
        }
    }

    pub fn only_if<S: Step>(
        self,
        condition: impl Fn(&S, &View) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            condition: Some(Box::new(move |step, view| condition(step.downcast(), view))),
            ..self
        }
    }

    pub fn only_in(self, battles: Battles) -> Self {
        Self { battles, ..self }
    }
}
