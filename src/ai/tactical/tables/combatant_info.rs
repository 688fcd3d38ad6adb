//! Caches what stays true of one combatant throughout a battle, which is chiefly its ways of
//! attacking.

use std::cell::{OnceCell, RefCell};

use arrayvec::ArrayVec;

use super::attack_option::AttackOption;
use super::damage::DamagePerHit;
use super::modifiers::{reference_combatant, unarmed_total};
use crate::ai::tactical::clock::Deadline;
use crate::ai::tactical::weights::NEARLY_EMPTY_ROUNDS;
use crate::battle::Target;
use crate::battle::queries::skills;
use crate::battle::queries::weapons;
use crate::battle::{Attack, CombatantState, Mode, View};
use crate::level::{Behaviour, CarriedWeapon, CombatantId, Goal};
use crate::rules::close_combat::Style;
use crate::rules::{Decimal, autofire};

/// The facts about one combatant that stay true throughout a battle.
pub struct CombatantInfo {
    /// This lists a burst, a shot and suppression for each gun, and each kind of strike. Everyone
    /// has at least bare hands.
    pub attack_options: Vec<AttackOption>,
    pub guns: Vec<Firearm>,
    pub explosives: Vec<Explosive>,
    /// Each kind of grenade that makes smoke is listed with its radius.
    pub smoke_grenades: Vec<(CarriedWeapon, i32)>,
    /// This part of a `Condition` is already included in the tables of the attack options.
    pub baseline: i32,
    /// These list the combatants that it has to beat and the members of its own team, including
    /// reserves.
    pub enemies: Vec<CombatantId>,
    pub friends: Vec<CombatantId>,
    pub deadline: Deadline,
    /// Whether the combatant's side has an area to reach.
    pub has_area_to_reach: bool,
    /// Whether any side has an object to use or destroy.
    pub has_object_goals: bool,
    pub behaviour: Behaviour,
    /// There is one cache for each kind of armour.
    pub potentials: Vec<RefCell<PotentialCache>>,
}

/// The potentials that were requested recently. Each key has one bit for each attack option that
/// was usable at the time.
pub type PotentialCache = ArrayVec<(u64, AttackPotential), 8>;

/// The hit points that the best attack on one target would take in the open, at close and at long
/// range.
#[derive(Clone, Copy, Default)]
pub struct AttackPotential {
    pub close: f32,
    pub far: f32,
}

pub struct Firearm {
    pub carried: CarriedWeapon,
    pub magazine: i32,
    /// The gun counts as nearly empty with fewer rounds than this.
    pub nearly_empty: i32,
}

pub struct Explosive {
    pub carried: CarriedWeapon,
    /// This caches the damage of one fragment against each kind of armour.
    pub fragment_damage: Vec<OnceCell<DamagePerHit>>,
}

impl CombatantInfo {
    pub fn new(view: &View, gravities: &[Decimal], armour_count: usize, who: CombatantId) -> Self {
        let level = view.level();
        let side = view[who].side();
        let carried = weapons::carried(view, who);
        let attack_options = carried.iter().flat_map(|carried| {
            attacks_with(view, carried).filter_map(|attack| {
                AttackOption::new(view, gravities, armour_count, carried, attack)
            })
        });
        let grenades = carried
            .iter()
            .filter(|carried| view.level().weapon(carried.weapon).grenade().is_some());
        let explosive = |&carried| Explosive {
            carried,
            fragment_damage: vec![OnceCell::new(); armour_count],
        };
        let firearm = |&carried: &CarriedWeapon| {
            let gun = view.level().weapon(carried.weapon).gun()?;
            Some(Firearm {
                carried,
                magazine: gun.magazine,
                nearly_empty: gun.burst.min(NEARLY_EMPTY_ROUNDS),
            })
        };
        Self {
            smoke_grenades: carried
                .iter()
                .filter_map(|&it| {
                    let grenade = level.weapon(it.weapon).grenade()?;
                    (grenade.smoke > 0).then_some((it, grenade.radius))
                })
                .collect(),
            guns: carried.iter().filter_map(firearm).collect(),
            baseline: unarmed_total(view, &view[who], reference_combatant(view))
                + unarmed_total(view, reference_combatant(view), &view[who]),
            enemies: view
                .combatants()
                .filter(|other| level.opposes(side, other.side(), other.id()))
                .map(CombatantState::id)
                .collect(),
            friends: view
                .combatants()
                .filter(|other| level.are_friends(side, other.side()))
                .map(CombatantState::id)
                .collect(),
            has_area_to_reach: level.goals().any(|(owner, goal)| {
                owner == side && matches!(goal, Goal::Reach(_) | Goal::Escape { .. } | Goal::Use(_))
            }),
            has_object_goals: level
                .goals()
                .any(|(_, goal)| matches!(goal, Goal::Use(_) | Goal::Destroy(_))),
            behaviour: level.combatant(who).profile.behaviour,
            deadline: Deadline::new(view.level(), view[who].side()),
            potentials: vec![RefCell::default(); armour_count],
            attack_options: attack_options.collect(),
            explosives: grenades.map(explosive).collect(),
        }
    }
}

fn attacks_with(view: &View, carried: &CarriedWeapon) -> impl Iterator<Item = Attack> {
    let who = carried.bearer;
    let weapon = view.level().weapon(carried.weapon);
    let skill = skills::with_weapon(view, &view[who], carried.weapon);
    let attack = |mode| Attack::new(who, Target::Nothing, carried.weapon, mode);
    let burst = weapon
        .gun()
        .and_then(|gun| autofire::burst_rounds(view.rules(), gun.burst, gun.magazine));
    let autofire = |mode| {
        burst.map(|rounds| Attack {
            rounds,
            ..attack(mode)
        })
    };
    let can_split = weapon.melee().is_some()
        && skill >= 2
        && skills::style(view, &view[who], carried.weapon) != Style::Weapon;
    let split = Attack {
        held_back: skill / 2,
        ..attack(Mode::Split)
    };
    let attacks = [
        autofire(Mode::Burst),
        weapon.gun().map(|_| attack(Mode::Shot)),
        autofire(Mode::Suppression),
        weapon.melee().map(|_| attack(Mode::Strike)),
        can_split.then_some(split),
    ];
    attacks.into_iter().flatten()
}
