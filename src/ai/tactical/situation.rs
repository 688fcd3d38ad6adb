//! Gathers the facts that one decision is based on.

use arrayvec::ArrayVec;

use super::attention::Attention;
use super::clock::Clock;
use super::head_count::HeadCount;
use super::plan::{Advice, Aim};
use super::rule_scores::RuleScores;
use super::tables::attack_option::AttackOption;
use super::tables::combatant_info::CombatantInfo;
use super::tables::level_tables::LevelTables;
use super::target_values::TargetValues;
use super::weights::{LIFE_VALUE, LINED_UP_SQUARES, OUT_OF_SIGHT_SQUARES, weight_with};
use crate::ai::abstention::{Tactic, TacticFilter};
use crate::ai::rng;
use crate::ai::routes::{MaxStepCost, Routes};
use crate::battle::queries::movement;
use crate::battle::{CombatantState, DeedKind, Magazine, View};
use crate::grid::{Offset, Sightline, Square};

/// A decision usually considers this many enemies. It considers one more when goals make some
/// enemies more valuable than others.
const USUAL_FOES: usize = 2;
const MAX_FOES: usize = USUAL_FOES + 1;

/// The facts that one decision is based on. Scoring never changes them.
pub struct Situation<'a> {
    pub view: &'a View,
    pub me: &'a CombatantState,
    pub tables: &'a LevelTables,
    pub info: &'a CombatantInfo,
    pub magazines: &'a [Magazine],
    pub attention: Attention,
    pub tactic_filter: TacticFilter<'a>,
    pub seed: u64,
    pub values: TargetValues,
    pub rule_scores: RuleScores,
    pub advice: Option<Advice<'a>>,
    /// The decider's speed is stored here because house rules can make it slow to compute.
    pub speed: i32,
    /// This lists every enemy that is in view and standing.
    pub enemies: &'a [&'a CombatantState],
    /// This lists the few enemies that matter most, with the most important first.
    pub foes: ArrayVec<Foe<'a>, MAX_FOES>,
}

/// One of the few enemies that a decision examines in detail.
#[derive(Clone, Copy)]
pub struct Foe<'a> {
    pub combatant: &'a CombatantState,
    /// The line of sight runs from the decider to this enemy.
    pub line: Sightline,
    pub distance: i32,
    /// Taking one hit point from this enemy scores this much. It is zero if the enemy must not be
    /// harmed.
    pub weight: f32,
}

impl<'a> Situation<'a> {
    /// The result lacks goal values and foes until [`Situation::rank_enemies`] is called. The two
    /// steps are separate so that this large struct is not copied.
    #[inline(always)]
    pub fn new(
        view: &'a View,
        me: &'a CombatantState,
        tables: &'a LevelTables,
        head_count: &'a HeadCount,
        attention: Attention,
        tactic_filter: TacticFilter<'a>,
        seed: u64,
    ) -> Self {
        Self {
            speed: movement::speed(view, me),
            view,
            me,
            tables,
            info: tables.info(me.id()),
            magazines: view.magazines(me.id()),
            attention,
            tactic_filter,
            seed,
            values: TargetValues::new(view.level(), me.side(), head_count),
            enemies: &head_count.enemies_in_view,
            foes: ArrayVec::new(),
            rule_scores: RuleScores::default(),
            advice: None,
        }
    }

    #[inline(always)]
    pub fn rank_enemies(&mut self, routes: &mut Routes) {
        self.values.add_goals(self.view, self.enemies, routes);
        if self.view.question().is_none() {
            self.pick_foes();
        }
    }

    pub fn aim(&self) -> Option<Aim> {
        self.advice?.aim
    }

    pub fn max_step(&self) -> MaxStepCost {
        MaxStepCost::at_speed(self.view, self.speed)
    }

    pub fn pick_foes(&mut self) {
        self.foes.clear();
        let me = self.me;
        let outlook = self.view.map().outlook(me.at());
        let is_uniform = self.values.is_uniform();
        let most = if self.attention.to_other_foes {
            USUAL_FOES + usize::from(!is_uniform)
        } else {
            1
        };
        let tie_break = rng::enemy_order(self.seed, me);
        // The rank, the tie-break and the enemy's index are packed into one number, so that keeping
        // the smallest needs no branch.
        let mut least = [u64::MAX; MAX_FOES];

        for (index, &combatant) in (0..).zip(self.enemies) {
            let is_target = outlook.towards(combatant.at()).is_clear()
                & (is_uniform || !self.values.must_survive(combatant));
            let squares =
                combatant.at().distance(me.at()) + i32::from(!is_target) * OUT_OF_SIGHT_SQUARES;
            let rank = if is_uniform {
                squares as u32
            } else {
                (squares as f32 / (LIFE_VALUE + self.values.goal_value(combatant))).to_bits()
            };
            let mut key =
                u64::from(rank) << 32 | u64::from(tie_break(combatant.id())) << 16 | index;
            for kept in &mut least {
                (*kept, key) = (key.min(*kept), key.max(*kept));
            }
        }
        for &key in &least[..most.min(self.enemies.len())] {
            let combatant = self.enemies[usize::from(key as u16)];
            let may_be_harmed = !self.values.must_survive(combatant);
            self.foes.push(Foe {
                combatant,
                line: outlook.towards(combatant.at()),
                distance: combatant.at().distance(me.at()),
                weight: f32::from(may_be_harmed)
                    * weight_with(self.values.goal_value(combatant), combatant),
            });
        }
    }

    /// Lists the attacks that the decider has ammunition for and has not overlooked.
    pub fn usable_attacks(&self) -> impl Iterator<Item = &'a AttackOption> {
        let attack_options = self.info.attack_options.iter();
        attack_options.filter(|option| self.can_use(option))
    }

    pub fn can_use(&self, option: &AttackOption) -> bool {
        option.is_loaded(self.magazines)
            && !self
                .rule_scores
                .harmful_attacks
                .contains(&(option.attack.weapon, option.mode()))
            && (self.attention.to_gear || !option.mode().is_autofire())
            && self.tactic_filter.tactic != Some(Tactic::Deed(DeedKind::of_mode(option.mode())))
    }

    /// A combatant with no speed, such as a turret or a practice target, stays where it is.
    pub fn can_walk(&self) -> bool {
        self.me.can_walk().is_ok() && self.speed > 0
    }

    /// A drifting combatant cannot walk, but may still be able to jet.
    pub fn can_move(&self) -> bool {
        let me = self.me;
        let could_jet = || self.view.rules().jets && me.is_drifting() && me.can_move().is_ok();
        self.can_walk() || (self.speed > 0 && could_jet())
    }

    pub fn clock(&self) -> Clock {
        Clock::new(self.view.round(), self.info.deadline)
    }

    /// Returns whether a push from a square in this direction would hit an enemy, a loose object or
    /// a pane.
    pub fn is_lined_up(&self, from: Square, direction: Offset) -> bool {
        let view = self.view;
        if !view.board().is_weightless(from) {
            return false;
        }
        let slide = view.board().slide(from, direction * LINED_UP_SQUARES);
        let next = slide.to + direction;
        if view.map().at(next).is_walkable() && view.occupant(next).is_none() {
            return false;
        }
        view.body_at(next).is_some_and(|body| match body.object() {
            Some(object) => {
                view.level().object(object).mass().is_some()
                    || view.level().object(object).is_pane()
            }
            None => self
                .enemies
                .iter()
                .any(|enemy| Some(enemy.id()) == body.combatant()),
        })
    }
}
