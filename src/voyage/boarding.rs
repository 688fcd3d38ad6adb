//! Chooses the next ship to board, and builds the level for its battle.

use std::ops::RangeInclusive;

use super::crew::CREW_SIDE;
use super::finale::finale_document;
use super::{Chart, CrewMember, Stage, Stop, Voyage};
use crate::battle::Seat;
use crate::generate::{FairnessStandard, Options, SideOptions, Size};
use crate::level::squad::{PRICES, unused_name};
use crate::level::{CombatantId, Level, Node, Shape, SideId, SideSet, Squad, sheet};
use crate::rules::DiceRoller;

impl Voyage {
    pub fn open_lanes(&self) -> RangeInclusive<usize> {
        let here = self
            .course
            .last()
            .map_or(Chart::MIDDLE_LANE, |visit| visit.lane);
        self.chart.lanes_from(here, self.leg())
    }

    /// Returns the ship in one lane of the next leg, or `None` if the finale is next.
    pub fn stop(&self, lane: usize) -> Option<&Stop> {
        self.chart.legs.get(self.leg()).map(|stops| &stops[lane])
    }

    /// Returns the enemy's strength on a leg, as a percentage of what the script gives.
    fn threat(&self, leg: usize) -> i32 {
        let alarm = if leg == self.leg() { self.alarm } else { 0 };
        self.script.terms(self.difficulty).threat * (100 + alarm) / 100
    }

    pub fn enemy_points(&self, leg: usize, lane: usize) -> i32 {
        self.script.legs[leg] * self.chart.legs[leg][lane].risk.percent() / 100 * self.threat(leg)
            / 100
    }

    pub fn board(&mut self, lane: usize) {
        if self.is_in_port() && self.open_lanes().contains(&lane) {
            self.stage = Stage::Aboard { lane, save: None };
        }
    }

    /// Returns the seed of the next battle. It does not advance the dice, so leaving a battle and
    /// coming back cannot change it.
    pub fn battle_seed(&self) -> u64 {
        self.dice.clone().seed() % 1_000_000
    }

    /// Builds the level that the party would fight on in one lane of the next leg.
    pub fn level(&self, lane: usize) -> Result<Level, String> {
        let party = Squad {
            name: self.name.clone(),
            about: String::new(),
            members: self.party().map(CrewMember::wounded_member).collect(),
        };
        let mut document = match self.stop(lane) {
            Some(stop) => self.ship(stop, party, self.enemy_points(self.leg(), lane))?,
            None => finale_document(self.script.finale.clone(), &party, self.threat(self.leg()))?,
        };
        if self.is_split() {
            split(
                &mut document,
                &self.party().map(|hand| hand.is_seconds).collect::<Vec<_>>(),
            );
        }
        self.weaken_the_injured(&mut document);
        let (level, problems) = Level::read(&document);
        match problems.first() {
            Some(problem) => Err(format!(
                "This crew does not fit {}: {}",
                level.header.name, problem.cause
            )),
            None => Ok(level),
        }
    }

    /// Applies each crew member's injuries to its combatant's entry in the level's document.
    fn weaken_the_injured(&self, document: &mut Node) {
        if self.party().all(|hand| hand.injuries.is_empty()) {
            return;
        }
        let (level, problems) = Level::read(document);
        if !problems.is_empty() {
            return;
        }
        let entries = sheet::combatants(document);
        for (place, hand) in self.crew.iter().enumerate() {
            let Some(who) = self.combatant(&level, place) else {
                continue;
            };
            let whole = &level.combatant(who).profile;
            let mut injured = whole.clone();
            hand.injuries
                .iter()
                .for_each(|injury| injury.apply(&mut injured));
            if let Some(entry) = entries[who.index()].1.node_mut(document) {
                Node::differing_fields(&injured, whole)
                    .into_iter()
                    .for_each(|field| entry.put(field));
            }
        }
    }

    fn ship(&self, stop: &Stop, party: Squad, points: i32) -> Result<Node, String> {
        // The enemies get fresh names, so that the same people do not turn up twice.
        let rivals = (stop.rivals.scaled_to(points, &PRICES))
            .with_fresh_names(&mut DiceRoller::new(stop.seed), &mut self.names());
        let side = |team, squad| SideOptions {
            squad: Some(squad),
            ..SideOptions::of_team(team)
        };
        let options = Options {
            size: if self.leg() < self.chart.legs.len() / 3 {
                Size::Small
            } else {
                Size::Medium
            },
            theme: Some(stop.theme),
            mission: Some(stop.mission),
            name: Some(stop.name.clone()),
            sides: vec![side(1, party), side(2, rivals)],
            ..Options::usual(stop.seed)
        };
        let approved = options.specification().approve(FairnessStandard::Voyage);
        let ship = approved.map_err(|fault| format!("{} cannot be boarded: {fault}", stop.name))?;
        Ok(ship.draft.boarded(&options.sides, options.fog).document)
    }

    /// Returns whether both players have a crew member in the boarding party.
    fn is_split(&self) -> bool {
        self.party().any(|hand| hand.is_seconds) && self.party().any(|hand| !hand.is_seconds)
    }

    fn side_of(&self, hand: &CrewMember) -> SideId {
        SideId(CREW_SIDE.0 + u8::from(hand.is_seconds && self.is_split()))
    }

    /// Returns the player of each side. `crew` plays the crew's sides, and `tactical` plays the rest.
    pub fn seats(&self, level: &Level, crew: Seat) -> Vec<Seat> {
        let seat = |side| match self.party().any(|hand| self.side_of(hand) == side) {
            true => crew,
            false => Seat::Tactical,
        };
        level.side_ids().map(seat).collect()
    }

    /// Finds a crew member's combatant in this leg's level. The boarding party are the last combatants of their sides.
    pub(super) fn combatant(&self, level: &Level, hand: usize) -> Option<CombatantId> {
        let side = self.side_of(self.crew.get(hand).filter(|hand| !hand.is_resting)?);
        let later = self.crew[hand + 1..]
            .iter()
            .filter(|other| !other.is_resting && self.side_of(other) == side);
        let members: Vec<_> = level.members(side).collect();
        members.into_iter().nth_back(later.count())
    }

    pub(super) fn is_victory(level: &Level, winners: SideSet) -> bool {
        !(winners & level.team(CREW_SIDE)).is_empty()
    }
}

/// Moves some of the party to a new side that has the same team, goals and deployment area.
fn split(document: &mut Node, is_moved: &[bool]) {
    let sides = &mut document.entry("sides", Shape::List).items;
    let names: Vec<_> = sides.iter().map(|side| side.text_of("name")).collect();
    let name = unused_name(names[CREW_SIDE.index()], &names);
    let first = &mut sides[CREW_SIDE.index()];
    if first
        .get("team")
        .is_none_or(|team| team.shape != Shape::Text)
    {
        first.put(Node::text("The crew").keyed("team"));
    }
    let roster = &mut first.entry("combatants", Shape::List).items;
    let party = roster.split_off(roster.len() - is_moved.len());
    let (moved, kept): (Vec<_>, Vec<_>) = party
        .into_iter()
        .zip(is_moved)
        .partition(|(_, is_moved)| **is_moved);
    roster.extend(kept.into_iter().map(|(node, _)| node));
    let mut second = first.clone();
    second.put(Node::text(name).keyed("name"));
    second.put(Node::list_of(moved.into_iter().map(|(node, _)| node)).keyed("combatants"));
    sides.insert(CREW_SIDE.index() + 1, second);
}
