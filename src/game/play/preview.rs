//! Everything that the order under the cursor would do, worked out once and kept until something changes.

use bevy::prelude::*;

use super::Session;
use super::controls::{Controls, Tool};
use crate::battle::{
    BestDefence, DriftPath, Fighter, Forecast, Order, Plan, Reachable, Refusal, View,
};
use crate::game::egui::Context;
use crate::game::frame::Egui;
use crate::game::worker::Worker;

use crate::level::CombatantId;
use crate::rules::odds::Odds;

/// More than this many tags on the board could not be read.
const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct Preview {
    pub moves: Vec<Reachable>,
    pub order: Option<Order>,
    pub plan: Option<Result<Plan, Refusal>>,
    pub forecast: Option<Forecast>,
    pub best_defence: Option<BestDefence>,
    /// With the pushes of the forecast.
    pub drifts: Vec<DriftPath>,
    /// The chief victim first. Empty until the worker has them.
    pub odds: Vec<(CombatantId, Odds)>,
    /// From the square that would be moved to, or else from here.
    pub exchanges: Vec<Exchange>,
}

/// The chances of a hit between the decider and one enemy in sight.
pub struct Exchange {
    pub enemy: Fighter,
    pub ours: Option<f64>,
    pub theirs: Option<f64>,
}

/// All that a preview depends on.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    revision: u64,
    /// The one under the cursor.
    order: Option<Order>,
    /// A specimen of the one that is selected.
    attack: Order,
}

#[derive(Resource, Default)]
pub struct Previewer {
    subject: Option<Subject>,
    preview: Preview,
    worker: Worker<Subject, Vec<(CombatantId, Odds)>>,
}

pub fn update(
    mut previewer: ResMut<Previewer>,
    session: Res<Session>,
    controls: Res<Controls>,
    egui: Res<Egui>,
) {
    if let Some(me) = session.mine() {
        previewer.update(&egui, &session, me, &controls);
    }
}

impl Previewer {
    /// `None` unless the person at the screen has a decision to make.
    pub fn of(&self, session: &Session) -> Option<&Preview> {
        let is_current = self
            .subject
            .is_some_and(|subject| subject.revision == session.revision);
        (is_current && session.mine().is_some()).then_some(&self.preview)
    }

    fn update(&mut self, ctx: &Context, session: &Session, me: &Fighter, controls: &Controls) {
        let view = &session.view;
        let order = controls
            .cursor
            .and_then(|at| controls.order_at(view, me, at));
        let subject = Subject {
            revision: session.revision,
            order,
            attack: controls.attack(controls.tool, view, me, me.at(), me.id()),
        };
        if self.subject != Some(subject) {
            let same_view = self
                .subject
                .is_some_and(|old| old.revision == session.revision);
            let moves = if same_view {
                std::mem::take(&mut self.preview.moves)
            } else {
                view.moves()
            };
            let plan = order.map(|order| view.check(order));
            let legal = plan.as_ref().and_then(|plan| plan.as_ref().ok());
            let forecast = legal.and_then(|plan| view.forecast(plan));
            let exchanges = exchanges(view, me, controls, legal);
            let best_defence = match legal {
                Some(Plan::Attack(attack)) => view.best_defence(attack),
                _ => None,
            };
            let pushes = forecast
                .as_ref()
                .map_or(&[][..], |forecast| &forecast.ghosts);
            self.subject = Some(subject);
            self.preview = Preview {
                best_defence,
                drifts: view.drift_paths(pushes),
                moves,
                order,
                plan,
                forecast,
                odds: Vec::new(),
                exchanges,
            };
        }
        if let (Some(Ok(plan)), Some(forecast), true) = (
            &self.preview.plan,
            &self.preview.forecast,
            self.preview.odds.is_empty(),
        ) {
            let odds = self.worker.ask(ctx, &subject, || {
                let mut victims: Vec<_> = forecast
                    .victims
                    .iter()
                    .filter_map(|victim| view.fighter(victim.who))
                    .collect();
                victims.sort_by_key(|victim| {
                    (
                        victim.side() == me.side(),
                        controls.cursor.map(|at| at.distance(victim.at())),
                    )
                });
                let victims: Vec<_> = victims
                    .into_iter()
                    .take(MOST_SHOWN)
                    .map(Fighter::id)
                    .collect();
                let view = view.clone();
                let plan = plan.clone();
                move || {
                    victims
                        .into_iter()
                        .filter_map(|who| Some((who, view.odds(&plan, who)?)))
                        .collect()
                }
            });
            self.preview.odds = odds.cloned().unwrap_or_default();
        }
    }
}

fn exchanges(view: &View, me: &Fighter, controls: &Controls, plan: Option<&Plan>) -> Vec<Exchange> {
    let there = match plan {
        Some(Plan::Walk(walk)) => me.after_walk(walk.end),
        _ => *me,
    };
    let view = view.with(there);
    let mut enemies: Vec<_> = view
        .enemies_of(me.side())
        .filter(|enemy| view.map().in_sight(there.at(), enemy.at()))
        .collect();
    enemies.sort_by_key(|enemy| enemy.at().distance(there.at()));
    let chance = |view: &View, order| Some(view.forecast(&view.check(order).ok()?)?.chance);
    let tool = if matches!(controls.tool, Tool::Suppress | Tool::Throw) {
        Tool::Move
    } else {
        controls.tool
    };
    let exchange = |enemy: &Fighter| {
        let reply = view.with_active(enemy);
        let arms = view.level().combatant(enemy.id()).carried.iter();
        let replies = arms.flat_map(|c| {
            [
                Order::fire(me.id(), c.arm, false),
                Order::fire(me.id(), c.arm, true),
                Order::strike(me.id(), c.arm),
            ]
        });
        Exchange {
            enemy: *enemy,
            ours: chance(
                &view,
                controls.attack(tool, &view, &there, enemy.at(), enemy.id()),
            ),
            theirs: replies
                .filter_map(|order| chance(&reply, order))
                .reduce(f64::max),
        }
    };
    enemies.into_iter().take(MOST_SHOWN).map(exchange).collect()
}
