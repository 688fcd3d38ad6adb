//! Finds the figure or piece that an event is about.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::battle::BattleEvent;
use crate::battle::events::*;
use crate::game::board::centre;
use crate::game::board::figures::Figure;
use crate::game::board::pieces::Piece;
use crate::level::{Body, CombatantId};

/// The figures and pieces on the board.
#[derive(SystemParam)]
pub struct BoardActors<'w, 's> {
    figures: Query<'w, 's, &'static Figure>,
    pieces: Query<'w, 's, &'static Piece>,
}

impl BoardActors<'_, '_> {
    pub fn get(&self, who: CombatantId) -> Option<&Figure> {
        self.figures
            .iter()
            .find(|figure| figure.combatant.id() == who)
    }

    /// Returns the point where a shot at this body ends.
    pub fn middle_of(&self, body: Body) -> Option<Vec2> {
        match body {
            Body::Combatant(who) => self.get(who).map(Figure::chest),
            Body::Object(id) => self
                .pieces
                .iter()
                .find(|piece| piece.id == id)
                .map(Piece::place),
        }
    }

    pub fn subject_of(&self, event: &BattleEvent) -> Option<&Figure> {
        self.get(event.subject()?)
    }

    pub fn place_of(&self, event: &BattleEvent) -> Option<Vec2> {
        match *event {
            BattleEvent::Blast(Exploded { at, .. })
            | BattleEvent::Breach(Breached { at, .. })
            | BattleEvent::Door(DoorMoved { at, .. })
            | BattleEvent::Destroyed(Destroyed { at, .. })
            | BattleEvent::Collision(Collided { at, .. })
            | BattleEvent::Push(Pushed {
                who: Body::Object(_),
                to: at,
                ..
            }) => Some(centre(at)),
            BattleEvent::Damage(Damaged {
                who: who @ Body::Object(_),
                ..
            }) => self.middle_of(who),
            _ => self.subject_of(event).map(Figure::place),
        }
    }
}
