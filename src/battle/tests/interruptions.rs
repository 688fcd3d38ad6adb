//! An order can be stopped half way for a question or an attack, and goes on correctly from a save, an undo or a fork.

use super::{
    ADA, BLUE, Match, RED, assert_sound, events, give, orders, overwatch, saved_and_resumed,
    with_mechanic,
};
use crate::battle::events::{Halted, Moved};
use crate::battle::mechanics::on_step::OnStep;
use crate::battle::model::Question;
use crate::battle::model::{Cause, Choice, Credit};
use crate::battle::schedule::on;
use crate::battle::steps::KnockDown;
use crate::battle::steps::{Offer, RoundStart, SetHp, SquareEntered};
use crate::battle::{Battle, BattleEvent, Order, Outcome, Refusal, Seat, Undo, Victory};
use crate::grid::Square;
use crate::level::CombatantId;
use crate::level::Goal;
use crate::level::tests::{Chance, for_seeds};

const ED: CombatantId = CombatantId(1);
const RUN: &str = "Move(to: (5, 0))";
/// Ada's rifle hits on any roll of the d100 up to 50, and never has a critical.
const HIT: u32 = 30;
const MISS: u32 = 90;

/// Ada has taken aim down the middle of a room, and Ed is about to run along the far wall. She sees all of his path.
fn watched(sets: &[&str]) -> Battle {
    let rules = [
        r#"rules.initiative_dice="5""#,
        "rules.aim_bonus=0",
        "rules.sprint_defence=0",
        "rules.crouch_defence=0",
        r#"weapons.rifle=Gun(skill: "rifle", accuracy: 50, range: 50, magazine: 9, damage: "7")"#,
    ];
    let ada =
        r#"(name: "Ada", at: (3, 3), weapons: ["rifle"], skills: {"rifle": 0}, action_cost: 100)"#;
    let ed = r#"(name: "Ed", at: (0, 0), hp: 20, speed: 8, reaction: Never)"#;
    let level = crate::level::tests::staged(&["......."; 4], ada, ed, &[&rules, sets].concat());
    let mut battle = with_mechanic(level, overwatch::add_systems);
    give(&mut battle, "Aim");
    assert_eq!(battle.view().active(), Some(ED));
    battle
}

/// Lists the columns where each logged stretch of a walk begins and ends. An attack is `None`.
fn story(battle: &Battle) -> Vec<Option<(i32, i32)>> {
    let part = |event| match event {
        BattleEvent::Move(Moved { from, path, .. }) => {
            Some(Some((from.x, path.last().unwrap_or(&from).x)))
        }
        BattleEvent::Attack(_) => Some(None),
        _ => None,
    };
    events(battle, None).into_iter().filter_map(part).collect()
}

fn is_ada_asked(battle: &Battle) -> bool {
    let choice = Choice {
        who: ADA,
        about: Some(ED.into()),
        offer: None,
    };
    battle.view().question() == Some(&Question::Choice(choice)) && battle.view().side == Some(RED)
}

#[test]
fn the_other_side_is_asked_on_every_square_and_a_walk_that_it_lets_pass_arrives() {
    let mut battle = watched(&[]);
    give(&mut battle, RUN);
    for x in 1..=5 {
        assert!(is_ada_asked(&battle));
        assert_eq!(battle.view()[ED].at(), Square::new(x, 0));
        assert_eq!(battle.order(Order::Aim), Err(Refusal::MustChoose));
        give(&mut battle, "Decline");
    }
    assert_eq!(
        (battle.view().side, battle.view().question()),
        (Some(BLUE), None)
    );
    assert_eq!(battle.view()[ED].posture.walked, 5);
    assert_eq!(battle.order(Order::Accept), Err(Refusal::NothingOffered));
}

#[test]
fn a_walk_is_stopped_on_whichever_square_the_shot_hits() {
    for x in 1..=5 {
        let mut battle = watched(&[]);
        give(
            &mut battle,
            &[&[RUN][..], &vec!["Decline"; x as usize - 1]]
                .concat()
                .join(", "),
        );
        let ticks = battle.view()[ADA].initiative.score;
        battle.enter_dice(&[HIT]);
        give(&mut battle, "Accept");
        let (ada, ed) = (battle.view()[ADA], battle.view()[ED]);
        assert_eq!(
            (ed.at(), ed.posture.walked, ed.health.hp),
            (Square::new(x, 0), x, 13)
        );
        // The shot ends nobody's action and costs no ticks, but it is a real one. Ed's move is spent.
        assert_eq!(
            (battle.view().active(), ada.initiative.score),
            (Some(ED), ticks)
        );
        assert_eq!(
            (battle.view().magazines(ADA)[0].loaded, ada.aim.actions),
            (8, 0)
        );
        assert_eq!(
            battle.order(Order::walk(Square::new(6, 0))),
            Err(Refusal::AlreadyMoved)
        );
    }
}

