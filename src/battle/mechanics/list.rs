//! Makes the registry, [`Plan`](super::Plan) and [`BattleEvent`](super::BattleEvent) out of the list of mechanics.

macro_rules! mechanics {
    ($($module:ident: [$($plan:ident),*], [$($tag:ident($event:ident)),*];)+) => {
        pub(super) fn registry(is_for_scripts: bool) -> Registry {
            let mut registry = Registry::new(is_for_scripts);
            $($module::plugin(&mut registry);)+
            registry
        }

        pub mod plans {
            #![allow(unused_imports, reason = "a plan is named only where it is previewed")]
            $($(pub use super::$module::$plan;)*)+
        }

        pub mod events {
            $($(pub use super::$module::$event;)*)+
        }

        /// A legal order, with what its check worked out. It is also the first step in resolving that order.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Plan {
            $($($plan(plans::$plan),)*)+
        }

        impl Plan {
            #[inline]
pub(super) fn add_to(self, agenda: &mut super::engine::Agenda) {
                match self {
                    $($(Self::$plan(step) => agenda.add(step),)*)+
                }
            }
        }

        /// Something that has happened. A variant's name is its `event` field in JSON.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "event", rename_all = "snake_case")]
        pub enum BattleEvent {
            $($($tag(events::$event),)*)+
        }

        $($(impl From<events::$event> for BattleEvent {
            fn from(event: events::$event) -> Self {
                Self::$tag(event)
            }
        })*)+

        impl BattleEvent {
            /// The combatant that the event is chiefly about.
            pub fn subject(&self) -> Option<crate::level::CombatantId> {
                match self {
                    $($(Self::$tag(event) => event::Report::subject(event),)*)+
                }
            }

            pub(super) fn witnessed(&self, viewer: &super::view::Viewer) -> Option<Self> {
                match self {
                    $($(Self::$tag(event) => event::Report::witnessed(event, viewer),)*)+
                }
            }
        }
    };
}
pub(super) use mechanics;
