//! A whole ship, and the level that it makes with squads aboard.

use super::berths;
use super::deck::Deck;
use super::furniture::{Furniture, furnish};
use super::lore::{self, Purpose};
use super::mission::{Mission, Orders};
use super::plan::{Plan, RoomKind};
use super::{Size, hull, openings};
use crate::grid::{Area, Square};
use crate::level::squad::unused_name;
use crate::level::{Format, Node, Shape, SideId, Squad, Theme, Zone};
use crate::rules::{Decimal, Roller};

/// What stays the same while one ship after another is drawn for a seed.
#[derive(Clone)]
pub struct Commission {
    pub name: String,
    pub story: String,
    pub size: Size,
    pub theme: Theme,
    pub mission: Mission,
    /// How many sides each team has.
    pub teams: Vec<usize>,
}

/// A side, ready to come aboard.
pub struct Party<'a> {
    pub name: &'a str,
    /// Counted from 0, with none left out.
    pub team: usize,
    pub squad: &'a Squad,
}

struct Berth {
    area: Area,
    squares: Vec<Square>,
}

pub struct Ship {
    commission: Commission,
    plan: Plan,
    /// By room.
    purposes: Vec<&'static Purpose>,
    deck: Deck,
    /// By team.
    berths: Vec<Berth>,
    orders: Orders,
}

/// Otherwise a battle opens with poor shots from one end of the ship to the other.
fn are_out_of_sight(deck: &Deck, berths: &[Berth]) -> bool {
    const USUAL_SQUAD: usize = 5;
    let map = deck.map().with_terrain(&deck.shut_doors());
    let [aft, fore] = [0, 1].map(|team| &berths[team].squares[..USUAL_SQUAD]);
    aft.iter()
        .all(|&a| fore.iter().all(|&b| !map.in_sight(a, b)))
}

impl Ship {
    /// A usual ship for two sides, which has not been played.
    pub fn unchecked(dice: &mut Roller, mission: Mission) -> Self {
        let theme = *dice.pick(Theme::ALL);
        let commission = Commission {
            name: lore::ship_name(dice, theme),
            story: String::new(),
            size: Size::Medium,
            theme,
            mission,
            teams: vec![1, 1],
        };
        Self::draw(dice, &commission)
    }

    pub(super) fn draw(dice: &mut Roller, commission: &Commission) -> Self {
        loop {
            if let Some(ship) = Self::try_drawing(dice, commission) {
                return ship;
            }
        }
    }

    /// `None` if some part is cut off from the rest, or something is missing.
    fn try_drawing(dice: &mut Roller, commission: &Commission) -> Option<Self> {
        /// So that even a full squad has a choice of where to stand.
        const SPARE_SQUARES: usize = 3;
        let &Commission {
            size,
            theme,
            mission,
            ..
        } = commission;
        let plan = Plan::new(dice, size, theme, commission.teams.len() > 2);
        let centre = plan.centre();
        let purposes = lore::purposes(dice, theme, plan.rooms.iter().map(|room| room.kind));
        let mut deck = Deck::new(&plan);
        openings::cut(dice, &mut deck, &plan);
        hull::add_engines(dice, &mut deck, &plan, theme);
        hull::fill_cracks(&mut deck);
        for (room, purpose) in plan.rooms.iter().zip(&purposes) {
            hull::face(dice, &mut deck, room, purpose.hull);
        }
        if theme == Theme::Derelict {
            hull::wreck(dice, &mut deck, &plan);
        }
        let areas = &berths::areas(&plan)[..commission.teams.len()];
        let orders = Orders::set(dice, &mut deck, mission, centre, areas)?;
        for (room, purpose) in plan.rooms.iter().zip(&purposes) {
            // Nobody should start beside a bomb.
            let is_berth = areas.iter().any(|area| area.contains(room.area.from));
            for &furniture in purpose
                .furniture
                .iter()
                .filter(|&&it| !is_berth || it != Furniture::Tanks)
            {
                furnish(dice, &mut deck, room, furniture);
            }
        }
        let mut berths: Vec<Berth> = Vec::new();
        for (&area, sides) in areas.iter().zip(&commission.teams) {
            let floor = sides * Squad::MAX_MEMBERS + SPARE_SQUARES;
            let area = berths::widened(&deck, area, centre, floor);
            let squares = berths::starting_squares(&deck, area, centre);
            let is_apart = berths
                .iter()
                .all(|other| other.area.within(area).squares().next().is_none());
            (squares.len() >= floor && is_apart).then_some(())?;
            berths.push(Berth { area, squares });
        }
        let has_everything = purposes.iter().any(|purpose| purpose.g > 0)
            && ["Door", "Pane", "Cargo"].iter().all(|kind| deck.has(kind));
        (has_everything && deck.is_all_joined() && are_out_of_sight(&deck, &berths)).then(|| Self {
            commission: commission.clone(),
            plan,
            purposes,
            deck,
            berths,
            orders,
        })
    }

