//! Who knows of whom: darkness, spotting, calling out and hiding, and each side's contacts under fog.

use super::scene::Scene;
use crate::battle::components::{Contact, Roll};
use crate::battle::{Board, Event};
use crate::grid::Square;
use crate::level::CombatantId;

impl Scene<'_, '_> {
    /// With neither fog nor darkness everyone knows everyone, and none of this needs keeping.
    fn has_secrets(&self) -> bool {
        self.level().header.fog || self.level().map.has_darkness()
    }

    pub fn knows(&self, observer: CombatantId, enemy: CombatantId) -> bool {
        let enemy = self.body(enemy);
        enemy.exposure.known_to.has(observer)
            || !self.arena().conceals(enemy.motion.at, self.body(observer).motion.at)
    }

    /// Every change of square goes through here, so that awareness keeps up.
    pub fn place(&mut self, who: CombatantId, at: Square) {
        self.edit(who).motion.at = at;
        self.look_around(who);
    }

    /// Updates what `who` and each of its enemies know of one another.
    pub fn look_around(&mut self, who: CombatantId) {
        if !self.has_secrets() {
            return;
        }
        let (arena, me) = (self.arena(), self.get(who));
        let outlook = arena.level.map.outlook(me.at());
        let (mut known_to, mut watched_by) = (self.body(who).exposure.known_to, Roll::default());
        for mut other in self.bodies.iter_mut().filter(|body| body.identity.side != me.side()) {
            let (id, at) = (other.identity.id, other.motion.at);
            let in_sight = outlook.towards(at).is_clear();
            let exposure = &mut *other.exposure;
            let i_see =
                in_sight && !me.vitals.out && (exposure.known_to.has(who) || !arena.conceals(at, me.at()));
            let it_sees = in_sight && !other.vitals.out && (known_to.has(id) || !arena.conceals(me.at(), at));
            exposure.known_to.set(who, i_see || exposure.known_to.has(who));
            exposure.watched_by.set(who, i_see);
            known_to.set(id, it_sees || known_to.has(id));
            watched_by.set(id, it_sees);
        }
        let exposure = &mut *self.edit(who).exposure;
        (exposure.known_to, exposure.watched_by) = (known_to, watched_by);
        self.update_contacts();
    }

    fn update_contacts(&mut self) {
        if !self.level().header.fog {
            return;
        }
        let sides = &self.roster().sides;
        for mut body in &mut self.bodies {
            let (at, out, exposure) = (body.motion.at, body.vitals.out, &mut *body.exposure);
            for (contact, members) in exposure.contacts.iter_mut().zip(sides) {
                *contact = match (*contact, exposure.watched_by.meets(members)) {
                    (Contact::Fallen, _) => Contact::Fallen,
                    (_, true) if out => Contact::Fallen,
                    (_, true) => Contact::Seen(at),
                    (Contact::Seen(last), false) => Contact::LastSeen(last),
                    (unchanged, false) => unchanged,
                };
            }
            for (side, contact) in exposure.contacts.iter().enumerate() {
                exposure.glimpsed |= u8::from(matches!(contact, Contact::Seen(_))) << side;
            }
        }
    }

    /// Rolls for each unknown enemy in sight, or for `only` that one.
    pub fn spot(&mut self, who: CombatantId, only: Option<CombatantId>) {
        let (me, map) = (self.get(who), &self.level().map);
        let hidden = self
            .party(|f| f.side() != me.side() && map.in_sight(me.at(), f.at()) && !self.knows(who, f.id()));
        for enemy in hidden.iter().filter(|enemy| only.is_none_or(|only| only == enemy.id())) {
            let (needed, roll) = (self.arena().spot_needed(&me, enemy, self.turn.round), self.dice.0.d100());
            if roll <= needed {
                self.edit(enemy.id()).exposure.known_to.set(who, true);
                self.look_around(who);
            }
            self.emit(Event::Spot { who, target: enemy.id(), needed, roll });
        }
    }

    pub fn call_out(&mut self, who: CombatantId) {
        let side = self.get(who).side();
        let friends = self.party(|fighter| fighter.side() == side);
        for mut enemy in self.bodies.iter_mut().filter(|body| body.exposure.known_to.has(who)) {
            friends.iter().for_each(|friend| enemy.exposure.known_to.set(friend.id(), true));
        }
        friends.iter().for_each(|friend| self.look_around(friend.id()));
    }

    pub fn hide(&mut self, who: CombatantId) {
        self.edit(who).exposure.known_to = Roll::default();
        self.look_around(who);
    }

    /// At the end of its action, someone is forgotten by each enemy that has lost sight of it.
    pub fn slip_from_memory(&mut self, who: CombatantId) {
        let exposure = &mut *self.edit(who).exposure;
        exposure.known_to = exposure.watched_by;
    }
}
