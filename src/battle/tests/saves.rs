//! A battle saved and resumed is the same battle.

use super::Match;
use crate::battle::save::SaveError;
use crate::battle::{Battle, PlayerSetup, Save};
use crate::level::Source;
use crate::level::tests::{Chance, for_seeds, load, reference};

fn resumed(game: &Match) -> Match {
    let text = Save::text(
        &game.battle,
        &PlayerSetup {
            seats: game.seats.clone(),
            ..PlayerSetup::default()
        },
    );
    let Save { battle, table } = Save::read(&Source::new("test", &text)).unwrap();
    Match::new(battle, table.seats)
}

#[test]
fn resuming_at_any_decision_plays_on_as_if_never_stopped() {
    for_seeds(60, |seed| {
        let mut straight = Match::random(seed);
        let mut broken = Match::random(seed);
        let mut chance = Chance::new(seed);
        for _ in 0..80 {
            if chance.one_in(if broken.battle.view().question().is_some() {
                3
            } else {
                25
            }) {
                broken = resumed(&broken);
                assert_eq!(broken.battle.view(), straight.battle.view());
            }
            assert_eq!(broken.step(), straight.step());
        }
        broken = resumed(&broken);
        assert_eq!(broken.battle.history(), straight.battle.history());
        assert_eq!(broken.battle.digest(), straight.battle.digest());
    });
}

#[test]
fn the_history_s_orders_and_entered_dice_replay_the_battle() {
    for_seeds(40, |seed| {
        let mut game = Match::random(seed);
        game.battle.restart(seed, &[1, 2, 1]).unwrap();
        for _ in 0..4 {
            game.play(10);
            game.battle.enter_dice(&[2, 1, 2]);
        }
        let history = game.battle.history();
        let mut replay =
            Battle::new(game.battle.level().clone(), seed, &history.opening_dice).unwrap();
        for step in &history.steps {
            replay.enter_dice(&step.dice);
            replay.order(step.order).unwrap();
        }
        assert_eq!(
            (replay.history(), replay.digest()),
            (history, game.battle.digest())
        );
    });
}

#[test]
fn a_save_that_is_cut_short_or_newer_is_refused() {
    let text = Save::text(
        &Battle::seeded(load(&reference().text, &[]), 0),
        &PlayerSetup::default(),
    );
    for length in (1..100).chain((100..text.len() - 1).step_by(997)) {
        let cut = Source::new("test", &text[..text.floor_char_boundary(length)]);
        assert!(
            cut.is_save() && matches!(Save::read(&cut), Err(SaveError::Damaged(..))),
            "{length}"
        );
    }
    let newer = Source::new("test", &text.replacen(":3,", ":4,", 1));
    assert!(matches!(Save::read(&newer), Err(SaveError::Newer(_, 4))));
}

/// The version 2 sample with a question also has a cloud, a tag, a changed zone, and bodies that were pushed.
#[test]
fn a_stored_save_opens_in_the_state_that_its_own_orders_lead_to() {
    for (text, is_asking) in [
        (include_str!("../../../tests/samples/save-v2.save"), false),
        (
            include_str!("../../../tests/samples/save-v2-question.save"),
            true,
        ),
        (include_str!("../../../tests/samples/save-v3.save"), true),
    ] {
        let stored = Save::read(&Source::new("sample", text)).unwrap().battle;
        let history = stored.history();
        let mut replay =
            Battle::new(stored.level().clone(), history.seed, &history.opening_dice).unwrap();
        for step in &history.steps {
            replay.enter_dice(&step.dice);
            replay.order(step.order).unwrap();
        }
        assert_eq!(stored.view().question().is_some(), is_asking);
        let mut expected = replay.snapshot();
        if !text.contains("lookouts") {
            // The oldest sample does not record where the computer has searched.
            expected.view.state.searched_squares = Default::default();
        }
        assert_eq!(stored.snapshot(), expected);
    }
}
