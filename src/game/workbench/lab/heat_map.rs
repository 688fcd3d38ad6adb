//! A result's heat map: its controls, its scale and its rates.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::charts;
use super::entry::Entry;
use crate::game::egui::Ui;
use crate::game::widgets::choose;
use crate::lab::{Heat, HeatMaps, heat_colour};
use crate::level::{Level, SideId};

pub struct HeatMap {
    kind: Heat,
    side: Option<SideId>,
    shows_first: bool,
    /// The rates on the board, as times in 100 battles, by each square's index.
    pub rates: BTreeMap<usize, f64>,
    /// The top of the scale.
    pub(super) most: f64,
}

impl Default for HeatMap {
    fn default() -> Self {
        Self {
            kind: Heat::Stood,
            side: Some(SideId(0)),
            shows_first: false,
            rates: BTreeMap::new(),
            most: 0.0,
        }
    }
}

impl HeatMap {
    /// Draws the controls, and returns the level that the map is of. The entry must have heat maps.
    pub fn controls(&mut self, ui: &mut Ui, entry: &Entry) -> Arc<Level> {
        let variants = entry.experiment.variants();
        let place = if self.shows_first {
            0
        } else {
            variants.len() - 1
        };
        let level = variants[place].level.clone();
        self.controls_for(ui, &level, &entry.results.heat, ["before", "after"]);
        level
    }

    /// Draws the controls for one heat map of a level, or for two that have these names.
    pub fn controls_for(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        heat: &[HeatMaps],
        [first, second]: [&str; 2],
    ) {
        self.side.take_if(|side| side.index() >= level.sides.len());
        ui.horizontal_wrapped(|ui| {
            ui.label("Where");
            let sides = level
                .side_ids()
                .map(|side| (Some(side), level.side(side).name.clone()));
            choose(
                ui,
                "heat side",
                110.0,
                &mut self.side,
                sides.chain([(None, "all sides".into())]),
            );
            for kind in Heat::ALL {
                ui.selectable_value(&mut self.kind, kind, kind.verb());
            }
            if heat.len() > 1 {
                ui.separator();
                ui.selectable_value(&mut self.shows_first, true, first);
                ui.selectable_value(&mut self.shows_first, false, second);
            }
        });
        let mut rates: Vec<_> = heat
            .iter()
            .map(|maps| maps.rates(self.kind, self.side))
            .collect();
        // The two maps share a scale, so that they can be compared.
        self.most = rates
            .iter()
            .flat_map(BTreeMap::values)
            .copied()
            .fold(0.0, f64::max);
        self.rates = rates.swap_remove(if self.shows_first { 0 } else { heat.len() - 1 });
        let most = format!("{:.1} times in 100 battles", self.most);
        ui.horizontal(|ui| charts::scale(ui, heat_colour, "0", &most));
    }
}
