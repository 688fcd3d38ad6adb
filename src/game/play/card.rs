//! The card of the combatant who must decide.

use super::Session;
use super::controls::{Controls, Tool};
use crate::battle::queries::weapons;
use crate::battle::{CombatantState, Guarding, Pace, Seat, View, words};
use crate::game::art::Art;
use crate::game::board::figures::health_colour;
use crate::game::board::markings::gravity_colour;
use crate::game::egui::{Button, Label, RichText, Sense, Ui, vec2};
use crate::game::theme::{self, ACCENT, DIM};
use crate::game::widgets::{emblem, meter, portrait, section};
use crate::level::display_name;
use crate::level::squad::ARMOURY;
use crate::level::{CarriedWeapon, Level, WeaponId, WeaponSpecKind};

pub fn show(ui: &mut Ui, art: &Art, session: &Session, controls: &mut Controls) {
    let view = &session.view;
    let Some(who) = view.decider() else { return };
    let whose = match session.seat(who.side()) {
        Seat::Person if view.defence_question().is_some() => "You are attacked",
        Seat::Person => "Your turn",
        _ => "The computer's turn",
    };
    section(ui, whose);
    summary(ui, art, view, who, 52.0);
    let in_use = match controls.tool {
        Tool::Throw => controls.weapon_for(view, who, |weapon| weapon.grenade().is_some()),
        Tool::Strike => controls.weapon_for(view, who, |weapon| weapon.melee().is_some()),
        Tool::Fire | Tool::Burst | Tool::Suppress => controls.gun(view, who),
        Tool::Jet => controls.jet_gun(view, who),
        Tool::Move | Tool::Overbear | Tool::Use | Tool::Ability(_) => {
            controls.weapon.unwrap_or(who.pose.in_hand)
        }
    };
    ui.add_space(3.0);
    for carried in weapons::carried(view, who.id()).iter() {
        let name = RichText::new(&view.level().weapon(carried.weapon).name).size(13.0);
        let ours = session.own_decider().is_some();
        let button = Button::new(name)
            .right_text(RichText::new(stock(view, carried)).size(12.5))
            .wrap();
        let response = ui.add(
            button
                .selected(ours && carried.weapon == in_use)
                .sense(Sense::CLICK)
                .min_size(vec2(ui.available_width(), 0.0)),
        );
        if response.on_hover_text(particulars(view, carried)).clicked() && ours {
            pick(controls, view.level(), carried.weapon);
        }
        if carried.weapon == in_use && view.board().is_weightless(who.at()) {
            let mass = view.spec(who).profile.mass;
            if let Some(line) =
                words::shove_and_kick(view.level().weapon(in_use), view.rules(), mass)
            {
                ui.label(RichText::new(line).size(12.0).color(DIM));
            }
        }
    }
}

/// Selects a weapon, and the tool that goes with it.
pub fn pick(controls: &mut Controls, level: &Level, weapon: WeaponId) {
    controls.weapon = Some(weapon);
    controls.tool = match level.weapon(weapon).kind {
        WeaponSpecKind::Gun(..) => Tool::Move,
        WeaponSpecKind::Melee(_) => Tool::Strike,
        WeaponSpecKind::Grenade(_) => Tool::Throw,
    };
}

fn stock(view: &View, carried: &CarriedWeapon) -> String {
    let magazine = view.magazine(carried);
    match &view.level().weapon(carried.weapon).kind {
        WeaponSpecKind::Gun(gun, _) => {
            format!("{}/{}", magazine.loaded, gun.magazine)
        }
        WeaponSpecKind::Grenade(_) => format!("× {}", magazine.loaded),
        WeaponSpecKind::Melee(_) => if carried.kata { "kata" } else { "" }.into(),
    }
}

fn particulars(view: &View, carried: &CarriedWeapon) -> String {
    let weapon = view.level().weapon(carried.weapon);
    let figures = words::weapon_figures(weapon, view.rules());
    let spares = weapon.gun().map(|_| {
        format!(
            "\n{}",
            words::count(view.magazine(carried).spares, "spare magazine")
        )
    });
    format!(
        "{figures}\nSkill {}{}",
        carried.skill,
        spares.unwrap_or_default()
    )
}

/// Draws a combatant's portrait, name, hit points, armour, gravity and conditions.
pub fn summary(ui: &mut Ui, art: &Art, view: &View, who: &CombatantState, portrait_width: f32) {
    let level = view.level();
    let combatant = view.spec(who);
    ui.horizontal(|ui| {
        portrait(ui, art, level, who.id(), portrait_width);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let name = RichText::new(&combatant.name).size(12.0 + portrait_width / 8.0);
            ui.add(Label::new(name.color(theme::side_colour(who.side()))).wrap());
            ui.horizontal(|ui| {
                emblem(ui, who.side());
                ui.add(
                    Label::new(
                        RichText::new(&level.side(who.side()).name)
                            .size(12.5)
                            .color(DIM),
                    )
                    .wrap(),
                );
            });
        });
    });
    meter(
        ui,
        "Hit points",
        who.health.hp,
        combatant.profile.hp,
        health_colour(who.health.hp as f32 / combatant.profile.hp as f32),
    );
    if let Some((armour, name)) = combatant.armour.as_ref().zip(combatant.armour_name()) {
        meter(
            ui,
            &if who.health.integrity > 0 {
                name
            } else {
                "Armour wrecked".into()
            },
            who.health.integrity,
            armour.integrity,
            DIM,
        );
    }
    let g = view.board().gravity(who.at());
    let guarding = who.defending.guarding;
    let conditions = [
        (who.posture.prone, "prone".into()),
        (
            who.is_drifting(),
            format!("drifting {}", words::heading(who.drift.per_round)),
        ),
        (who.posture.pace == Pace::Crouch, "running".into()),
        (who.posture.pace == Pace::Sprint, "sprinting".into()),
        (who.posture.pace == Pace::Jet, "jetting".into()),
        (
            who.aim.actions > 0,
            format!("aim {:+}", who.aim.actions * level.rules.aim_bonus),
        ),
        (
            guarding == Guarding::Defensively,
            "fighting defensively".into(),
        ),
        (guarding == Guarding::Totally, "total defence".into()),
        (
            who.initiative.debt > 0,
            format!(
                "next round delayed by {}",
                words::count(who.initiative.debt, "tick")
            ),
        ),
        (who.guard.ranks > 0, format!("guard {}", who.guard.ranks)),
        (
            who.boots.uses > 0,
            format!("rocket boots × {}", who.boots.uses),
        ),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let weight = if level.rules.is_microgravity(g) {
            "weightless".into()
        } else {
            format!("{g} g")
        };
        ui.label(
            RichText::new(weight)
                .size(12.5)
                .color(gravity_colour(&level.rules, g)),
        );
        let conditions = conditions
            .into_iter()
            .filter(|condition| condition.0)
            .map(|condition| condition.1);
        for &tag in view.tags_of(who.id()) {
            let label = ui.label(
                RichText::new(words::tag(level, tag))
                    .size(12.5)
                    .color(theme::RULE),
            );
            if let Some(perk) = ARMOURY.perk(level.house_rules.tag(tag.tag)) {
                label.on_hover_text(perk.about());
            }
        }
        for counted in view.counters_of(who.id()) {
            let text = format!(
                "{} {}",
                display_name(level.house_rules.counter(counted.counter)),
                counted.count
            );
            ui.add(Label::new(RichText::new(text).size(12.5).color(theme::RULE)).extend());
        }
        for condition in conditions {
            ui.add(Label::new(RichText::new(condition).size(12.5).color(ACCENT)).extend());
        }
    });
}