    pub fn level(&self, parties: &[Party], fog: bool) -> Node {
        let Commission {
            name, story, theme, ..
        } = &self.commission;
        let rules = "(impact_push: true, collisions: true, jets: true, most_kick_penalty: 20, opening_cost: 10)";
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
            Node::parse(rules)
                .expect("it is RON")
                .without_origins()
                .keyed("rules"),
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
        let firsts: Vec<_> = (0..self.berths.len()).map(first_of).collect();
        let teams: Vec<String> = firsts
            .iter()
            .map(|side| side.text_of("name").into())
            .collect();
        let leaders: Vec<String> = firsts
            .iter()
            .map(|side| side.list("combatants")[0].text_of("name").into())
            .collect();
        for (side, party) in sides.iter_mut().zip(parties) {
            if let Some(goal) = self.orders.goal(party.team, &leaders) {
                side.items.insert(1, Node::list_of([goal]).keyed("goals"));
            }
        }
        let orders = self.orders.briefing(&teams, &leaders, self.heart_name());
        level.put(Node::text(format!("{story} {orders}").trim()).keyed("briefing"));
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

    /// With nobody in them yet.
    fn sides(&self, parties: &[Party]) -> Vec<Node> {
        let mut sides: Vec<Node> = Vec::new();
        for party in parties {
            let taken: Vec<_> = sides.iter().map(|side| side.text_of("name")).collect();
            let mut side = Node::record(
                "",
                [Node::text(unused_name(party.name, &taken)).keyed("name")],
            );
            if self.commission.teams[party.team] > 1 {
                side.put(Node::text(format!("Team {}", party.team + 1)).keyed("team"));
            }
            side.put(Node::area(self.berths[party.team].area).keyed("deployment"));
            sides.push(side);
        }
        sides
    }

    /// Each leader stands behind the rest of its squad.
    fn board(&self, level: &mut Node, parties: &[Party]) {
        let mut queues: Vec<_> = self
            .berths
            .iter()
            .map(|berth| berth.squares.iter().copied())
            .collect();
        for (side, party) in (0..).map(SideId).zip(parties) {
            let mut squares: Vec<_> = queues[party.team]
                .by_ref()
                .take(party.squad.members.len())
                .collect();
            squares.reverse();
            let mut squad = party.squad.clone();
            squad.members[0].toughness += self.orders.leader_bonus();
            squad.enlist(level, side, &squares);
        }
    }

    /// One for each room that is more than a way through, so that the board names it.
    fn zones(&self) -> Vec<Zone> {
        let mut zones: Vec<Zone> = Vec::new();
        for (room, purpose) in self.plan.rooms.iter().zip(&self.purposes) {
            if ![RoomKind::Corridor, RoomKind::Gallery].contains(&room.kind) {
                let taken: Vec<_> = zones.iter().map(|zone| zone.name.as_str()).collect();
                zones.push(Zone {
                    name: unused_name(&purpose.name, &taken),
                    area: room.area,
                    g: Decimal::thousandths(100 * purpose.g),
                });
            }
        }
        zones
    }
}
