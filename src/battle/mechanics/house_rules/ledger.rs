//! The values of the parameters, and which `once` rules have fired. Under fog a side knows each as it last
//! saw a rule leave it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::View;
use crate::battle::engine::{Id, Known, On, Registry};
use crate::battle::event::Report;
use crate::battle::schedule::Stage;
use crate::battle::view::Viewer;
use crate::level::formula::ParameterId;
use crate::level::{HouseRules, Level, RuleId, SideSet};
use crate::rules::Decimal;

pub fn plugin(registry: &mut Registry) {
    registry
        .register_resource("ledger", Known::Partly(Ledger::known_part), Ledger::fresh)
        .add_invariant(is_sound)
        .add_system(Stage::Resolve, set)
        .add_system(Stage::Resolve, spend);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Page {
    values: Vec<Decimal>,
    /// By rule.
    spent: Vec<bool>,
}

/// The pages are shared, since every order copies a side's view.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ledger {
    truth: Arc<Page>,
    /// By side, under fog.
    known: Arc<[Arc<Page>]>,
}

impl Ledger {
    fn fresh(level: &Level) -> Self {
        let rules = &level.house_rules;
        let page = Page {
            values: rules.starting_values.clone(),
            spent: vec![false; rules.all.len()],
        };
        Self::all_at(level, &page.into())
    }

    fn all_at(level: &Level, page: &Arc<Page>) -> Self {
        let sides = level.side_ids().filter(|_| level.header.fog);
        Self {
            truth: page.clone(),
            known: sides.map(|_| page.clone()).collect(),
        }
    }

    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        Some(Self::all_at(
            viewer.whole.level(),
            self.known.get(viewer.side.index())?,
        ))
    }

    fn write(&mut self, witnesses: SideSet, entry: impl Fn(&mut Page)) {
        entry(Arc::make_mut(&mut self.truth));
        let sides = self.known.len();
        for side in witnesses.iter().filter(|side| side.index() < sides) {
            entry(Arc::make_mut(
                &mut Arc::make_mut(&mut self.known)[side.index()],
            ));
        }
    }
}

fn is_sound(view: &View) -> bool {
    let ledger = view.resource::<Ledger>();
    let fresh = Ledger::fresh(view.level());
    let fits = |page: &Arc<Page>| {
        page.values.len() == fresh.truth.values.len()
            && page.spent.len() == fresh.truth.spent.len()
            && page
                .values
                .iter()
                .all(|value| value.0.unsigned_abs() <= HouseRules::MOST_VALUE.0 as u64)
    };
    ledger.known.len() == fresh.known.len() && fits(&ledger.truth) && ledger.known.iter().all(fits)
}

pub struct SetParameter {
    pub set: ParameterSet,
    pub witnesses: SideSet,
}

pub struct Spend {
    pub rule: RuleId,
    pub witnesses: SideSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParameterSet {
    pub parameter: ParameterId,
    pub value: Decimal,
}

impl Report for ParameterSet {}

impl View {
    #[inline]
    pub fn parameter(&self, parameter: ParameterId) -> Decimal {
        self.resource::<Ledger>().truth.values[usize::from(parameter.0)]
    }

    /// Each with its name.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, Decimal)> {
        let names = self.level().house_rules.vocabulary.parameters.iter();
        (0..)
            .map(ParameterId)
            .zip(names)
            .map(|(id, name)| (name.as_str(), self.parameter(id)))
    }

    /// Whether it is a `once` rule that has fired.
    pub fn is_spent(&self, rule: RuleId) -> bool {
        self.resource::<Ledger>().truth.spent[rule.index()]
    }
}

fn set(
    On {
        step: &SetParameter { set, witnesses },
        mut log,
        ..
    }: On<SetParameter>,
    mut ledger: ResMut<Ledger>,
) {
    ledger.write(witnesses, |page| {
        page.values[usize::from(set.parameter.0)] = set.value
    });
    log.tell_as(set.into(), |event, viewer| {
        witnesses.contains(viewer.side).then(|| event.clone())
    });
}

fn spend(On { step, .. }: On<Spend>, mut ledger: ResMut<Ledger>) {
    ledger.write(step.witnesses, |page| page.spent[step.rule.index()] = true);
}
