//! The optional rule `collisions`: a push that an obstacle cuts short hurts both, and is passed on.

use serde::{Deserialize, Serialize};

use super::gravity::{Motion, Push, Stopped};
use super::house_rules::Occasion;
use super::wounds::{Credit, LandHits};
use crate::battle::engine::{Battles, On, Registry};
use crate::battle::event::Report;
use crate::battle::schedule::Stage;
use crate::battle::view::Viewer;
use crate::battle::{BattleEvent, Fall, Mode, PushCause, View};
use crate::grid::{Offset, Square};
use crate::level::house_rules::Event;
use crate::level::{Body, CombatantId};
use crate::rules::attack::{Hits, Quality};
use crate::rules::collision;

pub fn plugin(registry: &mut Registry) {
    registry.only_in(Battles::WithPhysics, |registry| {
        registry.add_system(Stage::Resolve, collide);
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Collided {
    /// The mover.
    pub who: Body,
    /// What it struck. Absent for terrain.
    pub target: Option<Body>,
    /// Where the mover stopped.
    pub at: Square,
    /// The step that was blocked.
    pub direction: Offset,
    /// The steps that were still to go.
    pub speed: i32,
    pub mover_dice: i32,
    pub target_dice: i32,
}

impl Collided {
    /// Each body that takes dice, with how many, in the order that they are rolled.
    pub fn injuries(&self) -> impl Iterator<Item = (Body, i32)> + use<> {
        let target = self.target.map(|target| (target, self.target_dice));
        [(self.who, self.mover_dice)]
            .into_iter()
            .chain(target)
            .filter(|&(_, dice)| dice > 0)
    }
}

impl Report for Collided {
    fn subject(&self) -> Option<CombatantId> {
        self.who.combatant()
    }

    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        let target = self.target.filter(|&target| viewer.sees_body(target));
        let target_dice = target.map_or(0, |_| self.target_dice);
        Self {
            target,
            target_dice,
            ..*self
        }
        .told_if(viewer.sees_body(self.who))
    }
}

impl View {
    pub fn collision(&self, push: &Push, motion: &Motion) -> Option<Collided> {
        let rules = self.rules();
        let blocked = motion.blocked.filter(|_| rules.collisions)?;
        let is_harmed = blocked.by.is_some_and(|struck| self.hp_of(struck) > 0);
        let is_ram = (push.cause == PushCause::Jet || push.who.object().is_some())
            && blocked
                .by
                .is_some_and(|struck| struck.combatant().is_some());
        let force = blocked.steps_left + i32::from(is_ram) * rules.ram_dice;
        Some(Collided {
            who: push.who,
            target: blocked.by,
            at: motion.slide.to,
            direction: blocked.step,
            speed: blocked.steps_left,
            mover_dice: collision::dice_count(rules, blocked.steps_left, push.is_own),
            target_dice: i32::from(is_harmed) * collision::dice_count(rules, force, false),
        })
    }

    /// The push on what was struck, which moves it only if it is still there and weightless.
    pub fn passed_on(&self, collided: &Collided, credit: Credit) -> Option<Push> {
        let struck = collided.target?;
        let [mover, mass] = [collided.who, struck].map(|body| self.level().mass_of(body));
        let squares = collision::push_on(self.rules(), collided.speed, mover?, mass?);
        let vector = collided.direction
            * self.push_length(
                self.case_after(credit, struck),
                PushCause::Collision,
                squares,
            );
        Push::along(struck, vector, PushCause::Collision, credit)
    }
}

fn collide(
    On {
        step: Stopped { push, motion },
        view,
        mut log,
        agenda,
    }: On<Stopped>,
) {
    // A house rule may have taken the mover off on the way.
    let is_there = view.place_of(push.who) == Some(motion.slide.to);
    let Some(collided) = view.collision(push, motion).filter(|_| is_there) else {
        return;
    };
    log.tell(collided);
    for (who, dice) in collided.injuries() {
        agenda.add(LandHits {
            who,
            attack: push.credit.as_attack(Mode::Overbear),
            cause: Fall::Collision,
            harm: collision::harm(view.rules(), dice),
            hits: Hits::from_elem(Quality::PLAIN, 1),
            roll: None,
        });
    }
    agenda.announce(view, || {
        let mut occasion = Occasion::new(Event::Collision, collided.who.combatant());
        occasion.details.object = collided.who.object();
        collided.target.into_iter().fold(occasion, Occasion::upon)
    });
    if let Some(onward) = log.naming_rules(|| view.passed_on(&collided, push.credit)) {
        agenda.add(onward);
    }
}
