//! A `Level` is the result of reading a level's document, with every id resolved.

use super::combatant::{CarriedWeapon, CombatantId, CombatantSpec};
use super::goal::{Goal, GoalId, ListedGoal};
use super::gravity::{GRAVITY, Zone};
use super::house_rules::HouseRules;
use super::looks::Theme;
use super::object::{Body, Object, ObjectId};
use super::side::{Side, Teams};
use super::side_id::{MAX_SIDES, SideId};
use super::weapon::{WeaponId, WeaponSpec, WeaponSpecKind};
use crate::grid::Map;
use crate::level::document::{MAX_NAME, find};
use crate::rules::field::{Choosable, Kind, described};
use crate::rules::{Decimal, Rules};

pub const MAX_ROUNDS: i32 = 1000;

described!(
    /// The plain fields at the top of a level.
    Header {
        "" {
            #[required] name: String = String::new(), Kind::Text(MAX_NAME), "", "The level's title.";
            briefing: String = String::new(), Kind::Text(4000), "", "What players read before the battle.";
            gravity: Decimal = Decimal::whole(1), GRAVITY, "g", "The gravity wherever no zone overrides it.";
            fog: bool = false, Kind::Flag, "", "Shows each side only what its combatants can see.";
            round_limit: i32 = 20, Kind::Whole(1, MAX_ROUNDS), "rounds", "The battle is a draw after this many.";
            theme: Theme = Theme::Freighter, Theme::KIND, "", "How the decks look, and the view outside.";
        }
    }
);

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub header: Header,
    pub map: Map,
    pub zones: Vec<Zone>,
    pub rules: Rules,
    /// Lists bare hands first, then every weapon and grenade of the catalogue.
    pub weapons: Vec<WeaponSpec>,
    pub sides: Vec<Side>,
    pub(in crate::level) teams: Teams,
    /// Lists the sides' goals and then their parts. They share one list because every action looks
    /// through them all.
    pub all_goals: Vec<ListedGoal>,
    /// Lists the combatants in the file's order, one side after another.
    pub combatants: Vec<CombatantSpec>,
    pub objects: Vec<Object>,
    pub house_rules: HouseRules,
    /// This is true if the level has house rules, tags, reserves or staged goals. Other levels skip
    /// all the work for those.
    pub is_scripted: bool,
    /// This is true if [`Goal::is_staged`] holds for any goal.
    pub has_staged_goals: bool,
}

impl Level {
    pub const MAX_SIDES: usize = MAX_SIDES;
    pub const MAX_COMBATANTS: usize = 512;
    pub const MAX_GOALS: usize = 16;
    pub const MAX_GOALS_AND_PARTS: usize = 32;
    pub const MAX_ZONES: usize = 64;
    pub const MAX_OBJECTS: usize = 1024;

    /// Returns whether the level has objects or any momentum rule, so that one order can start a
    /// chain reaction.
    pub fn has_physics(&self) -> bool {
        let rules = &self.rules;
        rules.impact_push || rules.collisions || rules.jets || !self.objects.is_empty()
    }

    /// Returns whether the level is a puzzle for its first side, with only a few rounds and fixed
    /// dice.
    pub fn is_trick_shot(&self) -> bool {
        const MAX_TRICK_SHOT_ROUNDS: i32 = 5;
        self.rules.fixed_dice && self.header.round_limit <= MAX_TRICK_SHOT_ROUNDS
    }

