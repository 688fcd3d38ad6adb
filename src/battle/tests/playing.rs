//! Random battles on random levels.

use super::{Match, any_order, assert_sound, events};
use crate::battle::events::{Arrived, Dived, Fell, Moved, Placed, Pushed, Revived};
use crate::battle::{Battle, BattleEvent, PushCause, Seat, json, words};
use crate::grid::Offset;
use crate::level::Body;
use crate::level::tests::{Chance, for_seeds, load, random};

/// More than the limits allow in the four rounds of a random level.
const ENDLESS: usize = 1_000_000;

fn play_soundly(game: &mut Match) {
    for _ in 0..ENDLESS {
        match game.battle.level().header.fog {
            true => assert_sound(&game.battle.view_for(None)),
            false => assert_sound(game.battle.view()),
        }
        if game.step().is_none() {
            return;
        }
    }
    panic!("the battle does not end");
}

/// A thousand battles, so `DRIFTFIRE_SOAK=1000` plays a million. Each level serves for several, since
/// loading it and filling the computer's tables cost more than a battle.
#[test]
fn soak_of_random_battles() {
    for_seeds(20, |seed| {
        let level = load(&random::tame(seed), &[]);
        let mut game = Match::new(
            Battle::without_history(level.clone()),
            Match::on(level, seed).seats,
        );
        for battle in 0..50 {
            game.battle.reseed(seed.wrapping_add(battle));
            game.seats.rotate_left(1);
            play_soundly(&mut game);
        }
    });
}

#[test]
fn battles_at_the_limits_of_every_number_end_soundly() {
    for_seeds(200, |seed| {
        play_soundly(&mut Match::on(load(&random::wild(seed), &[]), seed))
    });
}

#[test]
fn a_seed_fixes_the_battle_whatever_was_played_before() {
    for_seeds(60, |seed| {
        let mut fresh = Match::random(seed);
        let mut used = Match::random(seed);
        used.battle.reseed(!seed);
        used.play(40);
        used.battle.reseed(seed);
        fresh.play(300);
        used.play(300);
        assert_eq!(fresh.battle.history(), used.battle.history());
        assert_eq!(fresh.battle.digest(), used.battle.digest());
    });
}

#[test]
fn a_refused_order_changes_nothing_and_any_other_is_sound() {
    for_seeds(100, |seed| {
        let mut battle = Match::random(seed).battle;
        let mut chance = Chance::new(seed);
        for _ in 0..300 {
            let order = any_order(&mut chance, battle.view());
            battle.enter_dice(if chance.one_in(8) { &[2, 101] } else { &[] });
            let state = |battle: &Battle| {
                (
                    battle.snapshot(),
                    events(battle, battle.view().side).len(),
                    battle.history().steps.len(),
                )
            };
            let before = state(&battle);
            match battle.order(order) {
                Ok(()) => assert_sound(&battle.view_for(None)),
                Err(_) => assert_eq!(state(&battle), before),
            }
        }
    });
}

#[test]
fn nobody_jumps_cuts_a_corner_or_is_moved_once_out() {
    for_seeds(200, |seed| {
        let mut game = Match::random(seed);
        game.play(300);
        let level = game.battle.level();
        let mut places: Vec<_> = level
            .combatants
            .iter()
            .map(|combatant| Some(combatant.start))
            .collect();
        for event in events(&game.battle, None) {
            let (who, from, path) = match event {
                BattleEvent::Move(Moved {
                    who, from, path, ..
                }) => (who, from, path.to_vec()),
                BattleEvent::Dive(Dived { who, from, to }) => (who, from, vec![to]),
                // The air alone pulls round corners.
                BattleEvent::Push(Pushed {
                    who: Body::Combatant(who),
                    from,
                    to,
                    cause,
                    ..
                }) if cause != PushCause::Breach
                    && ((to - from).0 * (to - from).1 == 0 || from.distance(to) == 1) =>
                {
                    (who, from, from.line(to - from).collect())
                }
                BattleEvent::Push(Pushed {
                    who: Body::Combatant(who),
                    from,
                    to,
                    ..
                }) => {
                    assert_eq!(places[who.index()].replace(to), Some(from));
                    continue;
                }
                BattleEvent::Out(Fell { who, at, .. }) => {
                    assert_eq!(places[who.index()].take(), Some(at));
                    continue;
                }
                BattleEvent::Place(Placed { who, at }) => {
                    places[who.index()] = places[who.index()].and(Some(at));
                    continue;
                }
                BattleEvent::Arrive(Arrived { who, at }) => {
                    places[who.index()] = Some(at);
                    continue;
                }
                BattleEvent::Revive(Revived { who, at, .. }) => {
                    assert_eq!(places[who.index()].replace(at), None);
                    continue;
                }
                _ => continue,
            };
            assert_eq!(places[who.index()], Some(from));
            let end = path.into_iter().fold(from, |here, next| {
                let Offset(dx, dy) = next - here;
                let touched = [next, here + Offset(dx, 0), here + Offset(0, dy)];
                assert!(
                    here.distance(next) <= 1
                        && touched.iter().all(|&s| level.map.at(s).symbol() != '#')
                );
                next
            });
            places[who.index()] = Some(end);
        }
    });
}

#[test]
fn every_event_that_any_side_hears_can_be_told() {
    for_seeds(60, |seed| {
        let mut game = Match::random(seed);
        game.play(200);
        let battle = &game.battle;
        let level = game.battle.level();
        for event in level.side_ids().flat_map(|side| events(battle, Some(side))) {
            let sentence = words::sentence(level, &event);
            assert!(
                !sentence.starts_with(' ') && !sentence.contains("  "),
                "{sentence}"
            );
            assert!(json::event(level, &event)["event"].is_string());
        }
        assert!(words::report(battle).contains("## Round 1"));
    });
}

#[test]
fn expert_gives_only_legal_orders_on_any_level() {
    for_seeds(40, |seed| {
        let mut game = Match::random(seed);
        game.seats.fill(Seat::Expert);
        for _ in 0..12 {
            game.step();
            assert_sound(game.battle.whole());
        }
    });
}
