//! The closing screen: who won, who did what, and each combatant's record.

use bevy::prelude::*;

use super::online::CurrentMatch;
use super::restart::{rematch, review};
use super::skirmish::SkirmishSeries;
use super::start::GameMode;
use crate::battle::events::Fell;
use crate::battle::words::{self, Record, count};
use crate::battle::{Battle, BattleEvent, DamageSource};
use crate::game::art::Art;
use crate::game::board::BoardView;
use crate::game::commands::Command;
use crate::game::egui::{
    self, Align, Align2, Area, Grid, Id, Label, Layout, RichText, ScrollArea, Ui,
};
use crate::game::frame::{Phase, frame_seconds};
use crate::game::play::{LocalBattle, Session, is_on_board};
use crate::game::save_file;
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::game::states::{BattleState, Screen};
use crate::game::theme::{self, ACCENT, BAD, TEXT};
use crate::game::widgets::{dialog, emblem, leading, main_button, note, portrait, side_button};
use crate::level::CombatantId;

const WIDTH: f32 = 640.0;
/// The seconds between one award appearing and the next. The table appears last.
const REVEAL_SECONDS: f32 = 0.35;

#[derive(Resource)]
struct Closing {
    records: Vec<Record>,
    awards: Vec<Award>,
    /// How many seconds the screen has been showing.
    age: f32,
}

struct Award {
    who: CombatantId,
    title: &'static str,
    reason: String,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(BattleState::Closing), tally)
        .add_systems(
            Update,
            show.run_if(in_state(BattleState::Closing))
                .in_set(Phase::Menus),
        )
        .add_systems(
            Update,
            offer_result
                .run_if(in_state(BattleState::ViewingBoard).and_then(is_on_board))
                .in_set(Phase::Draw),
        );
}

/// Shows the way back to the closing screen, while that is put aside to look at the board.
fn offer_result(mut shared: Shared, board: Res<BoardView>) {
    let ctx = shared.egui.clone();
    Area::new(Id::new("show the result"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(board.space.center_bottom() - egui::vec2(0.0, 12.0))
        .show(&ctx, |ui| {
            if main_button(ui, "Show the result").clicked() {
                shared.go(BattleState::Closing);
            }
        });
}

fn tally(mut commands: Commands, host: Res<LocalBattle>) {
    let records = words::records(host.battle());
    commands.insert_resource(Closing {
        awards: awards(host.battle(), &records),
        records,
        age: 0.0,
    });
}

fn awards(battle: &Battle, records: &[Record]) -> Vec<Award> {
    let level = battle.level();
    let view = battle.whole();
    let best = |title, score: &dyn Fn(CombatantId) -> u64, reason: &dyn Fn(u64) -> String| {
        let who = level
            .combatant_ids()
            .max_by_key(|&who| (score(who), std::cmp::Reverse(who)))?;
        (score(who) > 0).then(|| Award {
            who,
            title,
            reason: reason(score(who)),
        })
    };
    let endured = |who| {
        let health = view[who].health;
        if view[who].has_fallen() {
            0
        } else {
            (level.combatant(who).profile.hp - health.hp).max(0) as u64
        }
    };
    let last_blow = battle
        .history()
        .log(None)
        .iter()
        .rev()
        .find_map(|entry| match entry.event {
            BattleEvent::Out(Fell {
                who,
                by: Some(by),
                cause,
                ..
            }) if by != who => {
                let fate = match cause {
                    DamageSource::Void => "into the void",
                    DamageSource::Collision => "out by a collision",
                    _ => "out",
                };
                Some(Award {
                    who: by,
                    title: "Last blow",
                    reason: format!("put {} {fate}", level.combatant(who).name),
                })
            }
            _ => None,
        });
    let awards = [
        last_blow,
        best("Deadliest", &|who| records[who.index()].kills, &|kills| {
            count(kills as i64, "kill")
        }),
        best(
            "Hardest hitter",
            &|who| records[who.index()].damage,
            &|damage| format!("dealt {damage} damage"),
        ),
        best("Toughest", &endured, &|damage| {
            format!("took {damage}, and stood")
        }),
    ];
    awards.into_iter().flatten().collect()
}

#[expect(clippy::too_many_arguments, reason = "a system lists what it uses")]
fn show(
    mut shared: Shared,
    session: Res<Session>,
    host: Res<LocalBattle>,
    game_mode: Res<GameMode>,
    series: Res<SkirmishSeries>,
    mut online: Option<CurrentMatch>,
    mut closing: ResMut<Closing>,
    time: Res<Time<Real>>,
) {
    let view = host.battle().whole();
    let level = view.level();
    let Some(outcome) = view.outcome() else {
        return;
    };
    let title = match outcome.winner() {
        None => "Draw",
        Some(_) if session.is_won() => "Victory",
        Some(_) => "Defeat",
    };
    let ctx = shared.egui.clone();
    let is_hurried = shared.settings.reduced_motion || shared.input.take(Command::Skip);
    closing.age = if is_hurried {
        f32::INFINITY
    } else {
        closing.age + frame_seconds(&time) * shared.settings.animation_speed
    };
    let opacity = |place: usize| (closing.age / REVEAL_SECONDS - place as f32).clamp(0.0, 1.0);
    if opacity(closing.awards.len()) < 1.0 {
        ctx.request_repaint();
    }
    dialog(&ctx, title, WIDTH, |ui| {
        let colour = outcome.winner().map_or(TEXT, theme::side_colour);
        ui.label(
            RichText::new(words::outcome(level, outcome))
                .size(28.0)
                .color(colour),
        );
        ui.horizontal_wrapped(|ui| {
            let luck = words::luck(host.battle());
            note(
                ui,
                format!(
                    "{} · {} · {luck}",
                    level.header.name,
                    count(view.round(), "round")
                ),
            );
            let hint = "Share a replay of this battle.";
            if ui.button("Share").on_hover_text(hint).clicked() {
                sharing::share_replay(&mut shared, host.battle(), host.table());
            }
        });
        if *game_mode == GameMode::Skirmish {
            ui.label(RichText::new(series.score()).size(16.0).color(ACCENT));
        }
        ui.add_space(8.0);
        ui.horizontal_top(|ui| {
            for (place, award) in closing.awards.iter().enumerate() {
                ui.scope(|ui| {
                    ui.set_opacity(opacity(place));
                    award_card(ui, &shared.art, host.battle(), award);
                });
            }
        });
        ui.add_space(8.0);
        let height = ctx.content_rect().height() - 440.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.set_opacity(opacity(closing.awards.len()));
                table(ui, host.battle(), &closing.records);
            });
        ui.add_space(12.0);
        if let Some(online) = &mut online {
            online.note_field(ui);
        }
        ui.horizontal(|ui| {
            if let Some(online) = &mut online {
                online.rematch_button(ui);
            }
            choice_buttons(ui, &mut shared, &session, *game_mode)
        });
    });
}

