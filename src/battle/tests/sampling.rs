//! The odds that are shown, exact or sampled, against what the real battle then does.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{ADA, orders};
use crate::battle::events::{Damaged, Fell};
use crate::battle::{Battle, BattleEvent, Defence, Order};
use crate::battle::{checks, preview};
use crate::level::tests::{Chance, for_seeds, staged};
use crate::level::{Body, CombatantId, Level};
use crate::rules::odds::Odds;

/// Ada has a second action before anyone else has one, so an order's events are all its own.
const THROWER: &str = r#"(name: "Ada", at: (0, 3), hp: 5000, weapons: ["mule"], grenades: ["frag"], skills: {"throwing": 8, "smg": 6})"#;
const ED: CombatantId = CombatantId(1);
const ROOM: [&str; 7] = [
    "#########",
    ".........",
    ".........",
    ".........",
    ".........",
    ".........",
    "#########",
];
const MOMENTUM: [&str; 3] = [
    "gravity=0",
    "rules.impact_push=true",
    "rules.collisions=true",
];

/// Ed's mean damage, and how often he is put out, over battles whose seeds the sampler does not use.
fn observed(level: &Arc<Level>, orders: &[Order], battles: u32) -> (f64, f64) {
    let mut battle = Battle::without_history(level.clone());
    let (mut damage, mut falls) = (0, 0);
    for seed in 0..battles {
        battle.reseed(1_000_000 + u64::from(seed));
        for &order in orders {
            battle.order(order).unwrap();
        }
        for entry in battle.history().log(None) {
            match entry.event {
                BattleEvent::Damage(Damaged { who, lost, .. }) if who == Body::from(ED) => {
                    damage += lost
                }
                BattleEvent::Out(Fell { who: ED, .. }) => falls += 1,
                _ => {}
            }
        }
    }
    (
        f64::from(damage) / f64::from(battles),
        f64::from(falls) / f64::from(battles),
    )
}

#[track_caller]
fn assert_borne_out(odds: &Odds, level: &Arc<Level>, orders: &[Order], battles: u32) {
    let (damage, kill) = observed(level, orders, battles);
    // Four standard errors of the battles, and a point for the sampler.
    let slack =
        4.0 * 0.5 / f64::from(battles).sqrt() + if odds.samples.is_some() { 0.01 } else { 0.0 };
    let hp = f64::from(level.combatant(ED).profile.hp);
    assert!(
        (odds.kill - kill).abs() < slack && (odds.mean_damage() - damage).abs() < slack * hp,
        "shown {} and {}, but saw {kill} and {damage}\n{}",
        odds.kill,
        odds.mean_damage(),
        level.spelt_out().to_ron()
    );
}

fn shown(level: &Arc<Level>, order: Order) -> Odds {
    let battle = Battle::seeded(level.clone(), 0);
    preview::odds(
        battle.view(),
        &checks::check(battle.view(), order).unwrap(),
        ED,
    )
    .unwrap()
}

