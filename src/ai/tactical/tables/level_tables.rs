//! Tabulates how squares, postures and armour affect attacks, by asking the rules about them.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use super::attack_option::{AttackOption, ByRange};
use super::combatant_info::{CombatantInfo, Explosive};
use super::damage::{DamagePerHit, DamageTable, DamageTableCache};
use super::house_rule_adjustment::{ATTACK_EVENTS, ATTACK_NUMBERS};
use super::modifiers::{NOT_ADJACENT, position_modifier, reference_combatant, unarmed_total};
use super::rule_index::RuleIndex;
use crate::ai::routes::{CostField, MaxStepCost};
use crate::ai::tactical::weights::NEAR_VOID_SQUARES;
use crate::ai::tolls::{TollRoutes, Tolls};
use crate::battle::Drift;
use crate::battle::Health;
use crate::battle::{Board, CombatantState, Stop, Surroundings, View};
use crate::grid::Area;
use crate::grid::{Offset, Square, Terrain};
use crate::level::CombatantId;
use crate::level::WeaponId;
use crate::level::formula::Guard;
use crate::rules::armour::{DamageSpec, Protection};
use crate::rules::attack::NoAdjustment;
use crate::rules::{Decimal, Number};

/// The modifiers that a target's position adds to attacks on it.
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

/// The modifiers that a combatant's body, wounds and drift add to the tabled attack totals.
#[derive(Clone, Copy)]
pub struct Condition {
    pub attacking: i32,
    pub attacked: i32,
    /// The modifiers were computed for this health and this drift.
    health: Health,
    drift: Drift,
}

/// The facts about one square that affect its score.
#[derive(Clone, Copy)]
pub struct SquareInfo {
    /// This is an index into the list of the board's gravities.
    pub gravity: u8,
    pub ground: Ground,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Plain,
    Dark,
    /// A push from this square could end in the void, or against a pane.
    NearVoid,
}

/// The tables that stay valid when the board or anyone's weapons change. Clones share them.
#[derive(Clone)]
pub struct LastingTables {
    damage: DamageTableCache,
    rules: Arc<RuleIndex>,
}

impl LastingTables {
    pub fn new(view: &View) -> Self {
        Self {
            damage: DamageTableCache::new(view.rules()),
            rules: RuleIndex::new(view).into(),
        }
    }
}

/// Everything about a level that is computed once and reused by every decision.
pub struct LevelTables {
    /// The data for each square was computed from this board.
    pub board: Board,
    /// Attacks are computed on the battle's starting state, so that the results do not depend on
    /// when they are first needed.
    pub initial_view: View,
    pub lasting: LastingTables,
    /// There is one entry for each square of the map.
    pub squares: Vec<SquareInfo>,
    pub has_void: bool,
    /// Whether any combatant could have a speed of zero.
    pub may_have_immobile: bool,
    pub has_neutrals: bool,
    pub has_physics: bool,
    /// Whether house rules change the score of attacks, and whether that change can depend on where
    /// anyone stands.
    pub has_attack_rules: bool,
    pub attack_rules_read_position: bool,
    /// This holds the guard of each house rule for attacks that depends on the situation.
    pub guards: Vec<Option<Guard>>,
    /// Whether a cached adjustment is enough whenever no rule that depends on the situation
    /// applies.
    pub can_cache_adjustments: bool,
    /// Whether house rules may have strengthened a deed that is normally skipped when there is a
    /// fair alternative.
    pub must_score_all: bool,
    pub gravities: Vec<Decimal>,
    /// The first entry is no armour, and the rest are the kinds that combatants wear.
    pub armours: Vec<Protection>,
    /// This modifier applies to attacks on anyone who is on a dark square.
    pub darkness: i32,
    /// The first entry is for a standing target, and the second is for a prone one.
    exposures: [Exposure; 2],
    /// For each combatant, this holds the index of its armour in `armours`.
    worn: Vec<usize>,
    infos: Vec<OnceCell<CombatantInfo>>,
    /// For each weapon that rules give, this has the entry that each combatant would have with that weapon.
    infos_with_gifts: Vec<Vec<OnceCell<CombatantInfo>>>,
    toll_routes: OnceCell<RefCell<TollRoutes>>,
    /// For each combatant, this caches the condition that was last requested.
    conditions: Vec<Cell<Option<Condition>>>,
}

