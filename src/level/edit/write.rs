//! Writes a level as a document that does not depend on defaults, templates or the built-in
//! catalogue.

use std::collections::BTreeMap;

use crate::level::document::{Format, Node, Shape};
use crate::level::model::{
    Goal, GoalParts, Level, NAMED_SKILLS, Object, ObjectKind, SideId, WeaponSpec, WeaponSpecKind,
    Zone,
};
use crate::rules::field::Described;

fn fields<T: Described>(value: &T) -> impl Iterator<Item = Node> + use<T> {
    T::FIELDS
        .iter()
        .zip(value.settings())
        .map(|(field, setting)| Node::setting(field, &setting))
}

impl Level {
    /// Writes out every value of the level in full, for storing in a save.
    pub fn spelt_out(&self) -> Node {
        let (grenades, weapons): (Vec<_>, Vec<_>) = self.weapons[1..]
            .iter()
            .partition(|weapon| weapon.grenade().is_some());
        let worn = self
            .combatants
            .iter()
            .filter_map(|c| c.profile.armour.as_ref().zip(c.armour.as_ref()));
        let armour = BTreeMap::from_iter(worn)
            .into_iter()
            .map(|(id, armour)| Node::record("", fields(armour)).keyed(id));
        let parts = [
            Node::number(Format::VERSION).keyed("version"),
            Node::group(Shape::List, self.map.rows().map(Node::text)).keyed("map"),
            Node::group(Shape::List, self.zones.iter().map(Zone::to_node)).keyed("gravity_zones"),
            Node::record("", fields(&self.rules)).keyed("rules"),
            Node::group(Shape::Map, weapons.into_iter().map(weapon)).keyed("weapons"),
            Node::group(Shape::Map, grenades.into_iter().map(weapon)).keyed("grenades"),
            Node::group(Shape::Map, armour).keyed("armour"),
            Node::group(
                Shape::List,
                self.side_ids().map(|side| self.side_node(side)),
            )
            .keyed("sides"),
        ];
        let objects = Node::group(Shape::List, self.objects.iter().map(object)).keyed("objects");
        let rules = &self.house_rules;
        let values = rules
            .vocabulary
            .parameters
            .iter()
            .zip(&rules.starting_values);
        let parameters = values.map(|(name, value)| Node::number(value).keyed(name));
        let written = rules.all.iter().map(|rule| rule.written.clone());
        let optional = [
            objects,
            Node::group(Shape::Map, parameters).keyed("parameters"),
            Node::group(Shape::Map, written).keyed("house_rules"),
        ];
        let given = optional.into_iter().filter(|part| !part.items.is_empty());
        Node::record("Level", fields(&self.header).chain(parts).chain(given))
    }

    fn side_node(&self, side: SideId) -> Node {
        let combatants = self
            .members(side)
            .map(|id| self.combatant(id))
            .map(|combatant| {
                let mut profile = combatant.profile.clone();
                // A skill that no weapon here uses came from a built-in template, and has no effect.
                profile.skills.retain(|skill, _| {
                    NAMED_SKILLS.contains(&&**skill)
                        || self.weapons.iter().any(|weapon| weapon.skill() == skill)
                });
                let place = [
                    Node::text(&combatant.name).keyed("name"),
                    Node::square(combatant.start).keyed("at"),
                ];
                Node::record("", place.into_iter().chain(fields(&profile)))
            });
        let parts = [
            Node::text(&self.side(side).name).keyed("name"),
            Node::group(
                Shape::List,
                self.side(side).goals.iter().map(|goal| goal.to_node(self)),
            )
            .keyed("goals"),
            Node::group(Shape::List, combatants).keyed("combatants"),
        ];
        let allegiance = fields(&self.side(side).allegiance);
        let area = self.side(side).deployment;
        let deployment = area.map(|area| Node::area(area).keyed("deployment"));
        Node::record("", parts.into_iter().chain(allegiance).chain(deployment))
    }
}

fn weapon(weapon: &WeaponSpec) -> Node {
    let node = match &weapon.kind {
        WeaponSpecKind::Gun(gun, None) => Node::record("Gun", fields(gun)),
        WeaponSpecKind::Gun(gun, Some(shell)) => {
            Node::record("Shotgun", fields(gun).chain(fields(shell)))
        }
        WeaponSpecKind::Melee(melee) => Node::record("Melee", fields(melee)),
        WeaponSpecKind::Grenade(grenade) => Node::record("", fields(grenade)),
    };
    node.keyed(&weapon.id)
}

fn object(object: &Object) -> Node {
    let mut node = match &object.kind {
        ObjectKind::Door(door) => Node::record("Door", fields(door)),
        ObjectKind::Console(console) => Node::record("Console", fields(console)),
        ObjectKind::Cargo(cargo) => Node::record("Cargo", fields(cargo)),
        ObjectKind::Canister(canister, _) => Node::record("Canister", fields(canister)),
        ObjectKind::Pane(pane) => Node::record("Pane", fields(pane)),
    };
    node.put(Node::text(&object.name).keyed("name"));
    node.put(Node::square(object.start).keyed("at"));
    node
}

impl Zone {
    pub fn to_node(&self) -> Node {
        let [from, to] = Node::corners(self.area);
        Node::record(
            "",
            [
                Node::text(&self.name).keyed("name"),
                from,
                to,
                Node::number(self.g).keyed("g"),
            ],
        )
    }
}

impl Goal {
    pub fn to_node(self, level: &Level) -> Node {
        let number = |key, number: i32| [Node::number(number).keyed(key)];
        let of = |kind: &str, inner| Node {
            text: kind.into(),
            ..Node::group(Shape::Tuple, [inner])
        };
        let list = |parts: GoalParts| {
            Node::group(
                Shape::List,
                parts.ids().map(|part| level.goal(part).goal.to_node(level)),
            )
        };
        match self {
            Self::Kill(victim) => of("Kill", Node::text(level.name_of(victim))),
            Self::Reach(area) => Node::record("Reach", Node::corners(area)),
            Self::Hold { area, rounds } => Node::record(
                "Hold",
                Node::corners(area)
                    .into_iter()
                    .chain(number("rounds", rounds)),
            ),
            Self::Survive { rounds } => Node::record("Survive", number("rounds", rounds)),
            Self::Use(object) => of("Use", Node::text(level.name_of(object))),
            Self::Destroy(object) => of("Destroy", Node::text(level.name_of(object))),
            Self::Escape { area, count } => Node::record(
                "Escape",
                Node::corners(area)
                    .into_iter()
                    .chain(number("count", count)),
            ),
            Self::All(parts) => of("All", list(parts)),
            Self::InOrder(parts) => of("InOrder", list(parts)),
        }
    }
}
