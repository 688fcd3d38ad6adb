//! Everything that the order under the cursor would do, worked out once and kept until something changes.

use std::mem::take;

use bevy::prelude::*;

use super::Session;
use super::chain::ChainPreview;
use super::controls::{Controls, Tool};
use super::preview_jobs::{FindChain, FindOdds, PreviewedOrder};
use super::summary::Summary;
use crate::battle::queries::{jets, movement, pushes};
use crate::battle::steps::Jet;
use crate::battle::{
    BestDefence, CombatantState, DriftPath, Forecast, Order, Plan, Reachable, Refusal, View,
};
use crate::battle::{checks, preview};
use crate::game::details::Details;
use crate::game::egui::Context;
use crate::game::frame::Egui;
use crate::game::worker::Worker;

use crate::grid::Square;
use crate::level::Body;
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
    /// The drifts as they are now, before the order.
    pub drifts: Vec<DriftPath>,
    /// This is `None` until the worker has finished, and for an order that moves nothing.
    pub chain: Option<ChainPreview>,
    /// The summary arrives together with the chain.
    pub summary: Summary,
    /// The odds for each victim, with the chief victim first. It is empty until the details are shown and the worker
    /// has finished.
    pub odds: Vec<(Body, Odds)>,
    /// These are measured from the square that the order would move to, or else from the decider's square.
    pub exchanges: Vec<Exchange>,
}

/// The chances of a hit between the decider and one enemy in sight.
pub struct Exchange {
    pub enemy: CombatantState,
    pub ours: Option<f64>,
    pub theirs: Option<f64>,
}

/// Everything that a preview depends on.
#[derive(Clone, Copy, PartialEq)]
struct PreviewKey {
    revision: u64,
    /// The order under the cursor.
    order: Option<Order>,
    /// An example of the kind of attack that is selected.
    attack: Order,
}

#[derive(Resource, Default)]
pub struct Previewer {
    subject: Option<PreviewKey>,
    preview: Preview,
    /// Whether the odds are needed. They are shown only with the details.
    needs_odds: bool,
    odds: Worker<PreviewKey, Vec<(Body, Odds)>>,
    chain: Worker<PreviewKey, (ChainPreview, Summary)>,
}

pub fn update(
    mut previewer: ResMut<Previewer>,
    session: Res<Session>,
    controls: Res<Controls>,
    details: Res<Details>,
    egui: Res<Egui>,
) {
    if let Some(me) = session.own_decider() {
        previewer.needs_odds = details.are_shown();
        previewer.update(&egui, &session, me, &controls);
    }
}

impl Previewer {
    /// Returns the preview, or `None` unless the person at the screen has a decision to make.
    pub fn of(&self, session: &Session) -> Option<&Preview> {
        let is_current = self
            .subject
            .is_some_and(|subject| subject.revision == session.revision);
        (is_current && session.own_decider().is_some()).then_some(&self.preview)
    }

    fn update(
        &mut self,
        ctx: &Context,
        session: &Session,
        me: &CombatantState,
        controls: &Controls,
    ) {
        let view = &session.view;
        let order = controls
            .cursor
            .and_then(|at| controls.order_at(view, me, at));
        let subject = PreviewKey {
            revision: session.revision,
            order,
            attack: controls.attack(controls.tool, view, me, me.at(), me.id().into()),
        };
        if self.subject != Some(subject) {
            let same_view = self
                .subject
                .is_some_and(|old| old.revision == session.revision);
            let (moves, drifts) = if same_view {
                (
                    take(&mut self.preview.moves),
                    take(&mut self.preview.drifts),
                )
            } else {
                (movement::moves(view), preview::drift_paths(view))
            };
            let plan = order.map(|order| checks::check(view, order));
            let legal = plan.as_ref().and_then(|plan| plan.as_ref().ok());
            let forecast = legal.and_then(|plan| preview::forecast(view, plan));
            let exchanges = exchanges(view, me, controls, legal);
            let best_defence = match legal {
                Some(Plan::Attack(attack)) => preview::best_defence(view, attack),
                _ => None,
            };

            self.subject = Some(subject);
            self.preview = Preview {
                best_defence,
                drifts,
                chain: None,
                summary: Summary::default(),
                moves,
                order,
                plan,
                forecast,
                odds: Vec::new(),
                exchanges,
            };
        }
        self.collect(ctx, subject, view, me, controls.cursor);
    }

