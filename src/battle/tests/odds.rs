//! The odds that are shown, against what the systems do with every way that their dice can fall.

use super::{change_rule, events, give, orders};
use crate::battle::events::{Damaged, Fell, KnockedDown};
use crate::battle::{Battle, BattleEvent, Order, Refusal};
use crate::battle::{checks, preview};
use crate::level::tests::{Chance, for_seeds, formulas, staged};
use crate::level::{Body, CombatantId};
use crate::rules::Number;
use crate::rules::odds::Odds;

const BO: CombatantId = CombatantId(1);
const ED: CombatantId = CombatantId(2);
const FIRE: &str = r#"Fire(target: "Ed", weapon: "gun")"#;
const BURST: &str = r#"Fire(target: "Ed", weapon: "gun", burst: true)"#;
const SHELL: &str = r#"Fire(target: "Ed", weapon: "shotgun")"#;
const SHELLS: &str = r#"Fire(target: "Ed", weapon: "shotgun", burst: true)"#;
const THROW: &str = r#"Throw(grenade: "bomb", at: (4, 1))"#;
const ADJACENT: &str = "combatants.Ada.at=(4, 1)";

/// Small dice and no stun dice, so that every case can be played. Ed's vest is wrecked by its second hit.
fn range(sets: &[&str]) -> Battle {
    let kit = [
        "rules.stun_die=1",
        r#"rules.flechette_dice="2d3+14""#,
        r#"rules.unarmed_damage="1d2+2""#,
        r#"weapons.gun=Gun(skill: "rifle", accuracy: 55, range: 10, magazine: 9, burst: 3, recoil: 25,
            damage: "1d3+2", bonus: 1, pen: 1, ad: 1)"#,
        r#"weapons.shotgun=Shotgun(skill: "shotgun", accuracy: 50, range: 15, magazine: 9, burst: 2, flechettes: 3,
            damage: "1d2+2", ad: 1, point_blank: (damage: "1d2+4", pen: 1, ad: 2))"#,
        r#"grenades.bomb=(radius: 2, fragments: 4, falloff: 1, damage: "1d2+3", ad: 1, push: 4, knockdown: true)"#,
        "armour.vest=(pv: 3, integrity: 2, ac: 5, resistance: 30)",
    ];
    let red = r#"(name: "Ada", at: (0, 1), luck: 9, weapons: ["gun", "shotgun"], grenades: ["bomb"],
        skills: {"rifle": 2, "shotgun": 1, "martial_arts": 5}), (name: "Bo", at: (0, 3))"#;
    let blue = r#"(name: "Ed", at: (5, 1), hp: 9, armour: "vest", reaction: Never), (name: "Fay", at: (1, 3))"#;
    let map = [".....#..", ".......~", "...+....", "........"];
    Battle::seeded(staged(&map, red, blue, &[&kit[..], sets].concat()), 0)
}

/// Adds what an order has just done to Ed.
fn observe(battle: &Battle, since: usize, weight: f64, odds: &mut Odds) {
    let mut hits = 0;
    let mut lost = 0;
    for entry in &battle.history().log(None)[since..] {
        match entry.event {
            BattleEvent::Attack(ref roll) if roll.mode == crate::battle::Mode::Overbear => {
                hits += roll.hits as usize
            }
            BattleEvent::Damage(Damaged {
                who: Body::Combatant(ED),
                hits: ref landed,
                lost: hp,
                collision,
                ..
            }) => {
                hits += if collision { 0 } else { landed.len() };
                lost += hp as usize;
            }
            BattleEvent::Out(Fell { who: ED, .. }) => odds.kill += weight,
            BattleEvent::Knockdown(KnockedDown { who: ED }) => odds.knockdown += weight,
            _ => {}
        }
    }
    for (chances, index) in [(&mut odds.hits, hits), (&mut odds.damage, lost)] {
        chances.resize(chances.len().max(index + 1), 0.0);
        chances[index] += weight;
    }
}

