//! What holds for one combatant throughout a battle: chiefly, its ways of attacking.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::bends::{OF_HITS, UsualBends};
use super::clock::Deadline;
use super::tables::{APART, Tables, punch};
use super::weights::*;
use super::yields::{Bite, YieldTable};

use crate::battle::{Attack, Engagement, Fighter, Magazine, Mode, Surroundings, View};
use crate::level::{Behaviour, Carried, CombatantId, Goal};
use crate::rules::attack::Volley;
use crate::rules::autofire;
use crate::rules::close_combat::Style;
use crate::rules::range::{self, Flight};

pub struct Kit {
    /// Gun by gun, a burst, a shot and suppression; and each strike. Everyone has at least bare hands.
    pub techniques: Vec<Technique>,
    pub guns: Vec<Firearm>,
    pub explosives: Vec<Explosive>,
    /// The part of a `Condition` that the techniques' tables hold already.
    pub baseline: i32,
    /// Those that it has to beat, and its own team, reserves included.
    pub enemies: Vec<CombatantId>,
    pub friends: Vec<CombatantId>,
    pub deadline: Deadline,
    /// Whether its side has an area to reach.
    pub has_a_race: bool,
    /// Whether any side has an object to use or destroy.
    pub has_errands: bool,
    pub behaviour: Behaviour,
    /// By kind of armour.
    pub prospects: Vec<RefCell<KnownProspects>>,
}

/// Those that were lately asked for, each with a bit for each technique that could then be used.
pub type KnownProspects = ArrayVec<(u64, Prospects), 8>;

/// The hit points that the best attack on one target would take, in the open.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    pub close: f32,
    pub afar: f32,
}

pub struct Technique {
    pub carried: Carried,
    pub attack: Attack,
    /// By distance, up to its reach: the total of the modifiers as the battle begins, against its own twin in the open.
    pub by_distance: Vec<i32>,
    /// The low-gravity penalty, unbraced and braced, for each of the board's gravities.
    pub penalties: Vec<[i32; 2]>,
    /// False if its totals can change with how it is held: a mounted gun, or anything in a powersuit.
    pub is_steady: bool,
    /// What each round that it fires is worth.
    pub round_worth: f32,
    /// The fewest rounds that it can be used with.
    least_rounds: i32,
    pub volleys: ByRange<Volley>,
    /// By kind of armour.
    pub tables: Vec<OnceCell<ByRange<Arc<YieldTable>>>>,
    /// Likewise. Empty unless house rules change hits or damage.
    pub bends: Vec<UsualBends>,
}

/// Something for an adjacent target, and for any other. A shotgun's shell differs between them.
pub type ByRange<T> = [T; 2];

/// The place in a [`ByRange`] for a distance.
#[inline(always)]
pub fn range_of(distance: i32) -> usize {
    usize::from(distance > 1)
}

pub struct Firearm {
    pub carried: Carried,
    pub magazine: i32,
    /// It is nearly empty with fewer rounds than this.
    pub nearly_empty: i32,
}

pub struct Explosive {
    pub carried: Carried,
    /// Of one fragment, by kind of armour.
    pub bites: Vec<OnceCell<Bite>>,
}

impl Kit {
    pub fn new(tables: &Tables, who: CombatantId) -> Self {
        let view = &tables.opening;
        let level = view.level();
        let side = view[who].side();
        let carried = &level.combatant(who).carried;
        let techniques = carried.iter().flat_map(|carried| {
            attacks_with(view, carried).filter_map(|attack| Technique::new(tables, carried, attack))
        });
        let grenades = carried
            .iter()
            .filter(|carried| view.level().arm(carried.arm).grenade().is_some());
        let explosive = |&carried| Explosive {
            carried,
            bites: vec![OnceCell::new(); tables.armours.len()],
        };
        let firearm = |&carried: &Carried| {
            let gun = view.level().arm(carried.arm).gun()?;
            Some(Firearm {
                carried,
                magazine: gun.magazine,
                nearly_empty: gun.burst.min(NEARLY_EMPTY_ROUNDS),
            })
        };
        Self {
            guns: carried.iter().filter_map(firearm).collect(),
            baseline: punch(view, &view[who], tables.yardstick())
                + punch(view, tables.yardstick(), &view[who]),
            enemies: view
                .fighters()
                .filter(|other| level.opposes(side, other.side(), other.id()))
                .map(Fighter::id)
                .collect(),
            friends: view
                .fighters()
                .filter(|other| level.are_friends(side, other.side()))
                .map(Fighter::id)
                .collect(),
            has_a_race: level.goals().any(|(owner, goal)| {
                owner == side && matches!(goal, Goal::Reach(_) | Goal::Escape { .. } | Goal::Use(_))
            }),
            has_errands: level
                .goals()
                .any(|(_, goal)| matches!(goal, Goal::Use(_) | Goal::Destroy(_))),
            behaviour: level.combatant(who).profile.behaviour,
            deadline: Deadline::new(view.level(), view[who].side()),
            prospects: vec![RefCell::default(); tables.armours.len()],
            techniques: techniques.collect(),
            explosives: grenades.map(explosive).collect(),
        }
    }
}