    /// Collects the parts that are worked out in the background, as they become ready.
    fn collect(
        &mut self,
        ctx: &Context,
        subject: PreviewKey,
        view: &View,
        me: &CombatantState,
        cursor: Option<Square>,
    ) {
        let preview = &mut self.preview;
        let (Some(order), Some(Ok(plan))) = (preview.order, &preview.plan) else {
            return;
        };
        let may_set_off_rules = view.level().house_rules.effects().next().is_some();
        if preview.forecast.is_none() && !matches!(plan, Plan::Jet(_)) && !may_set_off_rules {
            return;
        }
        let previewed = || PreviewedOrder {
            view: view.clone(),
            order,
            victims: victims(view, me, plan, preview.forecast.as_ref(), cursor),
        };
        if preview.chain.is_none() {
            let work = || FindChain(previewed());
            if let Some((chain, summary)) = self.chain.ask(ctx, &subject, work).cloned() {
                preview.chain = Some(chain);
                preview.summary = summary;
            }
        }
        if preview.odds.is_empty() && self.needs_odds && preview.forecast.is_some() {
            let work = || FindOdds(previewed());
            preview.odds = self
                .odds
                .ask(ctx, &subject, work)
                .cloned()
                .unwrap_or_default();
        }
    }
}

/// Lists the bodies that the roll is made against, with the chief one first.
fn victims(
    view: &View,
    me: &CombatantState,
    plan: &Plan,
    forecast: Option<&Forecast>,
    cursor: Option<Square>,
) -> Vec<Body> {
    if let Plan::AttackObject(attack) = plan {
        return vec![attack.object.into()];
    }
    let victims = forecast.into_iter().flat_map(|forecast| &forecast.victims);
    let mut victims: Vec<_> = victims
        .filter_map(|victim| view.combatant(victim.who))
        .collect();
    victims.sort_by_key(|victim| {
        (
            view.are_friends(victim, me),
            cursor.map(|at| at.distance(victim.at())),
        )
    });
    victims
        .into_iter()
        .take(MOST_SHOWN)
        .map(|victim| victim.id().into())
        .collect()
}

/// Returns the decider as it would be after a jet, or `None` if the jet would end its action.
fn after_jet(view: &View, me: &CombatantState, jet: &Jet) -> Option<CombatantState> {
    let motion = pushes::motion(view, &jet.push)
        .filter(|motion| !jets::ends_action(view, motion.slide.stop))?;
    let mut there = me.after_walk(Reachable {
        to: motion.slide.to,
        pace: jets::pace(view, &motion),
        squares: 0,
    });
    there.drift.per_round = motion.drift;
    Some(there)
}

fn exchanges(
    view: &View,
    me: &CombatantState,
    controls: &Controls,
    plan: Option<&Plan>,
) -> Vec<Exchange> {
    let there = match plan {
        Some(Plan::Walk(walk)) => Some(me.after_walk(walk.end)),
        Some(Plan::Jet(jet)) => after_jet(view, me, jet),
        None
        | Some(
            Plan::Pass(_)
            | Plan::StandUp(_)
            | Plan::DropProne(_)
            | Plan::Attack(_)
            | Plan::Reload(_)
            | Plan::TakeAim(_)
            | Plan::Suppress(_)
            | Plan::Throw(_)
            | Plan::DigIn(_)
            | Plan::UseBoots(_)
            | Plan::TotalDefence(_)
            | Plan::SetReaction(_)
            | Plan::StandingAnswerSet(_)
            | Plan::UseAbility(_)
            | Plan::Answer(_)
            | Plan::Choose(_)
            | Plan::Spot(_)
            | Plan::CallOut(_)
            | Plan::Hide(_)
            | Plan::AttackObject(_)
            | Plan::UseDoor(_)
            | Plan::UseConsole(_)
            | Plan::RefereeMove(_)
            | Plan::RefereeHp(_),
        ) => Some(*me),
    };
    let Some(there) = there else {
        return Vec::new();
    };
    let view = view.with(there);
    let mut enemies: Vec<_> = view
        .enemies_of(me.side())
        .filter(|enemy| view.map().in_sight(there.at(), enemy.at()))
        .collect();
    enemies.sort_by_key(|enemy| enemy.at().distance(there.at()));
    let chance = |view: &View, order| {
        Some(preview::forecast(view, &checks::check(view, order).ok()?)?.chance)
    };
    let tool = if matches!(controls.tool, Tool::Suppress | Tool::Throw) {
        Tool::Move
    } else {
        controls.tool
    };
    let exchange = |enemy: &CombatantState| {
        let reply = view.with_active(enemy);
        let replies = view.weapons_of(enemy.id()).flat_map(|weapon| {
            [
                Order::fire(me.id(), weapon, false),
                Order::fire(me.id(), weapon, true),
                Order::strike(me.id(), weapon),
            ]
        });
        Exchange {
            enemy: *enemy,
            ours: chance(
                &view,
                controls.attack(tool, &view, &there, enemy.at(), enemy.id().into()),
            ),
            theirs: replies
                .filter_map(|order| chance(&reply, order))
                .reduce(f64::max),
        }
    };
    enemies.into_iter().take(MOST_SHOWN).map(exchange).collect()
}