#[test]
fn after_a_miss_the_walk_goes_on_and_the_log_is_in_order() {
    let mut battle = watched(&[]);
    give(&mut battle, &format!("{RUN}, Decline"));
    battle.enter_dice(&[MISS]);
    give(&mut battle, "Accept");
    assert_eq!(
        story(&battle),
        [Some((0, 1)), Some((1, 2)), None, Some((2, 5))]
    );
    assert_eq!(battle.view().question(), None);
}

#[test]
fn the_log_says_that_a_walk_was_stopped() {
    let mut battle = watched(&[]);
    give(&mut battle, RUN);
    battle.enter_dice(&[HIT]);
    give(&mut battle, "Accept");
    assert_eq!(story(&battle), [Some((0, 1)), None]);
    let halt = BattleEvent::Halt(Halted {
        who: ED,
        weapon: None,
    });
    assert!(events(&battle, None).contains(&halt));
}

#[test]
fn any_reaction_is_logged_after_the_squares_that_led_to_it() {
    fn set_off_mine(OnStep(&SquareEntered { who }, view, _, agenda): OnStep<SquareEntered>) {
        if view[who].at().x == 3 {
            agenda.add(KnockDown {
                who,
                origin: Cause::Indirect(Credit::NOBODY),
            });
        }
    }
    let mut battle = with_mechanic(watched(&[]).level().clone(), |schedule| {
        schedule.add(on::<SquareEntered>().run(set_off_mine));
    });
    give(&mut battle, "Aim");
    let before = events(&battle, None).len();
    give(&mut battle, RUN);
    assert!(matches!(
        events(&battle, None)[before..],
        [BattleEvent::Move(_), BattleEvent::Knockdown(_), ..]
    ));
    assert_eq!(story(&battle), [Some((0, 3))]);
}

#[test]
fn no_guess_is_made_while_an_offer_is_open() {
    let mut battle = watched(&[]);
    give(&mut battle, RUN);
    let mut guess = Battle::for_guesses_at(battle.view());
    assert_eq!(
        guess.become_guess_at(battle.view(), &[], 1),
        Err(crate::battle::fork::BadGuess::OpenOffer)
    );
}

#[test]
fn a_walker_that_is_put_out_ends_the_battle_at_once() {
    let mut battle = watched(&["combatants.Ed.hp=7"]);
    give(&mut battle, RUN);
    battle.enter_dice(&[HIT]);
    give(&mut battle, "Accept");
    assert_eq!(
        battle.outcome(),
        Some(Outcome::Won {
            side: RED,
            how: Victory::LastStanding
        })
    );
    assert_eq!(battle.view()[ED].at(), Square::new(1, 0));
}

#[test]
fn a_walker_passes_over_a_friend_without_pausing() {
    let ed = r#"(name: "Ed", at: (0, 0), xyber: 5), (name: "Fay", at: (1, 0))"#;
    let ada = r#"(name: "Ada", at: (6, 0), weapons: ["pistol"], action_cost: 100)"#;
    let mut battle = with_mechanic(
        crate::level::tests::staged(&["......."], ada, ed, &[]),
        overwatch::add_systems,
    );
    give(&mut battle, "Aim, Move(to: (3, 0))");
    assert!(is_ada_asked(&battle));
    assert_eq!(battle.view()[ED].at(), Square::new(2, 0));
}

