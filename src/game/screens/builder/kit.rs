//! The form for one member of a squad.

use crate::game::art::Art;
use crate::game::egui::{
    Button, Color32, Grid, Label, RichText, Sense, Slider, Stroke, StrokeKind, TextEdit, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};
use crate::game::squads::gear_figures;
use crate::game::theme::{ACCENT, DIM, TEXT};
use crate::game::widgets::{choose, note, paint_face, section};
use crate::level::squad::{ARMOURY, Gear, Item, Member, PRICES};
use crate::level::{Figure, Portrait};

const CHOICE_WIDTH: f32 = 168.0;

pub fn form(ui: &mut Ui, art: &Art, member: &mut Member, colour: Color32) {
    ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(84.0), Sense::hover());
        let figure = member.role().profile.figure.unwrap_or(Figure::Crew);
        art.paint_figure(ui.painter(), (figure, member.face()), rect, colour);
        ui.vertical(|ui| {
            ui.set_width(300.0);
            identity(ui, member);
        });
        ui.vertical(|ui| portraits(ui, art, member, colour));
    });
    roles(ui, member);
    section(ui, "Weapon");
    weapons(ui, member);
    section(ui, "Armour");
    ui.horizontal_wrapped(|ui| {
        for id in &ARMOURY.armour {
            let is_worn = member.armour.as_ref() == Some(id);
            if gear_button(ui, Gear::Armour(id.clone()), usize::from(is_worn)) {
                member.armour = (!is_worn).then(|| id.clone());
            }
        }
    });
    grenades(ui, member);
    perks(ui, member);
    training(ui, member);
    if let extra @ 1.. = PRICES.elite_surcharge(member) {
        note(
            ui,
            format!("A member this strong costs extra points: {extra}."),
        );
    }
}

fn identity(ui: &mut Ui, member: &mut Member) {
    ui.horizontal(|ui| {
        let label = note(ui, "Name");
        ui.add(
            TextEdit::singleline(&mut member.name)
                .char_limit(Member::LONGEST_NAME)
                .desired_width(200.0),
        )
        .labelled_by(label.id);
    });
    let profile = member.profile();
    ui.label(format!(
        "{} hit points · speed {} · {} kg",
        profile.hp, profile.speed, profile.mass
    ));
    ui.add(Label::new(RichText::new(&member.role().about).size(12.5).color(DIM)).wrap());
}

fn portraits(ui: &mut Ui, art: &Art, member: &mut Member, colour: Color32) {
    ui.spacing_mut().item_spacing = Vec2::splat(1.0);
    for row in Portrait::ALL.chunks(Portrait::ALL.len() / 2) {
        ui.horizontal(|ui| {
            for &portrait in row {
                let (rect, response) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::click());
                response
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, portrait.word()));
                paint_face(ui.painter(), art, portrait, colour, rect);
                if member.face() == portrait || response.has_focus() {
                    ui.painter().rect_stroke(
                        rect,
                        4.0,
                        Stroke::new(2.0, ACCENT),
                        StrokeKind::Inside,
                    );
                }
                if response.clicked() {
                    member.portrait = Some(portrait);
                }
            }
        });
    }
}

/// Draws one choice, and returns whether it was clicked.
fn choice(ui: &mut Ui, name: String, price: i32, is_chosen: bool, hint: &str) -> bool {
    let button = Button::new(RichText::new(name).size(12.5)).right_text(
        RichText::new(price.to_string())
            .size(12.5)
            .color(if is_chosen { TEXT } else { DIM }),
    );
    ui.add(
        button
            .selected(is_chosen)
            .min_size(vec2(CHOICE_WIDTH, 23.0)),
    )
    .on_hover_text(hint)
    .clicked()
}

fn gear_button(ui: &mut Ui, gear: Gear, carried: usize) -> bool {
    let name = if carried > 1 {
        format!("{} × {carried}", gear.name())
    } else {
        gear.name()
    };
    choice(
        ui,
        name,
        PRICES.of_gear(&gear),
        carried > 0,
        &gear_figures(&gear),
    )
}