    pub fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.index()]
    }

    pub fn name_of(&self, body: impl Into<Body>) -> &str {
        match body.into() {
            Body::Combatant(who) => &self.combatant(who).name,
            Body::Object(object) => &self.object(object).name,
        }
    }

    /// Returns a body's full hit points, or `None` for an object that cannot be harmed.
    pub fn full_hp_of(&self, body: Body) -> Option<i32> {
        match body {
            Body::Combatant(who) => Some(self.combatant(who).profile.hp),
            Body::Object(object) => self.object(object).hp(),
        }
    }

    /// Returns a body's mass, or `None` for an object that is fixed in place.
    pub fn mass_of(&self, body: Body) -> Option<Decimal> {
        match body {
            Body::Combatant(who) => Some(self.combatant(who).profile.mass),
            Body::Object(object) => self.object(object).mass(),
        }
    }

    pub fn combatant(&self, id: CombatantId) -> &CombatantSpec {
        &self.combatants[id.index()]
    }

    pub fn weapon(&self, id: WeaponId) -> &WeaponSpec {
        &self.weapons[id.index()]
    }

    /// Describes a weapon in a combatant's hands, whether or not the combatant began with it.
    pub fn as_carried_by(&self, who: CombatantId, weapon: WeaponId) -> CarriedWeapon {
        let spec = self.combatant(who);
        spec.carries(weapon)
            .copied()
            .unwrap_or_else(|| CarriedWeapon {
                bearer: who,
                ..CarriedWeapon::new(weapon, self.weapon(weapon), &spec.profile)
            })
    }

    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[id.index()]
    }

    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + Clone + use<> {
        (0..self.sides.len() as u8).map(SideId)
    }

    pub fn combatant_ids(&self) -> impl Iterator<Item = CombatantId> + use<> {
        (0..self.combatants.len() as u16).map(CombatantId)
    }

    pub fn members(&self, side: SideId) -> impl Iterator<Item = CombatantId> {
        self.combatant_ids()
            .filter(move |&id| self.combatant(id).side == side)
    }

    /// Returns every goal and every part of a combined goal, each with its side.
    pub fn goals(&self) -> impl Iterator<Item = (SideId, Goal)> {
        self.all_goals
            .iter()
            .map(|listed| (listed.side, listed.goal))
    }

    /// Caches on each combatant the fixed stats that the house rules read, and then finds the
    /// rules' guards.
    pub fn cache_traits(&mut self) {
        for combatant in &mut self.combatants {
            let traits = self.house_rules.vocabulary.traits.iter();
            combatant.traits = traits.map(|wanted| wanted.of(&combatant.profile)).collect();
        }
        self.house_rules.find_guards(&self.combatants);
    }

    pub fn goal_ids(&self) -> impl Iterator<Item = GoalId> + use<> {
        (0..self.all_goals.len() as u16).map(GoalId)
    }

    pub fn goal(&self, id: GoalId) -> &ListedGoal {
        &self.all_goals[id.index()]
    }

    /// Returns the combatants in the reserve that has this name.
    pub fn find_reserve(&self, name: &str) -> Result<Vec<CombatantId>, String> {
        let reserve = |who| self.combatant(who).profile.reserve.as_deref();
        let names: std::collections::BTreeSet<_> =
            self.combatant_ids().filter_map(reserve).collect();
        find("reserve", name, names.iter().copied())?;
        Ok(self
            .combatant_ids()
            .filter(|&who| reserve(who) == Some(name))
            .collect())
    }

    pub fn find_combatant(&self, name: &str) -> Result<CombatantId, String> {
        let names = self.combatants.iter().map(|c| c.name.as_str());
        find("combatant", name, names).map(|index| CombatantId(index as u16))
    }

    pub fn find_object(&self, name: &str) -> Result<ObjectId, String> {
        let names = self.objects.iter().map(|object| object.name.as_str());
        find("object", name, names).map(|index| ObjectId(index as u16))
    }

    pub fn find_body(&self, name: &str) -> Result<Body, String> {
        if self.objects.is_empty() {
            return self.find_combatant(name).map(Body::from);
        }
        let objects = (0..self.objects.len() as u16).map(|index| Body::from(ObjectId(index)));
        let bodies: Vec<_> = self
            .combatant_ids()
            .map(Body::from)
            .chain(objects)
            .collect();
        let names = bodies.iter().map(|&body| self.name_of(body));
        find("combatant or object", name, names).map(|index| bodies[index])
    }

    pub fn find_side(&self, name: &str) -> Result<SideId, String> {
        let names = self.sides.iter().map(|side| side.name.as_str());
        find("side", name, names).map(|index| SideId(index as u8))
    }

    /// If a weapon and a grenade have the same id, this finds the weapon.
    pub fn find_weapon_or_grenade(&self, id: &str) -> Result<WeaponId, String> {
        let ids = self.weapons.iter().map(|weapon| weapon.id.as_str());
        find("weapon or grenade", id, ids)?;
        self.find_weapon(id, false)
            .or_else(|_| self.find_weapon(id, true))
    }

    /// Weapons and grenades have separate ids, so the caller says which kind it wants.
    pub fn find_weapon(&self, id: &str, grenade: bool) -> Result<WeaponId, String> {
        let section = || {
            (0..)
                .zip(&self.weapons)
                .filter(|(_, weapon)| weapon.grenade().is_some() == grenade)
        };
        let noun = if grenade { "grenade" } else { "weapon" };
        let place = find(noun, id, section().map(|(_, weapon)| weapon.id.as_str()))?;
        Ok(section()
            .nth(place)
            .map_or(WeaponId::UNARMED, |(index, _)| WeaponId(index)))
    }
}

impl CombatantSpec {
    /// Returns the price of the combatant's equipment, including all its ammunition.
    pub fn credits(&self, level: &Level) -> i64 {
        let price = |carried: &CarriedWeapon| match &level.weapon(carried.weapon).kind {
            WeaponSpecKind::Gun(gun, _) => {
                i64::from(gun.cost)
                    + i64::from(gun.round_cost) * i64::from(carried.loaded * (1 + carried.spares))
            }
            WeaponSpecKind::Melee(melee) => melee.cost.into(),
            WeaponSpecKind::Grenade(grenade) => i64::from(grenade.cost) * i64::from(carried.loaded),
        };
        self.carried.iter().map(price).sum::<i64>()
            + self.armour.as_ref().map_or(0, |armour| armour.cost.into())
    }
}