/// A face that no die has is refused with the size of the die that comes next, which is how they are found.
fn enumerate(
    battle: &mut Battle,
    order: Order,
    faces: &mut Vec<u32>,
    weight: f64,
    odds: &mut Odds,
) {
    let before = battle.snapshot();
    let mark = battle.history().mark();
    let since = battle.history().log(None).len();
    battle.enter_dice(&[&faces[..], &[0]].concat());
    match battle.order(order) {
        Ok(()) => {
            observe(battle, since, weight, odds);
            battle.rewind(&before, &mark);
        }
        Err(Refusal::WrongFace(next)) => {
            for face in 1..=next.faces {
                faces.push(face);
                enumerate(battle, order, faces, weight / f64::from(next.faces), odds);
                faces.pop();
            }
        }
        Err(refusal) => panic!("{refusal}"),
    }
}

fn shown(battle: &Battle, order: &str) -> (Order, Odds) {
    let view = battle.view();
    let order = orders(battle.level(), order)[0];
    (
        order,
        preview::odds(view, &checks::check(view, order).unwrap(), ED).unwrap(),
    )
}

#[track_caller]
fn assert_close(shown: &Odds, found: &Odds, tolerance: f64) {
    let close = |a: &[f64], b: &[f64]| {
        let at = |chances: &[f64], n| chances.get(n).copied().unwrap_or(0.0);
        (0..a.len().max(b.len())).all(|n| (at(a, n) - at(b, n)).abs() <= tolerance)
    };
    let ends = close(
        &[shown.kill, shown.knockdown],
        &[found.kill, found.knockdown],
    );
    assert!(
        ends && close(&shown.hits, &found.hits) && close(&shown.damage, &found.damage),
        "{shown:?}\n{found:?}"
    );
}

#[track_caller]
fn assert_exact_in(mut battle: Battle, order: &str) -> Odds {
    let (order, shown) = shown(&battle, order);
    let mut found = Odds::default();
    enumerate(&mut battle, order, &mut Vec::new(), 1.0, &mut found);
    assert_close(&shown, &found, 1e-9);
    assert!(found.hit() > 0.0, "{order:?} never hits");
    shown
}

#[track_caller]
fn assert_exact(sets: &[&str], order: &str) -> Odds {
    assert_exact_in(range(sets), order)
}

#[test]
fn a_shot_and_a_burst_on_a_dying_target_in_failing_armour() {
    assert_exact(&[], FIRE);
    assert_exact(&["combatants.Ada.luck=100"], FIRE);
    assert!(assert_exact(&[], BURST).kill > 0.05);
}

#[test]
fn each_rule_switch_changes_the_odds_as_it_changes_the_roll() {
    let sure = "weapons.gun.accuracy=70";
    let switches = [
        ("rules.leftover_die=false", sure),
        ("rules.range_model=Linear", sure),
        ("rules.hipshot_range=9", sure),
        ("rules.crippling=Steep", sure),
        ("rules.rounding=Down", sure),
        ("rules.hardened_powersuits=false", "rules.powersuit_pv=3"),
    ];
    for (switch, setting) in switches {
        let short = "weapons.gun.burst=2";
        assert_ne!(
            assert_exact(&[short, setting, switch], BURST),
            assert_exact(&[short, setting], BURST),
            "{switch}"
        );
    }
    assert_exact(
        &[
            "rules.impossible_shots=true",
            "weapons.gun.range=3",
            "rules.square_metres=3",
        ],
        FIRE,
    );
}

#[test]
fn shells_bursts_of_them_and_slugs() {
    for order in [SHELL, SHELLS] {
        assert_exact(&[], order);
        assert_exact(&[ADJACENT], order);
    }
}

#[test]
fn strikes_whole_and_split() {
    assert_exact(
        &[ADJACENT],
        r#"Strike(target: "Ed", weapon: "unarmed", guard: 2, defensive: true)"#,
    );
    let frail = [
        ADJACENT,
        "rules.unarmed_ad=2",
        r#"rules.unarmed_damage="5""#,
    ];
    assert!(
        assert_exact(
            &frail,
            r#"Strike(target: "Ed", weapon: "unarmed", split: 2)"#
        )
        .kill
            > 0.05
    );
}

