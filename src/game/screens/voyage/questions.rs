//! What must be read or answered before a voyage goes on: news, an event, a promotion, or the end.

use bevy::prelude::*;

use super::active_voyage::{ActiveVoyage, Step};
use super::{NewVoyage, crew, news};
use crate::battle::words::{capitalised, count};
use crate::game::art::Art;
use crate::game::commands::Command;
use crate::game::egui::{Button, Context, Grid, Label, Response, RichText, ScrollArea, Ui, vec2};
use crate::game::save_file::{self, SaveFile};
use crate::game::shared::Shared;
use crate::game::squads;
use crate::game::states::Screen;
use crate::game::theme::{ACCENT, BAD, DIM, GOOD};
use crate::game::victories::Victories;
use crate::game::widgets::{dialog, leading, main_button, note, side_button};
use crate::voyage::script::{Effect, Event, Scene};
use crate::voyage::{News, Stage, Voyage};

const WIDTH: f32 = 600.0;

pub fn show(
    mut active_voyage: ResMut<ActiveVoyage>,
    mut file: ResMut<SaveFile>,
    mut shared: Shared,
) {
    let ctx = shared.egui.clone();
    let voyage = active_voyage.voyage();
    let due = voyage.crew.iter().position(|hand| hand.is_due_promotion());
    let step = match (&voyage.news, voyage.event(), due) {
        (Some(told), ..) => report(&ctx, &shared.art, told),
        (_, Some(met), _) => event(&ctx, &shared.art, voyage, met),
        _ if voyage.is_over() => {
            ending(&ctx, voyage, &mut file, &mut shared);
            None
        }
        (_, _, Some(hand)) if voyage.is_in_port() => promotion(&ctx, &shared.art, voyage, hand),
        _ => return,
    };
    if shared.input.take(Command::Cancel) {
        save_file::leave(&mut shared, |shared| shared.go(Screen::Title));
    }
    shared.input.cover();
    if let Some(step) = step {
        active_voyage.step(&mut file, &mut shared, step);
    }
}

fn page<R>(ctx: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let height = ctx.content_rect().height() - 130.0;
    dialog(ctx, title, WIDTH, |ui| {
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, contents)
            .inner
    })
}

fn report(ctx: &Context, art: &Art, news: &News) -> Option<Step> {
    let is_read = page(ctx, &news.title, |ui| {
        news::show(ui, art, news);
        ui.add_space(8.0);
        leading(main_button(ui, "Go on")).clicked()
    });
    is_read.then(|| Box::new(|voyage: &mut Voyage| voyage.news = None) as Step)
}

/// Draws a wide button, with an explanation underneath.
fn answer(ui: &mut Ui, label: &str, meaning: &str, is_open: bool) -> Response {
    ui.add_space(6.0);
    let button = Button::new(RichText::new(label).size(16.0))
        .right_text("")
        .min_size(vec2(ui.available_width(), 30.0));
    let response = ui.add_enabled(is_open, button);
    note(ui, meaning);
    response
}

fn event(ctx: &Context, art: &Art, voyage: &Voyage, event: &Event) -> Option<Step> {
    let chosen = page(ctx, &event.title, |ui| {
        news::picture(ui, event.picture, false);
        ui.label(RichText::new(&event.text).size(15.0));
        ui.horizontal(|ui| {
            for hand in &voyage.crew {
                let hint = format!(
                    "{} has {} of {} hit points.",
                    hand.member.name,
                    hand.hp(),
                    hand.full_hp()
                );
                squads::face(ui, art, &hand.member, crew::colour(hand), 40.0).on_hover_text(hint);
            }
            ui.colored_label(ACCENT, format!("You have {} scrap.", voyage.scrap));
        });
        let mut chosen = None;
        for (place, choice) in event.choices.iter().enumerate() {
            let mut meaning = capitalised(choice.terms_in_words());
            if !voyage.has_room_in_crew()
                && choice
                    .outcome
                    .gives
                    .iter()
                    .any(|effect| matches!(effect, Effect::Recruit(_)))
            {
                meaning += ". You have no berth free, so would get only a weapon";
            }
            let button = answer(
                ui,
                &choice.label,
                &(meaning + "."),
                voyage.can_afford(choice),
            );
            chosen = button
                .on_disabled_hover_text("You have too little scrap.")
                .clicked()
                .then_some(place)
                .or(chosen);
        }
        chosen
    })?;
    Some(Box::new(move |voyage| voyage.choose(chosen)))
}

fn promotion(ctx: &Context, art: &Art, voyage: &Voyage, place: usize) -> Option<Step> {
    let hand = &voyage.crew[place];
    let chosen = page(ctx, &format!("{} is promoted", hand.member.name), |ui| {
        ui.horizontal(|ui| {
            squads::face(ui, art, &hand.member, crew::colour(hand), 72.0);
            note(ui, squads::particulars(&hand.member));
        });
        let mut choices = voyage.promotions(place);
        choices
            .retain(|promotion| answer(ui, &promotion.name(), promotion.about(), true).clicked());
        choices.pop()
    })?;
    Some(Box::new(move |voyage| voyage.promote(place, &chosen)))
}

fn ending(ctx: &Context, voyage: &Voyage, file: &mut SaveFile, shared: &mut Shared) {
    let is_won = voyage.stage == Stage::Won;
    let taken = voyage.course.iter().filter(|visit| visit.is_won).count();
    let (title, text) = match voyage.crew.len() {
        _ if is_won => ("The voyage is won", voyage.script.label.ending.as_str()),
        0 => (
            "The voyage is lost",
            "There is nobody left to fly the ship.",
        ),
        _ => (
            "The voyage is lost",
            "That was one defeat too many. Those who are left turn for home.",
        ),
    };
    let [is_again, is_leaving] = page(ctx, title, |ui| {
        news::picture(
            ui,
            if is_won {
                Scene::Victory
            } else {
                Scene::Defeat
            },
            true,
        );
        ui.label(RichText::new(text).size(15.0));
        note(
            ui,
            format!(
                "{} · {} taken · seed {}",
                voyage.difficulty.word(),
                count(taken as i64, "ship"),
                voyage.seed
            ),
        );
        ui.add_space(6.0);
        roll_call(ui, &shared.art, voyage);
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            [
                leading(main_button(ui, "Another voyage")).clicked(),
                side_button(ui, "Title screen").clicked(),
            ]
        })
        .inner
    });
    if !is_again && !is_leaving {
        return;
    }
    if is_won {
        let marked = Victories::mark_voyage(
            &shared.folders,
            &voyage.script.label.name,
            voyage.difficulty,
        );
        shared.report(marked);
    }
    file.delete(shared);
    match is_again {
        true => shared.open(NewVoyage::new(&shared.folders)),
        false => shared.go(Screen::Title),
    }
}

fn roll_call(ui: &mut Ui, art: &Art, voyage: &Voyage) {
    let living = voyage
        .crew
        .iter()
        .map(|hand| (hand, RichText::new("came through").color(GOOD)));
    let dead = voyage
        .dead
        .iter()
        .map(|hand| (hand, RichText::new("dead").color(BAD)));
    Grid::new("roll call")
        .min_col_width(30.0)
        .spacing(vec2(16.0, 2.0))
        .show(ui, |ui| {
            for (hand, fate) in living.chain(dead) {
                squads::face(ui, art, &hand.member, crew::colour(hand), 30.0);
                ui.add(Label::new(format!("{}, {}", hand.member.name, hand.member.role)).extend());
                ui.colored_label(DIM, count(hand.kills, "kill"));
                ui.label(fate);
                ui.end_row();
            }
        });
}
