//! Pushes, and the drift that they leave.

use super::Push;
use super::scene::Scene;
use crate::battle::{Board, Event, Fall, PushCause, Stop};
use crate::grid::Offset;

pub fn knock_back(mut scene: Scene) {
    for push in std::mem::take(&mut scene.agenda.pushes) {
        let drift = scene.get(push.who).motion.drift + push.vector;
        scene.edit(push.who).exposure.pushed_by = push.by;
        scene.travel(push, drift);
    }
}

impl Scene<'_, '_> {
    /// The start of a round: everyone adrift travels on, in listed order.
    pub fn drift(&mut self) {
        for drifter in self.party(|fighter| fighter.is_drifting()) {
            let vector = drifter.motion.drift;
            let by = self.body(drifter.id()).exposure.pushed_by;
            self.travel(Push { who: drifter.id(), vector, cause: PushCause::Drift, by }, vector);
        }
    }

    /// Slides someone along a push, leaving it with `drift` if nothing stops it.
    fn travel(&mut self, Push { who, vector, cause, by }: Push, drift: Offset) {
        let (from, watchers) = (self.get(who).at(), self.watchers(who));
        let slide = self.slide(from, vector);
        let drift = if slide.stop.is_some() { Offset::ZERO } else { drift };
        let mut body = self.edit(who);
        body.motion.drift = drift;
        if slide.to != from {
            body.stance.aim = 0;
            self.place(who, slide.to);
        }
        let event = Event::Push { who, cause, from, to: slide.to, stop: slide.stop, drift };
        self.emit_move(event, &[watchers, self.watchers(who)]);
        if slide.stop == Some(Stop::Void) {
            self.put_out(who, Fall::Void, by);
        }
    }
}
