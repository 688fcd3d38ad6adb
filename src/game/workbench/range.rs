//! The Firing range tab.

use std::sync::Arc;

use egui_plot::{Legend, Line, LineStyle, Plot, Points};
use serde::{Deserialize, Serialize};

use super::curves::{Axis, Chart, Curve, Trial, as_it_begins};
use super::dice_plot::DicePlot;
use crate::battle::View;

use super::inspector::Inspector;
use super::level_version::LevelVersion;
use crate::game::egui::{CentralPanel, DragValue, Panel, ScrollArea, Slider, Ui};
use crate::game::theme::{self, Faded, SPACE};
use crate::game::widgets::{choose, note, section};
use crate::game::worker::Worker;
use crate::jobs::Job;
use crate::level::sheet::Subject;
use crate::level::{Level, SideId};
use crate::rules::Decimal;
use crate::rules::field::CatalogueSection;

#[derive(Serialize, Deserialize)]
pub struct Plotted {
    chart: Chart,
    /// The curves of the level as it is now. `before` has those of the variant that it is measured against.
    now: Vec<Option<Curve>>,
    before: Vec<Option<Curve>>,
    /// The combatants and weapons that are being tried, but that the variant does not have.
    missing_before: Vec<String>,
}

impl Plotted {
    fn legend(&self, ui: &mut Ui) {
        let mut curves = self.now.iter().chain(&self.before).flatten();
        let precision = match curves.any(|curve| curve.is_sampled) {
            true => {
                "The exact odds would take too long, so these are good to about 1 percentage point."
            }
            false => "These odds are exact.",
        };
        note(
            ui,
            format!(
                "{precision} The target does not defend, and no On rule fires. A dashed line shows where the chosen variant differs."
            ),
        );
        if !self.missing_before.is_empty() {
            let names = self.missing_before.join(" or ");
            ui.colored_label(
                theme::ACCENT,
                format!(
                    "The chosen variant does not have {names}, so it has no dashed line for that."
                ),
            );
        }
    }
}

/// Everything that the curves depend on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlotCurves {
    trial: Trial,
    level: LevelVersion,
    reference: Option<LevelVersion>,
}

impl PlotCurves {
    pub fn new(trial: Trial, level: Arc<Level>, reference: Option<Arc<Level>>) -> Self {
        Self {
            trial,
            level: LevelVersion(level),
            reference: reference.map(LevelVersion),
        }
    }
}

impl Job for PlotCurves {
    type Output = Plotted;

    fn run(self) -> Plotted {
        let Self {
            trial,
            level,
            reference,
        } = self;
        Plotted {
            chart: trial.chart,
            now: trial.curves(&level.0),
            missing_before: reference
                .iter()
                .flat_map(|before| trial.missing_from(&before.0))
                .filter(|name| !trial.missing_from(&level.0).contains(name))
                .map(String::from)
                .collect(),
            before: reference
                .map(|before| trial.curves(&before.0))
                .unwrap_or_default(),
        }
    }
}

#[derive(Default)]
pub struct Range {
    trial: Option<Trial>,
    worker: Worker<PlotCurves, Plotted>,
    /// The battle at its first decision, which the conditions start from.
    begun: Option<View>,
    dice: DicePlot,
    shows_dice: bool,
}

pub fn first_trial(level: &Level) -> Trial {
    let shooter = &level.combatants[0];
    let target = &level.combatants[level.combatants.len() - 1];
    let mut weapons: Vec<_> = level
        .combatants
        .iter()
        .filter_map(|combatant| combatant.profile.weapons.first())
        .cloned()
        .collect();
    weapons.sort();
    weapons.dedup();
    weapons.truncate(4);
    weapons.push("frag".into());
    let shooter = shooter.name.clone();
    let target = target.name.clone();
    Trial {
        chart: Chart::Fire(Axis::Distance),
        shooter,
        target,
        weapons,
        burst: true,
        cover: false,
        braced: false,
        distance: 2,
        skill: Some(4),
        g: Decimal::whole(1),
        conditions: Default::default(),
    }
}

impl Range {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        level: &Arc<Level>,
        inspector: &mut Inspector,
        choose_reference: impl FnOnce(&mut Ui) -> Option<Arc<Level>>,
    ) {
        let trial = self.trial.get_or_insert_with(|| {
            let mut trial = first_trial(level);
            match &inspector.subject {
                Subject::Entry(CatalogueSection::Weapons, id) => trial
                    .weapons
                    .extend(Some(id.clone()).filter(|id| !trial.weapons.contains(id))),
                _ => inspector.inspect(Subject::Entry(
                    CatalogueSection::Weapons,
                    trial.weapons[0].clone(),
                )),
            }
            trial
        });
        for name in [&mut trial.shooter, &mut trial.target]
            .into_iter()
            .filter(|name| level.find_combatant(name).is_err())
        {
            name.clone_from(&level.combatants[0].name);
        }
        self.begun
            .take_if(|begun| !std::ptr::eq(begun.level(), &**level));
        let begun = self.begun.get_or_insert_with(|| as_it_begins(level));
        let mut reference = None;
        Panel::left("range")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(224.0)
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    conditions(ui, begun, trial);
                    reference = choose_reference(ui);
                    weapon_list(ui, level, trial, inspector);
                });
            });
        let question = PlotCurves::new(trial.clone(), level.clone(), reference);
        self.worker.ask(ui.ctx(), &question, || question.clone());
        CentralPanel::default()
            .frame(theme::panel().fill(SPACE))
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    for chart in Chart::all() {
                        if ui
                            .selectable_label(
                                !self.shows_dice && trial.chart == chart,
                                chart.label(),
                            )
                            .clicked()
                        {
                            trial.chart = chart;
                            self.shows_dice = false;
                        }
                    }
                    ui.selectable_value(&mut self.shows_dice, true, "Dice");
                });
                if self.shows_dice {
                    self.dice.show(ui, level);
                } else if let Some(plotted) = self.worker.latest() {
                    plotted.legend(ui);
                    plots(ui, plotted);
                }
            });
    }
}

