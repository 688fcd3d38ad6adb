//! Reads ship names, stories and room purposes from `assets/ships.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::floor_plan::RoomKind;
use super::furniture::Furniture;
use super::hull::OuterWall;
use crate::level::{Squad, Theme};
use crate::rules::DiceRoller;

static LORE: LazyLock<Lore> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/ships.ron")).expect("a test generates ships")
});

#[derive(Deserialize)]
struct Lore {
    purposes: Vec<RoomPurpose>,
    themes: Vec<ThemeText>,
    squads: Vec<String>,
}

#[derive(Deserialize)]
pub struct RoomPurpose {
    pub name: String,
    /// A room at the stern has a matching room at the bow, which takes this name.
    #[serde(default)]
    pub name_at_bow: String,
    kind: RoomKind,
    #[serde(default)]
    themes: Vec<Theme>,
    /// The room's gravity is given in tenths of a g.
    #[serde(default)]
    pub g: i32,
    pub furniture: Vec<Furniture>,
    #[serde(default)]
    pub hull: OuterWall,
}

#[derive(Deserialize)]
struct ThemeText {
    theme: Theme,
    first: Vec<String>,
    second: Vec<String>,
    stories: Vec<String>,
}

fn theme_text(theme: Theme) -> &'static ThemeText {
    let mut all = LORE.themes.iter();
    all.find(|theme_text| theme_text.theme == theme)
        .expect("every theme has one")
}

pub fn ship_name(dice: &mut DiceRoller, theme: Theme) -> String {
    let ThemeText { first, second, .. } = theme_text(theme);
    format!("{} {}", dice.pick(first), dice.pick(second))
}

/// Picks one of the ready-made squads whose guns push their targets.
pub fn squad(dice: &mut DiceRoller) -> &'static Squad {
    let name = dice.pick(&LORE.squads);
    let mut squads = Squad::ready_made().iter();
    squads
        .find(|squad| squad.name == *name)
        .expect("it is a ready-made squad's name")
}

pub fn story(dice: &mut DiceRoller, theme: Theme, name: &str) -> String {
    dice.pick(&theme_text(theme).stories).replace("SHIP", name)
}

/// Picks a purpose for each room. No purpose is repeated until all those for the same kind of room have been used.
pub fn purposes(
    dice: &mut DiceRoller,
    theme: Theme,
    rooms: impl Iterator<Item = RoomKind>,
) -> Vec<&'static RoomPurpose> {
    let suits =
        |purpose: &&RoomPurpose| purpose.themes.is_empty() || purpose.themes.contains(&theme);
    let mut queue = dice.shuffled(LORE.purposes.iter().filter(suits));
    let next = |kind| {
        let place = queue.iter().position(|purpose| purpose.kind == kind);
        let purpose =
            queue.remove(place.expect("every theme has a purpose for every kind of room"));
        queue.push(purpose);
        purpose
    };
    rooms.map(next).collect()
}
