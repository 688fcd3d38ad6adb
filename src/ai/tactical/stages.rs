//! Tells which stage a battle is at, and lists the aims that a plan could have.

use super::plan::{Aim, Stage};
use super::tables::rule_index::RuleIndex;
use crate::ai::routes::{MaxStepCost, Routes};
use crate::battle::View;
use crate::battle::queries::{abilities, parameters, weapons};
use crate::grid::Area;
use crate::level::formula::{Fraction, ParameterId, Variable};
use crate::level::house_rules::{Effect, Event};
use crate::level::{CombatantId, SideId};

pub fn stage_of(view: &View, side: SideId, index: &RuleIndex, routes: &mut Routes) -> Stage {
    let rules = &view.level().house_rules;
    let in_thousandths = |value: Fraction| (1000.0 * value.to_f32()) as i32;
    let mut facts = Vec::new();
    facts.extend(
        rules
            .all_triggers()
            .map(|(_, it)| i32::from(parameters::is_spent(view, it.rule))),
    );
    let steady = (0..rules.starting_values.len() as u16)
        .map(ParameterId)
        .filter(|&id| !index.is_ticking(Variable::Parameter(id)));
    facts.extend(steady.map(|id| in_thousandths(parameters::value(view, id).into())));
    facts.extend(view.zones().map(|zone| in_thousandths(zone.g.into())));
    facts.extend(
        view.object_states()
            .iter()
            .map(|it| 2 * i32::from(it.gone) + i32::from(it.open)),
    );
    facts.extend(rules.effects().filter_map(|effect| match *effect {
        Effect::Terrain { area, terrain } => {
            Some(i32::from(view.map().deck().at(area.from) == terrain))
        }
        _ => None,
    }));
    facts.push(view.clouds().next().is_some().into());
    for it in view.combatants() {
        // A negative number marks where one combatant's facts begin.
        facts.push(-1 - i32::from(it.health.out));
        facts.extend(
            view.tags_of(it.id())
                .iter()
                .map(|held| i32::from(held.tag.0)),
        );
        let counters = view
            .counters_of(it.id())
            .filter(|it| it.count != 0 && !index.is_ticking(Variable::Counter(it.counter)));
        facts.extend(counters.flat_map(|it| [it.counter.0.into(), it.count]));
        facts.extend(
            index
                .gifts
                .iter()
                .map(|&gift| i32::from(weapons::carries(view, it, gift))),
        );
        if it.side() == side && !it.health.out {
            facts.extend(
                rules
                    .abilities
                    .iter()
                    .filter_map(|ability| abilities::uses_left(view, it, ability)),
            );
            let start = Area::around(view.spec(it).start, 0);
            facts.push(
                routes
                    .cost(it.at(), start, MaxStepCost::of(view, it))
                    .is_some()
                    .into(),
            );
        }
    }
    Stage(facts)
}

pub fn possible_aims(view: &View, side: SideId, index: &RuleIndex) -> Vec<Aim> {
    let level = view.level();
    let live = || Event::ALL.iter().flat_map(|&event| index.live(event));
    let unspent = live()
        .map(|it| it.on_rule.rule)
        .filter(|&rule| !parameters::is_spent(view, rule));
    let rules = level
        .house_rules
        .abilities
        .iter()
        .map(|it| it.rule)
        .chain(unspent);
    let mut aims: Vec<_> = rules.map(Aim::SetOff).collect();

    let objects = view
        .objects()
        .filter(|(_, state)| state.hp > 0)
        .map(|(object, _)| object.into());
    let enemies: Vec<_> = view.enemies_of(side).map(|it| it.id().into()).collect();
    let has_a_choice = enemies.len() > 1;
    aims.extend(
        objects
            .chain(enemies.into_iter().filter(|_| has_a_choice))
            .map(Aim::Attack),
    );

    let own: Vec<CombatantId> = view
        .standing()
        .filter(|it| it.side() == side)
        .map(|it| it.id())
        .collect();
    for &who in &own {
        aims.extend(
            own.iter()
                .filter(|&&friend| friend != who)
                .map(|&friend| Aim::Join { who, friend }),
        );
        aims.push(Aim::Wait(who));
        for &area in live().filter_map(|it| it.region.first()) {
            let aim = Aim::StandIn { who, area };
            if !aims.contains(&aim) {
                aims.push(aim);
            }
        }
    }
    aims
}
