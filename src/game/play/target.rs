//! The detailed panel about whoever is under the cursor: the odds of the attack, why, and a chart.

use super::intent::defence_verb;
use super::preview::Preview;
use super::{Session, card, chain, square};
use crate::battle::preview;
use crate::battle::steps::{AttackObject, Suppress, Throw};
use crate::battle::{BestDefence, Forecast, Mode, Plan, View, words};
use crate::game::art::Art;
use crate::game::egui::{Align, Align2, Layout, Rect, RichText, Sense, Ui, pos2, vec2};
use crate::game::theme::{self, ACCENT, BAD, DIM, EDGE, GOOD, SPACE, TEXT};
use crate::game::widgets::{damage_and_kill, note, percent, section};
use crate::grid::Square;
use crate::level::Body;
use crate::rules::odds::Odds;

pub fn show(
    ui: &mut Ui,
    art: &Art,
    session: &Session,
    cursor: Option<Square>,
    preview: Option<&Preview>,
) {
    let view = &session.view;
    let Some(at) = cursor else { return };
    let chief = preview.and_then(|preview| preview.odds.first());
    let subject = chief.map(|&(who, _)| who).or(view.body_at(at));
    let is_attack = preview.is_some_and(|preview| preview.forecast.is_some());
    match subject.filter(|&other| view.decider().is_none_or(|me| other != me.id().into())) {
        _ if !is_attack => whatever_is_at(ui, art, view, at),
        Some(Body::Combatant(other)) => card::summary(ui, art, view, &view[other], 42.0),
        Some(Body::Object(object)) => square::object(ui, art, view, object),
        None => section(ui, "Attack"),
    }
    let Some((preview, Some(Ok(plan)))) = preview.map(|preview| (preview, &preview.plan)) else {
        return;
    };
    if let Plan::Jet(jet) = plan {
        section(
            ui,
            &format!("Jet · {}", words::count(jet.burst.rounds, "round")),
        );
    }
    if let Some(chain) = &preview.chain {
        ui.scope(|ui| chain::show(ui, view.level(), plan, chain));
    }
    if let Some(forecast) = &preview.forecast {
        roll(ui, view, plan, forecast, preview.best_defence);
        result(ui, view, plan, forecast, chief);
    }
}

/// Describes the combatant, the object or else the ground on a square. The decider is left out, since it has a card of
/// its own.
pub fn whatever_is_at(ui: &mut Ui, art: &Art, view: &View, at: Square) {
    match view
        .body_at(at)
        .filter(|&other| view.decider().is_none_or(|me| other != me.id().into()))
    {
        Some(Body::Combatant(other)) => {
            card::summary(ui, art, view, &view[other], 42.0);
            let weapons: Vec<_> = view
                .weapons_of(other)
                .map(|weapon| view.level().weapon(weapon).name.as_str())
                .collect();
            note(ui, weapons.join(", "));
        }
        Some(Body::Object(object)) => {
            square::object(ui, art, view, object);
            square::explain_object(ui, view, object);
        }
        None => square::terrain(ui, view, at),
    }
}

/// Shows the chance of a hit, and all that goes into it.
fn roll(
    ui: &mut Ui,
    view: &View,
    plan: &Plan,
    forecast: &Forecast,
    best_defence: Option<BestDefence>,
) {
    let (Plan::Throw(Throw { attack, .. })
    | Plan::Attack(attack)
    | Plan::AttackObject(AttackObject { attack, .. })
    | Plan::Suppress(Suppress { attack, .. })) = plan
    else {
        return;
    };
    let weapon = attack.weapon;
    let deed = match attack.mode {
        Mode::Burst => &format!("burst of {}", attack.rounds),
        Mode::Shot => "single shot",
        Mode::Suppression => "suppression",
        Mode::Throw => "to land there",
        Mode::Strike => "strike",
        Mode::Split => "first blow",
        Mode::Overbear => "Overbear",
    };
    if forecast.victims.is_empty() && matches!(plan, Plan::Suppress(..)) {
        note(ui, "Nobody that you know of is there.");
    } else {
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(percent(forecast.chance))
                    .size(30.0)
                    .color(if forecast.chance >= 0.5 { GOOD } else { ACCENT }),
            );
            ui.add(
                crate::game::egui::Label::new(
                    RichText::new(format!("{deed}\n{}", view.level().weapon(weapon).name))
                        .size(12.5),
                )
                .wrap(),
            );
        });
        if let Some(BestDefence { defence, chance }) = best_defence {
            ui.colored_label(
                ACCENT,
                format!(
                    "{} if it {}, its best defence",
                    percent(chance),
                    defence_verb(defence)
                ),
            );
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 15.0;
            for changed in &forecast.changes {
                ui.label(
                    RichText::new(words::foreseen(view.level(), changed))
                        .size(12.5)
                        .color(crate::game::theme::RULE),
                );
            }
            for (label, amount) in
                words::labelled(view.level(), &forecast.modifiers, &forecast.house_rules)
            {
                line(
                    ui,
                    label,
                    format!("{amount:+}"),
                    if amount < 0 { BAD } else { TEXT },
                );
            }
            match forecast.needed {
                Some(needed) => line(ui, "needed on d100", needed.to_string(), ACCENT),
                None => {
                    note(
                        ui,
                        format!(
                            "as points on {}, with skill and spread",
                            view.rules().flechette_dice
                        ),
                    );
                }
            }
        });
    }
}

