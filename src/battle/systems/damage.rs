//! Hits, wounds, stun and falling. Every attack system ends here, one target at a time,
//! which is what fixes the order of the dice.

use super::scene::Scene;
use crate::battle::event::{Hit, Shock};
use crate::battle::{Event, Fall};
use crate::grid::Offset;
use crate::level::{ArmId, CombatantId};
use crate::rules::armour::Harm;
use crate::rules::attack::Quality;
use crate::rules::stun::{self, Severity};

impl Scene<'_, '_> {
    /// Lands one attack's hits on one target, as one wound.
    pub fn harm(
        &mut self,
        who: CombatantId,
        by: (CombatantId, ArmId),
        cause: Fall,
        harm: &Harm,
        hits: &[Quality],
    ) {
        if hits.is_empty() {
            return;
        }
        let (rules, before) = (self.rules(), self.get(who));
        let mut armour = self.arena().protection(&before);
        let land = |&quality: &Quality| {
            let (rolled, dice) = self.dice.0.roll(harm.damage);
            let damage = harm.damage(rules, rolled, quality, armour);
            armour = armour.after_hit(harm);
            let Quality { degrees, critical } = quality;
            Hit { dice, rolled, degrees, bonus: harm.degree_bonus(rules, quality), critical, damage }
        };
        let hits: Vec<_> = hits.iter().map(land).collect();
        let damage = hits.iter().fold(0, |sum: i32, hit| sum.saturating_add(hit.damage));
        let (lost, severity) = (damage.min(before.vitals.hp), Severity::of(rules, damage));
        let hp = before.vitals.hp - lost;
        let mut body = self.edit(who);
        (body.vitals.hp, body.vitals.integrity) = (hp, armour.integrity);
        if severity.is_some() {
            body.stance.aim = 0;
        }
        self.emit(Event::Damage {
            who,
            by: Some(by.0),
            weapon: Some(by.1),
            hits,
            damage,
            lost,
            hp,
            severity,
        });
        if hp == 0 {
            return self.put_out(who, cause, Some(by));
        }
        if before.vitals.integrity > 0 && armour.integrity == 0 {
            self.emit(Event::ArmourWrecked { who });
        }
        if let Some(severity) = severity {
            self.stun(who, Shock::Wound, severity.stun_dice(rules));
        }
    }

    pub fn stun(&mut self, who: CombatantId, cause: Shock, count: i32) {
        if count == 0 {
            return;
        }
        let (rules, combatant) = (self.rules(), self.level().combatant(who));
        let (rolled, dice) = stun::roll(rules, &mut self.dice.0, count, combatant.is_mook());
        let relief =
            if cause == Shock::Wound { rules.pain_editor_relief * combatant.profile.pain_editor } else { 0 };
        let lost = (rolled - relief).max(0);
        self.edit(who).initiative.score -= lost;
        self.emit(Event::Stun { who, cause, dice, relief, lost });
    }

    /// Someone already lying down cannot be knocked down.
    pub fn knock_down(&mut self, who: CombatantId) {
        if !std::mem::replace(&mut self.edit(who).stance.prone, true) {
            self.emit(Event::Knockdown { who });
            self.stun(who, Shock::Knockdown, self.rules().knockdown_stun);
        }
    }

    pub fn put_out(&mut self, who: CombatantId, cause: Fall, by: Option<(CombatantId, ArmId)>) {
        let at = self.get(who).at();
        self.emit(Event::Out { who, cause, by: by.map(|by| by.0), weapon: by.map(|by| by.1), at });
        let mut body = self.edit(who);
        (body.vitals.out, body.motion.drift) = (true, Offset::ZERO);
        self.look_around(who);
        self.announce_sightings();
    }
}
