//! The debrief after a battle, and the outcome of an event: a picture, the crew's faces and the loot.

use super::crew;
use crate::game::art::looks::WeaponKind;
use crate::game::art::{self, Art, Cell};
use crate::game::egui::{
    Align, Color32, Frame, Image, Label, Layout, Rect, RichText, Sense, Ui, Vec2, vec2,
};
use crate::game::squads;
use crate::game::theme::{ACCENT, BAD, DIM, Faded, GOOD, RAISED, SPACE};
use crate::level::squad::{ARMOURY, Gear};
use crate::voyage::News;
use crate::voyage::news::{CrewReport, Loot, LootKind, Tone};
use crate::voyage::script::Scene;

/// Draws a scene as wide as the page. With `is_low` only its middle is shown, to leave room for what follows.
pub fn picture(ui: &mut Ui, scene: Scene, is_low: bool) {
    let Some(texture) = art::scene(ui.ctx(), scene) else {
        return;
    };
    let share = if is_low { 0.62 } else { 1.0 };
    let part = Rect::from_center_size([0.5, 0.5].into(), vec2(1.0, share));
    let size = vec2(1.0, share / texture.aspect_ratio()) * ui.available_width();
    ui.add(Image::new((texture.id(), size)).uv(part).corner_radius(6));
}

pub fn show(ui: &mut Ui, art: &Art, news: &News) {
    if let Some(scene) = news.picture {
        picture(ui, scene, news.fates.len() > 2);
    }
    for line in &news.lines {
        ui.label(RichText::new(line).size(15.0));
    }
    for pair in news.fates.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, fate) in columns.iter_mut().zip(pair) {
                ui.horizontal_top(|ui| fate_card(ui, art, fate));
            }
        });
    }
    for row in news.loot.chunks(4) {
        ui.horizontal_top(|ui| row.iter().for_each(|loot| loot_card(ui, art, loot)));
    }
}

fn fate_card(ui: &mut Ui, art: &Art, CrewReport { hand, tone, text }: &CrewReport) {
    let face = squads::face(ui, art, &hand.member, crew::colour(hand), 60.0).rect;
    match tone {
        Tone::Dead => {
            ui.painter().rect_filled(face, 4.0, SPACE.faded(0.6));
            art.paint(ui.painter(), Cell::SKULL, face.shrink(14.0), BAD);
        }
        Tone::Injured => {
            let corner = Rect::from_min_max(face.center(), face.max);
            art.paint(ui.painter(), Cell::INJURY, corner, Color32::WHITE);
        }
        Tone::Good | Tone::Wounded => {}
    }
    let colour = match tone {
        Tone::Good => GOOD,
        Tone::Wounded => ACCENT,
        Tone::Injured | Tone::Dead => BAD,
    };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(&hand.member.name).size(16.0));
        ui.add(Label::new(RichText::new(text).size(12.5).color(colour)).wrap());
    });
}

fn loot_card(ui: &mut Ui, art: &Art, loot: &Loot) {
    const SIZE: Vec2 = vec2(128.0, 88.0);
    let frame = Frame::new()
        .fill(RAISED)
        .stroke((1.0, DIM.faded(0.5)))
        .corner_radius(6)
        .inner_margin(6);
    let card = frame.show(ui, |ui| {
        ui.allocate_ui_with_layout(SIZE, Layout::top_down(Align::Center), |ui| {
            ui.set_min_size(SIZE);
            let (place, _) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::hover());
            match &loot.kind {
                // A weapon is drawn where a figure would hold it, small and right of the middle of its cell.
                LootKind::Gear(Gear::Weapon(_)) => {
                    let cell = Rect::from_center_size(
                        place.center() - vec2(16.0, 0.0),
                        Vec2::splat(112.0),
                    );
                    art.paint(ui.painter(), icon(&loot.kind), cell, Color32::WHITE);
                }
                kind => art.paint(ui.painter(), icon(kind), place, Color32::WHITE),
            }
            ui.add(Label::new(RichText::new(&loot.text).size(12.5)).wrap());
        });
    });
    if let LootKind::Gear(gear) = &loot.kind {
        card.response.on_hover_text(squads::gear_figures(gear));
    }
}

fn icon(kind: &LootKind) -> Cell {
    match kind {
        LootKind::Scrap => Cell::SCRAP,
        LootKind::Gear(Gear::Weapon(id)) => ARMOURY
            .weapon(id)
            .map_or(Cell::RIFLE, |weapon| WeaponKind::of_weapon(weapon).cell()),
        LootKind::Gear(Gear::Armour(_)) => Cell::ARMOUR,
        LootKind::Gear(Gear::Grenade(_)) => Cell::GRENADE,
        LootKind::Healing => Cell::MEDICAL_KIT,
        LootKind::Experience => Cell::EXPERIENCE,
        LootKind::Alarm => Cell::SIREN,
        LootKind::Reprieve => Cell::SPARE_DRIVE,
    }
}
