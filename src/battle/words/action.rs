//! A whole action in a few sentences: what was done, and what came of it.

use super::{count, heading, plain, with_full_stop};
use crate::battle::events::*;
use crate::battle::{BattleEvent, DamageSource, Entry, Mode, PushCause};
use crate::grid::Offset;
use crate::level::{Body, CombatantId, Level};

/// Returns how many entries at the start of a log belong to one action, or to one thing that happens between actions.
pub fn action_length(log: &[Entry]) -> usize {
    let mut actor = None;
    let is_of_another = |(place, entry): (usize, &Entry)| {
        let doer = doer(&entry.event);
        let starts_anew = match entry.event {
            BattleEvent::Activation(_) => true,
            // Under fog, an enemy's action may be seen without its beginning.
            BattleEvent::Unseen(HalfSeen { who: None, .. }) => true,
            _ => stands_alone(&entry.event) || (actor.is_some() && doer.is_some() && doer != actor),
        };
        actor = doer.or(actor);
        place > 0 && (starts_anew || stands_alone(&log[0].event))
    };
    log.iter()
        .enumerate()
        .position(is_of_another)
        .unwrap_or(log.len())
}

fn stands_alone(event: &BattleEvent) -> bool {
    matches!(
        event,
        BattleEvent::Round(_) | BattleEvent::Hold(_) | BattleEvent::Over(_)
    )
}

/// Returns the combatant whose action an event is part of, if the event shows that.
fn doer(event: &BattleEvent) -> Option<CombatantId> {
    use BattleEvent::{Activation, Attack, Evaded, Jet, Move, Suppression, Throw};
    let is_own = matches!(
        event,
        Activation(_) | Move(_) | Jet(_) | Attack(_) | Evaded(_) | Suppression(_) | Throw(_)
    );
    event.subject().filter(|_| is_own)
}

/// Whether an event gets its own sentence in a summary. The other events are results or dice rolls.
pub fn is_told_in_summary(event: &BattleEvent) -> bool {
    use BattleEvent::{
        Activation, Attack, Blast, Chance, Change, Collision, Damage, Deed, Initiative, Knockdown,
        LostSight, Nerve, Opening, Out, Push, Stray, Stun,
    };
    match event {
        Attack(roll) => roll.mode != Mode::Suppression,
        Deed(_) => !super::is_bookkeeping(event),
        Activation(_)
        | Initiative(_)
        | Opening(_)
        | Nerve(_)
        | Stray(_)
        | Blast(_)
        | Damage(_)
        | Stun(_)
        | Knockdown(_)
        | Push(_)
        | Collision(_)
        | BattleEvent::Destroyed(_)
        | Out(_)
        | Chance(_)
        | Change(_)
        | LostSight(_) => false,
        _ => true,
    }
}

/// Summarizes an action. The summary is empty if nothing happened that is worth reporting.
pub fn action_summary(level: &Level, entries: &[Entry]) -> String {
    let events = || entries.iter().map(|entry| &entry.event);
    let deeds = events()
        .filter(|event| is_told_in_summary(event))
        .map(|event| deed(level, event));
    let mut results = Results::default();
    events().for_each(|event| results.add(event));
    let is_target = |body| {
        events().any(|event| matches!(event, BattleEvent::Attack(roll) if roll.target == body))
    };
    // Minor damage to objects would bury what happened to combatants, so it is left to the details.
    results.0.retain(|result| {
        let is_destroyed = result.fall.is_some_and(|fall| fall != DamageSource::Void);
        result.who.combatant().is_some() || is_destroyed || is_target(result.who)
    });
    results
        .0
        .sort_by_key(|result| (!is_target(result.who), result.fall.is_none()));
    let results = results.0.iter().filter_map(|result| result.in_words(level));
    deeds
        .chain(results)
        .map(with_full_stop)
        .collect::<Vec<_>>()
        .join(" ")
}

fn deed(level: &Level, event: &BattleEvent) -> String {
    match event {
        BattleEvent::Attack(roll) => {
            let verb = match roll.mode {
                Mode::Burst => "fires a burst at",
                Mode::Strike | Mode::Split => "strikes at",
                Mode::Overbear => "charges into",
                Mode::Shot | Mode::Suppression | Mode::Throw => "fires at",
            };
            let result = match roll.hits {
                0 => "a miss".into(),
                hits => count(hits, "hit"),
            };
            format!(
                "{} {verb} {}: {result}",
                level.name_of(roll.who),
                level.name_of(roll.target)
            )
        }
        BattleEvent::Jet(jet) => format!("{} jets", level.name_of(jet.who)),
        _ => plain(level, event),
    }
}

/// Everything that happened to one body in an action.
struct BodyResult {
    who: Body,
    damage: i32,
    moved: Offset,
    last_push: Option<PushCause>,
    is_knocked_down: bool,
    fall: Option<DamageSource>,
}

/// The results for each body, in the order in which the bodies were first affected.
#[derive(Default)]
struct Results(Vec<BodyResult>);

impl Results {
    fn of(&mut self, who: impl Into<Body>) -> &mut BodyResult {
        let who = who.into();
        let place = self
            .0
            .iter()
            .position(|result| result.who == who)
            .unwrap_or_else(|| {
                self.0.push(BodyResult {
                    who,
                    damage: 0,
                    moved: Offset::ZERO,
                    last_push: None,
                    is_knocked_down: false,
                    fall: None,
                });
                self.0.len() - 1
            });
        &mut self.0[place]
    }

    fn add(&mut self, event: &BattleEvent) {
        match *event {
            BattleEvent::Damage(Damaged { who, lost, .. }) => self.of(who).damage += lost,
            BattleEvent::Push(Pushed {
                who,
                from,
                to,
                cause,
                ..
            }) => {
                let result = self.of(who);
                result.moved = (to + result.moved) - from;
                result.last_push = Some(cause);
            }
            BattleEvent::Knockdown(KnockedDown { who, .. }) => self.of(who).is_knocked_down = true,
            BattleEvent::Out(Fell { who, cause, .. }) => self.of(who).fall = Some(cause),
            BattleEvent::Destroyed(Destroyed { object, cause, .. }) => {
                self.of(object).fall = Some(cause)
            }
            _ => {}
        }
    }
}

impl BodyResult {
    fn in_words(&self, level: &Level) -> Option<String> {
        let is_object = self.who.object().is_some();
        let damage = (self.damage > 0).then(|| format!("takes {} damage", self.damage));
        let motion = self
            .last_push
            .filter(|_| !is_object && self.moved != Offset::ZERO);
        let ending = match (self.fall, motion) {
            (Some(DamageSource::Void), _) => Some("is lost to the void".into()),
            (Some(_), _) if is_object => Some("is destroyed".into()),
            (Some(_), _) => Some("is out".into()),
            _ if self.is_knocked_down => Some("is knocked down".into()),
            (None, Some(cause)) => Some(format!("{} {}", motion_verb(cause), heading(self.moved))),
            (None, None) => None,
        };
        let phrases: Vec<_> = damage.into_iter().chain(ending).collect();
        (!phrases.is_empty())
            .then(|| format!("{} {}", level.name_of(self.who), phrases.join(" and ")))
    }
}

/// Returns the verb for a body that is pushed for this cause. The caller adds a distance after it.
pub fn motion_verb(cause: PushCause) -> &'static str {
    match cause {
        PushCause::Recoil => "is kicked back",
        PushCause::Jet => "flies",
        PushCause::Drift => "drifts",
        PushCause::Breach => "is pulled",
        _ => "is shoved",
    }
}