fn conditions(ui: &mut Ui, begun: &View, trial: &mut Trial) {
    let level = begun.level();
    let people = [
        ("Shooter", &mut trial.shooter),
        ("Target", &mut trial.target),
    ];
    for ((title, name), conditions) in people.into_iter().zip(&mut trial.conditions) {
        section(ui, title);
        choose(
            ui,
            title,
            200.0,
            name,
            level
                .combatants
                .iter()
                .map(|combatant| (combatant.name.clone(), combatant.name.clone())),
        );
        if let Ok(who) = level.find_combatant(name) {
            ui.push_id(title, |ui| {
                conditions.show(ui, begun, who, title == "Shooter")
            });
        }
    }
    section(ui, "Conditions");
    ui.horizontal(|ui| {
        [
            (&mut trial.burst, "Burst"),
            (&mut trial.cover, "Cover"),
            (&mut trial.braced, "Braced"),
        ]
        .map(|(flag, label)| ui.toggle_value(flag, label))
    });
    ui.spacing_mut().slider_width = 80.0;
    let nearest = i32::from(trial.chart != Chart::Fragments);
    trial.distance = trial.distance.max(nearest);
    ui.add(Slider::new(&mut trial.distance, nearest..=40).text("squares"));
    let mut g = trial.g.to_f64();
    ui.add(Slider::new(&mut g, 0.0..=1.2).step_by(0.05).text("g"));
    trial.g = Decimal::nearest(g);
    ui.horizontal(|ui| {
        let mut same = trial.skill.is_some();
        ui.checkbox(&mut same, "Same skill for all")
            .on_hover_text("Otherwise the shooter's own skill with each weapon is used.");
        trial.skill = same.then_some(trial.skill.unwrap_or(4));
        if let Some(skill) = &mut trial.skill {
            ui.add(DragValue::new(skill).range(0..=30).speed(0.1));
        }
    });
}

/// Lists the weapons. Ticking a weapon plots it, and opens its fields.
fn weapon_list(ui: &mut Ui, level: &Level, trial: &mut Trial, inspector: &mut Inspector) {
    let grenades = trial.chart == Chart::Fragments;
    let shelf = if grenades {
        CatalogueSection::Grenades
    } else {
        CatalogueSection::Weapons
    };
    section(ui, shelf.key());
    for weapon in level
        .weapons
        .iter()
        .filter(|weapon| weapon.grenade().is_some() == grenades)
    {
        let mut plotted = trial.weapons.contains(&weapon.id);
        if ui.checkbox(&mut plotted, &weapon.name).changed() {
            trial.weapons.retain(|id| *id != weapon.id);
            if plotted {
                trial.weapons.push(weapon.id.clone());
                inspector.inspect(Subject::Entry(shelf, weapon.id.clone()));
            }
        }
    }
}

fn plots(
    ui: &mut Ui,
    Plotted {
        chart, now, before, ..
    }: &Plotted,
) {
    let fire = |x| {
        vec![
            (x, "Mean hits"),
            (x, "Mean damage (hit points)"),
            (x, "Chance to put it out (%)"),
        ]
    };
    let axes = match chart {
        Chart::Fire(Axis::Distance) => fire("Distance (squares)"),
        Chart::Fire(Axis::Skill) => fire("Skill (levels)"),
        Chart::Fire(Axis::Gravity) => fire("Gravity (g)"),
        Chart::Distributions => vec![
            ("Hits", "Chance of exactly this many (%)"),
            ("Damage (hit points)", "Chance of at least this much (%)"),
        ],
        Chart::Knockback => vec![(
            "Shooter's mass (kg)",
            "Push from an unbraced burst (squares)",
        )],
        Chart::Fragments => {
            vec![
                ("Size class", "Fragments"),
                ("Distance from the blast (squares)", "Fragments"),
            ]
        }
    };
    let height = (ui.available_height() / axes.len() as f32 - 6.0).max(40.0);
    for (place, (x, y)) in axes.into_iter().enumerate() {
        let plot = Plot::new((x, y))
            .height(height)
            .x_axis_label(x)
            .y_axis_label(y)
            .include_y(0.0);
        let plot = if place == 0 {
            plot.legend(Legend::default())
        } else {
            plot
        };
        super::plot::fixed(plot).show(ui, |plot| {
            for (index, (weapon, curve)) in now
                .iter()
                .enumerate()
                .filter_map(|(weapon, curve)| Some((weapon, curve.as_ref()?)))
                .enumerate()
            {
                let colour = theme::side_colour(SideId(index as u8));
                let points = &curve.plots[place];
                if let Some(old) = before
                    .get(weapon)
                    .and_then(Option::as_ref)
                    .filter(|old| old.plots[place] != *points)
                {
                    plot.line(
                        Line::new("", old.plots[place].clone())
                            .color(colour.faded(0.5))
                            .style(LineStyle::dashed_dense()),
                    );
                }
                plot.line(
                    Line::new(&curve.name, points.clone())
                        .color(colour)
                        .width(2.2),
                );
                if points.len() == 1 || (*chart == Chart::Distributions && place == 0) {
                    plot.points(
                        Points::new(&curve.name, points.clone())
                            .color(colour)
                            .radius(4.0),
                    );
                }
            }
        });
    }
}
