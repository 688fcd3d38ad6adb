//! These tests check that every generated ship is a valid level.

use std::collections::BTreeSet;

use super::ship::ShipParameters;
use super::{FairnessStandard, Mission, Options, Ship, SideOptions, SideSetup, Size};
use crate::grid::{Offset, Square, Terrain};
use crate::lab::Study;
use crate::level::squad::PRICES;
use crate::level::tests::for_seeds;
use crate::level::{Level, SideId, Source, Squad, Theme};
use crate::rules::DiceRoller;

#[test]
fn any_options_give_a_level_without_warnings_in_which_everyone_can_be_deployed() {
    for_seeds(120, |seed| {
        let mut dice = DiceRoller::new(seed);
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
        let parameters = ShipParameters {
            name: "Trial".into(),
            story: String::new(),
            size: *dice.pick(Size::ALL),
            theme: *dice.pick(Theme::ALL),
            mission: *dice.pick(Mission::ALL),
            teams: teams.clone(),
        };
        // Every side gets the same squad, so that their names clash.
        let squad = dice
            .pick(Squad::ready_made())
            .scaled_to(dice.within(Squad::BUDGETS), &PRICES);
        let sides = teams
            .iter()
            .enumerate()
            .flat_map(|(team, &sides)| vec![team; sides]);
        let party = |team| SideSetup {
            name: &squad.name,
            team,
            squad: &squad,
        };
        let text = Ship::draw(&mut dice, &parameters)
            .level(&sides.map(party).collect::<Vec<_>>(), false)
            .to_ron();
        let loaded = Source::new("ship", &text)
            .load_and_warn(&[], &[])
            .unwrap_or_else(|problems| panic!("{problems}\n{text}"));
        assert_eq!(loaded.warnings.reports(), [""; 0], "{text}");
        let level = loaded.level;
        assert!(level.rules.has_all_momentum() && level.rules.sure_action);
        assert_eq!(level.captains().len(), teams.len());
        for side in level.side_ids() {
            assert_eq!(level.deployable(side).len(), squad.members.len(), "{text}");
        }
    });
}

#[test]
fn ships_differ_and_between_them_have_every_kind_of_object_and_several_gravities() {
    let mut dice = DiceRoller::new(1);
    let squad = &Squad::ready_made()[0];
    let parties = [0, 1].map(|team| SideSetup {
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

fn options(seed: u64, teams: u8) -> Options {
    Options {
        sides: (1..=teams).map(SideOptions::of_team).collect(),
        ..Options::usual(seed)
    }
}

#[test]
fn with_two_or_four_teams_the_ship_is_the_same_for_each() {
    for_seeds(60, |seed| {
        let mut dice = DiceRoller::new(seed);
        let teams = *dice.pick(&[2, 4]);
        let options = Options {
            size: *dice.pick(Size::ALL),
            mission: Some(*dice.pick(&[Mission::Brawl, Mission::Sabotage, Mission::Override])),
            ..options(seed, teams)
        };
        let draft = options.specification().first_draft();
        let level = draft.boarded(&options.sides, false).level;
        let board = crate::battle::Board::new(level.clone());
        let map = board.map();
        let centre = Square::new(map.width() / 2, map.height() / 2);
        let for_next_team = |square: Square| {
            let Offset(dx, dy) = square - centre;
            centre
                + if teams == 2 {
                    Offset(-dx, -dy)
                } else {
                    Offset(-dy, dx)
                }
        };
        for floor in map.squares().filter(|&square| map.at(square).is_walkable()) {
            assert_eq!(board.gravity(floor), board.gravity(for_next_team(floor)));
            for square in floor.neighbours() {
                assert_eq!(map.at(square), map.at(for_next_team(square)), "{square:?}");
            }
        }
        let starts = |side| {
            level
                .members(SideId(side))
                .map(|who| level.combatant(who).start)
        };
        for side in 0..teams {
            assert!(
                starts(side)
                    .map(for_next_team)
                    .eq(starts((side + 1) % teams))
            );
        }
    });
}

#[test]
fn a_ship_that_passes_the_check_is_even_on_other_dice_under_fog_and_squad_turns() {
    const GAMES: u64 = 150;
    for (teams, mission) in [
        (2, Mission::Control),
        (2, Mission::Siege),
        (3, Mission::Breakout),
    ] {
        let options = Options {
            size: Size::Small,
            mission: Some(mission),
            ..options(4, teams)
        };
        let ship = options
            .specification()
            .approve(FairnessStandard::Skirmish)
            .unwrap();
        let mut level = Level::clone(&ship.draft.boarded(&options.sides, true).level);
        level.rules.squad_turns = true;
        let tally = Study::quick(level.into(), 0..GAMES, None);
        for wins in &tally.wins {
            // The fairness test itself allows 18 percentage points in one variation of the rules.
            let lead = (100 * wins / GAMES).abs_diff(100 / u64::from(teams));
            assert!(lead <= 18, "{mission:?}: {:?}", tally.wins);
        }
        assert_eq!(tally.participation.out_before_acting, 0);
    }
}
