//! Shows events one after another, at a pace that the eye can follow.

use crate::battle::events::*;
use std::collections::VecDeque;

use crate::battle::{BattleEvent, Deed, Entry, Fall, Fighter, Mode, View};
use crate::game::egui::Color32;
use crate::game::theme::{ACCENT, BAD, DIM, GOOD, TEXT};
use crate::grid::Square;
use crate::level::CombatantId;

/// Words that rise from a square and fade.
pub struct Caption {
    pub at: Square,
    pub text: String,
    pub colour: Color32,
    pub large: bool,
    /// From 0 to 1. It waits its turn while this is negative.
    pub age: f32,
}

#[derive(Default)]
pub struct Playback {
    waiting: VecDeque<BattleEvent>,
    pub current: Option<Playing>,
    /// The events that have been on screen since the view last settled.
    pub shown: Vec<BattleEvent>,
    /// The combatants as the events so far have left them, by id.
    cast: Vec<Option<Fighter>>,
    /// What will be known once every event has been shown.
    after: Option<View>,
    pub captions: Vec<Caption>,
}

/// In seconds, at the usual speed.
fn duration(event: &BattleEvent) -> f32 {
    match event {
        BattleEvent::Move(Moved { path, .. }) => 0.12 + 0.07 * path.len().min(8) as f32,
        BattleEvent::Attack(roll) => 0.34 + 0.035 * roll.rounds.min(12) as f32,
        BattleEvent::Suppression(_) | BattleEvent::Throw(_) | BattleEvent::Round(_) => 0.6,
        BattleEvent::Blast(_)
        | BattleEvent::Over(_)
        | BattleEvent::Smoke(_)
        | BattleEvent::SmokeCleared(_) => 0.5,
        BattleEvent::Push(Pushed { from, to, .. }) => {
            0.25 + 0.08 * from.distance(*to).min(8) as f32
        }
        BattleEvent::Out(_) | BattleEvent::Unseen(_) | BattleEvent::Evaded(_) => 0.35,
        BattleEvent::Damage(_)
        | BattleEvent::Dive(_)
        | BattleEvent::Dodge(_)
        | BattleEvent::Reload(_) => 0.22,
        BattleEvent::Deed(DeedDone { deed, .. }) if *deed != Deed::Nothing => 0.22,
        _ => 0.0,
    }
}

/// The event on screen.
pub struct Playing {
    pub event: BattleEvent,
    /// From 0 to 1.
    pub progress: f32,
}