#[test]
fn a_standing_order_can_be_changed_without_answering() {
    let mut battle = watched(&[]);
    give(
        &mut battle,
        &format!(r#"{RUN}, SetReaction(who: "Ada", reaction: Dodge)"#),
    );
    assert!(is_ada_asked(&battle));
    assert_eq!(battle.view()[ED].at(), Square::new(1, 0));
}

#[test]
fn a_save_an_undo_and_a_fork_at_a_question_within_a_question_all_go_on() {
    // The walk is interrupted for Ada's choice, and her shot for Ed's defence.
    let asked = || {
        let mut battle = watched(&["combatants.Ed.reaction=Ask", "rules.reaction_initiative=1"]);
        give(&mut battle, &format!("{RUN}, Decline, Accept"));
        assert_eq!(
            battle.view().defence_question().map(|it| it.defender),
            Some(ED)
        );
        battle
    };
    let mut undone = asked();
    let mut undo = Undo::default();
    undo.any = true;
    undo.order(
        &mut undone,
        Order::Dive {
            to: Square::new(2, 1),
        },
    )
    .unwrap();
    assert_eq!(undone.view()[ED].at(), Square::new(2, 1));
    assert!(undo.take_back(&mut undone));

    let saved_after_undo = saved_and_resumed(&undone);
    for mut battle in [
        asked(),
        saved_and_resumed(&asked()),
        asked().fork(7),
        undone,
        saved_after_undo,
    ] {
        assert_eq!(battle.view(), asked().view());
        battle.enter_dice(&[MISS]);
        give(&mut battle, "Decline");
        let ed = battle.view()[ED];
        assert_eq!((ed.at(), ed.health.hp), (Square::new(5, 0), 20));
        assert_eq!(story(&battle).last(), Some(&Some((2, 5))));
    }
}

#[test]
fn a_question_before_the_first_action_can_be_saved_too() {
    fn offer_a_wound(OnStep(.., agenda): OnStep) {
        let if_accepted = Box::new(SetHp { who: ED, hp: 3 }.into());
        agenda.add(Offer {
            choice: Choice {
                who: ED,
                about: None,
                offer: None,
            },
            if_accepted,
        });
    }
    let level = watched(&[]).level().clone();
    let battle = with_mechanic(level, |schedule| {
        schedule.add(on::<RoundStart>().run(offer_a_wound));
    });
    assert_eq!(
        (battle.view().active(), battle.view().side),
        (None, Some(BLUE))
    );
    let mut resumed = saved_and_resumed(&battle);
    give(&mut resumed, "Accept");
    assert_eq!(
        (resumed.view().active(), resumed.view()[ED].health.hp),
        (Some(ADA), 3)
    );
}

#[test]
fn under_fog_the_side_that_is_not_asked_knows_of_no_question() {
    let mut battle = watched(&["fog=true"]);
    battle.order(orders(battle.level(), RUN)[0]).unwrap();
    assert!(is_ada_asked(&battle));
    assert_eq!(battle.view_for(Some(BLUE)).question(), None);
}

#[test]
fn walking_one_square_at_a_time_changes_no_event_while_nothing_reacts() {
    for_seeds(60, |seed| {
        let mut plain = Match::random(seed);
        // A walker that pauses leaves by the first square of an exit, so that it cannot be shot on the next.
        let mut goals = plain.battle.level().all_goals.iter();
        if goals.any(|listed| matches!(listed.goal, Goal::Escape { .. })) {
            return;
        }
        let mut stepped = with_mechanic(plain.battle.level().clone(), |schedule| {
            schedule.add(on::<SquareEntered>().run(|| {}));
        });
        stepped.reseed(seed);
        for order in std::iter::from_fn(|| plain.step())
            .take(80)
            .collect::<Vec<_>>()
        {
            stepped.order(order).unwrap();
        }
        // Under fog, a side's own log can differ, because a walker that pauses looks round on each square.
        assert_eq!(events(&stepped, None), events(&plain.battle, None));
        assert_eq!(stepped.history().steps, plain.battle.history().steps);
    });
}

#[test]
fn random_battles_under_overwatch_play_the_same_when_saved_at_every_question() {
    let questions = std::sync::atomic::AtomicU32::new(0);
    for_seeds(120, |seed| {
        let level = Match::random(seed).battle.level().clone();
        let mut chance = Chance::new(seed);
        let mut straight = with_mechanic(level.clone(), overwatch::add_systems);
        straight.reseed(seed);
        let mut broken = saved_and_resumed(&straight);
        let mut game = Match::new(straight, vec![Seat::Rush; level.sides.len()]);
        for _ in 0..60 {
            let Some(usual) = game.choice() else { break };
            let is_asking = game.battle.is_in_mid_order();
            if is_asking {
                questions.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                broken = saved_and_resumed(&broken);
            }
            let (wanted, one_in) = if is_asking {
                (Order::Accept, 4)
            } else {
                (Order::Aim, 2)
            };
            let order = if chance.one_in(one_in) && game.battle.check(wanted).is_ok() {
                wanted
            } else {
                usual
            };
            assert_eq!(
                (game.battle.order(order), broken.order(order)),
                (Ok(()), Ok(()))
            );
            if !game.battle.is_in_mid_order() {
                assert_sound(game.battle.whole());
            }
        }
        assert_eq!(
            (broken.history(), broken.digest()),
            (game.battle.history(), game.battle.digest())
        );
    });
    assert!(questions.into_inner() > 30);
}
