//! The effects of house rules on their own parameters, and on terrain and gravity. Every side knows the terrain and
//! gravity, even under fog.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{GravityChanged, TerrainChanged};
use crate::battle::state::{ById, GravityZone, RuleVariables, TerrainChanges, View, ZoneNumber};
use crate::battle::steps::{NoteFiring, SetParameter};
use crate::grid::{Area, Square, Terrain};

pub fn set_parameter(
    OnStep(
        &SetParameter {
            set,
            is_quiet,
            witnesses,
        },
        _,
        mut log,
        _,
    ): OnStep<SetParameter>,
    mut rule_variables: ResMut<RuleVariables>,
) {
    rule_variables.write(witnesses, |page| {
        page.values[usize::from(set.parameter.0)] = set.value
    });
    if !is_quiet {
        log.tell_witnesses(set, witnesses);
    }
}

pub fn note_firing(
    OnStep(
        &NoteFiring {
            rule,
            is_spent,
            witnesses,
        },
        view,
        ..,
    ): OnStep<NoteFiring>,
    mut rule_variables: ResMut<RuleVariables>,
) {
    let is_secret = view.level().house_rules.rule(rule).is_secret;
    rule_variables.write(witnesses, |page| {
        page.spent[rule.index()] = is_spent;
        if is_secret && !page.revealed.contains(&rule) {
            page.revealed.push(rule);
        }
    });
}

pub fn change_gravity(
    OnStep(&step, _, mut log, _): OnStep<GravityChanged>,
    mut zones: ById<GravityZone>,
) {
    let GravityZone(zone) = &mut zones[ZoneNumber(step.zone)];
    if zone.g != step.g {
        zone.g = step.g;
        log.tell(step);
    }
}

pub fn change_terrain(
    OnStep(step, view, mut log, _): OnStep<TerrainChanged>,
    mut changes: ResMut<TerrainChanges>,
) {
    let squares = Area::between(step.from, step.to).squares();
    let mut squares = squares
        .filter(|&at| can_become(view, at, step.terrain))
        .peekable();
    if squares.peek().is_none() {
        return;
    }
    let all: BTreeMap<_, _> = changes
        .0
        .iter()
        .copied()
        .chain(squares.map(|at| (at, step.terrain)))
        .collect();
    changes.0 = all.into_iter().collect();
    log.tell(*step);
}

/// Whether a square may change to this terrain. A wall cannot appear on a combatant, and the square under an object can
/// become only floor or void.
fn can_become(view: &View, at: Square, terrain: Terrain) -> bool {
    let is_free_to_change = || match (terrain, view.object_at(at)) {
        (Terrain::Void, _) => true,
        (_, Some(object)) => terrain == Terrain::Floor && !view.level().object(object).is_pane(),
        (Terrain::Wall, None) => view.occupant(at).is_none(),
        (_, None) => true,
    };
    view.map().deck().at(at) != terrain && is_free_to_change()
}
