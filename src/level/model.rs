//! A level that has passed validation, with every id resolved.

use serde::{Deserialize, Serialize};

use super::teams::Teams;
use super::{
    Allegiance, Arm, ArmId, Body, Combatant, CombatantId, Goal, GoalId, HouseRules, ListedGoal,
    Object, ObjectId, Theme, Zone,
};
use crate::grid::{Area, Map};
use crate::rules::field::{Kind, described};
use crate::rules::{Decimal, Rules};

pub const MAX_NAME: usize = 60;
pub const MAX_ROUNDS: i32 = 1000;
pub const MOST_MILLI_G: i32 = 10_000;
pub const GRAVITY: Kind = Kind::Decimal(0, MOST_MILLI_G);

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
    /// Bare hands, then every weapon and grenade of the catalogue.
    pub arms: Vec<Arm>,
    pub sides: Vec<Side>,
    pub(super) teams: Teams,
    /// The sides' goals and then their parts, in one list, since every action looks through them.
    pub all_goals: Vec<ListedGoal>,
    /// In listed order, side by side.
    pub combatants: Vec<Combatant>,
    pub objects: Vec<Object>,
    pub house_rules: HouseRules,
    /// Whether it has house rules, tags, reserves or staged goals. A battle without them does no work for them.
    pub is_scripted: bool,
    /// As [`Goal::is_staged`] says of any.
    pub has_staged_goals: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SideId(pub u8);

impl SideId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub name: String,
    /// Any one of them wins. Their parts are in the level's list.
    pub goals: Vec<Goal>,
    pub allegiance: Allegiance,
    pub deployment: Option<Area>,
}

impl Level {
    pub const MAX_SIDES: usize = 8;
    pub const MAX_COMBATANTS: usize = 512;
    pub const MAX_GOALS: usize = 16;
    pub const MAX_GOALS_AND_PARTS: usize = 32;
    pub const MAX_ZONES: usize = 64;
    pub const MAX_OBJECTS: usize = 1024;

    /// Whether it has objects or any of the rules of momentum, so that one order can set off a chain.
    pub fn has_physics(&self) -> bool {
        let rules = &self.rules;
        rules.impact_push || rules.collisions || rules.jets || !self.objects.is_empty()
    }

    /// Whether it is a puzzle for its first side: a few rounds with nothing left to chance.
    pub fn is_trick_shot(&self) -> bool {
        const MOST_ROUNDS: i32 = 5;
        self.rules.fixed_dice && self.header.round_limit <= MOST_ROUNDS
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

    /// `None` for an object that cannot be harmed.
    pub fn full_hp_of(&self, body: Body) -> Option<i32> {
        match body {
            Body::Combatant(who) => Some(self.combatant(who).profile.hp),
            Body::Object(object) => self.object(object).hp(),
        }
    }

    /// `None` for an object that is fixed in place.
    pub fn mass_of(&self, body: Body) -> Option<Decimal> {
        match body {
            Body::Combatant(who) => Some(self.combatant(who).profile.mass),
            Body::Object(object) => self.object(object).mass(),
        }
    }

    pub fn combatant(&self, id: CombatantId) -> &Combatant {
        &self.combatants[id.index()]
    }

    pub fn arm(&self, id: ArmId) -> &Arm {
        &self.arms[id.index()]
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

    /// Every goal and every part of one, with its side.
    pub fn goals(&self) -> impl Iterator<Item = (SideId, Goal)> {
        self.all_goals
            .iter()
            .map(|listed| (listed.side, listed.goal))
    }

    /// Gives each combatant the numbers of its own that the house rules read.
    pub fn read_traits(&mut self) {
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

    /// Those who wait under this name.
    pub fn find_reserve(&self, name: &str) -> Result<Vec<CombatantId>, String> {
        let reserve = |who| self.combatant(who).profile.reserve.as_deref();
        let names: std::collections::BTreeSet<_> =
            self.combatant_ids().filter_map(reserve).collect();
        super::problem::find("reserve", name, names.iter().copied())?;
        Ok(self
            .combatant_ids()
            .filter(|&who| reserve(who) == Some(name))
            .collect())
    }

    pub fn find_combatant(&self, name: &str) -> Result<CombatantId, String> {
        let names = self.combatants.iter().map(|c| c.name.as_str());
        super::problem::find("combatant", name, names).map(|index| CombatantId(index as u16))
    }

    pub fn find_object(&self, name: &str) -> Result<ObjectId, String> {
        let names = self.objects.iter().map(|object| object.name.as_str());
        super::problem::find("object", name, names).map(|index| ObjectId(index as u16))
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
        super::problem::find("combatant or object", name, names).map(|index| bodies[index])
    }

    pub fn find_side(&self, name: &str) -> Result<SideId, String> {
        let names = self.sides.iter().map(|side| side.name.as_str());
        super::problem::find("side", name, names).map(|index| SideId(index as u8))
    }

    /// Weapons and grenades have separate ids, so the caller says which it wants.
    pub fn find_arm(&self, id: &str, grenade: bool) -> Result<ArmId, String> {
        let shelf = || {
            (0..)
                .zip(&self.arms)
                .filter(|(_, arm)| arm.grenade().is_some() == grenade)
        };
        let noun = if grenade { "grenade" } else { "weapon" };
        let place = super::problem::find(noun, id, shelf().map(|(_, arm)| arm.id.as_str()))?;
        Ok(shelf()
            .nth(place)
            .map_or(ArmId::UNARMED, |(index, _)| ArmId(index)))
    }
}
