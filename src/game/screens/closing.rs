//! The closing screen: who won, and each combatant's record.

use crate::battle::{Seat, words};
use crate::game::commands::Command;
use crate::game::egui::{Context, Grid, RichText, ScrollArea, Ui};
use crate::game::play::Session;
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, BAD, TEXT};
use crate::game::widgets::{dialog, emblem, leading, main_button, note, side_button};

pub enum ClosingChoice {
    Rematch,
    SwapSides,
    Replay,
    Board,
    Levels,
}

/// After the `tutorial`, the way on to a real battle comes first.
pub fn show(
    ctx: &Context,
    shared: &mut Shared,
    session: &Session,
    tutorial: bool,
) -> Option<ClosingChoice> {
    let view = session.battle.view();
    let level = session.view.level();
    let outcome = view.outcome()?;
    let title = match outcome.winner().map(|side| session.seat(side)) {
        None => "Draw",
        Some(seat) if seat != Seat::Person && session.table.seats.contains(&Seat::Person) => {
            "Defeat"
        }
        Some(_) => "Victory",
    };
    let records = words::records(&session.battle);
    let best = records
        .iter()
        .map(|record| record.damage)
        .max()
        .filter(|&damage| damage > 0);
    let chosen = dialog(ctx, title, 600.0, |ui| {
        ui.label(
            RichText::new(words::outcome(level, outcome))
                .size(28.0)
                .color(outcome.winner().map_or(TEXT, theme::side_colour)),
        );
        note(
            ui,
            format!(
                "{} · {} · seed {}",
                level.header.name,
                words::count(view.round(), "round"),
                session.battle.history().seed
            ),
        );
        ui.add_space(8.0);
        let height = ctx.content_rect().height() - 320.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                Grid::new("records")
                    .striped(true)
                    .min_col_width(80.0)
                    .show(ui, |ui| {
                        for heading in [
                            "Combatant",
                            "Hit points",
                            "Attacks",
                            "Hits",
                            "Damage",
                            "Kills",
                        ] {
                            note(ui, heading);
                        }
                        ui.end_row();
                        for (fighter, record) in view.fighters().zip(&records) {
                            ui.horizontal(|ui| {
                                ui.set_min_width(150.0);
                                emblem(ui, fighter.side());
                                ui.label(&level.combatant(fighter.id()).name);
                            });
                            if fighter.health.out {
                                ui.colored_label(BAD, "out")
                            } else {
                                ui.label(fighter.health.hp.to_string())
                            };
                            ui.label(record.attacks.to_string());
                            ui.label(record.hits.to_string());
                            ui.colored_label(
                                if Some(record.damage) == best {
                                    ACCENT
                                } else {
                                    TEXT
                                },
                                record.damage.to_string(),
                            );
                            ui.label(record.kills.to_string());
                            ui.end_row();
                        }
                    });
            });
        ui.add_space(12.0);
        let buttons = ui.horizontal(|ui| {
            let mut ways = [
                ("Rematch", ClosingChoice::Rematch),
                ("Swap sides", ClosingChoice::SwapSides),
                ("Replay", ClosingChoice::Replay),
                ("See the board", ClosingChoice::Board),
                ("Other battles", ClosingChoice::Levels),
            ];
            ways.rotate_right(usize::from(tutorial));
            let button = |ui: &mut Ui, place, label| {
                if place == 0 {
                    leading(main_button(ui, label))
                } else {
                    side_button(ui, label)
                }
            };
            ways.into_iter()
                .enumerate()
                .filter(|(place, way)| button(ui, *place, way.0).clicked())
                .map(|(_, way)| way.1)
                .last()
        });
        buttons.inner
    });
    chosen.or(shared
        .input
        .take(Command::Cancel)
        .then_some(ClosingChoice::Board))
}