#[test]
fn overbear_on_the_deck_and_off_it() {
    for (gravity, lost) in [("gravity=1", false), ("gravity=0", true)] {
        let mut battle = range(&[gravity]);
        give(&mut battle, "Move(to: (4, 1))");
        assert_eq!(
            assert_exact_in(battle, r#"Overbear(target: "Ed")"#).kill > 0.0,
            lost
        );
    }
}

#[test]
fn someone_prone_cannot_be_knocked_down() {
    for attack in [THROW, r#"Overbear(target: "Ed")"#] {
        let mut battle = range(&["combatants.Ed.cool=16", "combatants.Ed.action_cost=99"]);
        give(
            &mut battle,
            if attack == THROW {
                "DropProne"
            } else {
                "DropProne, Move(to: (4, 1))"
            },
        );
        assert_eq!(assert_exact_in(battle, attack).knockdown, 0.0);
    }
}

#[test]
fn suppression_beside_the_target() {
    assert_exact(
        &[r#"weapons.gun.damage="6""#],
        r#"Suppress(weapon: "gun", at: (4, 1))"#,
    );
    assert_exact(
        &[r#"weapons.shotgun.damage="6""#],
        r#"Suppress(weapon: "shotgun", at: (5, 1))"#,
    );
}

#[test]
fn a_grenade_that_may_scatter_and_push_its_victim_into_void() {
    let grounded = assert_exact(&[], THROW);
    let open = assert_exact(&["gravity=0"], THROW);
    // Whether Fay falls decides whether she is there to stop Ed.
    let crowd = [
        "gravity=0",
        "combatants.Fay.at=(6, 1)",
        "combatants.Fay.hp=5",
        "grenades.bomb.push=3",
    ];
    assert!(grounded.kill < open.kill && assert_exact(&crowd, THROW).kill > 0.0);
}

#[test]
fn a_rule_that_changes_a_number_changes_the_odds_as_it_changes_the_roll() {
    let (more, fewer) = ("value + 1", "value - 1");
    let cases = [
        ("Hits", BURST, more),
        // All of its flechettes land already.
        ("Hits", SHELL, fewer),
        ("Damage", BURST, more),
        ("Damage", SHELL, more),
        ("Damage", THROW, more),
        ("Fragments", THROW, more),
        ("Push", THROW, more),
    ];
    for (number, order, formula) in cases {
        let sets = ["gravity=0", "weapons.gun.burst=2", "grenades.bomb.push=2"];
        let plain = range(&sets);
        let changed = range(&[&sets[..], &[&change_rule(number, formula)]].concat());
        assert_ne!(
            assert_exact_in(changed, order),
            assert_exact_in(plain, order),
            "{number}, {order}"
        );
    }
}

#[test]
fn a_burst_that_may_push_its_target_into_a_pane_and_through_it() {
    let sets = [
        "gravity=0",
        "rules.impact_push=true",
        "rules.collisions=true",
        r#"rules.collision_damage="1d2""#,
        "weapons.gun.bullet_grams=50",
        "weapons.gun.muzzle_velocity=400",
        "weapons.gun.micrograv=true",
        r#"weapons.gun.damage="4""#,
        "combatants.Ed.hp=14",
    ];
    let with = |object: &str| {
        let objects = format!("objects=[{object}]");
        assert_exact(&[&sets[..], &[&objects]].concat(), BURST).kill
    };
    assert!(with("Pane(at: (6, 1), hp: 3)") > with("Console(at: (6, 1))"));
}

#[test]
fn no_odds_are_given_for_someone_who_is_not_attacked() {
    let battle = range(&[]);
    for order in orders(
        battle.level(),
        &format!(r#"{FIRE}, Suppress(weapon: "gun", at: (5, 1))"#),
    ) {
        assert_eq!(
            preview::odds(
                battle.view(),
                &checks::check(battle.view(), order).unwrap(),
                BO
            ),
            None
        );
    }
}

#[test]
fn large_cases_agree_with_many_battles() {
    const BATTLES: u64 = 3000;
    let large = [
        "gravity=0",
        "combatants.Ed.hp=60",
        "armour.vest.integrity=6",
        r#"rules.flechette_dice="2d10""#,
        r#"weapons.gun.damage="2d8""#,
        "weapons.gun.burst=9",
        "weapons.shotgun.flechettes=10",
        r#"weapons.shotgun.damage="2d6""#,
        "grenades.bomb.fragments=12",
    ];
    let mut battle = range(&large);
    for order in [BURST, SHELL, SHELLS, THROW] {
        battle.reseed(0);
        let (order, shown) = shown(&battle, order);
        let mut found = Odds::default();
        for seed in 0..BATTLES {
            battle.reseed(seed);
            let since = events(&battle, None).len();
            battle.order(order).unwrap();
            observe(&battle, since, 1.0 / BATTLES as f64, &mut found);
        }
        // Four standard errors of the least certain rate.
        assert_close(&shown, &found, 2.0 / (BATTLES as f64).sqrt());
        assert!(
            (shown.mean_damage() - found.mean_damage()).abs() < 120.0 / (BATTLES as f64).sqrt()
        );
    }
}

#[test]
fn a_change_rule_changes_the_odds_as_it_changes_the_roll() {
    const SPLIT: &str = r#"Strike(target: "Ed", weapon: "unarmed", split: 2)"#;
    let cases = [
        (BURST, r#"Needed, when: "distance <= 6", add: "-value / 3""#),
        (SHELL, r#"Needed, add: -20"#),
        // The gun holds 9 until the attack is declared.
        (FIRE, r#"Needed, when: "actor.loaded < 9", add: -20"#),
        (BURST, r#"Damage, add: "9 - actor.loaded""#),
        (THROW, r#"Needed, set: 20"#),
        (BURST, r#"Hits, when: "degrees >= 3", add: 1"#),
        (SHELL, r#"Hits, set: "hits - 2""#),
        (BURST, r#"Damage, add: "hits * 2 - degrees""#),
        (BURST, r#"Damage, when: "critical", set: 0"#),
        (THROW, r#"Damage, add: "hits""#),
        (THROW, r#"Fragments, when: "not target.prone", add: 1"#),
        (THROW, r#"Push, when: "target.hp < 7", add: 2"#),
        (SPLIT, r#"Needed, when: "target.hp < 8", add: -30"#),
        (SPLIT, r#"Damage, add: "target.hp - target.max_hp""#),
    ];
    for (order, rule) in cases {
        let rule = format!("house_rules.it=Change(number: {rule})");
        let mut sets = vec![
            "gravity=0",
            "weapons.gun.burst=2",
            "grenades.bomb.push=1",
            r#"rules.unarmed_damage="4""#,
        ];
        sets.extend((order == SPLIT).then_some(ADJACENT));
        let plain = assert_exact(&sets, order);
        sets.push(&rule);
        assert_ne!(assert_exact(&sets, order), plain, "{rule}");
    }
}

#[test]
fn the_odds_are_exact_under_random_change_rules() {
    for_seeds(12, |seed| {
        let chance = &mut Chance::new(seed);
        let numbers = [Number::Needed, Number::Hits, Number::Damage, Number::Push];
        let rules = numbers.map(|number| {
            format!(
                "house_rules.{number:?}={}",
                formulas::change(chance, number)
            )
        });
        let physics = [
            "gravity=0",
            "rules.impact_push=true",
            "weapons.gun.burst=2",
            "weapons.gun.bullet_grams=50",
            "weapons.gun.muzzle_velocity=400",
            r#"parameters={"p": 2}"#,
        ];
        let sets: Vec<_> = physics
            .into_iter()
            .chain(rules.iter().map(String::as_str))
            .collect();
        let mut battle = range(&sets);
        let (order, shown) = shown(&battle, BURST);
        let mut found = Odds::default();
        enumerate(&mut battle, order, &mut Vec::new(), 1.0, &mut found);
        assert_close(&shown, &found, tolerance(&shown));
    });
}

/// Sampled odds may be out by five standard errors.
fn tolerance(odds: &Odds) -> f64 {
    odds.samples
        .map_or(1e-9, |samples| 2.5 / f64::from(samples).sqrt())
}

#[test]
fn a_push_that_depends_on_armour_meets_the_armour_that_the_hit_has_left() {
    // Two squares would take Ed into the void, but any hit leaves his vest less than 2.
    let mut battle = range(&[
        "gravity=0",
        "rules.impact_push=true",
        r#"house_rules.it=Change(number: Push, set: "target.integrity")"#,
    ]);
    let (order, shown) = shown(&battle, FIRE);
    let mut found = Odds::default();
    enumerate(&mut battle, order, &mut Vec::new(), 1.0, &mut found);
    assert_close(&shown, &found, tolerance(&shown));
    assert!(shown.kill < shown.hit() / 2.0);
}
