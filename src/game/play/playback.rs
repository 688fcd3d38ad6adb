//! Shows events one after another, at a pace that the eye can follow.

use std::collections::VecDeque;

use crate::battle::{Board, Deed, Entry, Event, Fall, Fighter, Mode, View};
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
    waiting: VecDeque<Event>,
    /// The event on screen, and how far through it is, from 0 to 1.
    pub current: Option<(Event, f32)>,
    /// The combatants as the events so far have left them, by id.
    cast: Vec<Option<Fighter>>,
    /// What will be known once every event has been shown.
    after: Option<View>,
    pub captions: Vec<Caption>,
}

/// In seconds, at the usual speed.
fn duration(event: &Event) -> f32 {
    match event {
        Event::Move { path, .. } => 0.12 + 0.07 * path.len().min(8) as f32,
        Event::Attack(roll) => 0.34 + 0.035 * roll.rounds.min(12) as f32,
        Event::Suppression { .. } | Event::Throw { .. } | Event::Round { .. } => 0.6,
        Event::Blast { .. } | Event::Over { .. } => 0.5,
        Event::Push { from, to, .. } => 0.25 + 0.08 * from.distance(*to).min(8) as f32,
        Event::Out { .. } | Event::Unseen { .. } | Event::Evaded { .. } => 0.35,
        Event::Damage { .. } | Event::Dive { .. } | Event::Dodge { .. } | Event::Reload { .. } => 0.22,
        Event::Deed { deed, .. } if *deed != Deed::Nothing => 0.22,
        _ => 0.0,
    }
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
        match self.current.as_ref()? {
            (Event::Blast { at, .. }, _) => Some(*at),
            (event, _) => self.place_of(event.subject()?),
        }
    }

    pub fn queue(&mut self, before: &View, after: View, entries: &[Entry]) {
        self.cast = before.level().combatant_ids().map(|id| before.fighter(id).copied()).collect();
        self.waiting.extend(entries.iter().map(|entry| entry.event.clone()));
        self.after = Some(after);
        self.play(0.0);
    }

    /// The view to settle on, once there is nothing left to show.
    pub fn finished(&mut self) -> Option<View> {
        self.after.take_if(|_| self.current.is_none())
    }

    pub fn play(&mut self, mut seconds: f32) {
        const CAPTION_SECONDS: f32 = 1.3;
        self.captions.iter_mut().for_each(|caption| caption.age += seconds.min(0.25) / CAPTION_SECONDS);
        self.captions.retain(|caption| caption.age < 1.0);
        loop {
            if let Some((event, progress)) = &mut self.current {
                let left = duration(event) * (1.0 - *progress);
                if seconds < left {
                    *progress += seconds / duration(event);
                    return;
                }
                seconds -= left;
            }
            if let Some((event, _)) = self.current.take() {
                self.conclude(&event);
            }
            let Some(event) = self.waiting.pop_front() else { return };
            self.begin(&event);
            self.current = Some((event, 0.0));
        }
    }

    /// The event's subject, brought on stage if it has only now come into sight.
    fn actor(&mut self, event: &Event) -> Option<&mut Fighter> {
        let (who, after) = (event.subject()?, self.after.as_ref()?);
        let slot = self.cast.get_mut(who.index())?;
        if let (None, &(Event::Move { from: at, .. } | Event::Sighted { at, .. })) = (&slot, event) {
            let entrant = slot
                .insert(after.fighter(who).copied().unwrap_or_else(|| Fighter::fresh(after.level(), who)));
            (entrant.motion.at, entrant.vitals.out) = (at, false);
        }
        slot.as_mut()
    }

    fn begin(&mut self, event: &Event) {
        let Some(actor) = self.actor(event) else { return };
        match *event {
            Event::Attack(ref roll) => {
                actor.stance.facing = roll.at - roll.from;
                actor.stance.in_hand =
                    if roll.mode == Mode::Overbear { actor.stance.in_hand } else { roll.weapon };
            }
            Event::Suppression { at, .. } | Event::Throw { at, .. } => actor.stance.facing = at - actor.at(),
            Event::Move { from, ref path, .. } => actor.stance.facing = *path.last().unwrap_or(&from) - from,
            Event::Damage { hp, .. } => actor.vitals.hp = hp,
            Event::Dive { .. } | Event::Knockdown { .. } | Event::Deed { deed: Deed::DropProne, .. } => {
                actor.stance.prone = true
            }
            Event::Deed { deed: Deed::StandUp, .. } => actor.stance.prone = false,
            Event::Out { cause, .. } if cause != Fall::Void => actor.vitals.out = true,
            _ => {}
        }
        let at = actor.at();
        if let Some((text, colour)) = caption(event) {
            self.say(at, text, colour, matches!(event, Event::Damage { severity: Some(_), .. }));
        }
    }

    fn conclude(&mut self, event: &Event) {
        if let Event::Attack(roll) = event
            && (roll.hits == 0 || roll.critical)
        {
            let (text, colour) = if roll.critical { ("Critical!", ACCENT) } else { ("Miss", DIM) };
            self.say(roll.at, text.into(), colour, false);
        }
        let Some(actor) = self.actor(event) else { return };
        match *event {
            Event::Move { from, ref path, .. } => actor.motion.at = *path.last().unwrap_or(&from),
            Event::Dive { to, .. } | Event::Sighted { at: to, .. } => actor.motion.at = to,
            Event::Push { to, drift, .. } => (actor.motion.at, actor.motion.drift) = (to, drift),
            Event::Out { .. } => actor.vitals.out = true,
            Event::LostSight { who, .. } => self.cast[who.index()] = None,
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
            self.captions.push(Caption { at, text, colour, large, age: (youngest - 0.42).min(0.0) });
        }
    }
}

fn caption(event: &Event) -> Option<(String, Color32)> {
    let (text, colour) = match *event {
        Event::Damage { severity: Some(_), damage, .. } => return Some((format!("-{damage}"), BAD)),
        Event::Stun { lost: lost @ 1.., .. } => return Some((format!("-{lost} ticks"), TEXT)),
        Event::Damage { .. } => ("No damage", DIM),
        Event::Dodge { degrees: 0, .. } => ("Dodge fails", DIM),
        Event::Dodge { .. } => ("Dodge", GOOD),
        Event::Dive { .. } => ("Dive", GOOD),
        Event::ArmourWrecked { .. } => ("Armour wrecked", ACCENT),
        Event::Knockdown { .. } => ("Knocked down", ACCENT),
        Event::Resist { needed, roll, .. } if roll <= needed => ("Resists", GOOD),
        Event::Reload { .. } => ("Reload", TEXT),
        Event::Unseen { who: None, .. } => ("Under fire!", BAD),
        Event::Out { cause: Fall::Void, .. } => ("Lost to the void", BAD),
        Event::Deed { deed, .. } => match deed {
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
