//! A card for each of the crew.

use super::active_voyage::Step;
use crate::game::art::Art;
use crate::game::egui::{Button, Color32, Label, RichText, Ui};
use crate::game::squads;
use crate::game::theme::{self, ACCENT, BAD, DIM, GOOD};
use crate::game::widgets::{meter, note, section};
use crate::level::SideId;
use crate::voyage::{CrewMember, Voyage};

pub fn colour(hand: &CrewMember) -> Color32 {
    theme::side_colour(SideId(hand.is_seconds.into()))
}

pub fn show(ui: &mut Ui, art: &Art, voyage: &Voyage, step: &mut Option<Step>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    section(
        ui,
        &format!("{} · {} points", voyage.name, voyage.party_points()),
    );
    for (place, hand) in voyage.crew.iter().enumerate() {
        ui.add_space(6.0);
        ui.horizontal_top(|ui| {
            squads::face(ui, art, &hand.member, colour(hand), 52.0)
                .on_hover_text(squads::particulars(&hand.member));
            ui.vertical(|ui| {
                card(ui, hand);
                ui.horizontal_wrapped(|ui| buttons(ui, voyage, place, step));
            });
        });
    }
    if !voyage.dead.is_empty() {
        section(ui, "The dead");
        let names: Vec<_> = voyage.dead.iter().map(|hand| &*hand.member.name).collect();
        note(ui, names.join(", "));
    }
}

fn card(ui: &mut Ui, hand: &CrewMember) {
    let member = &hand.member;
    let label = format!("{}, {}", member.name, member.role);
    meter(
        ui,
        &label,
        hand.hp(),
        hand.full_hp(),
        if hand.wounds > 0 { ACCENT } else { GOOD },
    );
    ui.add(Label::new(RichText::new(member.kit_in_words()).size(12.0)).wrap());
    for injury in &hand.injuries {
        let words = format!("{}: {}.", injury.name(), injury.effect());
        ui.add(Label::new(RichText::new(words).size(12.0).color(BAD)).wrap());
    }
    let next = hand
        .next_rank()
        .map_or(String::new(), |rank| format!(" of {rank}"));
    ui.label(
        RichText::new(format!(
            "Skill {} · experience {}{next}",
            member.skill, hand.experience
        ))
        .size(12.0)
        .color(DIM),
    );
}

fn buttons(ui: &mut Ui, voyage: &Voyage, place: usize, step: &mut Option<Step>) {
    let hand = &voyage.crew[place];
    let small = |label: String| Button::new(RichText::new(label).size(12.0)).small();
    if hand.wounds > 0 {
        let cost = voyage.cost_to_patch(place);
        let patch = ui.add_enabled(voyage.can_pay(cost), small(format!("Patch up: {cost}")));
        if patch
            .on_hover_text(format!("Heal these wounds now, for {cost} scrap."))
            .clicked()
        {
            *step = Some(Box::new(move |voyage| voyage.patch_up(place)));
        }
    }
    if let Some(injury) = hand.injuries.first() {
        let cost = Voyage::SURGERY;
        let hint = format!(
            "Cure this injury for {cost} scrap: {}. Nothing else cures one.",
            injury.name()
        );
        let surgery = ui.add_enabled(voyage.can_pay(cost), small(format!("Surgery: {cost}")));
        if surgery
            .on_hover_text(&hint)
            .on_disabled_hover_text(&hint)
            .clicked()
        {
            *step = Some(Box::new(move |voyage| voyage.cure_injury(place)));
        }
    }
    if hand.wounds > 0 || hand.is_resting {
        let rest = ui.add_enabled(
            voyage.can_rest(place),
            small("Rest".into()).selected(hand.is_resting),
        );
        if rest
            .on_hover_text("Miss the next battle, and have these wounds heal for free.")
            .clicked()
        {
            *step = Some(Box::new(move |voyage| voyage.toggle_rest(place)));
        }
    }
    if voyage.is_for_two {
        let player = ui.add(small(format!("Player {}", 1 + u8::from(hand.is_seconds))));
        if player
            .on_hover_text("Let the other player command this one.")
            .clicked()
        {
            *step = Some(Box::new(move |voyage| voyage.toggle_player(place)));
        }
    }
}
