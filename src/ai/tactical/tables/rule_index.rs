//! Sorts a level's house rules by what they read and what they can do.

use std::sync::OnceLock;

use super::house_rule_adjustment::ATTACK_EVENTS;
use super::regions::region_of;
use super::soft_condition::SoftCondition;
use crate::battle::View;
use crate::grid::{Area, Terrain};
use crate::level::formula::{
    BoolName, Condition, FormulaContext, Fraction, Name, NumberExpr, NumberName, Role, TextName,
    Variable,
};
use crate::level::house_rules::{
    Ability, Change, DiceRule, Each, Effect, Event, Forbid, Forbiddable, OnRule, OrderName, Roll,
    Spot, Who,
};
use crate::level::{HouseRules, RuleId, WeaponId};
use crate::rules::attack::AttackDice;
use crate::rules::{Number, Rules};

/// An `On` rule that can make a difference to the battle.
pub struct LiveRule {
    pub on_rule: OnRule,
    /// The rule applies only to someone in these rectangles, unless there are none.
    pub region: Vec<Area>,
    /// Whether it matters where a combatant stands, either to the condition or to an effect on some part of the map.
    pub is_local: bool,
    /// Whether it reads what an action was spent on.
    pub reads_action: bool,
}

/// A rule whose condition or amounts read a variable.
pub struct Reader {
    pub variable: Variable,
    /// The role in which the rule looks for the variable's holder.
    pub role: Option<Role>,
    pub rule: RuleId,
    pub kind: ReaderKind,
    pub when: SoftCondition,
    pub is_in_amounts: bool,
    /// Whether the rule may be about two friends.
    pub reads_friends: bool,
    pub reads_round: bool,
}

#[derive(Clone)]
pub enum ReaderKind {
    On(Event, OnRule),
    Ability(Ability),
    Change(Number, Change),
    Forbid(Forbid),
    Dice(Roll, DiceRule),
}

#[derive(Default)]
pub struct RuleIndex {
    live: [Vec<LiveRule>; Event::ALL.len()],
    readers: Vec<Reader>,
    /// These variables are cleared by some frequent event, and so last about one action.
    short_lived: Vec<Variable>,
    /// These variables keep count of rounds, actions or steps.
    ticking: Vec<Variable>,
    /// There is a region for each ability, in the level's order.
    pub ability_regions: Vec<Vec<Area>>,
    /// These are the weapons that rules give.
    pub gifts: Vec<WeaponId>,
    /// Rules can turn these areas into ground that can be walked on.
    pub buildable: Vec<Area>,
    /// Whether an attack that a player orders could set off any rule.
    pub reacts_to_attacks: bool,
    /// Whether an attack could set off a rule that does more than harm its target.
    pub may_punish_attacks: bool,
    /// Whether `Forbid` or `Dice` rules apply to attacks, and whether their conditions read positions.
    pub restricts_attacks: bool,
    pub restrictions_read_position: bool,
    /// For each rule that gives attack dice, this holds the chance of each roll or less, lowest roll first.
    attack_chances: Vec<OnceLock<Vec<(i32, f32)>>>,
}

/// All that is known of every attack that a player orders, which is that no rule made it.
struct OrderedAttack;

impl FormulaContext for OrderedAttack {
    fn number(&self, _: &NumberName) -> Option<Fraction> {
        None
    }

    fn truth(&self, name: &BoolName) -> Option<bool> {
        matches!(name, BoolName::ByRule).then_some(false)
    }

    fn text(&self, _: TextName) -> Option<&str> {
        None
    }
}

impl RuleIndex {
    pub fn new(view: &View) -> Self {
        let rules = &view.level().house_rules;
        let view = &view.at_opening();
        let mut index = Self {
            readers: readers(rules),
            attack_chances: rules.all.iter().map(|_| OnceLock::new()).collect(),
            ability_regions: rules
                .abilities
                .iter()
                .map(|it| region_of(view, &it.when, Role::Actor))
                .collect(),
            ..Self::default()
        };
        for (event, on_rule) in rules.all_triggers() {
            index.add_on_rule(view, event, on_rule);
        }
        for effect in rules.effects() {
            match *effect {
                Effect::Give { weapon, .. } if !index.gifts.contains(&weapon) => {
                    index.gifts.push(weapon)
                }
                Effect::Terrain { area, terrain } if Terrain::is_walkable(terrain) => {
                    index.buildable.push(area)
                }
                _ => {}
            }
        }
        let forbids = rules
            .forbids
            .iter()
            .filter(|forbid| forbid.orders.iter().any(|&order| is_attack(order)));
        let dice = [Roll::Attack, Roll::Damage].map(|roll| rules.dice_rules(roll));
        for when in forbids
            .map(|it| &it.when)
            .chain(dice.into_iter().flatten().map(|it| &it.when))
        {
            index.restricts_attacks = true;
            index.restrictions_read_position |=
                when.names().into_iter().any(Name::depends_on_position);
        }
        index
    }

