//! The list of a battle's house rules, and the tags on its figures.

use bevy::prelude::*;

use super::layout::is_on_board;
use super::{Session, choosing};
use crate::battle::queries::parameters;
use crate::battle::{Order, words};
use crate::game::board::figures::Figure;
use crate::game::board::{Depth, Markers};
use crate::game::egui::{Label, RichText, Ui};
use crate::game::frame::Phase;
use crate::game::theme::RULE;
use crate::game::widgets::{note, section};
use crate::level::house_rules::{Effect, HouseRule};
use crate::level::squad::ARMOURY;
use crate::level::{Level, RuleId, display_name};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, mark_tags.run_if(is_on_board).in_set(Phase::Act));
}

/// Lists the rules before a battle, when no secret one is known.
pub fn list(ui: &mut Ui, level: &Level) {
    list_known(
        ui,
        level,
        |id| !level.house_rules.rule(id).is_secret,
        |_, _| {},
    );
}

/// Returns the rules that players are told of. A perk is shown on the card of whoever has it instead. A quiet rule is
/// left out, unless it asks a question.
pub fn listed(
    level: &Level,
    is_known: impl Fn(RuleId) -> bool,
) -> impl Iterator<Item = (RuleId, &HouseRule)> {
    let rules = &level.house_rules;
    rules.enabled_rules().filter(move |&(id, rule)| {
        let is_bookkeeping = rule.is_quiet && rules.choices().all(|choice| choice != id);
        is_known(id) && !is_bookkeeping && ARMOURY.perk(&rule.id).is_none()
    })
}

/// `after_name` draws anything more that a rule needs.
fn list_known(
    ui: &mut Ui,
    level: &Level,
    is_known: impl Fn(RuleId) -> bool,
    mut after_name: impl FnMut(&mut Ui, RuleId),
) {
    let mut rules = listed(level, is_known).peekable();
    if rules.peek().is_none() {
        return;
    }
    section(ui, "House rules");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (id, rule) in rules {
            let name = Label::new(RichText::new(&rule.name).size(12.5).color(RULE)).wrap();
            ui.add(name)
                .on_hover_ui(|ui| _ = ui.label(rule.description()));
            after_name(ui, id);
        }
    });
}

/// Draws the list of rules, with whatever they are counting and whoever has yet to arrive. Returns the order that changes
/// a standing answer.
pub fn show(ui: &mut Ui, session: &Session) -> Option<Order> {
    let view = &session.view;
    let level = view.level();
    let mut order = None;
    list_known(
        ui,
        level,
        |rule| parameters::is_known(view, rule),
        |ui, rule| {
            if let Some(me) = session
                .own_decider()
                .filter(|_| level.house_rules.choices().any(|other| other == rule))
            {
                order = choosing::standing_answer(ui, view, me.side(), rule).or(order);
            }
        },
    );
    let is_counted = |place: usize| {
        let mut effects = level.house_rules.effects();
        effects.any(|effect| matches!(effect, Effect::Set { parameter, .. } if usize::from(parameter.0) == place))
    };
    for (_, (name, value)) in parameters::all(view)
        .enumerate()
        .filter(|&(place, _)| is_counted(place))
    {
        note(ui, format!("{}: {value}", display_name(name)));
    }
    for side in level.side_ids() {
        let waiting = view
            .combatants()
            .filter(|combatant| combatant.side() == side && combatant.is_in_reserve())
            .count();
        if waiting > 0 {
            note(
                ui,
                format!(
                    "{}: {} in reserve",
                    level.side(side).name,
                    words::count(waiting as i64, "combatant")
                ),
            );
        }
    }
    order
}

fn mark_tags(session: Res<Session>, figures: Query<&Figure>, mut markers: Markers) {
    let view = &session.view;
    let rules = &view.level().house_rules;
    markers.lay(Depth::Above, |pen| {
        for combatant in figures
            .iter()
            .map(|figure| &figure.combatant)
            .filter(|combatant| !combatant.health.out)
        {
            let tags: Vec<_> = view
                .tags_of(combatant.id())
                .iter()
                .map(|held| rules.tag(held.tag))
                // A perk never changes, so showing it on the card is enough.
                .filter(|tag| ARMOURY.perk(tag).is_none())
                .map(display_name)
                .collect();
            if !tags.is_empty() {
                pen.minor_label_below(combatant.at(), tags.join(", "), RULE);
            }
        }
    });
}
