//! The ship on the skirmish screen, which is shown at once and checked in the background.

use serde::{Deserialize, Serialize};

use crate::game::egui::Context;
use crate::game::worker::Worker;
use crate::generate::{
    Approved, Draft, DraftRecipe, FairnessStandard, Generated, NoFairShip, Options, Specification,
};
use crate::jobs::Job;
use crate::online::{ShipSide, ShipTerms};

#[derive(Serialize, Deserialize)]
pub struct DrawFirstDraft(pub Specification);

impl Job for DrawFirstDraft {
    type Output = Draft;

    fn run(self) -> Draft {
        self.0.first_draft()
    }
}

/// Finds the first ship that is fair enough for a skirmish.
#[derive(Serialize, Deserialize)]
pub struct CheckShip(pub Specification);

impl Job for CheckShip {
    type Output = Result<Approved, NoFairShip>;

    fn run(self) -> Self::Output {
        self.0.approve(FairnessStandard::Skirmish)
    }
}

#[derive(Default)]
pub struct ShipGenerator {
    first_drafts: Worker<Specification, Draft>,
    checks: Worker<Specification, Result<Approved, NoFairShip>>,
    /// The ship on show, with the options that it was made for and whether its check had finished.
    shown: Option<((Options, bool), Generated, DraftRecipe)>,
}

/// How far the check of the ship has got.
pub enum ShipCheck {
    Running,
    /// The ship passed. The sentence says what the check found.
    Passed(String),
    /// No ship passed. The sentence says why.
    Failed(String),
}

impl ShipGenerator {
    /// Brings the ship that is shown up to date with the options.
    pub fn follow(&mut self, ctx: &Context, options: &Options) -> ShipCheck {
        let wanted = options.specification();
        let first_draft = self
            .first_drafts
            .ask(ctx, &wanted, || DrawFirstDraft(wanted.clone()));
        let verdict = self.checks.ask(ctx, &wanted, || CheckShip(wanted.clone()));
        let (draft, check) = match verdict {
            Some(Ok(approved)) => (Some(&approved.draft), ShipCheck::Passed(approved.verdict())),
            Some(Err(fault)) => (
                None,
                ShipCheck::Failed(format!("No ship is offered: {fault}.")),
            ),
            None => (first_draft, ShipCheck::Running),
        };
        let state = (options.clone(), verdict.is_some());
        if let Some(draft) = draft
            && self
                .shown
                .as_ref()
                .is_none_or(|(shown, ..)| *shown != state)
        {
            self.shown = Some((
                state,
                draft.boarded(&options.sides, options.fog),
                draft.clone().into(),
            ));
        }
        check
    }

    /// Returns the ship on show. It may be played only once its check has passed.
    pub fn ship(&self) -> Option<&Generated> {
        self.shown.as_ref().map(|(_, ship, _)| ship)
    }

    /// Describes the ship on show, and its squads, for a server.
    pub fn terms(&self) -> Option<ShipTerms> {
        let ((options, _), ship, recipe) = self.shown.as_ref()?;
        let sides = options
            .sides
            .iter()
            .zip(&ship.level.sides)
            .map(|(given, side)| ShipSide {
                name: side.name.clone(),
                team: given.team,
                squad: given.squad.as_ref().map(|squad| squad.to_node().inline()),
            });
        Some(ShipTerms {
            recipe: recipe.clone(),
            sides: sides.collect(),
            fog: options.fog,
        })
    }
}