    /// Whether an effect changes a counter that does nothing but allow or forbid later orders, as heat does.
    fn only_rations(&self, effect: &Effect) -> bool {
        let is_harmless = |reader: &Reader| match &reader.kind {
            ReaderKind::Forbid(_) | ReaderKind::Ability(_) => true,
            ReaderKind::On(_, on_rule) => on_rule
                .then
                .iter()
                .all(|it| it.variable() == effect.variable()),
            ReaderKind::Change(..) | ReaderKind::Dice(..) => false,
        };
        matches!(effect, Effect::Count { .. })
            && effect
                .variable()
                .is_some_and(|it| self.readers(it).all(is_harmless))
    }

    fn add_on_rule(&mut self, view: &View, event: Event, on_rule: &OnRule) {
        let matters = |effect: &Effect| {
            !effect.is_bookkeeping()
                || effect
                    .variable()
                    .is_some_and(|variable| self.readers(variable).next().is_some())
        };
        if on_rule.then.iter().any(matters) {
            let spares_attacker = |effect: &Effect| {
                effect.who() == Some(Who::Role(Role::Target))
                    && !matches!(
                        effect,
                        Effect::Attack { .. } | Effect::Heal { .. } | Effect::Count { .. }
                    )
            };
            let is_punishing = on_rule.ask.is_none()
                && on_rule.then.iter().any(|effect| {
                    matters(effect) && !spares_attacker(effect) && !self.only_rations(effect)
                });
            let reads_action = on_rule
                .when
                .names()
                .iter()
                .any(|name| matches!(name, Name::Text(TextName::Action)));
            let follows_attacks = ATTACK_EVENTS.contains(&event)
                && on_rule.when.holds(&OrderedAttack) != Some(false)
                || event == Event::ActionEnd && reads_action;
            self.reacts_to_attacks |= follows_attacks;
            self.may_punish_attacks |= is_punishing && follows_attacks;
            let harms_an_area = |effect: &Effect| {
                matches!(
                    effect,
                    Effect::Terrain {
                        terrain: Terrain::Void,
                        ..
                    } | Effect::Blast {
                        at: Spot::Square(_),
                        ..
                    }
                )
            };
            let role = on_rule
                .each
                .filter(|_| matches!(event, Event::RoundStart | Event::RoundEnd));
            let region = region_of(view, &on_rule.when, role.map_or(Role::Actor, Each::role));
            self.live[event as usize].push(LiveRule {
                on_rule: on_rule.clone(),
                region,
                is_local: on_rule.reads.place || on_rule.then.iter().any(harms_an_area),
                reads_action,
            });
        }
        let is_rare = matches!(
            event,
            Event::Use | Event::Enter | Event::Out | Event::Destroyed | Event::BattleStart
        );
        let counts_up = |effect: &&Effect| {
            matches!(effect, Effect::Count { adds: true, .. })
                || effect.amount().is_some_and(|it| !it.names().is_empty())
        };
        let counted = on_rule
            .then
            .iter()
            .filter(|_| !is_rare && event != Event::Ability)
            .filter(counts_up);
        self.ticking.extend(counted.filter_map(Effect::variable));
        let clears = |effect: &&Effect| match effect {
            Effect::Untag { .. } => true,
            Effect::Count {
                adds: false,
                amount,
                ..
            } => amount.names().is_empty(),
            _ => false,
        };
        let cleared = on_rule.then.iter().filter(|_| !is_rare).filter(clears);
        self.short_lived
            .extend(cleared.filter_map(Effect::variable));
    }

    #[inline]
    pub fn live(&self, event: Event) -> &[LiveRule] {
        &self.live[event as usize]
    }