fn index_or_insert<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let known = list.iter().position(|known| *known == item);
    known.unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

fn ground_at(board: &Board, square: Square) -> Ground {
    let is_lost = |&step: &Offset| {
        let slide = board.slide_on(board.map().deck(), square, step * NEAR_VOID_SQUARES, |_| {
            false
        });
        slide.stop == Some(Stop::Void)
    };
    if board.map().deck().at(square) == Terrain::Dark {
        Ground::Dark
    } else if board.is_weightless(square) && Offset::COMPASS.iter().any(is_lost) {
        Ground::NearVoid
    } else {
        Ground::Plain
    }
}

impl LevelTables {
    pub fn new(view: &View, lasting: LastingTables) -> Self {
        let board = view.board();
        let initial_view = view.at_opening_with_same_weapons();

        let mut gravities = Vec::new();
        let square_info = |square| SquareInfo {
            gravity: index_or_insert(&mut gravities, board.gravity(square)) as u8,
            ground: ground_at(board, square),
        };
        let squares = view.map().squares().map(square_info).collect();

        let mut armours = vec![Protection::default()];
        let wearers = view.level().combatants.iter();
        let worn = wearers
            .map(|wearer| index_or_insert(&mut armours, Protection::new(wearer.armour.as_ref(), 1)))
            .collect();

        let apart = Surroundings::open(view, NOT_ADJACENT);
        let covered = Surroundings {
            cover: true,
            ..apart
        };
        let dark = Surroundings {
            dark: true,
            ..apart
        };
        let exposures = [false, true].map(|prone| Exposure {
            open: position_modifier(&initial_view, prone, apart),
            covered: position_modifier(&initial_view, prone, covered),
            adjacent: position_modifier(&initial_view, prone, Surroundings::open(view, 1)),
        });
        let house_rules = &view.level().house_rules;
        let index = &lasting.rules;
        let no_infos = || initial_view.combatants().map(|_| OnceCell::new()).collect();
        let reads = house_rules.reads(&ATTACK_NUMBERS);
        let may_have_immobile = initial_view.combatants().any(|combatant| {
            house_rules.least(Number::Speed, initial_view.spec(combatant).profile.speed) == 0
        });
        Self {
            board: board.clone(),
            has_attack_rules: house_rules.changes_any(&ATTACK_NUMBERS) || index.restricts_attacks,
            attack_rules_read_position: reads.place || index.restrictions_read_position,
            guards: ATTACK_NUMBERS
                .iter()
                .flat_map(|&number| house_rules.changes(number))
                .filter(|change| change.reads.situation)
                .map(|change| change.guard)
                .collect(),
            can_cache_adjustments: !index.restricts_attacks
                && !house_rules.changes_any(&[Number::Stun])
                && house_rules
                    .changes(Number::Needed)
                    .iter()
                    .all(|change| change.reads.situation),
            must_score_all: index.restricts_attacks
                || index.reacts_to(&ATTACK_EVENTS)
                || reads.mode
                || reads.aim
                || house_rules.changes_any(&[
                    Number::Stun,
                    Number::Push,
                    Number::Nerve,
                    Number::Resist,
                ]),
            may_have_immobile,
            has_neutrals: view
                .level()
                .side_ids()
                .any(|side| view.level().is_neutral(side)),
            has_physics: view.level().has_physics(),
            has_void: view
                .map()
                .squares()
                .any(|at| view.map().deck().at(at) == Terrain::Void),
            darkness: position_modifier(&initial_view, false, dark),
            infos: no_infos(),
            infos_with_gifts: index.gifts.iter().map(|_| no_infos()).collect(),
            toll_routes: OnceCell::new(),
            conditions: initial_view.combatants().map(|_| Cell::new(None)).collect(),
            initial_view,
            lasting,
            squares,
            gravities,
            armours,
            exposures,
            worn,
        }
    }

    pub fn exposure(&self, is_prone: bool) -> Exposure {
        self.exposures[usize::from(is_prone)]
    }

    #[inline]
    pub fn condition(&self, combatant: &CombatantState) -> Condition {
        match self.conditions[combatant.id().index()].get() {
            Some(known) if known.health == combatant.health && known.drift == combatant.drift => {
                known
            }
            _ => self.find_condition(combatant),
        }
    }

