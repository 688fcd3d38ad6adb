//! Estimates what any combatant's weapons are worth, in one attack and over the rest of a fight.

use smallvec::SmallVec;

use super::occurrence::Participant;
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::estimates::matchup::Matchup;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::attack_option::{AttackOption, range_index};
use crate::ai::tactical::tables::combatant_info::CombatantInfo;
use crate::ai::tactical::tables::damage::ExpectedDamage;
use crate::ai::tactical::tables::house_rule_adjustment::HouseRuleAdjustment;
use crate::ai::tactical::weights::SCATTER_SHARE;
use crate::battle::queries::{goals, weapons};
use crate::battle::{Attack, CombatantState, Magazine, Mode, RuleContext};
use crate::level::house_rules::WeaponChoice;
use crate::level::{Goal, WeaponId};

pub type Magazines = SmallVec<[Magazine; 6]>;

/// An attack with its expected result.
#[derive(Clone, Copy)]
pub struct ExpectedAttack {
    pub attack: Attack,
    pub expected: ExpectedDamage,
    pub hp_loss: f32,
}

pub struct Firepower<'a> {
    estimator: &'a Estimator<'a>,
}

impl<'a> Firepower<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self { estimator }
    }

    pub fn magazines(&self, who: Participant) -> Magazines {
        self.estimator
            .situation
            .view
            .magazines(who.state.id())
            .into()
    }

    fn info(&self, who: Participant) -> &'a CombatantInfo {
        self.estimator.situation.tables.info(who.state.id())
    }

    /// Scores one attack with an option on a usual opponent.
    fn option_score(
        &self,
        option: &'a AttackOption,
        attacker: Participant,
        target: Participant,
        with_house_rules: bool,
    ) -> f32 {
        let apart = attacker.state.at().distance(target.state.at());
        let (distance, share) = match option.mode() {
            Mode::Suppression => return 0.0,
            mode if mode.is_strike() => (
                1,
                if apart == 1 {
                    1.0
                } else {
                    DISTANT_STRIKE_SHARE
                },
            ),
            _ => (usual_distance(option, attacker, target), 1.0),
        };
        let mut matchup = self
            .estimator
            .matchup_at_scale(option, option.blows(), target.state);
        if with_house_rules {
            self.estimator.house_rules.adjust_in_the_open(
                &mut matchup,
                attacker.state,
                target.state,
                distance,
            );
        }
        share * target.weight * matchup.estimate(distance, 0)
    }

    /// Scores one attack with an option on an object that the attacker's side must destroy.
    fn sabotage_score(&self, option: &AttackOption, attacker: Participant) -> f32 {
        let Situation { view, tables, .. } = *self.estimator.situation;
        let own = goals::open(view)
            .filter(|open| !attacker.is_stand_in && open.side == attacker.state.side());
        let progress = own.filter_map(|open| {
            let Goal::Destroy(object) = open.goal else {
                return None;
            };
            let attack = Attack {
                target: object.into(),
                ..option.attack
            };
            let context = RuleContext::of_harm(view, &attack, object.into());
            let plain = tables.damage_tables_for_armour(option, 0)[range_index(1)].at(USUAL_NEEDED);
            let expected =
                HouseRuleAdjustment::for_hits(view, context, option.volley(1), USUAL_NEEDED, plain)
                    .applied_to(plain);
            Some((expected.damage / view.hp_of(object.into()).max(1) as f32).min(1.0))
        });
        progress.fold(0.0, f32::max) * self.estimator.situation.values.win
    }

    /// Scores the best attack that a combatant has loaded, among the kinds that pass a test. House rules are left out.
    pub fn best_attack(&self, attacker: Participant, is_allowed: impl Fn(Mode) -> bool) -> f32 {
        let situation = self.estimator.situation;
        let target = attacker.opponent(situation);
        let magazines = situation.view.magazines(attacker.state.id());
        let options = self.info(attacker).attack_options.iter();
        options
            .filter(|option| option.is_loaded(magazines) && is_allowed(option.mode()))
            .map(|option| self.option_score(option, attacker, target, false))
            .fold(0.0, f32::max)
    }

    pub fn usual_attack(&self, attacker: Participant) -> f32 {
        self.best_attack(attacker, |_| true)
    }

    /// Scores the attacks of a combatant's next few actions, each with the best weapon that still has ammunition.
    fn over_time(
        &self,
        attacker: Participant,
        info: &'a CombatantInfo,
        magazines: &[Magazine],
    ) -> f32 {
        let situation = self.estimator.situation;
        let target = attacker.opponent(situation);
        let mut supplies: SmallVec<[(f32, f32, usize); 12]> = SmallVec::new();
        for option in &info.attack_options {
            let stock = magazines[option.carried.slot];
            let actions = match option.mode().is_strike() {
                true => LASTING_ACTIONS,
                false => {
                    (stock.loaded + stock.spares * option.carried.loaded) as f32
                        / option.attack.rounds as f32
                }
            };
            supplies.push((
                self.option_score(option, attacker, target, true)
                    .max(self.sabotage_score(option, attacker)),
                actions,
                option.carried.slot,
            ));
        }
        for explosive in &info.explosives {
            let Some(grenade) = situation
                .view
                .level()
                .weapon(explosive.carried.weapon)
                .grenade()
            else {
                continue;
            };
            let per_hit =
                situation
                    .tables
                    .fragment_damage(explosive, &grenade.harm(), target.state);
            let damage =
                (grenade.fragments as f32 * per_hit.through).min(target.state.health.hp as f32);
            let slot = explosive.carried.slot;
            supplies.push((
                (1.0 + SCATTER_SHARE) / 2.0 * damage * target.weight,
                magazines[slot].loaded as f32,
                slot,
            ));
        }
        supplies.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut used_slots: SmallVec<[usize; 6]> = SmallVec::new();
        let (mut total, mut left) = (0.0, LASTING_ACTIONS);
        for (score, actions, slot) in supplies {
            if !used_slots.contains(&slot) {
                used_slots.push(slot);
                total += score * actions.min(left);
                left -= actions.min(left);
            }
        }
        total
    }

    /// Returns how much better off a combatant would be with other ammunition.
    pub fn gain_from(&self, who: Participant, change: impl FnOnce(&mut Magazines)) -> f32 {
        self.gain_with(who, self.info(who), change)
    }

    fn gain_with(
        &self,
        who: Participant,
        info: &'a CombatantInfo,
        change: impl FnOnce(&mut Magazines),
    ) -> f32 {
        let mut magazines = self.magazines(who);
        let before = self.over_time(who, self.info(who), &magazines);
        change(&mut magazines);
        let after = self.over_time(who, info, &magazines);
        // Firepower beyond what is needed to win is worth little.
        let win = self.estimator.situation.values.win;
        let useful = |score: f32| win * score / (score + win / 2.0).max(1.0);
        useful(after) - useful(before)
    }

    pub fn gain_from_gift(&self, who: Participant, weapon: WeaponId) -> f32 {
        let situation = self.estimator.situation;
        let Some(info) = situation.tables.info_with_gift(who.state.id(), weapon) else {
            return 0.0;
        };
        let level = situation.view.level();
        let slot = situation
            .view
            .weapons_of(who.state.id())
            .position(|other| other == weapon);
        self.gain_with(who, info, |magazines| {
            match (slot, level.weapon(weapon).grenade()) {
                (Some(slot), Some(_)) => magazines[slot].loaded += 1,
                (Some(_), None) => {}
                (None, Some(_)) => magazines.push(Magazine {
                    loaded: 1,
                    spares: 0,
                }),
                (None, None) => {
                    magazines.push(Magazine::full(&level.as_carried_by(who.state.id(), weapon)))
                }
            }
        })
    }

    /// Picks the option that an `Attack` effect would use.
    pub fn option_for_rule(
        &self,
        attacker: Participant,
        choice: WeaponChoice,
        burst: bool,
    ) -> Option<&'a AttackOption> {
        let view = self.estimator.situation.view;
        let who = attacker.state.id();
        let choices = match choice {
            WeaponChoice::Usual => [
                weapons::first_gun(view, who),
                Some(weapons::best_melee(view, who)),
            ],
            WeaponChoice::Melee => [Some(weapons::best_melee(view, who)), None],
            WeaponChoice::This(weapon) => [Some(weapon), None],
        };
        let gunfire = if burst { Mode::Burst } else { Mode::Shot };
        choices.into_iter().flatten().find_map(|weapon| {
            // A gun's burst is listed before its single shot.
            self.info(attacker).attack_options.iter().find(|option| {
                option.attack.weapon == weapon
                    && [gunfire, Mode::Shot, Mode::Strike].contains(&option.mode())
                    && option.is_loaded(view.magazines(who))
            })
        })
    }

    /// Estimates an attack from where the two stand. Returns `None` if it is out of sight or of range.
    pub fn attack_now(
        &self,
        option: &'a AttackOption,
        attacker: &CombatantState,
        target: &CombatantState,
        added: i32,
    ) -> Option<ExpectedAttack> {
        let situation = self.estimator.situation;
        let view = situation.view;
        let distance = attacker.at().distance(target.at());
        let line = Some(view.map().sightline(attacker.at(), target.at()))
            .filter(|line| line.is_clear())?;
        let mut matchup = Matchup {
            modifiers: situation.tables.condition(attacker).attacking
                + situation.tables.condition(target).attacked,
            ..self
                .estimator
                .matchup(option, view.magazines(attacker.id()), target)
        };
        self.estimator
            .house_rules
            .adjust_in_the_open(&mut matchup, attacker, target, distance);
        let exposure = situation
            .tables
            .exposure(target.posture.prone)
            .at(distance, line.target_has_cover());
        expect(
            &matchup,
            distance,
            added + exposure + target.posture.pace.defence_modifier(view.rules()),
        )
    }

    /// Estimates an attack from a usual distance, in the open.
    pub fn attack_later(
        &self,
        option: &'a AttackOption,
        attacker: Participant,
        target: Participant,
        added: i32,
    ) -> Option<ExpectedAttack> {
        let matchup = self
            .estimator
            .matchup_at_scale(option, option.blows(), target.state);
        expect(&matchup, usual_distance(option, attacker, target), added)
    }
}

fn expect(matchup: &Matchup, distance: i32, added: i32) -> Option<ExpectedAttack> {
    let total = matchup.total(distance, added)?;
    Some(ExpectedAttack {
        attack: matchup.option.attack,
        expected: matchup.expected(distance, total),
        hp_loss: matchup.hp_loss(distance, total),
    })
}

fn usual_distance(option: &AttackOption, attacker: Participant, target: Participant) -> i32 {
    let apart = match attacker.state.at().distance(target.state.at()) {
        0 => USUAL_DISTANCE,
        apart => apart.min(USUAL_DISTANCE),
    };
    apart.min(option.by_distance.len() as i32 - 1)
}
