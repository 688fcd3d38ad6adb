//! Builds a whole ship, and writes it as a level with squads aboard.

use super::deck::Deck;
use super::floor_plan::{FloorPlan, Room, RoomKind};
use super::furniture::{Furniture, furnish};
use super::lore::{self, RoomPurpose};
use super::mission::{Mission, MissionSetup};
use super::spawn_area::SpawnArea;
use super::{Size, hull, openings};
use crate::grid::Terrain;
use crate::level::squad::unused_name;
use crate::level::{Format, Node, Shape, SideId, Squad, Theme, Zone, deck_rules};
use crate::rules::{Decimal, DiceRoller};

/// These parameters are shared by all the ships that are generated for one seed.
#[derive(Clone)]
pub struct ShipParameters {
    pub name: String,
    pub story: String,
    pub size: Size,
    pub theme: Theme,
    pub mission: Mission,
    /// Counts the sides in each team.
    pub teams: Vec<usize>,
}

/// Describes one side that is to be placed aboard a ship.
pub struct SideSetup<'a> {
    pub name: &'a str,
    /// Teams are numbered from 0, with no gaps.
    pub team: usize,
    pub squad: &'a Squad,
}

#[derive(Clone)]
pub struct Ship {
    parameters: ShipParameters,
    plan: FloorPlan,
    /// Each room of the floor plan has its purpose here, at the same index.
    purposes: Vec<&'static RoomPurpose>,
    deck: Deck,
    /// The first team starts in this area.
    spawn_area: SpawnArea,
    setup: MissionSetup,
    /// For each team, this holds the extra hit points that its members get to make up for a worse position.
    pub(super) extra_hp: Vec<i32>,
    /// The hit points of a guarded reactor, if they have been adjusted.
    reactor_hp: Option<i32>,
}

/// Builds the walls, windows and furniture of a whole ship.
fn build(dice: &mut DiceRoller, plan: &FloorPlan, purposes: &[&RoomPurpose], theme: Theme) -> Deck {
    let mut deck = Deck::new(plan);
    // Starting rooms get no windows or tanks, since nobody should start beside a window or a bomb.
    let is_spawn_room = |room: &Room| room.area.from.x == plan.spawn_section().aft;
    let rooms = || plan.rooms.iter().zip(purposes);
    openings::cut(dice, &mut deck, plan);
    hull::fill_cracks(&mut deck);
    for (room, purpose) in rooms().filter(|(room, _)| !is_spawn_room(room)) {
        hull::cut_openings(dice, &mut deck, plan, room, purpose.hull);
    }
    // A three-armed ship gets no holes, since holes in its central room would not affect the teams equally.
    if theme == Theme::Derelict && plan.symmetry.parts() != 3 {
        hull::add_holes(dice, &mut deck, plan);
    }
    for (room, purpose) in rooms() {
        let is_safe =
            |furniture: &&Furniture| !is_spawn_room(room) || **furniture != Furniture::Tanks;
        for &furniture in purpose.furniture.iter().filter(is_safe) {
            furnish(dice, &mut deck, room, furniture);
        }
    }
    deck.repeat_first_part(plan.symmetry);
    for square in plan.symmetry.balancing_wall() {
        deck.set(square, Terrain::Wall);
    }
    if !plan.symmetry.has_arms() {
        hull::add_engines(dice, &mut deck, plan, theme);
        hull::add_nose(&mut deck, plan);
    }
    deck
}

impl Ship {
    /// Generates a medium ship for two sides, without testing it for fairness.
    pub fn unchecked(dice: &mut DiceRoller, mission: Mission) -> Self {
        let theme = *dice.pick(Theme::ALL);
        let parameters = ShipParameters {
            name: lore::ship_name(dice, theme),
            story: String::new(),
            size: Size::Medium,
            theme,
            mission,
            teams: vec![1, 1],
        };
        Self::draw(dice, &parameters)
    }

