//! Warns of `On` rules that can never fire, and of effects that can never do anything.

use super::static_facts::StaticFacts;
use crate::level::document::{Node, Origin, Problem};
use crate::level::formula::{Fraction, NumberExpr, Role};
use crate::level::model::house_rules::{Damage, Each, Effect, Event, OnRule, Who};
use crate::level::model::{Level, Object};

pub fn warnings(level: &Level, document: &Node) -> Vec<Problem> {
    let known = StaticFacts::new(level);
    let mut warnings = Vec::new();
    for (event, trigger) in level.house_rules.all_triggers() {
        let rule = &document.list("house_rules")[trigger.rule.index()];
        let mut warn = |node: Option<&Node>, cause: Option<String>| {
            let origin = &node.unwrap_or(rule).origin;
            warnings.extend(
                cause.map(|cause| Problem::warning(origin, format!("{}: {cause}", rule.key))),
            );
        };
        // A pack is meant for many levels, so it is not a mistake if one of them lacks a rule's
        // event.
        let is_of_a_pack = matches!(rule.origin, Origin::Pack(..));
        let never = event_fault(level, event, trigger).filter(|_| !is_of_a_pack);
        warn(
            rule.get("event"),
            never.map(|why| format!("this rule never fires, because {why}")),
        );
        warn(
            rule.get("chance"),
            trigger
                .chance
                .as_ref()
                .and_then(|chance| chance_fault(&known, chance)),
        );
        for (effect, node) in trigger.then.iter().zip(rule.list("then")) {
            let why = effect_fault(&known, event, trigger, effect, is_of_a_pack);
            warn(
                Some(node),
                why.map(|why| format!("this `{}` never does anything, because {why}", node.text)),
            );
        }
    }
    for ability in &level.house_rules.abilities {
        let rule = &document.list("house_rules")[ability.rule.index()];
        let fault = ability
            .chance
            .as_ref()
            .and_then(|chance| chance_fault(&known, chance));
        let origin = &rule.get("chance").unwrap_or(rule).origin;
        warnings
            .extend(fault.map(|cause| Problem::warning(origin, format!("{}: {cause}", rule.key))));
    }
    warnings
}

fn event_fault(level: &Level, event: Event, trigger: &OnRule) -> Option<&'static str> {
    let objects = || level.objects.iter();
    let is_unwalkable = || {
        let mut squares = trigger.area.into_iter().flat_map(|area| area.squares());
        // Void does not count as blocked, because a combatant can be pushed into it.
        squares.all(|square| level.map.at(square) == crate::grid::Terrain::Wall)
            && !level.house_rules.changes_terrain()
    };
    match event {
        Event::Collision if !level.rules.collisions => Some("the rule `collisions` is off"),
        Event::Use if !objects().any(Object::is_usable) => {
            Some("the level has no console or unlocked door")
        }
        Event::Destroyed if objects().next().is_none() => Some("the level has no objects"),
        Event::Enter if is_unwalkable() => Some("its area is all wall"),
        _ => None,
    }
}

/// Warns of a chance that rounds down to 0. A chance of exactly 0 is a deliberate way to switch a
/// rule off.
fn chance_fault(known: &StaticFacts, chance: &NumberExpr) -> Option<String> {
    let chance = chance.value(known)?;
    (Fraction::ZERO < chance && chance < Fraction::whole(1)).then(|| {
        "`chance` is a percentage and is rounded down, so this rule never fires; write 50 for half the time".into()
    })
}

fn effect_fault(
    known: &StaticFacts,
    event: Event,
    trigger: &OnRule,
    effect: &Effect,
    is_of_a_pack: bool,
) -> Option<String> {
    let level = known.level;
    let targets_defeated = event == Event::Out
        && trigger.each.is_none_or(|each| each == Each::Actor)
        && effect.who() == Some(Who::Role(Role::Target))
        && !matches!(
            effect,
            Effect::Count { .. }
                | Effect::Revive { .. }
                | Effect::Place { .. }
                | Effect::Give { .. }
                | Effect::Take { .. }
        );
    if targets_defeated {
        return Some(
            "the target of `Out` has fallen, and this cannot be done to the fallen".into(),
        );
    }
    match effect {
        Effect::Push {
            is_grounded: false, ..
        } if !is_of_a_pack && !level.can_be_weightless() => {
            Some("a push needs microgravity, and the level has none".into())
        }
        Effect::Halt if event != Event::Attack && !level.house_rules.reacts_to_steps() => Some(
            "only a rule for `BeforeStep`, `Step` or `Attack` comes in time to stop anything"
                .into(),
        ),
        Effect::Untag { tag, .. } if !known.is_ever_given(*tag) => Some(format!(
            "nobody is ever given the tag `{}`",
            level.house_rules.tag(*tag)
        )),
        Effect::Hurt {
            damage: Damage::Fixed(amount),
            ..
        }
        | Effect::Heal { hp: amount, .. }
        | Effect::Revive { hp: amount, .. }
        | Effect::Stun { ticks: amount, .. }
        | Effect::Push {
            squares: amount, ..
        }
        | Effect::Tag {
            rounds: Some(amount),
            ..
        } => {
            let value = amount.value(known)?;
            // A parameter at 0 is a deliberate way to switch an effect off.
            let is_meant = value == Fraction::ZERO && !matches!(amount, NumberExpr::Constant(_));
            (value < Fraction::whole(1) && !is_meant)
                .then(|| "its amount is under 1, and amounts are rounded down".into())
        }
        _ => None,
    }
}

impl Level {
    fn can_be_weightless(&self) -> bool {
        let mut gravities = self
            .zones
            .iter()
            .map(|zone| zone.g)
            .chain([self.header.gravity]);
        gravities.any(|g| self.rules.is_microgravity(g))
            || self
                .house_rules
                .effects()
                .any(|effect| matches!(effect, Effect::Gravity { .. }))
    }
}