    #[inline]
    pub fn reacts_to(&self, events: &[Event]) -> bool {
        events.iter().any(|&event| !self.live(event).is_empty())
    }

    pub fn readers(&self, variable: Variable) -> impl Iterator<Item = &Reader> {
        self.readers
            .iter()
            .filter(move |reader| reader.variable == variable)
    }

    pub fn is_ticking(&self, variable: Variable) -> bool {
        self.ticking.contains(&variable)
    }

    pub fn is_short_lived(&self, variable: Variable) -> bool {
        self.short_lived.contains(&variable)
    }

    /// Returns the chance of a hit with the dice that a rule gives.
    pub fn chance_to_hit(&self, rules: &Rules, rule: &DiceRule, needed: i32) -> f32 {
        let chances = self.attack_chances[rule.rule.index()].get_or_init(|| {
            let dice = AttackDice(Some(
                rule.dice.unwrap_or(crate::rules::Dice::D100.exploding()),
            ));
            let hits = dice
                .rolls(rules)
                .filter(|&(roll, _)| dice.is_hit(rules, roll, roll));
            hits.scan(0.0, |sum, (roll, chance)| {
                *sum += chance;
                Some((roll, *sum as f32))
            })
            .collect()
        });
        let hits = &chances[..chances.partition_point(|&(roll, _)| roll <= needed)];
        hits.last().map_or(0.0, |&(_, chance)| chance)
    }
}

fn is_attack(order: Forbiddable) -> bool {
    use OrderName::*;
    matches!(order, Forbiddable::Order(Shot | Burst | Suppress | Strike))
}

fn readers(rules: &HouseRules) -> Vec<Reader> {
    let written: Vec<_> = rules.effects().filter_map(Effect::variable).collect();
    let mut readers: Vec<Reader> = Vec::new();
    let mut add =
        |rule: RuleId, kind: ReaderKind, when: &Condition, amount: Option<&NumberExpr>| {
            let effects = rules.rule(rule).effects.iter();
            let amounts = effects.filter_map(Effect::amount).chain(amount);
            let in_amounts: Vec<_> = amounts
                .flat_map(NumberExpr::names)
                .filter_map(Name::variable)
                .collect();
            let in_condition = when.names().into_iter().filter_map(Name::variable);
            for (variable, role) in in_condition.chain(in_amounts.iter().copied()) {
                let is_listed = readers
                    .iter()
                    .any(|it| (it.rule, it.variable, it.role) == (rule, variable, role));
                // A rule that only keeps count of a variable gives it no value.
                let only_updates = !rules.rule(rule).effects.is_empty()
                    && rules.rule(rule).effects.iter().all(|it| {
                        it.is_bookkeeping() && it.variable().is_none_or(|it| it == variable)
                    });
                if written.contains(&variable) && !is_listed && !only_updates {
                    readers.push(Reader {
                        variable,
                        role,
                        rule,
                        kind: kind.clone(),
                        when: SoftCondition::new(when, &written),
                        is_in_amounts: in_amounts.contains(&(variable, role)),
                        reads_round: when
                            .names()
                            .iter()
                            .any(|name| matches!(name, Name::Number(NumberName::Round))),
                        reads_friends: when
                            .names()
                            .iter()
                            .any(|name| matches!(name, Name::Truth(BoolName::Friends))),
                    });
                }
            }
        };
    for (event, it) in rules.all_triggers() {
        add(
            it.rule,
            ReaderKind::On(event, it.clone()),
            &it.when,
            it.chance.as_ref(),
        );
    }
    for it in &rules.abilities {
        add(
            it.rule,
            ReaderKind::Ability(it.clone()),
            &it.when,
            it.chance.as_ref(),
        );
    }
    for &number in Number::ALL {
        for it in rules.changes(number) {
            add(
                it.rule,
                ReaderKind::Change(number, it.clone()),
                &it.when,
                Some(&it.amount),
            );
        }
    }
    for it in &rules.forbids {
        add(it.rule, ReaderKind::Forbid(it.clone()), &it.when, None);
    }
    for &roll in Roll::ALL {
        for it in rules.dice_rules(roll) {
            add(it.rule, ReaderKind::Dice(roll, it.clone()), &it.when, None);
        }
    }
    readers
}
