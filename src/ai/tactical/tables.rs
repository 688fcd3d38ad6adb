//! What places, postures and armour do to attacks, found by asking the rules about them.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::bends::OF_ATTACKS;
use super::kit::{ByRange, Explosive, Kit, Technique};
use super::weights::BRINK_SQUARES;
use super::yields::{Bite, YieldTable, Yields};
use crate::battle::mechanics::gravity::Drift;
use crate::battle::mechanics::wounds::Health;
use crate::battle::{Attack, Board, Engagement, Fighter, Mode, Stop, Surroundings, View};
use crate::grid::{Offset, Square, Terrain};
use crate::level::formula::Guard;
use crate::level::{ArmId, CombatantId};
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::Unadjusted;
use crate::rules::{Decimal, Number};

/// The distance that stands for "not adjacent".
pub const APART: i32 = 2;

/// What a target's place adds to attacks on it.
#[derive(Clone, Copy)]
pub struct Exposure {
    pub open: i32,
    pub covered: i32,
    pub adjacent: i32,
}

impl Exposure {
    #[inline(always)]
    pub fn at(self, distance: i32, has_cover: bool) -> i32 {
        let apart = if has_cover { self.covered } else { self.open };
        if distance <= 1 { self.adjacent } else { apart }
    }
}

/// What someone's body, wounds and drift add to the totals in a kit's tables.
#[derive(Clone, Copy)]
pub struct Condition {
    pub attacking: i32,
    pub attacked: i32,
    /// What it was worked out for.
    health: Health,
    drift: Drift,
}

/// What matters about one square.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Its place among the board's gravities.
    pub gravity: u8,
    pub ground: Ground,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Plain,
    Dark,
    /// A push from here could end in the void, or against a pane.
    Brink,
}

pub struct Tables {
    /// The board that the spots are of.
    pub board: Board,
    /// Attacks are worked out on this, so that they are the same whenever in a battle that happens.
    pub opening: View,
    pub yields: Yields,
    /// By square.
    pub spots: Vec<Spot>,
    pub has_void: bool,
    /// Whether anyone could be without speed.
    pub may_have_fixtures: bool,
    pub has_standard_rules: bool,
    pub has_physics: bool,
    /// Whether house rules change what attacks are worth, and whether that can depend on where anyone stands.
    pub is_bent: bool,
    pub is_bent_by_place: bool,
    /// One for each of those rules that depends on the situation.
    pub guards: Vec<Option<Guard>>,
    /// Whether only the situation can call for more than a usual bend.
    pub is_seldom_bent: bool,
    /// Whether they may have made a deed strong that is not weighed when there is a fair alternative.
    pub must_weigh_all: bool,
    pub gravities: Vec<Decimal>,
    /// No armour first, and then each kind that is worn.
    pub armours: Vec<Protection>,
    /// What a dark square adds to attacks on whoever is on it.
    pub darkness: i32,
    /// Of a target that stands, and of one that is prone.
    exposures: [Exposure; 2],
    /// By combatant: its armour's place in `armours`.
    worn: Vec<usize>,
    kits: Vec<OnceCell<Kit>>,
    /// By combatant: the last that was asked for.
    conditions: Vec<Cell<Option<Condition>>>,
}

fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let known = list.iter().position(|known| *known == item);
    known.unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// What a place and posture add to a punch at one's own twin, beyond standing as far off in the open.
fn probe(opening: &View, prone: bool, surroundings: Surroundings) -> i32 {
    let attacker = &opening[CombatantId(0)];
    let attack = Attack::new(attacker.id(), attacker.id(), ArmId::UNARMED, Mode::Strike);
    let total = |target: &Fighter, surroundings| {
        let attempt = Engagement::new(&attack, attacker, target).attempt(surroundings);
        opening.modifiers(&attempt).total()
    };
    let mut target = *attacker;
    target.posture.prone = prone;
    let open = Surroundings::open(opening, surroundings.distance);
    total(&target, surroundings) - total(attacker, open)
}

/// The total of a punch from a little way off, in the open.
pub fn punch(opening: &View, attacker: &Fighter, target: &Fighter) -> i32 {
    let attack = Attack::new(attacker.id(), target.id(), ArmId::UNARMED, Mode::Strike);
    let open = Surroundings::open(opening, APART);
    opening
        .modifiers(&Engagement::new(&attack, attacker, target).attempt(open))
        .total()
}

fn ground_at(board: &Board, square: Square) -> Ground {
    let is_lost = |&step: &Offset| {
        let slide = board.slide_on(board.map().deck(), square, step * BRINK_SQUARES, |_| false);
        slide.stop == Some(Stop::Void)
    };
    if board.map().deck().at(square) == Terrain::Dark {
        Ground::Dark
    } else if board.is_weightless(square) && Offset::COMPASS.iter().any(is_lost) {
        Ground::Brink
    } else {
        Ground::Plain
    }
}

