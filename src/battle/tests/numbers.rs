//! A house rule changes a number in one place, and the roll, the preview and the computer all follow.
//! The exact odds are tried in `odds.rs`.

use std::sync::Arc;

use super::{ADA, Match, change_rule, events, give, orders};
use crate::ai::Computer;
use crate::battle::queries::{movement, track};
use crate::battle::{Battle, BattleEvent, Order, Pace, Seat};
use crate::battle::{checks, preview};
use crate::grid::Square;
use crate::level::tests::staged;
use crate::level::{CombatantId, Level};

const ED: CombatantId = CombatantId(1);
const FIRE: &str = r#"Fire(target: "Ed", weapon: "thompson")"#;

fn range(sets: &[&str]) -> Arc<Level> {
    let ada = r#"(name: "Ada", at: (6, 0), weapons: ["thompson", "pistol"], skills: {"smg": 4, "pistol": 4})"#;
    let ed = r#"(name: "Ed", at: (10, 0), hp: 999, reaction: Never)"#;
    staged(&["..........:........."], ada, ed, sets)
}

fn adjusted(sets: &[&str], number: &str, formula: &str) -> Battle {
    let rule = change_rule(number, formula);
    Battle::seeded(range(&[sets, &[&rule]].concat()), 0)
}

/// Plays the orders with and without a rule that adds 2, on the same dice, and reads the number from each.
#[track_caller]
fn assert_two_more(number: &str, sets: &[&str], list: &str, read: fn(BattleEvent) -> Option<i32>) {
    let battles = [
        Battle::seeded(range(sets), 0),
        adjusted(sets, number, "value + 2"),
    ];
    let [plain, changed] = battles.map(|mut battle| {
        // A hit of several degrees, but no critical.
        battle.enter_dice(&[20]);
        give(&mut battle, list);
        events(&battle, None).into_iter().find_map(read).unwrap()
    });
    assert_eq!(changed, plain + 2, "{number}");
}

const LIT: &str = r#"map=["...................."]"#;

#[test]
fn the_rolls_against_a_d100_follow() {
    assert_two_more(
        "Dodge",
        &[LIT, "combatants.Ed.reaction=Dodge"],
        FIRE,
        |event| match event {
            BattleEvent::Dodge(roll) => Some(roll.needed),
            _ => None,
        },
    );
    assert_two_more(
        "Nerve",
        &[LIT],
        r#"Suppress(weapon: "thompson", at: (10, 0))"#,
        |event| match event {
            BattleEvent::Nerve(roll) => Some(roll.needed),
            _ => None,
        },
    );
    assert_two_more("Spot", &[], "Spot", |event| match event {
        BattleEvent::Spot(roll) => Some(roll.needed),
        _ => None,
    });
    let sets = [
        LIT,
        "combatants.Ed.reaction=Ask",
        r#"combatants.Ada.skills={"martial_arts": 5}"#,
    ];
    assert_two_more(
        "Resist",
        &sets,
        r#"Move(to: (9, 0)), Overbear(target: "Ed"), Resist"#,
        |event| match event {
            BattleEvent::Resist(roll) => Some(roll.needed),
            _ => None,
        },
    );
}

#[test]
fn initiative_and_stun_follow() {
    assert_two_more("Initiative", &[], "", |event| match event {
        BattleEvent::Initiative(rolled) => Some(rolled.rolls[0].score),
        _ => None,
    });
    assert_two_more("Stun", &[LIT], FIRE, |event| match event {
        BattleEvent::Stun(stun) => Some(stun.lost),
        _ => None,
    });
}

#[test]
fn the_track_shows_the_cost_that_an_action_has() {
    let mut battle = adjusted(&[], "ActionCost", "7");
    let [now, next] = [0, 1].map(|place| track::upcoming(battle.view(), 2)[place].clone());
    assert_eq!((next.who, next.tick), (ADA, now.tick - 7));
    give(&mut battle, "End");
    assert_eq!(events(&battle, None).last(), Some(&next.into()));
}

#[test]
fn no_rule_can_make_an_action_free() {
    let mut game = Match::new(
        adjusted(&["round_limit=1"], "ActionCost", "-5"),
        vec![Seat::Rush; 2],
    );
    game.play(1000);
    assert!(game.battle.outcome().is_some());
}

#[test]
fn a_push_goes_where_its_ghost_is() {
    let mut battle = adjusted(&[LIT, "gravity=0"], "Push", "5");
    let burst = r#"Fire(target: "Ed", weapon: "thompson", burst: true)"#;
    let plan = checks::check(battle.view(), orders(battle.level(), burst)[0]).unwrap();
    let shown = preview::consequences(battle.view(), &plan).links();
    let lands = |(link, _): &_| matches!(link, crate::battle::Link::Push(pushed) if pushed.to == Square::new(1, 0));
    assert!(shown.iter().any(lands));
    give(&mut battle, burst);
    assert_eq!(battle.view()[ADA].at(), Square::new(1, 0));
}

#[test]
fn without_speed_only_a_step_is_offered_and_the_computer_tries_no_walk() {
    let sets = [LIT, r#"combatants.Ada.weapons=["knife"]"#];
    let mut free = Match::new(Battle::seeded(range(&sets), 0), vec![Seat::Tactical; 2]);
    assert!(matches!(free.step(), Some(Order::Move { .. })));
    let mut rooted = Match::new(adjusted(&sets, "Speed", "0"), vec![Seat::Tactical; 2]);
    assert!(
        movement::moves(rooted.battle.view())
            .iter()
            .all(|end| end.pace == Pace::Step)
    );
    rooted.play(20);
    assert_eq!(rooted.battle.view()[ADA].at(), Square::new(6, 0));
}

#[test]
fn the_computer_gives_up_a_weapon_that_a_rule_makes_harmless() {
    let only_pistols = "if(weapon.id == 'pistol', value, 0)";
    let weapon_fired = |battle| {
        let mut game = Match::new(battle, vec![Seat::Tactical; 2]);
        let fired = std::iter::from_fn(|| game.step()).find_map(|order| match order {
            Order::Fire {
                target: crate::level::Body::Combatant(ED),
                weapon,
                ..
            } => Some(weapon),
            _ => None,
        });
        game.battle.level().weapon(fired.unwrap()).id.clone()
    };
    let sets = [LIT, "combatants.Ed.hp=40"];
    assert_eq!(weapon_fired(Battle::seeded(range(&sets), 0)), "thompson");
    for number in ["Hits", "Damage"] {
        assert_eq!(
            weapon_fired(adjusted(&sets, number, only_pistols)),
            "pistol",
            "{number}"
        );
    }
}

#[test]
fn expert_finds_a_use_for_a_rule_that_it_was_never_taught() {
    let curse = r#"house_rules={"curse": On(event: ActionEnd, when: "actor.prone", then: [Hurt(who: Named("Ed"), damage: 999)])}"#;
    let first_deeds = [Seat::Tactical, Seat::Expert].map(|seat| {
        let mut battle = Battle::seeded(range(&[LIT, curse]), 0);
        let mut computer = Computer::new(battle.view(), 200.try_into().unwrap());

        while battle.actions() == 0 {
            battle
                .order(computer.decide(seat, battle.view(), 0))
                .unwrap();
        }
        battle.outcome().is_some()
    });
    assert_eq!(first_deeds, [false, true]);
}
