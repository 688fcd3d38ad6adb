//! Which jet a player means by pointing at a square.

use crate::battle::queries::{jets, pushes};
use crate::battle::steps::Jet;
use crate::battle::{CombatantState, Force, View};
use crate::grid::{Offset, Square};
use crate::level::WeaponId;

/// Returns how many squares the jet would cover if nothing were in the way.
fn length(jet: &Jet) -> i32 {
    match jet.push.force {
        Force::Along(vector) | Force::Grounded(vector) => vector.steps(),
        Force::Drift | Force::Suction { .. } => 0,
    }
}

/// Returns the gentlest jet that reaches the square. If the square is the first obstacle in its line, returns the
/// hardest jet instead.
pub fn towards(view: &View, me: &CombatantState, gun: WeaponId, at: Square) -> Option<Jet> {
    let steps = (at - me.at()).steps();
    let reaches = |jet: &Jet| me.at() + jet.direction * steps == at && length(jet) >= steps;
    let mut jets = jets::all(view, me, gun, &Offset::COMPASS)
        .into_iter()
        .filter(reaches);
    let gentlest = jets.next().filter(|_| steps > 0)?;
    let is_ram = obstacle(view, &gentlest) == Some(at);
    Some(jets.rfind(|_| is_ram).unwrap_or(gentlest))
}

/// Returns the square that a jet would run into.
pub fn obstacle(view: &View, jet: &Jet) -> Option<Square> {
    let motion = pushes::motion(view, &jet.push)?;
    Some(motion.slide.to + motion.blocked?.step)
}

/// Lists the squares of the bodies that a jet could ram, and then each square that a jet could land on.
pub fn squares(view: &View, me: &CombatantState, gun: WeaponId) -> Vec<Square> {
    let jets = jets::all(view, me, gun, &Offset::COMPASS);
    let rams = jets
        .iter()
        .filter_map(|jet| obstacle(view, jet))
        .filter(|&at| view.body_at(at).is_some());
    let along = |direction: Offset| jets.iter().filter(move |jet| jet.direction == direction);
    let landings = Offset::COMPASS
        .into_iter()
        .flat_map(along)
        .filter_map(|jet| Some(pushes::motion(view, &jet.push)?.slide.to));
    let mut squares = Vec::new();
    for square in rams.chain(landings) {
        if square != me.at() && !squares.contains(&square) {
            squares.push(square);
        }
    }
    squares
}
