//! The optional rule `collisions`: when an obstacle cuts a push short, both bodies may be hurt, and the push is passed
//! on to the one that was struck.

use super::on_step::OnStep;
use crate::battle::model::DamageSource;
use crate::battle::queries::{pushes, triggers};
use crate::battle::steps::{LandHits, Stopped, Trigger};
use crate::level::house_rules::Event;
use crate::rules::attack::{Hits, Quality};
use crate::rules::collision;

pub fn collide(OnStep(Stopped { push, motion }, view, mut log, agenda): OnStep<Stopped>) {
    // A house rule may have moved or removed the mover during the push.
    let is_there = view.place_of(push.who) == Some(motion.slide.to);
    let Some(collided) = pushes::collision(view, push, motion).filter(|_| is_there) else {
        return;
    };
    log.tell(collided);
    for (who, dice) in collided.injuries() {
        agenda.add(LandHits {
            who,
            origin: push.credit.into(),
            cause: DamageSource::Collision,
            harm: collision::harm(view.rules(), dice),
            hits: Hits::from_elem(Quality::PLAIN, 1),
            roll: None,
        });
    }
    triggers::announce(agenda, view, || {
        let mut trigger = Trigger::new(Event::Collision, collided.who.combatant());
        trigger.details.object = collided.who.object();
        collided.target.into_iter().fold(trigger, Trigger::upon)
    });
    if let Some(onward) =
        log.logging_rule_changes(|| pushes::passed_on(view, &collided, push.credit))
    {
        agenda.add(onward);
    }
}
