//! Tests what the search may depend on, and that it plays better than `tactical`.

use super::is_won_by;

use crate::ai::Computer;
use crate::battle::tests::{BLUE, Match, RED, saved_and_resumed};
use crate::battle::{Battle, Seat};
use crate::lab::play_out;
use crate::level::SideId;
use crate::level::tests::{for_seeds, load, random, staged};

const ADA: &str = r#"(name: "Ada", at: (0, 0), template: "marine")"#;
const ED: &str = r#"(name: "Ed", at: (8, 2), template: "marine")"#;
const YARD: [&str; 3] = [".+.......", "....#....", ".......+."];

#[test]
fn a_resumed_save_plays_on_as_the_battle_did() {
    for_seeds(12, |seed| {
        let level = load(&random::tame(seed), &["fog=true"]);
        let seats = [Seat::Expert, Seat::Tactical, Seat::Recruit, Seat::Rush].repeat(2);
        let mut game = Match::new(Battle::seeded(level, seed), seats.clone());
        game.play(15);
        let mut resumed = Match::new(saved_and_resumed(&game.battle), seats);
        for _ in 0..15 {
            assert_eq!(resumed.step(), game.step());
        }
    });
}

#[test]
fn it_beats_tactical_in_an_even_duel() {
    let level = staged(
        &YARD,
        ADA,
        ED,
        &["combatants.Ada.xyber=0", r#"rules.initiative_dice="2d10""#],
    );
    let wins_as = |side: SideId| {
        let mut seats = vec![Seat::Tactical; 2];
        seats[side.index()] = Seat::Expert;
        let mut battle = Battle::seeded(level.clone(), 0);
        let mut computer = Computer::new(battle.view(), 100.try_into().unwrap());
        let is_won = |&seed: &u64| {
            battle.reseed(seed);
            play_out(&mut battle, &mut computer, &seats, |_| true).unwrap();
            is_won_by(side)(&battle)
        };
        (0..300).filter(is_won).count()
    };
    let [as_red, as_blue] = [RED, BLUE].map(wins_as);
    // A player that was only as good would win more than 337 of 600 about once in a thousand tries.
    assert!(
        as_red + as_blue > 337,
        "{as_red} and {as_blue}, of 300 each"
    );
}
