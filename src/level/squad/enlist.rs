//! Writes a squad into a level's document.

use super::armoury::{ARMOURY, unused_name};
use super::roster::Squad;
use crate::grid::{Square, Terrain};
use crate::level::document::{Node, Shape};
use crate::level::edit::sheet;
use crate::level::model::{Level, Profile, SideId};

fn mentions(node: &Node, name: &str) -> bool {
    let in_formula = || node.text.contains(&format!("'{name}'"));
    (node.shape == Shape::Text && (node.text == name || in_formula()))
        || node.items.iter().any(|item| mentions(item, name))
}

impl Squad {
    /// Adds the squad's members to a side, one on each square, with the roles, perks and weapons
    /// that they need.
    pub fn enlist(&self, level: &mut Node, side: SideId, squares: &[Square]) {
        for (member, &at) in self.members.iter().zip(squares) {
            let role = member.role();
            let template = format!("role_{}", role.id);
            let body = Node::record(
                "",
                Node::differing_fields(&role.profile, &Profile::default()),
            );
            add_if_absent(level, "templates", body.keyed(&template));
            for perk in member.perks.iter().filter_map(|id| ARMOURY.perk(id)) {
                for rule in [&perk.rule].into_iter().chain(&perk.further_rules) {
                    add_if_absent(level, "house_rules", rule.clone());
                }
            }
            for weapon in ARMOURY
                .own_weapons
                .iter()
                .filter(|own| member.weapons.contains(&own.key))
            {
                add_if_absent(level, "weapons", weapon.clone());
            }
            let bodies = [sheet::combatants(level), sheet::objects(level)].concat();
            let taken: Vec<_> = bodies.iter().map(|(name, _)| name.as_str()).collect();
            let place = [
                Node::text(unused_name(&member.name, &taken)).keyed("name"),
                Node::square(at).keyed("at"),
                Node::text(template).keyed("template"),
            ];
            let kit = Node::differing_fields(&member.profile(), &role.profile);
            roster(level, side).push(Node::record("", place.into_iter().chain(kit)));
        }
    }

    /// Replaces a side's combatants with the squad. Reserves stay, and so does anyone that a goal
    /// or house rule names.
    pub fn take_over(&self, document: &mut Node, side: &str) -> Result<(), String> {
        let (level, problems) = Level::read(document);
        if !problems.is_empty() {
            // The problems will be reported when the level is next read.
            return Ok(());
        }
        let side = level.find_side(side)?;
        let goals = document
            .list("sides")
            .iter()
            .flat_map(|side| side.list("goals"));
        let scenario: Vec<_> = goals.chain(document.list("house_rules")).collect();
        let is_needed = |who| {
            let combatant = level.combatant(who);
            combatant.is_reserve() || scenario.iter().any(|part| mentions(part, &combatant.name))
        };
        let leaving: Vec<_> = level
            .members(side)
            .filter(|&who| !is_needed(who))
            .map(|who| level.combatant(who))
            .collect();
        let vacated: Vec<_> = leaving.iter().map(|combatant| combatant.start).collect();
        let squares = starting_squares(&level, side, &vacated);
        if squares.len() < self.members.len() {
            return Err(format!(
                "{} has room for only {} of {}",
                level.side(side).name,
                squares.len(),
                self.name
            ));
        }
        roster(document, side)
            .retain(|node| leaving.iter().all(|gone| gone.name != node.text_of("name")));
        self.enlist(document, side, &squares);
        Ok(())
    }
}

fn roster(level: &mut Node, side: SideId) -> &mut Vec<Node> {
    let side = &mut level.entry("sides", Shape::List).items[side.index()];
    &mut side.entry("combatants", Shape::List).items
}

/// Keeps the level's own entry if it has one, so that a designer can alter a role or a perk.
fn add_if_absent(level: &mut Node, section: &str, entry: Node) {
    let entries = level.entry(section, Shape::Map);
    if entries.get(&entry.key).is_none() {
        entries.items.push(entry);
    }
}

/// Returns starting squares, best first: the vacated ones, then free floor in the side's deployment
/// area, then the nearest other floor.
fn starting_squares(level: &Level, side: SideId, vacated: &[Square]) -> Vec<Square> {
    let map = &level.map;
    let starts = level.members(side).map(|who| level.combatant(who).start);
    let is_clear = |square: Square| level.objects.iter().all(|object| object.start != square);
    let walks = map.walking_costs_to(level.rules.walk_costs(), starts, |square, _| {
        is_clear(square)
    });
    let is_goal = |square| {
        level
            .goals()
            .any(|(_, goal)| goal.area().is_some_and(|area| area.contains(square)))
    };
    let mut free: Vec<_> = map
        .squares()
        .filter(|&square| walks[map.index(square)] < u16::MAX)
        .collect();
    free.retain(|&square| level.is_vacant(square));
    let area = level.side(side).deployment;
    free.sort_by_cached_key(|&square| {
        let is_outside = area.is_some_and(|area| !area.contains(square));
        (
            is_outside,
            is_goal(square),
            map.at(square) == Terrain::Crate,
            walks[map.index(square)],
        )
    });
    [vacated, &free].concat()
}
