//! The air that rushes out through a broken pane.

use serde::{Deserialize, Serialize};

use crate::battle::engine::{Battles, On, Registry};
use crate::battle::event::Report;
use crate::battle::mechanics::gravity::{Blocked, Motion};
use crate::battle::mechanics::wounds::Credit;
use crate::battle::schedule::Stage;
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Force, Push, PushCause, Slide, Stop, View};
use crate::grid::{Offset, Square, Terrain};
use crate::level::ObjectId;

pub fn plugin(registry: &mut Registry) {
    registry.only_in(Battles::WithPhysics, |registry| {
        registry.add_system(Stage::Resolve, breach);
    });
}

pub struct Breach {
    pub object: ObjectId,
    pub at: Square,
    pub credit: Credit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Breached {
    pub object: ObjectId,
    pub at: Square,
}

impl Report for Breached {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(viewer.has_in_sight(self.at))
    }
}

impl Breach {
    /// In the order that they are made: the nearest first.
    pub fn pulls(&self, view: &View) -> Vec<Push> {
        let hole = self.at;
        let mut caught: Vec<_> = view
            .loose_bodies()
            .filter(|&(_, at)| view.pull_at(hole, at) > 0)
            .collect();
        caught.sort_by_key(|&(_, at)| hole.distance(at));
        let pull = |(who, _)| Push {
            who,
            force: Force::Suction { hole },
            cause: PushCause::Breach,
            credit: self.credit,
            is_own: false,
        };
        caught.into_iter().map(pull).collect()
    }
}

impl View {
    /// In squares. The air goes wherever a blast would, through any smoke.
    pub fn pull_at(&self, hole: Square, square: Square) -> i32 {
        let rules = self.rules();
        let is_reached = self.map().is_in_blast(hole, rules.breach_radius, square);
        i32::from(is_reached) * (rules.breach_pull - hole.distance(square)).max(0)
    }

    /// Unlike any other push, it goes on through gravity, and round the corners beside the hole.
    pub(in crate::battle) fn suction(
        &self,
        push: &Push,
        from: Square,
        hole: Square,
    ) -> Option<Motion> {
        let map = self.map();
        let pull = Some(self.pull_at(hole, from)).filter(|&pull| pull > 0)?;
        let squares = Some(self.push_length(
            self.case_after(push.credit, push.who),
            PushCause::Breach,
            pull,
        ))
        .filter(|&squares| squares > 0)?;
        let snags = |corner: Square| map.at(corner).has_corners() && corner.distance(hole) > 1;
        let stopped = |to, stop, blocked| Motion {
            from,
            heading: hole - from,
            slide: Slide {
                to,
                stop: Some(stop),
            },
            drift: Offset::ZERO,
            blocked,
        };
        let mut here = from;
        for (steps_left, next) in (1..=squares).rev().zip(from.line(hole - from)) {
            let step = next - here;
            let corners = [Offset(step.0, 0), Offset(0, step.1)].map(|side| here + side);
            let is_snagged = step.is_diagonal() && corners.into_iter().any(snags);
            if is_snagged || map.at(next).stops_pushes() || self.occupant(next).is_some() {
                let by = self.body_at(next).filter(|_| !is_snagged);
                return Some(stopped(
                    here,
                    Stop::Obstacle,
                    Some(Blocked {
                        step,
                        steps_left,
                        by,
                    }),
                ));
            }
            here = next;
            if map.at(here) == Terrain::Void {
                return Some(stopped(here, Stop::Void, None));
            }
        }
        if !self.board().is_weightless(here) {
            return Some(stopped(here, Stop::Gravity, None));
        }
        Some(Motion {
            from,
            heading: hole - from,
            slide: Slide {
                to: here,
                stop: None,
            },
            drift: self.drift_of(push.who) + (here - from),
            blocked: None,
        })
    }
}

fn breach(
    On {
        step: breach,
        view,
        mut log,
        agenda,
    }: On<Breach>,
) {
    log.tell(Breached {
        object: breach.object,
        at: breach.at,
    });
    for pull in breach.pulls(view) {
        agenda.add(pull);
    }
}
