//! A rectangle of a level that has been copied, to be pasted elsewhere.

use super::edits;
use crate::grid::{Area, Map, Offset, Square, Terrain};
use crate::level::sheet::{self, Subject};
use crate::level::squad::unused_name;
use crate::level::{Node, Shape, Zone};
use crate::rules::Decimal;

/// A region's terrain, gravity zones, objects and combatants, each at the position that it had in the level.
pub struct Region {
    area: Area,
    terrain: Vec<(Square, Terrain)>,
    zones: Vec<(String, Area, Decimal)>,
    /// Each body's side if it is a combatant, its square and its node.
    bodies: Vec<(Option<usize>, Square, Node)>,
}

fn bodies(level: &Node) -> Vec<(String, Subject)> {
    [sheet::objects(level), sheet::combatants(level)].concat()
}

impl Region {
    pub fn copy(level: &Node, map: &Map, zones: &[Zone], area: Area) -> Self {
        let body = |(_, subject): (String, Subject)| {
            let mut node = subject.node(level)?.clone().without_origins();
            node.visit_mut(&mut |node| node.comments = Default::default());
            let at = sheet::square(node.get("at")?).filter(|&at| area.contains(at))?;
            let side = if let Subject::Combatant(side, _) = subject {
                Some(side)
            } else {
                None
            };
            Some((side, at, node))
        };
        let overlaps = |zone: &&Zone| area.squares().any(|square| zone.area.contains(square));
        Self {
            area,
            terrain: area
                .squares()
                .map(|square| (square, map.at(square)))
                .collect(),
            zones: (zones.iter().filter(overlaps))
                .map(|zone| (zone.name.clone(), zone.area.within(area), zone.g))
                .collect(),
            bodies: bodies(level).into_iter().filter_map(body).collect(),
        }
    }

    /// Returns the squares that the region would cover with its north-west corner here.
    pub fn area_at(&self, corner: Square) -> Area {
        shifted(self.area, corner - self.area.from)
    }

    /// Pastes the region, replacing whatever was there. Any part that would lie off the map is left out.
    pub fn paste(&self, level: &mut Node, map: &Map, corner: Square) {
        let shift = corner - self.area.from;
        edits::paint_each(
            level,
            map,
            self.terrain
                .iter()
                .map(|&(square, terrain)| (square + shift, terrain)),
        );
        for square in self.area_at(corner).within(map.area()).squares() {
            while let Some(body) = edits::body_at(level, square) {
                edits::remove(level, &body);
            }
        }
        for (name, area, g) in &self.zones {
            let area = shifted(*area, shift);
            if map.contains(area.from) {
                let zones = &mut level.entry("gravity_zones", Shape::List).items;
                let taken: Vec<_> = zones.iter().map(|zone| zone.text_of("name")).collect();
                let name = unused_name(name, &taken);
                zones.push(
                    Zone {
                        name,
                        area: area.within(map.area()),
                        g: *g,
                    }
                    .to_node(),
                );
            }
        }
        for (side, at, node) in self
            .bodies
            .iter()
            .filter(|(_, at, _)| map.contains(*at + shift))
        {
            let mut node = node.clone();
            node.put(Node::square(*at + shift).keyed("at"));
            if node.get("name").is_some() {
                let known = bodies(level);
                let taken: Vec<_> = known.iter().map(|(name, _)| name.as_str()).collect();
                node.put(Node::text(unused_name(node.text_of("name"), &taken)).keyed("name"));
            }
            let list = match side {
                Some(side) => Subject::Side(*side)
                    .node_mut(level)
                    .map(|side| side.entry("combatants", Shape::List)),
                None => Some(level.entry("objects", Shape::List)),
            };
            if let Some(list) = list {
                list.items.push(node);
            }
        }
    }
}

fn shifted(area: Area, shift: Offset) -> Area {
    Area {
        from: area.from + shift,
        to: area.to + shift,
    }
}