    pub(super) fn draw(dice: &mut DiceRoller, parameters: &ShipParameters) -> Self {
        loop {
            if let Some(ship) = Self::try_drawing(dice, parameters) {
                return ship;
            }
        }
    }

    /// Makes one attempt at a ship. Returns `None` if part of it is unreachable, or if something
    /// that it needs is missing.
    fn try_drawing(dice: &mut DiceRoller, parameters: &ShipParameters) -> Option<Self> {
        let &ShipParameters {
            size,
            theme,
            mission,
            ref teams,
            ..
        } = parameters;
        let plan = FloorPlan::new(dice, size, theme, teams.len());
        let mut purposes = lore::purposes(dice, theme, plan.rooms.iter().map(|room| room.kind));
        // The two rooms beside the central room are copies of each other, so they share a purpose.
        if let [.., port, starboard] = &mut purposes[..]
            && plan.rooms[plan.rooms.len() - 1].kind != RoomKind::Heart
        {
            *starboard = *port;
        }
        let mut deck = build(dice, &plan, &purposes, theme);
        let most_aboard = teams.iter().max()? * Squad::MAX_MEMBERS;
        let area = SpawnArea::find(&deck, &plan, most_aboard)?.area;
        let setup =
            MissionSetup::place(dice, &mut deck, mission, plan.symmetry, teams.len(), area)?;
        // The starting area is found again, because the mission may have put a console on one of its squares.
        let spawn_area = SpawnArea::find(&deck, &plan, most_aboard)?;
        (deck.has("Cargo") && deck.is_connected()).then(|| Self {
            parameters: parameters.clone(),
            plan,
            purposes,
            deck,
            spawn_area,
            setup,
            reactor_hp: None,
            extra_hp: vec![0; teams.len()],
        })
    }

    /// Returns whether the mission is a siege in which one team guards the reactor against the other.
    pub(super) fn has_a_guard(&self) -> bool {
        self.setup.has_a_guard()
    }

    /// Returns whether every team has an equivalent position and the same task.
    pub(super) fn is_symmetric(&self) -> bool {
        self.parameters.teams.len() != 3 && !self.has_a_guard()
    }

    pub(super) fn reactor_hp(&self) -> Option<i32> {
        self.reactor_hp
    }

    pub(super) fn set_reactor_hp(&mut self, hp: i32) {
        self.reactor_hp = Some(hp);
        self.setup.set_reactor_hp(&mut self.deck, hp);
    }

    pub fn level(&self, parties: &[SideSetup], fog: bool) -> Node {
        let ShipParameters {
            name, story, theme, ..
        } = &self.parameters;
        let fields = [
            Node::number(Format::VERSION).keyed("version"),
            Node::text(name).keyed("name"),
            Node::text("").keyed("briefing"),
            Node::scalar(Shape::Word, theme.word()).keyed("theme"),
            Node::scalar(Shape::Word, fog).keyed("fog"),
            Node::list_of(self.deck.map().rows().map(Node::text)).keyed("map"),
            Node::number(0).keyed("gravity"),
            Node::list_of(self.zones().iter().map(Zone::to_node)).keyed("gravity_zones"),
            Node::list_of(self.deck.objects()).keyed("objects"),
            deck_rules(),
            Node::list_of(self.sides(parties)).keyed("sides"),
        ];
        let mut level = Node::record(Format::Level.word(), fields);
        self.board(&mut level, parties);

        let sides = &mut level.entry("sides", Shape::List).items;
        let first_of = |team| {
            &sides[parties
                .iter()
                .position(|party| party.team == team)
                .unwrap_or_default()]
        };
        let firsts: Vec<_> = (0..self.parameters.teams.len()).map(first_of).collect();
        let teams: Vec<String> = firsts
            .iter()
            .map(|side| side.text_of("name").into())
            .collect();
        let leaders: Vec<String> = firsts
            .iter()
            .map(|side| side.list("combatants")[0].text_of("name").into())
            .collect();
        for (side, party) in sides.iter_mut().zip(parties) {
            if let Some(goal) = self.setup.goal(party.team, &leaders) {
                side.items.insert(1, Node::list_of([goal]).keyed("goals"));
            }
        }
        let task = self.setup.briefing(&teams, &leaders, self.heart_name());
        let mut briefing = format!("{story} {task}");
        for (team, &hp) in teams.iter().zip(&self.extra_hp).filter(|(_, hp)| **hp > 0) {
            let more = crate::wording::count(hp, "more hit point");
            briefing += &format!(" To make up for its place, everyone with {team} has {more}.");
        }
        level.put(Node::text(briefing.trim()).keyed("briefing"));
        level
    }

