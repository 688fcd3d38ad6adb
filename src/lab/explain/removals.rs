//! Lists the parts that can be removed from a level, one at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ai::{Abstention, Tactic};
use crate::battle::{DeedKind, Seat};
use crate::lab::LevelSetup;
use crate::lab::results::RemovalKind;
use crate::lab::tally::Tally;
use crate::level::sheet::Subject;
use crate::level::{Level, Node, Shape, SideId, WeaponId};

enum Change {
    Level(Box<dyn Fn(&mut Node) + Sync>),
    Abstain(Tactic),
    Recruit,
}

pub struct Removal {
    pub kind: RemovalKind,
    pub name: String,
    /// The removal is measured by its effect on this side's win rate.
    pub side: SideId,
    change: Change,
}

impl Removal {
    /// Returns the version with this part removed, or the reason why that is impossible. `document`
    /// is the base level with every field written out.
    pub fn apply_to(&self, base: &LevelSetup, document: &Node) -> Result<LevelSetup, String> {
        let mut version = base.clone();
        match &self.change {
            Change::Abstain(tactic) => {
                version.abstention = Some(Abstention {
                    side: self.side,
                    from: *tactic,
                });
            }
            Change::Recruit => {
                for side in base.level.team(self.side).iter() {
                    version.seats[side.index()] = Seat::Recruit;
                }
            }
            Change::Level(edit) => {
                let mut document = document.clone();
                edit(&mut document);
                let (level, problems) = Level::read(&document);
                if let Some(problem) = problems.first() {
                    return Err(problem.cause.clone());
                }
                version.level = Arc::new(level);
            }
        }
        Ok(version)
    }
}

/// Lists every removal to try. Deeds that a side never did and house rules that are switched off are left out.
pub fn list(base: &LevelSetup, tally: &Tally) -> Vec<Removal> {
    let level = &*base.level;
    // Neutral combatants and house rules belong to no contending side, so their effect is measured on these teams.
    let reported_teams = &level.reported_teams()[..];
    let mut removals = Vec::new();
    let mut add = |kind, name: &str, side, change| {
        removals.push(Removal {
            kind,
            name: name.into(),
            side,
            change,
        });
    };
    for side in level.side_ids() {
        let own = [side];
        let measured = if level.is_neutral(side) {
            reported_teams
        } else {
            &own
        };
        for (place, who) in level.members(side).enumerate() {
            for &measured in measured {
                add(
                    RemovalKind::Combatant,
                    level.name_of(who),
                    measured,
                    remove_combatant(side, place),
                );
            }
        }
    }
    for side in level.contenders().iter() {
        let carried = level
            .members(side)
            .flat_map(|who| &level.combatant(who).carried);
        let weapons: BTreeSet<_> = carried.map(|carried| carried.weapon).collect();
        for weapon in weapons
            .into_iter()
            .filter(|&weapon| weapon != WeaponId::UNARMED)
        {
            add(
                RemovalKind::Weapon,
                &level.weapon(weapon).name,
                side,
                remove_weapon(level, side, weapon),
            );
        }
        let was_done = |deed: &DeedKind| tally.deeds[side.index()][*deed as usize] > 0;
        let deeds = DeedKind::ALL
            .iter()
            .copied()
            .filter(was_done)
            .map(Tactic::Deed);
        let of_momentum = [Tactic::Moving, Tactic::JetsAndLooseObjects];
        for tactic in deeds.chain(of_momentum.into_iter().filter(|_| level.rules.jets)) {
            add(
                RemovalKind::Deed,
                tactic.label(),
                side,
                Change::Abstain(tactic),
            );
        }
    }
    for (id, rule) in level.house_rules.enabled_rules() {
        for &side in reported_teams {
            add(
                RemovalKind::HouseRule,
                &rule.name,
                side,
                disable_rule(id.index()),
            );
        }
    }
    for side in level.captains() {
        if !matches!(base.seats[side.index()], Seat::Recruit | Seat::Random) {
            add(
                RemovalKind::Skill,
                base.seats[side.index()].name(),
                side,
                Change::Recruit,
            );
        }
    }
    removals
}

fn members(document: &mut Node, side: SideId) -> &mut Vec<Node> {
    let side = &mut document.entry("sides", Shape::List).items[side.index()];
    &mut side.entry("combatants", Shape::List).items
}

fn remove_combatant(side: SideId, place: usize) -> Change {
    Change::Level(Box::new(move |document| {
        drop(members(document, side).remove(place))
    }))
}

fn remove_weapon(level: &Level, side: SideId, weapon: WeaponId) -> Change {
    let id = level.weapon(weapon).id.clone();
    let lists: &[&str] = match level.weapon(weapon).grenade() {
        Some(_) => &["grenades"],
        None => &["weapons", "katas"],
    };
    Change::Level(Box::new(move |document| {
        for combatant in members(document, side) {
            for list in lists {
                combatant
                    .entry(list, Shape::List)
                    .items
                    .retain(|held| held.text != id);
            }
        }
    }))
}

fn disable_rule(rule: usize) -> Change {
    Change::Level(Box::new(move |document| {
        if let Some(rule) = Subject::HouseRule(rule).node_mut(document) {
            rule.put(Node::scalar(Shape::Word, false).keyed("enabled"));
        }
    }))
}
