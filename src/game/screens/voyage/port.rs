//! The hold and the market.

use super::active_voyage::Step;
use crate::game::egui::{Button, Label, RichText, ScrollArea, TextWrapMode, Ui, vec2};
use crate::game::squads::{gear_figures, particulars};
use crate::game::theme::{BAD, DIM, GOOD};
use crate::game::widgets::{note, section};
use crate::level::squad::Gear;
use crate::voyage::{Market, Voyage};

pub fn show(ui: &mut Ui, voyage: &Voyage, step: &mut Option<Step>) {
    // A window that has just shrunk can, for one frame, leave no room at all.
    if ui.available_width() < 100.0 {
        return;
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        section(&mut columns[0], "In the hold");
        ScrollArea::vertical()
            .id_salt("hold")
            .auto_shrink(false)
            .show(&mut columns[0], |ui| hold(ui, voyage, step));
        section(&mut columns[1], "For sale");
        market(&mut columns[1], voyage, step);
    });
}

fn name(ui: &mut Ui, name: &str, hint: &str) {
    let size = vec2((ui.available_width() - 140.0).max(40.0), 22.0);
    ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(name).truncate()).on_hover_text(hint);
    });
}

fn hold(ui: &mut Ui, voyage: &Voyage, step: &mut Option<Step>) {
    if voyage.hold.is_empty() {
        note(ui, "Nothing yet. Each win brings salvage.");
    }
    for (place, gear) in voyage.hold.iter().enumerate() {
        ui.horizontal(|ui| {
            name(ui, &gear.name(), &gear_figures(gear));
            ui.menu_button("Give", |ui| bearers(ui, voyage, gear, place, step));
            if ui
                .button(format!("Sell: {}", Market::offer(gear)))
                .clicked()
            {
                *step = Some(Box::new(move |voyage| voyage.sell(place)));
            }
        });
    }
}

/// Lists who could take some gear, each with what it would give up and how many points it would gain.
fn bearers(ui: &mut Ui, voyage: &Voyage, gear: &Gear, place: usize, step: &mut Option<Step>) {
    for (bearer, hand) in voyage.crew.iter().enumerate() {
        let mut armed = hand.clone();
        let instead = armed
            .take(gear.clone())
            .map_or(String::new(), |old| format!(", in place of {}", old.name()));
        let gain = armed.points() - hand.points();
        let colour = [BAD, DIM, GOOD][(gain.signum() + 1) as usize];
        let button = Button::new(format!("{}{instead}", hand.member.name))
            .right_text(RichText::new(format!("{gain:+}")).color(colour));
        if ui.add(button.wrap_mode(TextWrapMode::Extend)).clicked() {
            *step = Some(Box::new(move |voyage| voyage.equip(bearer, place)));
        }
    }
}

fn market(ui: &mut Ui, voyage: &Voyage, step: &mut Option<Step>) {
    for (place, gear) in voyage.market.gear.iter().enumerate() {
        ui.horizontal(|ui| {
            name(ui, &gear.name(), &gear_figures(gear));
            let price = Market::price(gear);
            if ui
                .add_enabled(voyage.can_pay(price), Button::new(format!("Buy: {price}")))
                .clicked()
            {
                *step = Some(Box::new(move |voyage| voyage.buy(place)));
            }
        });
    }
    if let Some(recruit) = &voyage.market.recruit {
        ui.horizontal(|ui| {
            name(
                ui,
                &format!("{}, {}", recruit.name, recruit.role),
                &particulars(recruit),
            );
            let wage = Market::wage(recruit);
            let hire = ui.add_enabled(
                voyage.can_pay(wage) && voyage.has_room_in_crew(),
                Button::new(format!("Hire: {wage}")),
            );
            let obstacle = if voyage.has_room_in_crew() {
                "You have too little scrap."
            } else {
                "There is no berth free."
            };
            if hire.on_disabled_hover_text(obstacle).clicked() {
                *step = Some(Box::new(Voyage::hire));
            }
        });
    }
}
