//! Keeps a [`View`] in step with a world's components and resources.
//!
//! Systems write components, and read the battle through that view, which is what lets them share
//! every rule with previews and the computer. It is brought up to date after each system, so within
//! one it shows the battle as that system found it.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Access;
use smallvec::SmallVec;

use super::entities::{self, Id};
use super::state::Link;
use crate::battle::{View, board};

/// What a system can change.
pub struct Written {
    /// Places in the mirror's links.
    links: SmallVec<[u16; 8]>,
    /// Whether it can spawn or despawn.
    things: bool,
    occupancy: bool,
    ground: bool,
}

struct Linked {
    component: ComponentId,
    link: Box<dyn Link>,
    moves_occupants: bool,
    shapes_ground: bool,
    is_secret: bool,
}

pub struct Mirror {
    links: Vec<Linked>,
    ids: QueryState<&'static Id>,
    /// The whole battle, but for its secrets.
    pub view: View,
}

impl Mirror {
    /// Fills an empty world with a battle that has yet to begin.
    pub fn new(world: &mut World, opening: &View) -> Self {
        for fighter in opening.fighters() {
            world.spawn((Id::from(fighter.id()), *fighter));
        }
        let mut links = Vec::new();
        for kind in &opening.registry.kinds {
            let (component, link) = kind.link(world);
            links.push(Linked {
                component,
                link,
                moves_occupants: board::moves_occupants(kind.state_type()),
                shapes_ground: board::shapes_ground(kind.state_type()),
                is_secret: kind.is_secret(),
            });
        }
        let mut mirror = Self {
            links,
            ids: world.query(),
            view: opening.clone(),
        };

        // So far the world has only the fighters, and restoring goes by what the view says that it has.
        mirror.update(
            world,
            &Written {
                ground: false,
                ..mirror.everything()
            },
        );
        mirror.restore(world, opening);
        mirror
    }

    pub fn written_by(&self, access: &Access) -> Written {
        self.written(|linked| access.has_write(linked.component))
    }

    pub fn everything(&self) -> Written {
        Written {
            things: true,
            ..self.written(|_| true)
        }
    }

    fn written(&self, is_written: impl Fn(&Linked) -> bool) -> Written {
        let links = || {
            self.links
                .iter()
                .enumerate()
                .filter(|(_, linked)| !linked.is_secret && is_written(linked))
        };
        Written {
            links: links().map(|(place, _)| place as u16).collect(),
            things: false,
            occupancy: links().any(|(_, linked)| linked.moves_occupants),
            ground: links().any(|(_, linked)| linked.shapes_ground),
        }
    }

    /// Copies from the world whatever may have been written. True if terrain, gravity or sight has changed.
    #[inline]
    pub fn update(&mut self, world: &mut World, written: &Written) -> bool {
        if written.things {
            self.follow_things(world);
        }
        let view = &mut self.view;
        for &place in &written.links {
            self.links[usize::from(place)].link.read(world, view);
        }

        if written.occupancy {
            view.follow_occupants();
        }
        written.ground && view.follow_ground()
    }

    #[cold]
    fn follow_things(&mut self, world: &World) {
        self.follow_archetypes(world);
        let ids = self.ids.iter(world).copied();
        self.view.things = ids.filter(|&id| !self.view.is_combatant(id)).collect();
        self.view.things.sort_unstable();
    }

    fn follow_archetypes(&mut self, world: &World) {
        for linked in &mut self.links {
            linked.link.follow_archetypes(world);
        }
    }

    /// Makes the world hold the state of a snapshot.
    pub fn restore(&mut self, world: &mut World, wanted: &View) {
        let view = &mut self.view;
        for &thing in view
            .things
            .iter()
            .filter(|thing| !wanted.things.contains(thing))
        {
            if let Some(entity) = entities::find(world, thing) {
                world.despawn(entity);
            }
        }
        for &thing in wanted
            .things
            .iter()
            .filter(|thing| !view.things.contains(thing))
        {
            world.spawn(thing);
        }
        for linked in &mut self.links {
            linked.link.write(world, view, wanted);
        }
        view.clone_from(wanted);
        for kind in &wanted.registry.kinds {
            kind.forget_secret(view);
        }
        // Bevy notes every component that is removed, until it is told that nobody will ask.
        world.clear_trackers();
        self.follow_archetypes(world);
    }
}
