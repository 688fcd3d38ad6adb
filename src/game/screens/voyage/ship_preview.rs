//! The ship that is chosen on the chart: who holds it, what it offers, and the odds.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chart::{risk_colour, risk_marks};
use crate::battle::words::capitalised;
use crate::battle::{PlayerSetup, Seat};
use crate::game::egui::{RichText, ScrollArea, Ui};
use crate::game::screens::start::{GameMode, PendingBattle};
use crate::game::shared::Shared;
use crate::game::theme::GOOD;
use crate::game::widgets::{leading, main_button, note, portrait, section};
use crate::jobs::Job;
use crate::lab::Study;
use crate::level::{Level, SideId};
use crate::voyage::Voyage;
use crate::voyage::script::Effect;

const TRIALS: u64 = 40;

#[derive(Serialize, Deserialize)]
pub struct ShipPreview {
    #[serde(with = "crate::level::as_text")]
    pub level: Arc<Level>,
    lane: usize,
    /// How many of the `TRIALS` battles the party won, with the computer leading it.
    wins: u64,
}

#[derive(Serialize, Deserialize)]
pub struct PreviewShip {
    pub voyage: Voyage,
    pub lane: usize,
}

impl Job for PreviewShip {
    type Output = Result<ShipPreview, String>;

    fn run(self) -> Self::Output {
        /// The trials' seeds are far above any seed that the battle itself could have.
        const FIRST: u64 = 1 << 32;
        let Self { voyage, lane } = self;
        let level = Arc::new(voyage.level(lane)?);
        let tally = Study::quick(level.clone(), FIRST..FIRST + TRIALS, NonZeroUsize::new(1));
        Ok(ShipPreview {
            level,
            lane,
            wins: tally.wins[0],
        })
    }
}

impl ShipPreview {
    /// Draws the preview. One that is not fresh is of an earlier choice, so its ship cannot be boarded.
    pub fn show(&self, ui: &mut Ui, voyage: &Voyage, is_fresh: bool, shared: &mut Shared) {
        let page = ScrollArea::vertical()
            .max_height(ui.available_height() - 40.0)
            .auto_shrink(false);
        page.show(ui, |ui| self.particulars(ui, voyage, shared));
        if ui
            .add_enabled_ui(is_fresh, |ui| leading(main_button(ui, "Board her")))
            .inner
            .clicked()
        {
            let pending = PendingBattle {
                level: self.level.clone(),
                seed: voyage.battle_seed(),
                table: PlayerSetup {
                    seats: voyage.seats(&self.level, Seat::Person),
                    ..PlayerSetup::default()
                },
                game_mode: GameMode::Voyage { lane: self.lane },
            };
            pending.launch(shared);
        }
    }

    fn particulars(&self, ui: &mut Ui, voyage: &Voyage, shared: &Shared) {
        let level = &self.level;
        let stop = voyage.stop(self.lane);
        ui.heading(&level.header.name);
        ui.label(RichText::new(&level.header.briefing).size(13.0));
        section(ui, "Risk");
        for side in level.rivals(SideId(0)).iter() {
            ui.horizontal_wrapped(|ui| {
                if let Some(stop) = stop {
                    ui.colored_label(risk_colour(stop.risk), risk_marks(stop.risk));
                }
                ui.label(format!("{}, {}", level.side(side).name, level.points(side)));
            });
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for who in level.members(side) {
                    let combatant = level.combatant(who);
                    let weapon = &level.weapon(combatant.carried[0].weapon).name;
                    let hint = format!(
                        "{}\n{} hit points\n{weapon}",
                        combatant.name, combatant.profile.hp
                    );
                    portrait(ui, &shared.art, level, who, 31.0).on_hover_text(hint);
                }
            });
        }
        note(
            ui,
            format!(
                "When the computer played your crew here, it won {} of {TRIALS} battles.",
                self.wins
            ),
        );
        if let Some(stop) = stop {
            let reward = &voyage.script.rewards[&stop.reward];
            section(ui, "Reward");
            ui.colored_label(GOOD, &reward.name);
            note(ui, capitalised(Effect::list(&reward.gives)));
        }
    }
}