fn roles(ui: &mut Ui, member: &mut Member) {
    section(ui, "Role");
    ui.horizontal_wrapped(|ui| {
        for role in &ARMOURY.roles {
            let hint = format!(
                "{}\n{} hit points, speed {}, {} kg",
                role.about, role.profile.hp, role.profile.speed, role.profile.mass
            );
            if choice(
                ui,
                role.name(),
                PRICES.of_body(&role.profile),
                member.role == role.id,
                &hint,
            ) {
                // A drone's face does not suit a person, and a person's face does not suit a drone.
                if role.profile.portrait != member.role().profile.portrait {
                    member.portrait = None;
                }
                member.role.clone_from(&role.id);
            }
        }
    });
}

fn weapons(ui: &mut Ui, member: &mut Member) {
    ui.horizontal_wrapped(|ui| {
        for id in &ARMOURY.weapons {
            let gear = Gear::Weapon(id.clone());
            let price = PRICES.of_weapon(id, &member.role().profile);
            if choice(
                ui,
                gear.name(),
                price,
                member.weapons[0] == *id,
                &gear_figures(&gear),
            ) {
                member.weapons[0].clone_from(id);
            }
        }
        let others = ARMOURY
            .weapons
            .iter()
            .filter(|&id| *id != member.weapons[0]);
        let others = others.map(|id| {
            (
                Some(id.clone()),
                format!("And: {}", Gear::Weapon(id.clone()).name()),
            )
        });
        let choices: Vec<_> = [(None, "No second weapon".into())]
            .into_iter()
            .chain(others)
            .collect();
        let mut second = member
            .weapons
            .get(1)
            .cloned()
            .filter(|id| *id != member.weapons[0]);
        choose(ui, "second weapon", CHOICE_WIDTH, &mut second, choices);
        member.weapons.truncate(1);
        member.weapons.extend(second);
    });
}

/// Adds one more of an item, and drops the oldest item if the list is full. If no more of that item are allowed, it
/// removes all of them instead.
fn cycle(list: &mut Vec<String>, id: &str, most_alike: usize, most: usize) {
    if list.iter().filter(|own| *own == id).count() >= most_alike {
        return list.retain(|own| own != id);
    }
    if list.len() >= most {
        list.remove(list.iter().position(|own| own != id).unwrap_or_default());
    }
    list.push(id.into());
}

fn grenades(ui: &mut Ui, member: &mut Member) {
    section(ui, &format!("Grenades, up to {}", Member::MOST_GRENADES));
    ui.horizontal_wrapped(|ui| {
        for id in &ARMOURY.grenades {
            let carried = member.grenades.iter().filter(|own| *own == id).count();
            if gear_button(ui, Gear::Grenade(id.clone()), carried) {
                cycle(
                    &mut member.grenades,
                    id,
                    Member::MOST_GRENADES,
                    Member::MOST_GRENADES,
                );
            }
        }
    });
}

fn perks(ui: &mut Ui, member: &mut Member) {
    section(ui, &format!("Perks, up to {}", Member::MOST_PERKS));
    ui.horizontal_wrapped(|ui| {
        for perk in &ARMOURY.perks {
            let price = PRICES.of(&Item::Perk(perk.id.clone())) as i32;
            if choice(
                ui,
                perk.name(),
                price,
                member.perks.contains(&perk.id),
                perk.about(),
            ) {
                cycle(&mut member.perks, &perk.id, 1, Member::MOST_PERKS);
            }
        }
    });
}

fn training(ui: &mut Ui, member: &mut Member) {
    section(ui, "Training");
    let sliders = [
        (
            "Weapon skill",
            &mut member.skill,
            Member::LEAST_SKILL..=Member::MOST_SKILL,
            Item::WeaponSkill,
        ),
        (
            "Throwing",
            &mut member.throwing,
            0..=Member::MOST_THROWING,
            Item::Throwing,
        ),
        (
            "Extra hit points",
            &mut member.toughness,
            0..=Member::MOST_TOUGHNESS,
            Item::HitPoint,
        ),
    ];
    Grid::new("training").show(ui, |ui| {
        for (name, value, range, item) in sliders {
            let label = ui
                .label(name)
                .on_hover_text(format!("Price in points: {} each", PRICES.of(&item)));
            ui.add(Slider::new(value, range)).labelled_by(label.id);
        }
    });
}