fn crowd(squares: &[(i32, i32)], hp: i32) -> String {
    let member =
        |(place, at)| format!(r#"(name: "M{place}", at: {at:?}, hp: 14, reaction: Never),"#);
    let others: String = squares.iter().enumerate().map(member).collect();
    format!(
        r#"(name: "Ed", at: (6, 3), hp: {hp}, reaction: Never), {others} (name: "Far", at: (0, 1), hp: 5000)"#
    )
}

#[test]
fn a_chain_with_too_many_ways_is_sampled_to_within_a_point() {
    let squares = [
        (6, 4),
        (4, 2),
        (5, 4),
        (7, 2),
        (7, 1),
        (8, 5),
        (5, 5),
        (7, 5),
        (6, 2),
        (7, 3),
        (4, 4),
        (8, 2),
    ];
    let canister = r#"objects=[Canister(at: (4, 3), grenade: "fuel_charge", hp: 12)]"#;
    let level = staged(
        &ROOM,
        THROWER,
        &crowd(&squares, 40),
        &[&MOMENTUM[..], &[canister]].concat(),
    );
    let order = orders(&level, r#"Throw(grenade: "frag", at: (6, 3))"#);
    let odds = shown(&level, order[0]);
    assert!(
        odds.samples.is_some_and(|samples| samples >= 10_000),
        "{:?}",
        odds.samples
    );
    assert_borne_out(&odds, &level, &order, 10_000);
}

#[test]
fn odds_are_borne_out_under_rules_that_read_hit_points() {
    const RULES: [&str; 6] = [
        r#"Change(number: Damage, when: "target.hp * 2 < target.max_hp", add: 6)"#,
        r#"Change(number: Damage, set: "target.hp / 8 + 1")"#,
        r#"Change(number: Push, when: "target.hp < target.max_hp - 8", add: 3)"#,
        r#"Change(number: Push, set: "(target.max_hp - target.hp) / 4")"#,
        r#"Change(number: Fragments, when: "target.hp < 25", set: "value * 2")"#,
        r#"Change(number: Hits, when: "target.hp == target.max_hp", add: -1)"#,
    ];
    let [exact, sampled] = [AtomicU32::new(0), AtomicU32::new(0)];
    for_seeds(24, |seed| {
        let mut chance = Chance::new(seed);
        let mut squares = vec![(7, 3), (6, 2), (5, 4)];
        squares.retain(|_| chance.one_in(3));
        let rule = format!(r#"house_rules={{"rule": {}}}"#, chance.pick(&RULES));
        let objects = chance.pick(&[
            "objects=[]",
            r#"objects=[Canister(at: (8, 3), grenade: "frag")]"#,
        ]);
        let hp = chance.between(25, 60);
        let level = staged(
            &ROOM,
            THROWER,
            &crowd(&squares, hp),
            &[&MOMENTUM[..], &[&rule, objects]].concat(),
        );
        let order = chance.pick(&[
            r#"Throw(grenade: "frag", at: (5, 3))"#,
            r#"Fire(target: "Ed", weapon: "mule", burst: true)"#,
        ]);
        let order = orders(&level, order);
        let odds = shown(&level, order[0]);
        if odds.samples.is_some() {
            &sampled
        } else {
            &exact
        }
        .fetch_add(1, Relaxed);
        assert_borne_out(&odds, &level, &order, 3000);
    });
    assert!(exact.into_inner() >= 4 && sampled.into_inner() >= 2);
}

#[test]
fn a_volley_too_large_to_sum_is_sampled() {
    let gun = r#"weapons.mule=Gun(skill: "smg", accuracy: 200, range: 10, magazine: 50, burst: 50, recoil: 0, damage: "20d100")"#;
    let level = staged(&ROOM, THROWER, &crowd(&[], 10_000), &[gun]);
    let order = orders(&level, r#"Fire(target: "Ed", weapon: "mule", burst: true)"#);
    let odds = shown(&level, order[0]);
    // A hit is a hit with all fifty rounds, which average 1,010 each.
    assert!(odds.samples.is_some() && (odds.kill - odds.hit()).abs() < 0.01 && odds.hit() > 0.9);
}

#[test]
fn a_defender_s_odds_count_the_void_behind_it() {
    let ed =
        r#"(name: "Ed", at: (4, 3), hp: 500, mass: 30, reaction: Ask), (name: "Far", at: (0, 1))"#;
    let level = staged(&[".....~"; 5], THROWER, ed, &MOMENTUM);
    let both = orders(
        &level,
        r#"Fire(target: "Ed", weapon: "mule", burst: true), Dodge"#,
    );
    let mut battle = Battle::seeded(level.clone(), 0);
    battle.order(both[0]).unwrap();
    let attack = battle.view().defence_question().unwrap().attack;
    assert_eq!(attack.who, ADA);
    let odds = preview::odds_against(battle.view(), &attack, Defence::Dodge).unwrap();
    assert!(odds.kill > 0.2);
    assert_borne_out(&odds, &level, &both, 3000);
}
