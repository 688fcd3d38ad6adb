//! What is shown before an order is what the order does.

use crate::battle::events::{Moved, Pushed, Thrown};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Match, any_order, events};
use crate::battle::plans::Walk;
use crate::battle::{Battle, BattleEvent, Ghost, Order, Plan, PushCause, Undo};
use crate::level::tests::{Chance, for_seeds, load, random};

/// The events of an order, which is then taken back.
fn trial(battle: &mut Battle, order: Order) -> Vec<BattleEvent> {
    let mut undo = Undo::default();
    let known = battle.history().log(None).len();
    undo.any = true;
    undo.order(battle, order).unwrap();
    let happened = events(battle, None).split_off(known);
    undo.take_back(battle);
    happened
}

#[test]
fn a_move_s_preview_equals_its_result_on_every_square() {
    for_seeds(60, |seed| {
        let mut game = Match::on(load(&random::level(seed), &["fog=false"]), seed);
        game.play(seed as usize % 7);
        let view = game.battle.view().clone();
        let moves = view.moves();
        for to in view.map().squares() {
            let shown = moves.iter().find(|shown| shown.to == to);
            let Ok(Plan::Walk(Walk { path, end, .. })) = view.check(Order::Move { to }) else {
                assert_eq!(shown, None);
                continue;
            };
            assert_eq!(shown, Some(&end));
            let (who, from) = view.decider().map(|me| (me.id(), me.at())).unwrap();
            assert_eq!(path.last(), Some(&to));
            assert_eq!(
                trial(&mut game.battle, Order::Move { to }),
                [BattleEvent::Move(Moved {
                    who,
                    from,
                    path,
                    pace: end.pace,
                    halted: false
                })]
            );
        }
    });
}

#[test]
fn an_attack_s_numbers_and_ghosts_equal_its_result() {
    let ghosts = AtomicUsize::new(0);
    for_seeds(100, |seed| {
        // Nobody defends, and nobody is put out to clear the way for a push.
        let mut level = (*load(
            &random::tame(seed),
            &["fog=false", "rules.reaction_initiative=1000", "gravity=0"],
        ))
        .clone();
        for combatant in &mut level.combatants {
            combatant.profile.hp = 10_000;
        }
        let mut game = Match::on(level.into(), seed);
        let mut chance = Chance::new(seed);
        for _ in 0..60 {
            game.play(usize::from(chance.one_in(2)));
            let view = game.battle.view().clone();
            let attack = |order| Some((order, view.forecast(&view.check(order).ok()?)?));
            let Some((order, forecast)) =
                (0..50).find_map(|_| attack(any_order(&mut chance, &view)))
            else {
                continue;
            };
            let mut pushes = Vec::new();
            let mut as_aimed = !matches!(order, Order::Overbear { .. });
            let mut victims = forecast.victims.iter();
            for event in trial(&mut game.battle, order) {
                match event {
                    BattleEvent::Attack(roll) => {
                        let Some(shown) = victims.next() else {
                            continue;
                        };
                        assert_eq!(
                            (shown.who, shown.volley.unwrap().modifiers),
                            (roll.target, roll.modifiers)
                        );
                    }
                    BattleEvent::Throw(Thrown {
                        at, lands, needed, ..
                    }) => {
                        assert_eq!(forecast.needed, Some(needed));
                        as_aimed = at == lands;
                    }
                    BattleEvent::Push(Pushed {
                        who,
                        to,
                        stop,
                        cause,
                        ..
                    }) if cause != PushCause::Drift => pushes.push((who, to, stop)),
                    _ => {}
                }
            }
            if as_aimed {
                let shown: Vec<_> = forecast
                    .ghosts
                    .iter()
                    .map(|&Ghost { who, slide, .. }| (who, slide.to, slide.stop))
                    .collect();
                assert_eq!(shown, pushes, "{order:?}");
                ghosts.fetch_add(shown.len(), Relaxed);
            }
        }
    });
    assert!(ghosts.into_inner() > 50, "too few pushes were tried");
}