    fn heart_name(&self) -> &str {
        let heart = self
            .plan
            .rooms
            .iter()
            .position(|room| room.kind == RoomKind::Heart);
        &self.purposes[heart.unwrap_or_default()].name
    }

    /// Makes the level's entry for each side, without any combatants yet.
    fn sides(&self, parties: &[SideSetup]) -> Vec<Node> {
        let mut sides: Vec<Node> = Vec::new();
        for party in parties {
            let taken: Vec<_> = sides.iter().map(|side| side.text_of("name")).collect();
            let mut side = Node::record(
                "",
                [Node::text(unused_name(party.name, &taken)).keyed("name")],
            );
            if parties.iter().filter(|it| it.team == party.team).count() > 1 {
                side.put(Node::text(format!("Team {}", party.team + 1)).keyed("team"));
            }
            let area = self
                .plan
                .symmetry
                .area_in_part(party.team, self.spawn_area.area);
            side.put(Node::area(area).keyed("deployment"));
            sides.push(side);
        }
        sides
    }

    /// Adds each side's squad to the level. Each leader stands behind the rest of its squad.
    fn board(&self, level: &mut Node, parties: &[SideSetup]) {
        let mut queues = vec![self.spawn_area.squares.iter(); self.parameters.teams.len()];
        for (side, party) in (0..).map(SideId).zip(parties) {
            let mut squares: Vec<_> = queues[party.team]
                .by_ref()
                .take(party.squad.members.len())
                .map(|&square| self.plan.symmetry.in_part(party.team, square))
                .collect();
            squares.reverse();
            let mut squad = party.squad.clone();
            squad.members[0].toughness += self.setup.leader_bonus();
            for member in &mut squad.members {
                member.toughness += self.extra_hp[party.team];
            }
            squad.enlist(level, side, &squares);
        }
    }

    /// Makes a gravity zone for every room except corridors and galleries, so that the board shows the room's name.
    fn zones(&self) -> Vec<Zone> {
        let symmetry = self.plan.symmetry;
        let mut zones: Vec<Zone> = Vec::new();
        for (room, purpose) in self.plan.rooms.iter().zip(&self.purposes) {
            if [RoomKind::Corridor, RoomKind::Gallery].contains(&room.kind) {
                continue;
            }
            let is_amidships = room.area.to.x > symmetry.centre.x;
            let copies = if is_amidships { 1 } else { symmetry.parts() };
            for (part, place) in symmetry.names().iter().enumerate().take(copies) {
                let name = match room.kind {
                    RoomKind::End if part > 0 => purpose.name_at_bow.clone(),
                    kind if kind == RoomKind::End || is_amidships => purpose.name.clone(),
                    _ => format!("{place} {}", purpose.name.to_lowercase()),
                };
                let taken: Vec<_> = zones.iter().map(|zone| zone.name.as_str()).collect();
                zones.push(Zone {
                    name: unused_name(&name, &taken),
                    area: symmetry.area_in_part(part, room.area),
                    g: Decimal::thousandths(100 * purpose.g),
                });
            }
        }
        zones
    }
}
