//! What is shown before an order is what the order does.

use crate::battle::events::{Moved, Thrown};
use crate::battle::queries::movement;
use crate::battle::{checks, preview};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Match, any_order, events};
use crate::battle::steps::Walk;
use crate::battle::{Battle, BattleEvent, Order, Plan, Undo};
use crate::level::tests::{Chance, for_seeds, load, random};

/// The events of an order, which is then taken back.
pub fn trial(battle: &mut Battle, order: Order) -> Vec<BattleEvent> {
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
        let moves = movement::moves(&view);
        for to in view.map().squares() {
            let shown = moves.iter().find(|shown| shown.to == to);
            let Ok(Plan::Walk(Walk { path, end, .. })) = checks::check(&view, Order::walk(to))
            else {
                assert_eq!(shown, None);
                continue;
            };
            assert_eq!(shown, Some(&end));
            let (who, from) = view.decider().map(|me| (me.id(), me.at())).unwrap();
            assert_eq!(path.last(), Some(&to));
            assert_eq!(
                trial(&mut game.battle, Order::walk(to)),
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
fn an_attack_s_numbers_equal_its_result() {
    let rolls = AtomicUsize::new(0);
    for_seeds(100, |seed| {
        // Nobody defends, and nobody is put out.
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
            let attack = |order| {
                Some((
                    order,
                    preview::forecast(&view, &checks::check(&view, order).ok()?)?,
                ))
            };
            let Some((order, forecast)) =
                (0..50).find_map(|_| attack(any_order(&mut chance, &view)))
            else {
                continue;
            };
            let mut victims = forecast.victims.iter();
            for event in trial(&mut game.battle, order) {
                match event {
                    BattleEvent::Attack(roll) => {
                        let Some(shown) = victims.next() else {
                            continue;
                        };
                        assert_eq!(
                            (shown.who.into(), shown.volley.unwrap().modifiers),
                            (roll.target, roll.modifiers)
                        );
                        rolls.fetch_add(1, Relaxed);
                    }
                    BattleEvent::Throw(Thrown { needed, .. }) => {
                        assert_eq!(forecast.needed, Some(needed))
                    }
                    _ => {}
                }
            }
        }
    });
    assert!(rolls.into_inner() > 200, "too few attacks were tried");
}