fn attacks_with(view: &View, carried: &Carried) -> impl Iterator<Item = Attack> {
    let who = carried.bearer;
    let arm = view.level().arm(carried.arm);
    let skill = view.skill_with(&view[who], carried.arm);
    let attack = |mode| Attack::new(who, who, carried.arm, mode);
    let burst = arm
        .gun()
        .and_then(|gun| autofire::burst_rounds(view.rules(), gun.burst, gun.magazine));
    let autofire = |mode| {
        burst.map(|rounds| Attack {
            rounds,
            ..attack(mode)
        })
    };
    let can_split =
        arm.melee().is_some() && skill >= 2 && view.style(&view[who], carried.arm) != Style::Weapon;
    let split = Attack {
        held_back: skill / 2,
        ..attack(Mode::Split)
    };
    let attacks = [
        autofire(Mode::Burst),
        arm.gun().map(|_| attack(Mode::Shot)),
        autofire(Mode::Suppression),
        arm.melee().map(|_| attack(Mode::Strike)),
        can_split.then_some(split),
    ];
    attacks.into_iter().flatten()
}

impl Technique {
    fn new(tables: &Tables, carried: &Carried, attack: Attack) -> Option<Self> {
        let view = &tables.opening;
        let rules = view.rules();
        let engagement = Engagement::new(&attack, &view[attack.who], &view[attack.who]);
        let open = |distance| Surroundings::open(view, distance);
        let total = |surroundings| view.modifiers(&engagement.attempt(surroundings)).total();
        let penalty = |g, braced| {
            let light = Surroundings {
                g,
                braced,
                ..open(APART)
            };
            total(light) - total(open(APART))
        };
        let gun = view.level().arm(carried.arm).gun();
        let reach = gun.map_or(1, |gun| range::farthest(rules, gun.range, Flight::Single));
        let distances = 0..=reach.min(view.map().width() + view.map().height());
        let gravities = tables.gravities.iter();
        Some(Self {
            carried: *carried,
            attack,
            by_distance: distances.map(|distance| total(open(distance))).collect(),
            penalties: gravities
                .map(|&g| [penalty(g, false), penalty(g, true)])
                .collect(),
            is_steady: !(gun.is_some_and(|gun| gun.mounted)
                || view[attack.who]
                    .protection(view.level())
                    .is_powersuit(rules)),
            round_worth: gun.map_or(0.0, |gun| ROUND + MAGAZINE / gun.magazine as f32),
            least_rounds: match attack.mode {
                Mode::Shot => 1,
                mode if mode.is_autofire() => rules.least_burst,
                _ => 0,
            },
            volleys: [
                engagement.volley_in(view, open(1))?,
                engagement.volley_in(view, open(APART))?,
            ],
            tables: vec![OnceCell::new(); tables.armours.len()],
            bends: vec![
                UsualBends::default();
                tables.armours.len()
                    * usize::from(view.level().house_rules.changes_any(&OF_HITS))
            ],
        })
    }

    pub fn mode(&self) -> Mode {
        self.attack.mode
    }

    pub fn volley(&self, distance: i32) -> &Volley {
        &self.volleys[range_of(distance)]
    }

    pub fn reaches(&self, distance: i32) -> bool {
        (distance as usize) < self.by_distance.len()
    }

    pub fn is_loaded(&self, magazines: &[Magazine]) -> bool {
        magazines[self.carried.slot].loaded >= self.least_rounds
    }

    pub fn could_be_loaded(&self, magazines: &[Magazine]) -> bool {
        self.is_loaded(magazines) || magazines[self.carried.slot].spares > 0
    }

    /// The rounds that it would fire now.
    pub fn rounds(&self, magazines: &[Magazine]) -> i32 {
        let loaded = magazines[self.carried.slot].loaded;
        if self.mode().is_autofire() {
            self.attack.rounds.min(loaded)
        } else {
            self.attack.rounds
        }
    }

    /// How many times its tabled yield it does: more for two blows, and less for a burst cut short.
    pub fn scale(&self, magazines: &[Magazine]) -> f32 {
        match self.mode() {
            Mode::Burst if self.rounds(magazines) < self.attack.rounds => {
                self.rounds(magazines) as f32 / self.attack.rounds as f32
            }
            _ => self.blows(),
        }
    }

    pub fn blows(&self) -> f32 {
        if self.mode() == Mode::Split { 2.0 } else { 1.0 }
    }
}
