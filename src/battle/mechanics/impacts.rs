//! The optional rule `impact_push`: in microgravity, gunfire pushes what it hits.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::Deliver;
use super::gravity::Push;
use super::wounds::LandHits;
use crate::battle::engine::{Battles, Known, On, Registry};
use crate::battle::schedule::Stage;
use crate::battle::{Attack, Fall, PushCause, View};
use crate::level::Body;
use crate::rules::Number;
use crate::rules::recoil;

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("impacts", Known::Never, |_| Impacts::default())
        .add_invariant(|view| view.resource::<Impacts>().0.is_empty())
        .only_in(Battles::WithPhysics, |registry| {
            registry
                .add_system_if(Stage::React, note, |hits: &LandHits, _| {
                    hits.attack.mode.is_gunfire()
                })
                .add_system_if(Stage::Impact, shove, |deliver: &Deliver, _| {
                    deliver.attack.mode.is_gunfire()
                });
        });
}

/// All of one attack's hits on one body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impact {
    pub who: Body,
    pub hits: i32,
    pub cause: Fall,
}

/// Those of the attack that is being delivered. Nobody is pushed until all of its victims have been rolled for.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Impacts(Vec<Impact>);

impl View {
    /// `None` if it moves nothing.
    pub fn impact_push(
        &self,
        attack: &Attack,
        Impact { who, hits, cause }: Impact,
    ) -> Option<Push> {
        let at = self.place_of(who).filter(|_| self.rules().impact_push)?;
        let arm = self.level().arm(attack.arm);
        let has_spread = matches!(cause, Fall::Flechettes | Fall::Suppression);
        let pieces = arm
            .shell()
            .filter(|_| has_spread)
            .map_or(1, |shell| shell.flechettes);
        let squares = recoil::impact(
            self.rules(),
            arm.gun()?,
            hits,
            pieces,
            self.level().mass_of(who)?,
        );
        let is_pushed = hits > 0 && self.board().is_weightless(at);
        let squares = is_pushed
            .then(|| self.push_length(self.case(attack, who), PushCause::Impact, squares))?;
        let direction = self.fighter(attack.who)?.at().direction(at);
        Push::along(who, direction * squares, PushCause::Impact, *attack)
    }

    /// In the order that they are made: the farthest first.
    pub fn impact_pushes(&self, attack: &Attack, impacts: &[Impact]) -> Vec<Push> {
        let from = self[attack.who].at();
        let pushes = impacts
            .iter()
            .filter_map(|&impact| self.impact_push(attack, impact));
        let mut pushes: Vec<_> = pushes.collect();
        pushes.sort_by_key(|push| self.place_of(push.who).map(|at| -from.distance(at)));
        pushes
    }
}

fn note(On { step, .. }: On<LandHits>, mut impacts: ResMut<Impacts>) {
    impacts.0.push(Impact {
        who: step.who,
        hits: step.hits.len() as i32,
        cause: step.cause,
    });
}

fn shove(
    On {
        step: deliver,
        view,
        agenda,
        mut log,
    }: On<Deliver>,
    mut impacts: ResMut<Impacts>,
) {
    for push in log.naming_rules_of(Number::Push, || {
        view.impact_pushes(&deliver.attack, &impacts.0)
    }) {
        agenda.add(push);
    }
    impacts.0.clear();
}
