//! Copies of a battle, and battles guessed from one side's view.

use super::{Match, RED, assert_sound, events, give};
use crate::battle::fork::BadGuess;
use crate::battle::{Battle, CombatantState, Seat};
use crate::grid::Square;
use crate::level::CombatantId;
use crate::level::tests::{for_seeds, load, random, reference, staged};

#[test]
fn a_fork_is_the_same_battle_and_playing_it_leaves_the_original_alone() {
    for_seeds(60, |seed| {
        let mut game = Match::random(seed);
        game.play(seed as usize % 30);
        let digest = game.battle.digest();
        let mut fork = Match::new(game.battle.fork(1), game.seats.clone());
        assert_eq!(fork.battle.view_for(None), game.battle.view_for(None));
        fork.play(40);
        assert_eq!(game.battle.digest(), digest);

        // A world that has been played in serves as well as a new one.
        let first_time = fork.battle.digest();
        fork.battle.become_fork_of(&game.battle, 1);
        fork.play(40);
        assert_eq!(fork.battle.digest(), first_time);
    });
}

#[test]
fn a_fork_s_dice_come_from_its_seed_and_not_from_the_original_s() {
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["thompson"])"#;
    let level = staged(
        &["..."],
        ada,
        r#"(name: "Ed", at: (2, 0), reaction: Never)"#,
        &[],
    );
    let shot = |original_seed, fork_seed| {
        let mut fork = Battle::seeded(level.clone(), original_seed).fork(fork_seed);
        give(
            &mut fork,
            r#"Fire(target: "Ed", weapon: "thompson", burst: true)"#,
        );
        events(&fork, None)
    };
    assert_eq!(shot(1, 7), shot(2, 7));
    assert_ne!(shot(1, 7), shot(1, 8));
}

#[test]
fn a_world_can_become_a_fork_of_a_battle_on_another_level() {
    let original = Battle::seeded(load(&reference().text, &[]), 0);
    let mut other = Match::random(0).battle;
    other.become_fork_of(&original, 0);
    assert_eq!(other.view(), original.view());
}

#[test]
fn a_true_guess_looks_the_same_to_the_side_that_made_it_and_can_be_played_out() {
    for_seeds(100, |seed| {
        let mut game = Match::on(load(&random::tame(seed), &["fog=true"]), seed);
        game.play(seed as usize % 30);
        let view = game.battle.view();
        let whole = game.battle.view_for(None);
        let unseen: Vec<_> = whole
            .combatants()
            .filter(|combatant| view.combatant(combatant.id()).is_none())
            .copied()
            .collect();
        let mut guess = Match::new(game.battle.fork(0), vec![Seat::Random; 4]);
        guess.battle.become_guess_at(view, &unseen, seed).unwrap();
        let guessed = guess.battle.view();
        assert_eq!(guessed.decider(), view.decider());
        assert!(
            view.combatants()
                .all(|combatant| guessed.combatant(combatant.id()) == Some(combatant))
        );
        while guess.step().is_some() {
            assert_sound(&guess.battle.view_for(None));
        }
    });
}

const ED: CombatantId = CombatantId(1);

fn walled_off(ed: &str) -> Battle {
    let ed = format!(r#"(name: "Ed", at: {ed}, weapons: ["pistol"])"#);
    Battle::seeded(
        staged(
            &["..#..."],
            r#"(name: "Ada", at: (0, 0))"#,
            &ed,
            &["fog=true"],
        ),
        0,
    )
}

fn ed_at(battle: &Battle, x: i32) -> CombatantState {
    let mut ed = CombatantState::fresh(battle.level(), ED);
    ed.position.0 = Square::new(x, 0);
    ed
}

#[test]
fn a_guess_holds_nothing_that_the_side_does_not_know() {
    let guess = ed_at(&walled_off("(4, 0)"), 4);
    let [near, far] = ["(3, 0)", "(5, 0)"].map(|at| {
        let mut battle = walled_off(at);
        let view = battle.view_for(Some(RED));
        battle.become_guess_at(&view, &[guess], 1).unwrap();
        assert_eq!(battle.view_for(None)[ED].at(), Square::new(4, 0));
        battle.snapshot()
    });
    assert_eq!(near, far);
}

#[test]
fn a_guess_that_cannot_be_is_refused() {
    let mut battle = walled_off("(4, 0)");
    let view = battle.view().clone();
    let [on_ada, in_wall, off_map, free, also_free] = [0, 2, 9, 3, 4].map(|x| ed_at(&battle, x));
    for guess in [on_ada, in_wall, off_map] {
        assert_eq!(
            battle.become_guess_at(&view, &[guess], 0),
            Err(BadGuess::NoRoom)
        );
    }
    for guesses in [&[][..], &[free, also_free]] {
        assert_eq!(
            battle.become_guess_at(&view, guesses, 0),
            Err(BadGuess::NotTheUnseen)
        );
    }
}

#[test]
fn a_guess_does_not_give_the_battle_to_a_side_that_would_have_won_by_now_had_it_survived() {
    let text = r#"Level(version: 1, name: "Three cells", fog: true, map: [".#.#."], sides: [
        (name: "Red", combatants: [(name: "Ada", at: (0, 0))]),
        (name: "Blue", combatants: [(name: "Ed", at: (2, 0))]),
        (name: "Green", goals: [Survive(rounds: 1)], combatants: [(name: "Gus", at: (4, 0))])])"#;
    let mut battle = Battle::seeded(load(text, &[]), 0);
    give(&mut battle, r#"RefereeHp(who: "Gus", hp: 0)"#);
    while battle.view().round() == 1 {
        give(&mut battle, "End");
    }
    let whole = battle.view_for(None);
    let view = battle.view_for(Some(RED));
    let unseen = [ED, CombatantId(2)].map(|who| whole[who]);
    battle.become_guess_at(&view, &unseen, 0).unwrap();
    give(&mut battle, "End");
    assert_eq!(battle.view().outcome(), None);
}