    #[cold]
    fn find_condition(&self, combatant: &CombatantState) -> Condition {
        let CombatantState { health, drift, .. } = *combatant;
        let now = CombatantState {
            health,
            drift,
            ..self.initial_view[combatant.id()]
        };
        let condition = Condition {
            attacking: unarmed_total(
                &self.initial_view,
                &now,
                reference_combatant(&self.initial_view),
            ) - self.info(combatant.id()).baseline,
            attacked: unarmed_total(
                &self.initial_view,
                reference_combatant(&self.initial_view),
                &now,
            ),
            health,
            drift,
        };
        self.conditions[combatant.id().index()].set(Some(condition));
        condition
    }

    #[inline]
    pub fn info(&self, who: CombatantId) -> &CombatantInfo {
        self.infos[who.index()].get_or_init(|| {
            CombatantInfo::new(&self.initial_view, &self.gravities, self.armours.len(), who)
        })
    }

    /// Returns what [`Self::info`] would, if a rule gave the combatant this weapon.
    pub fn info_with_gift(&self, who: CombatantId, weapon: WeaponId) -> Option<&CombatantInfo> {
        let place = self.rules().gifts.iter().position(|&gift| gift == weapon)?;
        Some(self.infos_with_gifts[place][who.index()].get_or_init(|| {
            let armed = self.initial_view.with_weapon(who, weapon);
            CombatantInfo::new(&armed, &self.gravities, self.armours.len(), who)
        }))
    }

    #[inline]
    pub fn rules(&self) -> &RuleIndex {
        &self.lasting.rules
    }

    /// Returns the costs of reaching a goal. Any ground that a rule could build counts as built, so the tolls must bar it.
    pub fn field_with_tolls(&self, goal: Area, max_step: MaxStepCost, tolls: &Tolls) -> CostField {
        let routes = self.toll_routes.get_or_init(|| {
            let deck = self.board.map().deck();
            let buildable = self
                .rules()
                .buildable
                .iter()
                .flat_map(|area| area.squares());
            let built: Vec<_> = buildable
                .filter(|&at| !deck.at(at).is_walkable())
                .map(|at| (at, Terrain::Floor))
                .collect();
            TollRoutes::new(
                deck.with_terrain(&built),
                self.initial_view.rules().walk_costs(),
            )
            .into()
        });
        routes.borrow_mut().field_to(goal, max_step, tolls)
    }

    /// Finds the combatant with the most hit points among those who start with the armour that
    /// `wearer` has now.
    pub fn toughest_like(&self, wearer: &CombatantState) -> CombatantState {
        let armour = self.armour_of(wearer);
        // Anyone's armour can be wrecked, so every combatant counts as possibly unarmoured.
        let alike = self
            .initial_view
            .combatants()
            .filter(|other| armour == 0 || self.armour_of(other) == armour);
        let mut toughest = *alike.max_by_key(|other| other.health.hp).unwrap_or(wearer);
        if armour == 0 {
            toughest.health.integrity = 0;
        }
        toughest
    }

    pub fn armour_of(&self, target: &CombatantState) -> usize {
        if target.health.integrity > 0 {
            self.worn[target.id().index()]
        } else {
            0
        }
    }

    #[inline]
    pub fn damage_tables<'a>(
        &self,
        option: &'a AttackOption,
        target: &CombatantState,
    ) -> &'a ByRange<Arc<DamageTable>> {
        self.damage_tables_for_armour(option, self.armour_of(target))
    }

    /// `armour` is an index into `armours`.
    #[inline]
    pub fn damage_tables_for_armour<'a>(
        &self,
        option: &'a AttackOption,
        armour: usize,
    ) -> &'a ByRange<Arc<DamageTable>> {
        option.tables[armour].get_or_init(|| {
            let table = |volley| self.lasting.damage.table(volley, self.armours[armour]);
            option.volleys.map(table)
        })
    }

    pub fn fragment_damage(
        &self,
        explosive: &Explosive,
        harm: &DamageSpec,
        target: &CombatantState,
    ) -> DamagePerHit {
        let armour = self.armour_of(target);
        let rules = self.initial_view.rules();
        *explosive.fragment_damage[armour]
            .get_or_init(|| DamagePerHit::new(rules, harm, self.armours[armour], &NoAdjustment))
    }
}
