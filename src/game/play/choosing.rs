//! A choice that a house rule offers, and the standing answers that spare a side from being asked.

use strum::VariantArray;

use crate::battle::{Choice, Order, StandingAnswer, View};
use crate::game::commands::Command;
use crate::game::egui::{Button, Label, RichText, Sense, Ui};
use crate::game::shared::Shared;
use crate::game::theme::DIM;
use crate::level::{RuleId, SideId};

pub fn prompt(view: &View, choice: &Choice) -> String {
    let level = view.level();
    let name = choice.offer.map_or("this offer", |offer| {
        &level.house_rules.rule(offer.rule).name
    });
    let about = choice
        .about
        .map(|body| format!(" ({})", level.name_of(body)));
    format!("Do you accept {name}{}?", about.unwrap_or_default())
}

/// Draws the answers to an open choice, and returns the orders that the player has given.
pub fn buttons(ui: &mut Ui, shared: &mut Shared, view: &View, choice: &Choice) -> Vec<Order> {
    let button = |ui: &mut Ui, text: String| {
        ui.add(
            Button::new(text)
                .sense(Sense::CLICK)
                .min_size([110.0, 50.0].into()),
        )
    };
    let answers = [
        (
            Order::Accept,
            StandingAnswer::Accept,
            Command::Dodge,
            "Accept",
        ),
        (
            Order::Decline,
            StandingAnswer::Decline,
            Command::TakeHit,
            "Decline",
        ),
    ];
    let mut orders = Vec::new();
    for (order, _, command, label) in answers {
        let text = format!("{label} ({})", shared.settings.key_name(command));
        if button(ui, text).clicked() || shared.input.take(command) {
            orders = vec![order];
        }
    }
    let Some(rule) = choice.offer.map(|offer| offer.rule) else {
        return orders;
    };
    for (order, answer, _, label) in answers {
        if button(ui, format!("Always {}", label.to_lowercase())).clicked() {
            orders = vec![Order::SetAnswer { rule, answer }, order];
        }
    }
    let description = view.level().house_rules.rule(rule).description();
    ui.add(Label::new(RichText::new(description).size(12.5).color(DIM)).wrap());
    orders
}

/// Draws a side's standing answer to one rule, and returns the order that changes it.
pub fn standing_answer(ui: &mut Ui, view: &View, side: SideId, rule: RuleId) -> Option<Order> {
    let current = view.standing_answer(side, rule);
    let mut picked = None;
    ui.horizontal(|ui| {
        for &answer in StandingAnswer::VARIANTS {
            let label = match answer {
                StandingAnswer::Ask => "Ask",
                StandingAnswer::Accept => "Always",
                StandingAnswer::Decline => "Never",
            };
            let button = Button::selectable(answer == current, RichText::new(label).size(12.0));
            if ui.add(button.sense(Sense::CLICK)).clicked() && answer != current {
                picked = Some(Order::SetAnswer { rule, answer });
            }
        }
    });
    picked
}
