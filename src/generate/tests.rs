//! Every ship that can be drawn is a sound level.

use std::collections::BTreeSet;

use super::ship::Commission;
use super::{Mission, Options, Party, Ship, Size, Standard, generate};
use crate::grid::Terrain;
use crate::level::squad::PRICES;
use crate::level::tests::for_seeds;
use crate::level::{Level, Source, Squad, Theme};
use crate::rules::Roller;

#[test]
fn any_options_give_a_level_without_warnings_in_which_everyone_can_be_deployed() {
    for_seeds(120, |seed| {
        let mut dice = Roller::new(seed);
        let teams = dice
            .pick(&[
                &[1, 1][..],
                &[2, 2],
                &[3, 1],
                &[1, 1, 1],
                &[1, 2, 1],
                &[1, 1, 1, 1],
            ])
            .to_vec();
        let commission = Commission {
            name: "Trial".into(),
            story: String::new(),
            size: *dice.pick(Size::ALL),
            theme: *dice.pick(Theme::ALL),
            mission: *dice.pick(Mission::ALL),
            teams: teams.clone(),
        };
        // The same squad on every side, so that names clash.
        let squad = dice
            .pick(Squad::ready_made())
            .scaled_to(dice.within(Squad::BUDGETS), &PRICES);
        let sides = teams
            .iter()
            .enumerate()
            .flat_map(|(team, &sides)| vec![team; sides]);
        let party = |team| Party {
            name: &squad.name,
            team,
            squad: &squad,
        };
        let text = Ship::draw(&mut dice, &commission)
            .level(&sides.map(party).collect::<Vec<_>>(), false)
            .to_ron();
        let loaded = Source::new("ship", &text)
            .load_and_warn(&[], &[])
            .unwrap_or_else(|problems| panic!("{problems}\n{text}"));
        assert_eq!(loaded.warnings.reports(), [""; 0], "{text}");
        let level = loaded.level;
        assert!(level.rules.has_all_momentum());
        assert_eq!(level.captains().len(), teams.len());
        for side in level.side_ids() {
            assert_eq!(level.deployable(side).len(), squad.members.len(), "{text}");
        }
    });
}

#[test]
fn ships_differ_and_between_them_have_every_kind_of_object_and_several_gravities() {
    let mut dice = Roller::new(1);
    let squad = &Squad::ready_made()[0];
    let parties = [0, 1].map(|team| Party {
        name: "Side",
        team,
        squad,
    });
    let ships: Vec<_> = (0..30)
        .map(|_| Ship::unchecked(&mut dice, Mission::Brawl).level(&parties, false))
        .collect();
    let levels: Vec<_> = ships.iter().map(|ship| Level::read(ship).0).collect();
    let outline = |level: &Level| {
        Vec::from_iter(
            level
                .map
                .squares()
                .map(|square| level.map.at(square) == Terrain::Void),
        )
    };
    assert!(levels.iter().map(outline).collect::<BTreeSet<_>>().len() >= 27);
    let objects = ships.iter().flat_map(|ship| ship.list("objects"));
    assert_eq!(
        objects
            .map(|object| &object.text)
            .collect::<BTreeSet<_>>()
            .len(),
        5
    );
    assert!(
        levels
            .iter()
            .flat_map(|level| &level.zones)
            .map(|zone| zone.g)
            .collect::<BTreeSet<_>>()
            .len()
            >= 3
    );
}

#[test]
fn a_ship_that_passes_the_check_was_even_over_its_battles() {
    let ships: Vec<_> = (0..3)
        .map(|seed| generate(&Options::usual(seed), Standard::Fair))
        .collect();
    let passed: Vec<_> = ships.iter().filter(|ship| ship.has_passed).collect();
    assert!(!passed.is_empty());
    for tally in passed.iter().map(|ship| &ship.tally) {
        assert!(tally.games >= 100 && tally.wins.iter().all(|wins| 100 * wins <= 60 * tally.games));
        assert!(2 * tally.gun_hits >= tally.gun_attacks && tally.pushes >= 8 * tally.games);
    }
}
