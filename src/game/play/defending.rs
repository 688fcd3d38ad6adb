//! The defender's choices, each with what it costs and changes.

use crate::battle::{Defence, Engagement, Fighter, Mode, Order, Question, View};
use crate::game::commands::Command;
use crate::game::egui::text::{LayoutJob, TextFormat};
use crate::game::egui::{Button, Sense, Ui};
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, DIM, TEXT};
use crate::game::widgets::percent;

pub fn prompt(view: &View, question: Question) -> String {
    let attacker = &view.level().combatant(question.attack.who).name;
    let weapon = &view.level().arm(question.attack.arm).name;
    match question.attack.mode {
        Mode::Overbear => format!("{attacker} has charged into you. Resist?"),
        Mode::Burst => format!("{attacker} is firing a burst at you ({weapon}). Defend?"),
        Mode::Shot | Mode::Suppression | Mode::Throw => {
            format!("{attacker} is firing at you ({weapon}). Defend?")
        }
        Mode::Split => {
            format!("{attacker} is striking at you twice ({weapon}). One defence serves for both.")
        }
        Mode::Strike => format!("{attacker} is striking at you ({weapon}). Defend?"),
    }
}

pub fn choices(
    ui: &mut Ui,
    shared: &mut Shared,
    view: &View,
    me: &Fighter,
    question: Question,
) -> Option<Order> {
    let cost = view.action_cost(me);
    let price = if me.initiative.score > 0 {
        format!("{cost} ticks")
    } else {
        format!("{cost} ticks next round")
    };
    let offers = match (question.resist_needed, view.fighter(question.attack.who)) {
        (None, Some(attacker)) => {
            let engagement = Engagement::new(&question.attack, attacker, me);
            let known = view.knows(me, attacker);
            let hit = |defence| {
                format!(
                    "hit {}",
                    percent(
                        engagement
                            .chance_against(view, if known { defence } else { Defence::Decline })
                    )
                )
            };
            let dive = engagement
                .safest(view, view.dive_squares(me).map(Defence::Dive))
                .filter(|_| known)
                .unwrap_or(Defence::Dive(me.at()));
            let spot = view.spot_needed(me, Some(attacker)).min(100);
            vec![
                (
                    Command::End,
                    Defence::Decline,
                    "Take it",
                    format!("free · {}", hit(Defence::Decline)),
                ),
                (
                    Command::Dodge,
                    Defence::Dodge,
                    "Dodge",
                    format!("{price} · {}", hit(Defence::Dodge)),
                ),
                (
                    Command::Dive,
                    dive,
                    "Dive (or click a square)",
                    format!("{price} · prone · {}", hit(dive)),
                ),
                (
                    Command::Spot,
                    Defence::Spot,
                    "Spot the attacker",
                    format!("{price} · {spot}% to spot"),
                ),
                (
                    Command::CallOut,
                    Defence::CallOut,
                    "Call out",
                    format!("{price} · tells your side"),
                ),
            ]
        }
        (needed, _) => vec![
            (
                Command::End,
                Defence::Decline,
                "Go down",
                "free · knocked prone".into(),
            ),
            (
                Command::Dodge,
                Defence::Resist,
                "Resist",
                format!(
                    "{price} · {}% to stay up",
                    needed.unwrap_or(0).clamp(0, 100)
                ),
            ),
        ],
    };
    let width = ((ui.available_width() + 7.0) / offers.len() as f32 - 7.0).min(260.0);
    let offer =
        |ui: &mut Ui,
         shared: &mut Shared,
         (command, defence, label, effect): (Command, Defence, &str, String)| {
            let mut text = LayoutJob::default();
            text.append(
                &shared.settings.key_name(command),
                0.0,
                TextFormat::simple(theme::font(12.0), ACCENT),
            );
            text.append(label, 7.0, TextFormat::simple(theme::font(15.0), TEXT));
            text.append(
                &format!("\n{effect}"),
                0.0,
                TextFormat::simple(theme::font(12.5), DIM),
            );
            let refusal = view.check(defence.into()).err();
            let button = Button::new(text)
                .sense(Sense::CLICK)
                .min_size([width, 50.0].into());
            let why = refusal
                .map(|refusal| format!("Not now: {refusal}."))
                .unwrap_or_default();
            let clicked = ui
                .add_enabled(refusal.is_none(), button)
                .on_disabled_hover_text(why)
                .clicked();
            (clicked || shared.input.take(command)).then_some(defence.into())
        };
    ui.horizontal(|ui| {
        offers
            .into_iter()
            .filter_map(|choice| offer(ui, shared, choice))
            .last()
    })
    .inner
}