impl Playback {
    pub fn is_busy(&self) -> bool {
        self.after.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.is_busy() || !self.captions.is_empty()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// The combatants to draw.
    pub fn cast<'a>(&'a self, settled: &'a View) -> impl Iterator<Item = &'a Fighter> {
        let staged = self.cast.iter().flatten().filter(|_| self.is_busy());
        staged.chain(settled.fighters().filter(|_| !self.is_busy()))
    }

    pub fn place_of(&self, who: CombatantId) -> Option<Square> {
        self.cast.get(who.index())?.map(|fighter| fighter.at())
    }

    /// Where the camera should be looking.
    pub fn focus(&self) -> Option<Square> {
        match &self.current.as_ref()?.event {
            BattleEvent::Blast(Exploded { at, .. }) => Some(*at),
            event => self.place_of(event.subject()?),
        }
    }

    pub fn queue(&mut self, before: &View, after: View, entries: &[Entry]) {
        self.cast = before
            .level()
            .combatant_ids()
            .map(|id| before.fighter(id).copied())
            .collect();
        self.waiting
            .extend(entries.iter().map(|entry| entry.event.clone()));
        self.after = Some(after);
        self.play(0.0);
    }

    /// The view to settle on, once there is nothing left to show.
    pub fn finished(&mut self) -> Option<View> {
        self.after
            .take_if(|_| self.current.is_none())
            .inspect(|_| self.shown.clear())
    }

    pub fn play(&mut self, mut seconds: f32) {
        const CAPTION_SECONDS: f32 = 1.3;
        for caption in &mut self.captions {
            caption.age += seconds.min(0.25) / CAPTION_SECONDS;
        }
        self.captions.retain(|caption| caption.age < 1.0);
        loop {
            if let Some(Playing { event, progress }) = &mut self.current {
                let left = duration(event) * (1.0 - *progress);
                if seconds < left {
                    *progress += seconds / duration(event);
                    return;
                }
                seconds -= left;
            }
            if let Some(Playing { event, .. }) = self.current.take() {
                self.conclude(&event);
                self.shown.push(event);
            }
            let Some(event) = self.waiting.pop_front() else {
                return;
            };
            self.begin(&event);
            self.current = Some(Playing {
                event,
                progress: 0.0,
            });
        }
    }

    /// The event's subject, brought on stage if it has only now come into sight.
    fn actor(&mut self, event: &BattleEvent) -> Option<&mut Fighter> {
        let who = event.subject()?;
        let after = self.after.as_ref()?;
        let slot = self.cast.get_mut(who.index())?;
        if let (
            None,
            &(BattleEvent::Move(Moved { from: at, .. }) | BattleEvent::Sighted(Sighted { at, .. })),
        ) = (&slot, event)
        {
            let entrant = slot.insert(
                after
                    .fighter(who)
                    .copied()
                    .unwrap_or_else(|| Fighter::fresh(after.level(), who)),
            );
            entrant.position.0 = at;
            entrant.health.out = false;
        }
        slot.as_mut()
    }

    fn begin(&mut self, event: &BattleEvent) {
        let Some(actor) = self.actor(event) else {
            return;
        };
        match *event {
            BattleEvent::Attack(ref roll) => {
                actor.pose.facing = roll.at - roll.from;
                actor.pose.in_hand = if roll.mode == Mode::Overbear {
                    actor.pose.in_hand
                } else {
                    roll.weapon
                };
            }
            BattleEvent::Suppression(Suppressed { at, .. })
            | BattleEvent::Throw(Thrown { at, .. }) => actor.pose.facing = at - actor.at(),
            BattleEvent::Move(Moved { from, ref path, .. }) => {
                actor.pose.facing = *path.last().unwrap_or(&from) - from
            }
            BattleEvent::Damage(Damaged { hp, .. }) => actor.health.hp = hp,
            BattleEvent::Dive(_)
            | BattleEvent::Knockdown(_)
            | BattleEvent::Deed(DeedDone {
                deed: Deed::DropProne,
                ..
            }) => actor.posture.prone = true,
            BattleEvent::Deed(DeedDone {
                deed: Deed::StandUp,
                ..
            }) => actor.posture.prone = false,
            BattleEvent::Out(Fell { cause, .. }) if cause != Fall::Void => actor.health.out = true,
            _ => {}
        }
        let at = actor.at();
        if let Some((text, colour)) = caption(event) {
            self.say(
                at,
                text,
                colour,
                matches!(
                    event,
                    BattleEvent::Damage(Damaged {
                        severity: Some(_),
                        ..
                    })
                ),
            );
        }
    }

    fn conclude(&mut self, event: &BattleEvent) {
        if let BattleEvent::Attack(roll) = event
            && (roll.hits == 0 || roll.critical)
        {
            let (text, colour) = if roll.critical {
                ("Critical!", ACCENT)
            } else {
                ("Miss", DIM)
            };
            self.say(roll.at, text.into(), colour, false);
        }
        let Some(actor) = self.actor(event) else {
            return;
        };
        match *event {
            BattleEvent::Move(Moved { from, ref path, .. }) => {
                actor.position.0 = *path.last().unwrap_or(&from)
            }
            BattleEvent::Dive(Dived { to, .. }) | BattleEvent::Sighted(Sighted { at: to, .. }) => {
                actor.position.0 = to
            }
            BattleEvent::Push(Pushed { to, drift, .. }) => {
                (actor.position.0, actor.drift.per_round) = (to, drift)
            }
            BattleEvent::Out(_) => actor.health.out = true,
            BattleEvent::LostSight(LostSight { who, .. }) => self.cast[who.index()] = None,
            _ => {}
        }
    }

    fn say(&mut self, at: Square, text: String, colour: Color32, large: bool) {
        let youngest = self
            .captions
            .iter()
            .filter(|caption| (caption.at.y - at.y).abs() <= 2 && (caption.at.x - at.x).abs() <= 3)
            .map(|caption| caption.age)
            .fold(1.0, f32::min);
        if youngest > -1.3 {
            self.captions.push(Caption {
                at,
                text,
                colour,
                large,
                age: (youngest - 0.42).min(0.0),
            });
        }
    }
}

fn caption(event: &BattleEvent) -> Option<(String, Color32)> {
    let (text, colour) = match *event {
        BattleEvent::Damage(Damaged {
            severity: Some(_),
            damage,
            ..
        }) => {
            return Some((format!("-{damage}"), BAD));
        }
        BattleEvent::Stun(Stunned {
            lost: lost @ 1.., ..
        }) => return Some((format!("-{lost} ticks"), TEXT)),
        BattleEvent::Damage(_) => ("No damage", DIM),
        BattleEvent::Dodge(Dodged { degrees: 0, .. }) => ("Dodge fails", DIM),
        BattleEvent::Dodge(_) => ("Dodge", GOOD),
        BattleEvent::Dive(_) => ("Dive", GOOD),
        BattleEvent::ArmourWrecked(_) => ("Armour wrecked", ACCENT),
        BattleEvent::Knockdown(_) => ("Knocked down", ACCENT),
        BattleEvent::Resist(ResistRolled { needed, roll, .. }) if roll <= needed => {
            ("Resists", GOOD)
        }
        BattleEvent::Reload(_) => ("Reload", TEXT),
        BattleEvent::Unseen(HalfSeen { who: None, .. }) => ("Under fire!", BAD),
        BattleEvent::Out(Fell {
            cause: Fall::Void, ..
        }) => ("Lost to the void", BAD),
        BattleEvent::Deed(DeedDone { deed, .. }) => match deed {
            Deed::Aim => ("Aim", TEXT),
            Deed::DigIn => ("Digs in", TEXT),
            Deed::Boots => ("Boots", TEXT),
            Deed::TotalDefence => ("Defends", TEXT),
            Deed::Spot => ("Searches", TEXT),
            Deed::CallOut => ("Calls out", TEXT),
            Deed::Hide => ("Hides", TEXT),
            Deed::StandUp | Deed::DropProne | Deed::Nothing => return None,
        },
        _ => return None,
    };
    Some((text.into(), colour))
}