/// Shows what the attack is likely to do to its chief victim.
fn result(
    ui: &mut Ui,
    view: &View,
    plan: &Plan,
    forecast: &Forecast,
    chief: Option<&(Body, Odds)>,
) {
    match (chief, plan) {
        (Some((_, odds)), Plan::Attack(attack)) if attack.mode == Mode::Overbear => {
            line(ui, "knocked down", percent(odds.knockdown), TEXT);
            line(
                ui,
                "if it resists",
                percent(preview::knockdown_if_resisted(
                    view,
                    attack,
                    forecast.needed.unwrap_or(0),
                )),
                TEXT,
            );
        }
        (Some((_, odds)), ..) if odds.mean_damage() == 0.0 => {
            if odds.hit() > 0.0 {
                ui.colored_label(BAD, "No damage can get through.");
            }
            for (fate, chance) in [("knocked down", odds.knockdown), ("put out", odds.kill)]
                .into_iter()
                .filter(|fate| fate.1 > 0.0)
            {
                line(
                    ui,
                    fate,
                    format!("{}{}", words::about(odds), percent(chance)),
                    TEXT,
                );
            }
        }
        (Some((victim, odds)), _) => chart(ui, odds, view.hp_of(*victim)),
        _ if !forecast.victims.is_empty() => {
            note(ui, "Working out the odds…");
        }
        _ => {}
    }
}

fn line(ui: &mut Ui, label: &str, value: String, colour: crate::game::egui::Color32) {
    ui.horizontal(|ui| {
        note(ui, label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(value).size(12.5).color(colour))
        });
    });
}

/// Charts the chance of each amount of damage, from none on the left to all of the target's hit points on the right.
fn chart(ui: &mut Ui, odds: &Odds, hp: i32) {
    const MOST_BARS: usize = 14;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::hover());
    let wounds: Vec<f64> = (1..hp as usize)
        .map(|damage| odds.damage.get(damage).copied().unwrap_or(0.0))
        .collect();
    let middle = wounds
        .chunks(wounds.len().div_ceil(MOST_BARS).max(1))
        .map(|chances| (chances.iter().sum::<f64>(), ACCENT));
    let bars: Vec<_> = [(odds.damage.first().copied().unwrap_or(0.0), DIM)]
        .into_iter()
        .chain(middle)
        .chain([(odds.damage.get(hp as usize).copied().unwrap_or(0.0), BAD)])
        .collect();
    let painter = ui.painter();
    let plot = rect.shrink(4.0).with_max_y(rect.bottom() - 16.0);
    painter.rect_filled(rect, 4.0, SPACE);
    let tallest = bars.iter().map(|bar| bar.0).fold(0.01, f64::max);
    let width = plot.width() / bars.len() as f32;
    for (place, (chance, colour)) in bars.into_iter().enumerate() {
        let left = plot.left() + width * place as f32;
        let top = plot.bottom() - plot.height() * (chance / tallest) as f32;
        painter.rect_filled(
            Rect::from_min_max(
                pos2(left + 1.0, top),
                pos2(left + width - 1.0, plot.bottom()),
            ),
            1.0,
            colour,
        );
    }
    painter.hline(plot.x_range(), plot.bottom(), (1.0, EDGE));
    let labels = [
        (Align2::LEFT_BOTTOM, "0".into(), DIM),
        (Align2::CENTER_BOTTOM, "damage".into(), DIM),
        (Align2::RIGHT_BOTTOM, format!("{hp}: out"), BAD),
    ];
    for (anchor, text, colour) in labels {
        painter.text(
            anchor.pos_in_rect(&rect.shrink2(vec2(5.0, 2.0))),
            anchor,
            text,
            theme::font(11.0),
            colour,
        );
    }
    response.on_hover_ui(|ui| {
        for (hits, &chance) in odds
            .hits
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance >= 0.0005)
            .take(24)
        {
            ui.label(format!(
                "{}: {:.1}%",
                words::count(hits as i64, "hit"),
                100.0 * chance
            ));
        }
    });
    ui.label(
        RichText::new(format!(
            "{:.1} hits · {}",
            odds.mean_hits(),
            damage_and_kill(odds)
        ))
        .size(12.5),
    );
}
