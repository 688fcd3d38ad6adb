//! Finds the part of the map to which a rule's condition confines it.

use crate::battle::queries::facts::FormulaScope;
use crate::battle::{CombatantState, RuleContext, View};
use crate::grid::{Area, Square};
use crate::level::formula::{
    BoolName, CombatantNumber, Condition, FormulaContext, Fraction, Name, NumberName, Role,
    TextName,
};

/// A region with more rectangles than this is treated as no region.
const MAX_AREAS: usize = 64;

/// Knows only the names that say where the combatant in one role is.
struct PlaceOnly<'a>(FormulaScope<'a>, Role);

fn is_place_of(role: Role, name: Name) -> bool {
    use CombatantNumber::{Gravity, X, Y};
    match name {
        Name::Number(&NumberName::Of(of, X | Y | Gravity))
        | Name::Truth(&BoolName::InArea(of, _))
        | Name::Text(TextName::Terrain(of)) => of == role,
        Name::Number(NumberName::SquareX | NumberName::SquareY | NumberName::SquareGravity)
        | Name::Text(TextName::SquareTerrain) => true,
        _ => false,
    }
}

impl FormulaContext for PlaceOnly<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        self.0
            .number(name)
            .filter(|_| is_place_of(self.1, Name::Number(name)))
    }

    fn truth(&self, name: &BoolName) -> Option<bool> {
        is_place_of(self.1, Name::Truth(name)).then(|| self.0.truth(name))?
    }

    fn text(&self, name: TextName) -> Option<&str> {
        self.0
            .text(name)
            .filter(|_| is_place_of(self.1, Name::Text(name)))
    }
}

/// Returns rectangles that cover the squares on which the combatant in `role` could meet a condition. The list is empty
/// if that could be anywhere.
pub fn region_of(view: &View, condition: &Condition, role: Role) -> Vec<Area> {
    let names = condition.names();
    let Some(anyone) = view
        .combatants()
        .next()
        .filter(|_| names.iter().any(|&name| is_place_of(role, name)))
    else {
        return Vec::new();
    };
    let could_hold = |square: &Square| {
        let there: CombatantState = anyone.placed(*square);
        let context = RuleContext::between(&there, &there).at(*square);
        condition.holds(&PlaceOnly(FormulaScope::new(view, &context), role)) != Some(false)
    };
    let areas = rectangles(view.map().squares().filter(could_hold));
    if areas == [view.map().area()] || areas.len() > MAX_AREAS {
        Vec::new()
    } else {
        areas
    }
}

/// Joins squares, which come row by row, into rectangles.
pub fn rectangles(squares: impl Iterator<Item = Square>) -> Vec<Area> {
    let mut runs: Vec<Area> = Vec::new();
    for square in squares {
        match runs.last_mut() {
            Some(run) if (run.to.x + 1, run.to.y) == (square.x, square.y) => run.to = square,
            _ => runs.push(Area::around(square, 0)),
        }
    }
    runs.sort_by_key(|run| (run.from.x, run.to.x, run.from.y));
    runs.dedup_by(|below, above| {
        let is_continued =
            (above.from.x, above.to.x, above.to.y + 1) == (below.from.x, below.to.x, below.from.y);
        if is_continued {
            above.to = below.to;
        }
        is_continued
    });
    runs
}