fn award_card(ui: &mut Ui, art: &Art, battle: &Battle, award: &Award) {
    let level = battle.level();
    let combatant = level.combatant(award.who);
    let width = WIDTH / 4.0 - 7.0;
    ui.allocate_ui_with_layout(
        egui::vec2(width, 0.0),
        Layout::top_down(Align::Center),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.colored_label(ACCENT, award.title);
            portrait(ui, art, level, award.who, 80.0);
            ui.add(
                Label::new(
                    RichText::new(&combatant.name)
                        .size(17.0)
                        .color(theme::side_colour(combatant.side)),
                )
                .truncate(),
            );
            ui.add(Label::new(RichText::new(&award.reason).size(12.5)).wrap());
        },
    );
}

fn table(ui: &mut Ui, battle: &Battle, records: &[Record]) {
    Grid::new("records")
        .striped(true)
        .min_col_width(86.0)
        .min_row_height(18.0)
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
            for (combatant, record) in battle.whole().combatants().zip(records) {
                ui.horizontal(|ui| {
                    ui.set_width(160.0);
                    emblem(ui, combatant.side());
                    ui.add(Label::new(&battle.level().combatant(combatant.id()).name).truncate());
                });
                if let Some(absence) = words::absence(combatant) {
                    ui.colored_label(if combatant.has_fallen() { BAD } else { TEXT }, absence);
                } else {
                    ui.label(combatant.health.hp.to_string());
                }
                for figure in [record.attacks, record.hits, record.damage, record.kills] {
                    ui.label(figure.to_string());
                }
                ui.end_row();
            }
        });
}

#[derive(Clone, Copy)]
enum ClosingChoice {
    Rematch,
    SwapSides,
    Replay,
    Board,
    /// Goes back to the screen where the battle was chosen.
    Back,
    NewShip,
    Matches,
}

fn choice_buttons(ui: &mut Ui, shared: &mut Shared, session: &Session, game_mode: GameMode) {
    let board = ("See the board", ClosingChoice::Board);
    let choices = match game_mode {
        GameMode::Single => vec![
            ("Rematch", ClosingChoice::Rematch),
            ("Swap sides", ClosingChoice::SwapSides),
            ("Replay", ClosingChoice::Replay),
            board,
            ("Other battles", ClosingChoice::Back),
        ],
        GameMode::Skirmish => vec![
            ("Next ship", ClosingChoice::NewShip),
            ("Rematch", ClosingChoice::Rematch),
            ("Replay", ClosingChoice::Replay),
            board,
        ],
        // The button for its rematch comes before these.
        GameMode::Online => vec![
            ("Replay", ClosingChoice::Replay),
            board,
            ("Matches", ClosingChoice::Matches),
        ],
        // A voyage offers no replay, because a replay can branch and so could change the result.
        GameMode::Voyage { .. } => vec![("Back to the ship", ClosingChoice::Back), board],
    };
    let mut chosen = shared
        .input
        .take(Command::Cancel)
        .then_some(ClosingChoice::Board);
    for (place, (label, choice)) in choices.into_iter().enumerate() {
        let button = if place == 0 && game_mode != GameMode::Online {
            leading(main_button(ui, label))
        } else {
            side_button(ui, label)
        };
        chosen = button.clicked().then_some(choice).or(chosen);
    }
    let mut table = session.table().clone();
    match chosen {
        Some(ClosingChoice::Rematch) => rematch(shared, session, table, game_mode),
        Some(ClosingChoice::SwapSides) => {
            table.seats.rotate_right(1);
            rematch(shared, session, table, game_mode);
        }
        Some(ClosingChoice::Replay) => save_file::leave(shared, |shared| {
            shared.commands.queue(review);
            shared.go(BattleState::Playing);
        }),
        Some(ClosingChoice::Board) => shared.go(BattleState::ViewingBoard),
        Some(ClosingChoice::Back) => {
            save_file::leave(shared, move |shared| game_mode.go_back(shared))
        }
        Some(ClosingChoice::NewShip) => save_file::leave(shared, move |shared| {
            let seed = shared.seeds.draw();
            shared.commands.queue(move |world: &mut World| {
                world.resource_mut::<SkirmishSeries>().ship.seed = seed
            });
            game_mode.go_back(shared);
        }),
        Some(ClosingChoice::Matches) => shared.go(Screen::Matches),
        None => {}
    }
}