impl Tables {
    pub fn new(view: &View, yields: Yields) -> Self {
        let board = view.board();
        let opening = view.at_opening();

        let mut gravities = Vec::new();
        let spot = |square| Spot {
            gravity: place_in(&mut gravities, board.gravity(square)) as u8,
            ground: ground_at(board, square),
        };
        let spots = view.map().squares().map(spot).collect();

        let mut armours = vec![Protection::default()];
        let wearers = view.level().combatants.iter();
        let worn = wearers
            .map(|wearer| place_in(&mut armours, Protection::new(wearer.armour.as_ref(), 1)))
            .collect();

        let apart = Surroundings::open(view, APART);
        let covered = Surroundings {
            cover: true,
            ..apart
        };
        let dark = Surroundings {
            dark: true,
            ..apart
        };
        let exposures = [false, true].map(|prone| Exposure {
            open: probe(&opening, prone, apart),
            covered: probe(&opening, prone, covered),
            adjacent: probe(&opening, prone, Surroundings::open(view, 1)),
        });
        let house_rules = &view.level().house_rules;
        let reads = house_rules.reads(&OF_ATTACKS);
        Self {
            board: board.clone(),
            is_bent: house_rules.changes_any(&OF_ATTACKS),
            is_bent_by_place: reads.place,
            guards: OF_ATTACKS
                .iter()
                .flat_map(|&number| house_rules.changes(number))
                .filter(|change| change.reads.situation)
                .map(|change| change.guard)
                .collect(),
            is_seldom_bent: !house_rules.changes_any(&[Number::Stun])
                && house_rules
                    .changes(Number::Needed)
                    .iter()
                    .all(|change| change.reads.situation),
            must_weigh_all: reads.mode
                || reads.aim
                || house_rules.changes_any(&[
                    Number::Stun,
                    Number::Push,
                    Number::Nerve,
                    Number::Resist,
                ]),
            may_have_fixtures: !view.has_standard_rules()
                || opening.fighters().any(|fighter| {
                    house_rules.least(Number::Speed, opening.combatant(fighter).profile.speed) == 0
                }),
            has_standard_rules: view.has_standard_rules(),
            has_physics: view.level().has_physics(),
            has_void: view
                .map()
                .squares()
                .any(|at| view.map().deck().at(at) == Terrain::Void),
            darkness: probe(&opening, false, dark),
            kits: opening.fighters().map(|_| OnceCell::new()).collect(),
            conditions: opening.fighters().map(|_| Cell::new(None)).collect(),
            opening,
            yields,
            spots,
            gravities,
            armours,
            exposures,
            worn,
        }
    }

    pub fn exposure(&self, is_prone: bool) -> Exposure {
        self.exposures[usize::from(is_prone)]
    }

    /// Whom conditions are measured against. Anyone would do.
    pub fn yardstick(&self) -> &Fighter {
        &self.opening[CombatantId(0)]
    }

    #[inline]
    pub fn condition(&self, fighter: &Fighter) -> Condition {
        match self.conditions[fighter.id().index()].get() {
            Some(known) if known.health == fighter.health && known.drift == fighter.drift => known,
            _ => self.find_condition(fighter),
        }
    }

    #[cold]
    fn find_condition(&self, fighter: &Fighter) -> Condition {
        let Fighter { health, drift, .. } = *fighter;
        let now = Fighter {
            health,
            drift,
            ..self.opening[fighter.id()]
        };
        let condition = Condition {
            attacking: punch(&self.opening, &now, self.yardstick())
                - self.kit(fighter.id()).baseline,
            attacked: punch(&self.opening, self.yardstick(), &now),
            health,
            drift,
        };
        self.conditions[fighter.id().index()].set(Some(condition));
        condition
    }

    #[inline]
    pub fn kit(&self, who: CombatantId) -> &Kit {
        self.kits[who.index()].get_or_init(|| Kit::new(self, who))
    }

    /// Of all who begin with the armour that this one has now, the one with most hit points.
    pub fn toughest_like(&self, wearer: &Fighter) -> Fighter {
        let armour = self.armour_of(wearer);
        // Anyone's can be wrecked.
        let alike = self
            .opening
            .fighters()
            .filter(|other| armour == 0 || self.armour_of(other) == armour);
        let mut toughest = *alike.max_by_key(|other| other.health.hp).unwrap_or(wearer);
        if armour == 0 {
            toughest.health.integrity = 0;
        }
        toughest
    }

    pub fn armour_of(&self, target: &Fighter) -> usize {
        if target.health.integrity > 0 {
            self.worn[target.id().index()]
        } else {
            0
        }
    }

    #[inline]
    pub fn yields_of<'a>(
        &self,
        technique: &'a Technique,
        target: &Fighter,
    ) -> &'a ByRange<Arc<YieldTable>> {
        self.yields_through(technique, self.armour_of(target))
    }

    /// `armour` is a place in `armours`.
    #[inline]
    pub fn yields_through<'a>(
        &self,
        technique: &'a Technique,
        armour: usize,
    ) -> &'a ByRange<Arc<YieldTable>> {
        technique.tables[armour].get_or_init(|| {
            let table = |volley| self.yields.table(volley, self.armours[armour]);
            technique.volleys.map(table)
        })
    }

    pub fn bite_of(&self, explosive: &Explosive, harm: &Harm, target: &Fighter) -> Bite {
        let armour = self.armour_of(target);
        let rules = self.opening.rules();
        *explosive.bites[armour]
            .get_or_init(|| Bite::new(rules, harm, self.armours[armour], &Unadjusted))
    }
}
